"""Sheet C: derivations."""

from functools import partial

import sympy as sp

from plsa_teach.exercises import slips
from plsa_teach.exercises.formulas import Formula
from plsa_teach.exercises.slips import Slip
from plsa_teach.exercises.verdict import Exercise
from plsa_teach.language import tr_later
from plsa_teach.symbolic import i, j, k, n, n_d, p_wd, p_wz, p_zd, posterior, q, sum_over, tau
from plsa_teach.symbolic.equations import (
    E_STEP,
    EXPECTED_COUNT,
    LAGRANGIAN,
    M_STEP_TOPICS,
    M_STEP_WORDS,
    MIXTURE,
    TOPIC_TERM,
)

DATA_AND_POSTERIOR = (n, n_d, posterior)
WORD_TOKENS = sum_over(EXPECTED_COUNT, j)
DOCUMENT_TOKENS = sum_over(EXPECTED_COUNT, i)
TOPIC_TOKENS = sum_over(EXPECTED_COUNT, i, j)

captured_index = partial(
    Slip,
    "captured index",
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


_GAP = sum_over(q[i, j, k] * sp.log(q[i, j, k] / posterior[i, j, k]), k)
_SLOPE = WORD_TOKENS / p_wz[i, k] - tau[k]

EXERCISES = {
    "bayes": Exercise(
        Formula(
            "bayes", E_STEP.rhs, (p_wz, p_zd, p_wd), MIXTURE, badly_normalised(TOPIC_TERM, i, j)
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
                captured_index([LAGRANGIAN.rhs.diff(p_wz[i, k])]),
                Slip(
                    "multiplier",
                    tr_later("Look again at the constraint's term: P(w|z) has a minus sign there."),
                    [_SLOPE + tau[k], _SLOPE + 2 * tau[k]],
                ),
                Slip(
                    "multiplied through",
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
            update("word_update", WORD_TOKENS, M_STEP_WORDS.rhs, k),
        ],
        [
            tr_later("Set the slope to 0 and multiply by P(w|z)."),
            tr_later("Sum that equation over the index that makes the probabilities add up to 1."),
        ],
    ),
    "topic_update": Exercise(
        [
            Formula("rho_j", n_d[j], DATA_AND_POSTERIOR),
            update("topic_update", DOCUMENT_TOKENS, M_STEP_TOPICS.rhs, j),
        ],
        [
            tr_later("Repeat the last two exercises, differentiating by P(z|d) this time."),
            tr_later("After summing over k, use that the posterior sums to 1 over k."),
        ],
    ),
}
