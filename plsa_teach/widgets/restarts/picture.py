"""The restarts lab's picture: every run's climb, and the picked run's topics beside the best's."""

import numpy as np

from plsa_teach.core.em import Array
from plsa_teach.core.model import Model, ranked
from plsa_teach.language import tr
from plsa_teach.views.parts import (
    ACCENT,
    figure,
    grid,
    heading,
    mark,
    number,
    panel,
    paragraph,
    topic_tag,
)
from plsa_teach.views.plot import Plot, limits
from plsa_teach.views.style import NEUTRAL, shade, text, topic_colour
from plsa_teach.widgets.restarts.state import MAX_ITER, RestartsState

MAX_ROWS, MAX_COLUMNS, TOP_WORDS = 14, 4, 5
HEIGHT, CURVE_POINTS = 480, 60


def restarts_picture(state: RestartsState) -> str:
    model, overlaps = state.aligned()
    left = panel(_summary(state), _curves(state), width=400, height=HEIGHT)
    small = len(model.words) <= MAX_ROWS and model.n_topics <= MAX_COLUMNS
    right = panel(
        heading(tr("The two runs' topics, matched")),
        (_probabilities if small else _top_words)(state.best, model, overlaps),
        paragraph(
            tr(
                "★ is the best run and ● the picked one, its topics renumbered to match. "
                "Overlap is the probability that two topics share."
            ),
            size=13,
        ),
        width=404,
        height=HEIGHT,
    )
    return left + right


def _summary(state: RestartsState) -> str:
    best = state.order[0]
    rows = [
        (
            f"{mark(symbol, colour)} {name}",
            str(state.seeds[run]),
            str(state.order.index(run) + 1),
            figure(kind, state.finals[run], 3 if abs(state.finals[run]) < 1e4 else 0),
        )
        for symbol, colour, name, kind, run in (
            ("★", NEUTRAL, tr("best"), "best", best),
            ("●", ACCENT, tr("picked"), "picked", state.picked),
        )
    ]
    title = tr(
        "Runs that reach the best L: {reached} of {runs}",
        reached=figure("reached", len(state.levels()[0]), 0),
        runs=len(state.fits),
    )
    columns = [(tr("run"), 100), (tr("seed"), 90), (tr("rank"), 70), ("L", 130)]
    summary = heading(title) + grid("runs", columns, rows)
    if stopped := sum(not run.converged for run in state.fits):
        summary += paragraph(
            tr("Runs still climbing after {most} iterations: {n}.", most=MAX_ITER, n=stopped), 13
        )
    return summary


def _curves(state: RestartsState) -> str:
    histories, finals = [run.history for run in state.fits], state.finals
    # The first step leaves the random start far below, so the curves begin after it.
    lowest = min(history[1] for history in histories)
    y_limits = limits(finals if state.zoomed else [lowest, finals.max()], margin=0.08)
    longest = max(10, *map(len, histories))
    end = np.log(longest)
    ticks = [(np.log(t), str(t)) for t in (1, 3, 10, 30, 100, 300, 1000) if t <= longest]
    x_label = tr("iteration (log scale)")
    plot = Plot((0, 1.2 * end), y_limits, 396, 360, x_label, "L", x_ticks=ticks)

    def draw(run: int, colour: str, width: float, dash: str = "", opacity: float = 1) -> None:
        t = np.unique(np.geomspace(1, len(histories[run]) - 1, CURVE_POINTS).round().astype(int))
        plot.line(
            [*np.log(t), end], [*histories[run][t], finals[run]], colour, width, dash, opacity
        )

    for run in range(len(histories)):
        draw(run, NEUTRAL, 1.2, opacity=0.45)
    draw(state.order[0], NEUTRAL, 3.5, dash="8 3")
    draw(state.picked, ACCENT, 3.5)
    plot.label(end, finals.max(), "★", anchor="end", dy=-5)
    # A dot for each run where it ends, with those that would overlap set side by side.
    rows = _rows_of_dots(state.order, plot.pixels(0, finals)[1])
    spacing = 0.17 * end / max(7, *map(len, rows))
    for row in rows:
        for place, run in enumerate(row):
            colour, radius = (ACCENT, 5) if run == state.picked else (NEUTRAL, 3)
            plot.point(1.03 * end + place * spacing, finals[run], colour, radius)
    return plot.image(
        tr(
            "The log-likelihood of {runs} runs, iteration by iteration. They end between "
            "{worst} and {best}, and the picked run at {picked}.",
            runs=len(finals),
            worst=number(finals.min()),
            best=number(finals.max()),
            picked=number(finals[state.picked]),
        )
    )


def _rows_of_dots(order: list[int], heights: Array) -> list[list[int]]:
    rows = [order[:1]]
    for run in order[1:]:
        if heights[run] - heights[rows[-1][0]] >= 6:
            rows.append([])
        rows[-1].append(run)
    return rows


def _probabilities(best: Model, picked: Model, overlaps: Array) -> str:
    tables = (best.word_given_topic, picked.word_given_topic)
    largest = max(table.max() for table in tables)

    def pair(i: int, k: int) -> str:
        return "".join(
            _half(f"{table[i, k]:.2f}", shade(topic_colour(k), table[i, k] / largest))
            for table in tables
        )

    topics = range(best.n_topics)
    rows = [
        ["", *(_half("★") + _half(mark("●", ACCENT)) for _ in topics)],
        *([text(word), *(pair(i, k) for k in topics)] for i, word in enumerate(best.words)),
        [tr("overlap"), *(_centred(_percent(overlap)) for overlap in overlaps)],
    ]
    width = min(100, 320 // best.n_topics)
    columns = [("P(w | z)", 80), *((_centred(topic_tag(k)), width) for k in topics)]
    return grid("matched", columns, rows, chosen=len(rows) - 1)


def _top_words(best: Model, picked: Model, overlaps: Array) -> str:
    rows = []
    for k, overlap in enumerate(overlaps):
        theirs, ours = (_top(model, k) for model in (best, picked))
        rows.append((topic_tag(k), "★ " + _listed(theirs, ours)))
        rows.append((_percent(overlap), f"{mark('●', ACCENT)} {_listed(ours, theirs)}"))
    columns = [(tr("overlap"), 68), (tr("top words, differences underlined"), 318)]
    return panel(grid("matched", columns, rows), width=404, height=HEIGHT - 100)


def _top(model: Model, k: int) -> list[str]:
    topic = model.word_given_topic[:, k]
    return [model.words[i] for i in ranked(topic, TOP_WORDS) if topic[i] > 1e-3 * topic.max()]


def _listed(words: list[str], others: list[str]) -> str:
    return ", ".join(text(word) if word in others else f"<u>{text(word)}</u>" for word in words)


def _percent(overlap: float) -> str:
    return f'<span class="plsa-overlap">{overlap:z.0%}</span>'


def _half(content: str, fill: str = "transparent") -> str:
    style = f"display:inline-block;width:50%;text-align:center;background-color:{fill}"
    return f'<span style="{style}">{content}</span>'


def _centred(content: str) -> str:
    return f'<div style="text-align:center">{content}</div>'
