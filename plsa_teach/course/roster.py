"""Read a class list as a registry exports it."""

import re
from pathlib import Path

from plsa_teach.language import tr
from plsa_teach.text.table import table_grid

ID_HEADING = re.compile(r"(学生)?学号(工号)?|學號|(student)?id|student(number|no)")
NAME_HEADING = re.compile(r"(学生)?姓名|(student|full)?name")
# An id becomes the name of a folder.
PLAIN_ID = re.compile(r"[A-Za-z0-9]([\w.@-]*\w)?", re.ASCII)


def read_roster(path: Path) -> dict[str, str]:
    """Each student's name by their id, in the table's order."""
    roster: dict[str, str] = {}
    id_column = name_column = None
    for _, row, _ in table_grid(path, zeros=True).rows:
        heading = _column(ID_HEADING, row), _column(NAME_HEADING, row)
        if None not in heading:
            id_column, name_column = heading
        elif id_column is not None and name_column is not None:
            cells = dict(enumerate(row))
            id, name = cells.get(id_column, "").lstrip("'"), cells.get(name_column, "")
            if PLAIN_ID.fullmatch(id):
                _add(roster, id, " ".join(name.split()))
            elif name:  # a row with neither is blank, or a note under the table
                message = tr(
                    "The id of {name} is {id!r}. An id must be letters and digits, in full. "
                    "In Excel, give the column the format Text.",
                    name=name,
                    id=id,
                )
                raise ValueError(message)
    if not roster:
        message = tr(
            "{path} lists no students under the headings id and name, or 学号 and 姓名.", path=path
        )
        raise ValueError(message)
    return roster


def _column(heading: re.Pattern[str], row: tuple[str, ...]) -> int | None:
    letters = (re.sub(r"[\W_]", "", cell).lower() for cell in row)
    return next((n for n, cell in enumerate(letters) if heading.fullmatch(cell)), None)


def _add(roster: dict[str, str], id: str, name: str) -> None:
    # Windows would give s01 and S01 the same folder.
    if roster.get(id) != name and id.lower() in map(str.lower, roster):
        raise ValueError(tr("Two students in the roster have the id {id}.", id=id))
    roster[id] = name
