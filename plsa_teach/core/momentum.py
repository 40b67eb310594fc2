"""EM with longer steps, for fitting and for folding in. A first reading can skip this."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np

from plsa_teach.core import em, threads
from plsa_teach.core.em import Array

FLOOR = 1e-15  # a probability can grow back from here, and a product of two is not denormal
FOLDING_TOLERANCE, MAX_FOLDING_STEPS = 1e-4, 500


def climb(
    n: Any, W: Array, H: Array, beta: float, plain_steps: int = 1
) -> Iterator[tuple[float, Array, Array]]:
    """The objective, W and H, at the start and after each iteration.

    A longer step that would lower the objective gives way to the plain one, which cannot.
    """

    def evaluate(W: Array, H: Array) -> tuple[float, tuple[Any, Array, Array]]:
        W, H = threads.each(lambda table: em.tempered(table, beta), [W, H], size * (beta < 1))
        P = em.predicted(n, W, H)
        return em.total_log(n, P) / beta, (n / P, W, H)

    def both_steps(tokens_and_previous: tuple[Array, Array]) -> tuple[Array, Array]:
        tokens, previous = tokens_and_previous
        return (new := floored(tokens)), extrapolated(new, previous)

    size = 4 * (W.size + H.size)
    value, state = evaluate(W, H)
    plain: tuple[Array, ...] = W, H
    for step in count():
        yield value, W, H
        pairs = [(em.word_tokens(*state), plain[0]), (em.document_tokens(*state), plain[1])]
        plain, longer = zip(*threads.each(both_steps, pairs, size), strict=True)
        before = value
        for W, H in [longer, plain] if step >= plain_steps else [plain]:
            value, state = evaluate(W, H)
            if value >= before:
                break


def mixtures(n: Any, W: Array, beta: float) -> Array:
    """The H that suits the documents of `n` best. Each document moves, and stops, by itself."""
    W = np.ascontiguousarray(em.tempered(W, beta))
    K, N = W.shape[1], n.shape[1]
    H = previous = np.full((K, N), 1 / K, order="F")
    result, columns, moving = np.empty_like(H), np.arange(N), np.ones(N, bool)
    for step in range(1, MAX_FOLDING_STEPS + 1):
        new = em.fold_in_step(n, W, em.tempered(H, beta))
        new += FLOOR
        change = new - H
        settled = np.abs(change).max(axis=0) < FOLDING_TOLERANCE
        stopped = moving & (settled | (step == MAX_FOLDING_STEPS))
        result[:, columns[stopped]], moving = new[:, stopped], moving & ~stopped
        if not moving.any():
            break
        # Momentum only for the documents in which EM still pulls the way it points.
        onward = np.einsum("kj,kj->j", change / H, new - previous) > 0
        H, previous = np.where(onward & (step > 1), extrapolated(new, previous), new), new
        if moving.mean() < 0.8:  # worth the copying
            n, H, previous = n[:, moving], H[:, moving], previous[:, moving]
            columns, moving = columns[moving], moving[moving]
    return result


def extrapolated(new: Array, previous: Array) -> Array:
    """Apply once more the factor by which each probability just changed, at most doubling it."""
    factor = new / previous
    factor.clip(0.5, 2, out=factor)
    factor *= new
    return floored(factor)


def floored(table: Array) -> Array:
    """`em.normalised` in place, on a table or a stack of them, keeping every entry positive."""
    table *= 1 / np.maximum(np.einsum("...ik->...k", table), FLOOR**2)[..., None, :]
    table += FLOOR
    return table
