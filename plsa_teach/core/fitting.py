"""Algorithm 18.1 from start to finish: repeat the step, stop, and keep the best of many starts."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import numpy as np
from tqdm import tqdm

from plsa_teach.core import checks, matching, speed
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.em import Array
from plsa_teach.core.likelihood import objective
from plsa_teach.core.model import Model, Seed, generator, random_start, ranked
from plsa_teach.core.steps import model_from_tokens, prepared, sparse_step
from plsa_teach.language import tr
from plsa_teach.messages import ConvergenceWarning, DataWarning, warn

# step(corpus, model) gives the next Model, or its two tables.
Step = Callable[[Corpus, Model], Any]


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """The best run's `model`, and its `history`: L at the start and after each iteration.

    With `beta` below 1 the history holds the tempered objective, which is what then rises.
    """

    model: Model
    history: Array
    converged: bool

    def __repr__(self) -> str:
        return f"Fit({self.model}, L={self.history[-1]:.3f}, converged={self.converged})"


def iterate(corpus: CorpusLike, model: Model, step: Step | None = None) -> Iterator[Model]:
    """The models after one, two, three, ... iterations of `em_step`, or of your own `step`."""
    return _iterates(prepared(corpus, model), model, step)


def fit(
    corpus: CorpusLike,
    n_topics: int | None = None,
    *,
    random_state: Seed = 0,
    restarts: int | None = None,
    max_iter: int = 1000,
    tol: float | None = None,
    beta: float | None = None,
    start: Model | None = None,
    step: Step | None = None,
    progress: bool = True,
) -> Fit:
    """Maximise the likelihood from several starts, and return the best run, largest topic first.

    A run has converged once L gains less than `tol` per token and iteration. Unless you set them,
    `restarts` and `tol` follow the size of the problem: from 200 starts and 1e-8 for a tiny one
    to one start and 1e-3 for a large one. `beta` below 1 gives tempered EM.

    With a `start`, or your own `step`, this is one plain run of Algorithm 18.1: no speed-up.
    """
    corpus = as_corpus(corpus) if start is None else matching.matched(corpus, start)
    K = matching.topic_count(corpus, n_topics, start, restarts)
    beta = checks.valid_beta((start.beta if start else 1) if beta is None else beta)
    plain, random = bool(start or step), generator(random_state)
    if restarts is None:
        restarts = 1 if plain else min(max(300_000 // speed.work(corpus, K), 1), 200)
    tol = default_tol(corpus, K) if tol is None else checks.valid_tolerance(tol)
    checks.whole_number("restarts", restarts)
    checks.whole_number("max_iter", max_iter)
    matching.report_empty_documents(corpus)

    runs: Iterable[speed.Run]
    if plain:
        starts = (start or random_start(corpus, K, random) for _ in range(restarts))
        runs = (_plain_run(corpus, model, beta, step) for model in starts)
    else:
        runs = speed.runs(corpus, K, restarts, beta, tol, random)
    history, W, H, converged = _best(runs, max_iter, tol, corpus.total, progress)

    if not converged:
        warn(
            tr(
                "EM had not converged after {n} iterations. Raise max_iter to let it finish.",
                n=max_iter,
            ),
            ConvergenceWarning,
        )
    lengths = corpus.lengths
    if not plain or restarts > 1:
        order = ranked(H @ lengths, near=1e-6)
        W, H = W[:, order], H[order]
    if plain:
        model = Model(W, H, corpus.words, corpus.documents, beta, lengths)
        return Fit(model, np.array(history), converged)
    # Back to float64, with 0 for words that never occur and the shares for empty documents.
    occurs = (corpus.counts.sum(axis=1) > 0).astype(np.float64)
    model = model_from_tokens(corpus, W * occurs[:, None], H * lengths, beta)
    # End on the exact value; an earlier entry can exceed it only by rounding.
    exact = objective(corpus, model, beta)
    return Fit(model, np.minimum([*history[:-1], exact], exact), converged)


def default_tol(corpus: Corpus, n_topics: int) -> float:
    """A small problem can afford every digit; a large one stops when gains no longer matter."""
    return min(max(4e-10 * speed.work(corpus, n_topics), 1e-8), 1e-3)


def has_converged(history: Sequence[float], least_gain: float) -> bool:
    """Whether the last ten iterations gained less than `least_gain` each, on average."""
    gains = np.abs(np.diff(history[-11:]))
    if len(gains) < 10:
        return bool(len(gains) and gains[-1] < 1e-6 * least_gain)  # a fixed point need not wait
    # Near a random start the gains are small too, but there they grow.
    return bool(gains[-1] <= gains.mean() < least_gain)


def _best(
    runs: Iterable[speed.Run], max_iter: int, tol: float, total: float, progress: bool
) -> tuple[list[float], Array, Array, bool]:
    """Take each run to its end. Of runs that end all but level, the first wins."""
    best = None
    with tqdm(desc="EM", delay=2, leave=False, disable=not progress) as bar:
        for run in runs:
            history = []
            for value, W, H in run:
                history.append(value)
                converged = has_converged(history, tol * total)
                if converged or len(history) > max_iter:
                    if best is None or value > best[0][-1] + 1e-6 * total:
                        best = history, W, H, converged
                    break
                bar.set_postfix_str(f"L = {value:.6g}", refresh=False)
                bar.update()
    assert best is not None
    return best


def _plain_run(corpus: Corpus, start: Model, beta: float, step: Step | None) -> speed.Run:
    matching.report_symmetry(start)
    W, H = start.word_given_topic, start.topic_given_document
    start = Model(W, H, corpus.words, corpus.documents, beta)
    for model in chain([start], _iterates(corpus, start, step)):
        yield objective(corpus, model, beta), model.word_given_topic, model.topic_given_document


def _iterates(corpus: Corpus, model: Model, step: Step | None) -> Iterator[Model]:
    while True:
        model = sparse_step(corpus, model) if step is None else _own_step(step, corpus, model)
        yield model


def _own_step(step: Step, corpus: Corpus, model: Model) -> Model:
    """Call `step` on a copy, so that it cannot spoil earlier models, and check its result."""
    labels = corpus.words, corpus.documents, model.beta, corpus.lengths
    copy = Model(model.word_given_topic.copy(), model.topic_given_document.copy(), *labels)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", DataWarning)  # the run has already given them
        result = step(corpus, copy)
    W, H = matching.stepped_tables(result, model)
    return Model(W, H, *labels)
