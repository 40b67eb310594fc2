"""Whether two formulas are equal, or one is at least the other; and if not, where it fails."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from itertools import product

import sympy as sp

from plsa_teach.language import tr
from plsa_teach.symbolic import page
from plsa_teach.symbolic.definitions import Given, define, definitions_in
from plsa_teach.symbolic.notation import LETTER, K, M, N, Table, as_expression, free_symbols
from plsa_teach.symbolic.points import Point, Symbols, with_independent_logs
from plsa_teach.symbolic.printing import latex, table_rank
from plsa_teach.symbolic.sums import is_zero
from plsa_teach.views.style import RIGHT_COLOUR, WRONG_COLOUR

RELATIONS = {"=": "=", ">=": r"\ge", "<=": r"\le"}

# (M, N, K), smallest first, so that a counterexample can be checked by hand.
_SIZES = ((2, 1, 2), (2, 2, 2), (3, 2, 2), (2, 3, 3), (3, 4, 2), (4, 2, 3))
_LOPSIDED_SIZES = {"=": _SIZES[:2], ">=": _SIZES[:2] * 9, "<=": _SIZES[:2] * 9}
_LONGEST_EXACT_VALUE = 24


@dataclass(frozen=True, repr=False)
class Counterexample:
    """Sizes, indices and entries at which a claim fails, and the values of its two sides."""

    values: Symbols
    left: sp.Expr
    right: sp.Expr

    def __repr__(self) -> str:
        values = ", ".join(f"{name} = {value}" for name, value in self.values.items())
        return "\n".join(filter(None, (values, self._sides(_as_text))))

    def _repr_markdown_(self) -> str:
        values = (page.unbroken(page.maths(latex(define(*pair)))) for pair in self.values.items())
        rows = (", &ensp;".join(values), page.sentence(self._sides(_as_maths)))
        return "<br>".join(filter(None, rows))

    def _sides(self, written: Callable[[sp.Expr], str]) -> str:
        if not (self.left.is_finite and self.right.is_finite):
            return tr("Here one side is undefined: it divides by 0, or an index is out of range.")
        return tr(
            "Here the left side is {left} and the right side is {right}.",
            left=written(self.left),
            right=written(self.right),
        )


@dataclass(frozen=True, repr=False)
class Claim:
    """What `check` returns: a claim that has been tested. It is true if it holds."""

    left: sp.Expr
    relation: str
    right: sp.Expr
    proved: bool  # by algebra, for all sizes
    points: int  # how many exact points agreed
    counterexample: Counterexample | None

    def __bool__(self) -> bool:
        return self.counterexample is None

    @property
    def summary(self) -> str:
        """How the claim was verified, in a few words."""
        if not self:
            return "✗ " + tr("Rejected. A counterexample:")
        if self.proved:
            return "✓ " + tr("Proved symbolically.")
        return "✓ " + tr("Checked in exact fractions at {count} points.", count=self.points)

    def __repr__(self) -> str:
        return f"{self.left} {self.relation} {self.right}\n{self.as_text()}"

    def _repr_markdown_(self) -> str:
        operator = "==" if self.relation == "=" else self.relation
        return self.as_markdown(sp.Rel(self.left, self.right, operator, evaluate=False))

    def as_text(self, reason: str = "") -> str:
        summary = f"{reason} {self.summary}".strip()
        return summary if self else f"{summary}\n{self.counterexample}"

    def as_markdown(self, formula: sp.Basic, reason: str = "", before: str = "") -> str:
        emphasis = "opacity:0.75" if self else "font-weight:bold"
        notes = [f"{page.sentence(reason)} {page.styled(page.sentence(self.summary), emphasis)}"]
        if self.counterexample is not None:
            notes.append(self.counterexample._repr_markdown_())
        colour = RIGHT_COLOUR if self else WRONG_COLOUR
        return page.line(formula, *notes, before=before, colour=colour)


def check(
    left: sp.Expr,
    right: sp.Expr,
    relation: str = "=",
    given: Given = (),
    sizes: Mapping[sp.Symbol, int] | None = None,
) -> Claim:
    """Test the claim left = right (or ">=", "<=") for every value of its free indices.

    Every table is free, apart from summing to 1, unless an equation in `given` defines it.
    `sizes`, such as {M: 3}, fixes a size. The claim is tried at exact points first; if it
    passes, a proof for all sizes is attempted as well.
    """
    if relation not in RELATIONS:
        raise ValueError(tr('relation is {value!r}. Choose "=", ">=" or "<=".', value=relation))
    left, right, definitions = as_expression(left), as_expression(right), definitions_in(given)
    fixed = {size: sp.Integer(length) for size, length in (sizes or {}).items()}
    schedule = (*_SIZES, *_LOPSIDED_SIZES[relation])
    for seed, lengths in enumerate(schedule):
        drawn = dict(zip((M, N, K), map(sp.Integer, lengths), strict=True))
        point = Point(drawn | fixed, definitions, seed, lopsided=seed >= len(_SIZES))
        if counterexample := _counterexample(left, relation, right, point):
            return Claim(left, relation, right, False, seed, counterexample)
    return Claim(left, relation, right, is_zero(left - right, definitions), len(schedule), None)


def _counterexample(
    left: sp.Expr, relation: str, right: sp.Expr, point: Point
) -> Counterexample | None:
    symbols = free_symbols(sp.Tuple(left, right))
    indices = sorted((s for s in symbols if symbols[s] and s not in point.sizes), key=str)
    for values in product(*(range(1, point.sizes[symbols[s]] + 1) for s in indices)):
        at = dict(zip(indices, map(sp.Integer, values), strict=True))
        if not _holds(point.value(left, at), relation, point.value(right, at)):
            # Start afresh, so that only the entries behind this one failure are listed.
            point = Point(point.sizes, point.definitions, point.seed, point.lopsided)
            sides = [point.value(side, at) for side in (left, right)]
            return Counterexample(_values_used(point, at, symbols), *sides)
    return None


def _holds(left: sp.Expr, relation: str, right: sp.Expr) -> bool:
    difference = with_independent_logs(left - right)
    if difference == 0:
        return True
    estimate = difference.evalf(30)
    if not estimate.is_number:
        raise ValueError(tr("{value} cannot be worked out as a number.", value=difference))
    if not estimate.is_finite:
        return False
    if abs(estimate) < 1e-100 and difference.equals(0):  # roots, or products of logarithms
        return True
    sign = {">=": estimate.is_positive, "<=": estimate.is_negative}
    return bool(sign.get(relation))


def _values_used(point: Point, at: Symbols, symbols: Mapping[sp.Symbol, object]) -> Symbols:
    used = sorted(point.used, key=lambda key: (table_rank(key[0]), str(key[0]), key[1]))
    entries = {name[ix] if ix else name: point.used[name, ix] for name, ix in used}
    axes = {size for name, _ in used if isinstance(name, Table) for size in name.shape}
    sizes = {size: point.sizes[size] for size in LETTER if size in axes or size in symbols}
    return sizes | at | entries


def _as_text(value: sp.Expr) -> str:
    return _number(value, str(value), "≈")


def _as_maths(value: sp.Expr) -> str:
    return "$" + _number(value, latex(value), r"\approx") + "$"


def _number(value: sp.Expr, exact: str, about: str) -> str:
    if value.is_Integer:
        return exact
    rounded = sp.sstr(value.evalf(4), min=-6, max=8)
    return (
        f"{exact} {about} {rounded}"
        if len(str(value)) <= _LONGEST_EXACT_VALUE
        else f"{about} {rounded}"
    )
