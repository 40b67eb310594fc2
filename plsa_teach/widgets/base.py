"""What all the widgets share: events come in, and a picture with its controls goes out."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from threading import RLock
from typing import TYPE_CHECKING, Any

from plsa_teach.language import tr
from plsa_teach.views.style import NO_MATHJAX, WRONG_COLOUR, shade, text
from plsa_teach.widgets.controls import Control

if TYPE_CHECKING:
    from plsa_teach.widgets.jupyter import LabWidget

View = dict[str, Any]


class Lab:
    """A subclass keeps a state, and describes it in `picture` and `controls`."""

    def __init__(self) -> None:
        self.error = ""
        # With ipykernel 7, a cell and a control's action may run on different threads.
        self.lock = RLock()
        self._widget: LabWidget | None = None

    # For a subclass to fill in.

    def picture(self) -> str:
        """The current state as HTML."""
        raise NotImplementedError

    def controls(self) -> list[list[Control]]:
        """Groups of controls that stay together, with their current values, in a fixed order."""
        raise NotImplementedError

    def pick(self, target: str) -> None:
        """Answer a click on an element of the picture that has data-pick="`target`"."""
        raise NotImplementedError

    # For a front end.

    def handle(self, events: Iterable[Mapping[str, Any]]) -> View:
        """Apply `events` in order, and give the new view. An error shows above its picture.

        An event is {"id": n} for a button, {"id": n, "value": v}, or {"pick": target}.
        """
        more = False
        with self.lock:
            for event in events:
                self.error = ""
                with self._errors_in_place():
                    if "pick" in event:
                        self.pick(event["pick"])
                        continue
                    control = self._numbered()[event["id"]]
                    result = control.use(event.get("value"))
                    if control.kind == "play":
                        more = bool(result)
            return self.view() | {"more": more and not self.error}

    def use(self, label: str, value: Any = None) -> View:
        """Press the button with this label, or give the control this value."""
        ids = {control.label: n for n, control in enumerate(self._numbered())}
        view = self.handle([{"id": ids[label], "value": value}])
        if self._widget:
            self._widget.view = view
        return view

    def view(self) -> View:
        """All that a front end shows, ready for JSON. "more" tells it to go on playing."""
        with self.lock:
            rows = self.controls()
            ids = iter(range(sum(map(len, rows))))
            controls = [[c.described() | {"id": next(ids)} for c in row] for row in rows]
            picture = self.html()
        return {"picture": picture, "controls": controls, "pause": tr("Pause"), "more": False}

    def html(self) -> str:
        """The picture as it is shown, under the last action's error if there was one."""
        picture = ""
        with self.lock, self._errors_in_place():
            picture = self.picture()
        banner = _banner(self.error) if self.error else ""
        return f'<div class="plsa-picture {NO_MATHJAX}">{banner}{picture}</div>'

    def _numbered(self) -> list[Control]:
        return [control for row in self.controls() for control in row]

    @contextmanager
    def _errors_in_place(self) -> Iterator[None]:
        # An error that escapes a callback goes to a log that no student reads.
        try:
            yield
        except Exception as error:
            explained = isinstance(error, ValueError)
            self.error = str(error) if explained else f"{type(error).__name__}: {error}"

    def _ipython_display_(self) -> None:
        from plsa_teach.widgets.jupyter import LabWidget

        self._widget = self._widget or LabWidget(self.handle)
        self._widget.show(self.view(), f"<{type(self).__name__}>")


def _banner(message: str) -> str:
    return (
        '<div class="plsa-error" role="alert" style="margin-bottom:6px;padding:4px 10px;'
        f"border-left:4px solid {WRONG_COLOUR};background-color:{shade(WRONG_COLOUR, 0.25)};"
        f'white-space:pre-wrap">⚠ {text(message)}</div>'
    )
