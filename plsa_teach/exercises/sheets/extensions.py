"""Sheet F: extensions of the model."""

from collections.abc import Callable
from typing import Any

import numpy as np

import plsa_teach as pt
from plsa_teach.core.em import Array
from plsa_teach.exercises import references
from plsa_teach.exercises.cases import inputs
from plsa_teach.exercises.functions import SameAs, Slip
from plsa_teach.exercises.results import MODEL, normalised
from plsa_teach.exercises.verdict import Exercise
from plsa_teach.language import tr_later

Pair = tuple[Array, Array]


def _tempered_step(counts: Array, P_wz: Array, P_zd: Array, beta: float) -> pt.Model:
    return pt.em_step(counts, pt.Model(P_wz, P_zd, beta=beta))


def _words_tempered(counts: Array, P_wz: Array, P_zd: Array, beta: float) -> pt.Model:
    posterior = normalised(P_wz[:, None, :] ** beta * P_zd.T, axis=2)
    return pt.m_step(counts, np.nan_to_num(posterior))


def _tempered_late(counts: Array, P_wz: Array, P_zd: Array, beta: float) -> Pair:
    tokens = counts[:, :, None] * np.nan_to_num(references.posterior(P_wz, P_zd)) ** beta
    return tokens.sum(axis=1), tokens.sum(axis=0).T


def _background_step(
    counts: Array, P_wz: Array, P_zd: Array, background: Array, share: float
) -> Pair:
    """The ordinary step, on the part of each count that the background leaves to the topics."""
    from_topics = (1 - share) * P_wz @ P_zd
    left = np.nan_to_num(from_topics / (from_topics + share * background[:, None]))
    return references.em_step(counts * left, P_wz, P_zd)


def _with_share(changed: Callable[[float], float]) -> Callable[..., Pair]:
    return lambda counts, P_wz, P_zd, background, share: _background_step(
        counts, P_wz, P_zd, background, changed(share)
    )


def _background_in_words_only(counts: Array, P_wz: Array, P_zd: Array, *rest: Any) -> Pair:
    return _background_step(counts, P_wz, P_zd, *rest)[0], references.em_step(counts, P_wz, P_zd)[1]


def _prior_step(counts: Array, P_wz: Array, P_zd: Array, prior: Array) -> Pair:
    plain = pt.em_step(counts, pt.Model(P_wz, P_zd))
    tokens = plain.word_given_topic * plain.topic_shares(counts) * counts.sum()
    return normalised(tokens + prior), plain.topic_given_document


def _prior_added_late(counts: Array, P_wz: Array, P_zd: Array, prior: Array) -> Pair:
    new_P_wz, new_P_zd = references.em_step(counts, P_wz, P_zd)
    return new_P_wz + prior, new_P_zd


def _with_prior_shifted(shift: int) -> Callable[..., Pair]:
    return lambda counts, P_wz, P_zd, prior: _prior_step(counts, P_wz, P_zd, prior + shift)


def _plain_step(counts: Array, P_wz: Array, P_zd: Array, *ignored: Any) -> Pair:
    return references.em_step(counts, P_wz, P_zd)


_UNCHANGED = Slip(
    "plain step",
    tr_later("This is the book's ordinary step: the new arguments have no effect on it."),
    [_plain_step],
)

EXERCISES = {
    "tempered_step": Exercise(
        SameAs(
            _tempered_step,
            inputs("counts", "P_wz", "P_zd", "beta"),
            MODEL,
            [
                _UNCHANGED,
                references.counts_left_out(_tempered_step),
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
            inputs("counts", "P_wz", "P_zd", "background", "share"),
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
                    [_with_prior_shifted(1), _with_prior_shifted(-1)],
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
