from itertools import islice

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from numpy.testing import assert_allclose

import plsa_teach as pt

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


@given(tables, topic_counts, seeds)
def test_folding_in_matches_the_fit_and_treats_documents_separately(X, K, seed):
    model = pt.fit(X, K, random_state=seed).model
    folded = pt.fold_in(X, model)
    assert pt.log_likelihood(X, folded) > pt.log_likelihood(X, model) - 1e-3 * X.sum()
    alone = pt.fold_in(X[:, :1], model)
    assert_allclose(alone.topic_given_document, folded.topic_given_document[:, :1], atol=1e-9)
