from itertools import compress

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lab_pictures import page, rows, setting, shown

import plsa_teach as pt
from plsa_teach.core import em
from plsa_teach.widgets import restarts_lab
from plsa_teach.widgets.labs import restarts

CORPUS = pt.exercise_18_3()


@pytest.fixture(scope="module")
def lab():
    return restarts_lab(CORPUS, 3)


def test_seed_0_ends_at_the_published_answer_below_the_best_known(lab):
    lab.use("Seed", 0)
    assert (shown(lab, "picked"), shown(lab, "best")) == (-50.122, -49.269)
    assert shown(lab, "reached") == (lab.finals > -49.27).sum() < 30


def test_ranks_run_from_best_to_worst_and_name_their_seed(lab):
    seen = []
    for rank in range(1, 31):
        lab.use("Rank", rank)
        seen.append((shown(lab, "picked"), setting(lab, "Seed")))
        assert pt.log_likelihood(CORPUS, lab.model) == pytest.approx(seen[-1][0], abs=5e-4)
    finals, seeds = zip(*seen, strict=True)
    assert list(finals) == sorted(finals, reverse=True)
    assert sorted(seeds) == list(range(30))


def test_runs_at_the_best_level_have_the_same_topics_once_matched(lab):
    lab.use("Rank", 2)
    assert rows(lab, "matched")[-1] == ["overlap", "100%", "100%", "100%"]


def test_no_run_that_is_called_converged_climbs_again(lab):
    n = CORPUS.to_array()
    converged = list(compress(lab.fits, lab.converged))
    assert len(converged) > 25
    for run in converged:
        W, H = run.model.tables
        for _ in range(1500):
            W, H = em.step(n, W, H)
        assert em.log_likelihood(n, W, H) < run.history[-1] + 0.01


def test_a_plateau_is_not_shown_as_a_hilltop(lab, monkeypatch):
    lab.use("Seed", 3)
    assert rows(lab, "runs")[1][-2:] == ["−49.599", "converged"]
    monkeypatch.setattr(restarts, "MAX_ITER", 60)
    cut_short = restarts_lab(CORPUS, 3, runs=1, random_state=3)
    assert rows(cut_short, "runs")[1][-2:] == ["−50.655", "not converged"]
    assert "may climb further" in cut_short.html()


def test_small_gains_on_a_large_corpus_are_not_called_converged():
    lab = restarts_lab(np.random.default_rng(0).poisson(0.2, (300, 100)), 5, runs=1)
    assert len(lab.fits[0].history) < 1000 and rows(lab, "runs")[0][-1] == "not converged"


@given(st.integers(0, 1000), st.integers(1, 9).flatmap(lambda K: st.permutations(range(K))))
def test_shuffled_topics_find_their_partners_though_one_has_changed(seed, order):
    target = pt.random_start(CORPUS, len(order), seed).word_given_topic
    W = target[:, order]
    W[:, 0] = np.eye(len(W))[0]
    assert np.array(order)[restarts.partners(W, target)].tolist() == sorted(order)


def test_a_larger_corpus_shows_top_words_with_the_differences_underlined():
    lab = restarts_lab(np.random.default_rng(0).poisson(0.5, (40, 12)), 5, runs=2, random_state=7)
    lab.use("Rank", 2)
    best, picked = lab.best.top_words(4), lab.model.top_words(4)
    assert [row[1:] for row in rows(lab, "matched")[1::2]] == picked
    differences = sum(len(set(a) ^ set(b)) for a, b in zip(best, picked, strict=True))
    assert len(page(lab.html()).select("[style*=underline]")) == differences > 0


def test_one_run_of_one_topic_can_be_zoomed():
    lab = restarts_lab([[3], [1]], 1, runs=1)
    lab.use("Zoom in on the ends", True)
    assert shown(lab, "best") == round(3 * np.log(0.75) + np.log(0.25), 3)


@pytest.mark.parametrize(("runs", "message"), [(0, "runs is 0"), (10**9, "at most 200")])
def test_a_bad_number_of_runs_is_refused(runs, message):
    with pytest.raises(ValueError, match=message):
        restarts_lab(CORPUS, 3, runs)
