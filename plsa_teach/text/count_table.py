"""Read a labelled table of counts."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from unicodedata import normalize

import numpy as np
from scipy import sparse

from plsa_teach.core.corpus import Corpus
from plsa_teach.language import tr, tr_later
from plsa_teach.messages import some
from plsa_teach.text import numerals
from plsa_teach.text.dropped import LeftOut
from plsa_teach.text.files import PathLike
from plsa_teach.text.grid import Grid, Row
from plsa_teach.text.layout import (
    DOCUMENT_HEADING,
    WORD_HEADING,
    header_and_body,
    label_and_count_columns,
)
from plsa_teach.text.table import TOTAL, Column, Header, table_grid

MAX_TABLE_BYTES = 50_000_000
_FREQUENCY = re.compile(r"counts?|freq(?:uency)?|总?(?:词频|频[数次率]|(?:出现)?次数)", re.I)
_MAYBE_TOTAL = re.compile(r"^$|(?<![a-z])(?:totals?|sum)(?![a-z])|^总.?词?[频数]$|[合总]计", re.I)


class TableCorpus(Corpus):
    """A corpus that reports which rows and columns of its file were `dropped`."""

    dropped: LeftOut


def read_counts(
    path: PathLike,
    *,
    words_in: str | None = None,
    header: Header = "auto",
    ignore: Column | Iterable[Column] = (),
    sheet: str | None = None,
    decimal: str | None = None,
    encoding: str | None = None,
) -> TableCorpus:
    """Read a CSV, TSV or xlsx table with a row for each word and a column for each document.

    An empty cell is 0. Titles, notes and totals are left out, and `.dropped` lists them.
    words_in: "columns" if each row is a document.
    header: the number of the header's row, from 1, or None if the table has no header.
    ignore: the columns to leave out, by heading or by number from 1.
    sheet: the name of the sheet, if a workbook holds several tables.
    decimal: "." or ",", if a cell such as 1,234 could be read both ways.
    encoding: such as "gbk", in place of the one that is detected.
    """
    if words_in not in (None, "rows", "columns") or decimal not in (None, ".", ","):
        raise ValueError(tr('words_in is "rows" or "columns", and decimal is "." or ",".'))
    grid, flip = table_grid(path, sheet, encoding, MAX_TABLE_BYTES), words_in == "columns"
    top, body = header_and_body(grid, header)
    _refuse_a_list(grid, [heading for heading in top.cells if heading])
    ignored = [ignore] if isinstance(ignore, str) or not isinstance(ignore, Iterable) else ignore
    label, columns = label_and_count_columns(grid, top, body, ignored, flip)
    if words_in is None and label is not None and DOCUMENT_HEADING.fullmatch(top.cell(label)):
        message = tr(
            '{file}: the first column is headed {corner}. Pass words_in="columns" if each row '
            'is a document, or words_in="rows" if each is a word.'
        )
        raise grid.error(message, corner=top.cell(label))
    down, across = _labels(grid, top, body, label, columns, "dw" if flip else "wd")
    if header == "auto" and not top.cells:
        message = tr(
            "{file} has no header, so row {row} is read as counts. If it names the documents, "
            "pass header={row}."
        )
        grid.warn(message, row=body[0].number)
    counts = _numbers(grid, body, columns, down, across, decimal, flip)

    total_rows = _totals(grid, down, counts, are_words=not flip)
    total_columns = _totals(grid, across, counts.T.tocsr(), are_words=flip)
    grid.drop_rows([body[i] for i in total_rows], tr_later("totals"))
    for j in total_columns:
        grid.dropped.add("column", columns[j] + 1, tr_later("totals"), across[j])
    if totals := {repr(down[i]) for i in total_rows} | {repr(across[j]) for j in total_columns}:
        grid.warn(tr("{file}: left out the totals labelled {names}."), names=some(sorted(totals)))
    rows = _named(grid, tr("row {number}"), [row.number for row in body], down, total_rows)
    kept = _named(grid, tr("column {number}"), [j + 1 for j in columns], across, total_columns)
    if not (table := counts[[*rows.values()]][:, [*kept.values()]]).nnz:
        raise grid.error(tr("{file}: every count is 0."))
    corpus = (
        TableCorpus(table.T, [*kept], [*rows]) if flip else TableCorpus(table, [*rows], [*kept])
    )
    corpus.dropped = grid.dropped
    return corpus


def _refuse_a_list(grid: Grid, headings: list[str]) -> None:
    """With numbered documents, rows of (word, document, count) would pass for two documents."""
    kinds = WORD_HEADING, DOCUMENT_HEADING
    if len(headings) <= 4 and all(any(map(kind.fullmatch, headings)) for kind in kinds):
        message = tr(
            "{file} lists one word, document and count in each row. Make it a pivot table, "
            "with a row for each word and a column for each document."
        )
        raise grid.error(message)


def _labels(
    grid: Grid, header: Row, body: list[Row], label: int | None, columns: list[int], letters: str
) -> tuple[list[str], list[str]]:
    """Those of the rows and of the columns: w1, w2, ... and d1, d2, ... if the file has none."""
    if label is None:
        message = tr(
            "{file} has no column of words, so its first column is read as counts. If it "
            'names the words, head it "word".'
        )
        grid.warn(message)
    down = [f"{letters[0]}{i}" if label is None else r.cell(label) for i, r in enumerate(body, 1)]
    across = [
        header.cell(j) if header.cells else f"{letters[1]}{i}" for i, j in enumerate(columns, 1)
    ]
    return [normalize("NFC", name) for name in down], [normalize("NFC", name) for name in across]


def _numbers(
    grid: Grid,
    body: list[Row],
    columns: list[int],
    down: list[str],
    across: list[str],
    decimal: str | None,
    flip: bool,
) -> sparse.csr_array:
    """The counts in `columns`. Each distinct cell is parsed once, and zeros take no memory."""
    cells = [row.cells for row in body]
    code = defaultdict(count(2).__next__, {"": 0, "0": 0})
    starts = np.cumsum([0, *map(len, cells)])
    codes = np.fromiter(map(code.__getitem__, chain.from_iterable(cells)), np.int32, starts[-1])
    filled = np.flatnonzero(codes)
    i = np.searchsorted(starts, filled, side="right") - 1
    shape = len(body), max(*map(len, cells), *columns, 0) + 1
    table = sparse.csr_array((codes[filled], (i, filled - starts[i])), shape)[:, columns]

    cell_of = {number: cell for cell, number in code.items()}
    distinct, inverse = np.unique(table.data, return_inverse=True)
    texts = [cell_of[number] for number in distinct.tolist()]
    # Semicolons come from countries in which 1.234 may well be a thousand and more.
    decimal = decimal or numerals.decimal_mark(texts) or (None if grid.separator == ";" else ".")
    table.data = np.array([numerals.value(cell, decimal) for cell in texts])[inverse]
    for k in np.flatnonzero(~np.isfinite(table.data) | (table.data < 0))[:1]:
        row, j, cell = table.tocoo().row[k], table.indices[k], texts[inverse[k]][:40]
        if np.isnan(table.data[k]) and numerals.is_number(cell):
            message = tr(
                "{file}, row {row}: the count {cell!r} of word {word} in document {document} "
                'can be read in two ways. Pass decimal="." or decimal=",".'
            )
        else:
            message = tr(
                "{file}, row {row}: the count of word {word} in document {document} is {cell!r}. "
                "Give a number, 0 or more. Name a column that holds no counts in ignore=, and "
                "the row of the headings in header=."
            )
        names = down[row], across[j] or tr("column {number}", number=columns[j] + 1)
        word, document = names[::-1] if flip else names
        raise grid.error(message, row=body[row].number, word=word, document=document, cell=cell)
    table.eliminate_zeros()
    return table


def _totals(
    grid: Grid, labels: Sequence[str], counts: sparse.csr_array, are_words: bool
) -> list[int]:
    """The rows of totals. "total" and "sum" are also words, so the numbers must add up too."""
    totals: list[int] = []
    sums = counts.sum(axis=0)
    for i, label in reversed(list(enumerate(labels))):
        others = len(labels) - len(totals) - 1
        called_total = TOTAL.fullmatch(label) or (not are_words and _FREQUENCY.fullmatch(label))
        # A row may equal one other by chance, so a vague label needs two or more.
        vague = others > 1 and (_MAYBE_TOTAL.search(label) or _FREQUENCY.fullmatch(label))
        if not others or not (called_total or vague):
            continue
        row = counts[[i]].toarray()[0]
        filled = row > 0  # The corner of two totals is often left empty.
        agrees = np.isclose(2 * row, sums, rtol=1e-3, atol=0)
        if filled.any() and agrees[filled].all() and (~agrees).sum() <= (len(sums) > 2):
            totals.append(i)
            sums = sums - row
        elif called_total and not (are_words and (label.islower() or i < len(labels) - 1)):
            message = tr(
                "{file}: {label!r} looks like totals, but is not the sum of the other counts. "
                "Rename it to keep it. Otherwise delete it, or name such a column in ignore=."
            )
            raise grid.error(message, label=label)
    return totals


def _named(
    grid: Grid, place: str, numbers: list[int], labels: list[str], totals: list[int]
) -> dict[str, int]:
    """The index of each row, or each column, by its label. Only totals may do without one."""
    index: dict[str, int] = {}
    for i, label in enumerate(labels):
        if i not in totals and (not label or index.setdefault(label, i) != i):
            first, second = (place.format(number=numbers[k]) for k in (index.get(label, i), i))
            message = (
                tr("{file}: {label} is in both {first} and {second}. Add them up, or rename one.")
                if label
                else tr("{file}: {first} has counts but no label. Give it one, or delete it.")
            )
            raise grid.error(message, label=label, first=first, second=second)
    return index
