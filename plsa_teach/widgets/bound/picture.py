"""The bound lab's picture: L and its lower bound over θ, and the gap between them word by word."""

from functools import cache

import numpy as np

from plsa_teach.language import tr
from plsa_teach.views.parts import (
    ACCENT,
    BOUND_COLOUR,
    bar,
    figure,
    grid,
    heading,
    mark,
    number,
    panel,
    paragraph,
    topic_tag,
)
from plsa_teach.views.plot import Plot
from plsa_teach.views.style import NEUTRAL, topic_colour
from plsa_teach.widgets.bound.state import TOPICS, BoundState

# Closer together near the ends, where the bound plunges.
THETAS = (1 - np.cos(np.linspace(0, np.pi, 101))) / 2
# The usual view, and the wider ones needed when the bound is far below L.
FLOORS, CEILING = (-11.0, -15.0, -20.0, -32.0, -64.0), -6.4


def bound_picture(state: BoundState) -> str:
    L, B = state.likelihood(state.theta), state.bound(state.theta)
    equation = (
        f"{mark('L', ACCENT)} = {mark(tr('bound'), BOUND_COLOUR)} + {mark(tr('gap'), NEUTRAL)}<br>"
        f"{figure('L', L)} = {figure('bound', B)} + {figure('gap', state.gap)}"
    )
    side = panel(
        heading(f"θ = P(z1 | d) = {figure('theta', state.theta)}"),
        paragraph(equation, size=20),
        paragraph(tr("gap = Σ n × KL(q ‖ posterior), word by word:")),
        _words(state),
        paragraph(_advice(state), size=15),
        width=340,
        height=420,
    )
    return panel(_curves(state, L, B), _setting(state), width=460) + side


@cache
def _likelihood_curve() -> list[float]:
    return list(map(BoundState().likelihood, THETAS))


def _curves(state: BoundState, L: float, B: float) -> str:
    theta, peak, curve = state.theta, state.peak, _likelihood_curve()
    floor = next((floor for floor in FLOORS if floor + 0.1 < B), FLOORS[-1])
    ceiling = CEILING + 0.04 * (FLOORS[0] - floor)
    plot = Plot((0, 1), (floor, ceiling), 460, 370, x_label="θ = P(z1 | d)")
    plot.line(THETAS, curve, ACCENT, width=4)
    plot.label(1, curve[-1], "L", ACCENT, anchor="end", dx=-4, dy=-20)
    plot.line(THETAS, state.bounds(THETAS), BOUND_COLOUR, width=3, dash="9 4")
    if state.trail:
        x, y = np.transpose([*state.trail, (theta, B)])
        plot.line(x, y, BOUND_COLOUR, width=1.5, opacity=0.7)
    plot.point(peak, state.bound(peak), BOUND_COLOUR, radius=6, hollow=True)
    plot.label(peak, state.bound(peak), tr("bound"), BOUND_COLOUR, dx=6, dy=46)
    plot.line([theta, theta], [floor, B], NEUTRAL, width=1, dash="2 3")
    plot.line([theta, theta], [B, L], NEUTRAL, width=5)
    if 0.06 * (ceiling - floor) < L - B:
        anchor, dx = ("start", 8) if theta < 0.85 else ("end", -8)
        plot.label(theta, (L + B) / 2, tr("gap"), NEUTRAL, anchor=anchor, dx=dx, dy=4)
    plot.point(theta, L, ACCENT, radius=7)
    plot.point(theta, B, BOUND_COLOUR, radius=5)
    return plot.image(
        tr(
            "L and its lower bound as curves over θ. At θ = {theta} L is {L} and the bound is "
            "{bound}. The bound is highest at θ = {peak}.",
            theta=number(theta),
            L=number(L),
            bound=number(B),
            peak=number(peak),
        )
    )


def _words(state: BoundState) -> str:
    rows: list[tuple[str, ...]] = []
    for word, n, q, posterior, divergence in zip(
        state.corpus.words, state.counts, state.q, state.posterior, state.divergences, strict=True
    ):
        rows.append((f"<b>{word}</b>", "q", _split(q), f"{n:g} × {number(divergence)}"))
        rows.append(("", tr("posterior"), _split(posterior[0]), ""))
    columns = [("", 34), ("", 72), (f"{topic_tag(0)} : {topic_tag(1)}", 146), ("n × KL", 86)]
    return grid("words", columns, rows)


def _split(share: float) -> str:
    return f"{number(share)} {bar(share, topic_colour(0), 90)}{bar(1 - share, topic_colour(1), 90)}"


def _setting(state: BoundState) -> str:
    first, second = state.counts
    return paragraph(
        tr(
            "One document has n(w1) = {first:g} and n(w2) = {second:g}. The topics are fixed: "
            "P(w1 | z1) = {a} and P(w1 | z2) = {b}.",
            first=first,
            second=second,
            a=TOPICS[0][0],
            b=TOPICS[0][1],
        ),
        size=13,
    )


def _advice(state: BoundState) -> str:
    if state.last_step == "E":
        return tr(
            "The E-step set q to the posterior. The gap is 0, so the bound touches L. "
            "θ has not moved, and neither has L."
        )
    if state.last_step == "M":
        return tr(
            "The M-step moved θ to the top of the bound. L is never below the bound, so it is "
            "at least as high. But the posterior moves with θ, and q has not followed yet."
        )
    return tr("Whatever q is, the bound never rises above L. Can you move q until it touches?")
