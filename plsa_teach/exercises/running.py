"""Call a student's function so that it can neither crash nor hang the notebook."""

import copy
import io
import re
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from types import FrameType
from typing import Any

import numpy as np

from plsa_teach.exercises.verdict import Mistake
from plsa_teach.language import tr, tr_later
from plsa_teach.student_code import failing_line, is_students

# Processor time, so that a busy machine does not fail a right answer.
SECONDS_ALLOWED = 5.0

# What Python's own message, always in English, holds; the kind of mistake; and what to do.
_ADVICE = [
    (
        # Where NumPy gives NaN, plain Python raises. The wording of math.log(0) changed in 3.14.
        "^ZeroDivisionError|math domain|positive input",
        "nan",
        tr_later("A cell whose count is zero may have probability zero, and must add nothing."),
    ),
    (r"bitwise_xor|for \^", "power", tr_later("In Python a power is `x ** y`, not `x ^ y`.")),
    (
        "^ValueError: matmul|not aligned",
        "shapes do not fit",
        tr_later(
            "`A @ B` needs as many columns in A as there are rows in B. "
            "Are the two in the wrong order, or is a `.T` missing?"
        ),
    ),
    (
        "broadcast",
        "shapes do not fit",
        tr_later(
            "Two arrays have shapes that do not fit. Print each `.shape`, "
            "and look for a wrong axis, or a missing `.T` or `keepdims=True`."
        ),
    ),
    (
        "^(Index|Axis)Error",
        "raised",
        tr_later("An index or an axis does not fit its array. Check the order of the axes."),
    ),
    (
        "^(Name|UnboundLocal)Error",
        "raised",
        tr_later("A name has no value yet. Check its spelling, and where it is defined."),
    ),
    (
        "positional argument",
        "raised",
        tr_later("A call has too many or too few arguments. Keep the `def` line as it was given."),
    ),
]


class _Stopped(BaseException):
    """Not an Exception, so that it passes through a student's `except Exception`."""


@dataclass(frozen=True)
class Call:
    """What came of one call: a `result`, or the `mistake` that prevented one."""

    result: Any
    mistake: Mistake | None
    printed: str


def call(function: Any, arguments: dict[str, Any], max_lines: float = np.inf) -> Call:
    """Run `function` on copies of the arguments, for at most `max_lines` of its own lines."""
    if not callable(function):
        message = tr("Give the check the function itself: its name, with no brackets after it.")
        raise Mistake("unreadable", message)
    copies = copy.deepcopy(arguments)
    output = io.StringIO()
    try:
        # A right answer may well make NumPy warn, by dividing 0 by 0 on its way.
        quiet = warnings.catch_warnings(action="ignore")
        with quiet, redirect_stdout(output), redirect_stderr(output), _limits(function, max_lines):
            result = function(*copies.values())
    except _Stopped as stop:
        return Call(None, stop.args[0], output.getvalue())
    except (Exception, SystemExit) as error:
        return Call(None, _explain(error, function), output.getvalue())
    return Call(result, _side_effect_or_none(result, arguments, copies), output.getvalue())


@contextmanager
def _limits(function: Any, max_lines: float) -> Iterator[None]:
    # A trace function works on Windows too, which has no alarm signal.
    deadline = time.process_time() + SECONDS_ALLOWED
    lines = 0

    def trace(frame: FrameType, event: str, argument: Any) -> Any:
        nonlocal lines
        lines += event == "line" and is_students(frame, function)
        if lines > max_lines:
            message = tr(
                "The values are right, but Python still loops over words or documents. "
                "Let NumPy do those loops."
            )
            raise _Stopped(Mistake("loops", message))
        if time.process_time() > deadline:
            message = tr(
                "Your function was stopped after {seconds:g} seconds. Does every loop in it end?",
                seconds=SECONDS_ALLOWED,
            )
            raise _Stopped(Mistake("endless", message))
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        yield
    finally:
        sys.settrace(previous)


def _explain(error: BaseException, function: Any) -> Mistake:
    text = f"{type(error).__name__}: {error}".strip()
    if (where := failing_line(error, function)) and where.line:
        message = tr("The line `{line}` raised {error}", line=where.line, error=text)
    else:
        message = tr("Calling your function raised {error}", error=text)
    for pattern, kind, advice in _ADVICE:
        if re.search(pattern, text):
            return Mistake(kind, f"{tr(advice)} {message}")
    return Mistake("raised", message)


def _side_effect_or_none(
    result: Any, arguments: dict[str, Any], copies: dict[str, Any]
) -> Mistake | None:
    for name, value in arguments.items():
        same = (
            np.array_equal(value, copies[name])
            if isinstance(value, np.ndarray)
            else value == copies[name]
        )
        if not same:
            message = tr(
                "Your function changed its argument `{name}` in place, so the caller's copy is "
                "lost. Build a new one: write `x = x * y`, not `x *= y` or `x[i] = y`.",
                name=name,
            )
            return Mistake("changed in place", message)
    if result is None:
        return Mistake("no result", tr("Your function returned None. Is a `return` missing?"))
    return None
