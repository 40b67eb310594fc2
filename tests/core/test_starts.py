"""Each kind of start does the job that it is there for."""

import numpy as np
from numpy.testing import assert_allclose, assert_array_equal

import plsa_teach as pt
from benchmarks.planting import Family, missed
from plsa_teach.core.fitting import best_of, plain_run
from plsa_teach.core.spectral import least_betas, spectral_start
from plsa_teach.core.speed import clustered_start

EXERCISE = pt.exercise_18_3()


def test_the_least_betas_follow_from_the_singular_values_even_where_they_crowd():
    n = Family(K=3, words=600, documents=800, length=8).planted(0)[0].to_array()
    n = n[n.any(axis=1)]
    sigma = np.linalg.svd(n / np.sqrt(np.outer(n.sum(axis=1), n.sum(axis=0))))[1]
    assert_allclose(least_betas(n, 10), 1 / (1 + sigma[:10]), atol=5e-4)


def test_a_word_that_one_text_repeats_takes_no_topic_of_the_spectral_start():
    corpus, truth = Family(K=5, words=300, documents=300, length=30, mixing=0.3).planted(0)
    n = corpus.to_array()
    n[np.argsort(corpus.frequencies)[:3], [0, 1, 2]] += 40
    W, _ = spectral_start((n / n[n > 0].mean()).astype(np.float32), 5, seed=0)
    assert missed(truth.word_given_topic, W) == 0


def test_a_clustered_start_tells_two_subjects_apart():
    corpus, truth = Family(K=2, documents=100, mixing=0).planted(0)
    W, _ = clustered_start(corpus.counts, 2, np.random.RandomState(0))
    assert missed(truth.word_given_topic, W) == 0


def test_restarts_find_a_higher_maximum_of_a_large_table():
    noise = np.random.default_rng(0).poisson(0.1, (200, 200)) + np.eye(200)
    one, many = (pt.fit(noise, 3, restarts=n).history[-1] for n in (1, 20))
    assert many > one + 1


def test_an_own_step_restarts_too():
    options = {"step": pt.em_step, "tol": 1e-4, "random_state": 3}
    one, many = (pt.fit(EXERCISE, 3, restarts=n, **options) for n in (1, 8))
    assert many.history[-1] > one.history[-1] + 0.1


def test_of_runs_that_end_level_the_first_wins():
    W, H = pt.fit(EXERCISE, 3).model.tables
    runs = (plain_run(EXERCISE, pt.Model(*tables)) for tables in [(W, H), (W[:, ::-1], H[::-1])])
    assert_array_equal(best_of(runs, EXERCISE, 1e-4).model.word_given_topic.argmax(1), W.argmax(1))
