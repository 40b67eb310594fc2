import re
import tracemalloc
import warnings
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import plsa_teach as pt
from plsa_teach.messages import ConvergenceWarning, DataWarning

pytestmark = pytest.mark.filterwarnings("error")

EXERCISE = pt.exercise_18_3()
X = EXERCISE.to_array()


def tables(model):
    return np.vstack([model.word_given_topic, model.topic_given_document.T])


WAYS_TO_FIT = {
    "loops": lambda X: pt.Model(*pt.em_for_plsa(X, 2, 5)),
    "halves": lambda X: pt.m_step(X, pt.e_step(X, pt.random_start(X, 2))),
    "em_step": lambda X: pt.em_step(X, pt.random_start(X, 2)),
    "iterate": lambda X: list(islice(pt.iterate(X, pt.random_start(X, 2)), 5))[-1],
    "fit": lambda X: pt.fit(X, 2).model,
    "plain fit": lambda X: pt.fit(X, start=pt.random_start(X, 2)).model,
    "own step": lambda X: pt.fit(X, 2, step=pt.em_step).model,
}
every_way = pytest.mark.parametrize("way", WAYS_TO_FIT.values(), ids=WAYS_TO_FIT)


@every_way
@pytest.mark.parametrize(
    ("counts", "named"),
    [
        ([[1, 2], [-1, 0]], "counts[1, 0]"),
        ([[1, np.nan], [1, 0]], "counts[0, 1]"),
        ([[1, 2], [1, np.inf]], "counts[1, 1]"),
        ([[1, "two"], [1, 1]], "counts[0, 1], for word w1 in document d2, is two"),
        ([[1, None], [1, 1]], "counts[0, 1]"),
        ([[1, 2j], [1, 1]], "counts["),
        (sparse.coo_array([[1, 0], [0, -3]]), "counts[1, 1]"),
        (pd.DataFrame({"A": [1, -1]}, ["cat", "dog"]), "word dog in document A"),
        ([[1e120, 1], [1, 1]], "Rescale"),
        ([[1e-120, 0], [0, 1e-120]], "Rescale"),
        ([[1, 2], [1]], "differ in length"),
        ([[0, 0], [0, 0]], "All counts are 0"),
        ([], "counts has shape"),
        ([[]], "counts has shape"),
        ([1, 2], "counts has shape"),
        ("text", "counts has shape"),
        (["a text", "another"], "count_words"),
        ({"a.txt": "a text"}, "count_words"),
    ],
)
def test_bad_counts_are_named(way, counts, named):
    with pytest.raises(ValueError, match=re.escape(named)):
        way(counts)


@pytest.mark.parametrize("K", [0, -1, 2.5, "3", None, True, 10**12])
@pytest.mark.parametrize("function", [pt.fit, pt.random_start, pt.em_for_plsa])
def test_bad_topic_counts_are_named(function, K):
    with pytest.raises(ValueError, match=r"n_topics|K is|posterior would"):
        function(X, K)


