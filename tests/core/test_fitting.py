import subprocess
import sys
from functools import partial
from itertools import islice
from threading import get_ident

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from scipy import sparse

import plsa_teach as pt
from plsa_teach import messages
from plsa_teach.core import momentum, threads
from plsa_teach.core.folding import folded
from plsa_teach.core.repeatable import ranked

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(scope="module")
def planted():
    """Counts that are large enough for the float32 path, and the topics that made them."""
    random = np.random.default_rng(0)
    W = random.dirichlet(np.full(1500, 0.05), 8).T
    H = random.dirichlet(np.full(8, 0.2), 600).T
    return pt.Corpus(random.multinomial(80, (W @ H).T).T), W


def test_a_large_fit_beats_plain_em_and_finds_the_planted_topics(planted):
    corpus, W = planted
    result = pt.fit(corpus, 8, progress=False)
    paths = [pt.iterate(corpus, pt.random_start(corpus, 8, seed)) for seed in range(5)]
    plain = [pt.log_likelihood(corpus, next(islice(path, 99, None))) for path in paths]
    assert result.history[-1] == pt.log_likelihood(corpus, result.model)
    assert result.history[-1] >= np.median(plain)
    assert np.diff(result.history).min() >= 0
    assert np.corrcoef(W.T, result.model.word_given_topic.T)[:8, 8:].max(axis=1).min() > 0.98


@pytest.mark.parametrize("scale", [1e-12, 1e18])
def test_a_large_fit_ignores_the_scale(planted, scale):
    fit = partial(pt.fit, n_topics=8, progress=False)
    scaled, plain = fit(planted[0].counts * scale).model, fit(planted[0]).model
    assert_allclose(scaled.word_given_topic, plain.word_given_topic, atol=1e-6)


def test_a_plain_run_does_not_stop_on_the_plateau_near_its_start(planted):
    corpus = planted[0]
    result = pt.fit(corpus, start=pt.random_start(corpus, 8), tol=0.05, progress=False)
    assert result.history[-1] > result.history[1] + 0.5 * corpus.total


def test_the_second_thread_changes_no_number(planted, monkeypatch):
    corpus, threads_seen = planted[0], set()
    product = sparse.csc_array.__matmul__

    def spy(*arguments):
        threads_seen.add(get_ident())
        return product(*arguments)

    monkeypatch.setattr(sparse.csc_array, "__matmul__", spy)
    shared = pt.fit(corpus, 30).model
    assert len(threads_seen) == 2
    threads_seen.clear()
    monkeypatch.setattr(threads, "each", lambda function, items, size: list(map(function, items)))
    alone = pt.fit(corpus, 30).model
    assert len(threads_seen) == 1
    assert_array_equal(shared.word_given_topic, alone.word_given_topic)
    assert_array_equal(shared.topic_given_document, alone.topic_given_document)


def test_import_loads_no_heavy_library():
    script = "import sys, plsa_teach; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", script], text=True).split())
    assert "numpy" in loaded
    assert not loaded & {"scipy", "tqdm", "sympy", "matplotlib", "pandas", "sklearn", "ipywidgets"}


def test_long_work_shows_a_progress_bar(monkeypatch, capsys):
    pt.fit([[1, 2], [3, 0]], 2)
    assert not capsys.readouterr().err
    monkeypatch.setattr(messages, "PATIENCE", -1)
    pt.fit([[1, 2], [3, 0]], 2)
    assert "EM" in capsys.readouterr().err


def test_an_own_step_may_return_tables_and_work_in_place():
    def step(corpus, model):
        new = pt.em_step(corpus, model)
        model.word_given_topic[:] = new.word_given_topic
        return model.word_given_topic, new.topic_given_document

    corpus = pt.exercise_18_3()
    start = pt.random_start(corpus, 3)
    own, ours = pt.fit(corpus, start=start, step=step), pt.fit(corpus, start=start)
    assert_allclose(own.history, ours.history)


