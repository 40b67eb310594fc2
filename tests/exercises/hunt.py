"""Hunt for false verdicts: judge every mutant and rewrite of every worked solution.

`python -m tests.exercises.hunt [NAME ...]` runs all of it. The tests run a seeded sample.
"""

import ast
import builtins
import sys
import warnings
from collections import Counter
from dataclasses import dataclass
from difflib import ndiff
from functools import cache

import nbformat
import numpy as np
import pandas as pd
import sympy as sp
from scipy import sparse

from plsa_teach import symbolic
from plsa_teach.exercises import judge
from plsa_teach.exercises.sheets import ON_NUMPY
from tests.exercises import mutation, oracle
from tools.refresh import NOTEBOOKS

FALSE_VERDICTS = ("differs, accepted", "same, refused")
INDICES = ["i", "j", "k", "i2", "k2"]
TABLES = [
    ["n", "p_wz", "p_zd", "p_dz"],
    ["posterior", "q", "n_z"],
    ["tau", "n_d", "p_d", "p_z", "p", "x"],
]


def as_pandas(table):
    kinds = {1: pd.Series, 2: pd.DataFrame}
    return kinds[np.ndim(table)](table) if np.ndim(table) in kinds else table


@dataclass(frozen=True)
class Solution:
    """An answer cell, the names that it gives to the check, and what the sheet has defined."""

    name: str
    source: str
    answers: list
    namespace: dict

    @property
    def kind(self):
        if self.name not in ON_NUMPY:
            return "formula"
        return "by hand" if ON_NUMPY[self.name].fields else "code"

    def run(self, source):
        names = self.namespace | {"sp": sp, "s": symbolic, "sparse": sparse, "as_pandas": as_pandas}
        tree = ast.parse(source)
        if self.kind == "code":  # without the example call that may follow the function
            tree.body = [node for node in tree.body if isinstance(node, ast.FunctionDef)]
        exec(compile(tree, self.name, "exec"), names)
        return [names[answer] for answer in self.answers]

    def changed(self, change):
        inside, lines = False, set()
        for number, line in enumerate(self.source.splitlines(), start=1):
            inside = "BEGIN SOLUTION" in line or (inside and "END SOLUTION" not in line)
            lines |= {number} if inside else set()
        return mutation.changed(self.source, change, lines)

    def mutants(self):
        if self.kind == "formula":
            families = [INDICES, *([t for t in f if t in self.namespace] for f in TABLES)]
        else:
            names = [
                node for node in ast.walk(ast.parse(self.source)) if isinstance(node, ast.Name)
            ]
            families = [
                ["np"],
                sorted({n.id for n in names} - {"np", "pt", "math", *dir(builtins)}),
            ]
        return self.changed(lambda node: mutation.mutants(node, families))

    def rewrites(self):
        ways = {"code": mutation.idioms, "formula": mutation.algebra}
        return self.changed(ways[self.kind]) if self.kind in ways else []

    def outcome(self, source):
        """What the check and the oracle say of a changed solution."""
        with warnings.catch_warnings(action="ignore"):
            try:
                yours = self.run(source)
            except Exception:
                return "does not run"
            right = [self.namespace[answer] for answer in self.answers]
            if self.kind == "by hand":
                differs = oracle.by_hand_is_wrong(self.name, yours, right)
            else:
                differ = oracle.functions_differ if self.kind == "code" else oracle.formulas_differ
                differs = any(map(differ, yours, right))
        accepted = judge(self.name, *yours).right
        return f"{'differs' if differs else 'same'}, {'accepted' if accepted else 'refused'}"

    def difference(self, source):
        lines = ndiff(ast.unparse(ast.parse(self.source)).splitlines(), source.splitlines())
        return " ".join(line[1:].strip() for line in lines if line[0] == "+")


@cache
def solutions():
    """Every worked solution but those of exercise 18.3, whose answers are runs of EM."""
    found = {}
    for path in sorted(NOTEBOOKS.glob("en/solutions/*.ipynb")):
        namespace, answer = {}, ""
        for cell in nbformat.read(path, as_version=4).cells:
            if cell.id == "E6-1":
                break
            if cell.cell_type != "code" or "if verdict" in cell.source or cell.metadata.get("tags"):
                continue
            if cell.source.startswith("verdict = check"):
                name, *answers = ast.parse(cell.source).body[0].value.args
                found[name.value] = Solution(
                    name.value, answer, [a.id for a in answers], dict(namespace)
                )
            else:
                exec(answer := cell.source, namespace)
    return found


def main():
    totals = Counter()
    for name in sys.argv[1:] or solutions():
        solution = solutions()[name]
        for group, sources in (("mutant", solution.mutants()), ("rewrite", solution.rewrites())):
            for source in sources:
                outcome = solution.outcome(source)
                totals[solution.kind, group, outcome] += 1
                if outcome in ("differs, accepted", "same, refused") or (
                    group == "rewrite" and outcome != "same, accepted"
                ):
                    print(f"{name}, {group}, {outcome}: {solution.difference(source)}", flush=True)
    for row, count in sorted(totals.items()):
        print(f"{count:6}", *row, sep="  ")


if __name__ == "__main__":
    main()
