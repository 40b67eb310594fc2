"""Find the notebooks in a folder or a zip from a course platform, and whose each one is."""

import io
import json
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO, Any
from zipfile import ZipFile, is_zipfile

from plsa_teach.course.folder import Student
from plsa_teach.language import tr

MAX_MEGABYTES = 200  # of one file, unpacked
MAX_CELLS = 1000
MAX_CODE = 500_000  # characters
MAX_DEPTH = 4  # of zips within zips
_LITTER = re.compile(r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\.DS_Store$|Thumbs\.db$|\._)")


@dataclass(frozen=True)
class Cell:
    kind: str
    source: str
    id: str = ""
    grade_id: str = ""


@dataclass(frozen=True)
class Submission:
    """A notebook, or a file that could not be read as one and the `problem` with it."""

    path: str
    cells: tuple[Cell, ...] = field(default=(), repr=False)
    handed_to: str = ""  # the id of the student whose handout it is
    problem: str = ""


def gather(root: Path) -> list[Submission]:
    """Everything under `root`. Zips are read in memory, so nothing is unpacked or changed."""
    if not root.exists():
        raise ValueError(tr("There is no {path}.", path=root))
    files = sorted(path for path in root.rglob("*") if path.is_file()) if root.is_dir() else [root]
    names = [path.relative_to(root.parent).as_posix() for path in files]
    return [
        submission
        for name, path in zip(names, files, strict=True)
        for submission in _search(name, partial(io.FileIO, path), depth=0)
    ]


def _search(path: str, opened: Callable[[], IO[bytes]], depth: int) -> Iterator[Submission]:
    if _LITTER.search(path):
        return
    try:
        with opened() as file:
            # A zip on disk may hold a whole class, and is read in place whatever its size.
            content = file if depth == 0 and is_zipfile(file) else io.BytesIO(_read(file))
            if is_zipfile(content) and depth < MAX_DEPTH and not path.endswith(("docx", "xlsx")):
                archive = _archive(content)
                for member in archive.infolist():
                    name = f"{path}/{member.filename}".replace("\\", "/")
                    if not name.endswith("/"):
                        yield from _search(name, partial(archive.open, member), depth + 1)
            else:
                content.seek(0)
                yield notebook(path, content.read())
    except ValueError as error:
        yield Submission(path, problem=str(error))
    except Exception as error:  # zipfile and each decompressor have errors of their own
        why = tr("It could not be read. Is it damaged, or locked? ({error})", error=error)
        yield Submission(path, problem=why)


def _read(file: IO[bytes]) -> bytes:
    file.seek(0)
    content = file.read(MAX_MEGABYTES * 2**20 + 1)
    if len(content) > MAX_MEGABYTES * 2**20:
        raise ValueError(tr("It is larger than {n} MB.", n=MAX_MEGABYTES))
    return content


def _archive(file: IO[bytes]) -> ZipFile:
    # Neither macOS, which writes names in UTF-8, nor Chinese Windows says which encoding it used.
    for encoding in ("utf-8", "gb18030"):
        try:
            return ZipFile(file, metadata_encoding=encoding)
        except UnicodeDecodeError:
            continue
    return ZipFile(file)


def notebook(path: str, content: bytes) -> Submission:
    """Only the cells' text is kept. nbformat would refuse much that is still worth marking."""
    try:
        document = json.loads(content)
        cells = tuple(_cell(cell) for cell in document["cells"])
        handed_to = document.get("metadata", {}).get("plsa_course", {}).get("student", "")
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise ValueError(tr("It is neither a whole notebook nor a zip.")) from None
    if len(cells) > MAX_CELLS or sum(len(c.source) for c in cells if c.kind == "code") > MAX_CODE:
        message = tr(
            "It has more than {cells} cells or {characters} characters of code.",
            cells=MAX_CELLS,
            characters=MAX_CODE,
        )
        raise ValueError(message)
    return Submission(path, cells, str(handed_to))


def _cell(cell: dict[str, Any]) -> Cell:
    grading = (cell.get("metadata") or {}).get("nbgrader") or {}
    source = "".join(cell.get("source") or "").encode(errors="replace").decode()
    source = source.replace("\r\n", "\n").rstrip()
    return Cell(cell["cell_type"], source, str(cell.get("id")), str(grading.get("grade_id", "")))


def owners(submissions: list[Submission], students: dict[str, Student]) -> list[str | None]:
    """The id of the student who sent each: as its path says, or else as its handout does.

    The outermost name counts, since the platform chose it. A name that all paths share counts
    only if the files are one student's: a whole class's zip may bear its collector's name.
    """
    paths = [submission.path.split("/") for submission in submissions]
    shared = [part for part in paths[0] if all(part in path for path in paths)]

    def owner(parts: list[str], handed_to: str = "") -> str | None:
        clues = [*(_named(part, students) for part in parts), {handed_to} & students.keys()]
        return next((ids.pop() for ids in clues if len(ids) == 1), None)

    found = [
        owner([part for part in path if part not in shared], submission.handed_to)
        for submission, path in zip(submissions, paths, strict=True)
    ]
    sender = owner(shared[::-1]) if len({*found} - {None}) <= 1 else None
    return [sender or id for id in found]


def _named(part: str, students: dict[str, Student]) -> set[str]:
    """The students whom a file's or a folder's name names, by id or else by name."""
    part = part.lower()

    def holds(name: str) -> bool:
        words = name.lower().split()
        spelt = r"[\s_.-]*".join(map(re.escape, words))  # Ada Byron, ada_byron or AdaByron
        whole = rf"(?<![a-z0-9]){spelt}(?![a-z0-9])"
        return bool(words) and words[0] in part and bool(re.search(whole, part))

    # A short id must come first, or "homework 2" and "B (1)" would name students.
    by_id = {id for id in students if holds(id) and (len(id) > 2 or part.startswith(id.lower()))}
    names = {id: student.name for id, student in students.items() if holds(student.name)}
    # 张伟 is not named by 张伟明.
    by_name = {id for id, n in names.items() if not any(n in m and n != m for m in names.values())}
    return by_id & by_name or by_id or by_name
