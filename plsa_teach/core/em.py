"""EM for PLSA on bare arrays: the book's equations, vectorised. All else is built on this file.

n is n(w_i,d_j), M × N; W is P(w_i|z_k), M × K; H is P(z_k|d_j), K × N. A `beta` below 1 gives
tempered EM. `.mT` is `.T`, except that it also works on a stack of tables.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.floating]

NEGLIGIBLE = 1e-150  # smaller probabilities become 0: their products would be denormal, and slow


def posterior(W: Array, H: Array, beta: float = 1) -> Array:
    """The E-step, (18.11): P(z_k|w_i,d_j) ∝ P(w_i|z_k) P(z_k|d_j). Shape M × N × K."""
    joint = tempered(W[:, None, :] * H.T[None, :, :], beta)
    total = joint.sum(axis=2, keepdims=True)
    # A cell that the model rules out has count 0, so any distribution will do there.
    return np.divide(joint, total, out=np.full_like(joint, 1 / len(H)), where=total > 0)


def m_step(n: Array, posterior: Array) -> tuple[Array, Array]:
    """The M-step, (18.12) and (18.13): split each count among the topics, add up, normalise."""
    tokens = n[:, :, None] * posterior
    return normalised(tokens.sum(axis=1)), normalised(tokens.sum(axis=0).T)


def step(n: Array, W: Array, H: Array, beta: float = 1) -> tuple[Array, Array]:
    """The next W and H. Put (18.11) into (18.12) and (18.13), and the posterior disappears."""
    W, H = tempered(W, beta), tempered(H, beta)
    R = n / predicted(n, W, H)
    return normalised(word_tokens(R, W, H)), normalised(document_tokens(R, W, H))


def fold_in_step(n: Array, W: Array, H: Array) -> Array:
    """The next H when the topics are held fixed: (18.11) and (18.13) alone."""
    return normalised(document_tokens(n / predicted(n, W, H), W, H))


def predicted(n: Any, W: Array, H: Array) -> Array:
    """(18.7): P(w|d) = W @ H where a word occurs. Elsewhere 1, since a count of 0 needs none."""
    if not isinstance(n, np.ndarray):
        return n.predicted(W, H)  # sparse counts visit only their own cells; see sparse.py
    return np.where(n > 0, W @ H, 1)


def word_tokens(R: Array, W: Array, H: Array) -> Array:
    """Σ_j n(w_i,d_j) P(z_k|w_i,d_j), the numerator of (18.12). M × K. R is n / P(w|d)."""
    return W * (R @ H.mT)


def document_tokens(R: Array, W: Array, H: Array) -> Array:
    """Σ_i n(w_i,d_j) P(z_k|w_i,d_j), the numerator of (18.13). K × N."""
    return H * (W.mT @ R)


def log_likelihood(n: Array, W: Array, H: Array, beta: float = 1) -> float:
    """L = Σ_ij n(w_i,d_j) log P(w_i|d_j). With `beta` below 1, what tempered EM raises instead."""
    return total_log(n, predicted(n, tempered(W, beta), tempered(H, beta))) / beta


def total_log(n: Array, P: Array) -> float:
    """Σ n log P, which is −inf if a word that occurs has probability 0."""
    with np.errstate(divide="ignore"):
        return float((n * np.log(P)).sum())


def normalised(tokens: Array) -> Array:
    """Each column divided by its sum. A column of zeros gets the shares of the whole table."""
    sums = np.einsum("ij->j", tokens)  # tokens.sum(axis=0), but quicker
    if not sums.all() and sums.any():
        return normalised(np.where(sums > 0, tokens, tokens.sum(axis=1, keepdims=True)))
    table = tokens / sums
    table *= table >= NEGLIGIBLE
    return table


def tempered(table: Array, beta: float) -> Array:
    """[P(w|z) P(z|d)]^β is P(w|z)^β P(z|d)^β, so tempering is the same step on powered tables."""
    with np.errstate(divide="ignore"):
        return table if beta == 1 else np.exp(np.log(table) * beta)  # table**beta, but quicker
