"""Read documents from a folder, from the lines of a file, or from a table."""

import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import chain, compress, count
from pathlib import Path

from plsa_teach.language import get_language, tr, tr_later
from plsa_teach.messages import some, warn
from plsa_teach.text import office
from plsa_teach.text.dropped import LeftOut
from plsa_teach.text.files import PathLike, Unreadable, check_size, decoded, locate
from plsa_teach.text.grid import NO_HEADER, WORKBOOKS, Grid, Row, text_grid, workbook_grid
from plsa_teach.text.headings import TEXT, is_heading
from plsa_teach.text.table import Column, Header, position
from plsa_teach.text.text_column import text_in, text_table
from plsa_teach.text.text_header import is_table, separators

MAX_FILES = 100_000
_DOCUMENT = re.compile(r"(?:\.(?:txt|text|md|docx|pdf|\d+))?")
# What Windows, macOS, Office and editors leave in a folder.
_STRAY = re.compile(
    r"[.$].*|~\$.*|.*~|.*\.(?:bak|lnk|swp|tmp|url)|__\w+__|__macosx|desktop\.ini|e?h?thumbs\.db|icon\r",
    re.IGNORECASE,
)


class Documents(dict[str, str]):
    """Texts by name. `dropped` reports the rows, columns and files that were left out."""

    def __init__(self, *texts: dict[str, str]) -> None:
        super().__init__(*texts)
        self.dropped = LeftOut()
        self._rows: dict[str, Row] = {}
        self._others: dict[str, int] = {}

    @property
    def column(self) -> str | None:
        """The heading or the number of the column that was read, if the file is a table."""
        return self.dropped.column

    @property
    def other_columns(self) -> dict[str, list[str]]:
        """For each other heading, a cell for each text. Subfolders are the column "folder"."""
        rows = [self._rows.get(name, NO_HEADER) for name in self]
        return {heading: [row.cell(j) for row in rows] for heading, j in self._others.items()}


def read_texts(
    path: PathLike,
    column: Column | None = None,
    *,
    name_column: Column | None = None,
    header: Header = "auto",
    sheet: str | None = None,
    encoding: str | None = None,
) -> Documents:
    """Read a dict of documents, named after their source. `.dropped` says what was left out.

    A folder gives one for each text, Word or PDF file, named like "week 1/essay.txt". A text file
    gives one for each line that is not blank ("line 3"), and a table for each row ("row 2").
    column: the heading of the texts, a part of it, or the column's number from 1.
    name_column: take the documents' names from this column.
    header: the number of the header's row, from 1, or None if the table has no header.
    sheet: the name of the sheet, if a workbook holds several tables.
    encoding: such as "gbk", in place of the one that is detected.
    """
    source = locate(path)
    suffix = source.suffix.lower()
    if source.is_dir():
        texts = _folder(source, encoding)
    elif suffix == ".docx":
        texts = _numbered(tr("paragraph {number}"), office.paragraphs(source))
    elif suffix == ".pdf":
        texts = _numbered(tr("page {number}"), office.pages(source))
    elif suffix in WORKBOOKS:
        texts = _table(workbook_grid(source, sheet), header, column, name_column)
    else:
        text = decoded(source, encoding)
        asked = (column, name_column, header) != (None, None, "auto")
        if asked or suffix in (".csv", ".tsv") or is_table(text):
            grid = text_grid(source.name, text, separators(text))
            texts = _table(grid, header, column, name_column)
        else:
            texts = _numbered(tr("line {number}"), text.split("\n"))
    if not any(texts.values()):
        raise ValueError(tr("{file} holds no text.", file=source))
    return texts


def sample_path() -> Path:
    """A file of 40 short model-written texts, one a line, in the current language."""
    return Path(__file__).parent / "samples" / f"model-written-{get_language()}.txt"


def _numbered(name: str, parts: list[str]) -> Documents:
    texts = enumerate(map(str.strip, parts), start=1)
    return Documents({name.format(number=number): text for number, text in texts if text})


