"""Fit topics that are meant to be read: choose β and K, and test what comes out."""

import os
import warnings
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.utils.extmath import randomized_svd

from plsa_teach.analysis.held_out import (
    TooFewTokens,
    baseline_perplexity,
    held_out_perplexity,
    scorable,
    split_tokens,
)
from plsa_teach.analysis.selection import collapsed
from plsa_teach.core import checks
from plsa_teach.core.corpus import Corpus, as_corpus
from plsa_teach.core.em import Array
from plsa_teach.core.fitting import fit, follow
from plsa_teach.core.folding import fold_in
from plsa_teach.core.model import Model, generator, ranked
from plsa_teach.core.speed import default_tol, runs
from plsa_teach.language import tr
from plsa_teach.messages import DataWarning, warn, with_progress
from plsa_teach.study import quality, reports
from plsa_teach.study.study import Study
from plsa_teach.text.counting import count_words
from plsa_teach.text.documents import read_texts

LADDER = (2, 3, 4, 6, 8, 10, 13, 16, 20, 26)  # the values of K to try first
REFINEMENTS = 4
MARGINS = (1.03, 1.08, 1.18, 1.36)  # how far above the least β to fit
REPEATS, HELD_OUT = 3, 0.2
ROUGH = 3e-4  # a repeat is judged by its hot words, which settle early
CLEARLY = 1.04  # rough fits of equal worth differ by up to 3% in perplexity
MANY_TEXTS = 20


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

    n_topics: K, or a list of values to choose from by stability. By default, 2 to 26.
    column: the heading of the texts in a table, as in `read_texts`.
    counting: options of `count_words`. With 20 texts or more, `min_documents` is 2 by default.
    """
    seed = checks.whole_number("random_state", random_state, least=0)
    corpus = _corpus(source, column, counting)
    checks.has_tokens(corpus.total)
    sizes = _sizes(corpus, n_topics)
    with warnings.catch_warnings(action="ignore", category=DataWarning):  # the study reports them
        search = _Search(corpus, seed, progress and len(sizes) == 1)
        rounds = iter(range(len(sizes) + (REFINEMENTS if n_topics is None else 0)))
        for _ in with_progress(rounds, tr("Finding topics"), progress and len(sizes) > 1):
            wanted = sizes + search.near_best() if search.trials else sizes
            if untried := [K for K in wanted if K not in search.trials]:
                search.add(untried[0])
        study = search.study()
    if doubt := reports.doubt(study):
        warn(doubt)
    return study


def least_betas(corpus: Corpus, most: int) -> Array:
    """For K = 1 to `most`, the β below which tempered EM cannot pull K equal topics apart.

    A step multiplies a small difference between topics by β (1 + σ), where σ is a singular value
    of n(w,d) / √(n(w) n(d)). The first is always 1, and K topics need the next K − 1 to grow.
    """
    totals = corpus.frequencies, corpus.lengths
    by_word, by_document = (np.where(total > 0, total, np.inf) ** -0.5 for total in totals)
    scaled = (corpus.counts * by_word[:, None] * by_document).astype(np.float32).tocsr()
    return 1 / (1 + randomized_svd(scaled, most, random_state=0)[1].astype(float))


def _rough(corpus: Corpus, K: int, beta: float, seed: int, sized: bool, tol: float) -> Model:
    """One start of `fit`. If `sized`, the tempering leaves each topic its own size."""
    run = next(runs(corpus, K, 1, beta, tol, generator(seed), sized))
    return follow(run, corpus, tol, max_iter=1000).model


def _predicts_better(training: Corpus, held_out: Corpus, model: Model, rival: Model) -> bool:
    """Whether `model` clearly wins, both as it stands and if mixtures are folded in untempered."""
    if not held_out.frequencies @ training.frequencies:
        return False
    score = partial(held_out_perplexity, held_out)
    ours, theirs = score(model), score(rival)
    if ours * CLEARLY >= theirs:
        return False
    ours_plain, theirs_plain = (score(fold_in(training, m.tempered(1))) for m in (model, rival))
    return min(ours, ours_plain) * CLEARLY < min(theirs, theirs_plain)


class _Tested(NamedTuple):
    """A `model` of the whole corpus, and a `repeat` of it with some tokens held out."""

    model: Model
    repeat: Model
    stability: Array


class _Search:
    """Trials of one corpus with various numbers of topics."""

    def __init__(self, corpus: Corpus, seed: int, progress: bool) -> None:
        self.corpus, self.seed, self.progress = corpus, seed, progress
        random = np.random.RandomState(seed)
        self.splits = [split_tokens(corpus, HELD_OUT, random) for _ in range(REPEATS)]
        self.trials: dict[int, _Tested] = {}

    @property
    def curve(self) -> dict[int, float]:
        """For each K, a score that every stable topic raises and every other lowers."""
        trials = sorted(self.trials.items())
        return {K: round(float(np.sum(t.stability - quality.STABLE)), 9) for K, t in trials}

    @property
    def best(self) -> int:
        return max(self.curve, key=self.curve.__getitem__)

    def near_best(self) -> list[int]:
        """The values half way from the best to its neighbours."""
        best, tried = self.best, list(self.curve)
        above, below = [K for K in tried if best < K][:1], [K for K in tried if best > K][-1:]
        return [(best + K) // 2 for K in above + below]

    def add(self, K: int) -> None:
        corpus, lowest = self.corpus, least_betas(self.corpus, K)[-1].item()
        # So low a β has long plateaus, on which the usual tolerance stops.
        tol = min(default_tol(corpus, K), ROUGH) / 3
        training, held_out = self.splits[0]
        # Tempering can give a subject two topics, so temper less until it does not.
        for beta in sorted({min(round(lowest * margin, 2), 1.0) for margin in MARGINS} | {1.0}):
            # It also evens out the topics' sizes. That helps where the subjects are of like size,
            # and else loses the small ones, so the held-out tokens decide.
            rivals = {
                sized: _rough(training, K, beta, self.seed + 1, sized, ROUGH)
                for sized in (False, True)
            }
            sized = _predicts_better(training, held_out, rivals[True], rivals[False])
            if sized:
                model = _rough(corpus, K, beta, self.seed, sized, max(tol, 1e-5))
            else:
                whole = fit(
                    corpus, K, beta=beta, random_state=self.seed, tol=tol, progress=self.progress
                )
                model = whole.model
            if not collapsed(model) and not quality.twins(corpus, model):
                break
        repeats = [rivals[sized]] + [
            _rough(training, K, beta, self.seed + number, sized, ROUGH)
            for number, (training, _) in enumerate(self.splits[1:], start=2)
        ]
        self.trials[K] = _Tested(model, repeats[0], quality.stability(corpus, model, repeats))

    def study(self) -> Study:
        """The best trial, with its mixtures tempered or not, whichever predicts better."""
        corpus, (model, repeat, stability) = self.corpus, self.trials[self.best]
        (training, held_out), beta, sized = self.splits[0], model.beta, model.sized
        perplexity = baseline = np.nan
        with suppress(TooFewTokens):
            baseline = baseline_perplexity(*scorable(training, held_out))
            perplexity = held_out_perplexity(held_out, repeat)
            plain = held_out_perplexity(held_out, fold_in(training, repeat.tempered(1)))
            # A β that suits the topics makes the mixtures of long documents far too even,
            # and in Hofmann's form it inflates the share of the largest topic.
            if plain < perplexity or sized:
                model, perplexity = fold_in(corpus, model.tempered(1)), plain
        order, (W, H) = ranked(model.topic_shares(), near=1e-6), model.tables
        model = model.with_tables(W[:, order], H[order], corpus)
        return Study(
            model,
            corpus,
            stability[order],
            self.curve,
            perplexity,
            baseline,
            beta,
            sized,
            self.seed,
        )


def _corpus(source: Any, column: str | int | None, counting: dict[str, Any]) -> Corpus:
    if isinstance(source, str | os.PathLike):
        source = read_texts(source, column)
    elif column is not None:
        source = source[column]
    if isinstance(source, Iterator):
        source = list(source)
    if _is_counts(source):
        if counting:
            names = ", ".join(counting)
            raise ValueError(
                tr("The words are already counted, so leave out {names}.", names=names)
            )
        return as_corpus(source)
    # A word of one document links it to no other, and only adds noise.
    counting.setdefault("min_documents", 2 if len(source) >= MANY_TEXTS else 1)
    return count_words(source, **counting)


def _is_counts(source: Any) -> bool:
    if isinstance(source, pd.DataFrame):
        return all(map(pd.api.types.is_numeric_dtype, source.dtypes))
    return len(getattr(source, "shape", ())) == 2


def _sizes(corpus: Corpus, n_topics: Any) -> list[int]:
    """The numbers of topics to try first."""
    most = int(min(np.count_nonzero(corpus.lengths), np.count_nonzero(corpus.frequencies)))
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
