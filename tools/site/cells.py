"""Run part of a notebook: some cells, and only those earlier statements that they need.

The browser has no SciPy or matplotlib, and fetches sympy only when it must, so it cannot simply
run every cell above. This file runs both there and in the build.
"""

import ast
import dis
import linecache
from collections.abc import Iterator, Sequence
from contextlib import suppress
from types import CodeType
from typing import Any

Namespace = dict[str, Any]


def statements(source: str) -> list[str]:
    """A cell's top-level statements. A cell that is not plain Python has none."""
    try:
        return [ast.unparse(node) for node in ast.parse(source).body]
    except SyntaxError:
        return []


def needed(earlier: Sequence[str], wanted: Sequence[str]) -> list[str]:
    """The pieces of `earlier` that last set a name which `wanted` uses, and so on backwards."""
    missing: set[str] = set()
    for source in reversed(wanted):
        used, bound = _names(source)
        missing = (missing - bound) | used
    kept = []
    for source in reversed(earlier):
        used, bound = _names(source)
        if bound & missing:
            kept.append(source)
            missing = (missing - bound) | used
    return kept[::-1]


def prepared(earlier: Sequence[str], wanted: Sequence[str]) -> Namespace:
    """A namespace in which to run `wanted`. As in a notebook, an earlier error stops nothing."""
    namespace: Namespace = {"__name__": "__main__"}
    for source in needed(earlier, wanted):
        with suppress(Exception, SystemExit):
            run(source, namespace)
    return namespace


def run(source: str, namespace: Namespace) -> Any:
    """Run a cell, and return the value of its last line."""
    name = f"<cell {hash(source):x}>"
    # So that a verdict can quote the line that failed.
    linecache.cache[name] = (len(source), None, source.splitlines(keepends=True), name)
    module = ast.parse(source, name)
    last = module.body.pop() if module.body and isinstance(module.body[-1], ast.Expr) else None
    exec(compile(module, name, "exec"), namespace)
    return eval(compile(ast.Expression(last.value), name, "eval"), namespace) if last else None


def _names(source: str) -> tuple[set[str], set[str]]:
    """The names that `source` takes from outside, and those that it sets."""
    used: set[str] = set()
    bound: set[str] = set()
    try:
        code = compile(source, "<cell>", "exec")
    except (SyntaxError, ValueError):
        return used, bound
    for step in dis.get_instructions(code):
        if step.opname in ("STORE_NAME", "STORE_GLOBAL"):
            bound.add(step.argval)
        elif step.opname in ("LOAD_NAME", "LOAD_GLOBAL") and step.argval not in bound:
            used.add(step.argval)
    return used | (set(_used_inside(code)) - bound), bound


def _used_inside(code: CodeType) -> Iterator[str]:
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            steps = dis.get_instructions(inner)
            yield from (s.argval for s in steps if s.opname in ("LOAD_NAME", "LOAD_GLOBAL"))
            yield from _used_inside(inner)