@pytest.mark.parametrize(
    "option", [{"restarts": 0}, {"max_iter": 0}, {"tol": -1}, {"beta": 1.5}, {"random_state": -1}]
)
def test_bad_options_are_named(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        pt.fit(X, 2, **option)


def test_shapes_that_disagree():
    model = pt.random_start(X, 3)
    for call, named in [
        (lambda: pt.em_step(X[:5], model), "5 words, but the model has 11"),
        (lambda: pt.fold_in(X[:5], model), "5 words, but the model has 11"),
        (lambda: pt.log_likelihood(X[:, :4], model), "Use fold_in"),
        (lambda: pt.m_step(X, np.ones((9, 11, 1))), "must be 11 × 9 × K"),
        (lambda: pt.m_step(X, np.ones((11, 9, 2))), "sum to 1"),
        (lambda: pt.m_step(X, np.tile([1.5, -0.5], (11, 9, 1))), "from 0 to 1"),
        (lambda: pt.Model([[1.0]], [[0.5], [0.5]]), "1 columns, but"),
        (lambda: pt.Model([[0.5], [0.2]], [[1.0]]), "sums to 0.7"),
        (lambda: pt.Model([[1.5], [-0.5]], [[1.0]]), "is -0.5"),
        (lambda: pt.Corpus(X, words=["a"]), "words has 1 labels"),
        (lambda: pt.Corpus([[1], [2]], words=["a", "a"]), "words repeats a"),
        (lambda: pt.fit(X, 2, start=model), "one run with 3 topics"),
    ]:
        with pytest.raises(ValueError, match=named):
            call()


@every_way
@pytest.mark.parametrize(
    "form",
    [
        X.tolist(),
        X.astype(np.uint8),
        sparse.csr_matrix(X),
        sparse.lil_array(X),
        EXERCISE.to_frame(),
        X * 0.37,
        X * 1e-12,
        X * 1e18,
        X.astype(np.int64) * 4 * 10**18,
        [[int(n) * 10**30 for n in row] for row in X],
    ],
)
def test_every_form_and_scale_gives_the_same_model(way, form):
    assert_allclose(tables(way(form)), tables(way(X)), atol=1e-9)


@every_way
def test_a_word_that_never_occurs_has_probability_zero(way):
    assert_array_equal(way(np.vstack([X, np.zeros(9)])).word_given_topic[-1], 0)


@pytest.mark.parametrize("name", [name for name in WAYS_TO_FIT if name != "loops"])
def test_an_empty_document_gets_the_shares_and_one_warning(name):
    counts = np.insert(X, 2, 0, axis=1)
    with pytest.warns(DataWarning, match="d3") as caught:
        H = WAYS_TO_FIT[name](counts).topic_given_document
    assert [warning.filename for warning in caught] == [__file__]
    assert_allclose(H[:, 2], H @ counts.sum(axis=0) / counts.sum(), atol=1e-6)


def test_a_posterior_may_be_zero_where_there_is_no_count():
    posterior = pt.e_step(X, pt.random_start(X, 2))
    zeroed = posterior * (X > 0)[:, :, None]
    assert_array_equal(tables(pt.m_step(X, zeroed)), tables(pt.m_step(X, posterior)))


def test_as_many_other_texts_are_not_taken_for_the_models_own():
    corpus = pt.count_words(["cat dog", "owl"])
    with pytest.raises(ValueError, match=r"other texts.*fold_in"):
        pt.perplexity(corpus.count(["owl", "cat dog"]), pt.fit(corpus, 2).model)


def test_the_loops_refuse_an_empty_document():
    with pytest.raises(ValueError, match=r"empty: d2.*18\.13"):
        pt.em_for_plsa([[1, 0], [2, 0]], 2)


@pytest.mark.parametrize("run", [pt.em_step, pt.e_step, lambda X, m: pt.fit(X, start=m)])
def test_starts_that_em_cannot_leave(run):
    with pytest.warns(ConvergenceWarning, match="identical"):
        run(X, pt.Model(np.full((11, 2), 1 / 11), np.tile([[0.3], [0.7]], 9)))
    with pytest.raises(ValueError, match="w2 occurs in document d1"):
        run([[1, 0], [1, 1]], pt.Model(np.eye(2), np.eye(2)))


def test_an_unused_topic_stays_a_distribution():
    model = pt.em_step([[3], [1]], pt.Model([[0.5, 0.1], [0.5, 0.9]], [[1], [0]]))
    assert_allclose(model.word_given_topic, [[0.75, 0.75], [0.25, 0.25]])


@pytest.mark.parametrize(("counts", "K"), [(X, 3), ([[3, 0], [1, 0], [0, 2], [0, 2]], 2)])
def test_long_runs_stay_finite_and_free_of_denormals(counts, K):
    quick = next(islice(pt.iterate(counts, pt.random_start(counts, K)), 4999, None))
    readable = pt.m_step(counts, pt.e_step(counts, quick))
    for model in (quick, readable, pt.Model(*pt.em_for_plsa(counts, K, 600))):
        values = tables(model)
        assert values[values > 0].min() ** 2 > np.finfo(float).tiny
        assert_allclose(values, tables(quick), atol=1e-9)


def test_the_iteration_limit_is_reported():
    with pytest.warns(ConvergenceWarning, match="2 iterations"):
        result = pt.fit(X, 3, max_iter=2)
    assert not result.converged
    assert len(result.history) == 3


def test_a_large_corpus_is_never_made_dense():
    corpus = pt.Corpus(sparse.eye_array(20_000) + sparse.eye_array(20_000, k=1))
    model = pt.random_start(corpus, 2)
    tracemalloc.start()
    for refused in (lambda: pt.e_step(corpus, model), lambda: pt.em_for_plsa(corpus, 2)):
        with pytest.raises(ValueError, match="em_step"):
            refused()
    pt.em_step(corpus, model)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6


def test_what_would_fill_the_memory_is_refused_at_once():
    corpus = pt.Corpus(sparse.eye_array(20_000))
    tracemalloc.start()
    for call, named in [
        (lambda: pt.fit(corpus, 1_300), "the limit is 1250"),
        (lambda: pt.fit(EXERCISE, 30_000), "the limit is 2000"),
        (corpus.to_array, "corpus.counts"),
    ]:
        with pytest.raises(ValueError, match=named):
            call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 10e6


@pytest.mark.parametrize("value", [-1, np.nan])
def test_a_bad_count_in_a_large_table_is_named(value):
    counts = np.eye(300)
    counts[7, 200] = value
    for form in counts, sparse.csr_array(counts):
        with pytest.raises(ValueError, match=r"counts\[7, 200\]"):
            pt.Corpus(form)


@pytest.mark.parametrize(
    "counts", [np.ones((300, 100)), np.eye(200), np.ones((30_000, 1)), np.ones((1, 30_000))]
)
def test_a_large_table_of_low_rank_or_one_line(counts):
    result = pt.fit(counts, 5)
    assert result.history[-1] >= pt.fit(counts, 1).history[-1] - 1e-3 * counts.sum()


def test_a_step_holds_no_array_of_non_zeros_times_topics():
    corpus, K = pt.Corpus(np.ones((600, 600))), 50
    model = pt.random_start(corpus, K)
    tracemalloc.start()
    pt.em_step(corpus, model)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < corpus.counts.nnz * K * 8 / 10


def test_new_corpora_are_matched_by_word():
    model = pt.fit(EXERCISE, 3).model
    shuffled = EXERCISE.to_frame().iloc[::-1].copy()
    assert pt.log_likelihood(shuffled, model) == pytest.approx(pt.log_likelihood(X, model))
    assert_allclose(tables(pt.em_step(shuffled, model)), tables(pt.em_step(X, model)))
    shuffled.loc["bitcoin"] = 2
    with pytest.warns(DataWarning, match="bitcoin"):
        assert_allclose(tables(pt.fold_in(shuffled, model)), tables(pt.fold_in(X, model)))


def test_a_new_document_with_no_known_word_gets_the_shares():
    model = pt.fit(pt.Corpus([[6, 0], [0, 2], [0, 0]], words="abc"), 2).model
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        folded = pt.fold_in(pt.Corpus([[1], [1]], words="cx", documents=["new"]), model)
    assert [str(warning.message).split(": ")[-1] for warning in caught] == ["c, x.", "new."]
    assert_allclose(folded.topic_given_document, [[0.75], [0.25]], atol=1e-6)


@every_way
def test_arguments_and_the_global_generator_are_left_alone(way):
    counts = sparse.csc_array(([1.0, 0.0, 2.0, 3.0], [1, 0, 0, 0], [0, 2, 4]), shape=(2, 2))
    state = np.random.get_state()[1].copy()  # noqa: NPY002
    assert_array_equal(tables(way(counts)), tables(way(counts)))
    assert_array_equal(np.random.get_state()[1], state)  # noqa: NPY002
    assert counts.data.tolist() == [1, 0, 2, 3]
    assert counts.indices.tolist() == [1, 0, 0, 0]
