"""How `fit` gets there sooner: better starts and longer steps. A first reading can skip this.

W and H are as in sparse.py, whose functions do every EM step here.
"""

from collections.abc import Iterator
from functools import reduce
from itertools import count, pairwise
from operator import iadd

import numpy as np
from scipy.sparse import block_diag, csc_array

from plsa_teach.core import sparse, threads
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import ranked

# For the start and after each iteration: the objective, W and H.
Run = Iterator[tuple[float, Array, Array]]

SMALL_WORK = 5_000  # up to here a step's time is mostly Python's overhead, so starts can share it
HEAT_SIZE, HEAT_STEPS = 200, 50
CLUSTERING_ROUNDS = 8
FLOOR = 1e-15  # a probability can grow back from here, and a product of two is not denormal


def work(corpus: Corpus, K: int) -> int:
    """Roughly the multiplications in one step: the size by which effort is budgeted."""
    return K * (corpus.counts.nnz + sum(corpus.shape))


def runs(
    corpus: Corpus, K: int, restarts: int, beta: float, tol: float, random: np.random.RandomState
) -> Iterator[Run]:
    """The runs that are worth taking to the end, out of `restarts` starts."""
    unit = corpus.total / corpus.counts.nnz
    # float32 halves the time, and its rounding is far below a loose tolerance.
    data = (corpus.counts.data / unit).astype(np.float32 if tol >= 1e-5 else np.float64)
    counts = sparse.with_data(corpus.counts, data)
    raced = restarts - 1 if work(corpus, K) <= SMALL_WORK else 0
    for _ in range(restarts - raced):
        yield climb(counts, *clustered_start(counts, K, random), beta, unit)
    for first in range(0, raced, HEAT_SIZE):
        winner = race(counts, K, min(HEAT_SIZE, raced - first), beta, random)
        yield climb(counts, *winner, beta, unit, plain_steps=HEAT_STEPS)


def clustered_start(
    counts: csc_array, K: int, random: np.random.RandomState
) -> tuple[Array, Array]:
    """Topics from a few rounds of soft clustering of the documents.

    From a random start EM spends dozens of steps making its topics differ at all. Here words vote
    for topics, and each document's votes are sharpened, so they differ within a few cheap rounds.
    """
    damped = sparse.with_data(counts, np.sqrt(counts.data))
    frequency = damped.sum(axis=1)
    weight = np.sqrt(frequency / frequency.max())  # a rare word mostly echoes its own document
    N, size = counts.shape[1], counts.nnz * K
    cuts = [0, N // 2, N] if size >= threads.LARGE else [0, N]
    blocks = [damped[:, first:last] for first, last in pairwise(cuts)]

    def membership(block: csc_array) -> Array:
        score = block.T @ votes
        score -= np.einsum("jk->j", score)[:, None] / K
        score *= 2 / np.sqrt(np.einsum("jk,jk->j", score, score) / K + FLOOR**2)[:, None]
        member = np.exp(score.clip(-25, 25, out=score), out=score)
        member /= np.einsum("jk->j", member)[:, None]
        return member

    def as_votes(tokens: Array) -> Array:
        tokens = floored(tokens)
        tokens *= (weight / np.einsum("ik->i", tokens))[:, None]
        return tokens

    noise = np.random.default_rng(random.randint(2**31 - 1)).random((N, K), counts.dtype)
    votes = as_votes(damped @ noise)
    for _ in range(CLUSTERING_ROUNDS - 1):
        votes = as_votes(reduce(iadd, threads.each(lambda b: b @ membership(b), blocks, size)))
    topics = counts @ np.vstack(threads.each(membership, blocks, size))
    # A little noise parts topics that came out alike, which EM alone never would.
    return floored(topics), floored(noise.T + 10)


def race(
    counts: csc_array, K: int, size: int, beta: float, random: np.random.RandomState
) -> tuple[Array, Array]:
    """The one among `size` random starts that is ahead after a few steps of plain EM.

    Copies of the corpus along a diagonal share no word or document, so one step moves them all.
    """
    (M, N), copies = counts.shape, block_diag([counts.tocoo()] * size, format="csc")
    first_W = W = floored(random.random_sample((size, M, K)).astype(counts.dtype))
    first_H = H = floored(random.random_sample((size * N, K)).astype(counts.dtype).T)
    for _ in range(HEAT_STEPS):
        W, H = sparse.tempered(W.reshape(-1, K), beta), sparse.tempered(H, beta)
        P = sparse.word_given_document(copies, W, H)
        W, H = sparse.expected_tokens(copies, P, W, H)
        W, H = floored(W.reshape(size, M, K)), floored(H)
    best = ranked((copies.data * np.log(P)).reshape(size, -1).sum(axis=1), 1)[0]
    return first_W[best], first_H[:, best * N : (best + 1) * N]


def climb(
    counts: csc_array, W: Array, H: Array, beta: float, unit: float, plain_steps: int = 1
) -> Run:
    """EM with momentum, on counts that were divided by `unit`.

    A longer step that would lower the objective gives way to the plain one, which cannot.
    """

    def evaluate(W: Array, H: Array) -> tuple[float, tuple[Array, Array, Array]]:
        W, H = sparse.tempered(W, beta), sparse.tempered(H, beta)
        P = sparse.word_given_document(counts, W, H)
        return sparse.total_log(counts, P) * unit / beta, (P, W, H)

    def both_steps(tokens_and_previous: tuple[Array, Array]) -> tuple[Array, Array]:
        tokens, previous = tokens_and_previous
        return (new := floored(tokens)), extrapolated(new, previous)

    value, state = evaluate(W, H)
    plain: tuple[Array, ...] = W, H
    for step in count():
        yield value, W, H
        pairs = list(zip(sparse.expected_tokens(counts, *state), plain, strict=True))
        plain, longer = zip(*threads.each(both_steps, pairs, counts.nnz * len(H)), strict=True)
        for new_W, new_H in [longer, plain] if step >= plain_steps else [plain]:
            new_value, new_state = evaluate(new_W, new_H)
            if new_value >= value:  # the plain step fails this only by rounding, at the top
                value, state, W, H = new_value, new_state, new_W, new_H
                break


def extrapolated(new: Array, previous: Array) -> Array:
    """Apply once more the factor by which each probability just changed, at most doubling it."""
    factor = new / previous
    factor.clip(0.5, 2, out=factor)
    factor *= new
    return floored(factor)


def floored(table: Array) -> Array:
    """Normalise the columns in place, and keep every entry positive."""
    table *= 1 / np.maximum(np.einsum("...ik->...k", table), FLOOR**2)[..., None, :]
    table += FLOOR
    return table
