"""Starts from which EM has less far to go. A first reading can skip this."""

from typing import Any

import numpy as np

from plsa_teach.core import em
from plsa_teach.core.em import Array
from plsa_teach.core.momentum import FLOOR, floored
from plsa_teach.core.repeatable import ranked

CLUSTERING_ROUNDS = 8
HEAT_STEPS = 50


def clustered_start(counts: Any, K: int, random: np.random.RandomState) -> tuple[Array, Array]:
    """Topics from a few rounds of soft clustering of the documents.

    From a random start EM spends dozens of steps making its topics differ at all. Here words vote
    for topics, and each document's votes are sharpened, so they differ within a few cheap rounds.
    """
    damped = counts**0.5
    frequency = damped.sum(axis=1)
    weight = np.sqrt(frequency / frequency.max())  # a rare word mostly echoes its own document
    noise = np.random.default_rng(random.randint(2**31 - 1)).random(
        (counts.shape[1], K), weight.dtype
    )
    member = noise
    for _ in range(CLUSTERING_ROUNDS):
        votes = floored(damped @ member)
        votes *= (weight / np.einsum("ik->i", votes))[:, None]
        score = (votes.T @ damped).T
        score -= np.einsum("jk->j", score)[:, None] / K
        score *= 2 / np.sqrt(np.einsum("jk,jk->j", score, score) / K + FLOOR**2)[:, None]
        member = np.exp(score.clip(-25, 25, out=score), out=score)
        member /= np.einsum("jk->j", member)[:, None]
    # A little noise parts topics that came out alike, which EM alone never would.
    return floored(counts @ member), floored(noise.T + 10)


def race(
    n: Array, K: int, size: int, beta: float, random: np.random.RandomState
) -> tuple[Array, Array]:
    """The one among `size` random starts that is ahead after a few steps, taken all at once."""
    M, N = n.shape
    first_W = W = floored(random.random_sample((size, M, K)))
    first_H = H = floored(random.random_sample((size, N, K)).mT)
    for _ in range(HEAT_STEPS):
        W, H = em.tempered(W, beta), em.tempered(H, beta)
        P = em.predicted(n, W, H)
        R = n / P
        W, H = floored(em.word_tokens(R, W, H)), floored(em.document_tokens(R, W, H))
    best = ranked((n * np.log(P)).sum(axis=(1, 2)), 1)[0]
    return first_W[best], first_H[best]
