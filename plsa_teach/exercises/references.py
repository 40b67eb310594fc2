"""The package's own functions on plain tables, and the usual ways of getting them wrong."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np

import plsa_teach as pt
from plsa_teach.core.em import Array
from plsa_teach.core.steps import normalised
from plsa_teach.exercises.functions import Slip
from plsa_teach.language import tr_later


def log_likelihood(counts: Array, P_wz: Array, P_zd: Array) -> float:
    return pt.log_likelihood(counts, pt.Model(P_wz, P_zd))


def posterior(P_wz: Array, P_zd: Array) -> Array:
    """(18.11), and NaN in the cells where it is undefined because P(w|d) = 0."""
    possible = P_wz @ P_zd > 0
    return np.where(possible[:, :, None], pt.e_step(possible, pt.Model(P_wz, P_zd)), np.nan)


def em_step(counts: Array, P_wz: Array, P_zd: Array) -> tuple[Array, Array]:
    model = pt.em_step(counts, pt.Model(P_wz, P_zd))
    return model.word_given_topic, model.topic_given_document


def counts_left_out(reference: Callable[..., Any]) -> Slip:
    """`reference`, whose first argument is the counts, with every count taken as 1."""
    stand_ins: list[Callable[[Array], Array]] = [
        np.sign,
        np.ones_like,
        lambda counts: np.ones_like(counts) * counts.any(axis=1, keepdims=True),
    ]

    def variant(stand_in: Callable[[Array], Array], counts: Array, *rest: Any) -> Any:
        return reference(stand_in(counts), *rest)

    message = tr_later(
        "The counts are left out: your result is what you would get if each were 1. "
        "A cell must weigh as much as its count n(w,d)."
    )
    return Slip("counts left out", message, [partial(variant, each) for each in stand_ins])


def _one_after_the_other(
    words_first: bool, fresh_ratio: bool, normalise_first: bool, counts: Array, W: Array, H: Array
) -> tuple[Array, Array]:
    """A step whose second update reads the table that its first update has just replaced."""

    def ratio(W: Array, H: Array) -> Array:
        return np.nan_to_num(counts / (W @ H))

    R, scale = ratio(W, H), normalised if normalise_first else np.asarray
    if words_first:
        W = scale(W * (R @ H.T))
        return W, H * (W.T @ (ratio(W, H) if fresh_ratio else R))
    H = scale(H * (W.T @ R))
    return W * ((ratio(W, H) if fresh_ratio else R) @ H.T), H


_EITHER = (True, False)
STEP_SLIPS = [
    counts_left_out(em_step),
    Slip(
        "updated too early",
        tr_later(
            "One table was updated before the other was computed, so the second update read new "
            "values. Both must come from the same posterior, that is, from the old tables."
        ),
        [partial(_one_after_the_other, *choices) for choices in product(_EITHER, _EITHER, _EITHER)],
    ),
    Slip(
        "not updated",
        tr_later("`P_wz` comes back as it went in. Equation (18.12) never reaches the result."),
        [lambda counts, P_wz, P_zd: (P_wz, em_step(counts, P_wz, P_zd)[1])],
    ),
    Slip(
        "not updated",
        tr_later("`P_zd` comes back as it went in. Equation (18.13) never reaches the result."),
        [lambda counts, P_wz, P_zd: (em_step(counts, P_wz, P_zd)[0], P_zd)],
    ),
    Slip(
        "posterior not normalised",
        tr_later(
            "The counts are split by P(w|z) P(z|d) itself. "
            "Divide it by its sum over the topics, P(w|d), as (18.11) does."
        ),
        [lambda counts, P_wz, P_zd: em_step(counts * (P_wz @ P_zd), P_wz, P_zd)],
    ),
]
