"""Usual errors, recognised by what they lead to. Numbers, functions and formulas share them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from plsa_teach.exercises.verdict import Mistake
from plsa_teach.language import tr, tr_later


@dataclass(frozen=True)
class Slip:
    """A usual error, and the wrong answers that it leads to: functions, formulas or tables."""

    kind: str
    message: str
    variants: Sequence[Any]


def recognised(slips: Iterable[Slip], matches: Callable[[Any], object]) -> Mistake | None:
    """The first slip with a variant that `matches` the student's answer."""
    found = next((slip for slip in slips if any(map(matches, slip.variants))), None)
    return Mistake(found.kind, tr(found.message)) if found else None


counts_left_out = partial(
    Slip,
    tr_later("counts left out"),
    tr_later(
        "The counts are left out: your result is what you would get if each were 1. "
        "A cell must weigh as much as its count n(w,d)."
    ),
)
not_normalised = partial(
    Slip,
    tr_later("not normalised"),
    tr_later("This is only the numerator. Divide by what makes it sum to 1."),
)
wrong_axis = partial(
    Slip,
    tr_later("wrong axis"),
    tr_later(
        "It is normalised over the wrong index. "
        "A probability sums to 1 over what stands before the bar."
    ),
)
prior_left_out = partial(
    Slip,
    tr_later("prior left out"),
    tr_later("P(z|d) is left out. Bayes' rule weighs each P(w|z) by the topic's share."),
)
marginal_left_out = partial(
    Slip,
    tr_later("prior left out"),
    tr_later("The marginal probability is left out. Bayes' rule starts from the joint."),
)
categories_for_trials = partial(
    Slip,
    tr_later("categories in place of draws"),
    tr_later("The factorial on top is that of the number of categories. What is put in order?"),
)
log_base = partial(
    Slip, tr_later("base of the logarithm"), tr_later("Use the natural logarithm, `np.log`.")
)
negative_gap = partial(
    Slip, tr_later("wrong sign"), tr_later("The sign is wrong. The gap is never below 0.")
)
