"""A course folder: who is in the class, and which of its files are still as they were written."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any

from plsa_teach.copying import write_whole
from plsa_teach.exercises import VARIANTS
from plsa_teach.language import tr

RECORD = "course.json"
VERSION = 1


@dataclass
class Student:
    name: str
    variant: int


@dataclass
class Course:
    path: Path
    language: str
    key: str = field(default_factory=secrets.token_hex)
    students: dict[str, Student] = field(default_factory=dict)
    written: dict[str, str] = field(default_factory=dict)  # file -> its digest when it was written

    @classmethod
    def open(cls, path: Path) -> "Course":
        if not (path / RECORD).is_file():
            raise ValueError(tr("{path} is not a course. Run `plsa-course new` first.", path=path))
        with reading(path / RECORD) as record:
            students = {id: Student(**student) for id, student in record.pop("students").items()}
            return cls(path, students=students, **record)

    def save(self) -> None:
        record = asdict(self)
        write_record(record.pop("path") / RECORD, record)

    @property
    def source(self) -> Path:
        return self.path / "source"

    @property
    def private_modules(self) -> set[str]:
        return {path.stem for path in self.source.glob("*.py")}

    def enrol(self, roster: dict[str, str]) -> None:
        """Add the new students, each with numbers that nobody else has. The others keep theirs."""
        if len(self.students | roster) > VARIANTS:
            raise ValueError(tr("A course can have at most {n} students.", n=VARIANTS))
        free = set(range(VARIANTS)) - {student.variant for student in self.students.values()}
        for id, name in roster.items():
            if id not in self.students:
                self.students[id] = Student(name, Random(self.key + id).choice(sorted(free)))
                free.remove(self.students[id].variant)
            self.students[id].name = name

    def write(self, name: str, content: bytes) -> bool:
        """Write a file, unless somebody has changed it or has it open. Say whether it is done."""
        path, digest = self.path / name, sha256(content).hexdigest()
        present = path.exists()
        try:
            ours = (digest, self.written.get(name))
            if present and sha256(path.read_bytes()).hexdigest() not in ours:
                return False
            write_whole(path, content)
        except PermissionError:  # Windows locks a workbook while Excel shows it
            if not present:
                raise
            return False
        self.written[name] = digest
        return True

    def write_beside(self, stem: str, suffix: str, content: bytes) -> Path:
        """Write marks.xlsx, say, or else the first that is free of marks-2.xlsx, marks-3.xlsx …"""
        name, number = stem + suffix, 1
        while not self.write(name, content):
            number += 1
            name = f"{stem}-{number}{suffix}"
        return self.path / name


@contextmanager
def reading(path: Path) -> Iterator[dict[str, Any]]:
    """A stored record. If it is not of the form that the block expects, the error names it."""
    try:
        record = json.loads(path.read_bytes())
        if record.pop("version") == VERSION:
            yield record
            return
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(tr("{path} is damaged: {error}", path=path, error=error)) from None
    raise ValueError(tr("{path} needs a newer plsa-teach. Please upgrade.", path=path))


def write_record(path: Path, record: dict[str, Any]) -> None:
    content = json.dumps({"version": VERSION, **record}, indent=1, ensure_ascii=False)
    write_whole(path, content.encode(errors="replace"))
