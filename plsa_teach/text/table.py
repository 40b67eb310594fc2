"""What the readers of tables share: a file's cells, `header=` and the names of columns."""

import re
from collections.abc import Callable
from numbers import Integral

from plsa_teach.language import tr, tr_later
from plsa_teach.messages import some
from plsa_teach.text.files import PathLike, decoded, locate
from plsa_teach.text.grid import NO_HEADER, WORKBOOKS, Grid, Row, text_grid, workbook_grid

Header = int | str | None  # A row's number, "auto", or None for a table without one.
Column = str | int

SEPARATORS = "\t;,|"
TOP_ROWS = 200  # The rows that decide a table's layout.
TOTAL = re.compile(
    r"(?i)(?:(?:grand|row|column|word)[ _])?(?:totals?|sums?|all|mean|average|avg)[:：]?"
    r"|[合总共小]\s*计[:：]?|总[和数]|求和|汇总|平均[值数]?|均值|σ|∑|n\([dw]\w*\)"
)
_RULE = re.compile(r"[-=:+|\s]{3,}|```\w*|")  # A ruled line, or a fence of Markdown.
_LABELLED = re.compile(r"# |[^\d:：]{1,20}[:：]")


def table_grid(
    path: PathLike,
    sheet: str | None = None,
    encoding: str | None = None,
    limit: int | None = None,
    zeros: bool = False,
) -> Grid:
    """The cells of a workbook, or of a text file with any common separator."""
    if (file := locate(path)).is_dir():
        message = tr("{file} is a folder. Give a table, or use read_texts for texts.")
        raise ValueError(message.format(file=file))
    if file.suffix.lower() in WORKBOOKS:
        return workbook_grid(file, sheet, zeros)
    text = decoded(file, encoding, limit)
    if re.search(r"，\s*\d+\s*(?:[,，]|$)", text, re.MULTILINE):  # It may mix both kinds of comma.
        text = text.replace("，", ",")
    return text_grid(file.name, text, SEPARATORS + "；，", last_resort=" ")


def split(grid: Grid, header: Header, find: Callable[[], Row]) -> tuple[Row, list[Row]]:
    """The header that the user names, or else the one that `find` gives, and the rows below it."""
    if not grid.rows or header is None:
        top = NO_HEADER
    elif header == "auto":
        top = find()
    elif not (top := next((row for row in grid.rows if row.number == header), NO_HEADER)).cells:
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
        elif row.cells == top.cells and not row.is_lone:  # A lone cell may be an answer.
            grid.drop_rows([row], tr_later("the header again"))
        elif (grid.separator == "|" or row.cells[-1].startswith("```")) and is_rule(row):
            grid.drop_rows([row], tr_later("a note or a ruled line"))
        else:
            body.append(row)
    return top, body


def header_in_doubt(grid: Grid, row: Row) -> ValueError:
    message = tr(
        "{file}: row {row} ({cells}) may or may not be the header. Give header= the number of "
        "the header's row, or None if the table has no header."
    )
    return grid.error(message, row=row.number, cells=some(row.cells))


def is_labelled(row: Row) -> bool:
    """It begins "# " or "Exported:", and is no row of headings such as "Name:", "Answer:"."""
    return bool(_LABELLED.match(row.cells[0])) and not row.cells[-1].endswith((":", "："))


def is_rule(row: Row) -> bool:
    return all(map(_RULE.fullmatch, row.cells))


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
