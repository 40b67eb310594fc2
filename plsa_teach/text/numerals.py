"""Numbers as people and spreadsheets write them: 1234, 1,234, 1 234, 2,5, ２ or a dash for 0."""

import math
import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

YEAR = re.compile(r"(?:1[6-9]|20)\d\d")
_ZEROS = ("", "-", "–", "—")
_FORMS = {
    decimal: re.compile(
        rf"[-+]?(?:(?:\d+|[1-9]\d{{0,2}}(?:[{group} '’]\d{{3}})+)(?:[{decimal}]\d*)?"
        rf"|[{decimal}]\d+)(?:[eE][-+]?\d+)?"
    )
    for decimal, group in (".,", ",.")
}


@lru_cache(maxsize=4096)
def readings(cell: str) -> dict[str, float]:
    """The cell's value under each decimal mark that makes it a number: "1,234" has two."""
    cell = unicodedata.normalize("NFKC", cell).replace("−", "-").removeprefix("'")
    if cell in _ZEROS:
        return dict.fromkeys(_FORMS, 0.0)
    return {
        decimal: float(re.sub(rf"[^-+\deE{decimal}]", "", cell).replace(",", "."))
        for decimal, form in _FORMS.items()
        if form.fullmatch(cell)
    }


def is_number(cell: str) -> bool:
    return bool(cell and readings(cell))


def decimal_mark(cells: Iterable[str]) -> str | None:
    """The mark that cells such as "2,5" show the table to use, if they agree."""
    marks = {mark for cell in cells if len(readings(cell)) == 1 for mark in readings(cell)}
    return marks.pop() if len(marks) == 1 else None


def value(cell: str, decimal: str | None) -> float:
    """NaN if the cell is no number, or if it has two readings and no `decimal` settles it."""
    options = readings(cell)
    if decimal in options:
        return options[decimal]
    values = set(options.values())
    return values.pop() if len(values) == 1 else math.nan
