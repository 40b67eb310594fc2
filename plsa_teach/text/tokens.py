"""Split English, Chinese or mixed text into tokens, and give each token one spelling."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import groupby
from typing import Any

_HAN = "[\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
HAN = re.compile(_HAN)
LINK = re.compile(r"(?:https?://|(?<![A-Za-z])www\.)[!#-;=?-~]+")

# Letters and digits, through combining accents, soft hyphens, "don't" and "3.14".
_RUN = re.compile(r"[^\W_]+(?:(?:[\u0300-\u036f\u00ad]+|['’](?=[^\W_])|(?<=\d)\.(?=\d))[^\W_]*)*")
# What texts copied from the web are full of, each under a sign that is quick to look for.
LINKS_AND_HTML = {
    "://": LINK.pattern,
    "www.": LINK.pattern,
    "&": r"&(?:[a-z]{2,6}|#\d+);",
    "<": r"</?[a-z][a-z0-9]*(?: [\w-]+=[^<>]{0,500})? ?/?>",
}
MARKUP = LINKS_AND_HTML | {
    # An e-mail address, or a handle.
    "@": r"(?a:(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)|@[\w-]{1,30}",
    "[": r"\[[^\W\d_]\w{0,11}\](?!\()",  # A sticker such as [doge], but no link of Markdown.
}
# A line end within a word: after a hyphen, or between two Chinese characters.
_HYPHEN_BREAK = r"[-\u00ad\u2010](?<=[A-Za-zÀ-ɏ].) ?\r?\n[ \t]*(?=[a-zß-ÿ])"
_BREAKS = re.compile(_HYPHEN_BREAK), re.compile(rf"{_HYPHEN_BREAK}|(?<={_HAN}) ?\r?\n(?={_HAN})")
_CLITIC = re.compile(r"'(?:s|d|m|ll|re|ve)$")
_WESTERN = "[0-9A-Za-zÀ-ɏ]"

# The segmenter's dictionary spells A股 and T恤 with ASCII capitals.
_AS_CAPITAL = {first + i: ord("A") + i for first in map(ord, "aａＡ") for i in range(26)}


class Terms:
    """Finds the longest of some terms in any case, but not inside a longer Western word."""

    def __init__(self, terms: Iterable[str]) -> None:
        self.words = sorted(terms, key=lambda term: (-len(term), term))
        # One pattern for all would try each of a dictionary's 50,000 terms at every character.
        self._by_start = defaultdict(list)
        for term in self.words:
            self._by_start[term[0]].append(term)
        self._starts = re.compile(f"[{re.escape(''.join(self._by_start))}]", re.IGNORECASE)
        self._patterns: dict[str, re.Pattern[str]] = {}

    def split(self, text: str) -> list[str]:
        """Other text and terms in turn, as from `re.split`."""
        pieces, end = [], 0
        for start in self._starts.finditer(text):
            if start.start() >= end and (term := self._at(start[0]).match(text, start.start())):
                pieces += [text[end : term.start()], term[0]]
                end = term.end()
        return [*pieces, text[end:]]

    def _at(self, first: str) -> re.Pattern[str]:
        if first not in self._patterns:
            choices = "|".join(map(_whole, self._by_start.get(first.lower()[0], [])))
            self._patterns[first] = re.compile(choices or "(?!)", re.IGNORECASE)
        return self._patterns[first]


def _whole(term: str) -> str:
    before = f"(?<!{_WESTERN})" if re.match(_WESTERN, term[0]) else ""
    after = f"(?!{_WESTERN})" if re.match(_WESTERN, term[-1]) else ""
    return before + r"\s+".join(map(re.escape, term.split())) + after


def line_breaks(text: str) -> re.Pattern[str]:
    """Matches what to delete from `text` to join the words that its line ends have broken."""
    return _BREAKS[not text.isascii() and bool(HAN.search(text))]


def split(text: str, terms: Terms | None, markup: dict[str, str], traditional: bool) -> list[str]:
    """The tokens of `text` in order, exactly as typed, without spaces and punctuation.

    Each piece of `markup` and each of `terms` is one token.
    """
    tokens, present = [], markup_in(text, markup)
    for i, part in enumerate(re.split(present, text) if present else [text]):
        if i % 2:
            tokens.append(part)
        else:
            for j, piece in enumerate(terms.split(part) if terms else [part]):
                tokens += [piece] if j % 2 else _plain_tokens(piece, traditional)
    return tokens


def markup_in(text: str, markup: dict[str, str]) -> str:
    """A pattern for the kinds that `text` may hold. Looking for all would slow the counting."""
    kinds = [pattern for sign, pattern in markup.items() if sign in text]
    return f"({'|'.join(kinds)})" if kinds else ""


def spelling(token: str) -> str:
    """The form that is counted: "Café’s", "CAFÉ" and "ｃａｆé" all give "café"."""
    word = unicodedata.normalize("NFKC", token).lower()
    if word.isalnum():
        return word
    word = " ".join(word.split())
    return _CLITIC.sub("", word.replace("’", "'").replace("\u00ad", "")).strip("'")


def simplified(text: str) -> str:
    """`text` in simplified characters, each in its place."""
    if not HAN.search(text):
        return text
    valid = text.encode(errors="replace").decode()  # OpenCC refuses half of an emoji.
    # Taiwan's forms, such as 著 for 着, are looked for only in a text that is traditional.
    if _converter("t2s").convert(valid) == valid:
        return text
    converted = _converter("tw2s").convert(valid)
    return converted if len(converted) == len(text) else text


@cache
def _converter(name: str) -> Any:
    import opencc

    return opencc.OpenCC(name)


def _plain_tokens(text: str, traditional: bool) -> list[str]:
    if text.isascii() or not HAN.search(text):
        return _RUN.findall(text)
    tokens: list[str] = []
    known = (simplified(text) if traditional else text).translate(_AS_CAPITAL)
    for run in _RUN.finditer(text):
        chinese = HAN.search(run[0])
        tokens += _segment(run[0], known[run.start() : run.end()]) if chinese else [run[0]]
    return tokens


def _segment(run: str, known: str) -> Iterable[str]:
    """Cut `run` where the segmenter cuts `known`, keeping whole any Western word inside it."""
    import rjieba  # Its dictionary is slow to load, and English does not need it.

    pieces = rjieba.cut(known)
    if known == run and all(map(HAN.search, pieces)):
        return pieces
    tokens, start = [], 0
    for chinese, group in groupby(pieces, key=lambda piece: bool(HAN.search(piece))):
        for piece in group if chinese else ["".join(group)]:
            tokens.append(run[start : start + len(piece)])
            start += len(piece)
    return tokens
