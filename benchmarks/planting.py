"""Corpora whose topics are known, and whether a model has found them."""

from typing import NamedTuple

import numpy as np
from scipy.optimize import linear_sum_assignment

import plsa_teach as pt

FOUND = 0.8  # the centred cosine at which a topic counts as found


class Family(NamedTuple):
    """How a corpus is drawn. `mixing` is the Dirichlet parameter, or 0 for one topic a document."""

    K: int = 10
    words: int = 2000
    documents: int = 1000
    length: int = 100
    mixing: float = 0.1
    skew: float = 0  # topic k has a size of 1 / k**skew
    background: float = 0  # the share of every topic that is one common Zipf distribution
    spread: float = 0.05  # the Dirichlet parameter of the topics

    def planted(self, seed: int) -> tuple[pt.Corpus, pt.Model]:
        random = np.random.default_rng(seed)
        zipf = 1 / np.arange(1, self.words + 1)
        W = random.dirichlet(np.full(self.words, self.spread), self.K).T
        W = (1 - self.background) * W + self.background * (zipf / zipf.sum())[:, None]
        sizes = 1 / np.arange(1, self.K + 1) ** self.skew
        if self.mixing:
            H = random.dirichlet(self.mixing * sizes / sizes.mean(), self.documents).T
        else:
            H = random.multinomial(1, sizes / sizes.sum(), self.documents).T
        truth = pt.Model(W, H)
        return pt.sample_corpus(truth, self.length, seed), truth


def mixed_family(seed: int) -> Family:
    """A family in which everything varies at once."""
    pick = np.random.default_rng(seed).choice
    K, length = int(pick([3, 5, 10, 20, 30, 50])), int(pick([8, 12, 30, 100, 300]))
    documents = int(np.clip(K * pick([3_000, 10_000]) // length, 25 * K, 10_000))
    return Family(
        K,
        int(pick([300, 2000, 8000])),
        documents,
        length,
        float(pick([0, 0.03, 0.1, 0.3, 1])),
        float(pick([0, 0, 0.5, 1])),
        float(pick([0, 0, 0.3, 0.5])),
        float(pick([0.01, 0.05, 0.2])),
    )


def missed(planted: np.ndarray, found: np.ndarray) -> int:
    """How many planted topics have no partner. What all topics share is subtracted first."""
    centre = planted.mean(axis=1, keepdims=True)
    a, b = planted - centre, found / np.maximum(found.sum(axis=0), 1e-300) - centre
    cosines = (a / np.linalg.norm(a, axis=0)).T @ (b / np.linalg.norm(b, axis=0))
    return int((cosines[linear_sum_assignment(-cosines)] < FOUND).sum())


def from_the_truth(corpus: pt.Corpus, truth: pt.Model, beta: float = 1) -> pt.Model:
    """Where plain EM stops if it starts from the truth."""
    blurred = (0.99 * table + 0.01 / len(table) for table in truth.tables)
    return pt.fit(corpus, start=pt.Model(*blurred, beta=beta), tol=1e-5, progress=False).model
