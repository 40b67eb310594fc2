import re
from math import log

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lab_pictures import page, rows, shown

from plsa_teach.widgets import bound_lab

shares = st.integers(0, 100).map(lambda hundredths: hundredths / 100)


def lab_at(theta, first, second):
    lab = bound_lab()
    for label, value in (("θ", theta), ("q(z1 | w1)", first), ("q(z1 | w2)", second)):
        lab.use(label, value)
    return lab


def test_the_gap_for_joint_terms_of_one_and_three_eighths():
    lab = bound_lab()
    lab.use("θ", 0.5)
    divergence = log(2) - log(3) / 2
    assert rows(lab, "words")[0][-1] == f"4 × {divergence:.3f}"
    assert shown(lab, "gap") == round(10 * divergence, 3)
    assert shown(lab, "L") == round(10 * log(0.5), 3)


@given(shares, shares, shares)
def test_the_likelihood_is_the_bound_plus_the_gap_even_at_the_ends(theta, first, second):
    lab, P = lab_at(theta, first, second), 0.25 * theta + 0.75 * (1 - theta)
    assert 4 * log(P) + 6 * log(1 - P) - lab.bound(theta) == pytest.approx(lab.gap, abs=1e-9)
    assert lab.gap >= -1e-12
    assert not lab.error and not re.search("nan|inf|∞ [+]", page(lab.html()).text)


@given(shares, shares, shares)
def test_the_e_step_touches_and_the_m_step_climbs_to_the_top(theta, first, second):
    lab = lab_at(theta, first, second)
    lab.m_step()
    assert lab.theta == pytest.approx((4 * first + 6 * second) / 10)
    assert lab.bound(lab.theta) >= lab.bounds(np.linspace(0, 1, 201)).max() - 1e-12
    lab.e_step()
    assert lab.bound(lab.theta) == pytest.approx(shown(lab, "L"), abs=5e-4)


def test_playing_raises_the_bound_until_the_model_gives_the_frequencies():
    lab = bound_lab()
    for _ in range(100):
        if not lab.play():
            break
    assert len(lab.trail) < 100
    assert (np.diff([bound for _, bound in lab.trail]) > 0).all()
    # 0.25 θ + 0.75 (1 − θ) = 4/10
    assert lab.theta == pytest.approx(0.7, abs=0.02)


@pytest.mark.parametrize("theta", [0, 1])
def test_at_an_end_it_says_why_the_bound_is_infinite_and_why_em_is_stuck(theta):
    lab = lab_at(theta, 0.5, 0.5)
    assert "bound = −∞" in page(lab.html()).text and "logarithm of 0" in lab.html()
    assert not lab.use("Play")["more"]
    assert shown(lab, "gap") == 0 and "EM is stuck" in lab.html()


@given(st.integers(1, 99).map(lambda hundredths: hundredths / 100))
def test_the_sliders_can_always_close_the_gap_and_it_then_stops_asking(theta):
    first, second = theta / (3 - 2 * theta), 3 * theta / (1 + 2 * theta)
    assert "You have closed the gap" in lab_at(theta, round(first, 2), round(second, 2)).html()
    assert "Can you move q" in lab_at(theta, (first + 0.3) % 1, second).html()
