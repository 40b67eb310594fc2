"""Changes to a notebook's cells for the site: what is left out, and what is folded away."""

import re

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell, new_output

from plsa_teach.language import tr

NOTEBOOK_ONLY = "notebook-only"
HEADING = re.compile(r"^#{1,6} ", re.MULTILINE)
_NOTEBOOK_ONLY_SPAN = re.compile(f'<span class="{NOTEBOOK_ONLY}">.*?</span>', re.DOTALL)
_CODE_FENCE = re.compile(r"^```.*?^```", re.MULTILINE | re.DOTALL)


def without_notebook_only(cells: list[NotebookNode]) -> list[NotebookNode]:
    """The cells without what is marked as true only in a notebook."""
    kept = [cell for cell in cells if NOTEBOOK_ONLY not in cell.metadata.get("tags", [])]
    for cell in kept:
        if cell.cell_type == "markdown":
            cell.source = _NOTEBOOK_ONLY_SPAN.sub("", cell.source)
    return kept


def fold_predictions(cells: list[NotebookNode]) -> list[NotebookNode]:
    """Fold what follows a cell that says **Predict**, up to the next heading or Predict."""
    predict = re.compile(rf"^\*\*{tr('Predict')}[.:：。]?\*\*", re.MULTILINE)
    shown: list[NotebookNode] = []
    hidden: list[NotebookNode] | None = None
    for cell in cells:
        is_text = cell.cell_type == "markdown"
        if hidden is not None:
            answer, cell = _split(cell, predict) if is_text else (cell, None)
            hidden += [answer] if answer else []
            if not cell:
                continue
            shown += folded(hidden, "prediction", tr("I have made my guess. Show me."))
        shown.append(cell)
        last = [*predict.finditer(cell.source)][-1:] if is_text else []
        hidden = [] if last and not HEADING.search(cell.source, last[0].end()) else None
    return shown + folded(hidden or [], "prediction", tr("I have made my guess. Show me."))


def folded(cells: list[NotebookNode], kind: str, summary: str) -> list[NotebookNode]:
    opening = new_markdown_cell(f'<details class="{kind}"><summary>{summary}</summary>')
    return [opening, *cells, new_markdown_cell("</details>")] if cells else []


def raw_html(html: str) -> NotebookNode:
    return new_markdown_cell(f"````````{{raw}} html\n{html}\n````````")


def show_only(cell: NotebookNode, html: str) -> None:
    """Show `html` in place of the still picture that the cell's widget left."""
    cell.outputs[-1:] = [new_output("display_data", {"text/html": html})]


def _split(
    cell: NotebookNode, predict: re.Pattern[str]
) -> tuple[NotebookNode | None, NotebookNode | None]:
    """A text cell's part before its first heading or Predict, and the rest."""
    text = _CODE_FENCE.sub(lambda code: " " * len(code[0]), cell.source)  # "#" is a comment there
    ends = [found.start() for pattern in (HEADING, predict) if (found := pattern.search(text))]
    if not ends:
        return cell, None
    before, after = cell.source[: min(ends)], cell.source[min(ends) :]
    return new_markdown_cell(before) if before.strip() else None, new_markdown_cell(after)
