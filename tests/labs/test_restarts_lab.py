from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lab_pictures import control, page, rows, shown

import plsa_teach as pt
from plsa_teach.widgets import restarts_lab
from plsa_teach.widgets.restarts.state import align

CORPUS = pt.exercise_18_3()


@pytest.fixture(scope="module")
def lab():
    return restarts_lab(CORPUS, 3)


def test_seed_0_ends_at_the_published_answer_below_the_best_known(lab):
    lab.use("Seed", 0)
    assert (shown(lab, "picked"), shown(lab, "best")) == (-50.122, -49.269)
    assert shown(lab, "reached") == (lab.state.finals > -49.27).sum() < 30


def test_ranks_run_from_best_to_worst_and_name_their_seed(lab):
    seen = []
    for rank in range(1, 31):
        lab.use("Rank", rank)
        seen.append((shown(lab, "picked"), control(lab, "Seed").value))
        assert pt.log_likelihood(CORPUS, lab.model) == pytest.approx(seen[-1][0], abs=5e-4)
    finals, seeds = zip(*seen, strict=True)
    assert list(finals) == sorted(finals, reverse=True)
    assert sorted(seeds) == list(range(30))


def test_runs_at_the_best_level_have_the_same_topics_once_matched(lab):
    lab.use("Rank", 2)
    assert rows(lab, "matched")[-1] == ["overlap", "100%", "100%", "100%"]


@given(st.integers(0, 1000), st.integers(1, 4))
def test_no_other_matching_overlaps_more(seed, K):
    model, target = pt.random_start(CORPUS, K, seed), pt.random_start(CORPUS, K, seed + 1)
    aligned, overlaps = align(model, target)
    W, T = model.word_given_topic, target.word_given_topic
    assert overlaps == pytest.approx(np.minimum(aligned.word_given_topic, T).sum(axis=0))
    most = max(np.minimum(W[:, order], T).sum() for order in permutations(range(K)))
    assert overlaps.sum() == pytest.approx(most)
    assert pt.log_likelihood(CORPUS, aligned) == pytest.approx(pt.log_likelihood(CORPUS, model))


def test_a_larger_corpus_shows_top_words_with_the_differences_underlined():
    lab = restarts_lab(np.random.default_rng(0).poisson(0.5, (40, 12)), 5, runs=2, random_state=7)
    lab.use("Rank", 2)
    best, picked = lab.state.best.top_words(5), lab.model.top_words(5)
    assert [row[1][2:].split(", ") for row in rows(lab, "matched")[1::2]] == picked
    differences = sum(len(set(a) ^ set(b)) for a, b in zip(best, picked, strict=True))
    assert len(page(lab.html()).select("u")) == differences > 0


def test_one_run_of_one_topic_can_be_zoomed():
    lab = restarts_lab([[3], [1]], 1, runs=1)
    lab.use("Zoom in on the ends", True)
    assert shown(lab, "best") == round(3 * np.log(0.75) + np.log(0.25), 3)


@pytest.mark.parametrize(("runs", "message"), [(0, "runs is 0"), (10**9, "at most 200")])
def test_a_bad_number_of_runs_is_refused(runs, message):
    with pytest.raises(ValueError, match=message):
        restarts_lab(CORPUS, 3, runs)
