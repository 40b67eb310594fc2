"""When EM has arrived."""

from collections.abc import Sequence

import numpy as np

from plsa_teach.core import em
from plsa_teach.core.em import Array

SLACK = 1e-4  # a factor this close to 1 gains about SLACK² per token
TIGHT = 1e-6  # a `tol` up to here asks for a maximum, and not only for small gains


def at_maximum(n: Array, W: Array, H: Array, beta: float = 1) -> bool:
    """Whether no probability's slope exceeds its Lagrange multiplier.

    A step multiplies each probability by the ratio of the two, so none may still grow. On a plateau
    L hardly moves either, but some tiny probability does grow, and in time L climbs again.
    """
    W, H = np.maximum(W, em.NEGLIGIBLE), np.maximum(H, em.NEGLIGIBLE)  # a 0 hides its factor
    new_W, new_H = em.step(n, W, H, beta)
    W = W / W.sum(axis=0)  # without the weights of `Model.for_em`
    filled = n.sum(axis=0) > 0  # L does not depend on the mixture of an empty document
    return bool(max((new_W / W).max(), (new_H / H)[:, filled].max()) <= 1 + SLACK)


def has_levelled(history: Sequence[float], least_gain: float) -> bool:
    """Whether the last ten iterations gained less than `least_gain` each, on average."""
    gains = np.abs(np.diff(history[-11:]))
    if len(gains) < 10:
        return bool(len(gains) and gains[-1] < 1e-6 * least_gain)  # a fixed point need not wait
    # Near a random start the gains are small too, but there they grow.
    return bool(gains[-1] <= gains.mean() < least_gain)
