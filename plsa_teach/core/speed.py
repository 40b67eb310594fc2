"""How `fit` spends its effort: good starts, then longer steps. A first reading can skip this."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Any

import numpy as np

from plsa_teach.core import em, momentum, threads
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model
from plsa_teach.core.repeatable import Seed, generator, ranked
from plsa_teach.core.spectral import spectral_start
from plsa_teach.core.starts import HEAT_STEPS, clustered_start, race

# For the start and after each iteration: the objective, and a function that makes the model.
Run = Iterator[tuple[float, Callable[[], Model]]]

HUGE_WORK = 25_000_000  # from here a step takes over 10 ms
BUDGET = 300_000  # the work of one step, summed over the starts
HEAT_SIZE = 200  # starts that race at a time


class Revisited(Corpus):
    """A corpus that will be fitted at several β, and so keeps its latest spectral start."""

    def __init__(self, corpus: Corpus) -> None:
        vars(self).update(vars(corpus))
        self.start = lru_cache(maxsize=1)(partial(_start, corpus))


def work(corpus: Corpus, K: int) -> int:
    """Roughly the multiplications in one step: the size by which effort is budgeted."""
    return K * (_cells(corpus) + sum(corpus.shape))


def default_tol(corpus: Corpus, n_topics: int) -> float:
    """A small problem can afford every digit; a huge one stops once the topics have settled."""
    size = work(corpus, n_topics)
    return 2e-3 if size > HUGE_WORK else min(max(4e-10 * size, 1e-8), 1e-4)


def runs(
    corpus: Corpus, K: int, restarts: int | None, beta: float, sized: bool, tol: float, seed: Seed
) -> Iterator[Run]:
    """The runs that are worth taking to the end, out of `restarts` starts."""
    size, unit, random = work(corpus, K), _unit(corpus), generator(seed)
    # However few its counts, a step pays for the zeros or else for Python's overhead.
    cost = max(size, min(corpus.shape[0] * corpus.shape[1], 30_000))
    restarts = restarts or min(max(BUDGET // cost, 1), HEAT_SIZE)
    # float32 halves the time. Starts always use it, so that they do not depend on `tol`.
    n = _scaled(corpus, np.float32 if tol >= 1e-5 else np.float64)

    def run(start: tuple[Array, Array], blur: float, plain_steps: int = 1) -> Run:
        W, H = (momentum.floored(table.astype(n.dtype)) for table in start)
        for value, W, H in momentum.climb(n, W, H, beta, sized, blur, plain_steps):  # noqa: B020
            yield value * unit, partial(_model, corpus, W, H, beta, sized)

    # A short run ends still blurred. Only on a huge corpus does that gain more than it costs.
    blur = momentum.BLUR if K > 1 and (tol < momentum.BLUR / 4 or size > HUGE_WORK) else 0
    start = corpus.start if isinstance(corpus, Revisited) else partial(_start, corpus)
    yield run(start(K, random.randint(2**31 - 1)), blur)
    if not corpus.is_dense or cost > BUDGET:
        for _ in range(1, restarts):
            yield run(clustered_start(_scaled(corpus), K, random), blur)
    else:
        heat = min(4 * BUDGET // cost, HEAT_SIZE)
        for first in range(1, restarts, heat):
            winner = race(corpus.n / unit, K, min(heat, restarts - first), beta, random)
            yield run(winner, blur=0, plain_steps=HEAT_STEPS)  # retrace the path that won


def _start(corpus: Corpus, K: int, seed: int) -> tuple[Array, Array]:
    with threads.without_blas_threads(0 if corpus.is_dense else work(corpus, K)):
        return spectral_start(_scaled(corpus), K, seed)


def _cells(corpus: Corpus) -> int:
    return len(corpus.n.nonzero()[0])


def _unit(corpus: Corpus) -> float:
    return corpus.total / _cells(corpus)


def _scaled(corpus: Corpus, dtype: type = np.float32) -> Any:
    """The counts in units of their mean, so that float32 can hold them whatever their scale."""
    return (corpus.n / _unit(corpus)).astype(dtype, copy=False)


def _model(corpus: Corpus, W: Array, H: Array, beta: float, sized: bool) -> Model:
    """In float64, largest topic first, with 0 for unseen words and shares for empty documents."""
    order = ranked(np.einsum("kj,j->k", H, corpus.lengths), near=1e-6)
    occurs = corpus.frequencies > 0
    W = em.normalised(W[:, order] * occurs[:, None].astype(np.float64))
    H = em.normalised(H[order] * corpus.lengths)
    return Model(W, H, corpus.words, corpus.documents, lengths=corpus.lengths).tempered(beta, sized)
