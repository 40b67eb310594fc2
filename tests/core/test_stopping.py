"""A run is called converged only at a maximum."""

import numpy as np
import pytest
from numpy.testing import assert_array_equal

import plsa_teach as pt
from benchmarks.planting import Family
from plsa_teach.core import em
from plsa_teach.core.stopping import at_maximum, has_levelled

EXERCISE = pt.exercise_18_3()
COUNTS = EXERCISE.to_array()


def after(steps, W, H):
    for _ in range(steps):
        W, H = em.step(COUNTS, W, H)
    return W, H


def test_the_plateau_of_seed_3_is_no_maximum():
    start = pt.random_start(EXERCISE, 3, 3)
    plateau = after(100, *start.tables)
    assert em.log_likelihood(COUNTS, *plateau) == pytest.approx(-50.655, abs=1e-3)
    assert not at_maximum(COUNTS, *plateau)
    result = pt.fit(EXERCISE, start=start)
    assert result.converged
    assert result.history[-1] == pytest.approx(-49.599, abs=1e-3)


@pytest.mark.filterwarnings("ignore:EM had not converged")
def test_no_converged_run_climbs_again():
    runs = [pt.fit(EXERCISE, start=pt.random_start(EXERCISE, 3, seed)) for seed in range(40)]
    converged = [run for run in runs if run.converged]
    assert 37 <= len(converged) < 40
    for run in converged:
        assert em.log_likelihood(COUNTS, *after(1500, *run.model.tables)) < run.history[-1] + 0.01


@pytest.mark.parametrize("seed", [4, 20, 37, 48])
def test_a_default_fit_crosses_a_plateau_on_which_gains_are_lost_in_rounding(seed):
    counts = np.random.default_rng(seed).poisson(1, (30, 20))
    assert pt.fit(counts, 4, random_state=seed).converged


def test_a_mid_sized_fit_stops_once_the_gains_are_a_ten_thousandth():
    corpus = Family(K=20, length=200).planted(0)[0]
    assert_array_equal(pt.fit(corpus, 12).history, pt.fit(corpus, 12, tol=1e-4).history)


def test_a_probability_of_zero_that_should_grow_is_no_maximum():
    counts, W = np.array([[3.0], [1.0]]), np.array([[0.5, 0.75], [0.5, 0.25]])
    assert at_maximum(counts, W[:, [1, 1]], np.array([[0.5], [0.5]]))
    assert not at_maximum(counts, W, np.array([[1.0], [0.0]]))


@pytest.mark.parametrize(("factor", "arrived"), [(1.00005, True), (1.0002, False)])
def test_a_maximum_allows_a_factor_of_one_part_in_ten_thousand(factor, arrived):
    W = np.array([[0.5 / factor], [1 - 0.5 / factor]])
    assert at_maximum(np.ones((2, 1)), W, np.ones((1, 1))) == arrived


def test_either_table_can_deny_a_maximum():
    assert not at_maximum(np.array([[3.0], [1.0]]), np.full((2, 1), 0.5), np.ones((1, 1)))
    assert not at_maximum(np.array([[3.0], [1.0]]), np.eye(2), np.full((2, 1), 0.5))
    assert at_maximum(np.array([[3.0, 0], [1.0, 0]]), np.eye(2), np.array([[0.75, 1], [0.25, 0]]))


@pytest.mark.parametrize(
    ("gains", "levelled"),
    [
        ([0.5] * 9 + [0.4], True),
        ([0.5] * 8 + [0.4], False),
        ([0.4] * 9 + [0.5], False),
        ([9] + [0.5] * 9, False),
        ([9, 0], True),
    ],
)
def test_levelling_takes_ten_small_gains_that_do_not_grow(gains, levelled):
    assert has_levelled(np.cumsum([0, *gains]), least_gain=1) == levelled
