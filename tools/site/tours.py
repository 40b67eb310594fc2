"""For each kind of widget, the views to store: those that a reader meets first."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from plsa_teach.language import tr
from plsa_teach.widgets.base import Lab

Use = tuple[str, Any]  # a control's label, and the value to give it

TYPICAL_DOCUMENTS = 5
WEIGHTS = (0, 0.2, 0.4, 0.6, 0.8, 1)


@dataclass(frozen=True)
class Tour:
    """Each of the `routes` starts at the first view, and every view along it is stored.

    Two views are the same if their controls agree, and so does `detail` of their labs.
    """

    routes: list[list[Use]] = field(default_factory=list)
    detail: Callable[[Any], object] = lambda lab: None
    shallow: bool = False  # whether `copy` will do, since no control changes anything in place
    live: bool = True  # False if it needs more than NumPy
    narrowed: Callable[[dict[str, Any]], dict[str, Any]] = dict  # a control, to its stored values


def tour_of(lab: Any, text: str = "") -> Tour:
    """The tour of `lab`. `text` is the prose that introduces it."""
    match type(lab).__name__:
        case "Stepper":
            seeds = [] if lab.state.start else [lab.state.seed + 1, lab.state.seed + 2]
            others = [[(tr("Seed"), seed), *_iterations(3)] for seed in seeds]
            return Tour([[*route, *_press(tr("Converge"))] for route in (_iterations(10), *others)])
        case "SimplexLab":
            steps, end = _press(tr("Step")), _press(tr("Converge"))
            others = [[(tr("Seed"), lab.seed + 1)], [("K", 1)], [("K", 3)]]
            return Tour(
                [steps * 15 + end, *(start + steps * 2 + end for start in others)], shallow=True
            )
        case "BoundLab":
            return Tour([_iterations(8)])
        case "RestartsLab":
            ranks = range(1, len(lab.fits) + 1)
            return Tour([[(tr("Rank"), rank) for rank in ranks]], shallow=True)
        case "TopicBrowser":
            return _topics(lab, text)
    buttons = [c.label for row in lab.controls() for c in row if c.kind == "button"]
    return Tour([_press(label) * 3 for label in buttons], detail=Lab.html)


def _topics(lab: Any, text: str) -> Tour:
    """Every topic at each stored λ, with its typical documents and any that `text` names."""
    relevance, typical = tr("Relevance λ"), tr("Typical document")
    named: list[Use] = [(tr("Any document"), name) for name in re.findall(r"`(\d+)`", text)]
    # A named document leaves the slider where it was, so it is stored after each place.
    documents = [use for n in range(TYPICAL_DOCUMENTS) for use in [(typical, n + 1), *named]]
    routes = [
        [(relevance, weight), (tr("Topic"), topic), *documents]
        for topic in lab.by_size
        for weight in WEIGHTS
    ]

    def narrowed(control: dict[str, Any]) -> dict[str, Any]:
        if control["label"] == typical:
            return control | {"high": min(control["high"], TYPICAL_DOCUMENTS)}
        return control | {"step": WEIGHTS[1]} if control["label"] == relevance else control

    return Tour(routes, lambda lab: lab.document, shallow=True, live=False, narrowed=narrowed)


def _iterations(count: int) -> list[Use]:
    return _press(tr("E-step"), tr("M-step")) * count


def _press(*labels: str) -> list[Use]:
    return [(label, None) for label in labels]
