"""Sheet F: extensions of the model."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from plsa_teach.core import em
from plsa_teach.core.em import Array
from plsa_teach.exercises import references
from plsa_teach.exercises.cases import Arguments, inputs
from plsa_teach.exercises.functions import SameAs
from plsa_teach.exercises.results import MODEL
from plsa_teach.exercises.slips import Slip
from plsa_teach.exercises.verdict import Exercise
from plsa_teach.language import tr_later

Pair = tuple[Array, Array]


def _words_tempered(counts: Array, P_wz: Array, P_zd: Array, beta: float) -> Pair:
    return em.step(counts, P_wz**beta, P_zd)


def _tempered_late(counts: Array, P_wz: Array, P_zd: Array, beta: float) -> Pair:
    return em.m_step(counts, em.posterior(P_wz, P_zd) ** beta)


def _background_cases() -> Iterator[Arguments]:
    cases = list(inputs("counts", "P_wz", "P_zd", "background", "share")())
    yield from cases
    # A word that occurs, and that the topics have left wholly to the background.
    yield cases[3] | {"P_wz": np.array([[0.7, 0.2], [0.3, 0.8], [0, 0]])}


def _background_step(
    counts: Array, P_wz: Array, P_zd: Array, background: Array, share: float
) -> Pair:
    """The ordinary step, on the part of each count that the background leaves to the topics."""
    from_topics = (1 - share) * P_wz @ P_zd
    left = np.nan_to_num(from_topics / (from_topics + share * background[:, None]))
    return em.step(counts * left, P_wz, P_zd)


def _with_share(changed: Callable[[float], float]) -> Callable[..., Pair]:
    return lambda counts, P_wz, P_zd, background, share: _background_step(
        counts, P_wz, P_zd, background, changed(share)
    )


def _background_in_words_only(counts: Array, P_wz: Array, P_zd: Array, *rest: Any) -> Pair:
    return _background_step(counts, P_wz, P_zd, *rest)[0], em.step(counts, P_wz, P_zd)[1]


def _tokens_with_prior(shift: int, counts: Array, P_wz: Array, P_zd: Array, prior: Array) -> Pair:
    R = counts / em.predicted(counts, P_wz, P_zd)
    return em.word_tokens(R, P_wz, P_zd) + prior + shift, em.document_tokens(R, P_wz, P_zd)


def _prior_step(*arguments: Array) -> list[Array]:
    return [em.normalised(tokens) for tokens in _tokens_with_prior(0, *arguments)]


def _prior_added_late(counts: Array, P_wz: Array, P_zd: Array, prior: Array) -> Pair:
    new_P_wz, new_P_zd = em.step(counts, P_wz, P_zd)
    return new_P_wz + prior, new_P_zd


_UNCHANGED = Slip(
    "the ordinary step",
    tr_later("This is the book's ordinary step: the new arguments have no effect on it."),
    [lambda counts, P_wz, P_zd, *ignored: em.step(counts, P_wz, P_zd)],
)

EXERCISES = {
    "tempered_step": Exercise(
        SameAs(
            em.step,
            inputs("counts", "P_wz", "P_zd", "beta"),
            MODEL,
            [
                _UNCHANGED,
                references.counts_left_out(em.step),
                Slip(
                    "one factor tempered",
                    tr_later("Only P(w|z) is raised to the power β. Raise the whole product."),
                    [_words_tempered],
                ),
                Slip(
                    "tempered late",
                    tr_later("After the power, the posterior no longer sums to 1. Normalise last."),
                    [_tempered_late],
                ),
            ],
        ),
        [
            tr_later("Only the E-step changes. Take the power first, and normalise afterwards."),
            tr_later("The power of a product is the product of the powers."),
        ],
    ),
    "background_step": Exercise(
        SameAs(
            _background_step,
            _background_cases,
            MODEL,
            [
                _UNCHANGED,
                references.counts_left_out(_background_step),
                Slip(
                    "shares exchanged",
                    tr_later("`share` is the background's part. The topics get `1 - share`."),
                    [_with_share(lambda share: 1 - share)],
                ),
                Slip(
                    "topics not weighted",
                    tr_later("In P(w|d), the topics' part must be weighted by `1 - share`."),
                    [_with_share(lambda share: share / (1 + share))],
                ),
                Slip(
                    "background in one update",
                    tr_later(
                        "`P_wz` is right, but `P_zd` still counts the tokens that the background "
                        "took. Both updates use the same split counts."
                    ),
                    [_background_in_words_only],
                ),
            ],
        ),
        [
            tr_later("A token now has K + 1 possible sources. Write Bayes' rule for topic k."),
            tr_later(
                "The denominator is the new P(w|d), so the topics' shares sum to less than 1."
            ),
            tr_later(
                "The M-step is as before, but divide each column of `P_zd` by its own sum, not by "
                "n(d): the background has taken some of the tokens."
            ),
        ],
    ),
    "prior_step": Exercise(
        SameAs(
            _prior_step,
            inputs("counts", "P_wz", "P_zd", "prior"),
            MODEL,
            [
                _UNCHANGED,
                references.counts_left_out(_prior_step),
                Slip(
                    "prior added late",
                    tr_later(
                        "The prior is added to probabilities. It is measured in tokens: "
                        "add it to the expected counts, before normalising."
                    ),
                    [_prior_added_late],
                ),
                Slip(
                    "prior off by one",
                    tr_later("`prior` is the exponent itself. Do not add or subtract 1."),
                    [partial(_tokens_with_prior, shift) for shift in (1, -1)],
                ),
            ],
        ),
        [
            tr_later("The prior does not mention the hidden topics, so the E-step is unchanged."),
            tr_later("Add the log of the prior to Q′, and collect what multiplies log P(w|z)."),
            tr_later(
                "`prior[i, k]` acts like that many more tokens of word i, known to be topic k's."
            ),
        ],
    ),
}
