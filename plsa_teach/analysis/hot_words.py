"""Hot words: what a topic, a document or a group of documents is about.

The most probable words tend to be the same everywhere. So a word with the share f of the tokens
here, and the probability P here under the model, scores

    √f · log(((f + P) / 2) / P(w)).

The logarithm is 0 for a word no more common here than overall, and √f holds back words seen once
or twice. f brings out a document's own words and P those that fit its topics; in a topic f = P.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from plsa_teach.core import checks, matching
from plsa_teach.core.corpus import Corpus, CorpusLike
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model
from plsa_teach.core.repeatable import ranked
from plsa_teach.language import tr
from plsa_teach.messages import some

if TYPE_CHECKING:
    import pandas as pd


def relevance(word_given_topic: Array, overall: Array, weight: float = 0.6) -> Array:
    """λ log P(w|z) + (1 − λ) log(P(w|z) / P(w)), after Sievert and Shirley's LDAvis.

    word_given_topic is M × K, or one column; overall is P(w), or the words' total counts.
    λ = `weight`: 1 ranks by probability, 0 by how much a word belongs to the topic alone.
    A word of probability 0 scores −inf.
    """
    if not 0 <= weight <= 1:
        raise ValueError(tr("weight is {value!r}. Give a number from 0 to 1.", value=weight))
    with np.errstate(divide="ignore", invalid="ignore"):
        scores = np.log(word_given_topic.T) - (1 - weight) * np.log(overall / overall.sum())
    return np.where(np.isfinite(scores), scores, -np.inf).T


def relevant_rows(topic: Array, overall: Array, weight: float = 0.6, n: int = 10) -> np.ndarray:
    """The rows of the `n` words most relevant to `topic`, one column of P(w|z), best first."""
    scores = relevance(topic, overall, weight)
    return _best(scores, np.isfinite(scores), n)


def hot_words(
    corpus: CorpusLike,
    model: Model,
    *,
    topic: str | None = None,
    document: str | None = None,
    documents: Iterable[Any] | None = None,
    n: int = 10,
) -> pd.DataFrame:
    """The `n` hot words of a `topic` ("z1"), a `document` or some `documents`, with their scores.

    `documents` holds names, or a True or False for every document. The columns are the word's
    count there (expected, for a topic), its probability there, P(w) and the score.
    """
    from plsa_teach.views.frames import Frame

    if sum(choice is not None for choice in (topic, document, documents)) != 1:
        raise ValueError(tr('Give one of topic="z1", document=name or documents=[names].'))
    corpus = matching.matched(corpus, model)
    overall = _overall(corpus)
    if topic is not None:
        if topic not in model.topics:
            raise ValueError(
                tr(
                    "topic is {value!r}. Give one of the labels {topics}.",
                    value=topic,
                    topics=some(model.topics),
                )
            )
        k = model.topics.index(topic)
        P = model.word_given_topic[:, k]
        counts, given = P * model.topic_shares(corpus)[k] * corpus.total, "z"
    else:
        columns = _columns(corpus, document if documents is None else documents)
        counts, P = _pooled(corpus, model, columns)
        given = "d"
    rows, scores = _hottest(counts, P, overall, n)
    table = {"n(w)": counts, f"P(w|{given})": P, "P(w)": overall, tr("score"): scores}
    words = [model.words[i] for i in rows]
    return Frame({name: column[rows] for name, column in table.items()}, words)


def hot_word_table(
    corpus: CorpusLike,
    model: Model,
    groups: Iterable[Any] | Mapping[str, Any] | None = None,
    n: int = 10,
) -> pd.DataFrame:
    """A row of `n` hot words for each topic or, given a label for each document, for each group.

    `groups` is a list in the documents' order, a dict or Series keyed by their names, or the
    heading of another column of their table. Groups come in order of first appearance, and a
    document with a missing label is in none.
    """
    import pandas as pd

    from plsa_teach.views.frames import Frame

    corpus = matching.matched(corpus, model)
    if groups is None:
        labels = pd.Index(model.topics, name=tr("topic"))
        rows = hot_rows(corpus, model, n)
    else:
        codes, unique = pd.factorize(pd.Series(document_labels(corpus, groups, "groups")))
        labels = pd.Index(unique.to_list(), name=tr("group"), tupleize_cols=False)
        parts = (_pooled(corpus, model, np.flatnonzero(codes == g)) for g in range(len(unique)))
        overall = _overall(corpus)
        rows = [_hottest(*part, overall, n)[0].tolist() for part in parts]
    words = [[model.words[i] for i in row] for row in rows]
    width = max(map(len, words), default=0)
    return Frame([row + [""] * (width - len(row)) for row in words], labels, range(1, width + 1))


def hot_rows(corpus: Corpus, model: Model, n: int) -> list[list[int]]:
    """For each topic, the rows of its `n` hot words."""
    overall = _overall(corpus)
    return [_hottest(P, P, overall, n)[0].tolist() for P in model.word_given_topic.T]


def _overall(corpus: Corpus) -> Array:
    """P(w). New texts from `corpus.count` are compared with the collection, not with themselves."""
    totals = corpus.background if hasattr(corpus, "background") else corpus.counts.sum(axis=1)
    return totals / totals.sum()


def _pooled(corpus: Corpus, model: Model, columns: np.ndarray) -> tuple[Array, Array]:
    """The counts of some documents added up, and the model's P(w|d) for that one long document."""
    counts = corpus.counts[:, columns]
    topic_tokens = model.topic_given_document[:, columns] @ counts.sum(axis=0)
    return counts.sum(axis=1), model.word_given_topic @ topic_tokens / (counts.sum() or 1)


