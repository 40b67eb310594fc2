"""The equations as the checks need them, and the usual ways of getting a step wrong."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Any

import numpy as np

from plsa_teach.core import em
from plsa_teach.core.em import Array
from plsa_teach.exercises import slips
from plsa_teach.exercises.cases import inputs
from plsa_teach.exercises.functions import SameAs
from plsa_teach.exercises.results import MODEL
from plsa_teach.exercises.slips import Slip
from plsa_teach.language import tr_later

# What takes the place of the counts in an answer that leaves them out.
STAND_INS: list[Callable[[Array], Array]] = [
    np.sign,
    np.ones_like,
    lambda counts: np.ones_like(counts) * counts.any(axis=1, keepdims=True),
]


def posterior(P_wz: Array, P_zd: Array) -> Array:
    """(18.11), and NaN in the cells where it is undefined because P(w|d) = 0."""
    return np.where((P_wz @ P_zd > 0)[:, :, None], em.posterior(P_wz, P_zd), np.nan)


def counts_left_out(reference: Callable[..., Any]) -> Slip:
    """`reference`, whose first argument is the counts, with every count taken as 1."""

    def variant(stand_in: Callable[[Array], Array], counts: Array, *rest: Any) -> Any:
        return reference(stand_in(counts), *rest)

    return slips.counts_left_out([partial(variant, each) for each in STAND_INS])


def _one_after_the_other(
    words_first: bool, fresh_ratio: bool, normalise_first: bool, counts: Array, W: Array, H: Array
) -> tuple[Array, Array]:
    """A step whose second update reads the table that its first update has just replaced."""

    def ratio(W: Array, H: Array) -> Array:
        return counts / em.predicted(counts, W, H)

    R, scale = ratio(W, H), em.normalised if normalise_first else np.asarray
    if words_first:
        W = scale(em.word_tokens(R, W, H))
        return W, em.document_tokens(ratio(W, H) if fresh_ratio else R, W, H)
    H = scale(em.document_tokens(R, W, H))
    return em.word_tokens(ratio(W, H) if fresh_ratio else R, W, H), H


_EITHER = (True, False)
_STEP_SLIPS = [
    counts_left_out(em.step),
    Slip(
        "updated too early",
        tr_later(
            "One table was updated before the other was computed, so the second update read new "
            "values. Both must come from the same posterior, that is, from the old tables."
        ),
        [partial(_one_after_the_other, *choices) for choices in product(_EITHER, _EITHER, _EITHER)],
    ),
    Slip(
        "table not updated",
        tr_later("`P_wz` comes back as it went in. Equation (18.12) never reaches the result."),
        [lambda counts, P_wz, P_zd: (P_wz, em.step(counts, P_wz, P_zd)[1])],
    ),
    Slip(
        "table not updated",
        tr_later("`P_zd` comes back as it went in. Equation (18.13) never reaches the result."),
        [lambda counts, P_wz, P_zd: (em.step(counts, P_wz, P_zd)[0], P_zd)],
    ),
    Slip(
        "posterior not normalised",
        tr_later(
            "The counts are split by P(w|z) P(z|d) itself. "
            "Divide it by its sum over the topics, P(w|d), as (18.11) does."
        ),
        [lambda counts, P_wz, P_zd: em.step(counts * (P_wz @ P_zd), P_wz, P_zd)],
    ),
]
STEP = SameAs(em.step, inputs("counts", "P_wz", "P_zd"), MODEL, _STEP_SLIPS)