@pytest.mark.parametrize(
    ("result", "message"),
    [
        (None, "NoneType"),
        ((np.eye(3), np.eye(2)), r"\(3, 3\)"),
        ((np.ones((2, 2)),) * 2, "sums to 2"),
    ],
)
def test_an_own_step_that_returns_no_model(result, message):
    with pytest.raises(ValueError, match=message):
        pt.fit([[1, 2], [3, 0]], 2, step=lambda corpus, model: result)


def test_one_step_updates_the_topics():
    model = pt.em_step([[3], [1]], pt.random_start([[3], [1]], 1))
    assert_allclose(model.word_given_topic, [[0.75], [0.25]])


def test_a_tempered_step_by_hand():
    model = pt.Model([[0.64, 0.36], [0.36, 0.64]], [[0.5], [0.5]], beta=0.5)
    assert_allclose(pt.e_step([[1], [1]], model)[0, 0], [0.8 / 1.4, 0.6 / 1.4])
    assert_allclose(pt.em_step([[1], [1]], model).word_given_topic[0], [0.8 / 1.4, 0.6 / 1.4])


def test_perplexity_of_a_fair_choice():
    assert pt.perplexity([[1]] * 4, pt.fit([[1]] * 4, 1).model) == 4


def test_likelihood_falls_to_minus_infinity():
    models = [pt.Model([[1 - p], [p]], [[1]]) for p in (1e-9, 1e-300, 0)]
    values = [pt.log_likelihood([[1], [1]], model) for model in models]
    assert values[0] > values[1] > values[2] == -np.inf
    assert pt.perplexity([[1], [1]], models[2]) == np.inf


def test_folding_in_keeps_the_topics():
    model = pt.fit([[2, 0], [0, 2]], 2).model
    folded = pt.fold_in([[1], [0]], model)
    assert_array_equal(folded.word_given_topic, model.word_given_topic)
    assert_allclose(folded.word_given_topic @ folded.topic_given_document, [[1], [0]], atol=1e-4)


def test_folding_in_the_training_documents_gives_their_fit():
    counts = [[4, 0, 2], [1, 1, 1], [0, 4, 2]]
    model = pt.fit(counts, 2).model
    W, folded = model.word_given_topic, pt.fold_in(counts, model)
    assert_allclose(W @ folded.topic_given_document, W @ model.topic_given_document, atol=1e-3)


def test_a_tempered_fit_does_not_call_its_objective_l():
    assert "L=-49.269" in repr(pt.fit(pt.exercise_18_3(), 3))
    assert "L=" not in repr(pt.fit(pt.exercise_18_3(), 3, beta=0.8))


def test_the_start_does_not_depend_on_the_tolerance(planted):
    with pytest.warns(UserWarning, match="2 iterations"):
        loose, tight = (pt.fit(planted[0], 20, tol=tol, max_iter=2) for tol in (1e-4, 1e-7))
    assert_allclose(loose.model.word_given_topic, tight.model.word_given_topic, atol=1e-5)


def test_names_stay_with_the_topics():
    corpus = pt.exercise_18_3()
    model = pt.fit(corpus, 2).model
    named = model.named({"z2": "property"})
    assert model.topics == ("z1", "z2")
    for derived in (
        pt.em_step(corpus, named),
        pt.fold_in(corpus, named),
        pt.fit(corpus, start=named).model,
    ):
        assert derived.topics == ("z1", "property")
    for names in "ab", ["a"], ["a", "a"], ["a", ""], {"z3": "a"}, {"z1": "z2"}:
        with pytest.raises(ValueError, match="2 different names"):
            model.named(names)


def test_a_cell_that_the_model_rules_out_still_has_a_posterior():
    assert_allclose(pt.e_step(np.eye(2), pt.Model(np.eye(2), np.eye(2)))[0, 1], [0.5, 0.5])


def test_beta_overrules_that_of_the_start():
    corpus = pt.exercise_18_3()
    given = pt.fit(corpus, start=pt.random_start(corpus, 3), beta=0.7)
    carried = pt.fit(corpus, start=pt.random_start(corpus, 3).tempered(0.7))
    assert given.model.beta == 0.7
    assert_array_equal(given.history, carried.history)


