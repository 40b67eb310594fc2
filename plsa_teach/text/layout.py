"""Find the header, the labels and the counts of a table, among titles, notes and row numbers."""

import re
from collections.abc import Callable
from itertools import takewhile
from statistics import mode

from plsa_teach.language import tr, tr_later
from plsa_teach.text.grid import NO_HEADER, Grid, Row
from plsa_teach.text.numerals import YEAR, is_number
from plsa_teach.text.table import TOP_ROWS, Column, Header, is_labelled, is_rule, position, split

WORD_HEADING = re.compile(
    r"(?:(?:index |key ?)?words?|terms?|tokens?|vocab(?:ulary)?|w|单词|词[语汇项条]?|关键词|索引词)"
    r"(?:\s*[\\/×].*)?",
    re.IGNORECASE,
)
DOCUMENT_HEADING = re.compile(
    r"(?:doc(?:ument)?s?|texts?|files?|文档|文本|文章|文件)[ _]?(?:id|name|名称?|编号)?",
    re.IGNORECASE,
)
_NOTE = re.compile(r"^#|[:：]|\S \S+ \S")
_NOTE_HEADING = re.compile(r"remarks?|notes?|comments?|备注|说明|注释?|词性", re.IGNORECASE)
_ID_HEADING = re.compile(r"(?:word|term)?[ _]?id|[序编行]号", re.IGNORECASE)
# After the column of words, these could name documents, as in "Yes" and "No".
_NUMBER_HEADING = re.compile(
    rf"|#|no\.?|nr\.?|index|rank|row|unnamed: 0|排[名序]|{_ID_HEADING.pattern}", re.IGNORECASE
)


def header_and_body(grid: Grid, header: Header) -> tuple[Row, list[Row]]:
    """The rows of counts, and above them a header that has a cell for each of their columns."""
    if not any(map(_holds_counts, grid.rows[:TOP_ROWS])):
        message = tr(
            "{file} holds no table of counts, with a row for each word and a column for each "
            "document. For texts, use read_texts."
        )
        raise grid.error(message)
    top, body = split(grid, header, lambda: _header(grid.rows[:TOP_ROWS]))
    if not top.cells:
        titles = list(takewhile(lambda row: not any(map(is_number, row.cells)), body))
        grid.drop_rows(titles, tr_later("a note or a ruled line"))
        body = body[len(titles) :]
    elif body and not body[0].cell(_margin(body)) and not re.search(r"\d", "".join(body[0].cells)):
        grid.drop_rows([body.pop(0)], tr_later("the header"))  # Its second line, such as units.
    body = _without_notes(grid, body)
    if not body:
        raise grid.error(tr("{file} has a header but no rows of counts."))
    # R, and tables lined up with spaces, leave out the corner and not just its text.
    longer = sum(len(row.cells) == len(top.cells) + 1 for row in body)
    if top.cell(0) and not any(map(_is_corner, top.cells)) and longer > len(body) / 2:
        top = Row(top.number, ("", *top.cells))
    return top, body


def label_and_count_columns(
    grid: Grid, header: Row, body: list[Row], ignore: list[Column]
) -> tuple[int | None, list[int]]:
    """The position of the rows' labels, if they have any, and those of the counts."""
    unnamed = {j for j in range(max(len(row.cells) for row in body)) if not header.cell(j)}
    filled = {j for j in unnamed if any(row.cell(j) for row in body)}
    used = sorted(filled | {j for j, heading in enumerate(header.cells) if heading})

    def drop(j: int, reason: str) -> None:
        if j in used:
            used.remove(j)
            grid.dropped.add("column", j + 1, reason, header.cell(j))

    def cells(j: int) -> list[str]:
        return [row.cells[j] for row in body[:TOP_ROWS] if row.cell(j)]

    for column in ignore:
        drop(position(grid, header, column), tr_later("named in ignore="))
    for j in used[1:]:
        if _NOTE_HEADING.fullmatch(header.cell(j)) and not any(is_number(r.cell(j)) for r in body):
            drop(j, tr_later("a note or a ruled line"))
    _refuse_a_list(grid, [header.cell(j) for j in used])
    label = _label_column(header, used, cells)
    for j in [j for j in used if j != label]:
        # Without a header, numbers before the words are counts unless more follow the words.
        heading, before = header.cell(j), label is not None and j < label < used[-1]
        if not (_NUMBER_HEADING if before else _ID_HEADING).fullmatch(heading):
            continue
        numbers = [cell for cell in cells(j) if cell.isdecimal()]
        if len(set(numbers)) == len(numbers) > len(body[:TOP_ROWS]) / 2:
            drop(j, tr_later("row numbers"))
            if heading:
                grid.warn(tr("{file}: left out the row numbers headed {name}."), name=heading)
    return label, [j for j in used if j != label]


