"""The quantities that students' answers take and give, and how to read and compare them."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from plsa_teach.core import em
from plsa_teach.core.checks import numbered
from plsa_teach.exercises.verdict import Mistake
from plsa_teach.language import tr

Tables = list[np.ndarray]


@dataclass(frozen=True)
class Quantity:
    """A number or table. It has a letter for each axis, and sums to 1 over the axis `sums_over`."""

    name: str
    axes: str = ""
    sums_over: int | None = None


COUNTS = Quantity("counts", "MN")
P_WZ = Quantity("P_wz", "MK", sums_over=0)
P_ZD = Quantity("P_zd", "KN", sums_over=0)
P_WD = Quantity("P_wd", "MN", sums_over=0)
P_DZ = Quantity("P_dz", "NK", sums_over=0)
P_Z = Quantity("P_z", "K", sums_over=0)
P_D = Quantity("P_d", "N", sums_over=0)
POSTERIOR = Quantity("posterior", "MNK", sums_over=2)
MODEL = (P_WZ, P_ZD)

AXES = {q.name: q.axes for q in (COUNTS, P_WZ, P_ZD, P_DZ, P_Z, P_D, POSTERIOR)}
AXES |= {"background": "M", "prior": "MK"}
_LETTERS = {"M": "w", "N": "d", "K": "z"}


def labels(axes: str, shape: Sequence[int]) -> list[tuple[str, ...]]:
    """The names along each axis, such as w1, w2 for "M"."""
    return [numbered(_LETTERS[axis], size) for axis, size in zip(axes, shape, strict=True)]


def read(result: Any, quantities: Sequence[Quantity]) -> Tables:
    """One float array for each quantity, from what a student's function has returned."""
    if hasattr(result, "topic_given_document"):
        result = (result.word_given_topic, result.topic_given_document)
    names = ", ".join(quantity.name for quantity in quantities)
    several = isinstance(result, tuple | list)
    if len(quantities) > 1:
        if several and len(result) == len(quantities):
            return [read_one(*pair) for pair in zip(result, quantities, strict=True)]
        message = tr("{count} results are needed: `{names}`.", count=len(quantities), names=names)
        raise Mistake("wrong number of results", message)
    (only,) = quantities
    if (
        several
        and len(result) > 1
        and all(read_one(t, only).ndim == len(only.axes) for t in result)
    ):
        message = tr(
            "Your function returns {count} results. Return `{name}` alone.",
            count=len(result),
            name=names,
        )
        raise Mistake("wrong number of results", message)
    return [read_one(result, only)]


def read_one(answer: Any, quantity: Quantity) -> np.ndarray:
    """A float array from lists, arrays or frames of numbers, fractions or strings such as "2/3"."""
    try:
        entries = np.array(answer.toarray() if hasattr(answer, "toarray") else answer, object)
        table = np.vectorize(_number, [float])(entries)
    except (TypeError, ValueError, ArithmeticError):
        raise not_numbers(quantity) from None
    # A single row or column will do for a list.
    is_list = len(quantity.axes) == 1 and table.ndim == 2 and 1 in table.shape
    return table.ravel() if is_list else table


def _number(entry: Any) -> float:
    if not isinstance(entry, str):
        return float(entry)
    if not entry.strip():
        raise Mistake("unreadable answer", tr("Some entries are still empty."))
    # A Chinese keyboard types full-width digits and signs.
    above, slash, below = unicodedata.normalize("NFKC", entry).replace("−", "-").partition("/")
    try:
        return float(above) / (float(below) if slash else 1)
    except (ValueError, ZeroDivisionError):
        message = tr("`{entry}` is not a number. Write one such as `2/3` or `0.667`.", entry=entry)
        raise Mistake("unreadable answer", message) from None


def not_numbers(quantity: Quantity) -> Mistake:
    message = tr("`{name}` must hold only numbers, in rows of equal length.", name=quantity.name)
    return Mistake("unreadable answer", message)


def matches(yours: np.ndarray, expected: np.ndarray) -> np.ndarray:
    """Which entries agree. Any finite number will do where `expected` is NaN, or undefined."""
    # Loose enough for float32, or for a small constant added to a denominator.
    near = np.isclose(yours, expected, rtol=1e-4, atol=1e-6)
    return np.isfinite(yours) & (near | np.isnan(expected))


def close(yours: np.ndarray, expected: np.ndarray) -> bool:
    return yours.shape == expected.shape and bool(matches(yours, expected).all())


def same_tables(yours: Tables, expected: Tables, quantities: Sequence[Quantity]) -> bool:
    """Whether the tables agree. A whole model may have its topics in any order."""
    # Topics can be renumbered only if P(w|z), which says what they are, is renumbered too.
    if P_WZ not in quantities or not all("K" in quantity.axes for quantity in quantities):
        return all(map(close, yours, expected))
    axes = [quantity.axes.index("K") for quantity in quantities]
    return any(
        all(
            map(close, yours, (t.take(order, axis) for t, axis in zip(expected, axes, strict=True)))
        )
        for order in permutations(range(expected[0].shape[axes[0]]))
    )


def sums_to_one(table: np.ndarray, axis: int | None) -> bool:
    """Whether every slice sums to 1, apart from those that are undefined or all zero."""
    totals = np.atleast_1d(table.sum(axis=axis))
    totals = totals[np.isfinite(totals) & (totals != 0)]
    return totals.size > 0 and np.allclose(totals, 1, atol=1e-4)


def normalised_over(table: np.ndarray, axis: int = 0) -> np.ndarray:
    """`em.normalised` for any axis of any array."""
    moved = np.moveaxis(table, axis, 0)
    return np.moveaxis(em.normalised(moved.reshape(len(moved), -1)).reshape(moved.shape), 0, axis)
