from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lab_pictures import control, rows, shown

from plsa_teach.widgets import bound_lab
from plsa_teach.widgets.bound.picture import bound_picture
from plsa_teach.widgets.bound.state import BoundState

shares = st.integers(0, 100).map(lambda hundredths: hundredths / 100)


def state_at(theta, first, second):
    state = BoundState()
    state.theta, state.q = theta, (first, second)
    return state


def test_the_gap_for_joint_terms_of_one_and_three_eighths():
    lab = bound_lab()
    lab.use("θ", 0.5)
    divergence = log(2) - log(3) / 2
    assert rows(lab, "words")[0][-1] == f"4 × {divergence:.3f}"
    assert shown(lab, "gap") == round(10 * divergence, 3)
    assert shown(lab, "L") == round(10 * log(0.5), 3)


@given(shares, shares, shares)
def test_the_likelihood_is_the_bound_plus_the_gap_even_at_the_ends(theta, first, second):
    state = state_at(theta, first, second)
    assert state.likelihood(theta) - state.bound(theta) == pytest.approx(state.gap, abs=1e-9)
    assert state.gap >= -1e-12
    assert "nan" not in bound_picture(state)


@given(shares, shares, shares)
def test_the_e_step_touches_and_the_m_step_climbs_to_the_top(theta, first, second):
    state = state_at(theta, first, second)
    state.m_step()
    assert state.theta == pytest.approx((4 * first + 6 * second) / 10)
    assert state.bound(state.theta) >= state.bounds(np.linspace(0, 1, 201)).max() - 1e-12
    state.e_step()
    assert state.bound(state.theta) == pytest.approx(state.likelihood(state.theta))


def test_playing_raises_the_bound_until_the_model_gives_the_frequencies():
    state = BoundState()
    for _ in range(100):
        if not state.tick():
            break
    assert len(state.trail) < 100
    assert (np.diff([bound for _, bound in state.trail]) > 0).all()
    # 0.25 θ + 0.75 (1 − θ) = 4/10
    assert state.theta == pytest.approx(0.7, abs=0.02)


def test_the_e_step_moves_the_sliders():
    lab = bound_lab()
    lab.use("E-step")
    assert control(lab, "q(z1 | w1)").value == pytest.approx(1 / 13)
