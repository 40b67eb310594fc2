from functools import partial
from itertools import islice
from unittest.mock import patch

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose

import plsa_teach as pt
from plsa_teach.core import em, sparse, threads

tables = arrays(
    int, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=6), elements=st.integers(0, 5)
).map(lambda X: X + np.outer(np.arange(len(X)) == 0, X.sum(axis=0) == 0))  # no empty document
topic_counts, seeds = st.integers(1, 4), st.integers(0, 999)
betas = st.sampled_from([1.0, 0.8])


def likelihood_by_definition(X, model, beta=1.0):
    P = model.word_given_topic**beta @ model.topic_given_document**beta
    return (X[X > 0] * np.log(P[X > 0])).sum() / beta


def assert_columns_sum_to_one(model):
    for table in (model.word_given_topic, model.topic_given_document):
        assert table.dtype == np.float64
        assert_allclose(table.sum(axis=0), 1, rtol=0, atol=1e-12)


@given(tables, topic_counts, seeds, betas)
def test_em_never_lowers_its_objective_and_keeps_distributions(X, K, seed, beta):
    start = pt.random_start(X, K, seed)
    start = pt.Model(start.word_given_topic, start.topic_given_document, beta=beta)
    models = [start, *islice(pt.iterate(X, start), 15)]
    assert np.diff([likelihood_by_definition(X, model, beta) for model in models]).min() > -1e-10
    assert_allclose(pt.log_likelihood(X, start), likelihood_by_definition(X, start), atol=1e-10)
    for model in models:
        assert_columns_sum_to_one(model)


@given(tables, topic_counts, seeds, st.integers(1, 8))
def test_the_three_implementations_agree(X, K, seed, steps):
    readable = pt.random_start(X, K, seed)
    quick = next(islice(pt.iterate(X, readable), steps - 1, None))
    for _ in range(steps):
        readable = pt.m_step(X, pt.e_step(X, readable))
    W, H = pt.em_for_plsa(X, K, steps, seed)
    for model in (readable, quick):
        assert_allclose(model.word_given_topic, W, rtol=0, atol=1e-12)
        assert_allclose(model.topic_given_document, H, rtol=0, atol=1e-12)


@given(tables, topic_counts, seeds)
def test_permuting_the_counts_and_the_start_permutes_the_result(X, K, seed):
    i, j, k = map(np.random.default_rng(seed).permutation, (*X.shape, K))

    def permuted(model):
        return model.word_given_topic[i][:, k], model.topic_given_document[k][:, j]

    start = pt.random_start(X, K, seed)
    result = pt.em_step(X[i][:, j], pt.Model(*permuted(start)))
    W, H = permuted(pt.em_step(X, start))
    assert_allclose(result.word_given_topic, W, atol=1e-12)
    assert_allclose(result.topic_given_document, H, atol=1e-12)


@given(tables, topic_counts, seeds, betas)
def test_fit_never_falls_and_ends_on_its_model(X, K, seed, beta):
    result = pt.fit(X, K, random_state=seed, beta=beta)
    assert np.diff(result.history).min() > -1e-10
    assert_allclose(result.history[-1], likelihood_by_definition(X, result.model, beta), atol=1e-9)
    assert np.diff(result.model.topic_shares(X)).max(initial=0) < 1e-5
    assert_columns_sum_to_one(result.model)


@given(tables, topic_counts, seeds, betas, st.integers(1, 6))
@pytest.mark.filterwarnings("ignore:EM had not converged")
def test_each_entry_of_the_history_is_the_score_of_a_model(X, K, seed, beta, steps):
    X = X[X.any(axis=1)]  # the returned model takes back what a step gave to an unused word
    fit = partial(pt.fit, X, K, random_state=seed, beta=beta, restarts=1, tol=0)
    stopped, went_on = fit(max_iter=steps).model, fit(max_iter=steps + 1).history
    assert_allclose(went_on[steps], likelihood_by_definition(X, stopped, beta), atol=1e-9)


@given(tables, topic_counts, seeds)
def test_plain_em_gains_nothing_after_a_converged_fit(X, K, seed):
    result = pt.fit(X, K, random_state=seed)
    later = next(islice(pt.iterate(X, result.model), 300, None))
    assert result.converged
    assert likelihood_by_definition(X, later) < result.history[-1] + 0.01
    assert result.history[-1] >= X.sum(axis=1) @ np.log(X.sum(axis=1) / X.sum() + 1e-300) - 1e-5


@given(tables, topic_counts, seeds, betas)
def test_the_two_halves_follow_em_step_at_any_beta(X, K, seed, beta):
    halves = whole = pt.random_start(X, K, seed).tempered(beta)
    for _ in range(4):
        halves, whole = pt.m_step(X, pt.e_step(X, halves).copy()), pt.em_step(X, whole)
    assert halves.beta == beta
    for ours, theirs in zip(halves.tables, whole.tables, strict=True):
        assert_allclose(ours, theirs, atol=1e-12)


@given(st.integers(1, 120), st.integers(1, 9), topic_counts, st.floats(0.05, 1), seeds, betas)
def test_sparse_counts_give_what_dense_ones_do(M, N, K, density, seed, beta):
    random = np.random.default_rng(seed)
    X = random.integers(1, 5, (M, N)) * (random.random((M, N)) < density) + np.eye(M, N)
    W, H = pt.random_start(X, K, seed).tables
    with patch.object(threads, "LARGE", seed % 2 * 10**9), patch.object(sparse, "CHUNK_BYTES", 999):
        cells = sparse.compressed(X)
        for ours, theirs in zip(em.step(cells, W, H, beta), em.step(X, W, H, beta), strict=True):
            assert_allclose(ours, theirs, atol=1e-12)
        assert_allclose(em.log_likelihood(cells, W, H), em.log_likelihood(X, W, H), atol=1e-9)


@given(tables, topic_counts, seeds)
def test_folding_in_matches_the_fit_and_treats_documents_separately(X, K, seed):
    model = pt.fit(X, K, random_state=seed).model
    folded = pt.fold_in(X, model)
    assert pt.log_likelihood(X, folded) > pt.log_likelihood(X, model) - 1e-3 * X.sum()
    alone = pt.fold_in(X[:, :1], model)
    assert_allclose(alone.topic_given_document, folded.topic_given_document[:, :1], atol=1e-9)
