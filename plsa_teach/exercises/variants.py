"""A student's own numbers for the exercises by hand."""

from dataclasses import replace
from fractions import Fraction
from functools import cache, cached_property
from itertools import permutations, product
from typing import Any

import numpy as np

from plsa_teach.core import em
from plsa_teach.exercises import checking, report
from plsa_teach.exercises.sheets import pencil
from plsa_teach.exercises.verdict import Exercise, Verdict
from plsa_teach.language import tr

VARIANTS = 1500
_UNIT = 120  # probabilities are whole 120ths while they are sifted
_IMPORT = "from plsa_teach.exercises import check\n"


class Variant:
    """Small fractions for B1 and B2, the terms of D5 and the first row of D7, by their `number`.

    No two variants share an answer, and none shares one with the public sheets.
    """

    EXERCISES = ("e_step_by_hand", "m_step_by_hand", "jensen_equality", "one_multiplier")

    def __init__(self, number: int) -> None:
        if number not in range(VARIANTS):
            raise ValueError(tr("A variant's number is from 0 to {last}.", last=VARIANTS - 1))
        self.number = number
        counts, W, H = (table[number].astype(object) for table in _all_variants())
        self.counts, self.P_wz, self.P_zd = counts, W / Fraction(_UNIT), H / Fraction(_UNIT)
        self.posterior = em.posterior(self.P_wz, self.P_zd)
        self.new_P_wz, self.new_P_zd = em.m_step(self.counts, self.posterior)
        low, high = 3 + number % 40, 3 + number // 40
        self.terms, self.first_row = [low / 100, (high + 2) / 100], [low, high]

    @cached_property
    def _exercises(self) -> dict[str, Exercise]:
        own = pencil.one_iteration(self.counts, self.P_wz, self.P_zd)
        return own | pencil.counterexamples(self.terms, self.first_row)

    def judge(self, exercise: str | Exercise, *answers: Any) -> Verdict:
        """`judge`, but by this variant's numbers, and never showing a right entry of those."""
        if exercise not in self.EXERCISES:
            return checking.judge(exercise, *answers)
        verdict = self._exercises[str(exercise)].judge(*answers)
        return replace(verdict, evidence=replace(verdict.evidence, expected=()))

    def check(self, exercise: str | Exercise, *answers: Any) -> Verdict:
        """Show this variant's verdict, and return it."""
        return report.show(self.judge(exercise, *answers), answers)

    def rewrite(self, notebook: Any) -> None:
        """Make the student copy of any sheet ask with these numbers, and check by them."""
        binding = "from plsa_teach.exercises import Variant\n"
        asked = {"D5-1": f"terms = {self.terms}", "D7-1": f"tokens[0] = {self.first_row}"}
        for cell in notebook["cells"]:
            source = cell["source"].replace(
                _tables(*pencil.PUBLIC), _tables(self.counts, self.P_wz, self.P_zd)
            )
            if _IMPORT in source:
                source = f"{source.replace(_IMPORT, binding)}\ncheck = Variant({self.number}).check"
            if code := asked.get(cell["id"]):
                source += "\n\n" + tr("In your copy, take `{code}`.", code=code)
            cell["source"] = source


def matrix(table: np.ndarray) -> str:
    """A table of fractions in LaTeX."""
    rows = r" \\ ".join(" & ".join(map(str, row)) for row in table)
    return rf"\begin{{pmatrix}} {rows} \end{{pmatrix}}"


def _tables(*tables: np.ndarray) -> str:
    """The counts and the model, exactly as sheet B writes them."""
    named = zip(("n(w,d)", r"P(w \mid z)", r"P(z \mid d)"), tables, strict=True)
    return "\n\\qquad\n".join(f"{name} = {matrix(table)}" for name, table in named)


@cache
def _all_variants() -> list[np.ndarray]:
    """The counts, P(w|z) and P(z|d) of all the small problems that have answers of their own."""
    counts, W, H, posterior = _small_problems()
    answers = _answers(counts, posterior)
    public = _answers(pencil.PUBLIC[0], em.posterior(*pencil.PUBLIC[1:]).astype(float))
    unweighted = [_answers(ones, posterior) for ones in (counts > 0, np.ones_like(counts))]
    # Neither the public answer nor a usual slip may give a right table.
    wrong = [*zip(answers, public, strict=True)]
    wrong += [(answers[n], tables[n]) for tables in unweighted for n in (1, 2)]
    sizes = np.rint((counts[..., None] * posterior).sum(axis=(1, 2)))
    telling = (sizes[:, :, None] != counts.sum(axis=1)[:, None, :]).all(axis=(1, 2))
    for right, other in wrong:
        telling &= abs(right - other).max(axis=(1, 2)) > 1e-6
    kept = np.flatnonzero(telling)
    for table in answers:
        kept = kept[np.sort(np.unique(table[kept].round(6), axis=0, return_index=True)[1])]
    return [counts[kept], W[kept], H[kept]]


def _answers(counts: np.ndarray, posterior: np.ndarray) -> list[np.ndarray]:
    """B1's table and B2's two, for a whole stack of problems."""
    tokens = counts[..., None] * posterior
    totals = tokens.sum(axis=-2), tokens.sum(axis=-3).mT
    return [posterior[..., 0], *(table / table.sum(axis=-2, keepdims=True) for table in totals)]


def _small_problems() -> list[np.ndarray]:
    """Counts, the model in 120ths, and the posterior, where all are easy with a pencil."""
    W = np.array(list(permutations(_distributions(3, (4, 5, 6, 8)), 2))).mT
    H = np.array(list(permutations(_distributions(2, (3, 4, 5)), 2))).mT
    # A fixed shuffle, so that neighbouring variants look unalike.
    order = np.argsort(np.arange(len(W) * len(H), dtype=np.int64) * 2654435761 % 2**32)
    W, H = W[order // len(H)], H[order % len(H)]
    odds = W[:, :, None, :] * H.mT[:, None, :, :]
    odds //= np.gcd(odds[..., :1], odds[..., 1:])
    denominators = odds.sum(axis=3)
    # One count is 0. Each other is its posterior's denominator, so it splits into whole tokens.
    counts = denominators * (np.arange(6) != np.arange(len(W))[:, None] % 6).reshape(-1, 3, 2)
    small = (denominators.max(axis=(1, 2)) <= 10) & (counts.sum(axis=(1, 2)) <= 30)
    return [table[small] for table in (counts, W, H, odds / denominators[..., None])]


def _distributions(size: int, denominators: tuple[int, ...]) -> list[tuple[int, ...]]:
    parts = (p for d in denominators for p in product(range(1, d), repeat=size) if sum(p) == d)
    return sorted({tuple(_UNIT * part // sum(p) for part in p) for p in parts})
