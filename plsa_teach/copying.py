"""Copy an edition's notebooks to a student's folder without ever losing their work."""

import json
from contextlib import suppress
from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

# Remembers what was copied, to tell an untouched old version from a student's changes.
RECORD = ".plsa-teach.json"


@dataclass
class Report:
    copied: int = 0
    kept: list[str] = field(default_factory=list)  # changed files that lack a newer version
    damaged: dict[str, str] = field(default_factory=dict)  # each with its fresh copy


def shipped_notebooks() -> Path:
    """The folder of editions: inside the package in a wheel, beside it in a checkout."""
    package = Path(__file__).parent
    return (package if (package / "notebooks").is_dir() else package.parent) / "notebooks"


def copy_notebooks(language: str, folder: Path, solutions: bool = True) -> Report:
    """Add the missing files to `folder` and update the untouched ones. Leave all others alone."""
    edition = shipped_notebooks() / language
    record = _read_record(folder / RECORD)
    report = Report()
    for original in _file_names(edition, solutions):
        name, content = original, (edition / original).read_bytes()
        while _is_damaged(folder / name):  # it stays, since some of the work may be in it
            name = report.damaged[original] = name.removesuffix(".ipynb") + "-fresh.ipynb"
        shipped, present = _digest(content), _digest_of_file(folder / name)
        if present == shipped:
            record[name] = shipped
        elif present is None or present == record.get(name):
            write_whole(folder / name, content)
            record[name] = shipped
            report.copied += 1
        elif record.get(name) != shipped:
            report.kept.append(name)
    with suppress(OSError):  # a read-only folder that lacks nothing is still of use
        write_whole(folder / RECORD, json.dumps(record, indent=1).encode())
    return report


def write_whole(path: Path, content: bytes) -> None:
    """Write aside, then rename, so that an interruption never leaves half a file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(f".{path.name}.partial")
    try:
        partial.write_bytes(content)
        partial.replace(path)  # Windows refuses this while another program has the file open
    finally:
        partial.unlink(missing_ok=True)


def _file_names(edition: Path, solutions: bool) -> list[str]:
    if not edition.is_dir():
        raise FileNotFoundError(edition)
    paths = [path.relative_to(edition) for path in sorted(edition.rglob("*")) if path.is_file()]
    return [
        path.as_posix()
        for path in paths
        if not any(part.startswith((".", "__")) for part in path.parts)
        and (solutions or path.parts[0] != "solutions")
    ]


def _read_record(path: Path) -> dict[str, str]:
    try:
        return dict(json.loads(path.read_bytes()))
    except (FileNotFoundError, TypeError, ValueError):
        return {}  # then every file that differs counts as changed


def _digest(content: bytes) -> str:
    return sha256(content).hexdigest()


def _digest_of_file(path: Path) -> str | None:
    if path.is_symlink() or path.is_dir():
        return "the student's own"
    return _digest(path.read_bytes()) if path.exists() else None


def _is_damaged(path: Path) -> bool:
    """Whether this is a notebook that Jupyter cannot open, such as an empty or truncated one."""
    try:
        return path.suffix == ".ipynb" and path.is_file() and not json.loads(path.read_bytes())
    except ValueError:
        return True
