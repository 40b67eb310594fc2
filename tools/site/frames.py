"""Store some views of a widget, and which event leads from each to which. widget.js reads them."""

import json
import re
from collections.abc import Hashable
from contextlib import suppress
from copy import copy, deepcopy
from typing import Any

from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control
from tools.site.session import is_unpaced
from tools.site.tours import Tour

Move = tuple[int, Any]  # a control's id, and the value to give it

# Frames have most of their HTML in common, so they are cut here and each piece is stored once.
SEAMS = re.compile(r"(?=<(?:div|img|table|tr)\b)")


def store_frames(lab: Lab, tour: Tour) -> dict[str, Any]:
    """The frames along `tour`, for JSON. The first is `lab` as it stands, and it stays so."""
    ids = {control.label: n for n, control in enumerate(_controls(lab))}
    routes = [[(ids[label], value) for label, value in route] for route in tour.routes]
    labs = {_identity(lab, tour): lab}
    for route in routes:
        current = lab
        for move in route:
            with suppress(ValueError):  # such as a document that this corpus lacks
                current, _ = _after(current, move, tour)
                labs.setdefault(_identity(current, tour), current)

    moves = _moves(routes, list(labs.values())) if routes else []
    numbers = {identity: n for n, identity in enumerate(labs)}
    pieces: dict[str, int] = {}
    controls: dict[str, int] = {}

    def link(start: Lab, move: Move) -> tuple[int, bool] | None:
        try:
            end, more = _after(start, move, tour)
            return numbers[_identity(end, tour)], more
        except (KeyError, ValueError):
            return None

    def frame(shown: Lab) -> dict[str, Any]:
        view = shown.view()
        rows = [map(tour.narrowed, row) for row in view["controls"]]
        return {
            "picture": [_number(piece, pieces) for piece in SEAMS.split(view["picture"])],
            "controls": [[_number(json.dumps(c), controls) for c in row] for row in rows],
            "links": [link(shown, move) for move in moves],
        }

    return {
        "frames": [frame(shown) for shown in labs.values()],
        "moves": moves,
        "pieces": list(pieces),
        "controls": [json.loads(control) for control in controls],
        "pause": lab.view()["pause"],
    }


def _moves(routes: list[list[Move]], labs: list[Lab]) -> list[Move]:
    """The routes' own moves, every button, and each whole number that a stored control shows."""
    shown = [
        (n, control.value)
        for lab in labs
        for n, control in enumerate(_controls(lab))
        if control.kind in ("button", "play")
        or (control.kind in ("slider", "number") and control.step == 1)
    ]
    return list(dict.fromkeys([*(move for route in routes for move in route), *shown]))


def _after(lab: Lab, move: Move, tour: Tour) -> tuple[Lab, bool]:
    """A copy of `lab` after `move`, and whether it would go on playing. Nothing is drawn."""
    lab = copy(lab) if tour.shallow else deepcopy(lab, {id(lab.lock): lab.lock})
    control = _controls(lab)[move[0]]
    more = control.use(move[1])
    while more and is_unpaced(control):
        more = control.use()
    return lab, control.kind == "play" and bool(more)


def _identity(lab: Lab, tour: Tour) -> Hashable:
    return tour.detail(lab), *((control.value, control.due) for control in _controls(lab))


def _controls(lab: Lab) -> list[Control]:
    return [control for row in lab.controls() for control in row]


def _number(item: str, numbers: dict[str, int]) -> int:
    return numbers.setdefault(item, len(numbers))
