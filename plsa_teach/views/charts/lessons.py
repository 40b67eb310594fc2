"""Line and bar charts, as the lessons draw them."""

from collections.abc import Mapping, Sequence
from itertools import cycle

import numpy as np
from matplotlib.ticker import MaxNLocator
from numpy.typing import ArrayLike

from plsa_teach.language import tr
from plsa_teach.views.charts.chart import INK, Chart, empty
from plsa_teach.views.charts.labels import written
from plsa_teach.views.style import topic_colour

_COLOURS = ("#004488", "#bb5566", "#997700", "#555555", "#117733")
_DASHES = ("-", "--", "-.", ":")
_HATCHES = ("", "///", "...", "xxx")


def curves(
    x: ArrayLike,
    ys: Mapping[str, ArrayLike],
    xlabel: str,
    ylabel: str = "",
    *,
    points: Mapping[str, tuple[float, float]] | None = None,
    levels: Mapping[str, float] | None = None,
    markers: bool = False,
    log_x: bool = False,
    log_y: bool = False,
    alt: str | None = None,
) -> Chart:
    """One curve over `x` for each entry of `ys`, with named `points` and horizontal `levels`."""
    chart = _blank(xlabel, ylabel, alt or tr("A line chart."))
    for (label, y), colour, dash in zip(ys.items(), cycle(_COLOURS), cycle(_DASHES)):
        marker = "o" if markers else ""
        chart.axes.plot(x, y, dash, color=colour, marker=marker, markersize=4, label=written(label))
    chart.axes.set(xscale="log" if log_x else "linear", yscale="log" if log_y else "linear")
    for label, point in (points or {}).items():
        chart.axes.plot(*point, "o", color=INK)
        chart.axes.annotate(written(label), point, xytext=(6, 6), textcoords="offset points")
        chart.axes.margins(y=0.12)
    return _finished(chart, levels)


def likelihood_curves(
    histories: Mapping[str, ArrayLike] | Sequence[ArrayLike],
    *,
    levels: Mapping[str, float] | None = None,
    alt: str | None = None,
) -> Chart:
    """L against the iteration t, from t = 0. A mapping names its runs; a list draws them alike."""
    alt = alt or tr("The log-likelihood after each iteration.")
    chart = _blank("iteration t", "log-likelihood L", alt)
    if isinstance(histories, Mapping):
        for (label, run), colour, dash in zip(histories.items(), cycle(_COLOURS), cycle(_DASHES)):
            chart.axes.plot(run, dash, color=colour, label=written(label))
    else:
        alpha = 1 if len(histories) == 1 else 0.45
        for run in histories:
            chart.axes.plot(run, color=_COLOURS[0], alpha=alpha)
    chart.axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    return _finished(chart, levels)


def bars(
    categories: Sequence[object],
    heights: Mapping[str, ArrayLike],
    xlabel: str = "",
    ylabel: str = "",
    *,
    alt: str | None = None,
) -> Chart:
    """A group of bars for each category, with one bar for each entry of `heights`."""
    chart = _blank(xlabel, ylabel, alt or tr("A bar chart."))
    places, width = np.arange(len(categories)), 0.8 / len(heights)
    styles = zip(heights.items(), cycle(_COLOURS), cycle(_HATCHES))
    for n, ((label, values), colour, hatch) in enumerate(styles):
        left = places - 0.4 + n * width
        style = {"color": colour, "edgecolor": "white", "hatch": hatch, "label": written(label)}
        chart.axes.bar(left, values, width, align="edge", **style)  # type: ignore[arg-type]
    crowded = sum(len(str(category)) for category in categories) > 60
    labels = [written(str(category)) for category in categories]
    chart.axes.set_xticks(places, labels, rotation=90 if crowded else 0)
    chart.axes.grid(False, axis="x")
    return _finished(chart, None)


def planted_and_found(planted: ArrayLike, found: ArrayLike) -> Chart:
    """Two M × K tables of P(w|z): the first as lines, the second as markers."""
    alt = tr("Planted topics as lines, found topics as markers.")
    chart = _blank("word i", "probability", alt)
    pairs = zip(np.transpose(planted), np.transpose(found), cycle("os^Dv"))
    for k, (line, dots, marker) in enumerate(pairs):
        i, colour = np.arange(1, len(line) + 1), topic_colour(k)
        chart.axes.plot(i, line, color=colour)
        chart.axes.plot(i, dots, marker, color=colour, markersize=5, label=f"$z_{{{k + 1}}}$")
    return _finished(chart, None)


def _blank(xlabel: str, ylabel: str, alt: str) -> Chart:
    chart = empty(3.3, alt)
    axes = chart.figure.add_subplot()
    axes.set_xlabel(written(xlabel), fontsize=11)
    axes.set_ylabel(written(ylabel), fontsize=11)
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(color="#e6e6e6")
    axes.set_axisbelow(True)
    return chart


def _finished(chart: Chart, levels: Mapping[str, float] | None) -> Chart:
    for label, level in (levels or {}).items():
        chart.axes.axhline(level, color=INK, linestyle=":", linewidth=1)
        where = ("axes fraction", "data")
        chart.axes.annotate(written(label), (1.01, level), xycoords=where, va="center")
    labels = chart.axes.get_legend_handles_labels()[1]
    if labels:
        # Above the axes, where it can hide no data.
        chart.figure.legend(loc="outside upper center", ncols=min(len(labels), 4), frameon=False)
    return chart
