"""How `fit` spends its effort: good starts, then longer steps. A first reading can skip this."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from plsa_teach.core import em, momentum, threads
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model, ranked
from plsa_teach.core.spectral import spectral_start
from plsa_teach.core.starts import HEAT_STEPS, clustered_start, race

# For the start and after each iteration: the objective, and a function that makes the model.
Run = Iterator[tuple[float, Callable[[], Model]]]

HUGE_WORK = 25_000_000  # from here a step takes over 10 ms
BUDGET = 300_000  # the work of one step, summed over the starts
HEAT_SIZE = 200  # starts that race at a time


def work(corpus: Corpus, K: int) -> int:
    """Roughly the multiplications in one step: the size by which effort is budgeted."""
    return K * (_cells(corpus) + sum(corpus.shape))


def default_tol(corpus: Corpus, n_topics: int) -> float:
    """A small problem can afford every digit; a huge one stops once the topics have settled."""
    size = work(corpus, n_topics)
    return 2e-3 if size > HUGE_WORK else min(max(4e-10 * size, 1e-8), 3e-5)


def runs(
    corpus: Corpus,
    K: int,
    restarts: int | None,
    beta: float,
    tol: float,
    random: np.random.RandomState,
    sized: bool = False,
) -> Iterator[Run]:
    """The runs that are worth taking to the end, out of `restarts` starts."""
    size, unit = work(corpus, K), corpus.total / _cells(corpus)
    # However few its counts, a step pays for the zeros or else for Python's overhead.
    cost = max(size, min(corpus.shape[0] * corpus.shape[1], 30_000))
    restarts = restarts or min(max(BUDGET // cost, 1), HEAT_SIZE)
    # float32 halves the time. Starts always use it, so that they do not depend on `tol`.
    rough = _scaled(corpus.n, unit, np.float32)
    n = rough if tol >= 1e-5 else _scaled(corpus.n, unit, np.float64)

    def run(start: tuple[Array, Array], blur: float, plain_steps: int = 1) -> Run:
        W, H = (momentum.floored(table.astype(n.dtype)) for table in start)
        for value, W, H in momentum.climb(n, W, H, beta, blur, plain_steps, sized):  # noqa: B020
            yield value * unit, partial(_model, corpus, W, H, beta, sized)

    # A short run ends still blurred. Only on a huge corpus does that gain more than it costs.
    blur = momentum.BLUR if K > 1 and (tol < momentum.BLUR / 4 or size > HUGE_WORK) else 0
    with threads.without_blas_threads(0 if isinstance(n, np.ndarray) else size):
        start = spectral_start(rough, K, random)
    yield run(start, blur)
    if not isinstance(n, np.ndarray) or cost > BUDGET:
        for _ in range(1, restarts):
            yield run(clustered_start(rough, K, random), blur)
    else:
        heat = min(4 * BUDGET // cost, HEAT_SIZE)
        for first in range(1, restarts, heat):
            winner = race(corpus.n / unit, K, min(heat, restarts - first), beta, random)
            yield run(winner, blur=0, plain_steps=HEAT_STEPS)  # retrace the path that won


def _cells(corpus: Corpus) -> int:
    return int(
        np.count_nonzero(corpus.n) if isinstance(corpus.n, np.ndarray) else corpus.counts.nnz
    )


def _scaled(n: Any, unit: float, dtype: type) -> Any:
    if isinstance(n, np.ndarray):
        return (n / unit).astype(dtype)
    return n.mapped(lambda counts: (counts / unit).astype(dtype, copy=False))


def _model(corpus: Corpus, W: Array, H: Array, beta: float, sized: bool) -> Model:
    """In float64, largest topic first, with 0 for unseen words and shares for empty documents."""
    occurs, order = (
        corpus.frequencies > 0,
        ranked(np.einsum("kj,j->k", H, corpus.lengths), near=1e-6),
    )
    W = em.normalised(W[:, order] * occurs[:, None].astype(np.float64))
    H = em.normalised(H[order] * corpus.lengths)
    return Model(W, H, corpus.words, corpus.documents, lengths=corpus.lengths).tempered(beta, sized)
