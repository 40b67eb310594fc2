"""Find a user's file, check its size and decode it."""

import codecs
import io
import os
import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import filterfalse, islice
from pathlib import Path

from plsa_teach.language import tr

PathLike = str | os.PathLike[str]

MAX_BYTES = 100_000_000
# The encodings that chardet may answer, each with the least confidence at which it is believed.
# The last three also fit a few words of Chinese, though never well.
ENCODINGS = dict.fromkeys(["gb18030", "big5hkscs", "cp1252"], 0.001)
ENCODINGS |= dict.fromkeys(["cp932", "cp949", "cp1251"], 0.2)
# A few of GBK's common characters, or its ’ in English, fit many encodings. GBK is the likely one.
_COMMON_GBK = re.compile(rb"(?:[\0-\x7f]|[\xa1-\xa3\xa8\xb0-\xd7][\xa1-\xfe]|\xa8\x43)*+")
_GBK_FIRST = {"gb18030": 0, "big5hkscs": 0.2, "cp949": 0.2}
_PHRASE = re.compile(rb"[ -~]{0,16}[\x80-\xff]\S*[ -~]{0,16}")
_NOT_PLAIN_TEXT = re.compile(
    r"\.(?:7z|caj|docx?|epub|et|gif|gz|html?|ipynb|jpe?g|np[yz]|numbers|od[st]|pages|pdf|png"
    r"|pptx?|rar|wps|xlsb?|xml|zip)"
)
# How each begins. Read as plain text, their tags would become documents and words.
_FORMATS = {
    "JSON": r'(?:\[\s*)?\{\s*"[^"\n]*"\s*:|\[\s*"[^"\n]*"\s*,\s*"',
    "XML/HTML": r"<\?xml|(?i:<!doctype|<html)",
    "RTF": r"\{\\rtf",
    "RIS": r"(?:.*\n){0,5}TY  - ",
    "BibTeX": r"(?:.*\n){0,5}@\w+\{[^\s,]*,",
    "PubMed": r"PMID- \d",
    "Web of Science": r"FN .*\nVR |PT [A-Z]\n[A-Z]{2} ",
    "RefWorks (CNKI)": r"RT [A-Z][a-z].*\n+[A-Z][A-Z\d] ",
    "EndNote (CNKI)": r"%0 .*\n+%\S ",
    "NoteExpress (CNKI)": r"\{Reference Type\}",
    "CNKI": r"(?:SrcDatabase|DataType|Title)(?:-\w+)?: ?.*\n+\w+-(?:题名|作者)[:：]",
}


class Unreadable(ValueError):
    """A damaged file, or one of the wrong kind. The rest of its folder can still be read."""


def locate(path: PathLike) -> Path:
    """The file or folder at `path`, which may keep the quotes of Windows' "Copy as path"."""
    if not isinstance(path, str | os.PathLike) or not os.fspath(path).strip():
        raise ValueError(tr("path is {value}. Give a file or a folder.", value=repr(path)[:60]))
    for candidate in (os.fspath(path), os.fspath(path).strip(" \"'\u202a")):
        if Path(candidate).expanduser().exists():
            return Path(candidate).expanduser()
    message = tr("There is no file or folder {path!r}. A relative path starts from {here}.")
    if not os.fspath(path).isprintable():  # Python has read the \t of "C:\texts" as a tab.
        message += " " + tr("Put an r before the opening quote of a path with backslashes.")
    raise FileNotFoundError(message.format(path=os.fspath(path), here=Path.cwd()))


def check_size(path: Path, size: int, limit: int | None = None) -> None:
    if size > (limit := limit or MAX_BYTES):
        message = tr("{file} holds more than the limit of {limit:g} MB. Read a part of it.")
        raise ValueError(message.format(file=path.name, limit=limit / 1e6))


