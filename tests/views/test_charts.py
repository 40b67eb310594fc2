import warnings
from base64 import b64decode
from io import BytesIO

import pytest
from matplotlib.image import imread

import plsa_teach as pt
from plsa_teach.views import charts
from plsa_teach.views.charts import labels
from plsa_teach.views.style import topic_colour


def test_curves_draw_the_values_points_and_levels():
    chart = charts.curves(
        [1, 2], {"f": [3, 4]}, "x", points={"a": (2, 4)}, levels={"b": 5}, log_y=True
    )
    curve, point, level = chart.axes.lines
    assert curve.get_xydata().tolist() == [[1, 3], [2, 4]]
    assert point.get_xydata().tolist() == [[2, 4]]
    assert list(level.get_ydata()) == [5, 5]
    assert (chart.axes.get_xscale(), chart.axes.get_yscale()) == ("linear", "log")


def test_likelihood_curves_start_at_iteration_zero_and_may_differ_in_length():
    chart = charts.likelihood_curves([[-9, -5, -4], [-8, -6]])
    assert [list(line.get_xdata()) for line in chart.axes.lines] == [[0, 1, 2], [0, 1]]
    assert not chart.figure.legends


def test_named_runs_differ_in_more_than_colour():
    chart = charts.likelihood_curves({"K=2": [-9, -5], "K=3": [-8, -4]})
    assert [text.get_text() for text in chart.figure.legends[0].texts] == ["$K=2$", "$K=3$"]
    assert len({line.get_linestyle() for line in chart.axes.lines}) == 2


def test_grouped_bars_flank_their_category():
    bars = charts.bars([0, 1], {"P": [0.3, 0.7], "Q": [0.4, 0.6]}).axes.patches
    assert [bar.get_height() for bar in bars] == [0.3, 0.7, 0.4, 0.6]
    assert [bar.get_center()[0] for bar in bars] == pytest.approx([-0.2, 0.8, 0.2, 1.2])


def test_a_chart_is_opaque_and_has_a_text_alternative():
    png, metadata = charts.likelihood_curves([[-2, -1]], alt="rising")._repr_png_()
    assert imread(BytesIO(b64decode(png)))[0, 0].tolist() == [1, 1, 1, 1]
    assert metadata["alt"] == "rising"


def test_found_topics_are_markers_in_the_colour_of_their_planted_line():
    chart = charts.planted_and_found([[1, 0], [0, 1]], [[0.9, 0.2], [0.1, 0.8]])
    _, _, line, dots = chart.axes.lines
    assert (list(line.get_ydata()), list(dots.get_ydata())) == ([0, 1], [0.2, 0.8])
    assert line.get_color() == dots.get_color() == topic_colour(1)


@pytest.mark.parametrize(
    ("label", "drawn"),
    [
        ("K = 1", "$K = 1$"),
        (r"\log t", r"$\log t$"),
        ("L_{max}", "$L_{max}$"),
        ("number of cats", "number of cats"),
        ("price in $ or US$", r"price in \$ or US\$"),
        ("年", "年"),
    ],
)
def test_a_label_is_notation_or_words(label, drawn):
    assert charts.curves([1], {"": [1]}, label).axes.get_xlabel() == drawn


@pytest.fixture
def in_chinese():
    pt.set_language("zh")
    yield
    pt.set_language("en")


def test_chinese_is_drawn_with_no_missing_glyph(in_chinese):
    chart = charts.curves([1, 2], {"训练": [3, 4]}, "iteration t")
    chart.axes.set_title("后加的标题")
    assert chart.axes.get_xlabel() == "迭代次数 t"
    with warnings.catch_warnings(action="error"):  # matplotlib warns of each box that it draws
        chart._repr_png_()
        chart.figure.savefig(BytesIO(), format="pdf")


def test_without_a_chinese_font_there_is_one_warning_and_axes_are_english(in_chinese, monkeypatch):
    monkeypatch.setattr(labels, "chinese_font", lambda: None)
    chart = charts.curves([1, 2], {"训练": [3, 4], "留出": [4, 5]}, "iteration t")
    assert chart.axes.get_xlabel() == "iteration t"
    with pytest.warns(UserWarning, match="Noto Sans CJK SC") as caught:
        chart._repr_png_()
    assert len(caught) == 1
