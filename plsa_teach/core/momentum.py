"""EM with longer steps, for fitting and for folding in. A first reading can skip this."""

from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np

from plsa_teach.core import em, threads
from plsa_teach.core.em import Array

FLOOR = 1e-15  # a probability can grow back from here, and a product of two is not denormal
ROUNDING = 1e-13  # of the objective, per token
BLUR, BLUR_PER_GAIN = 0.002, 3
FOLDING_TOLERANCE, MAX_FOLDING_STEPS = 1e-4, 500


def climb(
    n: Any, W: Array, H: Array, beta: float, sized: bool, blur: float, plain_steps: int
) -> Iterator[tuple[float, Array, Array]]:
    """The objective, W and H, at the start and after each iteration.

    EM only multiplies, so a probability that fell early takes very long to come back. So each step
    spreads a share `blur` of every column evenly, and that share shrinks as the gains do. A longer
    or blurred step that would lower the objective gives way to the plain one, which cannot.
    """

    def evaluate(W: Array, H: Array) -> tuple[float, tuple[Any, Array, Array]]:
        if beta < 1:
            weights = (np.einsum("kj,j->k", H, lengths) / total) ** (1 - beta) if sized else None
            W, H = threads.each(lambda table: em.tempered(table, beta), [W, H], size)
            if weights is not None:
                H *= weights[:, None]
        P = em.predicted(n, W, H)
        return em.total_log(n, P) / beta, (n / P, W, H)

    def both_steps(tokens_and_previous: tuple[Array, Array]) -> tuple[Array, Array]:
        tokens, previous = tokens_and_previous
        return (new := floored(tokens, blur)), extrapolated(new, previous, blur)

    lengths = n.sum(axis=0)
    size, total = 4 * (W.size + H.size), float(lengths.sum())
    value, state = evaluate(W, H)
    plain: tuple[Array, ...] = W, H
    for step in count():
        yield value, W, H
        # On a plateau a step gains less than rounding loses, which must not stop the momentum.
        before, start = value - ROUNDING * total, state
        pairs = [(em.word_tokens(*state), plain[0]), (em.document_tokens(*state), plain[1])]
        plain, longer = zip(*threads.each(both_steps, pairs, size), strict=True)
        del pairs  # large tables, as are those deleted below
        for W, H in [longer, plain] if step >= plain_steps else [plain]:
            value, state = evaluate(W, H)
            if value >= before:
                break
        if value < before and blur:
            plain = W, H = floored(em.word_tokens(*start)), floored(em.document_tokens(*start))
            value, state = evaluate(W, H)
            blur /= 10
        del start, longer
        blur = min(max(BLUR_PER_GAIN * (value - before) / total, 0.5 * blur), 0.95 * blur)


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


def extrapolated(new: Array, previous: Array, blur: float = 0) -> Array:
    """Apply once more the factor by which each probability just changed, within ⅓ to 3."""
    factor = new / previous
    factor.clip(1 / 3, 3, out=factor)
    factor *= new
    return floored(factor, blur)


def floored(table: Array, blur: float = 0) -> Array:
    """`em.normalised` in place, on a table or a stack of them, keeping every entry positive."""
    table *= (1 - blur) / np.maximum(np.einsum("...ik->...k", table), FLOOR**2)[..., None, :]
    table += max(blur / table.shape[-2], FLOOR)
    return table
