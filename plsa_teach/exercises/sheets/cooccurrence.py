"""Sheet E, exercises 18.1 and 18.2: the co-occurrence model."""

import numpy as np

import plsa_teach as pt
from plsa_teach.core.em import Array
from plsa_teach.core.generative import Cooccurrence, from_cooccurrence, to_cooccurrence
from plsa_teach.exercises import references
from plsa_teach.exercises.cases import inputs
from plsa_teach.exercises.formulas import Formula, FormulaSlip
from plsa_teach.exercises.functions import SameAs, Slip
from plsa_teach.exercises.results import P_D, P_DZ, P_WZ, P_Z, P_ZD, normalised
from plsa_teach.exercises.sheets.derivations import (
    DATA_AND_POSTERIOR,
    DOCUMENT_TOKENS,
    TOPIC_TOKENS,
    WORD_TOKENS,
    not_normalised,
    update,
    wrong_axis,
)
from plsa_teach.exercises.verdict import Exercise, in_parts
from plsa_teach.language import tr_later
from plsa_teach.symbolic import i, j, k, n, p_d, p_dz, p_pair, p_wz, p_z, p_zd, sum_over
from plsa_teach.symbolic.equations import CO_OCCURRENCE, GENERATIVE, M_STEP_WORDS


def _one_word(K: int) -> Array:
    """A stand-in for P(w|z), which the two forms share."""
    return np.ones((1, K))


def _to_cooccurrence(P_d: Array, P_zd: Array) -> tuple[Array, Array]:
    form = to_cooccurrence(pt.Model(_one_word(len(P_zd)), P_zd), P_d)
    return form.topic, form.document_given_topic


def _to_generative(P_z: Array, P_dz: Array) -> tuple[Array, Array]:
    model, P_d = from_cooccurrence(Cooccurrence(P_z, _one_word(len(P_z)), P_dz))
    return P_d, model.topic_given_document


def _step(counts: Array, P_z: Array, P_wz: Array, P_dz: Array) -> tuple[Array, Array, Array]:
    """The generative model's step, so that whatever agrees with it follows that EM exactly."""
    model, _ = from_cooccurrence(Cooccurrence(P_z, P_wz, P_dz))
    form = to_cooccurrence(pt.em_step(counts, model), normalised(counts.sum(axis=0)))
    return form.topic, form.word_given_topic, form.document_given_topic


def _even(P: Array) -> Array:
    return normalised(np.ones_like(P))


_UNWEIGHTED = tr_later("The marginal probability is left out. Bayes' rule starts from the joint.")
_PAIR_FROM_DOCUMENT = p_d[j] * p_zd[k, j]
_PAIR_FROM_TOPIC = p_z[k] * p_dz[j, k]
_TRIPLE = p_z[k] * p_wz[i, k] * p_dz[j, k]

EXERCISES = {
    "18.1 forwards": Exercise(
        in_parts(
            Formula(
                "topic",
                p_z[k],
                (p_d, p_zd),
                GENERATIVE,
                [FormulaSlip("prior left out", _UNWEIGHTED, [sum_over(p_zd[k, j], j)])],
            ),
            Formula(
                "document_given_topic",
                p_dz[j, k],
                (p_d, p_zd, p_z),
                GENERATIVE,
                [not_normalised(_PAIR_FROM_DOCUMENT), wrong_axis(_PAIR_FROM_DOCUMENT, k)],
            ),
        ),
        [
            tr_later("Compare (18.2) with (18.5), term by term. Which two products must be equal?"),
            tr_later("Both are P(z,d). Sum it over d for one answer, and divide for the other."),
        ],
    ),
    "18.1 backwards": Exercise(
        in_parts(
            Formula(
                "document",
                p_d[j],
                (p_z, p_dz),
                CO_OCCURRENCE,
                [FormulaSlip("prior left out", _UNWEIGHTED, [sum_over(p_dz[j, k], k)])],
            ),
            Formula(
                "topic_given_document",
                p_zd[k, j],
                (p_z, p_dz, p_d),
                CO_OCCURRENCE,
                [not_normalised(_PAIR_FROM_TOPIC), wrong_axis(_PAIR_FROM_TOPIC, j)],
            ),
        ),
        [
            tr_later("Start again from P(z,d), written with the tables that you now have."),
            tr_later("The documents and the topics have changed roles."),
        ],
    ),
    "18.1 by number": Exercise(
        in_parts(
            SameAs(
                _to_cooccurrence,
                inputs("P_d", "P_zd"),
                [P_Z, P_DZ],
                [Slip("prior left out", _UNWEIGHTED, [lambda P, T: _to_cooccurrence(_even(P), T)])],
            ),
            SameAs(
                _to_generative,
                inputs("P_z", "P_dz"),
                [P_D, P_ZD],
                [Slip("prior left out", _UNWEIGHTED, [lambda P, T: _to_generative(_even(P), T)])],
            ),
        ),
        [
            tr_later("Build the table P(z,d) first. `P_zd * P_d` scales column j by `P_d[j]`."),
            tr_later("`P_zd` is K × N and `P_dz` is N × K, so each function needs a transpose."),
        ],
    ),
    "18.2 formulas": Exercise(
        in_parts(
            Formula(
                "co_posterior",
                _TRIPLE / sum_over(_TRIPLE, k),
                (p_z, p_wz, p_dz, p_pair),
                CO_OCCURRENCE,
                [not_normalised(_TRIPLE), wrong_axis(_TRIPLE, i, j)],
            ),
            Formula(
                "new_topic",
                TOPIC_TOKENS / sum_over(n[i, j], i, j),
                DATA_AND_POSTERIOR,
                slips=[not_normalised(TOPIC_TOKENS)],
            ),
            update("new_word", WORD_TOKENS, M_STEP_WORDS.rhs, k),
            update("new_document", DOCUMENT_TOKENS, DOCUMENT_TOKENS / TOPIC_TOKENS, k),
        ),
        [
            tr_later("The posterior is one term of (18.5), divided by the whole sum."),
            tr_later("The log of the product splits Q into three sums, one for each table."),
            tr_later("Each is a multinomial's log-likelihood: normalise the expected counts."),
        ],
    ),
    "18.2 step": Exercise(
        SameAs(
            _step,
            inputs("counts", "P_z", "P_wz", "P_dz"),
            [P_Z, P_WZ, P_DZ],
            [
                references.counts_left_out(_step),
                Slip(
                    "prior left out",
                    tr_later("P(z) is left out of the posterior."),
                    [lambda counts, P_z, P_wz, P_dz: _step(counts, _even(P_z), P_wz, P_dz)],
                ),
            ],
        ),
        [
            tr_later("Build the M × N × K array of count times posterior, as in the M-step."),
            tr_later("Each new table sums that array over the axes it lacks, and is normalised."),
        ],
    ),
}
