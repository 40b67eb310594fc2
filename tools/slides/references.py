"""Find what a slide refers to: a cell of a lesson, or a call of the package."""

import re
from base64 import b64encode
from collections.abc import Mapping
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.formatters import DisplayFormatter
from nbformat import NotebookNode

from tools.site.cells import prepared, run, statements
from tools.site.embedding import embed
from tools.slides.formulas import formula_html
from tools.slides.source import SOURCES

PAGE = Path("slides.html")
CELL = re.compile(r"(\d\d) +(\S+)")


@dataclass(frozen=True)
class Target:
    """Code, with the statements above it. A lesson's cell also has its saved outputs."""

    earlier: list[str]
    code: str
    outputs: list[NotebookNode] | None = None

    def value(self) -> Any:
        return run(self.code, prepared(self.earlier, [self.code]))


def resolve(kind: str, name: str, edition: Path, html: Path) -> str:
    """HTML for the reference `@kind name`. A widget's frames are saved in `html`."""
    target = _find(name, edition)
    if kind == "formula":
        return formula_html(target.value())
    if kind == "widget":
        if not hasattr(target.value(), "controls"):
            raise LookupError("It makes no widget.")
        return embed("\n".join([*target.earlier, target.code]), html, PAGE)
    if target.outputs is None:
        return _figure(*DisplayFormatter().format(target.value()))
    shown = [output for output in target.outputs if "data" in output]
    return _figure(shown[-1].data, shown[-1].metadata) if shown else _figure({}, {})


def _find(name: str, edition: Path) -> Target:
    if not (match := CELL.fullmatch(name)):
        return Target(statements((SOURCES / "prelude.py").read_text(encoding="utf-8")), name)
    lesson, cell_id = match.groups()
    if not (path := next(edition.glob(f"{lesson}-*.ipynb"), None)):
        raise LookupError(f"There is no lesson {lesson} in {edition}.")
    earlier: list[str] = []
    for cell in nbformat.read(path, as_version=4).cells:
        if cell.cell_type == "code":
            if cell.id == cell_id:
                return Target(earlier, cell.source, cell.outputs)
            earlier += statements(cell.source)
    raise LookupError(f"{path} has no code cell with the id {cell_id}.")


def _figure(data: Mapping[str, Any], metadata: Mapping[str, Any]) -> str:
    if "text/html" in data:
        return data["text/html"]
    if not (png := data.get("image/png")):
        raise LookupError("It shows no table or picture.")
    source = b64encode(png).decode() if isinstance(png, bytes) else png
    attributes = metadata.get("image/png", {}).items()
    described = "".join(f' {name}="{escape(str(value))}"' for name, value in attributes)
    return f'<img src="data:image/png;base64,{source}"{described}>'
