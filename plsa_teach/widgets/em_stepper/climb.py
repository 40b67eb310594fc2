"""The likelihood over the whole run, and close up with its lower bound."""

import numpy as np

from plsa_teach.core.em import Array
from plsa_teach.language import tr
from plsa_teach.views.canvas import Canvas
from plsa_teach.views.plot import Plot, limits
from plsa_teach.views.style import ACCENT, BOUND_COLOUR, NEUTRAL
from plsa_teach.widgets.em_stepper.state import StepperState

CLOSE_UP = 2  # half steps


def curves(state: StepperState, width: int, height: int, stacked: bool) -> str:
    """Both plots, each `width` × `height`, in one image: a browser is slow to set up each image."""
    # By half steps: an E-step leaves L alone and lifts the bound to it.
    L = np.repeat(state.run.likelihoods, 2)[: state.furthest + 1]
    bounds = np.column_stack([state.run.bounds, state.run.likelihoods]).ravel()
    x, y = (0, height) if stacked else (width, 0)
    canvas = Canvas(width + x, height + y)
    canvas.paste(_whole_run(L, state.half_steps, width, height).svg(), (0, 0))
    canvas.paste(_close_up(L, bounds, state.half_steps, width, height).svg(), (x, y))
    alt = tr(
        "The log-likelihood has gone from {start:.3f} to {now:.3f}. Each E-step lifts the lower "
        "bound until it touches L, and each M-step climbs it.",
        start=L[0],
        now=state.likelihood,
    )
    # JupyterLab puts a margin of 1em under an image.
    return f'<div style="line-height:0;font-size:0">{canvas.image(alt)}</div>'


def _whole_run(L: Array, now: int, width: int, height: int) -> Plot:
    """L against the iteration. What lies ahead after stepping back is faint."""
    t = np.arange(len(L)) / 2
    plot = Plot(
        (0, 5 * max(1, np.ceil(t[-1] / 5))),
        limits(L),
        width,
        height,
        y_label=tr("L by iteration"),
        whole_x=True,
    )
    for first, last, opacity in ((0, now, 1), (now, len(L) - 1, 0.3)):
        corners = np.unique([first, *range(first + first % 2, last, 2), last])
        plot.line(t[corners], L[corners], ACCENT, 2.5, opacity=opacity)
    plot.point(t[now], L[now], ACCENT)
    return plot


def _close_up(likelihoods: Array, bounds: Array, now: int, width: int, height: int) -> Plot:
    """The last two half steps: the E-step lifts the bound to L, and the M-step climbs it."""
    h = np.arange(max(0, now - CLOSE_UP), now + 1)
    # Measured from the window's first L, the ticks stay short when the gains become tiny.
    origin = likelihoods[h[0]]
    noise = 1e-12 * abs(origin)
    L, bound = (
        np.where(abs(values[h] - origin) < noise, 0, values[h] - origin)
        for values in (likelihoods, bounds)
    )
    low, high = limits([*L, *bound], margin=0.16)
    plot = Plot(
        (h[0], h[0] + CLOSE_UP),
        (low, high),
        width,
        height,
        y_label=tr("Close up: change in L"),
        x_ticks=[(n, "") for n in range(h[0], h[0] + CLOSE_UP + 1)],
    )
    plot.line(h, L, ACCENT, 2.5)
    plot.line(h, bound, BOUND_COLOUR, 2, dash="5 3")
    for n, likelihood, lower in zip(h.tolist(), L, bound, strict=True):
        plot.point(n, likelihood, ACCENT, 3)
        plot.point(n, lower, BOUND_COLOUR, 5, hollow=True)
    for n in h[1:]:
        plot.label(n - 0.5, low, tr("E-step") if n % 2 else tr("M-step"), NEUTRAL, "middle", dy=17)
    plot.label(h[0], high, "● L", ACCENT, dx=6, dy=10)
    plot.label(h[0] + CLOSE_UP, low, "○ " + tr("bound"), BOUND_COLOUR, "end", dx=10, dy=-5)
    return plot