def test_tempered_folding_in_ends_on_a_fixed_point_of_the_tempered_step():
    counts, W = np.array([[5], [2]]), np.array([[0.9, 0.2], [0.1, 0.8]])
    h = pt.fold_in(counts, pt.Model(W, [[0.5], [0.5]], beta=0.7)).topic_given_document[:, 0]
    joint = (W * h) ** 0.7
    assert_allclose(counts[:, 0] @ (joint / joint.sum(axis=1, keepdims=True)) / 7, h, atol=1e-3)


def test_a_sized_model_takes_hofmanns_e_step_everywhere():
    corpus = pt.Corpus([[9, 7, 8, 0, 1], [8, 9, 6, 1, 0], [0, 1, 0, 4, 5]])
    start = pt.random_start(corpus, 2).tempered(0.8, sized=True)
    form = pt.to_cooccurrence(start, corpus.lengths / corpus.total)
    joint = form.topic * (form.word_given_topic[:, None] * form.document_given_topic) ** 0.8
    assert_allclose(pt.e_step(corpus, start), joint / joint.sum(axis=2, keepdims=True))
    assert pt.m_step(corpus, pt.e_step(corpus, start)).sized

    result = pt.fit(corpus, start=start)
    assert result.converged
    assert np.diff(result.history).min() > -1e-10
    H = result.model.topic_given_document
    for again in pt.em_step, pt.fold_in:
        assert_allclose(again(corpus, result.model).topic_given_document, H, atol=1e-3)
        usual = again(corpus, result.model.tempered(0.8))
        assert np.abs(usual.topic_given_document - H).max() > 3e-3


def test_a_sized_fit_ends_where_hofmanns_step_stays():
    counts = [[9, 7, 8, 0, 1], [8, 9, 6, 1, 0], [0, 1, 0, 4, 5]]
    model = pt.fit(counts, 2, beta=0.8, sized=True).model
    H = model.topic_given_document
    assert_allclose(pt.em_step(counts, model).topic_given_document, H, atol=1e-4)
    assert model.sized
    assert not pt.fit(counts, 2, sized=True).model.sized  # there is no tempering to have a form


def test_folding_in_gets_there_between_topics_that_are_much_alike(monkeypatch):
    model = pt.Model([[0.55, 0.45], [0.45, 0.55]], [[0.5], [0.5]])
    monkeypatch.setattr(momentum, "MAX_FOLDING_STEPS", 60)  # plain EM needs some 400
    assert_allclose(pt.fold_in([[53], [47]], model).topic_given_document, [[0.8], [0.2]], atol=0.02)
    monkeypatch.setattr(momentum, "MAX_FOLDING_STEPS", 1)
    assert_allclose(pt.fold_in([[53], [47]], model).topic_given_document, [[0.503], [0.497]])


def test_below_the_checks_a_document_of_impossible_words_gets_the_shares():
    model = pt.Model([[1, 0], [0, 1], [0, 0]], [[0.75], [0.25]])
    H = folded(pt.Corpus([[0, 0], [0, 1], [2, 2]]), model).topic_given_document
    assert_allclose(H, [[0.75, 0], [0.25, 1]], atol=1e-9)
    assert_allclose(folded(pt.Corpus([[0]] * 3), model).topic_shares(), [0.75, 0.25])


def test_a_longer_step_that_overshoots_gives_way(monkeypatch):
    monkeypatch.setattr(momentum, "extrapolated", lambda new, *_: momentum.floored(new**9))
    assert np.diff(pt.fit(pt.exercise_18_3(), 3, restarts=1, tol=1e-3).history).min() > -1e-4


def test_near_ties_go_to_the_first():
    values = np.array([0.1, 0.3, 0.3 + 1e-13, 0.5])
    assert ranked(values).tolist() == [3, 1, 2, 0]
    assert ranked(values, 2).tolist() == [3, 1]
