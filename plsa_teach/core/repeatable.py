"""Seeds and ranks that give the same result on every run and machine."""

import numpy as np

from plsa_teach.core import checks
from plsa_teach.core.em import Array

Seed = int | np.random.RandomState | None


def generator(random_state: Seed) -> np.random.RandomState:
    """A generator of our own, so that NumPy's global one is left alone."""
    if isinstance(random_state, np.random.RandomState):
        return random_state
    if random_state is not None:
        checks.whole_number("random_state", random_state, least=0)
    return np.random.RandomState(random_state)


def ranked(values: Array, n: int | None = None, near: float = 1e-9) -> np.ndarray:
    """Indices of the `n` largest values, largest first.

    Rounding differs between machines, so values within `near` of each other (as a fraction of the
    largest) count as tied, and a tie goes to the first.
    """
    gap = near * np.abs(values).max()
    floor = np.partition(values, -n)[-n] - gap if n and n < len(values) else -np.inf
    order = np.flatnonzero(values >= floor)
    order = order[np.argsort(-values[order])]
    tie = np.cumsum(-np.diff(values[order], prepend=values[order[0]]) > gap)
    return order[np.lexsort((order, tie))][:n]
