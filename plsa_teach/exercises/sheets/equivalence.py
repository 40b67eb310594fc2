"""Sheet E's formulas: the two forms of the model, and EM for the co-occurrence form."""

from plsa_teach.exercises.formulas import Formula
from plsa_teach.exercises.sheets.derivations import (
    DATA_AND_POSTERIOR,
    DOCUMENT_TOKENS,
    TOPIC_TOKENS,
    WORD_TOKENS,
    badly_normalised,
    update,
)
from plsa_teach.exercises.slips import marginal_left_out, not_normalised
from plsa_teach.exercises.verdict import Exercise
from plsa_teach.language import tr_later
from plsa_teach.symbolic import i, j, k, n, p_d, p_dz, p_pair, p_wz, p_z, p_zd, sum_over
from plsa_teach.symbolic.equations import CO_OCCURRENCE, GENERATIVE, M_STEP_WORDS

_PAIR_FROM_DOCUMENT = p_d[j] * p_zd[k, j]
_PAIR_FROM_TOPIC = p_z[k] * p_dz[j, k]
_TRIPLE = p_z[k] * p_wz[i, k] * p_dz[j, k]

EXERCISES = {
    "18.1 forwards": Exercise(
        [
            Formula(
                "topic",
                p_z[k],
                (p_d, p_zd, p_wz),
                GENERATIVE,
                [marginal_left_out([sum_over(p_zd[k, j], j)])],
            ),
            Formula(
                "document_given_topic",
                p_dz[j, k],
                (p_d, p_zd, p_wz, p_z),
                GENERATIVE,
                badly_normalised(_PAIR_FROM_DOCUMENT, k),
            ),
        ],
        [
            tr_later("Compare (18.2) with (18.5), term by term. Which two products must be equal?"),
            tr_later("Both are P(z,d). Sum it over d for one answer, and divide for the other."),
        ],
    ),
    "18.1 backwards": Exercise(
        [
            Formula(
                "document",
                p_d[j],
                (p_z, p_dz, p_wz),
                CO_OCCURRENCE,
                [marginal_left_out([sum_over(p_dz[j, k], k)])],
            ),
            Formula(
                "topic_given_document",
                p_zd[k, j],
                (p_z, p_dz, p_wz, p_d),
                CO_OCCURRENCE,
                badly_normalised(_PAIR_FROM_TOPIC, j),
            ),
        ],
        [
            tr_later("Start again from P(z,d), written with the tables that you now have."),
            tr_later("The documents and the topics have changed roles."),
        ],
    ),
    "18.2 formulas": Exercise(
        [
            Formula(
                "co_posterior",
                _TRIPLE / sum_over(_TRIPLE, k),
                (p_z, p_wz, p_dz, p_pair),
                CO_OCCURRENCE,
                badly_normalised(_TRIPLE, i, j),
            ),
            Formula(
                "new_topic",
                TOPIC_TOKENS / sum_over(n[i, j], i, j),
                DATA_AND_POSTERIOR,
                slips=[not_normalised([TOPIC_TOKENS])],
            ),
            update("new_word", WORD_TOKENS, M_STEP_WORDS.rhs, k),
            update("new_document", DOCUMENT_TOKENS, DOCUMENT_TOKENS / TOPIC_TOKENS, k),
        ],
        [
            tr_later("The posterior is one term of (18.5), divided by the whole sum."),
            tr_later("The log of the product splits Q into three sums, one for each table."),
            tr_later("Each is a multinomial's log-likelihood: normalise the expected counts."),
        ],
    ),
}
