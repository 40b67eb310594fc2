"""The chapter's formulas, each written once. The derivations arrive at these."""

import sympy as sp
from sympy import log

from plsa_teach.symbolic.definitions import define
from plsa_teach.symbolic.notation import (
    M,
    N,
    Table,
    i,
    i2,
    j,
    j2,
    k,
    k2,
    n,
    n_d,
    new_wz,
    new_zd,
    p_d,
    p_dz,
    p_pair,
    p_pair_given_z,
    p_triple,
    p_wd,
    p_wz,
    p_wz_given_d,
    p_z,
    p_zd,
    posterior,
    q,
    rho,
    sum_over,
    tau,
)

TOPIC_TERM = p_wz[i, k] * p_zd[k, j]  # topic k's part of P(w_i|d_j)
EXPECTED_COUNT = n[i, j] * posterior[i, j, k]

# What the other probabilities mean, once a model has fixed P(w,z,d).
PAIR = define(p_pair[i, j], sum_over(p_triple[i, j, k], k))
CONDITIONALS = (
    PAIR,
    define(p_wd[i, j], p_pair[i, j] / p_d[j]),
    define(p_wz_given_d[i, j, k], p_triple[i, j, k] / p_d[j]),
    define(p_pair_given_z[i, j, k], p_triple[i, j, k] / p_z[k]),
)

# The generative model. Its free tables are P(d), P(z|d) and P(w|z).
GENERATIVE = (
    define(p_triple[i, j, k], p_d[j] * TOPIC_TERM),
    define(p_z[k], sum_over(p_d[j2] * p_zd[k, j2], j2)),
    define(p_dz[j, k], p_d[j] * p_zd[k, j] / p_z[k]),
    *CONDITIONALS,
)

# The co-occurrence model. Its free tables are P(z), P(w|z) and P(d|z).
CO_OCCURRENCE = (
    define(p_triple[i, j, k], p_z[k] * p_wz[i, k] * p_dz[j, k]),
    define(p_d[j], sum_over(p_z[k2] * p_dz[j, k2], k2)),
    define(p_zd[k, j], p_z[k] * p_dz[j, k] / p_d[j]),
    *CONDITIONALS,
)

GENERATIVE_PAIR = define(p_pair[i, j], p_d[j] * sum_over(TOPIC_TERM, k))  # (18.2)
CO_OCCURRENCE_PAIR = define(p_pair[i, j], sum_over(p_z[k] * p_wz[i, k] * p_dz[j, k], k))  # (18.5)
MIXTURE = define(p_wd[i, j], sum_over(TOPIC_TERM, k))  # (18.7)

DOCUMENT_TERM = sum_over(n_d[j] * log(p_d[j]), j)  # the part of log P(T) that is dropped
LOG_LIKELIHOOD = define(sp.Symbol("L"), sum_over(n[i, j] * log(MIXTURE.rhs), i, j))
BOUND = define(
    sp.Symbol("B"),
    sum_over(n[i, j] * sum_over(q[i, j, k] * log(TOPIC_TERM / q[i, j, k]), k), i, j),
)
DIVERGENCE = define(  # KL(q ‖ posterior) in one cell
    Table("KL(w_i,d_j)", (M, N))[i, j],
    sum_over(q[i, j, k] * log(q[i, j, k] / posterior[i, j, k]), k),
)
Q_IS_POSTERIOR = define(q[i, j, k], posterior[i, j, k])
ENTROPY = define(
    sp.Symbol("S"),
    -sum_over(n[i, j] * sum_over(posterior[i, j, k] * log(posterior[i, j, k]), k), i, j),
)

_PER_TOKEN = sum_over(posterior[i, j, k] * log(TOPIC_TERM), k)
Q_PRIME = define(sp.Symbol("Q'"), sum_over(n[i, j] * _PER_TOKEN, i, j))  # (18.10)
Q_FUNCTION = define(  # (18.9)
    sp.Symbol("Q"),
    sum_over(
        n_d[j] * (log(p_d[j]) + sum_over(sp.UnevaluatedExpr(n[i, j] / n_d[j]) * _PER_TOKEN, i)), j
    ),
)
LAGRANGIAN = define(
    sp.Symbol("Lambda"),
    Q_PRIME.rhs
    + sum_over(tau[k] * (1 - sum_over(p_wz[i, k], i)), k)
    + sum_over(rho[j] * (1 - sum_over(p_zd[k, j], k)), j),
)
TAU = define(tau[k], sum_over(EXPECTED_COUNT, i, j))
RHO = define(rho[j], n_d[j])

E_STEP = define(posterior[i, j, k], TOPIC_TERM / sum_over(TOPIC_TERM.subs(k, k2), k2))  # (18.11)
M_STEP_WORDS = define(  # (18.12)
    new_wz[i, k], sum_over(EXPECTED_COUNT, j) / sum_over(EXPECTED_COUNT.subs(i, i2), i2, j)
)
M_STEP_TOPICS = define(new_zd[k, j], sum_over(EXPECTED_COUNT, i) / n_d[j])  # (18.13)
M_STEP = (M_STEP_WORDS, M_STEP_TOPICS)


def updated(formula: sp.Expr) -> sp.Expr:
    """`formula` with the tables after the M-step, P*, in place of the present ones."""
    return formula.xreplace({p_wz: new_wz, p_zd: new_zd})
