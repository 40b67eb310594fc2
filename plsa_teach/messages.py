"""The package's warnings, and what its messages share."""

import sys
import warnings
from collections.abc import Iterator, Sequence
from operator import length_hint
from pathlib import Path
from time import monotonic
from typing import TypeVar

Item = TypeVar("Item")

PATIENCE = 2  # seconds of work before a progress bar shows


class ConvergenceWarning(UserWarning):
    """`fit` stopped at its iteration limit, or EM cannot leave its start."""


class DataWarning(UserWarning):
    """Some words or documents could not be used."""


def warn(message: str, category: type[Warning] = DataWarning) -> None:
    """Warn, pointing at the user's line rather than at ours."""
    package, frame, level = Path(__file__).parent, sys._getframe(), 1
    while frame.f_back and Path(frame.f_code.co_filename).is_relative_to(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def with_progress(items: Iterator[Item], label: str, shown: bool = True) -> Iterator[Item]:
    """`items`, with a progress bar once they have taken a while. Quick work never loads tqdm."""
    began, shown = monotonic(), shown and sys.platform != "emscripten"  # a web page has no console
    for item in items:
        yield item
        if shown and monotonic() - began > PATIENCE:
            from tqdm import tqdm

            yield from tqdm(items, label, length_hint(items) or None, leave=False)


def some(names: Sequence[str], most: int = 8) -> str:
    """The first few names, for a message."""
    shown = ", ".join(names[:most])
    return shown if len(names) <= most else f"{shown}, … ({len(names)})"
