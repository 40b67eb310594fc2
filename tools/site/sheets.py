"""Turn a sheet of exercises into a page on which they are answered. sheet.js brings it to life."""

import json
import re
from copy import deepcopy
from html import escape
from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from plsa_teach.exercises.sheets import ON_NUMPY
from plsa_teach.language import tr
from tools.site.cells import statements
from tools.site.embedding import is_widget, record_for_sheet, write_widget
from tools.site.folding import HEADING, folded, raw_html, show_only

SCAFFOLDING = re.compile(r"^ *(### (BEGIN|END) SOLUTION|\w+ = \.\.\.)$\n?", re.MULTILINE)
CHECKED = re.compile(r"""\bcheck\(\s*(["'])(.+?)\1""")


def sheet_cells(
    student: NotebookNode, solved: NotebookNode | None, html: Path, page: Path
) -> list[NotebookNode]:
    """The page's cells: each stub is a place to answer, with its solution folded below."""
    runs = _runs(student.cells)
    rerun = {cell.id for run in runs.values() for cell in run}
    pieces = {cell.id: statements(cell.source) for cell in student.cells if _is_given(cell)}
    data = {
        "name": page.name,
        "notebook": student,
        "pieces": pieces,
        "runs": {answer: [cell.id for cell in run] for answer, run in runs.items()},
    }
    cells: list[NotebookNode] = []
    earlier: list[str] = []
    waiting: list[NotebookNode] = []
    solutions = {cell.id: cell for cell in solved.cells} if solved else {}
    for cell in deepcopy(student.cells):
        if not _role(cell) or cell.cell_type != "code":
            cells += _solution(waiting)
            waiting = []
        if _role(cell).get("solution"):
            cells.append(raw_html(_answer(cell, runs.get(cell.id))))
            waiting += [solutions[cell.id]] if cell.id in solutions else []
        elif cell.id in rerun:
            cells += [] if _role(cell) else [cell]  # a check is its button, with no code to read
            cells.append(raw_html(f'<div class="plsa-outputs" data-cell="{cell.id}"></div>'))
            cell.outputs = []
        else:
            if is_widget(cell):
                show_only(cell, write_widget(record_for_sheet(earlier, cell), html, page))
            cells.append(cell)
        if cell.cell_type == "code":
            earlier += pieces.get(cell.id, [cell.source])
    script = json.dumps(data).replace("<", r"\u003c")
    json_tag = f'<script type="application/json" id="plsa-sheet">{script}</script>'
    hand_in = (
        f'<p class="plsa-hand-in"><button>{tr("Download my notebook")}</button><span></span></p>'
    )
    return [
        cells[0],
        raw_html(hand_in),
        *cells[1:],
        *_solution(waiting),
        raw_html(hand_in + json_tag),
    ]


def _role(cell: NotebookNode) -> dict[str, Any]:
    """What nbgrader knows of an answer or a check. Other cells have none."""
    role = cell.metadata.get("nbgrader", {})
    return role if role.get("solution") or role.get("grade") else {}


def _is_given(cell: NotebookNode) -> bool:
    return cell.cell_type == "code" and not _role(cell)


def _runs(cells: list[NotebookNode]) -> dict[str, list[NotebookNode]]:
    """For each answer in code, the cells that Check runs after it: those up to a heading."""
    runs: dict[str, list[NotebookNode]] = {}
    run: list[NotebookNode] = []
    for cell in cells:
        if cell.cell_type != "code":
            run = [] if HEADING.search(cell.source) else run
        elif _role(cell).get("solution"):
            run = runs[cell.id] = []
        elif not is_widget(cell):
            run.append(cell)
    return runs


def _answer(cell: NotebookNode, run: list[NotebookNode] | None) -> str:
    if run is None:
        label = tr("Your answer, in words")
        body = f'<textarea class="plsa-in-words" aria-label="{label}" placeholder="✎ {label}">'
        return f'<div class="plsa-answer" data-cell="{cell.id}">{body}</textarea></div>'
    named = CHECKED.search(run[0].source) if run else None
    fields = ON_NUMPY[named[2]].fields if named and named[2] in ON_NUMPY else ()
    body = "".join(map(_field, fields)) or (
        f'<textarea class="plsa-code" aria-label="{tr("Your answer, in Python")}" '
        f'spellcheck="false" autocapitalize="off" autocorrect="off">{escape(cell.source)}'
        "</textarea>"
    )
    again = "" if fields else f'<button type="button" name="again">{tr("Start again")}</button>'
    return (
        f'<form class="plsa-answer" data-cell="{cell.id}" autocomplete="off">{body}'
        f'<p><button name="check">{tr("Check")}</button>{again}</p></form>'
    )


def _field(field: Any) -> str:
    """Boxes for one variable: a number, a list, a table, or the lines to tick."""

    def box(*labels: str) -> str:
        label = escape(" ".join([field.name, *labels]))
        return f'<td><input aria-label="{label}" autocapitalize="off" spellcheck="false"></td>'

    def heads(labels: list[str]) -> str:
        return "".join(f"<th>{escape(label)}</th>" for label in labels)

    if field.choices:
        body = "".join(
            f'<label><input type="checkbox" value="{n}">{n}</label>'
            for n in range(1, field.choices + 1)
        )
    elif len(field.shape) == 2:
        rows = [heads([r]) + "".join(box(r, c) for c in field.columns) for r in field.rows]
        body = _table([heads(["", *field.columns]), *rows])
    elif field.shape:
        body = _table([heads(field.rows), "".join(map(box, field.rows))])
    else:
        body = _table([box()])
    return (
        f'<fieldset name="{field.name}" data-shape="{list(field.shape)}">'
        f"<legend><code>{field.name}</code></legend>{body}</fieldset>"
    )


def _table(rows: list[str]) -> str:
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in rows)}</table>"


def _solution(answers: list[NotebookNode]) -> list[NotebookNode]:
    for answer in answers:
        answer.id = f"{answer.id}-solved"
        answer.source = SCAFFOLDING.sub("", answer.source).rstrip()
    return folded(answers, "solution", tr("Solution"))
