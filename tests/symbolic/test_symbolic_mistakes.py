"""Each algebraic mistake of the circulating notes is rejected, and its right form accepted."""

import numpy as np
import pytest
import sympy as sp
from sympy import log

from plsa_teach.symbolic import (
    K,
    M,
    N,
    Table,
    as_function,
    check,
    derivations,
    derivative,
    i,
    j,
    k,
    k2,
    n,
    n_d,
    new_wz,
    p_d,
    p_triple,
    p_wd,
    p_wz,
    p_zd,
    q,
    sum_over,
    value_at,
)
from plsa_teach.symbolic.equations import (
    BOUND,
    DIVERGENCE,
    E_STEP,
    EXPECTED_COUNT,
    GENERATIVE,
    LOG_LIKELIHOOD,
    M_STEP_WORDS,
    Q_IS_POSTERIOR,
    Q_PRIME,
    TAU,
    TOPIC_TERM,
)

L, B = LOG_LIKELIHOOD.rhs, BOUND.rhs
LOG_JOINT = log(p_triple[i, j, k])
WORD_COUNT = sum_over(EXPECTED_COUNT, j)


def over_tokens(term):
    return sum_over(n[i, j] * sum_over(term, k), i, j)


# What is claimed about, the relation, the right form, the wrong form, and what is given.
MISTAKES = {
    "indices slip": (
        p_wd[i, j],
        "=",
        sum_over(TOPIC_TERM, k),
        sum_over(p_zd[j, j] * p_wz[j, j], k),
        GENERATIVE,
    ),
    "no indicator": (
        log(p_triple[i, j, k2]),
        "=",
        sum_over(sp.KroneckerDelta(k, k2) * LOG_JOINT, k),
        sum_over(LOG_JOINT, k),
        GENERATIVE,
    ),
    "joint without P(d)": (p_triple[i, j, k], "=", p_d[j] * TOPIC_TERM, TOPIC_TERM, GENERATIVE),
    "expectation not given the observed word": (
        Q_PRIME.rhs,
        "=",
        over_tokens(E_STEP.rhs * log(TOPIC_TERM)),
        over_tokens(p_zd[k, j] * log(TOPIC_TERM)),
        E_STEP,
    ),
    "expectation given z": (
        Q_PRIME.rhs,
        "=",
        over_tokens(E_STEP.rhs * log(TOPIC_TERM)),
        over_tokens(p_wz[i, k] * log(TOPIC_TERM)),
        E_STEP,
    ),
    "Jensen with an equals sign": (L, "=", B + sum_over(n[i, j] * DIVERGENCE.rhs, i, j), B, E_STEP),
    "Jensen without the weights in front": (
        L,
        ">=",
        B,
        over_tokens(log(TOPIC_TERM / q[i, j, k])),
        (),
    ),
    "a bound with no weights, which never touches": (
        L,
        "=",
        B,
        over_tokens(log(TOPIC_TERM)),
        (Q_IS_POSTERIOR, E_STEP),
    ),
    "one multiplier for all topics": (
        1,
        "=",
        sum_over(WORD_COUNT, i) / TAU.rhs,
        sum_over(WORD_COUNT, i) / (sum_over(n_d[j], j) / K),
        (),
    ),
    "P(z|d) without its multiplier": (
        1,
        "=",
        sum_over(EXPECTED_COUNT, i, k) / n_d[j],
        sum_over(EXPECTED_COUNT, i, k),
        (),
    ),
    "P(w|z) never updated": (
        new_wz[i, k],
        "=",
        WORD_COUNT / TAU.rhs,
        p_wz[i, k],
        (M_STEP_WORDS, E_STEP),
    ),
}


@pytest.mark.parametrize("name", MISTAKES)
def test_the_right_form_passes_and_the_mistake_has_a_counterexample(name):
    left, relation, right, wrong, given = MISTAKES[name]
    assert check(left, right, relation, given)
    found = check(left, wrong, relation, given).counterexample
    difference = float(found.left - found.right)
    assert difference < -1e-6 if relation == ">=" else abs(difference) > 1e-6


def test_the_coefficient_needs_the_number_of_trials_on_top():
    total = derivations.multinomial_sums_to_one().start
    wrong = total.xreplace({sp.factorial(sp.Symbol("n", integer=True, positive=True)): 6})
    assert check(total, 1, sizes={M: 3})
    found = check(wrong, 1, sizes={M: 3}).counterexample
    trials = next(value for name, value in found.values.items() if str(name) == "n")
    assert (found.left, found.right) == (6 / sp.factorial(trials), 1)


def test_the_gap_for_one_eighth_and_three_eighths():
    point = {n: [[1], [0]], p_wz: [["1/4", "3/4"], ["3/4", "1/4"]], p_zd: [["1/2"], ["1/2"]]}
    gap = value_at(L - B, point | {q: np.full((2, 1, 2), "1/2")})
    assert gap == log(2) - log(3) / 2


def test_with_one_multiplier_the_system_has_no_solution():
    expected_counts = sp.Matrix([[6, 2], [5, 9], [1, 9]]) / 2
    P = sp.Matrix(3, 2, sp.symbols("P:6"))

    def solutions(multipliers):
        level = [expected_counts[a, b] - multipliers[b] * P[a, b] for a, b in np.ndindex(3, 2)]
        return sp.solve(level + [sum(P[:, b]) - 1 for b in range(2)], dict=True)

    first, second = sp.symbols("tau:2")
    (solution,) = solutions([first, second])
    assert (solution[first], solution[second]) == (6, 10)
    assert solutions([first, first]) == []


def test_rho_is_the_length_only_because_the_posterior_sums_to_one():
    unnormalised = Table("r(w_i,d_j,z_k)", (M, N, K))
    assert check(sum_over(EXPECTED_COUNT, i, k), n_d[j]).proved
    assert check(sum_over(n[i, j] * unnormalised[i, j, k], i, k), n_d[j]).counterexample


def test_a_stationary_point_is_a_maximum_only_with_concavity():
    # The negated score has the very same stationary point, as its minimum.
    for score, is_maximum in [(Q_PRIME.rhs, True), (-Q_PRIME.rhs, False)]:
        curvature = derivative(derivative(score, p_wz[i, k]), p_wz[i, k])
        assert bool(check(curvature, 0, "<=")) == is_maximum
        at_stationary_point = score.xreplace({p_wz: new_wz})
        assert bool(check(at_stationary_point, score, ">=", M_STEP_WORDS)) == is_maximum


def test_one_topic_learns_the_frequencies_in_one_step():
    update = as_function(M_STEP_WORDS, n, p_wz, p_zd, given=E_STEP)
    assert update([[3], [1]], [[0.5], [0.5]], [[1]]).tolist() == [[0.75], [0.25]]
