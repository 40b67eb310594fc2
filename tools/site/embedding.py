"""Put a live widget in a page. The page must load _static/live.css and _static/live.js."""

import json
from collections.abc import Sequence
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook

from plsa_teach.views.style import NO_MATHJAX
from plsa_teach.widgets.base import Lab
from tools.site.cells import Namespace, needed, prepared, run, statements
from tools.site.errors import SiteError
from tools.site.frames import store_frames
from tools.site.gathering import ROOT
from tools.site.tours import Tour, tour_of

Recording = dict[str, Any]

MIME_TYPE = "application/vnd.plsa-recording+json"
# Runs in a lesson's kernel, in place of a widget's cell.
RECORD = """
import sys
sys.path.append({root!r})
from tools.site.embedding import record as _record
display({{{mime_type!r}: _record({earlier!r}, {cell!r}, globals(), {text!r})}}, raw=True)
"""


def embed(code: str, html: Path, page: Path) -> str:
    """HTML for the widget on the last line of `code`, which may need NumPy and no more.

    `html` is an edition's folder, where the frames are saved, and `page` is a path within it.
    """
    *earlier, cell = statements(code)
    return write_widget(record(earlier, cell, prepared(earlier, [cell])), html, page)


def is_widget(cell: NotebookNode) -> bool:
    return "widget" in cell.metadata.get("tags", [])


def record(earlier: list[str], cell: str, namespace: Namespace, text: str = "") -> Recording:
    """The frames of the widget that `cell` makes, and the code that makes it in a browser."""
    lab = run(cell, namespace)
    if not isinstance(lab, Lab):
        return {}
    tour, earlier = tour_of(lab, text), needed(earlier, [cell])
    # The browser skips most of the lesson, and must not show another widget because of that.
    live = tour.live and run(cell, prepared(earlier, [cell])).view() == lab.view()
    return store_frames(lab, tour) | {"code": {"earlier": earlier, "cell": cell} if live else None}


def record_for_sheet(earlier: list[str], cell: NotebookNode) -> Recording:
    """Only the first view of a widget that runs the reader's answers, which sheet.js supplies."""
    lab = run(cell.source, prepared(earlier, [cell.source]))
    return store_frames(lab, Tour()) | {"code": {"above": cell.id, "cell": cell.source}}


def record_lesson(cells: Sequence[NotebookNode], name: object) -> dict[str, Recording]:
    """A recording of each widget, by cell id. Runs the code up to the last one and no further."""
    last = max((n for n, cell in enumerate(cells) if is_widget(cell)), default=-1)
    copies, earlier, text = [], [], ""
    for cell in cells[: last + 1]:
        if cell.cell_type != "code":
            text = cell.source
            continue
        source = cell.source
        if is_widget(cell):
            where = {"root": str(ROOT), "mime_type": MIME_TYPE}
            source = RECORD.format(earlier=earlier, cell=source, text=text, **where)
        copies.append(new_code_cell(source, id=cell.id))
        earlier += statements(cell.source)
    if copies:
        _execute(new_notebook(cells=copies), name)
    return {
        cell.id: output.data[MIME_TYPE]
        for cell in copies
        for output in cell.outputs
        if output.get("data", {}).get(MIME_TYPE)
    }


def write_widget(recording: Recording, html: Path, page: Path) -> str:
    """Save `recording` in the folder `html`, and return the widget for `page`, a path in it."""
    # A script rather than JSON, which a page opened from a folder may not fetch.
    data = json.dumps(recording, separators=(",", ":"))
    script = f"plsa.startWidget(document.currentScript, {data});\n"
    name = f"_static/frames/{sha256(script.encode()).hexdigest()[:16]}.js"
    (html / name).parent.mkdir(parents=True, exist_ok=True)
    (html / name).write_text(script, encoding="utf-8")
    first = "".join(recording["pieces"][n] for n in recording["frames"][0]["picture"])
    return (
        f'<div class="plsa-live {NO_MATHJAX}"><div>{first}</div><p class="plsa-limit"></p>'
        f'<script defer src="{"../" * (len(page.parts) - 1)}{name}"></script></div>'
    )


def _execute(notebook: NotebookNode, name: object) -> None:
    client = NotebookClient(notebook, kernel_name="python3", extra_arguments=["--log-level=ERROR"])
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:  # a lesson may write files
        try:
            client.execute(cwd=folder)
        except CellExecutionError as error:
            summary = f"A cell of {name} raised {error.ename}: {error.evalue}"
            raise SiteError(f"{error}\n{summary}") from None
