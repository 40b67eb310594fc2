"""A start from the singular vectors of the counts. A first reading can skip this.

The K topics span the same space as the K leading singular vectors, so no topic is left out of it
and none is in it twice. That is what a random or a clustered start cannot promise.
"""

from typing import Any

import numpy as np

from plsa_teach.core.em import Array, predicted
from plsa_teach.core.momentum import floored

ROUNDS, TURNS = 14, 30
RARE = 10  # a word with fewer tokens says little about the topics
POINTS_PER_TOPIC = 100


def spectral_start(n: Any, K: int, seed: int) -> tuple[Array, Array]:
    """W and H: the singular vectors, turned until each points at one group of words and texts.

    `n` is in float32, and scaled so that its non-zero counts average 1.
    """
    n = n**0.5  # a word that a text uses once it tends to repeat, which says little more
    noise = np.random.default_rng(seed)
    # Divided by the roots of the totals, a small topic stands out as well as a large one. The
    # totals are padded, or every rare word and short document would stand out too.
    lengths = n.sum(axis=0)
    row, column = np.sqrt(n.sum(axis=1) + RARE), np.sqrt(lengths + lengths.mean())
    U, _, V = _svd(n, row, column, K, noise)
    turn = _rotation(np.vstack([U, V]))
    W, H = np.maximum(U @ turn, 0) * row[:, None], np.maximum(V @ turn, 0).T * column
    H *= W.sum(axis=0)[:, None]
    W, H = floored(W), floored(H)
    # EM cannot raise a 0, nor part two equal topics.
    W += 0.1 * W.mean(axis=1, keepdims=True)
    H += 0.2 / K * noise.random(V.shape, np.float32).T
    return floored(W), floored(H)


def least_betas(n: Any, most: int) -> Array:
    """For K = 1 to `most`, the β below which tempered EM cannot pull K equal topics apart.

    A step multiplies a small difference between topics by β (1 + σ), where σ is a singular value
    of n(w,d) / √(n(w) n(d)). The first is always 1, and K topics need the next K − 1 to grow.
    """
    row, column = np.sqrt(n.sum(axis=1)), np.sqrt(n.sum(axis=0))
    return 1 / (1 + _svd(n, row, column, most, np.random.default_rng(0))[1].astype(float))


def _svd(
    n: Any, row: Array, column: Array, K: int, noise: np.random.Generator
) -> tuple[Array, Array, Array]:
    """The K leading U, σ and V of n / (row × column), by Chebyshev's subspace iteration."""
    A = (n / predicted(n, row[:, None], column[None, :])).astype(np.float32, copy=False)
    V = noise.standard_normal((A.shape[1], K + K // 4 + 4), np.float32)  # spares speed it up
    previous, least = np.zeros_like(V), np.float32(0)
    for done in range(ROUNDS):
        Z = ((A @ V).T @ A).T
        if done:
            least = np.linalg.eigvalsh(V.T @ Z)[0]
            Z -= least / 2 * V + least**2 / 16 * previous
        basis = _principal_axes(Z)
        V, previous = Z @ basis, V @ basis * (done > 0)
    U = A @ V
    axes = _principal_axes(U)[:, :K]
    sigma = 1 / np.linalg.norm(axes, axis=0)
    return U @ axes, sigma, V @ (axes * sigma)


def _principal_axes(Z: Array) -> Array:
    """The matrix that makes the columns of Z orthonormal, with the longest direction first."""
    squares, axes = np.linalg.eigh((Z.T @ Z).astype(np.float64))
    return (axes / np.sqrt(np.maximum(squares, 1e-7 * squares[-1])))[:, ::-1].astype(np.float32)


def _rotation(points: Array) -> Array:
    """The rotation that maximises the sum of cubes: each point far out on one positive axis."""
    most = POINTS_PER_TOPIC * points.shape[1]
    if len(points) > most:  # points near 0 hardly count
        points = points[np.argpartition(-np.einsum("ik,ik->i", points, points), most)[:most]]
    turn = np.eye(points.shape[1], dtype=np.float32)
    for _ in range(TURNS):
        left, _, right = np.linalg.svd(points.T @ (points @ turn) ** 2)
        turn, before = left @ right, turn
        if np.abs(turn - before).max() < 0.01:
            break
    return turn
