"""Jensen's bound on the smallest PLSA that shows it: one document, two words, two fixed topics.

The only parameter is θ = P(z1|d), so L and the bound B are curves over θ. For each word, q says
what share of its tokens goes to z1.
"""

from functools import lru_cache, partial

import numpy as np
from numpy.typing import ArrayLike

from plsa_teach.core import em
from plsa_teach.core.em import Array
from plsa_teach.language import tr
from plsa_teach.views.parts import bar, figure, heading, mark, panel, paragraph, topic_tag
from plsa_teach.views.plot import Plot
from plsa_teach.views.style import ACCENT, BOUND_COLOUR, NEUTRAL, number, topic_colour
from plsa_teach.views.tables import table
from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control, share_slider

COUNTS = np.array([[4.0], [6.0]])
TOPICS = np.array([[0.25, 0.75], [0.75, 0.25]])  # P(w|z): a row for each word
UNSEEN = 5e-4  # less does not show in three decimals
WITHIN_REACH = 0.0051  # half a slider's step: no hand can bring q closer to the posterior
# Closer together near the ends, where the bound plunges.
THETAS = (1 - np.cos(np.linspace(0, np.pi, 101))) / 2
# The usual view, and the wider ones needed when the bound is far below L.
FLOORS, CEILING = (-11.0, -15.0, -20.0, -32.0, -64.0), -6.4


def bound_lab() -> "BoundLab":
    """Move q under Jensen's bound, then alternate E- and M-steps along one parameter."""
    return BoundLab()


