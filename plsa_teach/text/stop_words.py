"""Lists of words: the default stop list, and those that a user gives."""

import os
import re
from collections.abc import Iterable, Mapping
from functools import cache
from string import ascii_lowercase

from plsa_teach.language import tr
from plsa_teach.text.files import PathLike, decoded, locate
from plsa_teach.text.tokens import spelling

Words = Iterable[str] | PathLike

# scikit-learn lists these, but an essay on interest rates or forest fires needs them.
_CONTENT_WORDS = "bill fire interest mill system thick thin"

_FILE = re.compile(r"\.(?:txt|csv|dic|dict|utf8)$", re.IGNORECASE)
# A line of jieba's user dictionary: a word, then its frequency, its part of speech, or both.
_JIEBA_ENTRY = re.compile(r"\S+\s+\d+\s+[a-z]{1,4}|\S*[\u4e00-\u9fff]\s+(?:\d+|[a-z]{1,4})")

_MORE_ENGLISH = """
    did does doing having just ought shall theirs
    ain't aren't can't couldn't didn't doesn't don't hadn't hasn't haven't isn't mustn't
    needn't shan't shouldn't wasn't weren't won't wouldn't
"""

_MORE_CHINESE = """
    没 没有 进行 已经 正在 将要 曾经 一直 一定 一起 一下 一点 有点 非常 十分 比较 更加 太 挺
    应该 应当 可能 能够 必须 不能 不会 不要 不用 不再 是否 还有 还会 也许 其实 当时 目前 现在
    之后 之前 之间 之中 以后 以前 以下 很多 不少 更多 这种 那种 这项 这位 两 两个 三个 几个 每个
    一位 一名 一次 一场 一项 一条 一份 一家 一款 十 里 前 后来 成为 表示 认为 觉得 这是 都是 也是
"""


@cache
def default_stop_words() -> frozenset[str]:
    """Common English and Chinese function words, and the single letters a to z."""
    import stopwordsiso
    from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS  # It takes a second to load.

    english = ENGLISH_STOP_WORDS - set(_CONTENT_WORDS.split())
    more = [*_MORE_ENGLISH.split(), *_MORE_CHINESE.split(), *ascii_lowercase]
    return frozenset(english | stopwordsiso.stopwords("zh") | set(more))


def word_set(name: str, words: Words | None) -> frozenset[str]:
    """A list of words, one string of them between spaces or commas, or a file with one a line."""
    if isinstance(words, os.PathLike) or (isinstance(words, str) and _FILE.search(words)):
        words = _entries(decoded(locate(words)))
    elif isinstance(words, str):
        words = re.split(r"[\s,，、]+", words)
    elif isinstance(words, Mapping):  # As read_texts returns them.
        words = words.values()
    elif words is None:
        words = ()
    elif not isinstance(words, Iterable) or hasattr(words, "columns"):
        raise ValueError(
            tr("{name} must be a list of words, or the path of a .txt file of them.", name=name)
        )
    return frozenset(spelling(str(word)) for word in words) - {""}


def _entries(text: str) -> list[str]:
    """The lines of a list. In a dictionary of jieba's, "量子 5 n" is the word 量子."""
    lines = [" ".join(line.split()) for line in text.split("\n")]
    if 2 * sum(map(bool, map(_JIEBA_ENTRY.fullmatch, lines))) > sum(" " in line for line in lines):
        return [re.sub(r"(?: \d+)?(?: [a-z]{1,4})?$", "", line) for line in lines]
    return lines
