"""The cells of a CSV, TSV or xlsx file as strings, before anything is made of them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from plsa_teach.language import tr, tr_later
from plsa_teach.messages import some, warn
from plsa_teach.text.dropped import LeftOut
from plsa_teach.text.files import MAX_BYTES, opened

WORKBOOKS = (".xlsx", ".xlsm")
NO_SEPARATOR = "\x1f"
_PADDING = re.compile("00+")  # The number format 0000 shows 7 as 0007.
_ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-F]_")  # Excel writes a carriage return as _x000D_.


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it, from 1.
    # Stripped, and ending at the last one that is filled. In a large table, lists would keep
    # the garbage collector busy for longer than the parsing takes.
    cells: tuple[str, ...]
    width: int = 0  # As written, with the empty cells at its end.

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def is_lone(self) -> bool:
        return not any(self.cells[:-1])


NO_HEADER = Row(0, ())


@dataclass(frozen=True)
class Grid:
    """The rows of a file that hold something, and a record of what a reader leaves out."""

    file: str
    rows: list[Row]
    separator: str = NO_SEPARATOR
    dropped: LeftOut = field(default_factory=LeftOut)

    def error(self, message: str, **values: object) -> ValueError:
        return ValueError(message.format(file=self.file, **values))

    def warn(self, message: str, **values: object) -> None:
        warn(message.format(file=self.file, **values))

    def drop_rows(self, rows: Iterable[Row], reason: str) -> None:
        for row in rows:
            self.dropped.add("row", row.number, reason, ", ".join(filter(None, row.cells[:20])))


def workbook_grid(path: Path, sheet: str | None, zeros: bool = False) -> Grid:
    """The named sheet, or else the only one that holds a table. `zeros` keeps those of 007."""
    sheets = _sheets(path, zeros, results=False)
    formulas = (cell[:1] == "=" for rows in sheets.values() for row in rows for cell in row.cells)
    if any(formulas):
        # If no program has yet computed the formulas, keep them: blanks would be read as 0.
        results = _sheets(path, zeros, results=True)
        sheets = results if _values(results) > _values(sheets) else sheets
    filled = [name for name, rows in sheets.items() if rows]
    if sheet is not None:
        chosen = [name for name in sheets if name.casefold() == str(sheet).casefold()]
    elif len(filled) > 1:
        chosen = [name for name in filled if sum(len(row.cells) > 1 for row in sheets[name]) > 1]
    else:
        chosen = filled or list(sheets)[:1]
    if len(chosen) != 1:
        message = tr('{file} has the sheets {sheets}. Choose one with sheet="name".')
        raise ValueError(message.format(file=path.name, sheets=some(list(sheets))))
    grid = Grid(path.name, sheets[chosen[0]])
    for name in filled:
        if name != chosen[0]:
            grid.dropped.add("sheet", name, tr_later("another sheet"), sheets[name][0].cells[-1])
    if sheet is None and len(filled) > 1:
        message = tr('Read the sheet {sheet} of {file}. Choose another with sheet="name".')
        grid.warn(message, sheet=chosen[0])
    return grid


def text_grid(file: str, text: str, separators: str, last_resort: str = NO_SEPARATOR) -> Grid:
    """Split at the one of `separators` that suits most rows, or else at `last_resort`."""
    lines = [line + "\n" for line in text.split("\n")]
    if declared := re.match(r'"?sep=(.)"?\s*$', lines[0], re.IGNORECASE):  # A hint for Excel.
        separators, lines[0] = declared[1], "\n"
    previous_limit = csv.field_size_limit(MAX_BYTES)
    try:
        merits = {separator: _merit(lines, separator) for separator in separators}
        separator = max({**merits, last_resort: (0.4, 0.0)}.items(), key=lambda item: item[1])[0]
        if separator == " ":
            # R writes a quotation mark inside a cell as \".
            lines = [line.replace("\u3000", " ").replace('\\"', '""').lstrip() for line in lines]
        return Grid(file, _filled(_records(file, lines, separator)), separator)
    finally:
        csv.field_size_limit(previous_limit)


def _reader(lines: Iterable[str], separator: str, **options: Any) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **options)


def _merit(lines: list[str], separator: str) -> tuple[float, float]:
    """The shares of the first rows that `separator` splits at all, and into the usual number."""
    top = islice(filter(str.strip, lines), 2000)
    widths = [len(cells) for cells in islice(_reader(top, separator), 200)]
    split = Counter(width for width in widths if width > 1)
    return (split.total() / len(widths), max(split.values()) / len(widths)) if split else (0, 0)


def _records(file: str, lines: list[str], separator: str) -> Iterable[Iterable[str]]:
    reader, records, start = _reader(lines, separator), [], 0
    for cells in reader:
        if reader.line_num > start + 1 and _stray_quote(lines[start : reader.line_num], separator):
            if separator == "\t":  # Most programs do not quote the cells of a TSV.
                return [line.split("\t") for line in lines]
            message = tr("{file}: a quotation mark on line {line} is never closed in its row.")
            raise ValueError(message.format(file=file, line=start + 1))
        records.append(tuple(cells))
        start = reader.line_num
    return records


def _stray_quote(lines: list[str], separator: str) -> bool:
    """Whether lines that a quotation mark has joined into one row are really several rows."""
    try:
        list(_reader(lines, separator, strict=True))
    except csv.Error:
        return True
    rows = filter(str.strip, lines)
    if separator == "\t":
        return all(row.count("\t") == lines[0].count("\t") > 0 and row[0] != "\t" for row in rows)
    # Commas are common within a text, so these rows must also begin alike, as 7 and 8 do.
    starts = (re.sub(r"\d+", "0", row[: row.find(separator) + 1]) for row in rows)
    return "0" in (first := next(starts)) and all(start == first for start in starts)


def _filled(records: Iterable[Iterable[str]]) -> list[Row]:
    rows = []
    for number, record in enumerate(records, start=1):
        cells = list(map(str.strip, record))
        width = len(cells)
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            rows.append(Row(number, tuple(cells), width))
    return rows


def _sheets(path: Path, zeros: bool, results: bool) -> dict[str, list[Row]]:
    import openpyxl

    sheets = {}
    with opened(path) as file:
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=results).worksheets:
            if sheet.sheet_state == "visible":
                sheet.reset_dimensions()  # Some programs record a wrong size.
                rows = (map(_padded, row) for row in sheet.rows) if zeros else sheet.values
                sheets[sheet.title] = _filled(map(_shown, row) for row in rows)
    return sheets


def _values(sheets: dict[str, list[Row]]) -> int:
    return sum(cell[:1] not in "=" for rows in sheets.values() for r in rows for cell in r.cells)


def _padded(cell: Any) -> object:
    if isinstance(cell.value, int | float) and _PADDING.fullmatch(cell.number_format):
        return _shown(cell.value).zfill(len(cell.number_format))
    return cell.value


def _shown(value: object) -> str:
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(" ", value)
    if hasattr(value, "ref"):  # An array formula.
        return getattr(value, "text", None) or "="
    return "" if value is None else str(value).removesuffix(".0").removesuffix(" 00:00:00")
