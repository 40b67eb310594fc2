"""What an exercise is, and how an answer to it becomes a verdict."""

import dis
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from types import FunctionType
from typing import Any, Literal, NamedTuple

import numpy as np

from plsa_teach.language import tr

Examine = Callable[..., str]


class Shown(NamedTuple):
    """A value to put before the student. `axes` has a letter, M, N or K, for each of its axes."""

    name: str
    value: Any
    axes: str = ""


@dataclass(frozen=True)
class Evidence:
    """An input on which an answer fails, with the student's result and the expected one."""

    given: Sequence[Shown] = ()
    yours: Sequence[Shown] = ()
    expected: Sequence[Shown] = ()
    printed: str = ""


class Mistake(Exception):
    """Raised inside a check. `kind` names the error for the lecturer, `message` for the student."""

    def __init__(self, kind: str, message: str, evidence: Evidence | None = None) -> None:
        super().__init__(message)
        self.kind = kind
        self.message = message
        self.evidence = evidence or Evidence()


@dataclass(frozen=True)
class Verdict:
    """The outcome of a check: `earned` of the answer's `parts` are right.

    `mistakes` has the kind of error in each wrong part. The message and evidence are the first's.
    """

    status: Literal["right", "wrong", "not attempted"]
    message: str
    mistakes: tuple[str, ...] = ()
    evidence: Evidence = Evidence()
    hints: Sequence[str] = ()
    earned: int = 0
    parts: int = 1

    @property
    def right(self) -> bool:
        return self.status == "right"

    @property
    def mistake(self) -> str | None:
        return self.mistakes[0] if self.mistakes else None

    def __bool__(self) -> bool:
        # Otherwise `assert verdict` in a lecturer's hidden test would pass for everyone.
        return self.right


@dataclass(frozen=True)
class Field:
    """The boxes for one answer by hand: a number, a list, a table, or ticks for `choices` lines."""

    name: str
    rows: tuple[str, ...] = ()
    columns: tuple[str, ...] = ()
    choices: int = 0

    @property
    def shape(self) -> tuple[int, ...]:
        return tuple(len(labels) for labels in (self.rows, self.columns) if labels)


@dataclass(frozen=True)
class Exercise:
    """`examine(*answers)` raises a `Mistake`, or returns a sentence on what it has confirmed.

    An exercise in parts has a list of such functions, one for each answer.
    """

    examine: Examine | Sequence[Examine]
    hints: Sequence[str] = ()
    fields: Sequence[Field] = ()

    def judge(self, *answers: Any) -> Verdict:
        """The verdict on these answers. Never raises."""
        if callable(self.examine):
            parts = [_judge_part(self.examine, answers, first=1)]
        else:
            numbered = enumerate(self.examine)
            parts = [_judge_part(one, answers[n : n + 1], first=n + 1) for n, one in numbered]
        earned = sum(part.right for part in parts)
        if earned == len(parts):
            confirmed = " ".join(dict.fromkeys(part.message for part in parts))
            return Verdict("right", confirmed, earned=earned, parts=earned)
        if all(map(_is_blank, answers)):
            shown = Verdict("not attempted", tr("Write your answer above, then check it."))
        else:
            shown = min(parts, key=lambda part: (part.right, part.status != "wrong"))
        mistakes = tuple(kind for part in parts for kind in part.mistakes)
        hints = [tr(hint) for hint in self.hints]
        return replace(shown, mistakes=mistakes, hints=hints, earned=earned, parts=len(parts))


def _judge_part(examine: Examine, answers: Sequence[Any], first: int) -> Verdict:
    for number, answer in enumerate(answers or [None], start=first):
        if _is_blank(answer):
            message = tr("Part {number} of the answer is still blank.", number=number)
            return Verdict("not attempted", message)
    try:
        with np.errstate(all="ignore"):  # a wrong answer may hold NaN or infinity
            return Verdict("right", examine(*answers))
    except Mistake as mistake:
        return Verdict("wrong", mistake.message, (mistake.kind,), mistake.evidence)
    except Exception as error:
        message = tr(
            "The check could not read your answer. Is it in the form asked for? ({error})",
            error=f"{type(error).__name__}: {error}",
        )
        return Verdict("wrong", message, ("unreadable answer",))


def _stub() -> None:
    """A function whose body is only a docstring, as in a student's copy."""


def _is_blank(answer: Any, depth: int = 2) -> bool:
    if isinstance(answer, FunctionType):
        only_raises = answer.__code__.co_names == ("NotImplementedError",)
        return only_raises or _instructions(answer) == _instructions(_stub)
    if isinstance(answer, list) and depth:
        return all(_is_blank(entry, depth - 1) for entry in answer)
    return answer is None or answer is Ellipsis or (isinstance(answer, str) and not answer.strip())


def _instructions(function: Callable[..., Any]) -> list[tuple[str, Any]]:
    steps = dis.get_instructions(function)
    return [(step.opname, step.argval) for step in steps if step.opname != "NOP"]