class BoundLab(Lab):
    """`trail` holds (θ, B) before each half step since a slider last moved."""

    def __init__(self) -> None:
        super().__init__()
        self.reset()

    def reset(self) -> None:
        self.q = np.array([0.5, 0.5])
        self.set_theta(0.2)

    def set_theta(self, theta: float) -> None:
        self.theta, self.last_step = theta, ""
        self.trail: list[tuple[float, float]] = []

    def set_q(self, i: int, share: float) -> None:
        self.q[i], self.last_step, self.trail = share, "", []

    def e_step(self) -> None:
        self.trail.append((self.theta, self.bound(self.theta)))
        self.q, self.last_step = self.posterior[:, 0], "E"

    def m_step(self) -> None:
        self.trail.append((self.theta, self.bound(self.theta)))
        self.theta, self.last_step = self.peak, "M"

    def play(self) -> bool:
        """The next half step. False once neither half has anything left to gain."""
        (self.m_step if self.last_step == "E" else self.e_step)()
        return self.gap + self.bound(self.peak) - self.bound(self.theta) > UNSEEN

    def bounds(self, thetas: ArrayLike) -> Array:
        """B(q, θ) = Σ_w n(w) Σ_z q(z|w) log [P(w|z) P(z|d) / q(z|w)], for each θ."""
        joint = TOPICS * _both_topics(thetas)[:, None, :]
        return -_divergence(_both_topics(self.q), joint) @ COUNTS[:, 0]

    def bound(self, theta: float) -> float:
        return float(self.bounds([theta])[0])

    @property
    def posterior(self) -> Array:
        """P(z|w,d) at the current θ: a row for each word."""
        return em.posterior(TOPICS, _both_topics([self.theta]).T)[:, 0]

    @property
    def gap(self) -> float:
        """Σ n · KL(q ‖ posterior), which equals L − B."""
        return float(_divergence(_both_topics(self.q), self.posterior) @ COUNTS[:, 0])

    @property
    def peak(self) -> float:
        """The θ at which the bound is highest: (18.13), with q for the posterior."""
        _, H = em.m_step(COUNTS, _both_topics(self.q)[:, None, :])
        return float(H[0, 0])

    def controls(self) -> list[list[Control]]:
        q = [share_slider(f"q(z1 | w{i + 1})", partial(self.set_q, i), self.q[i]) for i in (0, 1)]
        play = tr("Take half steps one after another")
        buttons = [
            Control("button", tr("E-step"), self.e_step, tip=tr("Set q to the posterior")),
            Control("button", tr("M-step"), self.m_step, tip=tr("Move θ to the top of the bound")),
            Control("play", tr("Play"), self.play, interval=0.9, tip=play),
            Control("button", tr("Reset"), self.reset),
        ]
        return [[*q, share_slider("θ", self.set_theta, self.theta)], buttons]

    def picture(self) -> str:
        L, B = _likelihood(self.theta), self.bound(self.theta)
        names = mark("L", ACCENT), mark(tr("bound"), BOUND_COLOUR), mark(tr("gap"), NEUTRAL)
        values = figure("L", L), figure("bound", B), figure("gap", self.gap)
        if np.isfinite(B):
            equation = "{} = {} + {}<br>{} = {} + {}".format(*names, *values)
        else:  # −∞ + ∞ is no sum
            equation = f"{names[0]} = {values[0]}<br>{names[1]} = {values[1]}"
        setting = tr(
            "One document has n(w1) = {first:g} and n(w2) = {second:g}. The topics are fixed: "
            "P(w1 | z1) = {a} and P(w1 | z2) = {b}.",
            first=COUNTS[0, 0],
            second=COUNTS[1, 0],
            a=TOPICS[0, 0],
            b=TOPICS[0, 1],
        )
        return panel(self._curves(L, B), paragraph(setting, size=13), width=460) + panel(
            heading(f"θ = P(z1 | d) = {figure('theta', self.theta)}"),
            paragraph(equation, size=20),
            paragraph(tr("gap = Σ n × KL(q ‖ posterior), word by word:")),
            self._words(),
            paragraph(self._advice(), size=15),
            width=340,
        )

    def _curves(self, L: float, B: float) -> str:
        theta, peak, curve = self.theta, self.peak, [_likelihood(theta) for theta in THETAS]
        floor = next((floor for floor in FLOORS if floor + 0.1 < B or np.isinf(B)), FLOORS[-1])
        ceiling, low = CEILING + 0.04 * (FLOORS[0] - floor), max(B, floor)
        plot = Plot((0, 1), (floor, ceiling), 460, 370, x_label="θ = P(z1 | d)")
        plot.line(THETAS, curve, ACCENT, width=4)
        plot.label(1, curve[-1], "L", ACCENT, anchor="end", dx=-4, dy=-20)
        plot.line(THETAS, self.bounds(THETAS), BOUND_COLOUR, width=3, dash="9 4")
        x, y = np.transpose([*self.trail, (theta, B)])
        plot.line(x, y, BOUND_COLOUR, width=1.5, opacity=0.7)
        plot.point(peak, self.bound(peak), BOUND_COLOUR, radius=6, hollow=True)
        plot.label(peak, self.bound(peak), tr("bound"), BOUND_COLOUR, *_inwards(peak), 46)
        plot.line([theta, theta], [floor, low], width=1, dash="2 3")
        plot.line([theta, theta], [low, L], width=5)
        if 0.06 * (ceiling - floor) < L - low:
            plot.label(theta, (L + low) / 2, tr("gap"), NEUTRAL, *_inwards(theta), 4)
        plot.point(theta, L, ACCENT, radius=7)
        plot.point(theta, B, BOUND_COLOUR, radius=5)
        alt = tr(
            "L and its lower bound as curves over θ. At θ = {theta} L is {L} and the bound is "
            "{bound}. The bound is highest at θ = {peak}.",
            theta=number(theta),
            L=number(L),
            bound=number(B),
            peak=number(peak),
        )
        return plot.image(alt)

    def _words(self) -> str:
        def split(share: float) -> str:
            bars = bar(share, topic_colour(0), 72) + bar(1 - share, topic_colour(1), 72)
            return f"{number(share)} {bars}"

        rows = []
        for i, KL in enumerate(_divergence(_both_topics(self.q), self.posterior)):
            rows += [
                [f"<b>w{i + 1}</b>", "q", split(self.q[i]), f"{COUNTS[i, 0]:g} × {number(KL)}"],
                ["", tr("posterior"), split(self.posterior[i, 0]), ""],
            ]
        head = ["", "", f"{topic_tag(0, 'z1')} : {topic_tag(1, 'z2')}", "n × KL"]
        return table(rows, head, name="words", widths=[34, 72, 128])

    def _advice(self) -> str:
        if np.isinf(self.gap):
            return tr(
                "This θ rules a topic out, but q still gives it tokens, so the bound takes the "
                "logarithm of 0. Move θ off the end, or press E-step."
            )
        if self.theta in (0, 1):
            return tr(
                "The gap is 0, but EM is stuck: a topic of probability 0 gets no tokens, so its "
                "probability stays 0. Move θ off the end."
            )
        if self.last_step == "E":
            return tr(
                "The E-step set q to the posterior. The gap is 0, so the bound touches L. "
                "θ has not moved, and neither has L."
            )
        if self.last_step == "M":
            return tr(
                "The M-step moved θ to the top of the bound. L is never below the bound, so it is "
                "at least as high. But the posterior moves with θ, and q has not followed yet."
            )
        if self.gap < UNSEEN or np.abs(self.q - self.posterior[:, 0]).max() < WITHIN_REACH:
            return tr(
                "You have closed the gap: q is at the posterior, as nearly as matters. That is all "
                "that an E-step does. Now press M-step."
            )
        return tr("Whatever q is, the bound never rises above L. Can you move q until it touches?")


@lru_cache(maxsize=256)
def _likelihood(theta: float) -> float:
    return em.log_likelihood(COUNTS, TOPICS, np.array([[theta], [1 - theta]]))


def _inwards(theta: float) -> tuple[str, int]:
    """The anchor and the shift that keep a label at `theta` inside the plot."""
    return ("start", 8) if theta < 0.85 else ("end", -8)


def _both_topics(shares: ArrayLike) -> Array:
    """A row for each of the `shares` of z1, with what it leaves for z2."""
    return np.column_stack([shares, np.subtract(1, shares)])


@np.errstate(divide="ignore", invalid="ignore")
def _divergence(q: Array, p: Array) -> Array:
    """Σ_z q log(q / p), in which 0 log 0 counts as 0."""
    return np.where(q > 0, q * np.log(q / p), 0).sum(axis=-1)