def _table(
    grid: Grid, header: Header, column: Column | None, name_column: Column | None
) -> Documents:
    """A row with an empty text stays, so that labels for the rows still line up."""
    top, body, chosen = text_table(grid, header, column, name_column)
    plain = tr("row {number}")
    names = [plain.format(number=row.number) for row in body]
    if name_column is not None:
        named_by = position(grid, top, name_column)
        given = [row.cell(named_by) for row in body]
        times, numbered = Counter(given), tr("{name} (row {number})")
        names = [
            name if name and times[name] == 1 else numbered.format(name=name, number=row.number)
            for name, row in zip(given, body, strict=True)
        ]
    rows = dict(zip(map(str.strip, names), body, strict=True))
    if len(rows) < len(body):
        raise grid.error(tr("{file}: two rows have the same name. Leave out name_column."))
    texts = Documents({name: text_in(row, chosen) for name, row in rows.items()})
    texts.dropped = grid.dropped
    texts.dropped.column = top.cell(chosen) or str(chosen + 1)
    filled = set(chain.from_iterable(compress(count(), row.cells) for row in [top, *body]))
    for j in sorted(filled - {chosen}):
        heading = top.cell(j) or str(j + 1)
        texts.dropped.add("column", j + 1, tr_later("not the texts"), top.cell(j))
        texts._others[f"{heading} ({j + 1})" if heading in texts._others else heading] = j
    texts._rows = rows
    return texts


def _folder(folder: Path, encoding: str | None) -> Documents:
    files, size = {}, 0
    for file in _walk(folder):
        files[unicodedata.normalize("NFC", file.relative_to(folder).as_posix())] = file
        size += file.stat().st_size if _DOCUMENT.fullmatch(file.suffix.lower()) else 0
        check_size(folder, size)
        if len(files) > MAX_FILES:
            message = tr("{file} holds more than {limit:,} files.")
            raise ValueError(message.format(file=folder, limit=MAX_FILES))
    texts, problems, characters = Documents(), [], 0
    for name in sorted(files, key=_natural):
        try:
            texts[name] = _whole_file(files[name], encoding).strip()
            characters += len(texts[name])  # Word files and PDFs are compressed.
            check_size(folder, characters)
        except Unreadable as error:
            problems.append(str(error))
            texts.dropped.add("file", name, str(error).removeprefix(files[name].name).strip())
    if problems:
        message = tr("These files in {folder} were not read: {names}.")
        message = message.format(folder=folder, names=some(list(texts.dropped.files)))
        if not texts:
            raise ValueError("\n".join([message, *problems[:3]]))
        warn("\n".join([message, *problems[:3]]))
    if any("/" in name for name in texts):
        texts._rows = {name: Row(0, name.rpartition("/")) for name in texts}
        texts._others = {"folder": 0}
    return texts


def _whole_file(file: Path, encoding: str | None) -> str:
    suffix = file.suffix.lower()
    if suffix == ".docx":
        return "\n\n".join(office.paragraphs(file))
    if suffix == ".pdf":
        return "\n".join(office.pages(file))
    if _DOCUMENT.fullmatch(suffix):
        text = decoded(file, encoding)
        first_line = text[:2000].split("\n")[0].split("\t")
        if not (first_line[1:] and any(is_heading(TEXT, cell) for cell in first_line)):
            return text
    message = tr(
        "{file} is not one document. Save a text as .txt, .docx or .pdf; for a table, give the "
        "path of the table itself."
    )
    raise Unreadable(message.format(file=file.name))


def _walk(folder: Path) -> Iterator[Path]:
    def refuse(error: OSError) -> None:
        raise error

    for parent, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not _STRAY.fullmatch(name)]
        yield from (Path(parent, name) for name in files if not _STRAY.fullmatch(name))


def _natural(name: str) -> tuple[list[str | int], str]:
    """Sorts 2.txt before 10.txt, and alike on every system."""
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if i % 2 else part for i, part in enumerate(parts)], name
