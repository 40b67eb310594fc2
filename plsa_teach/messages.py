"""The package's warnings, and what its messages share."""

import warnings
from collections.abc import Sequence
from pathlib import Path
from sys import _getframe


class ConvergenceWarning(UserWarning):
    """`fit` stopped at its iteration limit, or EM cannot leave its start."""


class DataWarning(UserWarning):
    """Some words or documents could not be used."""


def warn(message: str, category: type[Warning] = DataWarning) -> None:
    """Warn, pointing at the user's line rather than at ours."""
    package, frame, level = Path(__file__).parent, _getframe(), 1
    while frame.f_back and Path(frame.f_code.co_filename).is_relative_to(package):
        frame, level = frame.f_back, level + 1
    warnings.warn(message, category, stacklevel=level)


def some(names: Sequence[str], most: int = 8) -> str:
    """The first few names, for a message."""
    shown = ", ".join(names[:most])
    return shown if len(names) <= most else f"{shown}, … ({len(names)})"
