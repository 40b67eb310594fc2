"""Bring plsa_teach/locale/zh/, a catalogue for each folder of code, up to date with the code."""

import argparse
import ast
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from string import Formatter

from polib import POEntry, POFile, pofile

ROOT = Path(__file__).parents[1]
CATALOGUES = ROOT / "plsa_teach" / "locale" / "zh"
SOURCES = (ROOT / "plsa_teach", ROOT / "tools" / "site")


def messages(sources: tuple[Path, ...] = SOURCES) -> dict[str, list[str]]:
    """Every message passed to `tr` or `tr_later`, and every kind of mistake, with its folders."""
    found: dict[str, list[str]] = {}
    for source in sources:
        for path in sorted(source.rglob("*.py")):
            folder = ".".join(path.parent.relative_to(source).parts) or source.name
            for message in _messages_in(path):
                found.setdefault(message, []).append(folder)
    return found


def _messages_in(path: Path) -> Iterator[str]:
    # Not Babel's extractor, which on Python 3.11 misses a call made inside an f-string.
    calls = [node for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if getattr(call.func, "id", None) in ("tr", "tr_later", "Mistake", "Slip"):
            match call.args[0]:
                case ast.Constant(value=str(message)):
                    yield message
                case ast.JoinedStr() | ast.BinOp() | ast.IfExp():
                    raise ValueError(f"{path}:{call.lineno}: give tr one literal, with {{fields}}.")


def translations(path: Path = CATALOGUES) -> dict[str, str]:
    """What a catalogue, or a folder of them, holds. An untranslated message maps to ""."""
    files = sorted(path.glob("*.po")) if path.is_dir() else [path]
    entries = [entry for file in files for entry in pofile(str(file))]
    return {e.msgid: "" for e in entries} | {e.msgid: e.msgstr for e in entries if e.msgstr}


def update(found: dict[str, list[str]], known: dict[str, str], path: Path = CATALOGUES) -> None:
    """Write catalogues of exactly the `found` messages, with their `known` translations."""
    catalogues: dict[str, POFile] = defaultdict(lambda: POFile(wrapwidth=0))
    for message, folders in sorted(found.items()):
        for folder in set(folders):
            catalogues[folder].append(POEntry(msgid=message, msgstr=known.get(message, "")))
    for old in path.glob("*.po"):
        old.unlink()
    for folder, catalogue in catalogues.items():
        catalogue.metadata = {"Language": "zh", "Content-Type": "text/plain; charset=utf-8"}
        catalogue.save(str(path / f"{folder}.po"), newline="\n")


def problems(found: dict[str, list[str]], known: dict[str, str]) -> list[str]:
    """One line for each message that is missing, untranslated, unused or has other {fields}."""
    lines = [f"no longer used: {message}" for message in known if message not in found]
    for message in found:
        if message not in known:
            lines.append(f"not in the catalogue: {message}")
        elif not known[message]:
            lines.append(f"not translated: {message}")
        elif _fields(known[message]) != _fields(message):
            lines.append(f"different {{fields}}: {message}")
    return lines


def _fields(message: str) -> set[tuple[str | None, ...]] | None:
    try:
        return {part[1:] for part in Formatter().parse(message) if part[1] is not None}
    except ValueError:  # a lone brace, which is fine in a message that has no fields
        return None


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m tools.catalogue", description=__doc__)
    parser.add_argument("merge", nargs="*", type=Path, help=".po files of new translations")
    parser.add_argument("--list", action="store_true", help="print each message that needs work")
    args = parser.parse_args()
    found, known = messages(), translations()
    for path in args.merge:
        known |= {message: text for message, text in translations(path).items() if text}
    update(found, known)
    left = problems(found, translations())
    if args.list:
        print(*left, sep="\n")
    kinds = Counter(line.partition(":")[0] for line in left)
    print(f"{len(found)} messages", *(f"{n} {kind}" for kind, n in kinds.items()), sep=", ")


if __name__ == "__main__":
    main()
