"""From texts to the word × document count matrix."""

from __future__ import annotations

import os
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import count
from numbers import Real
from typing import Any

import numpy as np
from scipy import sparse

from plsa_teach.core import checks
from plsa_teach.core.corpus import Corpus
from plsa_teach.language import tr
from plsa_teach.messages import some, warn
from plsa_teach.text.dropped import Dropped
from plsa_teach.text.rules import Rules, Tokenizer, stemmed
from plsa_teach.text.stop_words import Words, default_stop_words, word_set
from plsa_teach.text.tokens import HAN, Terms, spelling

MAX_CHARACTERS = 100_000_000

Texts = Iterable[str] | Mapping[Any, str]


class TextCorpus(Corpus):
    """A corpus that remembers its `texts`, the `rules` that counted them and what was `dropped`.

    `background` is the total of each word in the collection from which the words were taken.
    `other_columns` holds the rest of the table that the texts were read from.
    """

    def __init__(
        self,
        counts: sparse.csr_array,
        words: Sequence[str],
        documents: Sequence[str] | None,
        texts: Sequence[str],
        rules: Rules,
        dropped: Dropped,
        background: np.ndarray | None = None,
        other_columns: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        super().__init__(counts, words, documents)
        self.other_columns = dict(other_columns or {})
        self.texts, self.rules, self.dropped = tuple(texts), rules, dropped
        self.documents = checks.of_texts(self.documents, self.texts)
        self.background = self.counts.sum(axis=1) if background is None else background

    def count(self, texts: Texts | str) -> TextCorpus:
        """Count new texts, or one query, by the same rules and over the same words."""
        return report_empty(count_like(texts, self))


def count_words(
    texts: Texts,
    *,
    stem: bool = False,
    min_documents: int = 1,
    max_share: float = 1.0,
    max_words: int | None = None,
    stop_words: Words | None = None,
    extra_stop_words: Words | None = None,
    terms: Words | None = None,
    keep_numbers: bool = False,
    tokenizer: Tokenizer | None = None,
) -> TextCorpus:
    """Count the words of English, Chinese or mixed texts. `.dropped` says what was left out.

    texts: a list of strings, or a dict or pandas Series from document names to strings.
    stem: count "vote", "votes" and "voting" as one word (English only).
    min_documents: drop words that occur in fewer documents than this.
    max_share: drop words that occur in more than this share of the documents.
    max_words: keep only this many words, the most frequent.
    stop_words: replace the default stop list with a list or a .txt file; [] keeps every word.
    extra_stop_words: drop these as well.
    terms: count each of these as one word, such as "机器学习", "New York" or "C++". A list, a
        .txt file or a user dictionary of jieba's.
    keep_numbers: count tokens such as "2008".
    tokenizer: your own function from a text to its tokens, such as `str.split`.
    """
    checks.whole_number("min_documents", min_documents)
    if max_words is not None:
        checks.whole_number("max_words", max_words)
    if not isinstance(max_share, Real) or not 0 < max_share <= 1:
        message = tr("max_share is {value!r}. Give a share above 0 and at most 1.")
        raise ValueError(message.format(value=max_share))
    names, strings = _named(texts)
    if tokenizer is not None and (not callable(tokenizer) or terms is not None):
        raise ValueError(tr("Give tokenizer a function such as str.split, and leave out terms."))
    # "english" is how scikit-learn asks for its list.
    usual = stop_words is None or (isinstance(stop_words, str) and stop_words.lower() == "english")
    stop_list = default_stop_words() if usual else word_set("stop_words", stop_words)
    extra = word_set("extra_stop_words", extra_stop_words)
    whole = Terms(listed) if (listed := word_set("terms", terms)) else None
    stop_stems = extra | set(map(stemmed, extra)) if stem else frozenset()
    rules = Rules(stop_list | extra, stem, keep_numbers, tokenizer, whole, stop_stems)
    counts, words, dropped = _count(strings, rules)
    _report_cut_stop_words(extra, rules, words)

    totals, n_documents = counts.sum(axis=1), np.diff(counts.indptr)
    keep = np.ones(len(words), dtype=bool)

    def drop(reason: str, rows: np.ndarray) -> None:
        dropped.by_reason[reason].update({words[i]: int(totals[i]) for i in rows if keep[i]})
        keep[rows] = False

    drop("rare", np.flatnonzero(n_documents < min_documents))
    drop("common", np.flatnonzero(n_documents / len(strings) > max_share))
    if max_words is not None:
        by_frequency = np.argsort(-totals, kind="stable")
        drop("max_words", by_frequency[keep[by_frequency]][max_words:])
    if not keep.any():
        raise ValueError(tr("The texts have no word left to count.\n{report}", report=dropped))
    rows = np.flatnonzero(keep).tolist()
    parts = counts[rows], [words[i] for i in rows], names, strings, rules, dropped
    return report_empty(TextCorpus(*parts, other_columns=getattr(texts, "other_columns", None)))


def report_empty(corpus: TextCorpus) -> TextCorpus:
    if empty := corpus.empty_documents:
        message = tr(
            "These documents have no word left to count and stay empty: {names}. "
            "corpus.dropped says what was left out."
        )
        warn(message.format(names=some(empty)))
    return corpus


def split_words(text: str) -> list[str]:
    """The analyzer that pipelines with a vocabulary of version 1 name in their pickles."""
    return Rules(version=1).words(text)


def count_like(texts: Texts | str, corpus: Corpus) -> TextCorpus:
    """Count `texts` over the words of any `corpus`, even one that was counted elsewhere."""
    names, strings = _named([texts] if isinstance(texts, str) else texts)
    rules, words = _rules_for(corpus, strings)
    counts, _, dropped = _count(strings, rules, words)
    kept = getattr(corpus, "background", None), getattr(texts, "other_columns", None)
    return TextCorpus(counts, corpus.words, names, strings, rules, dropped, *kept)


def word_spans(text: str, corpus: Corpus) -> list[tuple[int, int, int]]:
    """(start, end, i) for each token text[start:end] that counts as the word corpus.words[i]."""
    rules, words = _rules_for(corpus, [text])
    row = {word: i for i, word in enumerate(words)}
    return [(start, end, row[word]) for start, end, word in rules.spans(text) if word in row]


def _rules_for(corpus: Corpus, texts: list[str]) -> tuple[Rules, Sequence[str]]:
    """The rules that find the words of `corpus` in `texts`, and their spelling of those words."""
    if isinstance(corpus, TextCorpus):
        return corpus.rules, corpus.words
    # Counted elsewhere, so its vocabulary alone decides what is a word.
    words, spelt = list(map(spelling, corpus.words)), spelling(" ".join(texts))
    terms = [w for w in words if w[1:] and w in spelt and (HAN.search(w) or not w.isalnum())]
    return Rules(frozenset(), keep_numbers=True, terms=Terms(terms) if terms else None), words


def _count(
    texts: Sequence[str], rules: Rules, vocabulary: Sequence[str] | None = None
) -> tuple[sparse.csr_array, Sequence[str], Dropped]:
    """Count tokens as typed, then add up those of one word: each is judged and stemmed once."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    indices, values, starts = array("i"), array("i"), [0]
    for text in texts:
        bag = Counter(rules.tokens(text))
        indices.extend(map(numbers.__getitem__, bag))
        values.extend(bag.values())
        starts.append(len(indices))
    token_counts = sparse.csc_array((values, indices, starts), (len(numbers), len(texts)))
    verdicts = {numbers[token]: rules.judge(token) for token in sorted(numbers)}
    if vocabulary is None:
        vocabulary = sorted({word for word, reason in verdicts.values() if reason is None})
    row = {word: i for i, word in enumerate(vocabulary)}

    dropped, rows, columns = Dropped.nothing(), [], []
    totals = token_counts.sum(axis=1).tolist()
    for column, (word, reason) in verdicts.items():
        if reason is None and word in row:
            rows.append(row[word])
            columns.append(column)
        elif reason != "punctuation":
            dropped.by_reason[reason or "unknown"][word] += totals[column]
    shape = len(vocabulary), len(verdicts)
    merge = sparse.csr_array((np.ones(len(rows)), (rows, columns)), shape)
    return sparse.csr_array(merge @ token_counts), vocabulary, dropped


def _named(texts: Any) -> tuple[list[str] | None, list[str]]:
    """The documents' names, if they have any, and their texts."""
    if isinstance(texts, str | bytes | os.PathLike) or not isinstance(texts, Iterable):
        raise ValueError(
            tr(
                "Give a list of texts, one for each document. For a file or folder, use "
                "count_words(read_texts(path))."
            )
        )
    if hasattr(texts, "columns"):
        raise ValueError(tr('Give one column of the table, such as table["text"].'))
    keys = list(texts.keys()) if hasattr(texts, "keys") else None
    strings = list(texts.values() if isinstance(texts, Mapping) else texts)
    if not strings:
        raise ValueError(tr("There are no texts to count."))
    for position, text in enumerate(strings):
        if not isinstance(text, str):
            message = tr("Text {name} is {value}, not a string. Remove it, or make it one string.")
            name = position + 1 if keys is None else keys[position]
            raise ValueError(message.format(name=name, value=repr(text)[:40]))
    if sum(map(len, strings)) > MAX_CHARACTERS:
        raise ValueError(
            tr("The texts pass the limit of {limit:,} characters.", limit=MAX_CHARACTERS)
        )
    return None if keys is None else [str(key) for key in keys], strings


def _report_cut_stop_words(extra: Iterable[str], rules: Rules, words: Sequence[str]) -> None:
    """A stop word that is split into counted words would otherwise do nothing, unnoticed."""
    counted = set(words)
    pieces = {word: [rules.judge(token)[0] for token in rules.tokens(word)] for word in extra}
    if cut := [word for word, parts in pieces.items() if parts[1:] and counted.issuperset(parts)]:
        warn(
            tr(
                "These stop words are split into several words, which are still counted: {words}. "
                "Give them in terms= as well.",
                words=some(sorted(cut)),
            )
        )