def _hottest(counts: Array, P: Array, overall: Array, n: int) -> tuple[np.ndarray, Array]:
    """The rows of the best words among those that occur, and the score of every word."""
    f, scores = counts / (counts.sum() or 1), np.zeros(len(P))
    # EM drives probabilities towards 0 but seldom to it, and such words are not in the topic.
    occurs = (f > 1e-9) & (overall > 0)
    scores[occurs] = np.sqrt(f[occurs]) * np.log((f + P)[occurs] / 2 / overall[occurs])
    # With one topic or one group every score is 0, and the most frequent words should lead.
    return _best(f if np.abs(scores).max() < 1e-9 else scores, occurs, n), scores


def _best(scores: Array, allowed: np.ndarray, n: int) -> np.ndarray:
    checks.whole_number("n", n)
    rows = np.flatnonzero(allowed)
    return rows[ranked(scores[rows], n)] if rows.size else rows


def _listed(values: Any) -> list[Any]:
    return [values] if isinstance(values, str) or not isinstance(values, Iterable) else list(values)


def _columns(corpus: Corpus, documents: Any) -> np.ndarray:
    """The columns of the documents that are named, or marked True."""
    chosen = _listed(documents)
    marks = list(documents.values()) if isinstance(documents, Mapping) else chosen
    if marks and all(isinstance(mark, bool | np.bool_) for mark in marks):
        keyed = documents if hasattr(documents, "keys") else marks
        columns = np.flatnonzero(document_labels(corpus, keyed, "documents"))
    else:
        column_of = {name: j for j, name in enumerate(corpus.documents)}
        if unknown := [str(name) for name in chosen if str(name) not in column_of]:
            raise ValueError(
                tr(
                    "No document is called {unknown}. The names are {names}.",
                    unknown=some(unknown),
                    names=some(corpus.documents),
                )
            )
        columns = np.unique([column_of[str(name)] for name in chosen])
    if not columns.size:
        raise ValueError(tr("documents selects no document."))
    return columns


def document_labels(corpus: Corpus, groups: Any, argument: str) -> Sequence[Any]:
    """A label for each document: from the column that `groups` names, by name, or in order."""
    if isinstance(groups, str):
        columns = getattr(corpus, "other_columns", {})
        if groups not in columns:
            raise ValueError(
                tr(
                    "The texts came with no column {name!r}. Give one of {columns}, or a list "
                    "with a value for each document.",
                    name=groups,
                    columns=list(columns),
                )
            )
        return columns[groups]
    if hasattr(groups, "keys"):
        label_of = {str(name): label for name, label in groups.items()}
        if isinstance(groups, Mapping) or label_of.keys() <= set(corpus.documents):
            _columns(corpus, list(label_of))  # Refuses a misspelt name.
            return [label_of.get(name) for name in corpus.documents]
    values = _listed(groups)
    if len(values) != len(corpus.documents):
        raise ValueError(
            tr(
                "{argument} has {given} values. Give one for each of the {N} documents.",
                argument=argument,
                given=len(values),
                N=len(corpus.documents),
            )
        )
    return values
