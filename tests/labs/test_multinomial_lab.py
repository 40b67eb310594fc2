import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lab_pictures import drawn, rows, setting, shown
from scipy.stats import multinomial

from plsa_teach.widgets import multinomial_lab


@given(st.integers(1, 30), st.lists(st.tuples(st.integers(0, 2), st.integers(0, 100)), max_size=4))
def test_any_slider_moves_leave_scipys_distribution(n, moves):
    lab = multinomial_lab(n=n)
    for i, hundredths in moves:
        lab.set_p(i, hundredths / 100)
        assert lab.p[i] == hundredths / 100
    assert lab.p.sum() == pytest.approx(1)
    exact = [lab.probability(outcome) for outcome in lab.outcomes]
    assert sum(exact) == pytest.approx(1)
    expected = multinomial.pmf(lab.outcomes, n, lab.p)
    assert exact == pytest.approx(expected, abs=1e-12)


def test_a_drag_to_the_end_and_back_keeps_the_other_two():
    lab = multinomial_lab()
    for value in (0.99, 1, 0.5):
        lab.use("p1", value)
    assert [setting(lab, name) for name in ("p2", "p3")] == [0.3, 0.2]


def test_frequencies_approach_the_probabilities():
    lab = multinomial_lab()
    before = shown(lab, "difference")
    lab.use("Draw 10,000")
    assert shown(lab, "samples") == 10_100
    assert (
        shown(lab, "difference") < 4 * (0.15 * 0.85 / 10_100) ** 0.5 < before
    )  # 4 standard errors
    counts, probability, frequency = rows(lab, "outcomes")[0]
    assert (counts, probability) == ("3, 1, 1", "0.1500")  # 20 × 0.5³ × 0.3 × 0.2
    assert frequency == f"{lab.tally[3, 1, 1] / 10_100:.4f}"


@pytest.mark.parametrize(("label", "value"), [("n", 7), ("p2", 0.9)])
def test_samples_of_another_distribution_are_not_kept(label, value):
    lab = multinomial_lab()
    lab.use(label, value)
    assert shown(lab, "samples") == 0


def test_ring_areas_are_in_proportion_to_the_probabilities():
    lab = multinomial_lab(p=(0.6, 0.4, 0), n=2)
    lab.use("Clear")
    areas = np.array([float(ring.get("r")) ** 2 for ring in drawn(lab.html(), "circle")])
    assert areas / areas.sum() == pytest.approx([0.36, 0.48, 0.16], abs=0.005)


def test_the_seed_decides_the_samples():
    first, again, other = (multinomial_lab(random_state=seed).tally for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"n": 0}, "n is 0"),
        ({"n": 31}, "room for 30"),
        ({"p": (0.5, 0.3, 0.3)}, "sum to 1"),
        ({"words": ["a", "b"]}, "words has 2 labels"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        multinomial_lab(**arguments)
