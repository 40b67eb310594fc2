"""How `fit` spends its effort: good starts, then longer steps. A first reading can skip this."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import numpy as np

from plsa_teach.core import em, momentum
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model, ranked
from plsa_teach.core.starts import HEAT_STEPS, clustered_start, mapped, race

# For the start and after each iteration: the objective, and a function that makes the model.
Run = Iterator[tuple[float, Callable[[], Model]]]

SMALL_WORK = 5_000  # up to here a step's time is mostly Python's overhead, so starts can share it
HEAT_SIZE = 200


def work(corpus: Corpus, K: int) -> int:
    """Roughly the multiplications in one step: the size by which effort is budgeted."""
    cells = np.count_nonzero(corpus.n) if isinstance(corpus.n, np.ndarray) else corpus.counts.nnz
    return K * (int(cells) + sum(corpus.shape))


def default_tol(corpus: Corpus, n_topics: int) -> float:
    """A small problem can afford every digit; a large one stops when gains no longer matter."""
    return min(max(4e-10 * work(corpus, n_topics), 1e-8), 1e-3)


def runs(
    corpus: Corpus,
    K: int,
    restarts: int | None,
    beta: float,
    tol: float,
    random: np.random.RandomState,
) -> Iterator[Run]:
    """The runs that are worth taking to the end, out of `restarts` starts."""
    size = work(corpus, K)
    restarts = restarts or min(max(300_000 // size, 1), HEAT_SIZE)
    unit = corpus.total / np.count_nonzero(corpus.lengths)

    def scaled(dtype: type) -> Any:
        return mapped(corpus.n, lambda counts: (counts / unit).astype(dtype))

    def run(W: Array, H: Array, plain_steps: int = 1) -> Run:
        start = momentum.floored(W.astype(dtype)), momentum.floored(H.astype(dtype))
        steps = momentum.climb(n, *start, beta, plain_steps)
        for value, W, H in steps:
            yield value * unit, partial(_model, corpus, W, H, beta)

    # float32 halves the time, and its rounding is far below a loose tolerance.
    dtype = np.float32 if tol >= 1e-5 else np.float64
    n = scaled(dtype)
    raced = restarts - 1 if size <= SMALL_WORK and isinstance(n, np.ndarray) else 0
    for _ in range(restarts - raced):
        yield run(*clustered_start(scaled(np.float32), K, random))
    for first in range(0, raced, HEAT_SIZE):
        yield run(
            *race(scaled(np.float64), K, min(HEAT_SIZE, raced - first), beta, random), HEAT_STEPS
        )


def _model(corpus: Corpus, W: Array, H: Array, beta: float) -> Model:
    """In float64, largest topic first, with 0 for unseen words and shares for empty documents."""
    occurs, order = corpus.n.sum(axis=1) > 0, ranked(H @ corpus.lengths, near=1e-6)
    W = em.normalised(W[:, order] * occurs[:, None].astype(np.float64))
    H = em.normalised(H[order] * corpus.lengths)
    return Model(W, H, corpus.words, corpus.documents, beta, corpus.lengths)
