"""A verdict as the student sees it."""

import builtins
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from plsa_teach.exercises.results import labels
from plsa_teach.exercises.verdict import Shown, Verdict
from plsa_teach.language import tr, tr_later
from plsa_teach.views.style import NEUTRAL, NO_MATHJAX, RIGHT_COLOUR, WRONG_COLOUR, shade, text
from plsa_teach.views.tables import shaded_table, side_by_side

_LOOKS = {
    "right": ("✓", tr_later("Right."), RIGHT_COLOUR),
    "wrong": ("✗", tr_later("Not yet."), WRONG_COLOUR),
    "not attempted": ("○", tr_later("Not attempted."), NEUTRAL),
}
_MAX_CHARACTERS = 600
_MAX_ENTRIES = 200


@dataclass(frozen=True, repr=False)
class _Box:
    verdict: Verdict

    def __repr__(self) -> str:
        return plain(self.verdict)

    def _repr_html_(self) -> str:
        return html(self.verdict)


def show(verdict: Verdict, answers: Sequence[object]) -> Verdict:
    """Display the formulas among the answers, typeset, and then the verdict."""
    display = getattr(builtins, "display", print)  # IPython puts it there, and so does the site
    if any(hasattr(answer, "free_symbols") for answer in answers):  # so sympy is loaded already
        from plsa_teach.exercises.formulas import typeset

        # An output of their own: VS Code and Colab typeset nothing inside HTML.
        if formulas := typeset(answers):
            display(formulas)
    display(_Box(verdict))
    return verdict


def plain(verdict: Verdict) -> str:
    lines = [f"{_heading(verdict)} {verdict.message}"]
    for title, values in _sections(verdict):
        lines += [title, *(f"{shown.name} = {_as_text(shown.value)}" for shown in values)]
    return "\n".join(lines)


def html(verdict: Verdict) -> str:
    colour = _LOOKS[verdict.status][2]
    blocks = [
        f"<div style='margin:6px 0 2px'><i>{text(title)}</i></div>"
        + side_by_side(*(part for shown in values for part in _pictures(shown)))
        for title, values in _sections(verdict)
    ]
    # The input has a row to itself, so that the two results stand side by side.
    given = blocks.pop(0) if verdict.evidence.given else ""
    body = given + (side_by_side(*blocks) if blocks else "")
    if printed := verdict.evidence.printed:
        body += f"<i>{text(tr('Your function printed'))}</i><pre>{text(_cut(printed))}</pre>"
    return (
        f'<div class="plsa-verdict {NO_MATHJAX}" style="border-left:5px solid {colour};'
        f'background-color:{shade(colour, 0.14)};padding:6px 12px;line-height:1.5">'
        f"<div><b>{text(_heading(verdict))}</b> {_sentence(verdict.message)}</div>"
        f"{body}{_hints(verdict.hints)}</div>"
    )


def _heading(verdict: Verdict) -> str:
    sign, heading, _ = _LOOKS[verdict.status]
    if 0 < verdict.earned < verdict.parts:
        heading = tr_later("Parts right: {earned} of {parts}.")
    return f"{sign} {tr(heading, earned=verdict.earned, parts=verdict.parts)}"


def _sections(verdict: Verdict) -> list[tuple[str, Sequence[Shown]]]:
    sections = [
        (tr("The smallest input on which it fails"), verdict.evidence.given),
        (tr("Yours"), verdict.evidence.yours),
        (tr("Expected"), verdict.evidence.expected),
    ]
    return [(title, values) for title, values in sections if values]


def _hints(hints: Sequence[str]) -> str:
    """Each hint is folded inside the one before, so they unfold one at a time, with no kernel."""
    folded = ""
    for number, hint in reversed(list(enumerate(hints, start=1))):
        label = tr("Hint {number} of {count}", number=number, count=len(hints))
        folded = (
            f'<details style="margin-top:4px"><summary style="cursor:pointer">{text(label)}'
            f'</summary><div style="margin-left:16px">{_sentence(hint)}</div>{folded}</details>'
        )
    return folded


def _sentence(message: str) -> str:
    """The message as typed, with `backticks` round code."""
    return re.sub(r"`([^`]+)`", r"<code>\1</code>", text(_cut(message, 2 * _MAX_CHARACTERS)))


@np.errstate(all="ignore")  # a student's table may hold infinity
def _pictures(shown: Shown) -> list[str]:
    """Labelled tables where the value has the axes it should, else its text."""
    value, axes = shown.value, shown.axes
    if not (axes and np.ndim(value) == len(axes) and 0 < np.size(value) <= _MAX_ENTRIES):
        return [f"<code>{text(shown.name)} = {text(_as_text(value))}</code>"]
    if len(axes) == 3:
        layers = [
            Shown(f"{shown.name}[:,:,{k}]", value[..., k], axes[:2]) for k in range(value.shape[2])
        ]
        return [table for layer in layers for table in _pictures(layer)]
    rows, columns, *_ = *labels(axes, value.shape), [""]
    table = value.reshape(len(rows), -1)
    topics_in = {0: "rows", 1: "columns"}.get(axes.find("K"))
    return [shaded_table(table, rows, columns, shown.name, topics_in, ".4g")]


def _as_text(value: object) -> str:
    if isinstance(value, np.ndarray | float):
        number = {"float_kind": "{:.6g}".format}
        value = np.array2string(np.asarray(value), separator=", ", formatter=number)  # type: ignore[arg-type]
    return _cut(str(value))


def _cut(string: str, most: int = _MAX_CHARACTERS) -> str:
    return string if len(string) <= most else string[:most] + " …"
