"""Fit topics that are meant to be read: choose β and K, and test what comes out."""

import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from plsa_teach.analysis.held_out import Split
from plsa_teach.analysis.selection import collapsed
from plsa_teach.core import checks
from plsa_teach.core.corpus import Corpus, as_corpus
from plsa_teach.core.em import Array
from plsa_teach.core.fitting import best_of
from plsa_teach.core.folding import folded
from plsa_teach.core.model import Model
from plsa_teach.core.repeatable import ranked
from plsa_teach.core.spectral import least_betas
from plsa_teach.core.speed import HUGE_WORK, Revisited, default_tol, runs, work
from plsa_teach.language import tr
from plsa_teach.messages import warn, with_progress
from plsa_teach.study import quality, reports
from plsa_teach.study.study import Study
from plsa_teach.text.counting import count_words
from plsa_teach.text.documents import read_texts

LADDER = (2, 3, 4, 6, 8, 10, 13, 16, 20, 26)  # the values of K to try first
REFINEMENTS = 4
MARGINS = (1.05, 1.1, 1.2, 1.4)  # how far above the least β to fit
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
    search = _Search(corpus, sizes[-1], seed, progress and len(sizes) == 1)
    rounds = iter(range(len(sizes) + (REFINEMENTS if n_topics is None else 0)))
    for _ in with_progress(rounds, tr("Finding topics"), progress and len(sizes) > 1):
        wanted = sizes + search.near_best() if search.trials else sizes
        if untried := [K for K in wanted if K not in search.trials]:
            search.add(untried[0])
    study = search.study()
    if doubt := reports.doubt(study):
        warn(doubt)
    return study


class _Repeat:
    """A rough fit to the training tokens of a split, and its held-out `perplexity`."""

    def __init__(self, split: Split, K: int, beta: float, sized: bool, seed: int) -> None:
        run = runs(split.training, K, 1, beta, sized, ROUGH, seed)
        self.split, self.model = split, best_of(run, split.training, ROUGH).model

    @cached_property
    def perplexity(self) -> float:
        return self.split.perplexity(self.model)

    @cached_property
    def untempered(self) -> float:
        """The perplexity once the mixtures are folded in again with β = 1."""
        return self.split.perplexity(folded(self.split.training, self.model.tempered(1)))

    def clearly_beats(self, rival: "_Repeat") -> bool:
        return self.perplexity * CLEARLY < rival.perplexity and (
            min(self.perplexity, self.untempered) * CLEARLY < rival.untempered
        )


class _Tested(NamedTuple):
    """A `model` of the whole corpus, and a `repeat` of it with some tokens held out."""

    model: Model
    repeat: _Repeat
    stability: Array


class _Search:
    """Trials of one corpus with up to `most` topics."""

    def __init__(self, corpus: Corpus, most: int, seed: int, progress: bool) -> None:
        self.corpus, self.seed, self.progress = corpus, seed, progress
        random = np.random.RandomState(seed)
        self.splits = [Split(corpus, HELD_OUT, random) for _ in range(REPEATS)]
        self.least_betas = least_betas(corpus.n, most).tolist()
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
        corpus, lowest, seed = Revisited(self.corpus), self.least_betas[K - 1], self.seed
        # So low a β has long plateaus, on which the usual tolerance stops.
        tol = 1e-4 if work(corpus, K) > HUGE_WORK else min(default_tol(corpus, K) / 3, 1e-5)
        # Tempering can give a subject two topics, so temper less until it does not.
        for beta in sorted({min(round(lowest * margin, 2), 1.0) for margin in MARGINS} | {1.0}):
            # It also evens out the topics' sizes. That helps where the subjects are of like size,
            # and else loses the small ones, so the held-out tokens decide.
            usual, hofmann = (_Repeat(self.splits[0], K, beta, s, seed + 1) for s in (False, True))
            sized = hofmann.clearly_beats(usual)
            whole = runs(corpus, K, None, beta, sized, tol, seed)
            model = best_of(whole, corpus, tol, progress=self.progress).model
            if not collapsed(model) and not quality.twins(corpus, model):
                break
        repeat = hofmann if sized else usual
        others = [
            _Repeat(split, K, beta, sized, seed + number).model
            for number, split in enumerate(self.splits[1:], start=2)
        ]
        stability = quality.stability(corpus, model, [repeat.model, *others])
        self.trials[K] = _Tested(model, repeat, stability)

    def study(self) -> Study:
        """The best trial, with its mixtures tempered or not, and the perplexity of that choice."""
        corpus, (model, repeat, stability) = self.corpus, self.trials[self.best]
        beta, sized, perplexity = model.beta, model.sized, repeat.perplexity
        # A β that suits the topics makes the mixtures of long documents far too even,
        # and in Hofmann's form it inflates the share of the largest topic.
        if sized or repeat.untempered < perplexity:
            model, perplexity = folded(corpus, model.tempered(1)), repeat.untempered
        order, (W, H) = ranked(model.topic_shares(), near=1e-6), model.tables
        model, baseline = model.with_tables(W[:, order], H[order], corpus), repeat.split.baseline()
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
