"""Whether a file of texts is a table, and which row is its header."""

import re
from itertools import dropwhile, pairwise, zip_longest
from statistics import fmean, median, mode, multimode

from plsa_teach.language import tr
from plsa_teach.messages import some
from plsa_teach.text.grid import NO_HEADER, Grid, Row, text_grid
from plsa_teach.text.headings import QUESTION, TEXT, is_heading, is_value, known_headings, words
from plsa_teach.text.numerals import YEAR
from plsa_teach.text.table import SEPARATORS, TOP_ROWS, header_in_doubt, is_labelled, key
from plsa_teach.views.style import text_width

SURVEYMONKEY = "Open-Ended Response"  # What it writes under a question.
# R's write.table parts cells with spaces, and quotes every heading and text.
_R_CELL = r'(?:"(?:[^"\\]|\\.)*"|[-+.:\de]+|NA|TRUE|FALSE)'
_R_TABLE = re.compile(rf'"[\w.]+"(?: "[\w.]+")*\n{_R_CELL}(?: {_R_CELL})+$', re.MULTILINE)


def separators(text: str) -> str:
    """Those that may part the cells. In a file of a single column, commas belong to the texts."""
    if _R_TABLE.match(text):
        return " "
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
    if (marks := separators(text)) == " ":  # Only R's tables are split at spaces.
        return True
    grid, spaced = _sample(text, marks)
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
    """The first full row. If that reads as a document, a shorter row above it, or none."""
    first, rows = first_full(grid.rows, named), grid.rows[:TOP_ROWS]
    at = rows.index(first)
    if _is_upper_tier(first, rows[at + 1 :]):
        tiers = zip_longest(first.cells, rows[at + 1].cells, fillvalue="")
        cells = tuple(lower if lower not in ("", SURVEYMONKEY) else upper for upper, lower in tiers)
        return Row(first.number + 1, cells, max(first.width, len(cells)))
    for second in rows[at + 1 : at + 2] if not named else ():
        if first.is_lone and key("".join(second.cells)) in ("text", "文本"):  # No one answers so.
            return second
        if _is_header(second, []) and known_headings(second.cells) > known_headings(first.cells):
            raise header_in_doubt(grid, second)
    for row in rows[at::-1]:
        below = rows[rows.index(row) + 1 :]
        if named or ((headed := _is_header(row, below)) and not _holds_prose(row, below)):
            return row
        if headed or _may_be_header(row, below):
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
    return _tops_values(row, below)


def _tops_values(row: Row, below: list[Row]) -> bool:
    # An empty cell is a missing value, unless it tops an index, whose values all differ.
    if not row.cells[0] and len({r.cell(0) for r in below if is_value(r.cell(0))}) == len(below):
        return True
    filled = (j for j, cell in enumerate(row.cells) if cell)
    return any(fmean(is_value(other.cell(j)) for other in below) > 0.5 for j in filled)


def _is_upper_tier(row: Row, below: list[Row]) -> bool:
    """A merged heading leaves a gap or repeats itself, and the next row has short headings."""
    if len(below) < 2 or (lower := below[0]).number > row.number + 1:
        return False
    spanned = (j for j in range(1, len(lower.cells)) if row.cell(j) in ("", row.cell(j - 1)))
    if not any(map(lower.cell, spanned)) or any(map(is_value, row.cells + lower.cells)):
        return False
    # One known heading may be an answer, such as "review".
    headed = known_headings(lower.cells) > 1 or _tops_values(lower, below[1:])
    return headed and not _holds_prose(lower, below[1:])


def _holds_prose(row: Row, below: list[Row]) -> bool:
    """It has no known heading, and a statement at least half as long as the texts below it."""
    return not known_headings(row.cells) and any(
        words(cell) >= max(4, median([words(other.cell(j)) for other in below] or [0]) / 2)
        for j, cell in enumerate(row.cells)
        if not QUESTION.fullmatch(cell)
    )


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
