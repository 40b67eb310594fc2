"""The reports of what reading and counting left out."""

from __future__ import annotations

from collections import Counter
from dataclasses import dataclass, field
from html import escape
from typing import TYPE_CHECKING

from plsa_teach.language import tr, tr_later
from plsa_teach.messages import some

if TYPE_CHECKING:
    import pandas as pd

_REASONS = {
    "stop_word": tr_later("stop words"),
    "number": tr_later("numbers"),
    "markup": tr_later("links, handles and markup"),
    "rare": tr_later("in too few documents"),
    "common": tr_later("in too many documents"),
    "max_words": tr_later("beyond max_words"),
    "unknown": tr_later("not in the vocabulary"),
}
_PARTS = {
    "row": tr_later("rows"),
    "column": tr_later("columns"),
    "sheet": tr_later("sheets"),
    "file": tr_later("files"),
}


@dataclass(frozen=True, repr=False)
class Dropped:
    """`by_reason["stop_word"]["the"]` is the number of times "the" was left out.

    The reasons are "stop_word", "number", "markup", "rare", "common", "max_words" and "unknown".
    """

    by_reason: dict[str, Counter[str]]

    @classmethod
    def nothing(cls) -> Dropped:
        return cls({reason: Counter() for reason in _REASONS})

    @property
    def total(self) -> int:
        """The number of tokens left out."""
        return sum(words.total() for words in self.by_reason.values())

    def why(self, word: str) -> str | None:
        """The reason `word` was left out, or None."""
        reasons = (reason for reason, words in self.by_reason.items() if word.lower() in words)
        return next(reasons, None)

    def to_frame(self) -> pd.DataFrame:
        """One row for each reason that applied, with its most frequent words."""
        from plsa_teach.views.frames import Frame

        rows = [
            (
                tr(_REASONS[reason]),
                len(words),
                words.total(),
                ", ".join(word for word, _ in words.most_common(6)),
            )
            for reason, words in self.by_reason.items()
            if words
        ]
        columns = [tr("dropped"), tr("distinct words"), tr("tokens"), tr("most frequent")]
        return Frame(rows, columns=columns).set_index(columns[0])

    def __repr__(self) -> str:
        return self.to_frame().to_string() if self.total else tr("No word was dropped.")

    def _repr_html_(self) -> str | None:
        return self.to_frame()._repr_html_() if self.total else None


@dataclass(repr=False)
class LeftOut:
    """What a reader left out. `rows`, `columns`, `sheets` and `files` map each to the reason.

    Rows and columns are numbered from 1. `column` is the one that the texts were read from.
    """

    column: str | None = None
    parts: list[tuple[str, int | str, str, str]] = field(default_factory=list)

    def add(self, kind: str, place: int | str, reason: str, content: str = "") -> None:
        self.parts.append((kind, place, reason, " ".join(content[:40].split())))

    def _reasons(self, wanted: str) -> dict[int | str, str]:
        return {place: tr(reason) for kind, place, reason, _ in self.parts if kind == wanted}

    rows = property(lambda self: self._reasons("row"))
    columns = property(lambda self: self._reasons("column"))
    sheets = property(lambda self: self._reasons("sheet"))
    files = property(lambda self: self._reasons("file"))

    def to_frame(self) -> pd.DataFrame:
        """One row for each reason that applied, with the first few places and what they hold."""
        from plsa_teach.views.frames import Frame

        groups: dict[tuple[str, str], dict[str, str]] = {}
        for kind, place, reason, content in self.parts:
            groups.setdefault((tr(reason), tr(_PARTS[kind])), {})[str(place)] = content
        rows = [
            (reason, f"{kind}: {some(list(held))}", " | ".join(filter(None, [*held.values()][:8])))
            for (reason, kind), held in groups.items()
        ]
        columns = [tr("dropped"), tr("where"), tr("holding")]
        return Frame(rows, columns=columns).set_index(columns[0])

    def _summary(self) -> str:
        read = tr("Read the column “{column}”.", column=self.column) + " " if self.column else ""
        return read + (tr("Left out:") if self.parts else tr("Nothing was left out."))

    def __repr__(self) -> str:
        return self._summary() + (f"\n{self.to_frame().to_string()}" if self.parts else "")

    def _repr_html_(self) -> str:
        from plsa_teach.views.style import NO_MATHJAX

        table = self.to_frame()._repr_html_() if self.parts else ""
        return f'<p class="{NO_MATHJAX}">{escape(self._summary())}</p>{table}'
