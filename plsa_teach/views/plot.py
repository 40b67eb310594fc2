"""Axes on a canvas: a small line plot, quick enough to redraw on every click."""

import math

import numpy as np
from numpy.typing import ArrayLike

from plsa_teach.views.canvas import Canvas
from plsa_teach.views.style import NEUTRAL

Limits = tuple[float, float]
Ticks = list[tuple[float, str]]

_FONT_SIZE = 13
_CHARACTER_WIDTH = 8.2


class Plot:
    """Axes with fixed limits. Add lines, points and labels in data coordinates, then take `image`.

    `whole_x` keeps the ticks of the x axis on whole numbers, as for iterations; `x_ticks` names
    each tick's value and label.
    """

    def __init__(
        self,
        x_limits: Limits,
        y_limits: Limits,
        width: int = 420,
        height: int = 260,
        x_label: str = "",
        y_label: str = "",
        whole_x: bool = False,
        x_ticks: Ticks | None = None,
    ) -> None:
        self.width, self.height = width, height
        self._x_limits, self._y_limits = _widened(x_limits), _widened(y_limits)
        x_ticks = x_ticks or ticks(self._x_limits, max(2, width // 70), 1 if whole_x else 0)
        y_ticks = ticks(self._y_limits, max(2, height // 45))
        longest = max((len(label) for _, label in y_ticks), default=0)
        self._left, self._right = max(44, round(longest * _CHARACTER_WIDTH) + 10), width - 14
        self._top, self._bottom = 24 if y_label else 10, height - (38 if x_label else 22)
        self._axes, self._lines, self._marks = (Canvas(width, height) for _ in range(3))
        self._draw_axes(x_ticks, y_ticks)
        if x_label:
            self._axes.label(((self._left + self._right) / 2, height - 9), x_label, size=_FONT_SIZE)
        if y_label:
            self._axes.label((2, 9), y_label, "start", _FONT_SIZE)

    def line(
        self,
        x: ArrayLike,
        y: ArrayLike,
        colour: str = NEUTRAL,
        width: float = 2,
        dash: str = "",
        opacity: float = 1,
    ) -> None:
        """Join the points, leaving out any that is not finite. `dash` is like "5 3"."""
        pixels = np.column_stack(self.pixels(x, y))
        pixels = np.clip(pixels[np.isfinite(pixels).all(axis=1)], -1e5, 1e5)
        # Of a run of points within one pixel the first will do, which keeps long runs small.
        keep = np.ones(len(pixels), bool)
        keep[1:-1] = np.diff(pixels[:-1].round(), axis=0).any(axis=1)
        self._lines.line(pixels[keep], colour, width, dash, opacity)

    def point(
        self, x: float, y: float, colour: str = NEUTRAL, radius: float = 4, hollow: bool = False
    ) -> None:
        """A dot, unless it lies outside the limits."""
        a, b = self.pixels(x, y)
        if self._left - 1 <= a <= self._right + 1 and self._top - 1 <= b <= self._bottom + 1:
            self._marks.circle((a, b), radius, "none" if hollow else colour, colour, 2 * hollow)

    def label(
        self,
        x: float,
        y: float,
        text: str,
        colour: str = NEUTRAL,
        anchor: str = "start",
        dx: float = 0,
        dy: float = 0,
    ) -> None:
        """`text` at a point, shifted by (`dx`, `dy`) pixels. `anchor`: start, middle or end."""
        a, b = self.pixels(x, y)
        if np.isfinite(a + b):
            self._marks.label((a + dx, b + dy - 4), text, anchor, _FONT_SIZE, colour)

    def pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
        """Where data coordinates fall in the picture."""
        return (
            _scaled(x, self._x_limits, self._left, self._right),
            _scaled(y, self._y_limits, self._bottom, self._top),
        )

    def svg(self) -> str:
        """SVG elements that fill `width` × `height` from the origin."""
        return self._whole().svg()

    def image(self, alt: str) -> str:
        """The plot as an <img>, with `alt` for those who cannot see it."""
        return self._whole().image(alt)

    def _whole(self) -> Canvas:
        x, y = self._left - 2, self._top - 2
        w, h = self._right - x + 2, self._bottom - y + 2
        whole = Canvas(self.width, self.height)
        whole.parts += self._axes.parts
        # An inner <svg> clips what it holds, and needs no id that two plots might share.
        whole.add("svg", self._lines.svg(), x=x, y=y, width=w, height=h, viewBox=f"{x} {y} {w} {h}")
        whole.parts += self._marks.parts
        return whole

    def _draw_axes(self, x_ticks: Ticks, y_ticks: Ticks) -> None:
        left, right, bottom = self._left, self._right, self._bottom
        rules, frame = "", f"M{left} {self._top}V{bottom}H{right}"
        for value, label in y_ticks:
            y = float(self.pixels(0, value)[1])
            rules += f"M{left} {y:.0f}H{right}"
            self._axes.label((left - 6, y), label, "end", _FONT_SIZE)
        for value, label in x_ticks:
            x = float(self.pixels(value, 0)[0])
            frame += f"M{x:.0f} {bottom}v4"
            self._axes.label((x, bottom + 13), label, size=_FONT_SIZE)
        self._axes.add("path", d=rules, stroke=NEUTRAL, opacity=0.22)
        self._axes.add("path", d=frame, stroke=NEUTRAL, fill="none")


def limits(values: ArrayLike, margin: float = 0.06) -> Limits:
    """Limits that hold all the finite `values`, with some room on both sides."""
    array = np.asarray(values, dtype=float)
    finite = array[np.isfinite(array)]
    low, high = _widened((finite.min(), finite.max()) if finite.size else (0, 1))
    return low - margin * (high - low), high + margin * (high - low)


def ticks(between: Limits, most: int, least_step: float = 0) -> Ticks:
    """Round values within the limits, at most `most` steps apart in all, and their labels."""
    low, high = between
    rough = max((high - low) / most, least_step)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * m for m in (1, 2, 5, 10) if power * m >= rough * (1 - 1e-9))
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    values = [n * step for n in range(first, last + 1)]
    return [(value, f"{value:,.10g}".replace("-", "−")) for value in values]


def _widened(between: Limits) -> Limits:
    low, high = map(float, between)
    if high - low > 1e-9 * abs(high):
        return low, high
    room = 0.01 * abs(high) or 1
    return low - room, high + room


def _scaled(values: ArrayLike, between: Limits, start: float, end: float) -> np.ndarray:
    low, high = between
    return start + (np.asarray(values, dtype=float) - low) / (high - low) * (end - start)
