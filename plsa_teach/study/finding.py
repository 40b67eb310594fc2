"""Fit topics that are meant to be read: choose β and K, and test what comes out."""

import os
import warnings
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
from sklearn.utils.extmath import randomized_svd

from plsa_teach.analysis.held_out import held_out_perplexity, split_tokens
from plsa_teach.analysis.hot_words import hot_rows
from plsa_teach.analysis.selection import collapsed
from plsa_teach.core import checks
from plsa_teach.core.corpus import Corpus, as_corpus
from plsa_teach.core.fitting import fit
from plsa_teach.core.model import Model, Seed
from plsa_teach.language import tr
from plsa_teach.messages import DataWarning, warn, with_progress
from plsa_teach.study import quality, reports
from plsa_teach.study.study import Study
from plsa_teach.text.counting import count_words
from plsa_teach.text.documents import read_texts

LADDER = (2, 3, 4, 6, 8, 11, 15, 20, 26)
MARGIN = 1.08  # how far above `least_beta` to fit
REPEATS = 2
NEARLY = 0.03  # stabilities this close count as equal
MANY_TEXTS = 20
OPTIONS: dict[str, Any] = {}


def find_topics(
    source: Any,
    n_topics: int | Iterable[int] | None = None,
    *,
    random_state: int = 0,
    column: str | int | None = None,
    progress: bool = True,
    **counting: Any,
) -> Study:
    """Find the topics of a file, a folder, some texts or a corpus, and test each of them.

    n_topics: K, or a list of values from which to choose the most stable. By default, 2 to 26.
    column: the heading of the texts in a table, as in `read_texts`.
    counting: options of `count_words`. With 20 texts or more, `min_documents` is 2 by default.
    """
    seed = checks.whole_number("random_state", random_state, least=0)
    corpus = _corpus(source, column, counting)
    checks.has_tokens(corpus.total)
    sizes = _sizes(corpus, n_topics)
    search = _Search(corpus, seed)
    with warnings.catch_warnings(action="ignore", category=DataWarning):  # the study reports them
        steps = search.steps(sizes, refine=n_topics is None)
        for _ in with_progress(steps, tr("Finding topics"), progress):
            pass
    study = search.result()
    if doubt := reports.doubt(study):
        warn(doubt)
    return study


def least_beta(corpus: Corpus, K: int) -> float:
    """The β below which tempered EM cannot pull K equal topics apart.

    A step multiplies a small difference between topics by β (1 + σ), where σ is a singular value
    of n(w,d) / √(n(w) n(d)). The first is always 1, and K topics need the next K − 1 to grow.
    """
    totals = corpus.counts.sum(axis=1), corpus.lengths
    by_word, by_document = (np.where(total > 0, total, np.inf) ** -0.5 for total in totals)
    scaled = (corpus.counts * by_word[:, None] * by_document).astype(np.float32).tocsr()
    return float(1 / (1 + randomized_svd(scaled, K, random_state=0)[1][-1]))


class _Search:
    """Studies of one corpus with various numbers of topics."""

    def __init__(self, corpus: Corpus, seed: int) -> None:
        self.corpus, self.seed = corpus, seed
        self.studies: dict[int, Study] = {}

    def steps(self, sizes: list[int], refine: bool) -> Iterator[None]:
        """Try the `sizes`, and perhaps those between the best and its neighbours. Yields often."""
        while sizes:
            for K in sizes:
                yield from self._try(K)
            tried, best = sorted(self.studies), self.result().model.n_topics
            neighbours = tried[max(tried.index(best) - 1, 0) : tried.index(best) + 2]
            sizes = sorted({(best + K) // 2 for K in neighbours} - set(tried)) if refine else []

    def result(self) -> Study:
        """The study with the most topics among those that are about as stable as any."""
        curve = {K: float(study.stability.mean()) for K, study in sorted(self.studies.items())}
        best = max(K for K in curve if curve[K] >= max(curve.values()) - NEARLY)
        return replace(self.studies[best], curve=curve)

    def _try(self, K: int) -> Iterator[None]:
        corpus, random = self.corpus, np.random.RandomState(self.seed)
        beta = least_beta(corpus, K) if K > 1 else 1
        while True:
            beta = min(round(beta * MARGIN, 2), 1.0)
            yield
            model = _fitted(corpus, K, beta, self.seed)
            if beta == 1 or not collapsed(model):
                break
        words, agreements, scores = hot_rows(corpus, model, quality.TOP), [], []
        for _ in range(REPEATS):
            yield
            training, held_out = split_tokens(corpus, random_state=random)
            other = _fitted(training, K, beta, random)
            agreements.append(quality.agreement(words, hot_rows(corpus, other, quality.TOP)))
            if held_out.counts.sum(axis=1) @ training.counts.sum(axis=1) > 0:
                no_topics = _fitted(training, 1, 1, 0)
                scores.append([held_out_perplexity(held_out, m) for m in (other, no_topics)])
        perplexity, baseline = np.mean(scores or [[np.nan] * 2], axis=0).tolist()
        stability = np.mean(agreements, axis=0)
        self.studies[K] = Study(model, corpus, stability, {}, perplexity, baseline, self.seed)


def _fitted(corpus: Corpus, K: int, beta: float, seed: Seed) -> Model:
    return fit(corpus, K, beta=beta, random_state=seed, progress=False, **OPTIONS).model


def _corpus(source: Any, column: str | int | None, counting: dict[str, Any]) -> Corpus:
    if isinstance(source, str | os.PathLike):
        source = read_texts(source, column)
    elif column is not None:
        source = source[column]
    if isinstance(source, Iterator):
        source = list(source)
    values = source.values() if isinstance(source, Mapping) else source
    if not isinstance(source, Corpus) and (isinstance(source, Mapping) or _has_text(values)):
        # A word of one document links it to no other, and only adds noise.
        counting.setdefault("min_documents", 2 if len(source) >= MANY_TEXTS else 1)
        return count_words(source, **counting)
    if counting:
        raise ValueError(
            tr("The words are already counted, so leave out {names}.", names=", ".join(counting))
        )
    return as_corpus(source)


def _has_text(values: Any) -> bool:
    if hasattr(values, "columns"):  # a table, whose headings are text whatever it holds
        return not all(kind.kind in "biuf" for kind in values.dtypes)
    return isinstance(values, Iterable) and any(isinstance(value, str) for value in values)


def _sizes(corpus: Corpus, n_topics: Any) -> list[int]:
    """The numbers of topics to try first."""
    most = int(min(np.count_nonzero(corpus.lengths), np.count_nonzero(corpus.counts.sum(axis=1))))
    if n_topics is None:
        sizes = [K for K in LADDER if most >= K * quality.FEW_DOCUMENTS] or [min(2, most)]
    else:
        given = list(n_topics) if isinstance(n_topics, list | tuple | range | np.ndarray) else []
        sizes = sorted({checks.model_fits(*corpus.shape, K) for K in given or [n_topics]})
    if sizes[-1] > most:
        raise ValueError(
            tr(
                "There are only enough documents and words for {most} topics, not {K}. If the "
                "texts are long, split them into paragraphs.",
                most=most,
                K=sizes[-1],
            )
        )
    return sizes
