"""The Python end of a page, in the browser's worker: it runs answers and widgets.

A request holds all that it depends on, so the worker can be stopped and replaced at any time.
"""

import builtins
import io
import json
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from dataclasses import dataclass
from importlib import import_module, invalidate_caches
from typing import Any

from plsa_teach.language import set_language, tr
from tools.site.cells import Namespace, prepared, run

MAX_PRINTED = 10_000  # characters for a cell, since an endless loop may print
MAX_SHOWN = 50

Output = dict[str, Any]  # as a notebook stores it


class SympyNeeded(BaseException):
    """Not an Exception, so that it passes through a check's `except Exception`."""


class SympyGate:
    """An import hook that breaks off a request, for the worker to fetch sympy and try again."""

    @staticmethod
    def find_spec(name: str, *_: object) -> None:
        if name in ("sympy", "mpmath"):
            raise SympyNeeded


def start(language: str) -> None:
    set_language(language)
    sys.meta_path.insert(0, SympyGate)
    import_module("numpy.random")  # slow, and no part of the time that an answer is allowed


def admit_sympy() -> None:
    sys.meta_path.remove(SympyGate)
    invalidate_caches()
    import_module("plsa_teach.symbolic")


def answer(request: str) -> str | None:
    """The reply to a request, both in JSON, or None if it needs sympy."""
    name, arguments = json.loads(request)
    try:
        return json.dumps({"check": check, "widget": widget}[name](**arguments))
    except SympyNeeded:
        return None
    except Exception as error:  # such as a widget on a corpus that needs SciPy
        message = tr("This needs the notebook. ({error})", error=_error(error)["traceback"][-1])
        return json.dumps({"error": message})


def check(earlier: list[str], cells: list[str]) -> dict[str, Any]:
    """Run an answer, its check and the cells that follow. Only the first error is shown."""
    with _captured():
        namespace = prepared(earlier, cells)
    outputs = [_outputs(source, namespace) for source in cells]
    failed = [shown for shown in outputs if shown and shown[-1]["output_type"] == "error"]
    for shown in failed[1:]:
        shown.pop()
    return {"outputs": outputs, "status": getattr(namespace.get("verdict"), "status", "wrong")}


@dataclass
class _Open:
    """A widget, with the code that made it and the events that it has had."""

    lab: Any
    code: list[str]
    events: list[Any]


_widgets: dict[str, _Open] = {}


def widget(key: str, earlier: list[str], cell: str, events: list[Any]) -> dict[str, Any]:
    """The view after all these `events`, of the widget that `cell` makes."""
    known, code = _widgets.get(key), [*earlier, cell]
    with _captured():
        if not (known and known.code == code and known.events == events[: len(known.events)]):
            known = _widgets[key] = _Open(run(cell, prepared(earlier, [cell])), code, [])
        view = _handle(known.lab, events[len(known.events) :])
    known.events = events
    return view


def _handle(lab: Any, events: list[Any]) -> dict[str, Any]:
    """Run each Converge to its end, so that the same events always give the same view."""
    controls = [control for row in lab.controls() for control in row]
    unpaced = [{"id": n} for n, control in enumerate(controls) if is_unpaced(control)]
    view, batch = None, []
    for event in events:
        batch.append(event)
        if event in unpaced:
            view, batch = lab.handle(batch), []
            while view["more"]:
                view = lab.handle([event])
    return lab.handle(batch) if batch or not view else view


def is_unpaced(control: Any) -> bool:
    """Whether a control plays as fast as the machine can, as Converge does."""
    return control.kind == "play" and not control.interval


def _outputs(source: str, namespace: Namespace) -> list[Output]:
    with _captured() as capture:
        try:
            if (value := run(source, namespace)) is not None:
                capture.display(value)
        except (Exception, SystemExit) as error:
            capture.outputs.append(_error(error))
    return capture.outputs


class _Capture(io.TextIOBase):
    """Gathers what a cell prints and displays, in order."""

    def __init__(self) -> None:
        self.outputs: list[Output] = []
        self._room = MAX_PRINTED

    def write(self, text: str) -> int:
        if self._room > 0:
            if not self.outputs or self.outputs[-1]["output_type"] != "stream":
                self.outputs.append({"output_type": "stream", "name": "stdout", "text": ""})
            self.outputs[-1]["text"] += text if len(text) < self._room else text[: self._room] + "…"
            self._room -= len(text)
        return len(text)

    def display(self, *values: object) -> None:
        for value in values[: max(MAX_SHOWN - len(self.outputs), 0)]:
            data = {"text/plain": repr(value)[:MAX_PRINTED]}
            for kind in ("html", "markdown"):
                method = getattr(value, f"_repr_{kind}_", None)
                if method and not isinstance(value, type):
                    data[f"text/{kind}"] = method()
            self.outputs.append({"output_type": "display_data", "data": data, "metadata": {}})


@contextmanager
def _captured() -> Iterator[_Capture]:
    capture = _Capture()
    builtins.display = capture.display  # where IPython puts it
    with redirect_stdout(capture), redirect_stderr(capture):
        yield capture


def _error(error: BaseException) -> Output:
    frames = traceback.extract_tb(error.__traceback__)
    own = [(frame.lineno, frame.line) for frame in frames if frame.filename.startswith("<cell")]
    name, message = type(error).__name__, str(error)
    if isinstance(error, SyntaxError):
        own, message = [(error.lineno, (error.text or "").strip())], error.msg
    elif isinstance(error, ModuleNotFoundError):
        message = tr("This page has NumPy and sympy, but not {name}.", name=error.name)
    lines = [tr("Line {number}: {code}", number=number, code=code) for number, code in own[-1:]]
    lines.append(f"{name}: {message}")
    if message.startswith("invalid character"):  # a Chinese keyboard's ，or （
        lines.append(tr("Code needs the signs of an English keyboard, such as , : ( ) and *."))
    return {"output_type": "error", "ename": name, "evalue": message, "traceback": lines}
