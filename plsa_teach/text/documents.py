"""Read documents from a folder, from the lines of a file, or from a table."""

import os
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from plsa_teach.language import get_language, tr
from plsa_teach.messages import some, warn
from plsa_teach.text.files import MAX_BYTES, PathLike, check_size, decoded, locate
from plsa_teach.text.grid import NO_SEPARATOR, WORKBOOKS, text_grid, workbook_grid
from plsa_teach.text.text_column import TEXT_HEADING, Column, column_texts

MAX_FILES = 100_000
TEXT_FILES = (".txt", ".text", ".md", "")
# Under a lone heading, commas belong to the texts.
_ONE_COLUMN = re.compile(rf"\s*{TEXT_HEADING.pattern} *\n", re.IGNORECASE)
# What Windows, macOS, Office and editors leave in a folder.
_STRAY = re.compile(
    r"[.$].*|~\$.*|.*~|.*\.(?:bak|lnk|swp|tmp|url)|__\w+__|__macosx|desktop\.ini|e?h?thumbs\.db|icon\r",
    re.IGNORECASE,
)


def read_texts(
    path: PathLike,
    column: Column = None,
    *,
    name_column: Column = None,
    sheet: str | None = None,
    encoding: str | None = None,
) -> dict[str, str]:
    """Read documents, under names that lead back to the source.

    A folder gives one for each text file, named like "week 1/essay.txt". A text file gives one
    for each line that is not blank ("line 3"), and a CSV, TSV or xlsx table for each row ("row 2").
    column: the heading of the texts, a part of it, or the column's number from 1.
    name_column: take the documents' names from this column.
    sheet: the name of the sheet, if a workbook holds several tables.
    encoding: needed only if it is not UTF-8, UTF-16, GBK or Windows-1252.
    """
    source = locate(path)
    if source.is_dir():
        texts = _folder(source, encoding)
    elif source.suffix.lower() in WORKBOOKS:
        texts = column_texts(workbook_grid(source, sheet), column, name_column)
    else:
        text = decoded(source, encoding)
        asked = column is not None or name_column is not None
        if asked or source.suffix.lower() in (".csv", ".tsv") or _has_tabbed_header(text):
            separators = "" if _ONE_COLUMN.match(text) else "\t;,|"
            grid = text_grid(source.name, text, separators, last_resort=NO_SEPARATOR)
            texts = column_texts(grid, column, name_column)
        else:
            lines = enumerate(map(str.strip, text.split("\n")), start=1)
            texts = {tr("line {number}", number=number): line for number, line in lines if line}
    if not any(texts.values()):
        raise ValueError(tr("{file} holds no text.", file=source))
    return texts


def sample_path() -> Path:
    """A file of 40 short model-written texts, one a line, in the current language."""
    return Path(__file__).parent / "samples" / f"model-written-{get_language()}.txt"


def _has_tabbed_header(text: str) -> bool:
    """Excel saves a table as "Unicode Text" in a .txt file."""
    top = [line.split("\t") for line in text[:2000].split("\n")[:10] if "\t" in line]
    return any(TEXT_HEADING.fullmatch(cell.strip(' "')) for cells in top for cell in cells)


def _folder(folder: Path, encoding: str | None) -> dict[str, str]:
    files, others, size = {}, [], 0
    for number, file in enumerate(_walk(folder), start=1):
        if number > MAX_FILES:
            raise ValueError(
                tr("{file} holds more than {limit:,} files.", file=folder, limit=MAX_FILES)
            )
        name = unicodedata.normalize("NFC", file.relative_to(folder).as_posix())
        if file.suffix.lower() in TEXT_FILES or file.suffix[1:].isdecimal():
            files[name] = file
            size += file.stat().st_size
            check_size(folder, size, MAX_BYTES)
        else:
            others.append(name)
    if others:
        message = tr(
            "These files in {folder} are not plain text and were not read: {names}. "
            "Save each text as .txt; for a table, give the path of the table itself.",
            folder=folder,
            names=some(sorted(others)),
        )
        if not files:
            raise ValueError(message)
        warn(message)
    return {name: decoded(files[name], encoding).strip() for name in sorted(files, key=_natural)}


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
