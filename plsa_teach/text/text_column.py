"""Take documents from one column of a table."""

import re
from collections import Counter
from statistics import median

from plsa_teach.core import checks
from plsa_teach.language import tr
from plsa_teach.messages import some, warn
from plsa_teach.text.grid import Grid, Row
from plsa_teach.text.numerals import is_number

Column = str | int | None

TEXT_HEADING = re.compile(
    r"(?:texts?|contents?|body|abstracts?|reviews?|comments?|essays?|sentences?|documents?"
    r"|文本|内容|正文|摘要|评论|文档|句子)(?:[ _]?(?:text|内容))?",
    re.IGNORECASE,
)
# Headings of the other columns in a class list or a survey's export.
_OTHER_HEADING = re.compile(
    r"(?:student|user)?[ _]?(?:id|name)|author|date|time(?:stamp)?|e-?mail(?: address)?|feedback"
    r"|[序编学]号|姓名|昵称|作者|日期|.{0,4}时间戳?|(?:[你您]的|课程)?(?:建议|意见|反馈|评价|回答)",
    re.IGNORECASE,
)
_DATE = re.compile(r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?(?:[ T]\d.{0,24})?")
# What 问卷星 and Excel write where there is no answer.
_NO_ANSWER = re.compile(r"[(（](?:空|跳过)[)）]|#N/A")
_TITLE_ROWS = 6


def column_texts(grid: Grid, column: Column, name_column: Column) -> dict[str, str]:
    """The texts by name. A row with an empty text stays, so that the rows' labels still line up."""
    if not grid.rows:
        return {}
    top = _header_position(grid, name_column if isinstance(name_column, str) else column)
    header = Row(0, ()) if top is None else grid.rows[top]
    body = grid.rows[_first_full(grid.rows) if top is None else top + 1 :]
    if body[1:] and body[1].cell(0).startswith('{"ImportId"'):  # Qualtrics has three header rows.
        body = body[2:]
    body = [row for row in body if row.cells != header.cells]
    if not body:
        return {}
    if grid.separator in ",;|":
        _check_widths(grid, header if header.cells else body[0], body)
    j = _wordiest(grid, header, body) if column is None else _position(grid, header, column)
    texts = {row.number: "" if _NO_ANSWER.fullmatch(row.cell(j)) else row.cell(j) for row in body}
    if name_column is None:
        return {tr("row {number}", number=number): text for number, text in texts.items()}
    named_by = _position(grid, header, name_column)
    names = [row.cell(named_by) for row in body]
    times = Counter(names)
    return {
        name
        if name and times[name] == 1
        else tr("{name} (row {number})", name=name, number=number).strip(): text
        for name, (number, text) in zip(names, texts.items(), strict=True)
    }


def _key(heading: str) -> str:
    return re.sub(r"[\s_-]+", "", heading).casefold()


def _first_full(rows: list[Row]) -> int:
    """The first row that is not a title: one that reaches as far as rows usually do."""
    widths = Counter(len(row.cells) for row in rows[:200])
    usual = max(widths, key=lambda width: (widths[width], width))
    return next(i for i, row in enumerate(rows) if len(row.cells) >= usual)


def _names_texts(row: Row, column: Column) -> bool:
    if isinstance(column, str):
        return _key(column) in map(_key, row.cells)
    if any(len(cell) > 40 or is_number(cell) for cell in row.cells):
        return False
    return any(map(TEXT_HEADING.fullmatch, row.cells))


def _header_position(grid: Grid, column: Column) -> int | None:
    first = _first_full(grid.rows)
    rows = grid.rows[: first + _TITLE_ROWS]
    top = [i for i, row in enumerate(rows) if i >= first or len(row.cells) > 1]
    if headers := [i for i in top if _names_texts(grid.rows[i], column)]:
        return max(headers, key=lambda i: len(grid.rows[i].cells))
    if isinstance(column, str):
        return first
    row, below = grid.rows[first], grid.rows[first + 1 : 200]
    for j, cell in enumerate(row.cells):
        filled = [other.cell(j) for other in below if other.cell(j)]
        if len(filled) > len(below) / 2 and all(map(_is_value, filled)):
            if _is_value(cell):
                return None
            if cell or len(filled) == len(below):  # Else it may be one more missing value.
                return first
    if not below or not _reads_as_header(row, below):
        return None
    warn(
        tr(
            "{file}: took row {row} ({cells}) for the header. If it is a document, add a header "
            'above it with "text" over the texts.',
            file=grid.file,
            row=row.number,
            cells=some(row.cells),
        )
    )
    return first


def _is_value(cell: str) -> bool:
    return is_number(cell) or bool(_DATE.fullmatch(cell))


def _reads_as_header(row: Row, below: list[Row]) -> bool:
    """It is far shorter than the rows below, or alone in holding a usual heading or a question."""

    def heads(cell: str) -> bool:
        return bool(_OTHER_HEADING.fullmatch(cell)) or cell.endswith(("?", "？"))

    longest = median(max(map(len, other.cells)) for other in below)
    return max(map(len, row.cells)) <= min(20, longest / 2) or any(
        heads(cell) and sum(heads(other.cell(j)) for other in below) <= len(below) / 10
        for j, cell in enumerate(row.cells)
    )


def _position(grid: Grid, header: Row, column: str | int) -> int:
    if isinstance(column, str):
        wanted, keys = _key(column), list(map(_key, header.cells))
        matches = [j for j, key in enumerate(keys) if key == wanted]
        # A survey's headings are whole questions. One letter is more likely Excel's column name.
        if not matches and len(wanted) > 1:
            matches = [j for j, key in enumerate(keys) if wanted in key]
        if len(matches) == 1:
            return matches[0]
    elif any(len(row.cells) >= checks.whole_number("column", column) for row in grid.rows):
        return column - 1
    raise ValueError(
        tr(
            "{file} does not have exactly one column {column!r}. Its first row is {cells}. "
            "Give a heading, or a number counted from 1.",
            file=grid.file,
            column=column,
            cells=some([cell[:20] for cell in header.cells or grid.rows[0].cells], 20),
        )
    )


def _wordiest(grid: Grid, header: Row, body: list[Row]) -> int:
    """The column headed "text" or the like, or else the one with far the most letters."""
    letters: Counter[int] = Counter()
    for row in body[:: len(body) // 500 + 1]:
        letters.update({j: sum(map(str.isalpha, cell[:2000])) for j, cell in enumerate(row.cells)})
    most = max(letters.values())
    if not most:
        raise ValueError(tr("{file} holds no column of texts.", file=grid.file))
    rivals = [j for j in letters if letters[j] > most / 2]
    headed = [j for j, heading in enumerate(header.cells) if TEXT_HEADING.fullmatch(heading)]
    choices = [j for j in headed if letters[j] > most / 4] or sorted({*headed, *rivals})
    if len(choices) == 1:
        if not header.cells and sum(map(bool, letters.values())) > 1:
            warn(
                tr(
                    "{file} has no header, so column {number} was taken for the texts. Pass "
                    "column= to choose, or save it as .txt to read whole lines.",
                    file=grid.file,
                    number=choices[0] + 1,
                )
            )
        return choices[0]
    raise ValueError(
        tr(
            "{file}: which column holds the texts? Pass column= with one of {columns}.",
            file=grid.file,
            columns=some([repr(header.cell(j) or j + 1) for j in choices]),
        )
    )


def _check_widths(grid: Grid, header: Row, body: list[Row]) -> None:
    for row in body:
        if len(row.cells) > len(header.cells):
            raise ValueError(
                tr(
                    "{file}: row {row} has more cells than the first. Put double quotation marks "
                    "round any text that contains {separator!r}.",
                    file=grid.file,
                    row=row.number,
                    separator=grid.separator,
                )
            )
