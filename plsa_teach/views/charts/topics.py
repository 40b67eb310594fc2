"""Figures of topics for a paper. Each still reads in black and white."""

from collections.abc import Mapping, Sequence
from math import ceil
from textwrap import fill

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.dates import AutoDateLocator
from matplotlib.ticker import MaxNLocator, PercentFormatter

from plsa_teach.language import tr
from plsa_teach.views.charts.chart import INK, WIDTH, Chart, empty
from plsa_teach.views.charts.labels import as_typed, written
from plsa_teach.views.charts.lessons import curves
from plsa_teach.views.style import shortened, text_width, topic_colour

MOST_GROUPS = 40


def words(topics: Mapping[str, Mapping[str, float]]) -> Chart:
    """A panel for each topic, with a bar for the probability of each of its words."""
    height = 0.55 + 0.15 * max(map(len, topics.values()))
    chart, panels = _panels(list(topics), height, tr("The hot words of each topic."))
    for k, (axes, topic) in enumerate(zip(panels, topics.values(), strict=True)):
        axes.barh(range(len(topic)), list(topic.values()), color=topic_colour(k))
        axes.set_yticks(range(len(topic)), [_short(word, 16) for word in topic])
        axes.set_ylim(len(topic) - 0.4, -0.6)
        axes.tick_params(axis="y", length=0)
        axes.xaxis.set_major_locator(MaxNLocator(2))
        axes.xaxis.set_major_formatter("{x:g}")
    chart.figure.supxlabel(written("probability of the word in the topic"), fontsize=9)
    return chart


def groups(shares: pd.DataFrame) -> Chart:
    """`shares` has a row for each group and a column for each topic. They are drawn in per cent."""
    G, K = shares.shape
    if G > MOST_GROUPS:
        raise ValueError(
            tr(
                "There are {n:,} groups, and a figure has room for {most}. For dates, use "
                "plot_trends.",
                n=G,
                most=MOST_GROUPS,
            )
        )
    names = [_short(group, 24) for group in shares.index]
    crowded = G * (1 + max(map(text_width, names))) > 64
    alt = tr("The share of each topic in each group.")
    chart = empty(0.9 + 0.32 * K + 0.6 * crowded, alt, max(WIDTH, 1.8 + 0.24 * G))
    axes, values = chart.figure.add_subplot(), 100 * shares.to_numpy().T
    axes.pcolormesh(np.arange(G), np.arange(K), values, cmap="Blues", vmin=0, edgecolor="white")
    for (k, g), value in np.ndenumerate(values):
        colour = "white" if value > 0.6 * values.max() else INK
        axes.text(g, k, f"{value:.0f}", ha="center", va="center", color=colour, fontsize=8)
    axes.set_xticks(range(G), names, rotation=40 * crowded, ha="right" if crowded else "center")
    axes.set_yticks(range(K), [_wrapped(topic, 24) for topic in shares.columns])
    axes.invert_yaxis()
    axes.tick_params(length=0, labelsize=9)
    axes.spines[:].set_visible(False)
    axes.set_title(written("share of the group's tokens, %"), fontsize=9)
    return chart


def trends(shares: pd.DataFrame) -> Chart:
    """A panel for each topic, on one scale. `shares` has a row for each number or date."""
    chart, panels = _panels(list(shares), 1.35, tr("The share of each topic over time."))
    for k, (axes, topic) in enumerate(zip(panels, shares, strict=True)):
        marker = "o" if len(shares) <= MOST_GROUPS else ""
        axes.plot(shares[topic], color=topic_colour(k), marker=marker, markersize=2.5)
        axes.set_ylim(0, 1.08 * shares.to_numpy().max())
        axes.yaxis.set_major_locator(MaxNLocator(3, steps=[1, 2, 5, 10]))
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        axes.grid(axis="y", color="#e6e6e6")
        if isinstance(shares.index, pd.DatetimeIndex):
            # Dates in figures read the same in any language.
            axes.xaxis.set_major_locator(AutoDateLocator(minticks=2, maxticks=6))
            axes.tick_params(axis="x", labelrotation=30, labelsize=7)
        else:
            axes.xaxis.set_major_locator(MaxNLocator(4, integer=True, steps=[1, 2, 5, 10]))
            axes.ticklabel_format(axis="x", useOffset=False)
    chart.figure.supylabel(written("share of the tokens"), fontsize=9)
    return chart


def stability(curve: Mapping[int, float], chosen: int) -> Chart:
    """The stability at each number of topics that was tried."""
    chart = curves(
        list(curve),
        {"": list(curve.values())},
        "number of topics K",
        "stability score",
        points={f"K = {chosen}": (chosen, curve[chosen])},
        markers=True,
        alt=tr("The stability at each number of topics. {K} was chosen.", K=chosen),
    )
    chart.axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    return chart


def _panels(titles: Sequence[str], height: float, alt: str) -> tuple[Chart, list[Axes]]:
    columns = min(ceil(len(titles) ** 0.5), 4)
    rows = ceil(len(titles) / columns)
    chart = empty(0.25 + rows * height, alt)
    for k, title in enumerate(titles):
        axes = chart.figure.add_subplot(rows, columns, k + 1)
        axes.set_title(_wrapped(title, 64 // columns), fontsize=9, loc="left")
        axes.spines[["top", "right"]].set_visible(False)
        axes.tick_params(labelsize=8)
    return chart, chart.figure.axes


def _wrapped(name: str, width: int) -> str:
    characters = width * len(name) // max(text_width(name), 1)
    return as_typed(fill(name, characters, max_lines=3, placeholder="…"))


def _short(label: object, most: int) -> str:
    return as_typed(shortened(" ".join(str(label).split()), most))
