"""Split English, Chinese or mixed text into tokens, and give each token one spelling."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from functools import cache
from itertools import accumulate, groupby, pairwise
from typing import Any

_HAN = "[\u3007\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af]"
HAN = re.compile(_HAN)
LINK = re.compile(r"(?:https?://|(?<![A-Za-z])www\.)[!#-;=?-~]+")

# Letters and digits, through combining accents, soft hyphens, "don't" and "3.14".
_RUN = re.compile(r"\w+(?:[\u0300-\u036f\u00ad]+\w*|['’]\w+|\.(?<=\d\.)\d\w*)*")
# What texts copied from the web are full of, each under a sign that is quick to look for.
LINKS_AND_HTML = {
    "://": LINK.pattern,
    "www.": LINK.pattern,
    "&": r"&(?:[a-z]{2,6}|#\d+);",
    "<": r"</?[a-z][a-z0-9]*(?: [\w-]+=[^<>]{0,500})? ?/?>",
}
MARKUP = LINKS_AND_HTML | {
    # An e-mail address, or a handle.
    "@": r"(?a:(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+)|@[\w-]{1,20}(?![\w-])",
    "[": r"\[[^\W\d_]\w{0,11}\](?!\()",  # A sticker such as [doge], but no link of Markdown.
}
# A line end within a word: after a hyphen, or between two Chinese characters.
_HYPHEN_BREAK = r"[-\u00ad\u2010](?<=[A-Za-zÀ-ɏ].) ?\r?\n[ \t]*(?=[a-zß-ÿ])"
_BREAKS = re.compile(_HYPHEN_BREAK), re.compile(rf"{_HYPHEN_BREAK}|(?<={_HAN}) ?\r?\n(?={_HAN})")
_CLITIC = re.compile(r"'(?:s|d|m|ll|re|ve)$")
_WESTERN = "[0-9A-Za-zÀ-ɏ]"

# The segmenter's dictionary spells A股 and T恤 with ASCII capitals.
_AS_CAPITAL = {first + i: ord("A") + i for first in map(ord, "aａＡ") for i in range(26)}
_WESTERN_PAIR = re.compile(f"[^ {_HAN[1:]}{{2}}")
_SMALL_LETTER = re.compile("[a-zａ-ｚＡ-Ｚ]")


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
    if text.isascii() or not HAN.search(text) or _traditional_characters().isdisjoint(text):
        return text
    # Taiwan's table also knows forms such as 著 for 着. OpenCC refuses half of an emoji.
    converted = _converter("tw2s").convert(text.encode(errors="replace").decode())
    return converted if len(converted) == len(text) else text


@cache
def _traditional_characters() -> frozenset[str]:
    common = list(map(chr, range(0x4E00, 0xA000)))
    converted = _converter("t2s").convert(" ".join(common)).split()
    return frozenset(old for old, new in zip(common, converted, strict=True) if old != new)


@cache
def _converter(name: str) -> Any:
    import opencc

    return opencc.OpenCC(name)


def _plain_tokens(text: str, traditional: bool) -> list[str]:
    runs = _RUN.findall(text.replace("_", " "))
    if text.isascii() or not HAN.search(text):
        return runs
    import rjieba  # Its dictionary is slow to load, and English does not need it.

    # The segmenter cuts the runs as its dictionary spells them, and we cut at the same places.
    typed = " ".join(runs)
    spelt = simplified(typed) if traditional else typed
    if _SMALL_LETTER.search(spelt):
        spelt = spelt.translate(_AS_CAPITAL)
    pieces = rjieba.cut(spelt)
    if spelt != typed:
        ends = list(accumulate(map(len, pieces), initial=0))
        pieces = [typed[start:end] for start, end in pairwise(ends)]
    if not _WESTERN_PAIR.search(typed):
        return " ".join(pieces).split()
    # It also cuts Western words, such as café, which must stay whole.
    groups = groupby(pieces, key=lambda piece: bool(HAN.search(piece)))
    return " ".join((" " if chinese else "").join(group) for chinese, group in groups).split()
