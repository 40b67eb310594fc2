from itertools import islice

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.special import xlogy

import plsa_teach as pt
from plsa_teach.messages import DataWarning
from plsa_teach.widgets import stepper
from plsa_teach.widgets.em_stepper import run as em_run
from plsa_teach.widgets.em_stepper import state as stepper_module
from plsa_teach.widgets.em_stepper.state import StepperState

CORPUS = pt.exercise_18_3()


def assert_follows_the_loops(state, iterations, counts=None, K=3, seed=0):
    counts = CORPUS.to_array() if counts is None else counts
    W, H = pt.em_for_plsa(counts, K, max_iter=iterations, random_state=seed)
    assert_allclose(state.model.word_given_topic, W, atol=1e-12)
    assert_allclose(state.model.topic_given_document, H, atol=1e-12)


def test_an_e_step_leaves_the_tables_and_an_m_step_finishes_the_iteration():
    state = StepperState(CORPUS, 3)
    start = state.model
    state.e_step()
    assert state.model is start
    state.m_step()
    assert_follows_the_loops(state, 1)


def test_steps_out_of_turn_are_explained():
    state = StepperState(CORPUS, 3)
    state.m_step()
    assert (state.half_steps, state.note) == (2, "An E-step ran first, to split the counts.")
    state.e_step()
    state.e_step()
    assert (state.half_steps, state.note) == (3, "Same tables, same split. Press M-step.")


