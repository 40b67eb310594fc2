"""Find the header, the labels and the counts of a table, among titles, notes and row numbers."""

import re
from collections.abc import Iterable
from itertools import compress, count, islice, takewhile
from statistics import mode

from plsa_teach.language import tr, tr_later
from plsa_teach.text.grid import NO_HEADER, NO_SEPARATOR, Grid, Row
from plsa_teach.text.numerals import YEAR, is_number
from plsa_teach.text.table import (
    TOP_ROWS,
    Column,
    Header,
    header_in_doubt,
    is_labelled,
    is_rule,
    position,
    split,
)

_WORDS = (
    r"(?:index |key ?)?words?|terms?|tokens?|vocab(?:ulary)?|w"
    r"|单词|词[语汇项条]?|(?:关键|索引|高频|特征)词"
)
_DOCUMENTS = r"(?:doc(?:ument)?s?|texts?|files?|文档|文本|文章|文件)[ _]?(?:id|name|名称?|编号)?"
WORD_HEADING = re.compile(rf"(?i)(?:{_WORDS})(?:\s*[\\/×].*)?")
DOCUMENT_HEADING = re.compile(f"(?i){_DOCUMENTS}")
_CORNER = re.compile(f"{WORD_HEADING.pattern}|{_DOCUMENTS}")
_ID_HEADING = re.compile(r"(?i)(?:word|term)?[ _]?id|[序编行]号|rank|排[名序]")
_NOTE_HEADING = re.compile(r"(?i)remarks?|notes?|comments?|备注|说明|注释?|词性")
_NOTE = re.compile(r"^#|[:：]|\S \S+ \S")
_ANY_SEPARATOR = re.compile(r"[\s,;|，；、]+")


def header_and_body(grid: Grid, header: Header) -> tuple[Row, list[Row]]:
    """The rows of counts, and above them a header that has a cell for each of their columns."""
    counted = list(filter(_holds_counts, grid.rows[:TOP_ROWS]))
    if not counted:
        message = tr(
            "{file} holds no table of counts, with a row for each word and a column for each "
            "document. For texts, use read_texts."
        )
        raise grid.error(message)
    margin = mode(next(j for j, cell in enumerate(row.cells) if cell) for row in counted[::-1])
    top, body = split(grid, header, lambda: _header(grid, counted, margin))
    _refuse_unsplit_rows(grid, body, max(len(row.cells) for row in counted) - margin)
    # Before the first number, a row with no word gives units. With no header, any is a title.
    wordy = takewhile(lambda row: not any(map(is_number, set(row.cells) - {"-"})), body)
    notes = [row for row in wordy if not (top.cells and row.cell(margin))] + _notes(body)
    grid.drop_rows(left_out := dict.fromkeys(notes), tr_later("a note or a ruled line"))
    if not (body := [row for row in body if not left_out or row not in left_out]):
        raise grid.error(tr("{file} has a header but no rows of counts."))
    # R, and tables lined up with spaces, leave out the corner and not just its text.
    longer = sum(len(row.cells) == len(top.cells) + 1 for row in body)
    if top.cell(0) and not any(map(_CORNER.fullmatch, top.cells[:2])) and longer > len(body) / 2:
        top = Row(top.number, ("", *top.cells))
    # pandas prints the name of its index, the true corner, on a line of its own.
    signs = grid.separator == " ", not top.cell(0), bool(_CORNER.fullmatch(body[0].cell(0)))
    if sum(signs) > 1 and top.cells and len(body[0].cells) == 1 < len(body):
        top = Row(top.number, (*body[0].cells, *top.cells[1:]))
        grid.drop_rows([body.pop(0)], tr_later("the header"))
    return top, body


def label_and_count_columns(
    grid: Grid, header: Row, body: list[Row], ignore: Iterable[Column], flip: bool
) -> tuple[int | None, list[int]]:
    """The position of the rows' labels, if they have any, and those of the counts."""
    ignored = {position(grid, header, column) for column in ignore if column is not None}
    width = len(header.cells)
    used = [j for j in range(width) if header.cell(j) or any(row.cell(j) for row in body)]
    used += sorted({j for row in body for j in compress(count(width), row.cells[width:])})
    label = _label_column(header, body[:TOP_ROWS], [j for j in used if j not in ignored])
    counts = []
    for j in (j for j in used if j != label):
        heading, cells = header.cell(j), (row.cell(j) for row in body)
        numbering = (
            not flip and _ID_HEADING.fullmatch(heading) and _all_differ([*filter(None, cells)])
        )
        if j in ignored:
            grid.dropped.add("column", j + 1, tr_later("named in ignore="), heading)
        elif _NOTE_HEADING.fullmatch(heading) and not any(map(is_number, cells)):
            grid.dropped.add("column", j + 1, tr_later("a note or a ruled line"), heading)
        elif numbering or j < (label or 0) < used[-1]:
            grid.dropped.add("column", j + 1, tr_later("row numbers"), heading)
            if heading:
                grid.warn(tr("{file}: left out the row numbers headed {name}."), name=heading)
        else:
            counts.append(j)
    return label, counts


