"""Search documents by a query, as in Hofmann's PLSI: match the words, and match the topics."""

from collections.abc import Collection, Iterable, Mapping
from itertools import chain
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics.pairwise import cosine_similarity
from sklearn.preprocessing import normalize

from plsa_teach.analysis.typical import opening
from plsa_teach.core import checks, matching
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.em import Array
from plsa_teach.core.folding import fold_in
from plsa_teach.core.model import Model
from plsa_teach.core.repeatable import ranked
from plsa_teach.language import tr
from plsa_teach.text.counting import TextCorpus, count_like
from plsa_teach.views.frames import Frame

SATURATION, LENGTH_EFFECT = 1.2, 0.75  # the usual k1 and b of BM25
LEAST_SCORE = 1e-4  # below this a score is only what was left when folding in stopped


def search_scores(
    queries: str | Iterable[str] | CorpusLike,
    corpus: CorpusLike,
    models: Model | Iterable[Model],
    *,
    weight: float = 0.5,
    idf: bool = True,
) -> Array:
    """λ · match of the words + (1 − λ) · cosine of P(z|·), for each query and document. Q × N.

    queries: texts, or a corpus with a column for each query.
    models: one model of `corpus`, or several, over which the cosine is averaged (PLSI*).
    weight: λ. With 1 only the words count, and with 0 only the topics.
    idf: match the words by BM25, which weights each by its inverse document frequency. If false,
        take the cosine of the plain counts, as Hofmann did.
    An empty document, or a query with no known word, scores 0.
    """
    corpus = as_corpus(corpus)
    models = list(models) if isinstance(models, Iterable) else [models]
    if not models:
        raise ValueError(tr("models is empty. Give at least one model of the corpus."))
    if not isinstance(weight, Real) or not 0 <= float(weight) <= 1:
        raise ValueError(tr("weight is {value!r}. Give a number from 0 to 1.", value=weight))
    queries = _counted(queries, corpus)
    corpus = matching.matched(corpus, models[0])
    queries = matching.in_vocabulary(queries, models[0], skip_unseen=True)
    asked = np.flatnonzero(queries.lengths)
    scores = np.zeros((queries.shape[1], corpus.shape[1]))
    if not asked.size:
        return scores

    queries = Corpus(queries.counts[:, asked], queries.words)
    by_topics = np.zeros_like(scores[asked])
    for model in models:
        matching.matched(corpus, model)
        mixtures = fold_in(queries, model).topic_given_document
        by_topics += cosine_similarity(mixtures.T, model.topic_given_document.T) / len(models)
    if idf:
        by_words = _scaled_bm25(queries, corpus)
    else:
        by_words = cosine_similarity(queries.counts.T, corpus.counts.T)
    scores[asked] = weight * by_words + (1 - weight) * by_topics * (corpus.lengths > 0)
    return scores


def search(
    query: str | CorpusLike,
    corpus: CorpusLike,
    models: Model | Iterable[Model],
    n: int = 10,
    *,
    weight: float = 0.5,
    idf: bool = True,
) -> pd.DataFrame:
    """The `n` documents with the best `search_scores`, as a DataFrame, with their opening words."""
    corpus, n = as_corpus(corpus), checks.whole_number("n", n)
    scores, *others = search_scores(query, corpus, models, weight=weight, idf=idf)
    if others:
        raise ValueError(tr("search takes one query. Use search_scores for several."))
    best = [j for j in ranked(scores, n) if scores[j] >= LEAST_SCORE]
    table: dict[str, Any] = {tr("score"): scores[best]}
    if isinstance(corpus, TextCorpus):
        table[tr("text")] = [opening(corpus.texts[j]) for j in best]
    return Frame(table, pd.Index([corpus.documents[j] for j in best], name=tr("document")))


def _counted(queries: Any, corpus: Corpus) -> Corpus:
    """Texts are counted by the rules that made `corpus`, if it remembers them."""
    values = queries.values() if isinstance(queries, Mapping) else queries
    texts = isinstance(values, Collection) and not isinstance(values, pd.DataFrame)
    if not (texts and all(isinstance(text, str) for text in values)):
        return as_corpus(queries)
    counted = count_like(queries, corpus)
    ignored = counted.dropped.by_reason
    # Stop words and numbers need a mention only if they were all there was.
    if unknown := list(ignored["unknown"] if counted.total else chain(*ignored.values())):
        matching.report_unseen_words(unknown)
    return counted


def inverse_document_frequency(corpus: CorpusLike) -> Array:
    """log(N / the number of documents that hold the word), for each word. Shape M."""
    corpus = as_corpus(corpus)
    return np.log(corpus.shape[1] / corpus.counts.sign().sum(axis=1).clip(min=1))


def _scaled_bm25(queries: Corpus, corpus: Corpus) -> Array:
    """BM25, scaled so that the best document scores 1 if any document has all the query's words.

    The one document with a rare word then beats every match of topics alone. If none has them
    all, the top score is the largest share of the query that one has, and topics count for more.
    """
    N, holds, lengths = corpus.shape[1], corpus.counts.sign(), corpus.lengths
    asked = queries.counts.T * np.log((N + 1) / (holds.sum(axis=1) + 0.5))
    damped = corpus.counts.copy()
    length = np.repeat(lengths / lengths.mean(), np.diff(damped.indptr))
    damped.data /= damped.data + SATURATION * (1 - LENGTH_EFFECT + LENGTH_EFFECT * length)
    scores = (asked @ damped).toarray()
    matched = (asked @ holds).toarray().max(axis=1) / asked.sum(axis=1)
    return normalize(scores, norm="max") * matched[:, None]
