"""The adapter for notebooks: one anywidget, which carries events in and views out."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from anywidget import AnyWidget
from IPython.display import display
from traitlets import Dict, Unicode

from plsa_teach.language import tr

FRONT = Path(__file__).parent / "front"


class LabWidget(AnyWidget):
    # anywidget takes a single module, so the two are joined.
    _esm = "".join((FRONT / name).read_text("utf-8") for name in ("controls.js", "jupyter.js"))
    _css = (FRONT / "controls.css").read_text("utf-8")

    view = Dict().tag(sync=True)
    advice = Unicode().tag(sync=True)  # stands in for the controls where there is no kernel
    key = Unicode().tag(sync=True)  # by which the browser finds our output in the notebook

    def __init__(self, handle: Callable[[list[Any]], dict[str, Any]]) -> None:
        line = tr("To get the controls, choose Run ▸ Run All Cells.")
        super().__init__(advice=f'<div class="plsa-advice" style="opacity:0.75">{line}</div>')
        self.key = self.model_id

        def answer(_widget: object, message: dict[str, Any], _buffers: object) -> None:
            self.view = handle(message["events"]) | {"request": message["request"]}

        self.on_msg(answer)

    def show(self, view: dict[str, Any], name: str) -> None:
        """Display the widget, with the picture alone for whatever cannot run it."""
        self.view = view
        bundle, _ = self._repr_mimebundle_() or ({}, {})
        display(bundle | {"text/html": self.advice + view["picture"], "text/plain": name}, raw=True)