@given(st.lists(st.sampled_from(["e_step", "m_step", "back", "play", "reset"]), max_size=25))
def test_any_sequence_of_moves_stays_on_the_path_of_em(moves):
    state = StepperState(CORPUS, 3)
    for move in moves:
        getattr(state, move)()
    model = pt.random_start(CORPUS, 3)
    for _ in range(state.half_steps // 2):
        model = pt.m_step(CORPUS, pt.e_step(CORPUS, model))
    assert_allclose(state.model.word_given_topic, model.word_given_topic, atol=1e-12)
    assert state.likelihood == pytest.approx(pt.log_likelihood(CORPUS, model))


def test_the_bound_is_jensens_and_touches_after_each_e_step():
    state, n = StepperState(CORPUS, 3), CORPUS.to_array()[:, :, None]
    for h in range(1, 200):
        state.go_to(h)
        q = pt.e_step(CORPUS, state.source)
        joint = state.model.word_given_topic[:, None, :] * state.model.topic_given_document.T
        q[joint == 0] = 0
        assert state.bound == pytest.approx((xlogy(n * q, joint) - xlogy(n * q, q)).sum())
        assert state.bound == state.likelihood if h % 2 else state.bound < state.likelihood + 1e-12


def test_converge_stops_where_fit_does():
    state = StepperState(CORPUS, 3)
    assert state.converge() is False
    history = pt.fit(CORPUS, start=pt.random_start(CORPUS, 3)).history
    assert_allclose(state.run.likelihoods, history)
    assert round(history[-1], 3) == -50.122
    assert state.note.startswith("Converged")


def test_a_plateau_is_not_called_converged():
    state, plateau = StepperState(CORPUS, 3, seed=3), set()
    while state.go_to(state.half_steps + 2):
        if state.note.startswith("A plateau"):
            plateau.add(round(state.likelihood, 3))
    assert -50.655 in plateau
    assert (state.note[:9], round(state.likelihood, 3)) == ("Converged", -49.599)


def test_a_large_run_stops_where_fit_does_without_claiming_a_maximum():
    corpus = pt.Corpus(np.random.default_rng(0).poisson(0.5, (300, 200)))
    state = StepperState(corpus, 5)
    state.converge()
    assert_allclose(state.run.likelihoods, pt.fit(corpus, start=pt.random_start(corpus, 5)).history)
    assert "short of a maximum" in state.note


def test_a_given_start_is_stepped_from_and_returned_to():
    start = pt.Model([[3 / 4, 1 / 4], [1 / 4, 3 / 4]], [[1 / 2, 1 / 2], [1 / 2, 1 / 2]])
    lab = stepper([[3, 1], [1, 1]], start=start)
    start.word_given_topic[:] = 0.5  # the stepper has its own copy
    lab.use("M-step")
    # z1 takes 3/4 of the 4 tokens of w1, and 1/4 of the 2 tokens of w2.
    assert_allclose(lab.model.word_given_topic, [[6 / 7, 2 / 5], [1 / 7, 3 / 5]])
    assert_allclose(lab.model.topic_given_document[0], [5 / 8, 1 / 2])
    lab.use("n(w, d)", 9)
    assert_array_equal(lab.model.word_given_topic[0], [3 / 4, 1 / 4])
    assert "random" not in lab.use("Reset")["picture"]
    assert not {"K", "Seed"} & {control.label for group in lab.controls() for control in group}


def test_a_zero_that_holds_em_back_is_not_called_converged():
    # d2 has the same words as d3, but may not use its topic.
    start = pt.Model([[0.6, 0.4], [0.4, 0.6]], [[1, 1, 0], [0, 0, 1]])
    state = StepperState([[4, 0, 0], [0, 4, 4]], start=start)
    state.converge()
    assert state.note == "⚠ Stuck: a probability should grow, but a 0 stays 0."


def test_identical_topics_are_stuck_and_not_converged():
    with pytest.warns(UserWarning, match="identical"):
        lab = stepper(CORPUS, start=pt.Model(np.full((11, 2), 1 / 11), np.full((2, 9), 1 / 2)))
    lab.state.converge()
    assert "Stuck" in lab.html()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"start": pt.random_start(CORPUS, 2), "n_topics": 3}, "2 topics"),
        ({"start": pt.random_start(CORPUS, 2).tempered(0.8)}, "plain EM"),
        ({"start": pt.Model(np.eye(11, 2), np.full((2, 9), 0.5))}, "probability 0"),
        ({"start": pt.random_start(CORPUS, 2).tables}, "not a Model"),
        ({}, "n_topics"),
    ],
)
def test_a_start_that_does_not_fit_is_refused(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        stepper(CORPUS, **arguments)


def test_converge_hands_back_control_and_gives_up_at_its_limit(monkeypatch):
    monkeypatch.setattr(stepper_module, "MAX_ITERATIONS", 5)
    state = StepperState(CORPUS, 3)
    assert state.converge(seconds=0) is True
    assert state.converge() is False
    assert (state.half_steps, state.note) == (10, "Not converged yet. Press again to go on.")


def test_k_and_the_seed_start_a_new_run():
    state = StepperState(CORPUS, 3)
    state.choose(k=2)
    state.go_to(9)
    state.set_topics(2)
    state.set_seed(7)
    assert (state.half_steps, state.furthest, state.focus.k) == (0, 0, 1)
    state.go_to(6)
    assert_follows_the_loops(state, 3, K=2, seed=7)


def test_a_count_changes_in_a_copy_and_reset_restores_it():
    state, counts = StepperState(CORPUS, 3), CORPUS.to_array()
    state.choose(i=0, j=0)
    state.set_count(4)
    assert_array_equal(CORPUS.to_array(), counts)
    counts[0, 0] = 4
    state.go_to(4)
    assert_follows_the_loops(state, 2, counts)
    assert state.edited == {(0, 0)}
    state.reset()
    assert state.corpus is CORPUS


@pytest.mark.parametrize(("count", "message"), [(-1, "0 or more"), (0, "All counts are 0")])
def test_a_bad_count_loses_nothing(count, message):
    state = StepperState([[2]], 1)
    state.go_to(3)
    with pytest.raises(ValueError, match=message):
        state.set_count(count)
    assert (state.half_steps, state.corpus.total) == (3, 2)


def test_an_empty_document_is_reported_once():
    with pytest.warns(DataWarning, match="d2") as caught:
        StepperState([[1, 0], [2, 0]], 2).go_to(8)
    assert len(caught) == 1


def test_a_long_run_keeps_few_models_and_finds_the_others_again(monkeypatch):
    monkeypatch.setattr(em_run, "MEMORY", 5 * 8 * (33 + 27))
    start = pt.random_start(CORPUS, 3)
    run, path = em_run.EMRun(CORPUS, start), [start, *islice(pt.iterate(CORPUS, start), 100)]
    for t in [100, 37, 36, 99, 1, 0, 64, 63]:
        assert_array_equal(run.model(t).word_given_topic, path[t].word_given_topic)
        assert len(run._models) <= 6 + em_run.RECENT
    assert run.iterations == 100


def test_your_own_step_runs_and_cannot_spoil_the_past():
    def in_place(corpus, model):
        new = pt.em_step(corpus, model)
        model.word_given_topic[:] = new.word_given_topic
        corpus.counts.data[:] = corpus.n[:] = 9
        return model.word_given_topic, new.topic_given_document

    state = StepperState(CORPUS, 3, step=in_place)
    state.go_to(6)
    assert_follows_the_loops(state, 3)
    state.go_to(2)
    assert_follows_the_loops(state, 1)


def divides_by_zero(corpus, model):
    return 1 / 0


@pytest.mark.parametrize(
    ("step", "message"),
    [
        (divides_by_zero, r"ZeroDivisionError: division by zero\nLine \d+: return 1 / 0"),
        (lambda c, m: None, "None"),
        (lambda c, m: (2 * m.word_given_topic, m.topic_given_document), "sums to 2"),
        (lambda c, m: (np.nan * m.word_given_topic, m.topic_given_document), "nan"),
        (lambda c, m: pt.random_start(c, 2), "shape"),
        (lambda c, m: (np.eye(11, 3), m.topic_given_document), "probability 0"),
    ],
)
def test_a_failing_step_is_named_and_changes_nothing(step, message):
    state = StepperState(CORPUS, 3, step=step)
    state.e_step()
    with pytest.raises(ValueError, match=f"(?s)Your step function failed.*{message}"):
        state.m_step()
    assert (state.half_steps, state.run.iterations) == (1, 0)


def test_a_step_that_lowers_the_likelihood_stops_the_play():
    best = pt.fit(CORPUS, start=pt.random_start(CORPUS, 3)).model
    steps = iter([best, pt.random_start(CORPUS, 3)])
    state = StepperState(CORPUS, 3, step=lambda corpus, model: next(steps))
    assert [state.play() for _ in range(4)] == [True, True, True, False]
    assert "L fell" in state.note


def test_a_step_that_stands_still_is_not_called_converged():
    state = StepperState(CORPUS, 3, step=lambda corpus, model: model)
    state.converge()
    assert state.note == "⚠ L has stopped rising, but your step is not EM."


@pytest.mark.parametrize(
    ("arguments", "message"),
    [((0,), "n_topics"), ((3, -1), "random_state"), ((3, 0, "em"), "step must be a function")],
)
def test_bad_arguments_are_refused(arguments, message):
    with pytest.raises((ValueError, TypeError), match=message):
        StepperState(CORPUS, *arguments)
