"""The formulas of sheets C, D and E."""

from functools import partial

import sympy as sp

from plsa_teach.exercises import slips
from plsa_teach.exercises.formulas import Formula, n_z
from plsa_teach.exercises.slips import Slip
from plsa_teach.exercises.verdict import Exercise
from plsa_teach.language import tr_later
from plsa_teach.symbolic import define
from plsa_teach.symbolic import equations as book
from plsa_teach.symbolic.derivations import MULTINOMIAL, TRIALS
from plsa_teach.symbolic.equations import CO_OCCURRENCE, EXPECTED_COUNT, GENERATIVE, TOPIC_TERM
from plsa_teach.symbolic.notation import (
    M,
    i,
    j,
    k,
    n,
    n_d,
    p,
    p_d,
    p_dz,
    p_pair,
    p_wd,
    p_wz,
    p_z,
    p_zd,
    posterior,
    q,
    sum_over,
    tau,
    trials,
    x,
)

DATA_AND_POSTERIOR = (n, n_d, posterior)
WORD_TOKENS = sum_over(EXPECTED_COUNT, j)
DOCUMENT_TOKENS = sum_over(EXPECTED_COUNT, i)
TOPIC_TOKENS = sum_over(EXPECTED_COUNT, i, j)

captured_index = partial(
    Slip,
    tr_later("index captured by a sum"),
    tr_later(
        "sympy has taken the sums' own i and k for those of the entry. Rename them first, as "
        "lesson 6 does: `plsa_teach.symbolic.primed(formula).diff(...)`."
    ),
)


def counts_left_out(formula: sp.Expr) -> Slip:
    without = formula.replace(lambda part: getattr(part, "base", None) == n, lambda _: sp.S.One)
    return slips.counts_left_out([without])


def badly_normalised(numerator: sp.Expr, *wrong_indices: sp.Symbol) -> list[Slip]:
    shares = [numerator / sum_over(numerator, index) for index in wrong_indices]
    return [slips.not_normalised([numerator]), slips.wrong_axis(shares)]


def update(name: str, tokens: sp.Expr, formula: sp.Expr, other_index: sp.Symbol) -> Formula:
    """An M-step formula: the expected counts `tokens`, normalised, but not over `other_index`."""
    usual = [*badly_normalised(tokens, other_index), counts_left_out(formula)]
    return Formula(name, formula, DATA_AND_POSTERIOR, slips=usual)


_GAP = book.DIVERGENCE.rhs
_SLOPE = WORD_TOKENS / p_wz[i, k] - tau[k]
_CURVATURE = -WORD_TOKENS / p_wz[i, k] ** 2
_PAIR_FROM_DOCUMENT = p_d[j] * p_zd[k, j]
_PAIR_FROM_TOPIC = p_z[k] * p_dz[j, k]
_TRIPLE = p_z[k] * p_wz[i, k] * p_dz[j, k]

