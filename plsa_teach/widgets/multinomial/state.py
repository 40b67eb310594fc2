"""Samples of n words drawn from three, beside the multinomial distribution that predicts them."""

import math
from collections import Counter
from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from plsa_teach.core import checks
from plsa_teach.core.em import Array
from plsa_teach.core.model import Seed, generator
from plsa_teach.language import tr
from plsa_teach.views.triangle import three_probabilities

MAX_N = 30
Outcome = tuple[int, ...]  # how often each word was drawn


class MultinomialState:
    """`tally` counts the samples by outcome. A change of `p` or `n` empties it."""

    def __init__(
        self, p: ArrayLike, n: int, random_state: Seed = 0, words: Iterable[object] | None = None
    ) -> None:
        self.p = three_probabilities("p", p)
        self.words = checks.labels(words, "w", 3)
        self.tally: Counter[Outcome] = Counter()
        self.last: Outcome | None = None
        self._random = generator(random_state)
        self._moving, self._p_before = -1, self.p
        self.set_n(n)

    def set_n(self, n: int) -> None:
        if checks.whole_number("n", n) > MAX_N:
            raise ValueError(tr("n is {n}. The triangle has room for {most}.", n=n, most=MAX_N))
        self.n = int(n)
        self.clear()

    def set_p(self, i: int, value: float) -> None:
        """Set p[i]. The other two share the rest as they did before, in whole hundredths."""
        # Going by p before this slider moved, a drag to 1 and back loses nothing.
        if i != self._moving:
            self._moving, self._p_before = i, self.p
        others = np.delete(self._p_before, i)
        rest = 100 - round(100 * value)
        first = round(rest * (others[0] / others.sum() if others.any() else 0.5))
        self.p = np.insert([first, rest - first], i, 100 - rest) / 100
        self.clear()

    def draw(self, samples: int) -> None:
        drawn = list(map(tuple, self._random.multinomial(self.n, self.p, samples).tolist()))
        self.tally.update(drawn)
        self.last = drawn[-1]

    def clear(self) -> None:
        self.tally.clear()
        self.last = None

    @property
    def samples(self) -> int:
        return self.tally.total()

    @property
    def outcomes(self) -> list[Outcome]:
        """Every way to split n among the three words."""
        n = self.n
        return [(a, b, n - a - b) for a in range(n, -1, -1) for b in range(n - a, -1, -1)]

    def orderings(self, outcome: Outcome) -> int:
        """The multinomial coefficient n! / (n1! n2! n3!)."""
        return math.factorial(self.n) // math.prod(map(math.factorial, outcome))

    def probability(self, outcome: Outcome) -> float:
        return self.orderings(outcome) * math.prod(map(pow, self.p.tolist(), outcome))

    def probabilities(self) -> Array:
        """The exact probability of each of the `outcomes`."""
        return np.array([self.probability(outcome) for outcome in self.outcomes])

    def frequencies(self) -> Array:
        """The share of the samples that gave each of the `outcomes`."""
        return np.array([self.tally[outcome] for outcome in self.outcomes]) / (self.samples or 1)
