"""The simplex of three words: each point of the triangle is a distribution over its corners."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from plsa_teach.core import checks, matching
from plsa_teach.core.corpus import Corpus, CorpusLike
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model
from plsa_teach.language import tr
from plsa_teach.views.canvas import LETTER, Canvas, Diagram
from plsa_teach.views.parts import mark, paragraph
from plsa_teach.views.style import (
    ACCENT,
    NEUTRAL,
    number,
    shade,
    shortened,
    text_width,
    topic_colour,
)

MAX_DOCUMENTS, MAX_NAMED = 200, 12
NAME_SIZE = 16
# The places to try for a name: 16 directions, at each of four distances in pixels.
AROUND = np.array([(math.cos(turn), math.sin(turn)) for turn in np.arange(64) * math.pi / 8])
GAPS = np.repeat([11, 15, 20, 26], 16)


class Triangle(Canvas):
    """A canvas whose points are distributions. The first word is at the top, the second left.

    `margin` keeps room between the corners and their labels, and `edge` is the outline's width.
    """

    def __init__(
        self, words: Sequence[str], width: int = 440, margin: int = 16, edge: float = 2
    ) -> None:
        self.words, self.side = three_words(words), width - 2 * margin - 24
        top, left = margin + 22, margin + 12
        bottom = top + self.side * math.sqrt(3) / 2
        super().__init__(width, round(bottom + margin + 24))
        self._corners = np.array([(width / 2, top), (left, bottom), (width - left, bottom)])
        self._names: list[tuple[ArrayLike, str, str]] = []
        self._taken = np.empty((0, 4))  # boxes that names keep off: x, y, half width and height
        self.area(np.eye(3), NEUTRAL, 0.1, edge)
        shifts = [(0, 11 - top), (2 - left, margin + 12), (left - 2, margin + 12)]
        for corner, word, anchor, shift in zip(
            np.eye(3), words, ("middle", "start", "end"), shifts, strict=True
        ):
            self.label(corner, word, anchor, 18, "", shift, 0.4 * width, font_weight="600")
            reach = LETTER * 18 * text_width(word) / (2 if anchor == "middle" else 1)
            self._take(self.pixels(corner) + shift, (min(reach, 0.4 * width), 10))

    def pixels(self, points: ArrayLike) -> np.ndarray:
        return np.asarray(points, dtype=float) @ self._corners

    def rule(self, parts: int = 5) -> None:
        """Faint lines along which one word's probability is 1/parts, 2/parts, ..."""
        t = np.arange(1, parts) / parts
        ends = np.column_stack([t, 1 - t, 0 * t, t, 0 * t, 1 - t]).reshape(-1, 2, 3)
        lines = self.pixels([np.roll(ends, i, axis=2) for i in range(3)]).reshape(-1, 4).tolist()
        path = "".join("M{:.1f} {:.1f}L{:.1f} {:.1f}".format(*line) for line in lines)
        self.add("path", d=path, stroke=self.ink, opacity=0.22)

    def area(self, points: np.ndarray, colour: str, strength: float, edge: float) -> None:
        """The mixtures of `points`: their convex hull."""
        # The hull's corners are the points that lie furthest in some direction, in turn.
        turns = np.linspace(0, 2 * np.pi, 720) + 1e-3
        furthest = (self.pixels(points) @ [np.cos(turns), np.sin(turns)]).argmax(axis=0)
        corners = points[list(dict.fromkeys(furthest))]
        self.polygon(corners, shade(colour, strength), "none")
        self.stroke([*corners, corners[0]], colour, edge)

    def stroke(self, points: ArrayLike, colour: str, width: float, dash: str = "") -> None:
        """A line that names keep off."""
        self.line(points, colour, width, dash)
        path = self.pixels(points)
        along = np.append(0, np.hypot(*np.diff(path, axis=0).T).cumsum())
        beads = [np.interp(np.arange(0, along[-1], 5), along, axis) for axis in path.T]
        self._take(np.column_stack(beads), 3)

    def name(self, p: ArrayLike, label: str, colour: str = NEUTRAL) -> None:
        """A label beside a point, wherever there turns out to be room."""
        self._names.append((p, shortened(label, 16), colour))
        self._take(self.pixels(p), 10)

    def svg(self) -> str:
        while self._names:
            self._place(*self._names.pop(0))
        return super().svg()

    def _take(self, centres: np.ndarray, half: ArrayLike) -> None:
        boxes = np.hstack([centres, np.broadcast_to(half, centres.shape)])
        self._taken = np.vstack([self._taken, boxes])

    def _place(self, p: ArrayLike, label: str, colour: str) -> None:
        """Try all round the point, ever further out, for the place that covers least."""
        at, half = self.pixels(p), np.array([LETTER * text_width(label), 0.9]) * NAME_SIZE / 2
        centres = at + AROUND * GAPS[:, None] + half * (1.5 * AROUND).clip(-1, 1)
        centres = centres.clip(half, np.array([self.width, self.height]) - half)
        x, y, w, h = self._taken.T
        near = (abs(x - at[0]) < w + 2 * half[0] + 26) & (abs(y - at[1]) < h + 2 * half[1] + 26)
        across = (w[near] + half[0] - abs(centres[:, :1] - x[near])).clip(0)
        down = (h[near] + half[1] - abs(centres[:, 1:] - y[near])).clip(0)
        best = ((across * down).sum(axis=1) + GAPS).round(1).argmin()
        self._take(centres[best], half + 3)
        shift = centres[best] - at
        self.label(p, label, size=NAME_SIZE, colour=colour, shift=shift, font_weight="600")


