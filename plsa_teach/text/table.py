"""A table's header, and the rows below it."""

import re
from collections.abc import Callable
from itertools import pairwise
from numbers import Integral
from statistics import multimode

from plsa_teach.language import tr, tr_later
from plsa_teach.messages import some
from plsa_teach.text.files import PathLike, decoded, locate
from plsa_teach.text.grid import NO_HEADER, WORKBOOKS, Grid, Row, text_grid, workbook_grid

Header = int | str | None  # A row's number, "auto", or None for a table without one.
Column = str | int

SEPARATORS = "\t;,|"
TOP_ROWS = 200  # The rows that decide a table's layout.
_RULE = re.compile(r"[-=:+|\s]*|```\w*")
_LABELLED = re.compile(r"# |[^\d:：]{1,20}[:：]")


def table_grid(
    path: PathLike, sheet: str | None = None, encoding: str | None = None, limit: int | None = None
) -> Grid:
    """The cells of a workbook, or of a text file with any common separator."""
    if (file := locate(path)).is_dir():
        message = tr("{file} is a folder. Give a table, or use read_texts for texts.")
        raise ValueError(message.format(file=file))
    if file.suffix.lower() in WORKBOOKS:
        return workbook_grid(file, sheet)
    text = decoded(file, encoding, limit)
    if re.search(r"，\s*\d+\s*(?:[,，]|$)", text, re.MULTILINE):  # It may mix both kinds of comma.
        text = text.replace("，", ",")
    return text_grid(file.name, text, SEPARATORS + "；，", last_resort=" ")


def read_rows(path: PathLike) -> list[tuple[str, ...]]:
    """The filled rows of a table, titles and header included."""
    return [row.cells for row in table_grid(path).rows]


def split(grid: Grid, header: Header, find: Callable[[], Row]) -> tuple[Row, list[Row]]:
    """The header that the user names, or else the one that `find` gives, and the rows below it."""
    if not grid.rows or header is None:
        top = NO_HEADER
    elif header == "auto":
        top = find()
    else:
        named = (row for row in grid.rows if row.number == header)
        if (top := next(named, NO_HEADER)) is NO_HEADER:
            message = tr(
                "{file} has no filled row {header!r}. Give header= the number of a row, counted "
                "from 1, or None if the table has no header."
            )
            raise grid.error(message, header=header)
    body = []
    for row in grid.rows:
        if row.number < top.number:
            grid.drop_rows([row], tr_later("above the header"))
        elif row.number == top.number:
            grid.drop_rows([row], tr_later("the header"))
        elif row.cells == top.cells and any(row.cells[:-1]):  # A lone cell may be an answer.
            grid.drop_rows([row], tr_later("the header again"))
        elif (grid.separator == "|" or row.cells[-1].startswith("```")) and is_rule(row):
            grid.drop_rows([row], tr_later("a note or a ruled line"))
        else:
            body.append(row)
    return top, body


def first_full(rows: list[Row], has_heading: Callable[[Row], bool] = lambda row: False) -> Row:
    """The first row that reaches as far as rows usually do, and is not a title."""
    rows = rows[:TOP_ROWS]
    usual = max(multimode(len(row.cells) for row in rows))
    full = [r for r in rows if len(r.cells) >= usual or (any(r.cells[:-1]) and has_heading(r))]
    # A title as wide as the table is labelled or set off, and known headings follow it.
    for row, following in pairwise(full[:6]):
        if has_heading(row) or not (is_labelled(row) or following.number > row.number + 1):
            break
        if has_heading(following):
            return following
    return full[0]


def is_labelled(row: Row) -> bool:
    """It begins "# " or "Exported:", and is no row of headings such as "Name:", "Answer:"."""
    return bool(_LABELLED.match(row.cells[0])) and not row.cells[-1].endswith((":", "："))


def is_rule(row: Row) -> bool:
    """A ruled line or a fence of Markdown."""
    return len(row.cells[-1]) > 2 and all(map(_RULE.fullmatch, row.cells))


def key(heading: str) -> str:
    return re.sub(r"[\s_-]+", "", heading).casefold()


def position(grid: Grid, header: Row, column: Column) -> int:
    """The column with this heading, or this part of one, or this number counted from 1."""
    matches = []
    if isinstance(column, str):
        wanted, keys = key(column), list(map(key, header.cells))
        matches = [j for j, heading in enumerate(keys) if heading == wanted]
        # A survey's headings are whole questions. One letter is more likely Excel's column name.
        if not matches and (len(wanted) > 1 or not wanted.isascii()):
            matches = [j for j, heading in enumerate(keys) if wanted in heading]
    elif isinstance(column, Integral) and any(len(row.cells) >= column > 0 for row in grid.rows):
        matches = [column - 1]
    if len(matches) == 1:
        return matches[0]
    message = tr(
        "{file} does not have exactly one column {column!r}. Its first row is {cells}. "
        "Give a heading, or a number counted from 1; header= names the row of the headings."
    )
    cells = [cell[:20] for cell in header.cells or grid.rows[0].cells]
    raise grid.error(message, column=column, cells=some(cells, 20))
