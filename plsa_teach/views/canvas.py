"""The one SVG canvas, on which every diagram, plot and triangle is drawn."""

import math
from dataclasses import dataclass
from html import escape

import numpy as np
from numpy.typing import ArrayLike

from plsa_teach.views.style import NEUTRAL, shortened, svg_image, text_width

INK, PAPER = "#222222", "#ffffff"
LETTER = 0.58  # the width of a letter, as a share of the font's size
SMALLEST_FONT = 11
Point = tuple[float, float]


@dataclass(frozen=True, repr=False)
class Diagram:
    """A finished picture that shows itself in a notebook."""

    html: str

    def __repr__(self) -> str:
        return "<Diagram>"

    def _repr_html_(self) -> str:
        return self.html


class Canvas:
    """A drawing in progress, in pixels from the top left. A colour left out is the `ink`.

    With `paper` it is black on white in any theme. Without, it is grey on the page itself.
    """

    def __init__(self, width: float, height: float, paper: bool = False) -> None:
        self.width, self.height, self.ink = width, height, INK if paper else NEUTRAL
        self.parts: list[str] = []
        if paper:
            self.add("rect", width=width, height=height, rx=8, fill=PAPER)

    def pixels(self, points: ArrayLike) -> np.ndarray:
        """Where `points` fall in the picture. Override it to draw in other coordinates."""
        return np.asarray(points, dtype=float)

    def line(
        self,
        points: ArrayLike,
        colour: str = "",
        width: float = 1.5,
        dash: str = "",
        opacity: float = 1,
    ) -> None:
        """Join the points. `dash` is like "5 3"."""
        self.add(
            "polyline",
            points=_path(self.pixels(points)),
            fill="none",
            stroke=colour or self.ink,
            stroke_width=width,
            stroke_dasharray=dash,
            opacity=opacity,
        )

    def polygon(self, corners: ArrayLike, fill: str = "none", edge: str = "") -> None:
        self.add("polygon", points=_path(self.pixels(corners)), fill=fill, stroke=edge or self.ink)

    def circle(
        self, at: ArrayLike, radius: float, fill: str = "none", edge: str = "", width: float = 1.5
    ) -> None:
        """A circle with an edge `width` pixels wide, or none if that is 0."""
        x, y = self.pixels(at).tolist()
        stroke = (edge or self.ink) if width else ""
        self.add("circle", cx=x, cy=y, r=radius, fill=fill, stroke=stroke, stroke_width=width)

    def dot(self, at: ArrayLike, radius: float, colour: str) -> None:
        self.circle(at, radius, colour, width=0)

    def diamond(self, at: ArrayLike, radius: float, colour: str) -> None:
        corners = self.pixels(at) + radius * np.array([(0, -1), (1, 0), (0, 1), (-1, 0)])
        self.add("polygon", points=_path(corners), fill=colour)

    def box(self, corner: Point, width: float, height: float, fill: str = "none") -> None:
        x, y = corner
        self.polygon([corner, (x + width, y), (x + width, y + height), (x, y + height)], fill)

    def arrow(self, start: Point, end: Point) -> None:
        angle = math.atan2(start[1] - end[1], start[0] - end[0])
        left, back, right = (
            (end[0] + 11 * math.cos(angle + turn), end[1] + 11 * math.sin(angle + turn))
            for turn in (-0.4, 0, 0.4)
        )
        self.line([start, back])
        self.polygon([end, left, right], self.ink)

    def label(
        self,
        at: ArrayLike,
        words: str,
        anchor: str = "middle",
        size: float = 15,
        colour: str = "",
        shift: ArrayLike = (0, 0),
        room: float = math.inf,
        **font: str,
    ) -> None:
        """Plain `words`, `shift` pixels from a point. `anchor` is start, middle or end.

        Words that are wider than `room` pixels are made smaller, and then cut.
        """
        if LETTER * size * text_width(words) > room:
            words = shortened(words, int(room / LETTER / SMALLEST_FONT))
            size = min(size, room / LETTER / text_width(words))
        # One control character would make the whole image invalid.
        words = "".join(character if character.isprintable() else " " for character in words)
        x, y = (self.pixels(at) + np.asarray(shift)).tolist()
        font |= {"text_anchor": anchor, "fill": colour or self.ink}
        self.add("text", escape(words), x=x, y=y + 0.35 * size, font_size=size, **font)

    def formula(self, at: Point, symbols: str, anchor: str = "middle", size: float = 18) -> None:
        serif = "Times New Roman,Times,serif"
        self.label(at, symbols, anchor, size, font_family=serif, font_style="italic")

    def paste(self, svg: str, at: Point) -> None:
        """Another drawing's `svg()`, so that several can share one image."""
        self.add("g", svg, transform=f"translate({at[0]} {at[1]})")

    def add(self, tag: str, inside: str = "", /, **attributes: str | float) -> None:
        """Any SVG element. `stroke_width=2` gives stroke-width='2'. Empty values are left out."""
        written = ""
        for name, value in attributes.items():
            shown = value if isinstance(value, str) else f"{value:.4g}"
            written += shown and f" {name.replace('_', '-')}='{shown}'"
        self.parts.append(f"<{tag}{written}>{inside}</{tag}>" if inside else f"<{tag}{written}/>")

    def svg(self) -> str:
        """SVG elements that fill `width` × `height` from the origin."""
        return f"<g stroke-linejoin='round'>{''.join(self.parts)}</g>"

    def image(self, alt: str) -> str:
        """The drawing as an <img>, with `alt` for those who cannot see it."""
        return svg_image(self.svg(), self.width, self.height, alt)

    def finished(self, alt: str) -> Diagram:
        return Diagram(self.image(alt))


def _path(pixels: np.ndarray) -> str:
    return " ".join(f"{x:g},{y:g}" for x, y in pixels.round(1).tolist())