def three_words(words: Sequence[str]) -> Sequence[str]:
    if len(words) != 3:
        raise ValueError(
            tr("A triangle has room for exactly 3 words, but there are {M}.", M=len(words))
        )
    return words


def three_probabilities(name: str, values: ArrayLike) -> np.ndarray:
    try:
        p = np.array(values, dtype=float)
    except (TypeError, ValueError):
        p = np.empty(0)
    if p.shape != (3,) or not (p.min() >= 0 and abs(p.sum() - 1) < 1e-6):
        raise ValueError(
            tr("{name} is {value}. Give 3 probabilities that sum to 1.", name=name, value=values)
        )
    return p / p.sum()


def distributions(points: Mapping[str, ArrayLike], words: Sequence[str] | None = None) -> Diagram:
    """A still picture of named distributions over three `words`."""
    triangle = Triangle(checks.labels(words, "w", 3), width=400)
    triangle.rule()
    described = []
    for name, point in points.items():
        p = three_probabilities(name, point)
        triangle.dot(p, 6, ACCENT)
        triangle.name(p, str(name), ACCENT)
        described.append(f"{name} = {_coordinates(p)}")
    return Diagram(triangle.image(_alt(triangle, described)))


def topic_simplex(model: Model, corpus: CorpusLike | None = None) -> Diagram:
    """Figure 18.5, still: a three-word model, and the frequencies of `corpus` if it is given."""
    observed = None if corpus is None else matching.matched(corpus, model)
    return Diagram(model_image(model, observed) + model_key(model, observed is not None))


def model_image(model: Model, corpus: Corpus | None, past: Sequence[Array] = ()) -> str:
    """The topics, their mixtures and the documents. The topics leave a trail through `past` Ws."""
    triangle = Triangle(model.words, width=460)
    triangle.rule()
    topics = model.word_given_topic.T
    triangle.area(topics, ACCENT, 0.33, 3)
    described = []
    for k, (name, topic) in enumerate(zip(model.topics, topics, strict=True)):
        trail = [W[:, k] for W in past]
        triangle.stroke([*trail, topic], topic_colour(k), 2, "2 3")
        triangle.diamond(topic, 11, topic_colour(k))
        triangle.name(topic, name, topic_colour(k))
        described.append(f"{name} = {_coordinates(topic)}")
    _draw_documents(triangle, model, corpus)
    return triangle.image(_alt(triangle, described))


def model_key(model: Model, observed: bool = True) -> str:
    """What the symbols of `model_image` mean."""
    entries = [
        f"◆ {tr('a topic, P(w | z)')}",
        f"{mark('●', ACCENT)} {tr('a document as the model sees it, P(w | d)')}",
    ]
    if observed:
        entries.append(f"{mark('○', NEUTRAL)} {tr('its word frequencies, n(w, d) / n(d)')}")
    if (N := len(model.documents)) > MAX_DOCUMENTS:
        entries.append(tr("Showing the first {n} of {N:,} documents.", n=MAX_DOCUMENTS, N=N))
    return paragraph("<br>".join(entries))


def _draw_documents(triangle: Triangle, model: Model, corpus: Corpus | None) -> None:
    fitted = (model.word_given_topic @ model.topic_given_document[:, :MAX_DOCUMENTS]).T
    counts = 0 * fitted if corpus is None else corpus.to_array()[:, :MAX_DOCUMENTS].T
    few = len(fitted) <= MAX_NAMED
    for name, point, n in zip((corpus or model).documents, fitted, counts, strict=False):
        named = point
        if n.any():
            named = n / n.sum()
            (triangle.stroke if few else triangle.line)(
                [named, point], NEUTRAL, 1.2 if few else 0.4
            )
            triangle.circle(named, 7 if few else 4, width=2)
        triangle.dot(point, 4.5 if few else 2.5, ACCENT)
        if few:
            triangle.name(named, name)


def _alt(triangle: Triangle, points: Sequence[str]) -> str:
    return tr(
        "The triangle of distributions over {words}, with the points {points}.",
        words=", ".join(triangle.words),
        points="; ".join(points),
    )


def _coordinates(p: np.ndarray) -> str:
    return f"({', '.join(number(value, 2) for value in p)})"
