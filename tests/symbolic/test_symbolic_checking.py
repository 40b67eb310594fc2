"""The checker, its prover and its exact arithmetic."""

import re
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp
from hypothesis import given
from hypothesis import strategies as st
from sympy import log

from plsa_teach.symbolic import (
    Chain,
    Distribution,
    K,
    M,
    N,
    Table,
    as_function,
    check,
    define,
    i,
    i2,
    j,
    k,
    k2,
    n,
    n_d,
    p_d,
    p_pair,
    p_wz,
    p_zd,
    posterior,
    product_over,
    q,
    sift,
    simplify_sums,
    substitute,
    sum_over,
    tau,
    value_at,
)
from plsa_teach.symbolic.definitions import definitions_in
from plsa_teach.symbolic.equations import (
    BOUND,
    E_STEP,
    EXPECTED_COUNT,
    LOG_LIKELIHOOD,
    M_STEP_WORDS,
    TOPIC_TERM,
)
from plsa_teach.symbolic.points import with_independent_logs
from plsa_teach.symbolic.sums import is_zero

own_index = sp.Symbol("m")
TRUE = [
    (sum_over(n[i, j], i, j), sum_over(n_d[j], j)),
    (sp.Sum(n[own_index, j], (own_index, 1, M)), n_d[sp.Symbol("j")]),
    (sum_over(posterior[i, j, k], i, j, k), M * N),
    (sum_over(p_pair[i, j], i, j), 1),
    (sum_over(tau[k], k) ** 2, sum_over(tau[k] * tau[k2], k, k2)),
    (log(product_over(tau[k] ** 2, k)), 2 * sum_over(log(tau[k]), k)),
    (sum_over(E_STEP.rhs, k), 1),
    (0.1 * tau[k] + 0.2 * tau[k2], tau[k] / 10 + tau[k2] / 5),
]
FALSE = [
    (sum_over(p_wz[i, k], k), 1),
    (sum_over(p_pair[i, j], i), 1),
    (sum_over(p_wz[i, k] ** 2, i), 1),
    (sum_over(p_wz[i, k] * n[i, j], i), n_d[j]),
    (sum_over(tau[k], k) ** 2, sum_over(tau[k] ** 2, k)),
    (sp.Sum(p_wz[i, k], (i, 1, K)), 1),
    (sum_over(p_d[j] * tau[k], j, k), sum_over(p_d[j] ** 2 * tau[k], j, k)),  # true if N = 1
    (tau[k], tau[1]),
    (tau[k], tau[k] + sp.Rational(1, 10**150)),
    (M, N),
    (sp.sqrt(sp.Symbol("a") ** 2), sp.Symbol("a")),
]


@pytest.mark.parametrize(("left", "right"), TRUE)
def test_identities_are_proved(left, right):
    assert check(left, right).proved


@pytest.mark.parametrize(("left", "right"), FALSE)
def test_near_misses_are_neither_accepted_nor_proved(left, right):
    assert check(left, right).counterexample
    assert not is_zero(left - right, definitions_in(()))


formulas = st.recursive(
    st.sampled_from([n[i, j], p_wz[i, k], p_zd[k, j], posterior[i, j, k], p_pair[i, j], tau[k]]),
    lambda inner: st.one_of(
        st.builds(lambda a, b: a + b, inner, inner),
        st.builds(lambda a, b: a * b, inner, inner),
        st.builds(lambda a, b: a / b, inner, inner),
        st.builds(sum_over, inner, st.sampled_from([i, j, k])),
    ),
    max_leaves=4,
)


@given(formulas, st.sampled_from([sp.Id, log]), st.sampled_from([i, j, k]))
def test_the_provers_rewriting_keeps_the_exact_value(formula, outer, index):
    formula = sum_over(outer(formula), index)
    assert check(formula, simplify_sums(formula), sizes={M: 2, N: 2, K: 2})


def test_an_identity_beyond_the_prover_says_that_it_was_only_tried():
    verdict = check(sp.sqrt(tau[k] + 2 * sp.sqrt(tau[k]) + 1), sp.sqrt(tau[k]) + 1)
    assert verdict
    assert not verdict.proved
    assert verdict.summary == "✓ Checked in exact fractions at 8 points."


def test_a_counterexample_obeys_the_constraints_and_can_be_recomputed():
    found = check(LOG_LIKELIHOOD.rhs, BOUND.rhs).counterexample
    assert [found.values[size] for size in (M, N, K)] == [2, 1, 2]

    def table(name, *shape):
        entries = [found.values[name[tuple(a + 1 for a in at)]] for at in np.ndindex(shape)]
        return np.array(entries, dtype=float).reshape(shape)

    counts, W, H, weights = table(n, 2, 1), table(p_wz, 2, 2), table(p_zd, 2, 1), table(q, 2, 1, 2)
    for sums in (W.sum(axis=0), H.sum(axis=0), weights.sum(axis=2)):
        np.testing.assert_allclose(sums, 1)
    bound = np.sum(counts[..., None] * weights * np.log(W[:, None] * H.T / weights))
    assert float(found.left) == pytest.approx(np.sum(counts * np.log(W @ H)))
    assert float(found.right) == pytest.approx(bound)


