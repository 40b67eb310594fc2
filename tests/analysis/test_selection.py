from itertools import combinations
from unittest.mock import Mock

import numpy as np
import pytest

import plsa_teach as pt
from plsa_teach.analysis import selection
from plsa_teach.core import speed
from plsa_teach.messages import DataWarning

QUICK = {"restarts": 1, "tol": 1e-4}


def least_distance(model):
    return min(np.abs(a - b).sum() / 2 for a, b in combinations(model.word_given_topic.T, 2))


def test_collapsed_means_two_topics_alike():
    def model(third):
        return pt.Model(np.transpose([[0.9, 0.1], [0.1, 0.9], third]), np.eye(3))

    assert pt.collapsed(model([0.89, 0.11]))
    assert not pt.collapsed(model([0.5, 0.5]))
    assert not pt.collapsed(pt.Model([[1]], [[1]]))


def test_the_walk_finds_what_trying_every_beta_finds(planted):
    walk = pt.choose_beta(planted, 4, **QUICK)
    every = pt.choose_beta(planted, 4, betas=selection.BETAS, **QUICK)
    assert walk.beta == every.beta < 1
    assert len(walk.trials) < len(every.trials) == len(selection.BETAS)


@pytest.mark.parametrize("best", selection.BETAS)
def test_the_walk_reaches_any_beta(best):
    trials = selection._descend(lambda b: selection.Trial(2, b, 10 + abs(b - best), False))
    assert min(trials, key=lambda trial: trial.perplexity).beta == best


@pytest.mark.filterwarnings("ignore:Ignored words")
def test_a_trial_sees_only_training_tokens_and_the_last_fit_sees_all(planted):
    choice = pt.choose_beta(planted, 4, betas=[0.8], random_state=3, **QUICK)
    training, held_out = pt.split_tokens(planted, random_state=3)
    model = pt.fit(training, 4, beta=0.8, random_state=3, **QUICK).model
    expected = pt.held_out_perplexity(held_out, model)
    assert choice.to_frame().perplexity.item() == pytest.approx(expected, rel=1e-3)
    no_topics = pt.fit(training, 1).model
    assert choice.baseline == pytest.approx(pt.held_out_perplexity(held_out, no_topics))
    unseen = held_out.to_array()[~training.to_array().any(axis=1)].sum()
    assert choice.skipped == pytest.approx(unseen / held_out.total)
    assert unseen > 0
    assert choice.model.word_given_topic.any(axis=1).all()


def test_the_trials_share_one_start(planted, monkeypatch):
    monkeypatch.setattr(speed, "spectral_start", start := Mock(wraps=speed.spectral_start))
    assert len(pt.choose_beta(planted, 4, **QUICK).trials) > 2
    assert start.call_count == 2  # for the training tokens, and for all


def test_collapse_is_rejected_even_when_it_predicts_best():
    noise = np.random.default_rng(0).poisson(0.2, (60, 80))
    with pytest.warns(DataWarning, match="worse than no topics"):
        choice = pt.choose_beta(noise, 4, betas=[0.4, 0.9], **QUICK)
    low, high = choice.trials
    assert low.perplexity < high.perplexity
    assert choice.beta == 0.9
    assert least_distance(choice.model) > 0.3


def test_beta_rises_if_only_the_last_fit_collapses(planted, monkeypatch):
    def fit(corpus, K, beta, **options):
        too_low = corpus is planted and beta == 0.7
        return pt.fit(corpus, K, beta=0.3 if too_low else beta, **options)

    monkeypatch.setattr(selection, "fit", fit)
    choice = pt.choose_beta(planted, 4, betas=[0.7, 0.95], **QUICK)
    assert choice.trials[0].perplexity < choice.trials[1].perplexity
    assert choice.beta == 0.95


def test_beta_is_1_if_every_given_one_collapses(planted):
    with pytest.warns(DataWarning, match="collapse"):
        choice = pt.choose_beta(planted, 4, betas=[0.3, 0.4], **QUICK)
    assert choice.beta == 1
    assert least_distance(choice.model) > 0.5


def test_the_planted_number_of_topics_is_found(planted):
    choice = pt.choose_n_topics(planted, [1, 2, 4, 16], **QUICK)
    assert choice.n_topics == 4
    assert {trial.n_topics for trial in choice.trials} == {1, 2, 4, 16}


@pytest.mark.filterwarnings("error")
def test_real_topics_beat_the_baseline_and_an_empty_document_is_named_once(planted):
    with pytest.warns(DataWarning, match="d1") as caught:
        choice = pt.choose_beta(np.insert(planted.to_array(), 0, 0, axis=1), 4)
    assert len(caught) == 1
    assert min(trial.perplexity for trial in choice.trials) < choice.baseline


def test_a_generator_or_a_numpy_integer_serves_as_the_seed(planted):
    def trials(seed):
        return pt.choose_beta(planted, 4, betas=[0.8], random_state=seed, **QUICK).trials

    assert trials(np.random.RandomState(1)) == trials(np.random.RandomState(1))
    assert trials(np.int64(1)) == trials(1)


@pytest.mark.parametrize(
    ("candidates", "betas", "message"),
    [
        ([], None, "candidates is"),
        (5, None, "candidates is 5"),
        ([0], None, "n_topics is 0"),
        ([2, 30_000], None, "n_topics is 30000"),
        ([2], [], "betas is"),
        ([2], 0.7, "betas is 0.7"),
        ([2], [1.5], "beta is 1.5"),
    ],
)
def test_bad_settings_are_refused(planted, candidates, betas, message):
    with pytest.raises(ValueError, match=message):
        pt.choose_n_topics(planted, candidates, betas=betas)


def test_a_corpus_with_nothing_to_hold_out_is_refused():
    with pytest.raises(ValueError, match="too few tokens"):
        pt.choose_beta(np.eye(3), 2)


def test_more_topics_than_the_corpus_can_tell_apart():
    with pytest.warns(UserWarning, match="Ask for fewer"):
        assert pt.choose_beta([[30], [20], [10]], 8).beta == 1


def test_beta_in_place_of_betas(planted):
    with pytest.raises(ValueError, match=r"betas=\[0.8\]"):
        pt.choose_n_topics(planted, [2, 3], beta=0.8)
