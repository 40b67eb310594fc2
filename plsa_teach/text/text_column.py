"""Find the header and the column of texts in a table."""

import re
from statistics import fmean, median

from plsa_teach.language import tr, tr_later
from plsa_teach.messages import some
from plsa_teach.text.grid import NO_HEADER, Grid, Row
from plsa_teach.text.numerals import YEAR, is_number
from plsa_teach.text.table import TOP_ROWS, Column, Header, first_full, key, position, split
from plsa_teach.text.tokens import HAN, LINK, simplified

_TEXT = (
    r"(?<![a-z])(?:text|content|body|abstract|review|comment|message|feedback|essay|sentence"
    r"|document|answer|response|suggestion|tweet)s?(?![a-z])"
    r"|文本|内容|正文|摘要|评论|评价|评语|留言|弹幕|反馈|建议|意见|回答|文档|句子"
)
# "AB" is Web of Science's abstract.
_TEXT_HEADING = re.compile(rf"(?:your |[你您]的|课程|商品|用户)?(?:(?:{_TEXT}) ?)+|ab")
# Columns about a text, as in "review date" or 评论者, are known by how their headings end.
_OTHER = re.compile(
    r"(?:.{0,30}(?<![a-z])|user|nick)(?:id|name|author|date|time|timestamp|e-?mail|address|type|url"
    r"|ip|link|label|[序编学]号|姓名|昵称|名称|用户名?|作者|日期|时间戳?|班级|类[型别]|链接|地址)s?"
    r"|(?:评论|评价|留言|回答)[者人数]"
)
_DATE = re.compile(r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?(?:[ T]\d.{0,24})?")
# What 问卷星, Excel and Scopus write where there is no text.
_NO_TEXT = frozenset(["(空)", "（空）", "(跳过)", "（跳过）", "#N/A", "[No abstract available]"])


def is_text_heading(cell: str) -> bool:
    return bool(_TEXT_HEADING.fullmatch(_plain(cell)))


def text_table(
    grid: Grid, header: Header, column: Column | None, name_column: Column | None
) -> tuple[Row, list[Row], int]:
    """The header, the rows of documents, and the position of their texts."""
    named = [name for name in (column, name_column) if isinstance(name, str)]
    top, body = split(grid, header, lambda: _header(grid, named))
    if body[1:] and body[1].cell(0).startswith('{"ImportId"'):  # Qualtrics has three header rows.
        grid.drop_rows(body[:2], tr_later("the header"))
        body = body[2:]
    if not body:
        raise grid.error(tr("{file} holds no text."))
    first = top if top.cells else first_full(body)
    long = [row for row in body if row.width > first.width and row.cells[len(first.cells) :]]
    if grid.separator == "\t" and top.cells and all(row.cell(top.width) for row in body):
        top = top._replace(cells=("", *top.cells))  # R writes no heading above its row names.
    elif grid.separator in ",;|" and long:
        message = tr(
            "{file}: row {row} has more cells than the first. Put double quotation marks "
            "round any text that contains {separator!r}, or give every column a heading."
        )
        raise grid.error(message, row=long[0].number, separator=grid.separator)
    chosen = _text_column(grid, top, body) if column is None else position(grid, top, column)
    return top, body, chosen


def text_in(row: Row, column: int) -> str:
    cell = row.cell(column)
    return "" if cell in _NO_TEXT else cell


def is_plainly_header(row: Row, below: list[Row]) -> bool:
    """It has more known headings than values, or a word above a column of numbers or dates."""
    known, values = _known_headings(row), sum(map(_is_value, row.cells))
    if known or values:
        return known > values
    columns = ([other.cell(j) for other in below if other.cell(j)] for j in range(len(row.cells)))
    return any(
        len(cells) > (len(below) / 2 if heading else len(below) - 1) and all(map(_is_value, cells))
        for heading, cells in zip(row.cells, columns, strict=True)
        if cells
    )


def _header(grid: Grid, named: list[str]) -> Row:
    """The first full row, unless it reads like the rows below it."""

    def has_heading(row: Row) -> bool:
        return key(named[0]) in map(key, row.cells) if named else _known_headings(row) > 0

    row = first_full(grid.rows, has_heading)
    below = [other for other in grid.rows[:TOP_ROWS] if other.number > row.number]
    if named:
        return row
    second = below[0] if below else row
    if is_plainly_header(second, []) and _known_headings(second) > _known_headings(row):
        message = tr(
            "{file}: row {row} ({cells}) could be the header or a document. Give header= the "
            "number of the header's row, or None if the table has no header."
        )
        raise grid.error(message, row=second.number, cells=some(second.cells))
    if is_plainly_header(row, below):
        return row
    if not below or _reads_as_document(row, below):
        return NO_HEADER
    message = tr(
        "{file}: took row {row} ({cells}) for the header. If it is a document, pass header=None."
    )
    grid.warn(message, row=row.number, cells=some(row.cells))
    return row


def _reads_as_document(row: Row, below: list[Row]) -> bool:
    """A cell is like one below it, or is a sentence that is not the only question."""
    for j, cell in enumerate(row.cells):
        column = [other.cell(j) for other in below if other.cell(j)]
        if _likeness(cell) in map(_likeness, column):
            return True
        questions = sum(other.endswith(("?", "？")) for other in column)
        if cell.endswith(("?", "？")) and questions <= len(column) / 10:
            return False
    usual = median(max(map(_words, other.cells)) for other in below)
    return max(map(_words, row.cells)) > (5 if any(row.cells[:-1]) else min(5, usual / 2))


def _text_column(grid: Grid, header: Row, body: list[Row]) -> int:
    """The one column with a known heading, or else the one that holds prose."""
    sample = body[:: len(body) // TOP_ROWS + 1]
    width = max(len(row.cells) for row in [header, *sample])
    cells = [[text[:200] for row in sample if (text := text_in(row, j))] for j in range(width)]
    words = [fmean(map(_words, set(column))) if column else 0 for column in cells]
    repeated = [len(set(column)) <= min(10, len(column) / 2) for column in cells]
    headings = [_plain(header.cell(j)) for j in range(width)]
    worded = {j for j in range(width) if words[j] > 0.5}
    possible = {j for j in worded if not _OTHER.fullmatch(headings[j])}
    prose = {j for j in possible if words[j] >= 2 and not repeated[j]}
    known = {j for j in range(width) if _TEXT_HEADING.fullmatch(headings[j])}
    partly = {j for j in possible if re.search(f"(?:{_TEXT})(?! title|标题)", headings[j])}
    # A known heading over short, repeated or no answers does not settle it, but casts doubt.
    doubtful = {j for j in known if j in worded or not cells[j]}
    choices = sorted(known & prose or doubtful | (partly & prose or partly | prose) or possible)
    if len(choices) != 1 or not cells[choices[0]]:
        if not worded:
            raise grid.error(tr("{file} holds no column of texts. For counts, use read_counts."))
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


def _plain(heading: str) -> str:
    """The one spelling, "review text", of "reviewText" and "Review_text:"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", simplified(heading[:200]))
    return spaced.lower().strip(" :：*")


def _known_headings(row: Row) -> int:
    """Alone in its row, "Great time" or 浪费时间 is more likely an answer than a heading."""
    short = [cell for cell in row.cells if _words(cell) <= 3] if any(row.cells[:-1]) else []
    others = filter(_OTHER.fullmatch, map(_plain, short))
    return sum(map(is_text_heading, row.cells)) + len(list(others))


def _is_value(cell: str) -> bool:
    return is_number(cell) or bool(_DATE.fullmatch(cell) or LINK.fullmatch(cell))


def _likeness(cell: str) -> str:
    """Years are alike, and so are other values. So 2020 can head a column of amounts."""
    return "2000" if YEAR.fullmatch(cell) else "0" if _is_value(cell) else cell


def _words(cell: str) -> float:
    """Two Chinese characters count as a word. Links, dates and identifiers count as none."""
    if _DATE.fullmatch(cell):
        return 0
    rest, characters = HAN.subn(" ", LINK.sub(" ", cell[:200]))
    words = [word for word in rest.split() if not re.search(r"[\d@]", word)]
    return characters / 2 + sum(any(map(str.isalpha, word)) for word in words)
