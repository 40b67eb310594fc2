"""Call a student's function so that it can neither crash nor hang the notebook."""

import copy
import io
import operator
import re
import sys
import time
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from types import FrameType
from typing import Any

import numpy as np

from plsa_teach.exercises.verdict import Mistake
from plsa_teach.language import tr, tr_later
from plsa_teach.student_code import failing_line, is_students

# Processor time, so that a busy machine does not fail a right answer.
SECONDS_ALLOWED = 5.0

# What Python's own message, always in English, holds; and what to do.
_ADVICE = {
    # Where NumPy gives NaN, plain Python raises. The wording of math.log(0) changed in 3.14.
    "^ZeroDivisionError|math domain|positive input": Mistake(
        "NaN or infinity",
        tr_later("A cell whose count is zero may have probability zero, and must add nothing."),
    ),
    r"bitwise_xor|for \^": Mistake(
        "^ for a power", tr_later("In Python a power is `x ** y`, not `x ^ y`.")
    ),
    "^ValueError: matmul|not aligned": Mistake(
        "shapes do not fit",
        tr_later(
            "`A @ B` needs as many columns in A as there are rows in B. "
            "Are the two in the wrong order, or is a `.T` missing?"
        ),
    ),
    "broadcast": Mistake(
        "shapes do not fit",
        tr_later(
            "Two arrays have shapes that do not fit. Print each `.shape`, "
            "and look for a wrong axis, or a missing `.T` or `keepdims=True`."
        ),
    ),
    "^(Index|Axis)Error": Mistake(
        "code raised an error",
        tr_later("An index or an axis does not fit its array. Check the order of the axes."),
    ),
    "^(Name|UnboundLocal)Error": Mistake(
        "code raised an error",
        tr_later("A name has no value yet. Check its spelling, and where it is defined."),
    ),
    "positional argument": Mistake(
        "code raised an error",
        tr_later("A call has too many or too few arguments. Keep the `def` line as it was given."),
    ),
}


class _Stopped(BaseException):
    """Not an Exception, so that it passes through a student's `except Exception`."""


def call(
    function: Any, arguments: dict[str, Any], output: io.StringIO, max_lines: float = np.inf
) -> Any:
    """What `function` returns for copies of the arguments, within `max_lines` of its own lines.

    It prints to `output`. Whatever goes wrong is raised as a `Mistake`.
    """
    copies = copy.deepcopy(arguments)
    try:
        # A right answer may well make NumPy warn, by dividing 0 by 0 on its way.
        quiet = warnings.catch_warnings(action="ignore")
        with quiet, redirect_stdout(output), redirect_stderr(output), _limits(function, max_lines):
            result = function(*copies.values())
    except _Stopped as stop:
        raise stop.args[0] from None
    except (Exception, SystemExit) as error:
        raise _explain(error, function) from None
    for name, value in arguments.items():
        same = np.array_equal if isinstance(value, np.ndarray) else operator.eq
        if not same(value, copies[name]):
            message = tr(
                "Your function changed its argument `{name}` in place, so the caller's copy is "
                "lost. Build a new one: write `x = x * y`, not `x *= y` or `x[i] = y`.",
                name=name,
            )
            raise Mistake("argument changed in place", message)
    if result is None:
        raise Mistake("nothing returned", tr("Your function returned None. Is a `return` missing?"))
    return result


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
            raise _Stopped(Mistake("loops in Python", message))
        if time.process_time() > deadline:
            message = tr(
                "Your function was stopped after {seconds:g} seconds. Does every loop in it end?",
                seconds=SECONDS_ALLOWED,
            )
            raise _Stopped(Mistake("endless loop", message))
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
    for pattern, advice in _ADVICE.items():
        if re.search(pattern, text):
            return Mistake(advice.kind, f"{tr(advice.message)} {message}")
    return Mistake("code raised an error", message)