def test_inequalities_have_a_direction():
    assert check(BOUND.rhs, LOG_LIKELIHOOD.rhs, "<=")
    assert not check(BOUND.rhs, LOG_LIKELIHOOD.rhs, ">=")


def test_the_posterior_is_free_until_it_is_given():
    assert not check(posterior[i, j, k], E_STEP.rhs)
    assert check(posterior[i, j, k], E_STEP.rhs, given=E_STEP).proved


@pytest.mark.parametrize("undefined", [tau[k + 1], 1 / (sum_over(p_d[j], j) - 1)])
def test_an_undefined_side_is_rejected_and_explained(undefined):
    assert "undefined" in str(check(undefined, undefined + 0 * tau[k]).counterexample)


def test_a_table_of_ones_own():
    background = Distribution("P_B(w_i)", (M,))
    assert check(sum_over((background[i] + p_wz[i, k]) / 2, i), 1).proved


@given(st.lists(st.fractions(Fraction(1, 50), 50, max_denominator=50), min_size=1, max_size=5))
def test_logarithms_of_fractions_cancel_exactly(fractions):
    numbers = [sp.Rational(f.numerator, f.denominator) for f in fractions]
    logs = sum(log(number) for number in numbers)
    assert with_independent_logs(logs - log(sp.prod(numbers))) == 0
    assert float(with_independent_logs(logs)) == pytest.approx(float(logs))


def test_substitution_does_not_confuse_a_free_index_with_a_summed_one():
    written_out = substitute(posterior[i, j, k2], E_STEP)
    assert check(written_out, p_wz[i, k2] * p_zd[k2, j] / sum_over(TOPIC_TERM, k))


def test_sift_carries_out_deltas_but_assumes_no_constraint():
    assert sift(sum_over(sp.KroneckerDelta(i, i2) * n[i2, j], i2)) == n[i, j]
    assert sift(sum_over(p_wz[i, k], i)) == sum_over(p_wz[i, k], i)


def test_sift_does_not_let_a_product_capture_an_index():
    formula = sum_over(sp.KroneckerDelta(k, k2) * product_over(tau[k] + tau[k2], k2), k)
    assert check(sift(formula), product_over(tau[k] + tau[k2], k))


def test_a_chain_keeps_a_wrong_step_and_goes_on():
    first = Chain(sum_over(EXPECTED_COUNT, k)).equals(n[i, j])
    longer = first.equals(n_d[j]).at_least(0)
    assert [bool(line.claim) for line in longer.lines] == [True, False, True]
    assert (first.holds, longer.holds, longer.result) == (True, False, 0)


def test_what_one_step_is_given_the_next_is_not():
    chain = Chain(posterior[i, j, k]).equals(E_STEP.rhs, given=E_STEP).equals(posterior[i, j, k])
    assert [bool(line.claim) for line in chain.lines] == [True, False]


def test_value_at_is_exact():
    tables = {p_wz: [[0.6, "1/5"], [0.4, Fraction(4, 5)]], p_zd: [[0.25], [0.75]]}
    at = {i: 1, j: 1, k: 2}
    assert value_at(posterior[i, j, k], tables | at, given=E_STEP) == sp.Rational(1, 2)


BAD_CALLS = {
    "is not a formula": lambda: check("n[i, j]", 1),
    "Ellipsis is not a formula": lambda: check(..., 1),
    "not one of the book's tables": lambda: check(sp.IndexedBase("A")[i], 1),
    "cannot be worked out": lambda: check(sp.Function("f")(tau[k]), 1),
    "at most 1000 terms": lambda: check(sp.Sum(tau[k], (i, 1, sp.oo)), 1),
    'Choose "="': lambda: check(1, 1, ">"),
    "given takes equations": lambda: check(1, 1, given=[tau[k]]),
    "by itself": lambda: check(1, 1, given=define(tau[k], 2 * tau[k])),
    "general entry": lambda: check(1, 1, given=define(tau[1], 2)),
    "indices [i, k]": lambda: p_wz[i],
    "one subscript": lambda: Table("a_i", (K,)),
    "Name the indices": lambda: sum_over(tau[k], K),
    "given for K, P(z_k|w_i,d_j)": lambda: as_function(M_STEP_WORDS, n),
    "one array for each": lambda: as_function(n_d[j], n)(),
    "must be (3, 2, K)": lambda: as_function(M_STEP_WORDS, n, posterior)(
        np.ones((3, 2)), np.ones((2, 3, 2))
    ),
    "given for j": lambda: value_at(n_d[j], {n: [[1]]}),
}


@pytest.mark.parametrize("message", BAD_CALLS)
def test_bad_input_is_explained(message):
    with pytest.raises(ValueError, match=re.escape(message)):
        BAD_CALLS[message]()
