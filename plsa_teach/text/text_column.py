"""The rows of documents in a table, and the column that holds their texts."""

from heapq import nlargest
from statistics import fmean

from plsa_teach.language import tr, tr_later
from plsa_teach.messages import some
from plsa_teach.text.grid import Grid, Row
from plsa_teach.text.headings import ENDS_AS_OTHER, PARTLY_TEXT, TEXT, is_heading, words
from plsa_teach.text.table import TOP_ROWS, TOTAL, Column, Header, key, position, split
from plsa_teach.text.text_header import SURVEYMONKEY, find_header, first_full

# What 问卷星, Excel and Scopus write where there is no text.
_NO_TEXT = frozenset(["(空)", "（空）", "(跳过)", "（跳过）", "#N/A", "[No abstract available]"])


def text_table(
    grid: Grid, header: Header, column: Column | None, name_column: Column | None
) -> tuple[Row, list[Row], int]:
    """The header, the rows of documents, and the position of their texts."""
    named = next((name for name in (column, name_column) if isinstance(name, str)), None)
    top, body = split(grid, header, lambda: find_header(grid, named))
    grid.drop_rows(more := _more_header(top, body), tr_later("the header"))
    body = body[len(more) :]
    if not body:
        raise grid.error(tr("{file} holds no text."))
    first = top if top.cells else first_full(body)
    long = [row for row in body if row.width > first.width and row.cells[len(first.cells) :]]
    if grid.separator in "\t " and top.cells and all(row.cell(top.width) for row in body):
        top = top._replace(cells=("", *top.cells))  # R writes no heading above its row names.
    elif grid.separator in ",;|， " and long:
        message = tr(
            "{file}: row {row} has more cells than the first. Put double quotation marks "
            "round any text that contains {separator!r}, or give every column a heading."
        )
        raise grid.error(message, row=long[0].number, separator=grid.separator)
    chosen = _text_column(grid, top, body) if column is None else position(grid, top, column)
    if not body[-1].cell(chosen) and TOTAL.fullmatch(body[-1].cells[0]):
        grid.drop_rows([body.pop()], tr_later("totals"))
    return top, body, chosen


def text_in(row: Row, column: int) -> str:
    cell = row.cell(column)
    return "" if cell in _NO_TEXT else cell


def _more_header(top: Row, body: list[Row]) -> list[Row]:
    """Qualtrics and SurveyMonkey write one or two more rows of headings."""
    if body[1:] and body[1].cell(0).startswith('{"ImportId"'):
        return body[:2]
    qualtrics = key(top.cell(0)) == "startdate" and body and body[0].cell(0) == "Start Date"
    return body[:1] if qualtrics or (body and SURVEYMONKEY in body[0].cells) else []


def _text_column(grid: Grid, header: Row, body: list[Row]) -> int:
    """The one column of prose under a known heading, or else the one column of prose."""
    longest = nlargest(20, body, key=lambda row: len("".join(row.cells)))  # Answers may be few.
    sample = list(dict.fromkeys(body[:: len(body) // TOP_ROWS + 1] + longest))
    columns = range(max(len(row.cells) for row in [header, *sample]))
    cells = [[text[:1000] for row in sample if (text := text_in(row, j))] for j in columns]
    length = [fmean(map(words, set(column))) if column else 0 for column in cells]
    varied = [len(set(column)) > min(10, len(column) / 2) for column in cells]
    worded = {j for j in columns if length[j] > 0.5}
    possible = {j for j in worded if not is_heading(ENDS_AS_OTHER, header.cell(j))}
    prose = {j for j in possible if length[j] >= 2 and varied[j]}
    known = {
        j for j in columns if is_heading(TEXT, header.cell(j)) and (j in worded or not cells[j])
    }
    partly = {j for j in possible if is_heading(PARTLY_TEXT, header.cell(j))}
    # A known heading over short, repeated or no answers settles nothing, but is a choice.
    choices = sorted((known or partly) & prose or known | partly | prose or possible)
    size = [fmean(map(len, column or [""])) for column in cells]
    choices += [j for j in sorted(prose) if size[j] > 4 * max(size[k] for k in choices)]
    if not worded:
        raise grid.error(tr("{file} holds no column of texts. For counts, use read_counts."))
    if len(choices) != 1 or not cells[choices[0]]:
        message = tr("{file}: which column holds the texts? Pass column= with one of {columns}.")
        listed = dict.fromkeys([*choices, *sorted(worded)])
        raise grid.error(message, columns=some([repr(header.cell(j) or j + 1) for j in listed], 20))
    if not header.cells and len(worded) > 1:
        message = tr(
            "{file} has no header, so column {number} was taken for the texts. Pass column= to "
            "choose, and header=1 if the first row is the header."
        )
        grid.warn(message, number=choices[0] + 1)
    return choices[0]
