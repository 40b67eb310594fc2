"""Algorithm 18.1 from start to finish: repeat the step, stop, and keep the best of many starts."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, count

import numpy as np

from plsa_teach.core import checks, em, matching, speed, stopping
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.em import Array
from plsa_teach.core.matching import Step
from plsa_teach.core.model import Model, random_start
from plsa_teach.core.repeatable import Seed, generator
from plsa_teach.language import tr
from plsa_teach.messages import ConvergenceWarning, warn, with_progress


@dataclass(frozen=True, eq=False, repr=False)
class Fit:
    """The best run's `model`, and its `history`: L at the start and after each iteration.

    With `beta` below 1 the history holds the tempered objective, which is what then rises.
    """

    model: Model
    history: Array
    converged: bool

    def __repr__(self) -> str:
        score = "L" if self.model.beta == 1 else f"beta={self.model.beta:g}, objective"
        return f"Fit({self.model}, {score}={self.history[-1]:.3f}, converged={self.converged})"


def iterate(corpus: CorpusLike, model: Model, step: Step | None = None) -> Iterator[Model]:
    """The models after one, two, three, ... iterations of `em_step`, or of your own `step`."""
    return _iterates(matching.prepared(corpus, model), model, step)


def fit(
    corpus: CorpusLike,
    n_topics: int | None = None,
    *,
    random_state: Seed = 0,
    restarts: int | None = None,
    max_iter: int = 1000,
    tol: float | None = None,
    beta: float | None = None,
    sized: bool = False,
    start: Model | None = None,
    step: Step | None = None,
    progress: bool = True,
) -> Fit:
    """Maximise the likelihood from several starts, and return the best run, largest topic first.

    A run stops once L gains less than `tol` per token and iteration; if `tol` is 1e-6 or less, only
    at a maximum. Unless you set them, `restarts` and `tol` follow the size of the problem.
    `beta` below 1 gives tempered EM, in Hofmann's form if `sized`: see `Model`.

    With a `start`, or your own `step`, this is one plain run of Algorithm 18.1: no speed-up.
    """
    corpus = as_corpus(corpus) if start is None else matching.matched(corpus, start)
    K = matching.topic_count(corpus, n_topics, start, restarts)
    sized = sized or bool(start and start.sized)
    beta = checks.valid_beta((start.beta if start else 1) if beta is None else beta)
    checks.valid_effort(restarts, max_iter, tol)
    matching.check_start(corpus, start)
    tol, random = speed.default_tol(corpus, K) if tol is None else tol, generator(random_state)

    runs: Iterator[speed.Run]
    if start or step:
        starts = (start or random_start(corpus, K, random) for _ in range(restarts or 1))
        runs = (plain_run(corpus, model.tempered(beta, sized), step) for model in starts)
    else:
        runs = speed.runs(corpus, K, restarts, beta, sized, tol, random)

    best = best_of(runs, corpus, tol, max_iter, progress)
    if not best.converged:
        message = tr(
            "EM had not converged after {n} iterations. Raise max_iter, or try another start.",
            n=max_iter,
        )
        warn(message, ConvergenceWarning)
    return best


def best_of(
    runs: Iterator[speed.Run],
    corpus: Corpus,
    tol: float,
    max_iter: int = 1000,
    progress: bool = False,
) -> Fit:
    """Follow each of the `runs` to its end, and keep the highest."""
    ticks = with_progress(count(), "EM", progress)
    best = follow(next(runs), corpus, tol, max_iter, ticks)
    for run in runs:
        result = follow(run, corpus, tol, max_iter, ticks)
        # Rounding differs between machines, so of runs that end all but level, the first wins.
        if result.history[-1] > best.history[-1] + 1e-6 * corpus.total:
            best = result
    return best


def follow(
    run: speed.Run, corpus: Corpus, tol: float, max_iter: int, ticks: Iterator[int] | None = None
) -> Fit:
    """Take `run` to its end: convergence, or `max_iter` iterations. `ticks` moves a bar."""
    history = []
    for (value, current_model), _ in zip(run, ticks or count(), strict=False):
        history.append(value)
        levelled, last = stopping.has_levelled(history, tol * corpus.total), len(history) > max_iter
        if levelled or last:
            model = current_model()
            converged = levelled and (
                tol > stopping.TIGHT or stopping.at_maximum(corpus.n, *model.for_em)
            )
            if converged or last:
                break
    # A quick run scores its steps in float32; the model that we return gets its exact score.
    history[-1] = em.log_likelihood(corpus.n, *model.for_em)
    return Fit(model, np.array(history), converged)


def plain_run(corpus: Corpus, start: Model, step: Step | None = None) -> speed.Run:
    """Algorithm 18.1 from `start`, with no checks and no speed-up."""
    start = start.with_tables(*start.tables, corpus)
    for model in chain([start], _iterates(corpus, start, step)):
        yield em.log_likelihood(corpus.n, *model.for_em), lambda: model  # noqa: B023


def _iterates(corpus: Corpus, model: Model, step: Step | None) -> Iterator[Model]:
    while True:
        W, H = matching.own_step(step, corpus, model) if step else em.step(corpus.n, *model.for_em)
        yield (model := model.with_tables(W, H, corpus))
