"""Recognise the errors that can spoil any table: its shape, its axes, NaN, its totals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations
from typing import Any

import numpy as np

from plsa_teach.exercises.results import Quantity, Tables, close, matches, sums_to_one
from plsa_teach.exercises.verdict import Mistake
from plsa_teach.language import tr, tr_later

Shape = tuple[int, ...]

_MUST_SUM = {
    "M": tr_later("It must sum to 1 over the words (axis={axis})."),
    "N": tr_later("It must sum to 1 over the documents (axis={axis})."),
    "K": tr_later("It must sum to 1 over the topics (axis={axis})."),
}


@dataclass(frozen=True)
class Call:
    """One input, with the student's result or the mistake that prevented one."""

    arguments: dict[str, Any]
    yours: Tables
    expected: Tables
    mistake: Mistake | None = None
    printed: str = ""

    @property
    def well_formed(self) -> bool:
        return all(
            mine.shape == table.shape and np.isfinite(mine).all()
            for mine, table in zip(self.yours, self.expected, strict=True)
        )


def of_pasting(trials: Sequence[Call]) -> Mistake | None:
    first = trials[0].yours
    if len(trials) > 2 and all(all(map(np.array_equal, t.yours, first)) for t in trials):
        message = tr(
            "Your function gives the same result for every input. "
            "Compute it from the arguments, not from variables outside the function."
        )
        return Mistake("arguments ignored", message)
    return None


def of_form(failed: Call, trials: Sequence[Call], returns: Sequence[Quantity]) -> Mistake | None:
    """Tables in the wrong order, transposed, of the wrong shape, or not finite."""
    for order in list(permutations(range(len(returns))))[1:]:
        if all(close(t.yours[n], t.expected[m]) for t in trials for m, n in enumerate(order)):
            names = ", ".join(quantity.name for quantity in returns)
            message = tr("The results are in the wrong order. Return `{names}`.", names=names)
            return Mistake("results in the wrong order", message)
    for n, quantity in enumerate(returns):
        yours, expected = failed.yours[n], failed.expected[n]
        shapes = [(trial.yours[n].shape, trial.expected[n].shape) for trial in trials]
        if not close(yours, expected) and _transposed(shapes):
            return transposed(quantity)
        if yours.shape != expected.shape:
            return misshapen(quantity, yours, expected)
        if not np.isfinite(yours).all():
            message = tr(
                "`{name}` holds NaN or infinity. Look for 0 / 0 or 0 × log 0: a cell whose count "
                "is zero may have probability zero, and must add nothing.",
                name=quantity.name,
            )
            return Mistake("NaN or infinity", message)
    return None


def transposed(quantity: Quantity) -> Mistake:
    name, axes = quantity.name, " × ".join(quantity.axes)
    message = tr("`{name}` is transposed. Its axes must be {axes}.", name=name, axes=axes)
    return Mistake("table transposed", message)


def misshapen(quantity: Quantity, yours: np.ndarray, expected: np.ndarray) -> Mistake:
    if expected.ndim == 0:
        message = tr("`{name}` must be one number. Is a sum missing?", name=quantity.name)
    else:
        message = tr(
            "`{name}` has shape {yours}. It must be {axes}, here {expected}.",
            name=quantity.name,
            yours=yours.shape,
            axes=" × ".join(quantity.axes),
            expected=expected.shape,
        )
    return Mistake("wrong shape", message)


def first_difference(name: str, agree: np.ndarray) -> tuple[tuple[int, ...], str]:
    """The index of the first entry that does not agree, and that entry as it is typed."""
    index = tuple(np.argwhere(~agree)[0].tolist())
    return index, name + "".join(f"[{n}]" for n in index)


def _transposed(shapes: Sequence[tuple[Shape, Shape]]) -> bool:
    """Whether one exchange of axes turns each of your shapes into the expected one."""
    orders = permutations(range(len(shapes[0][1])))
    return any(yours != expected for yours, expected in shapes) and any(
        all(yours == tuple(expected[axis] for axis in order) for yours, expected in shapes)
        for order in orders
    )


def of_axis(failed: Call, trials: Sequence[Call], returns: Sequence[Quantity]) -> Mistake | None:
    """Tables that always sum to 1, but over another axis."""
    for n, quantity, rule in _unnormalised(failed, returns):
        for other in [*range(len(quantity.axes)), None]:
            if all(sums_to_one(trial.yours[n], other) for trial in trials if trial.well_formed):
                message = tr(
                    "`{name}` is normalised over the wrong axis (axis={other}).",
                    name=quantity.name,
                    other=other,
                )
                return Mistake("wrong axis", f"{message} {rule}")
    return None


def of_sums(failed: Call, returns: Sequence[Quantity]) -> Mistake | None:
    """Tables that should be distributions and are not."""
    for quantity, yours in zip(returns, failed.yours, strict=True):
        if quantity.sums_over is not None and yours.min() < 0:
            message = tr("`{name}` holds a negative probability.", name=quantity.name)
            return Mistake("negative probability", message)
    for _, quantity, rule in _unnormalised(failed, returns):
        message = tr("`{name}` is not normalised.", name=quantity.name)
        return Mistake("not normalised", f"{message} {rule}")
    return None


def _unnormalised(trial: Call, returns: Sequence[Quantity]) -> Iterator[tuple[int, Quantity, str]]:
    """The position of each table that fails to sum to 1, its kind, and the rule that it breaks."""
    for n, quantity in enumerate(returns):
        axis = quantity.sums_over
        if axis is not None and not sums_to_one(trial.yours[n], axis):
            yield n, quantity, tr(_MUST_SUM[quantity.axes[axis]], axis=axis)


def of_one(trial: Call, returns: Sequence[Quantity]) -> Mistake | None:
    """Whatever keeps this one result from being a set of distributions of the right shapes."""
    return (
        of_form(trial, [trial], returns)
        or of_axis(trial, [trial], returns)
        or of_sums(trial, returns)
    )


def of_values(failed: Call, returns: Sequence[Quantity], optimum: bool) -> Mistake:
    """The last resort: point at the first entry that differs."""
    if optimum:
        message = tr(
            "Your result is a distribution, but its log-likelihood is below the maximum. "
            "Check the update, and repeat it often enough."
        )
        return Mistake("likelihood below the maximum", message)
    quantity, yours, expected = next(
        item
        for item in zip(returns, failed.yours, failed.expected, strict=True)
        if not close(*item[1:])
    )
    index, entry = first_difference(quantity.name, matches(yours, expected))
    message = tr(
        "`{entry}` is {yours:.6g}, and should be {expected:.6g}.",
        entry=entry,
        yours=yours[index],
        expected=expected[index],
    )
    return Mistake("wrong value", message)
