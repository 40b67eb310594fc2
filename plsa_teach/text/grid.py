"""The cells of a CSV, TSV or xlsx file as strings, before anything is made of them."""

import csv
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from plsa_teach.language import tr
from plsa_teach.messages import some, warn
from plsa_teach.text.files import MAX_BYTES, check_size

WORKBOOKS = (".xlsx", ".xlsm")
NO_SEPARATOR = "\x1f"
_ESCAPED_CONTROL = re.compile(r"_x00[01][0-9A-F]_")  # Excel writes a carriage return as _x000D_.
_RULE = re.compile(r"[-=:+|\s]*|```\w*")


class Row(NamedTuple):
    number: int  # As a spreadsheet shows it, from 1.
    # Stripped, and ending at the last one that is filled. In a large table, lists would keep
    # the garbage collector busy for longer than the parsing takes.
    cells: tuple[str, ...]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """The rows of a file that hold something."""

    file: str
    rows: list[Row]
    separator: str = NO_SEPARATOR


def workbook_grid(path: Path, sheet: str | None) -> Grid:
    """The named sheet, or else the only one that holds a table."""
    sheets = _sheets(path)
    filled = [name for name, rows in sheets.items() if rows]
    if sheet is not None:
        chosen = [name for name in sheets if name.casefold() == str(sheet).casefold()]
    elif len(filled) > 1:
        chosen = [name for name in filled if sum(len(row.cells) > 1 for row in sheets[name]) > 1]
    else:
        chosen = filled or list(sheets)[:1]
    if len(chosen) != 1:
        raise ValueError(
            tr(
                '{file} has the sheets {sheets}. Choose one with sheet="name".',
                file=path.name,
                sheets=some(list(sheets)),
            )
        )
    if sheet is None and len(filled) > 1:
        warn(
            tr(
                'Read the sheet {sheet} of {file}. Choose another with sheet="name".',
                sheet=chosen[0],
                file=path.name,
            )
        )
    return Grid(path.name, sheets[chosen[0]])


def text_grid(file: str, text: str, separators: str, last_resort: str) -> Grid:
    """Split at the one of `separators` that suits most rows, or else at `last_resort`."""
    lines = [line + "\n" for line in text.split("\n")]
    if declared := re.match(r'"?sep=(.)"?\s*$', lines[0], re.IGNORECASE):  # A hint for Excel.
        separators, lines[0] = declared[1], "\n"
    previous_limit = csv.field_size_limit(MAX_BYTES)
    try:
        merits = {separator: _merit(lines, separator) for separator in separators}
        separator = max({**merits, last_resort: (0.4, 0.0)}.items(), key=lambda item: item[1])[0]
        if separator == " ":
            lines = [line.replace("\u3000", " ").lstrip() for line in lines]
        return Grid(file, _filled(_records(file, lines, separator)), separator)
    finally:
        csv.field_size_limit(previous_limit)


def _reader(lines: Iterable[str], separator: str, **options: Any) -> Any:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, **options)


def _merit(lines: list[str], separator: str) -> tuple[float, float]:
    """The shares of the first rows that `separator` splits at all, and into the usual number."""
    widths = [len(cells) for cells in islice(_reader(filter(str.strip, lines), separator), 200)]
    split = Counter(width for width in widths if width > 1)
    return (split.total() / len(widths), max(split.values()) / len(widths)) if split else (0, 0)


def _records(file: str, lines: list[str], separator: str) -> Iterable[Iterable[str]]:
    """Refuses a quotation mark left open, which would swallow the rows after it."""
    reader, records, start = _reader(lines, separator), [], 0
    for cells in reader:
        if reader.line_num > start + 1:
            try:
                list(_reader(lines[start : reader.line_num], separator, strict=True))
            except csv.Error:
                if separator == "\t":  # Most programs do not quote the cells of a TSV.
                    return [line.split("\t") for line in lines]
                raise ValueError(
                    tr(
                        "{file}: a quotation mark on line {line} is never closed.",
                        file=file,
                        line=start + 1,
                    )
                ) from None
        records.append(tuple(cells))
        start = reader.line_num
    return records


def _filled(records: Iterable[Iterable[str]]) -> list[Row]:
    """Numbered rows, without the empty ones and Markdown's rules and fences."""
    rows = []
    for number, record in enumerate(records, start=1):
        cells = list(map(str.strip, record))
        while cells and not cells[-1]:
            cells.pop()
        if cells and not (len(cells[-1]) > 2 and all(map(_RULE.fullmatch, cells))):
            rows.append(Row(number, tuple(cells)))
    return rows


def _sheets(path: Path) -> dict[str, list[Row]]:
    try:
        with zipfile.ZipFile(path) as archive:
            unpacked = sum(member.file_size for member in archive.infolist())
    except zipfile.BadZipFile:
        raise _not_a_workbook(path) from None
    check_size(path, unpacked, MAX_BYTES)
    sheets = dict(_values(path, results=False))
    formulas = [
        (name, i, j)
        for name, rows in sheets.items()
        for i, row in enumerate(rows)
        for j, value in enumerate(row)
        if value.startswith("=")
    ]
    if formulas:
        # If no program has yet computed the formulas, keep them: blanks would be read as 0.
        results = dict(_values(path, results=True))
        if any(results[name][i][j] for name, i, j in formulas):
            sheets = results
    return {name: _filled(rows) for name, rows in sheets.items()}


def _values(path: Path, results: bool) -> Iterator[tuple[str, list[list[str]]]]:
    import openpyxl

    with path.open("rb") as file:
        try:
            book = openpyxl.load_workbook(file, read_only=True, data_only=results)
            for sheet in book.worksheets:
                if sheet.sheet_state == "visible":
                    sheet.reset_dimensions()  # Some programs record a wrong size.
                    yield sheet.title, [list(map(_shown, row)) for row in sheet.values]
        except (KeyError, OSError, SyntaxError, ValueError, zipfile.BadZipFile) as error:
            raise _not_a_workbook(path) from error


def _shown(value: object) -> str:
    if isinstance(value, str):
        return _ESCAPED_CONTROL.sub(" ", value)
    return "" if value is None else str(value).removesuffix(".0").removesuffix(" 00:00:00")


def _not_a_workbook(path: Path) -> ValueError:
    return ValueError(
        tr(
            "{file} is damaged, has a password or is not a workbook. Save it again as .xlsx.",
            file=path.name,
        )
    )
