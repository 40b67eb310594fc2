"""Read a labelled table of counts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from itertools import chain

import numpy as np
from scipy import sparse

from plsa_teach.core import checks
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.language import tr
from plsa_teach.messages import some, warn
from plsa_teach.text import numerals
from plsa_teach.text.files import PathLike, decoded, locate
from plsa_teach.text.grid import WORKBOOKS, Grid, Row, text_grid, workbook_grid
from plsa_teach.text.layout import DOCUMENT_HEADING, WORD_HEADING, find_table

MAX_TABLE_BYTES = 50_000_000
_TOTAL = re.compile(
    r"(?:(?:grand|row|column|word)[ _])?(?:totals?|sums?|all)[:：]?|[合总共小]\s*计[:：]?|总[和数]"
    r"|求和|汇总|σ|∑|n\([dw]\w*\)",
    re.IGNORECASE,
)
_MAYBE_TOTAL = re.compile(
    r"^$|(?<![a-z])(?:totals?|sum)(?![a-z])|^总.?词?[频数]$|[合总]计", re.IGNORECASE
)


def read_counts(
    path: PathLike,
    *,
    words_in: str | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> Corpus:
    """Read a CSV, TSV or xlsx table with a row for each word and a column for each document.

    Titles, notes, empty rows and totals are left out, and an empty cell is 0.
    words_in: "columns" if each row is a document.
    sheet: the name of the sheet, if a workbook holds several tables.
    decimal: "." or ",", if a cell such as 1,234 could be read both ways.
    encoding: needed only if it is not UTF-8, UTF-16, GBK or Windows-1252.
    """
    if words_in not in (None, "rows", "columns") or decimal not in (None, ".", ","):
        raise ValueError(tr('words_in is "rows" or "columns", and decimal is "." or ",".'))
    grid = _grid(path, sheet, encoding)
    layout = find_table(grid)
    header, body = _labelled(grid.file, layout.header, layout.body)
    if words_in is None and DOCUMENT_HEADING.fullmatch(header.cells[0]):
        raise ValueError(
            tr(
                '{file}: the first column is headed {corner}. Pass words_in="columns" if each row '
                'is a document, or words_in="rows" if each is a word.',
                file=grid.file,
                corner=header.cells[0],
            )
        )
    width = max(len(row.cells) for row in [header, *body])
    used = [j for j in range(1, width) if header.cell(j) or any(row.cell(j) for row in body)]
    down = [unicodedata.normalize("NFC", row.cells[0]) for row in body]
    across = [unicodedata.normalize("NFC", header.cell(j)) for j in used]
    flip = words_in == "columns"
    counts = _numbers(grid, header, body, decimal, flip).take(np.array(used) - 1, axis=1)

    rows = _not_totals(grid.file, down, counts, are_words=not flip)
    columns = _not_totals(grid.file, across, counts.T, are_words=flip)
    totals = [_left_out(down, rows), _left_out(across, columns)]
    if any(totals):
        names = some(sorted({repr(label) for labels in totals for label in labels}))
        warn(tr("{file}: left out the totals labelled {names}.", file=grid.file, names=names))
    down, across = [down[i] for i in rows], [across[j] for j in columns]
    _check_rows(grid.file, down, [body[i].number for i in rows])
    _check_header(grid.file, header, across, body)
    table = sparse.csr_array(counts)[rows][:, columns]
    if not table.nnz:
        raise ValueError(tr("{file}: every count is 0.", file=grid.file))
    return Corpus(table.T, across, down) if flip else Corpus(table, down, across)


def _grid(path: PathLike, sheet: str | None, encoding: str | None) -> Grid:
    file = locate(path)
    if file.is_dir():
        raise ValueError(
            tr("{file} is a folder. Give a table, or use read_texts for texts.", file=file)
        )
    if file.suffix.lower() in WORKBOOKS:
        return workbook_grid(file, sheet)
    text = decoded(file, encoding, MAX_TABLE_BYTES)
    if re.search(r"，\s*\d+\s*(?:[,，]|$)", text, re.MULTILINE):  # Typed on a Chinese keyboard.
        text = text.replace("，", ",")
    return text_grid(file.name, text, "\t;,|；", last_resort=" ")


def _labelled(file: str, header: Row | None, body: list[Row]) -> tuple[Row, list[Row]]:
    """Supply w1, w2, ... if the rows have no labels, and d1, d2, ... if the columns have none."""
    if not body:
        raise ValueError(tr("{file} has a header but no rows of counts.", file=file))
    corner = header.cells[0] if header else "?"
    labels_expected = not corner or any(
        h.fullmatch(corner) for h in (WORD_HEADING, DOCUMENT_HEADING)
    )
    if not labels_expected and all(numerals.readings(row.cells[0]) for row in body):
        warn(
            tr(
                "{file} has no column of words, so its first column is read as counts. If it "
                'names the words, head it "word".',
                file=file,
            )
        )
        body = [Row(row.number, (f"w{i}", *row.cells)) for i, row in enumerate(body, start=1)]
        header = header and Row(header.number, ("", *header.cells))
    if header is None:
        warn(
            tr(
                "{file} has no header, so row {row} is read as counts. If it names the documents, "
                'write "word" in its first cell.',
                file=file,
                row=body[0].number,
            )
        )
        header = Row(0, ("", *checks.numbered("d", max(len(row.cells) for row in body) - 1)))
    return header, body


def _numbers(grid: Grid, header: Row, body: list[Row], decimal: str | None, flip: bool) -> Array:
    """Everything to the right of the labels. Each distinct cell is parsed once."""
    distinct = set(chain.from_iterable(row.cells[1:] for row in body))
    # Semicolons come from countries in which 1.234 may well be a thousand and more.
    decimal = decimal or numerals.decimal_mark(distinct) or (None if grid.separator == ";" else ".")
    value_of = {cell: numerals.value(cell, decimal) for cell in distinct}
    counts = np.zeros((len(body), max(len(row.cells) for row in [header, *body]) - 1))
    for i, row in enumerate(body):
        counts[i, : len(row.cells) - 1] = np.fromiter(map(value_of.get, row.cells[1:]), float)
    for i, j in np.argwhere(~np.isfinite(counts) | (counts < 0))[:1]:
        cell, labels = body[i].cells[j + 1], (body[i].cells[0], header.cell(j + 1))
        if not labels[1]:
            raise _unnamed_column(grid.file, body[i], cell)
        word, document = labels[::-1] if flip else labels
        place = {"file": grid.file, "row": body[i].number, "word": word, "document": document}
        if np.isnan(counts[i, j]) and numerals.is_number(cell):
            raise ValueError(
                tr(
                    "{file}, row {row}: the count {cell!r} of word {word} in document {document} "
                    'can be read in two ways. Pass decimal="." or decimal=",".',
                    cell=cell,
                    **place,
                )
            )
        raise ValueError(
            tr(
                "{file}, row {row}: the count of word {word} in document {document} is {cell!r}. "
                "Give a number, 0 or more.",
                cell=cell[:40],
                **place,
            )
        )
    return counts


def _not_totals(file: str, labels: Sequence[str], counts: Array, are_words: bool) -> list[int]:
    """The rows to keep. "total" and "sum" are also words, so the numbers must add up too."""
    rows, sums = list(range(len(labels))), counts.sum(axis=0)
    for i in reversed(rows):
        called_total = _TOTAL.fullmatch(labels[i])
        # A row may equal one other by chance, so a vague label needs two or more.
        if len(rows) == 1 or not (
            called_total or (len(rows) > 2 and _MAYBE_TOTAL.search(labels[i]))
        ):
            continue
        filled = counts[i] > 0  # The corner of two totals is often left empty.
        agrees = np.isclose(2 * counts[i], sums, rtol=1e-3, atol=0)
        if filled.any() and agrees[filled].all() and (~agrees).sum() <= (len(sums) > 2):
            rows.remove(i)
            sums = sums - counts[i]
        elif called_total and not (are_words and (labels[i].islower() or i < len(labels) - 1)):
            raise ValueError(
                tr(
                    "{file}: {label!r} looks like totals, but is not the sum of the other counts. "
                    "Delete it, or rename it to keep it.",
                    file=file,
                    label=labels[i],
                )
            )
    return rows


def _left_out(labels: Sequence[str], kept: list[int]) -> list[str]:
    return [labels[i] for i in np.setdiff1d(range(len(labels)), kept)]


def _check_rows(file: str, labels: Sequence[str], numbers: Sequence[int]) -> None:
    first_row: dict[str, int] = {}
    for label, row in zip(labels, numbers, strict=True):
        if not label:
            raise ValueError(tr("{file}: row {row} has counts but no label.", file=file, row=row))
        if first_row.setdefault(label, row) != row:
            raise ValueError(
                tr(
                    "{file}: {label} is in both row {first} and row {second}. "
                    "Add the two rows together, or rename one.",
                    file=file,
                    label=label,
                    first=first_row[label],
                    second=row,
                )
            )


def _check_header(file: str, header: Row, labels: Sequence[str], body: list[Row]) -> None:
    if "" in labels:
        stray = (
            (row, c)
            for row in body
            for j, c in enumerate(row.cells)
            if j and c and not header.cell(j)
        )
        raise _unnamed_column(file, *next(stray))
    if repeated := [label for label, times in Counter(labels).items() if times > 1]:
        raise ValueError(
            tr(
                "{file}: the header in row {row} repeats {names}. Give each column its own name.",
                file=file,
                row=header.number,
                names=some(repeated),
            )
        )


def _unnamed_column(file: str, row: Row, cell: str) -> ValueError:
    return ValueError(
        tr(
            "{file}, row {row}: {cell!r} is in a column with no name in the header. "
            "Name the column, or remove the extra cell.",
            file=file,
            row=row.number,
            cell=cell[:40],
        )
    )