def _header(grid: Grid, counted: list[Row], margin: int) -> Row:
    """The fullest row of names at or above the first full row of counts; of equals, the first."""
    full = max(len(row.cells) for row in counted)
    first = next(row for row in counted if len(row.cells) == full)

    def has_corner(row: Row) -> bool:
        corner = row.cell(margin)
        return not corner or bool(_CORNER.fullmatch(corner) or _ID_HEADING.fullmatch(corner))

    def holds_names(row: Row) -> bool:
        if not _holds_counts(row):
            return len(row.cells) > margin + 1 and 2 * len(row.cells) >= full and not is_rule(row)
        names = [cell for cell in row.cells[margin + 1 :] if cell]
        years = len(names) > 1 and all(map(YEAR.fullmatch, names))
        return _all_differ(names) and (years or has_corner(row))

    def merit(row: Row) -> tuple[int, ...]:
        corner = bool(row.cell(margin))
        filled = min(sum(map(bool, row.cells)) + (not corner), full - margin)
        named = has_corner(row) * len(row.cells)
        return not is_labelled(row), filled, not _holds_counts(row), named, corner

    end = grid.rows.index(first) + 1
    for row in grid.rows[end : end + 1]:  # "Homework, 3" may be a title, if it is set off.
        end += row.number > first.number + 1 and has_corner(row) and not _holds_counts(row)
    rows = list(filter(holds_names, grid.rows[:end]))
    top = max(rows, key=merit, default=NO_HEADER)
    if top == first and top.cell(margin):  # It may be counts, under a header with no corner.
        rivals = (row for row in rows if (row.number, len(row.cells)) == (top.number - 1, full - 1))
        if not all(map(is_labelled, rivals)):
            raise header_in_doubt(grid, top)
    return top


def _refuse_unsplit_rows(grid: Grid, body: list[Row], width: int) -> None:
    """Typed with another separator, "owl 1 0 2" would pass for a note or for a word."""
    for row in body:
        if row.is_lone or (row.width < width and grid.separator != NO_SEPARATOR):
            first = next(filter(None, row.cells))
            if not _ANY_SEPARATOR.search(first) or is_labelled(row):
                continue
            parts = _ANY_SEPARATOR.split(" ".join(filter(None, row.cells)))
            if len(parts) >= width > 1 and all(map(str.isdecimal, parts[1 - width :])):
                message = tr(
                    "{file}, row {row}: {cell!r} is one cell, but seems to hold counts. Separate "
                    "them as in the other rows, or delete the row if it is a note."
                )
                raise grid.error(message, row=row.number, cell=first[:40])


def _label_column(header: Row, rows: list[Row], used: list[int]) -> int | None:
    """The first column if it is headed "word" or the like, or else the first of mostly words."""
    if not used or _CORNER.fullmatch(header.cell(used[0])):
        return used[0] if used else None
    for j in used:
        numbers = [is_number(row.cells[j]) for row in rows if row.cell(j)]
        if numbers and sum(numbers) <= len(numbers) / 2:
            return j
    first = used[0]  # Words such as 2008 are numbers too.
    words = any(row.cell(first) and not is_number(row.cell(first)) for row in rows)
    return first if words or (header.cells and not header.cell(first)) else None


def _notes(rows: list[Row]) -> list[Row]:
    """A lone cell is a word that never occurs, unless it reads as a note or is set off below."""
    lone = [row.is_lone and not is_number(row.cells[-1]) for row in rows]
    last = len(rows) - len(list(takewhile(bool, reversed(lone))))
    gaps = (i for i in range(max(last, 1), len(rows)) if rows[i].number > rows[i - 1].number + 1)
    noted = [r for i, r in enumerate(rows) if is_rule(r) or (lone[i] and _NOTE.search(r.cells[-1]))]
    return noted + rows[next(gaps, len(rows)) :]


def _holds_counts(row: Row) -> bool:
    """Whether at least half of the filled cells after its first are numbers."""
    cells = list(islice(filter(None, row.cells), 100))
    cells = cells[1:] or cells * (len(row.cells) > 1)
    return 0 < len(cells) <= 2 * sum(map(is_number, cells))


def _all_differ(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells)
