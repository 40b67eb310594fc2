"""Algorithm 18.1, loop for loop. Slow, and the reference for everything else."""

import numpy as np

from plsa_teach.core import matching
from plsa_teach.core.corpus import CorpusLike
from plsa_teach.core.em import NEGLIGIBLE, Array
from plsa_teach.core.repeatable import Seed, generator


def em_for_plsa(
    X: CorpusLike, K: int, max_iter: int = 100, random_state: Seed = 0
) -> tuple[Array, Array]:
    """Run `max_iter` iterations of EM on the M × N counts `X`, with `K` topics.

    Returns P(w|z), M × K, and P(z|d), K × N.
    """
    n = matching.counts_for_loops(X, K, max_iter)
    M, N = n.shape
    n_d = n.sum(axis=0)

    random = generator(random_state)
    P_w_z = random.random_sample((M, K))
    P_z_d = random.random_sample((K, N))
    posterior = np.empty((M, N, K))

    for _ in range(max_iter):
        # E-step (18.11)
        for i in range(M):
            for j in range(N):
                for k in range(K):
                    posterior[i, j, k] = P_w_z[i, k] * P_z_d[k, j]
                total = posterior[i, j].sum()
                if total > 0:  # it reaches 0 only where the count is 0, and 0/0 would spread NaN
                    posterior[i, j] /= total

        # M-step (18.12)
        for k in range(K):
            for i in range(M):
                P_w_z[i, k] = sum(n[i, j] * posterior[i, j, k] for j in range(N))
            P_w_z[:, k] /= P_w_z[:, k].sum()

        # M-step (18.13)
        for k in range(K):
            for j in range(N):
                P_z_d[k, j] = sum(n[i, j] * posterior[i, j, k] for i in range(M)) / n_d[j]

        for table in (P_w_z, P_z_d):
            table[table < NEGLIGIBLE] = 0

    return P_w_z, P_z_d
