"""A widget's controls as plain data. front/controls.js shows them, in a notebook or on the site."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from math import inf
from typing import Any, Literal

from plsa_teach.language import tr

MAX_SEED = 2**32 - 1


@dataclass(frozen=True)
class Control:
    """One control as it stands now. Using it calls `action()`, or `action(value)` if it has one.

    A "play" button calls its action every `interval` seconds for as long as that returns True.
    Using any other control ends the play, unless `pauses` is False.
    """

    kind: Literal["button", "play", "slider", "number", "choice", "text", "checkbox"]
    label: str
    action: Callable[..., object]
    value: Any = None
    low: float = 0
    high: float = inf
    step: float | None = 1  # None allows any fraction
    options: Mapping[Any, str] = field(default_factory=dict)  # a choice's values and their labels
    tip: str = ""
    interval: float = 0.5
    due: bool = False  # highlights the button to press next
    pauses: bool = True

    def described(self) -> dict[str, Any]:
        """All but the action, ready for JSON."""
        fields = {name: value for name, value in vars(self).items() if name != "action"}
        high = None if self.high == inf else self.high
        return fields | {"high": high, "options": list(self.options.items())}

    def use(self, value: Any = None) -> object:
        if self.kind in ("button", "play"):
            return self.action()
        return self.action(self._in_range(value) if self.kind in ("slider", "number") else value)

    def _in_range(self, value: float | None) -> float:
        whole = self.step == 1
        if value is not None and self.low <= value <= self.high and not (whole and value % 1):
            return int(value) if whole else value
        if self.high == inf:
            raise ValueError(tr("{label} must be a number, {low} or more.", **vars(self)))
        message = tr("{label} goes from {low} to {high:,}, in steps of {step}.", **vars(self))
        raise ValueError(message)


def share_slider(
    label: str, action: Callable[[float], object], share: float, step: float = 0.01, tip: str = ""
) -> Control:
    """A slider from 0 to 1."""
    return Control("slider", label, action, float(share), 0, 1, step, tip=tip)


def seed_box(action: Callable[[int], object], seed: int) -> Control:
    return Control("number", tr("Seed"), action, seed, 0, MAX_SEED)
