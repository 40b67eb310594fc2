"""When EM has arrived."""

from plsa_teach.core import em
from plsa_teach.core.em import Array


def at_maximum(n: Array, W: Array, H: Array, beta: float = 1) -> bool:
    """Whether EM has converged: no probability's slope exceeds its Lagrange multiplier."""
    new_W, new_H = em.step(n, W, H, beta)
    return bool((new_W <= W * (1 + 1e-5)).all() and (new_H <= H * (1 + 1e-5)).all())
