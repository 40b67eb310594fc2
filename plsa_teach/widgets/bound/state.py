"""Jensen's bound on the smallest PLSA that shows it: one document, two words, two fixed topics.

The only parameter is θ = P(z1|d), so L and the bound B are curves over θ. For each word, q says
what share of its tokens goes to z1.
"""

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import rel_entr

from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.likelihood import log_likelihood
from plsa_teach.core.model import Model
from plsa_teach.core.steps import e_step, m_step

COUNTS = ((4,), (6,))
TOPICS = ((0.25, 0.75), (0.75, 0.25))  # P(w|z): a row for each word
SETTLED = 5e-4  # a smaller gain does not show in three decimals


class BoundState:
    """`trail` holds (θ, B) before each half step since a slider last moved."""

    def __init__(self) -> None:
        self.corpus = Corpus(COUNTS)
        self.reset()

    def reset(self) -> None:
        self.theta = 0.2
        self.q = (0.5, 0.5)
        self._by_hand()

    def set_theta(self, theta: float) -> None:
        self.theta = theta
        self._by_hand()

    def set_q(self, i: int, share: float) -> None:
        self.q = (share, self.q[1]) if i == 0 else (self.q[0], share)
        self._by_hand()

    def e_step(self) -> None:
        """Keep θ, and set q to the posterior."""
        self._record("E")
        first, second = self.posterior[:, 0].tolist()
        self.q = (first, second)

    def m_step(self) -> None:
        """Keep q, and move θ to the top of the bound."""
        self._record("M")
        self.theta = self.peak

    def tick(self) -> bool:
        """The next half step. False once neither half has anything left to gain."""
        (self.m_step if self.last_step == "E" else self.e_step)()
        return self.gap + self.bound(self.peak) - self.bound(self.theta) > SETTLED

    def model_at(self, theta: float) -> Model:
        return Model(TOPICS, [[theta], [1 - theta]])

    def likelihood(self, theta: float) -> float:
        """L(θ)."""
        return log_likelihood(self.corpus, self.model_at(theta))

    def posterior_at(self, theta: float) -> Array:
        return e_step(self.corpus, self.model_at(theta))[:, 0]

    def bounds(self, thetas: ArrayLike) -> Array:
        """B(q, θ) = Σ_w n(w) Σ_z q(z|w) log [P(w|z) P(z|d) / q(z|w)], for each θ."""
        joint = np.array(TOPICS) * _with_complement(thetas)[:, None, :]
        return -rel_entr(_with_complement(self.q), joint).sum(axis=2) @ self.counts

    def bound(self, theta: float) -> float:
        return float(self.bounds([theta])[0])

    @property
    def counts(self) -> Array:
        return self.corpus.to_array()[:, 0]

    @property
    def posterior(self) -> Array:
        """P(z|w,d) at the current θ: a row for each word."""
        return self.posterior_at(self.theta)

    @property
    def divergences(self) -> Array:
        """KL(q ‖ posterior) for each word."""
        return rel_entr(_with_complement(self.q), self.posterior).sum(axis=1)

    @property
    def gap(self) -> float:
        """Σ n · KL, which equals L − B."""
        return float(self.counts @ self.divergences)

    @property
    def peak(self) -> float:
        """The θ at which the bound is highest: (18.13), with q for the posterior."""
        q = _with_complement(self.q)[:, None, :]
        return float(m_step(self.corpus, q).topic_given_document[0, 0])

    def _record(self, step: str) -> None:
        self.trail.append((self.theta, self.bound(self.theta)))
        self.last_step = step

    def _by_hand(self) -> None:
        self.trail: list[tuple[float, float]] = []
        self.last_step = ""


def _with_complement(shares: ArrayLike) -> Array:
    first = np.asarray(shares, dtype=float)
    return np.column_stack([first, 1 - first])
