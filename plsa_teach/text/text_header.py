"""Whether a file of texts is a table, and which row is its header."""

import re
from itertools import dropwhile, pairwise
from statistics import fmean, median, mode, multimode

from plsa_teach.language import tr
from plsa_teach.messages import some
from plsa_teach.text.grid import NO_HEADER, Grid, Row, text_grid
from plsa_teach.text.headings import QUESTION, TEXT, is_heading, is_value, known_headings
from plsa_teach.text.numerals import YEAR
from plsa_teach.text.table import SEPARATORS, TOP_ROWS, header_in_doubt, is_labelled, key
from plsa_teach.views.style import text_width


def separators(text: str) -> str:
    """Those that may part the cells. In a file of a single column, commas belong to the texts."""
    first = text[:200].lstrip("\n ").split("\n")[0]
    clauses = first.split("，")
    if known_headings(clauses) > 1 and any(is_heading(TEXT, clause) for clause in clauses):
        return "，"
    grid, spaced = _sample(text, SEPARATORS)
    widths = {len(row.cells) for row in dropwhile(lambda row: row.is_lone, grid.rows)}
    if is_heading(TEXT, first) and grid.separator != "\t":  # A lone heading, or else a title.
        return SEPARATORS if _has_headings(grid.rows) else ""
    sentences = spaced and len(widths) > 1 and not _has_headings(grid.rows, likely=True)
    return "" if sentences else SEPARATORS


def is_table(text: str) -> bool:
    """Whether nearly all lines have equally many tabs, or the lines fit under a plain header."""
    grid, spaced = _sample(text, separators(text))
    if sum(not row.is_lone for row in grid.rows) < 2:
        return False
    if grid.separator == "\t":
        widths = [row.width for row in grid.rows]
        return widths.count(mode(widths)) > 0.8 * len(widths) or _has_headings(grid.rows)
    fits = max(len(row.cells) for row in grid.rows) == len(first_full(grid.rows).cells)
    return fits and not spaced and _has_headings(grid.rows)


def first_full(rows: list[Row], named: str | None = None) -> Row:
    """The first row that reaches as far as rows usually do and is no title."""
    rows = rows[:TOP_ROWS]
    usual = max(multimode(len(row.cells) for row in rows))
    full = [row for row in rows if len(row.cells) >= usual]
    titles = [row for row in full[:6] if is_labelled(row) and row.cells[0][-1] in ":："]
    first = next((row for row in full[:6] if row not in titles), full[0])
    # Known headings may end short of the others, or follow a title that is marked as one.
    for row, following in pairwise(rows[: rows.index(first) + 6]):
        needed = len([*filter(None, row.cells)]) / 2 if row > first else 0
        headed = key(named) in map(key, row.cells) if named else known_headings(row.cells) > needed
        if headed and (row >= first or not (row.is_lone or (is_labelled(row) and not named))):
            return row
        if row >= first and not is_labelled(row) and following.number == row.number + 1:
            break
    return first


def find_header(grid: Grid, named: str | None) -> Row:
    """The first full row. If that reads as a document, a shorter row just above it, or none."""
    first, rows = first_full(grid.rows, named), grid.rows[:TOP_ROWS]
    at = rows.index(first)
    for second in rows[at + 1 : at + 2] if not named else ():
        if first.is_lone and key("".join(second.cells)) in ("text", "文本"):  # No one answers so.
            return second
        if _is_header(second, []) and known_headings(second.cells) > known_headings(first.cells):
            raise header_in_doubt(grid, second)
    for row in [first, *rows[:at][-1:]]:
        below = rows[rows.index(row) + 1 :]
        if named or _is_header(row, below):
            return row
        if _may_be_header(row, below):
            message = tr(
                "{file}: took row {row} ({cells}) for the header. If it is a document, pass "
                "header=None."
            )
            grid.warn(message, row=row.number, cells=some(row.cells))
            return row
    return NO_HEADER


def _has_headings(rows: list[Row], likely: bool = False) -> bool:
    first = first_full(rows)
    below = rows[rows.index(first) + 1 : TOP_ROWS]
    headed = _is_header(first, below) or (likely and _may_be_header(first, below))
    return headed and len(first.cells) > 1


def _is_header(row: Row, below: list[Row]) -> bool:
    """It has more known headings than values, or has neither and tops a column of values."""
    known, values = known_headings(row.cells), sum(map(is_value, row.cells))
    if row.cells[-values:] == tuple(map(str, range(values))) and not any(row.cells[:-values]):
        return True  # pandas heads its columns 0, 1, 2 if they have no names.
    if known or values or not below:
        return known > values
    shares = (fmean(is_value(other.cell(j)) for other in below) for j in range(len(row.cells)))
    # An empty cell may be a missing value, unless no other is missing.
    return any(share == 1 or (share > 0.5 and row.cells[j]) for j, share in enumerate(shares))


def _may_be_header(row: Row, below: list[Row]) -> bool:
    """No cell is like one below it, and it is short or holds its column's only question."""
    columns = [(cell, [r.cell(j) for r in below if r.cell(j)]) for j, cell in enumerate(row.cells)]
    if not below or any(_likeness(cell) in map(_likeness, column) for cell, column in columns):
        return False
    for cell, column in columns:
        questions = list(filter(QUESTION.fullmatch, column))
        if QUESTION.fullmatch(cell) and len(questions) <= len(column) / 10:
            return True
    usual = median(max(map(len, other.cells)) for other in below)
    terse = not row.is_lone and max(map(text_width, row.cells)) <= 12
    return terse or max(map(len, row.cells)) <= min(20, usual / 2)


def _likeness(cell: str) -> str:
    """Years are alike, and so are other values. So 2020 can head a column of amounts."""
    return "2000" if YEAR.fullmatch(cell) else "0" if is_value(cell) else cell


def _sample(text: str, separators: str) -> tuple[Grid, bool]:
    """The first rows, and whether a space follows each separator, as it does in a sentence."""
    top = text[: text.find("\n", 20_000) + 1] or text
    top = re.sub(r'"[^"]*"?', lambda cell: re.sub(r'["\t;,|\n]', "", cell[0]), top)
    grid = text_grid("", top, separators)
    mark = grid.separator
    return grid, mark in ",;" and not re.search(rf"{mark}[^ \d]|\D{mark}\d", top)