def _label_column(header: Row, used: list[int], cells: Callable[[int], list[str]]) -> int | None:
    """The first column if it is headed "word" or the like, or else the first that holds words."""
    if not used or _is_corner(header.cell(used[0])):
        return used[0] if used else None
    for j in used:
        if (column := cells(j)) and 2 * sum(map(is_number, column)) <= len(column):
            return j
    empty_corner = header.cells and not header.cell(used[0])
    return used[0] if empty_corner or not all(map(is_number, cells(used[0]))) else None


def _header(rows: list[Row]) -> Row:
    """The first row that is at least half as full as any row of counts, unless it is one."""
    margin = _margin(rows)
    size = {row: sum(map(bool, row.cells[margin + 1 :])) for row in rows if not is_rule(row)}
    fullest = max(size[row] for row in size if _holds_counts(row))
    row, *below = (row for row in size if 2 * size[row] >= fullest)
    # A title or a merged heading can be as full, but gives way to a plainer header just below.
    for following in below:
        corner, wider = following.cell(margin), size[following] > size[row]
        set_off = is_labelled(row) or following.number > row.number + 1
        if _holds_counts(following):
            title = set_off and not _is_corner(row.cell(margin)) if corner else wider
            gives_way = size[row] == 1 and title and _names_columns(following, margin)
        else:
            gives_way = wider or set_off or _is_corner(corner)
        if not gives_way:
            break
        row = following
    above = [other for other in rows[: rows.index(row)] if other.cells[margin + 2 :]]
    among_counts = _holds_counts(row) and any(map(_holds_counts, above))
    return row if _names_columns(row, margin) and not among_counts else NO_HEADER


def _names_columns(row: Row, margin: int) -> bool:
    """Documents may be named by years, or after a corner by other numbers that all differ."""
    indexed = _NUMBER_HEADING.fullmatch(row.cell(margin)) and not is_number(row.cell(margin + 1))
    start = margin + bool(indexed)
    corner, names = row.cell(start), [cell for cell in row.cells[start + 1 :] if cell]
    years = len(names) > 1 and all(map(YEAR.fullmatch, names))
    numbered = len(set(names)) == len(names) and (years or not corner or _is_corner(corner))
    return numbered or not _holds_counts(row)


def _margin(rows: list[Row]) -> int:
    """The column in which rows usually start."""
    starts = (next(j for j, cell in enumerate(row.cells) if cell) for row in rows[:TOP_ROWS])
    return mode(reversed(list(starts)))


def _is_corner(cell: str) -> bool:
    return bool(WORD_HEADING.fullmatch(cell) or DOCUMENT_HEADING.fullmatch(cell))


def _holds_counts(row: Row) -> bool:
    """Whether at least half of the cells after its first are numbers."""
    cells = list(filter(None, row.cells[:100]))
    cells = cells[1:] or cells * (len(row.cells) > 1) or list(filter(None, row.cells[100:]))
    return 0 < len(cells) <= 2 * sum(map(is_number, cells))


def _without_notes(grid: Grid, rows: list[Row]) -> list[Row]:
    """A label with no count is a word that never occurs, unless it reads as a note."""

    def alone(row: Row) -> bool:
        return not any(row.cells[:-1]) and not is_number(row.cells[-1])

    last = len(rows) - len(list(takewhile(alone, reversed(rows))))
    # Below the last count, an empty row sets off the notes.
    gaps = (i for i in range(max(last, 1), len(rows)) if rows[i].number > rows[i - 1].number + 1)
    end, kept = next(gaps, len(rows)), []
    for i, row in enumerate(rows):
        if i >= end or is_rule(row) or (alone(row) and _NOTE.search(row.cells[-1])):
            grid.drop_rows([row], tr_later("a note or a ruled line"))
        else:
            kept.append(row)
    return kept


def _refuse_a_list(grid: Grid, headings: list[str]) -> None:
    """With numbered documents, rows of (word, document, count) would pass for two documents."""
    kinds = WORD_HEADING, DOCUMENT_HEADING
    if len(headings) <= 4 and all(any(map(kind.fullmatch, headings)) for kind in kinds):
        message = tr(
            "{file} lists one word, document and count in each row. Make it a pivot table, "
            "with a row for each word and a column for each document."
        )
        raise grid.error(message)
