"""Check numbers that a student has worked out on paper."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from plsa_teach.exercises import diagnosis
from plsa_teach.exercises.results import Quantity, labels, not_numbers, read_one
from plsa_teach.exercises.slips import Slip, recognised
from plsa_teach.exercises.verdict import Evidence, Field, Mistake, Shown
from plsa_teach.language import tr

# Three decimals are enough.
TOLERANCE = 1e-3


@dataclass(frozen=True)
class ByHand:
    """Accepts numbers near `expected`. It gives away only the first entry that is wrong."""

    quantity: Quantity
    expected: np.ndarray
    slips: Sequence[Slip] = ()

    @property
    def field(self) -> Field:
        rows, columns, *_ = *labels(self.quantity.axes, self.expected.shape), (), ()
        return Field(self.quantity.name, rows, columns)

    def __call__(self, answer: Any) -> str:
        name, expected = self.quantity.name, self.expected
        yours = read_numbers(answer, self.quantity)
        if near(yours, expected):
            return tr("Every entry agrees.")
        if near(yours.T, expected):
            raise diagnosis.transposed(self.quantity)
        if yours.shape != expected.shape:
            raise diagnosis.misshapen(self.quantity, yours, expected)
        index, entry = diagnosis.first_difference(name, abs(yours - expected) <= TOLERANCE)
        mistake = recognised(self.slips, lambda table: near(yours, table))
        mistake = mistake or self._unnamed(yours, index)
        mistake.evidence = Evidence(
            yours=[Shown(entry, _fraction(yours[index]))],
            expected=[Shown(entry, _fraction(expected[index]))],
        )
        raise mistake

    def _unnamed(self, yours: np.ndarray, index: tuple[int, ...]) -> Mistake:
        name = self.quantity.name
        off = abs(yours - self.expected) > TOLERANCE
        if near(yours, self.expected.round(1)) or near(yours[off], self.expected[off].round(2)):
            return Mistake(
                "too few decimals", tr("`{name}` needs three decimals or more.", name=name)
            )
        if not index:
            return Mistake("wrong value", tr("`{name}` has the wrong value.", name=name))
        axes = zip(labels(self.quantity.axes, yours.shape), index, strict=True)
        place = ", ".join(names[n] for names, n in axes)
        message = tr("The first wrong entry of `{name}` is at ({place}).", name=name, place=place)
        return Mistake("wrong value", message)


def read_numbers(answer: Any, quantity: Quantity) -> np.ndarray:
    table = read_one(answer, quantity)
    if not np.isfinite(table).all():
        raise not_numbers(quantity)
    return table


def near(yours: np.ndarray, expected: Any) -> bool:
    same_shape = yours.shape == np.shape(expected)
    return same_shape and np.allclose(yours, expected, rtol=0, atol=TOLERANCE)


def _fraction(value: float) -> str:
    fraction = Fraction(float(value)).limit_denominator(200)
    return str(fraction) if abs(fraction - value) < 1e-12 else f"{value:.6g}"
