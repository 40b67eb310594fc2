from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plsa_teach.views.plot import Plot, limits, ticks


def parsed(plot):
    return ElementTree.fromstring(plot.svg())


def corners(plot):
    points = parsed(plot).find(".//polyline").get("points")
    return np.array([point.split(",") for point in points.split()], float)


def test_ticks_are_round():
    assert [label for _, label in ticks((-83, -48), 4)] == ["−80", "−70", "−60", "−50"]
    assert [label for _, label in ticks((0, 0.35), 4)] == ["0", "0.1", "0.2", "0.3"]
    assert [label for _, label in ticks((0, 2), 6, least_step=1)] == ["0", "1", "2"]


@given(st.lists(st.floats(-1e20, 1e20, allow_subnormal=False) | st.just(np.nan), max_size=5))
def test_limits_hold_every_finite_value(values):
    plot = Plot((0, 1), limits(values))
    for value in values:
        plot.point(0, value)
    assert len(parsed(plot).findall("circle")) == np.isfinite(values).sum()


def test_a_line_is_to_scale_with_y_upwards_and_skips_what_is_not_finite():
    plot = Plot((0, 4), (0, 8))
    plot.line([0, 1, 2, 4], [0, 2, -np.inf, 8])
    first, second, last = corners(plot)
    assert last[0] > first[0]
    assert last[1] < first[1]
    assert second == pytest.approx(first + (last - first) / 4, abs=0.1)


def test_a_long_line_is_thinned_and_keeps_its_end():
    plot, x = Plot((0, 1), (0, 1), width=200, height=100), np.linspace(0, 1, 50_000)
    plot.line(x, x)
    assert len(corners(plot)) < 300
    assert corners(plot)[-1] == pytest.approx(plot.pixels(1, 1))


def test_words_stay_text():
    plot = Plot((0, 1), (0, 1), x_label="<x> & 概率")
    plot.label(0.5, 0.5, "</text>")
    assert {"<x> & 概率", "</text>"} <= {text.text for text in parsed(plot).iter("text")}