@contextmanager
def opened(path: Path) -> Iterator[io.BufferedReader]:
    """A workbook, Word file or PDF, for a library to parse within the `with` block."""
    with path.open("rb") as file:
        size = path.stat().st_size
        try:
            if zipfile.is_zipfile(file):
                size = sum(member.file_size for member in zipfile.ZipFile(file).infolist())
            if size <= MAX_BYTES:
                yield file
        except Exception as error:  # The parsers raise every kind of error on a damaged file.
            message = tr("{file} is damaged or has a password. Save it again as {kind}.")
            raise Unreadable(message.format(file=path.name, kind=path.suffix.lower())) from error
    check_size(path, size)


def decoded(path: Path, encoding: str | None = None, limit: int | None = None) -> str:
    """The text of a plain text file, with "\\n" for every line end."""
    if _NOT_PLAIN_TEXT.fullmatch(path.suffix.lower()):
        message = tr(
            "{file} is of a kind that cannot be read. Unpack an archive; save a text as .txt or "
            ".docx, and a table as .csv or .xlsx."
        )
        raise Unreadable(message.format(file=path.name))
    check_size(path, path.stat().st_size, limit)
    text = _decode(path, encoding).replace("\ufeff", "").replace("\0", "").rstrip("\x1a")
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    for name, opening in _FORMATS.items():
        if re.match(opening, text[:2000].lstrip()):
            message = tr(
                "{file} is in {format} format. Export a table (.xlsx or .csv) with a row for each "
                "document, or save the plain text."
            )
            raise Unreadable(message.format(file=path.name, format=name))
    return text


def _decode(path: Path, encoding: str | None) -> str:
    data = path.read_bytes()
    if encoding is None and data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    try:
        text = data.decode(encoding or "utf-8")
    except LookupError:
        message = tr('There is no encoding {name!r}. Try "utf-8", "gbk", "big5" or "cp1252".')
        raise ValueError(message.format(name=encoding)) from None
    except UnicodeDecodeError:
        try:
            text = data.decode(encoding or _detected(data))
        except UnicodeDecodeError:
            raise _undecodable(path, data, encoding) from None
    if "\0" in text and text.count("\0") > len(text) / 10:  # UTF-16 without its mark, or no text.
        raise _undecodable(path, data, encoding)
    return text


def _detected(data: bytes) -> str:
    """What chardet finds. A damaged file fits nothing well, and is left to fail as UTF-8."""
    import chardet

    # Pages of English would outvote a few Chinese words, so it sees little but the words in doubt.
    lines = filterfalse(bytes.isascii, io.BytesIO(data))
    phrases = (phrase[0] for line in lines for phrase in _PHRASE.finditer(line))
    sample = b" ".join(islice(phrases, 200)) + b" \n"
    least = _GBK_FIRST if _COMMON_GBK.fullmatch(sample) else ENCODINGS
    found = chardet.detect_all(
        sample,
        ignore_threshold=True,
        include_encodings=least,
        no_match_encoding=None,
        compat_names=False,
    )
    for fit in found:
        if (name := fit["encoding"]) in least and fit["confidence"] > least[name]:
            # GB18030 takes nearly any bytes, but turns those of others into unassigned characters.
            unassigned = re.findall(r"[\ue000-\uf8ff]", sample.decode(name, "ignore"))
            return name if len(unassigned) <= len(sample) / 20 else "utf-8"
    return "gb18030" if least is _GBK_FIRST else "utf-8"


def _undecodable(path: Path, data: bytes, named: str | None) -> ValueError:
    """Names the furthest line that an encoding reaches."""
    encodings, line = [named] if named else ["utf-8", "gb18030", "big5hkscs"], 1
    for encoding in encodings:
        try:
            data.decode(encoding)
        except UnicodeDecodeError as error:
            line = max(line, data[: error.start].decode(encoding, "replace").count("\n") + 1)
    message = tr(
        "{file} is not text in {encodings}: see line {line}. Open it in an editor, check that line "
        'and save it as UTF-8. Or name its encoding, as in encoding="cp950".'
    )
    return ValueError(message.format(file=path, encodings=", ".join(encodings), line=line))
