"""Tell a student's own lines from those of the libraries that they call."""

import traceback
from collections.abc import Callable
from types import FrameType


def is_students(frame: FrameType, function: Callable[..., object]) -> bool:
    """Whether `frame` runs code from the notebook or file that defines `function`."""
    # Not the file's name: each cell of a notebook has its own.
    return frame.f_globals is getattr(function, "__globals__", None)


def failing_line(
    error: BaseException, function: Callable[..., object]
) -> traceback.FrameSummary | None:
    """The last line of the student's own that ran before their `function` raised `error`."""
    frames = traceback.walk_tb(error.__traceback__)
    own = traceback.StackSummary.extract(pair for pair in frames if is_students(pair[0], function))
    return own[-1] if own else None