EXERCISES = {
    "bayes": Exercise(
        Formula(
            "bayes",
            book.E_STEP.rhs,
            (p_wz, p_zd, p_wd),
            book.MIXTURE,
            badly_normalised(TOPIC_TERM, i, j),
        ),
        [
            tr_later("By Bayes' rule, P(z|w,d) = P(w,z|d) / P(w|d)."),
            tr_later("Given z, the word does not depend on d. The denominator is (18.7)."),
        ],
    ),
    "jensen_gap": Exercise(
        Formula(
            "gap",
            _GAP,
            (q, posterior),
            slips=[
                slips.negative_gap([-_GAP]),
                Slip(
                    "divergence reversed",
                    tr_later("q and the posterior have changed places. The weights are q."),
                    [_GAP.xreplace({q: posterior, posterior: q})],
                ),
            ],
        ),
        [
            tr_later("q sums to 1 over k, so log P(w|d) can move inside the sum, with weights q."),
            tr_later("Join the two logarithms, and look for the right side of (18.11)."),
        ],
    ),
    "slope": Exercise(
        Formula(
            "slope",
            _SLOPE,
            (*DATA_AND_POSTERIOR, p_wz, tau),
            slips=[
                counts_left_out(_SLOPE),
                captured_index([book.LAGRANGIAN.rhs.diff(p_wz[i, k])]),
                Slip(
                    "wrong term for the multiplier",
                    tr_later("Look again at the constraint's term: P(w|z) has a minus sign there."),
                    [_SLOPE + tau[k], _SLOPE + 2 * tau[k]],
                ),
                Slip(
                    "slope multiplied through",
                    tr_later("This is the slope times P(w|z). Give the slope itself."),
                    [WORD_TOKENS - tau[k] * p_wz[i, k]],
                ),
            ],
        ),
        [
            tr_later("The posterior is a constant here: it was computed from the old tables."),
            tr_later("Split the log of the product. Only terms with this i and this k survive."),
        ],
    ),
    "word_update": Exercise(
        [
            Formula(
                "tau_k", TOPIC_TOKENS, DATA_AND_POSTERIOR, slips=[counts_left_out(TOPIC_TOKENS)]
            ),
            update("word_update", WORD_TOKENS, book.M_STEP_WORDS.rhs, k),
        ],
        [
            tr_later("Set the slope to 0 and multiply by P(w|z)."),
            tr_later("Sum that equation over the index that makes the probabilities add up to 1."),
        ],
    ),
    "topic_update": Exercise(
        [
            Formula("rho_j", n_d[j], DATA_AND_POSTERIOR),
            update("topic_update", DOCUMENT_TOKENS, book.M_STEP_TOPICS.rhs, j),
        ],
        [
            tr_later("Repeat the last two exercises, differentiating by P(z|d) this time."),
            tr_later("After summing over k, use that the posterior sums to 1 over k."),
        ],
    ),
    "coefficient": Exercise(
        Formula(
            "mended",
            MULTINOMIAL,
            (x, p),
            TRIALS,
            [slips.categories_for_trials([MULTINOMIAL.subs(trials, M)])],
        ),
        [
            tr_later("Try a coin that is tossed once. Do the two probabilities add up to 1?"),
            tr_later("The coefficient counts the orders in which the draws can come."),
        ],
    ),
    "indices": Exercise(
        Formula(
            "mended",
            book.LOG_LIKELIHOOD.rhs,
            (n, n_d, p_wz, p_zd),
            slips=[
                counts_left_out(book.LOG_LIKELIHOOD.rhs),
                Slip(
                    "sum outside the logarithm",
                    tr_later("The sum over k belongs inside the logarithm."),
                    [sum_over(n[i, j] * sp.log(TOPIC_TERM), i, j, k)],
                ),
            ],
        ),
        [
            tr_later("Does anything under the sum over k depend on k?"),
            tr_later("Words take the index i, documents j and topics k."),
        ],
    ),
    "complete_data": Exercise(
        Formula(
            "mended",
            sum_over(n_z[i, j, k] * sp.log(TOPIC_TERM), i, j, k),
            (n, n_z, p_wz, p_zd),
            define(n[i, j], sum_over(n_z[i, j, k], k)),
            [
                Slip(
                    "every topic counted",
                    tr_later("Each token is still counted under every topic. It has only one."),
                    [sum_over(n[i, j] * sp.log(TOPIC_TERM), i, j, k)],
                ),
                Slip(
                    "counted twice",
                    tr_later("`n_z` is a count of tokens already, so it takes the place of `n`."),
                    [sum_over(n[i, j] * n_z[i, j, k] * sp.log(TOPIC_TERM), i, j, k)],
                ),
            ],
        ),
        [
            tr_later("How many logarithms does one token add to the sum in the notes?"),
            tr_later("Group the tokens by word, document and topic. How many are in each group?"),
        ],
    ),
    "curvature": Exercise(
        Formula(
            "curvature",
            _CURVATURE,
            (*DATA_AND_POSTERIOR, p_wz),
            slips=[
                counts_left_out(_CURVATURE),
                captured_index([book.Q_PRIME.rhs.diff(p_wz[i, k], 2)]),
                Slip(
                    "wrong sign",
                    tr_later("The sign is wrong: 1/x falls as x grows."),
                    [-_CURVATURE],
                ),
                Slip(
                    "differentiated once only",
                    tr_later("This is the first derivative. Differentiate once more."),
                    [WORD_TOKENS / p_wz[i, k]],
                ),
            ],
        ),
        [
            tr_later("As a function of one entry x = P(w|z), Q′ is c log x plus a constant."),
            tr_later("c is the number of tokens of that word that the topic is expected to own."),
        ],
    ),
    "18.1 forwards": Exercise(
        [
            Formula(
                "topic",
                p_z[k],
                (p_d, p_zd, p_wz),
                GENERATIVE,
                [slips.marginal_left_out([sum_over(p_zd[k, j], j)])],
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
                [slips.marginal_left_out([sum_over(p_dz[j, k], k)])],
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
                slips=[slips.not_normalised([TOPIC_TOKENS])],
            ),
            update("new_word", WORD_TOKENS, book.M_STEP_WORDS.rhs, k),
            update("new_document", DOCUMENT_TOKENS, DOCUMENT_TOKENS / TOPIC_TOKENS, k),
        ],
        [
            tr_later("The posterior is one term of (18.5), divided by the whole sum."),
            tr_later("The log of the product splits Q into three sums, one for each table."),
            tr_later("Each is a multinomial's log-likelihood: normalise the expected counts."),
        ],
    ),
}
