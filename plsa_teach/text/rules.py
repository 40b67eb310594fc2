"""The rules that turn a text into words, kept so that new texts are treated alike."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from plsa_teach.language import tr
from plsa_teach.text.stop_words import default_stop_words
from plsa_teach.text.tokens import (
    LINKS_AND_HTML,
    MARKUP,
    Terms,
    line_breaks,
    markup_in,
    simplified,
    spelling,
    split,
)

Tokenizer = Callable[[str], Iterable[str]]

VERSION = 2


@dataclass(frozen=True)
class Rules:
    """How to split a text, and which word, if any, each token counts as.

    A vocabulary fits only the rules that found it, so these have a `version`. Version 1 does not
    join broken words, drop handles and stickers, or read traditional Chinese as simplified.
    """

    stop_words: frozenset[str] = field(default_factory=default_stop_words, repr=False)
    stem: bool = False
    keep_numbers: bool = False
    tokenizer: Tokenizer | None = None
    terms: Terms | None = field(default=None, repr=False)
    stop_stems: frozenset[str] = field(default=frozenset(), repr=False)
    version: int = field(default_factory=lambda: VERSION)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update({"version": 1, **state})

    def to_dict(self) -> dict[str, Any]:
        """The rules as plain values, ready for JSON."""
        if self.tokenizer not in (None, str.split):
            raise ValueError(tr("Of all tokenizer functions, only str.split can be saved."))
        return vars(self) | {
            "stop_words": sorted(self.stop_words),
            "tokenizer": self.tokenizer and "str.split",
            "terms": self.terms.words if self.terms else [],
            "stop_stems": sorted(self.stop_stems),
        }

    @classmethod
    def from_dict(cls, saved: dict[str, Any]) -> "Rules":
        """The rules that `to_dict` described."""
        match saved:
            case {
                "stop_words": [*stop_words],
                "stem": bool(stem),
                "keep_numbers": bool(numbers),
                "tokenizer": None | "str.split" as name,
                "terms": [*terms],
                "stop_stems": [*stems],
                "version": 1 | 2 as version,
            } if all(isinstance(word, str) and word for word in (*stop_words, *terms, *stems)):
                whole, tokenizer = Terms(terms) if terms else None, name and str.split
                stop_list = frozenset(stop_words)
                return cls(stop_list, stem, numbers, tokenizer, whole, frozenset(stems), version)
        raise ValueError(tr("The saved counting rules are damaged, or need a newer plsa_teach."))

    def tokens(self, text: str) -> list[str]:
        if self.tokenizer is None:
            return split(self._joined(text), self.terms, self._markup, self.version > 1)
        result = self.tokenizer(text)
        if isinstance(result, Iterable) and not isinstance(result, str):
            found = list(result)
            if all(isinstance(token, str) for token in found):
                return found
        raise ValueError(tr("tokenizer must return a list of strings, as str.split does."))

    def judge(self, token: str) -> tuple[str, str | None]:
        """The word that `token` stands for, and why it is dropped (None if it is counted)."""
        word = spelling(token)
        if word in self.stop_words or (self.version > 1 and simplified(word) in self.stop_words):
            return word, "stop_word"
        markup = self.tokenizer is None and not token.isalnum()
        if markup and re.fullmatch(markup_in(token, self._markup) or "(?!)", token):
            return word, "markup"
        if not any(map(str.isalpha, word)):
            if not any(map(str.isalnum, word)):
                return word, "punctuation"
            return word, None if self.keep_numbers else "number"
        if not self.stem:
            return word, None
        return (word, "stop_word") if stemmed(word) in self.stop_stems else (stemmed(word), None)

    def words(self, text: str) -> list[str]:
        """The words that are counted, in order."""
        return [word for word, reason in map(self.judge, self.tokens(text)) if reason is None]

    def spans(self, text: str) -> Iterator[tuple[int, int, str]]:
        """(start, end, word) for each token that is not dropped; text[start:end] is the token."""
        joined, position = self._joined(text), 0
        # Where line ends were deleted from `joined`, and how many characters had gone by then.
        joins, deleted = [], [0]
        for found in line_breaks(text).finditer(text) if joined != text else ():
            joins.append(found.start() - deleted[-1])
            deleted.append(deleted[-1] + len(found[0]))
        for token in self.tokens(text):
            start = joined.find(token, position)
            if self.tokenizer is not None:  # It may have changed the case, or the whole token.
                match = re.compile(re.escape(token), re.IGNORECASE).search(text, position)
                start = match.start() if match else -1
            if start >= 0:
                position = start + len(token)
                word, reason = self.judge(token)
                if reason is None:
                    end = position + deleted[bisect_left(joins, position)]
                    yield start + deleted[bisect_right(joins, start)], end, word

    @property
    def _markup(self) -> dict[str, str]:
        return MARKUP if self.version > 1 else LINKS_AND_HTML

    def _joined(self, text: str) -> str:
        joins = "\n" in text and self.version > 1 and self.tokenizer is None
        return line_breaks(text).sub("", text) if joins else text


def split_words(text: str) -> list[str]:
    """The words that `count_words` counts by default, in order: an analyzer for scikit-learn."""
    return Rules().words(text)


@lru_cache(maxsize=2**17)
def stemmed(word: str) -> str:
    import snowballstemmer

    return snowballstemmer.stemmer("english").stemWord(word)
