"""Right answers, each written in at least two ways, and none as in the worked solutions."""

import math
from collections import Counter
from fractions import Fraction
from itertools import product

import numpy as np
import pandas as pd
import sympy as sp
from scipy import sparse, special

import plsa_teach as pt
from plsa_teach import symbolic as s
from plsa_teach.symbolic import (
    i,
    i2,
    j,
    j2,
    k,
    k2,
    n,
    p_d,
    p_dz,
    p_wz,
    p_z,
    p_zd,
    posterior,
    q,
    sum_over,
)


def count_with_loops(documents, words):
    counts = np.zeros((len(words), len(documents)), dtype=int)
    for column, tokens in enumerate(documents):
        for token in tokens:
            if token in words:
                counts[words.index(token), column] += 1
    return counts


def count_with_pandas(documents, words):
    return pd.DataFrame([Counter(tokens) for tokens in documents]).T.reindex(words).fillna(0)


def multinomial_by_factorials(n, p):
    result = math.factorial(sum(n))
    for count, chance in zip(n, p, strict=True):
        result *= chance**count / math.factorial(count)
    return result


def multinomial_by_logarithms(n, p):
    n = np.array(n)
    return np.exp(
        special.gammaln(n.sum() + 1) + (special.xlogy(n, p) - special.gammaln(n + 1)).sum()
    )


def pooled(counts):
    totals = counts.sum(axis=1)
    return totals / totals.sum()


def likelihood_with_loops(counts, P_wz, P_zd):
    L = 0.0
    for w, d in product(*map(range, counts.shape)):
        if counts[w, d] > 0:
            L += counts[w, d] * math.log(sum(P_wz[w] * P_zd[:, d]))
    return L


def e_step_with_einsum(P_wz, P_zd):
    joint = np.einsum("ik,kj->ijk", P_wz, P_zd)
    return np.nan_to_num(joint / joint.sum(axis=2, keepdims=True))


def e_step_with_lists(P_wz, P_zd):
    def cell(word, document):
        terms = [a * b for a, b in zip(word, document, strict=True)]
        return [term / sum(terms) if sum(terms) else 1 / len(terms) for term in terms]

    return [[cell(word, document) for document in P_zd.T] for word in P_wz]


def m_step_with_einsum(counts, posterior):
    W = np.einsum("ij,ijk->ik", counts, posterior)
    H = np.einsum("ij,ijk->kj", counts, posterior)
    return W / W.sum(axis=0), H / H.sum(axis=0)


def m_step_with_loops(counts, posterior):
    M, N, K = posterior.shape
    W, H = np.zeros((M, K)), np.zeros((K, N))
    for w, d, z in product(range(M), range(N), range(K)):
        W[w, z] += counts[w, d] * posterior[w, d, z]
        H[z, d] += counts[w, d] * posterior[w, d, z] / sum(counts[:, d])
    return [(W / sum(W)).tolist(), H.tolist()]


def step_with_ratio(counts, P_wz, P_zd):
    R = counts / (P_wz @ P_zd + 1e-12)
    W = P_wz * (R @ P_zd.T)
    H = P_zd * (P_wz.T @ R)
    return W / W.sum(axis=0), H / H.sum(axis=0)


def step_topic_by_topic(counts, P_wz, P_zd):
    """Returns the topics in reverse order, and in single precision."""
    total, words, documents = P_wz @ P_zd, [], []
    for z in reversed(range(len(P_zd))):
        tokens = np.where(counts > 0, counts * np.outer(P_wz[:, z], P_zd[z]) / total, 0)
        words.append(tokens.sum(axis=1) / tokens.sum())
        documents.append(tokens.sum(axis=0) / counts.sum(axis=0))
    return np.float32(words).T, np.float32(documents)


def step_in_halves(counts, P_wz, P_zd):
    return m_step_with_loops(counts, np.array(e_step_with_lists(P_wz, P_zd)))


def fold_in_by_steps(counts, P_wz):
    H = np.ones((P_wz.shape[1], counts.shape[1]))
    for _ in range(200):
        H = step_with_ratio(counts, P_wz, H)[1]
    return H


def fold_in_one_at_a_time(counts, P_wz):
    rng, mixtures = np.random.default_rng(5), []
    for document in counts.T:
        topics, mixture = P_wz[document > 0], rng.dirichlet(np.full(P_wz.shape[1], 3))
        for _ in range(200):
            mixture = mixture * (document[document > 0] / (topics @ mixture) @ topics)
        mixtures.append(mixture / mixture.sum())
    return np.transpose(mixtures).tolist()


def forwards(P_d, P_zd):
    P_z = P_zd @ P_d
    return P_z, P_d[:, None] * P_zd.T / P_z


def backwards(P_z, P_dz):
    P_d = P_dz @ P_z
    return P_d, P_z[:, None] * P_dz.T / P_d


def bayes_with_lists(marginal, conditional):
    other = [sum(row * marginal) for row in conditional]
    rows = zip(marginal, conditional.T, strict=True)
    return other, [[P * column[b] / other[b] for b in range(len(other))] for P, column in rows]


def cooccurrence_with_ratio(counts, P_z, P_wz, P_dz):
    R = counts / (P_wz * P_z @ P_dz.T + 1e-8)
    W = P_z * P_wz * (R @ P_dz)
    D = P_z * P_dz * (R.T @ P_wz)
    return W.sum(axis=0) / W.sum(), W / W.sum(axis=0), D / D.sum(axis=0)


def cooccurrence_with_loops(counts, P_z, P_wz, P_dz):
    Z, W, D = np.zeros_like(P_z), np.zeros_like(P_wz), np.zeros_like(P_dz)
    for w, d in zip(*counts.nonzero(), strict=True):
        terms = P_z * P_wz[w] * P_dz[d]
        for table in (Z, W[w], D[d]):
            table += counts[w, d] * terms / terms.sum()
    return Z / Z.sum(), W / Z, D / Z


def tempered_posterior(counts, P_wz, P_zd, beta):
    joint = np.einsum("ik,kj->ijk", P_wz, P_zd) ** beta
    return m_step_with_einsum(counts, np.nan_to_num(joint / joint.sum(axis=2, keepdims=True)))


def background_with_ratio(counts, P_wz, P_zd, background, share):
    R = counts / (share * background[:, None] + (1 - share) * P_wz @ P_zd + 1e-12)
    W, H = P_wz * (R @ P_zd.T), P_zd * (P_wz.T @ R)
    return W / W.sum(axis=0), H / H.sum(axis=0)


def background_as_a_topic(counts, P_wz, P_zd, background, share):
    W = np.column_stack([P_wz, background])
    H = np.vstack([(1 - share) * P_zd, np.full(counts.shape[1], share)])
    return m_step_with_einsum(counts, e_step_with_einsum(W, H)[:, :, :-1])


def prior_with_posterior(counts, P_wz, P_zd, prior):
    tokens = counts[:, :, None] * e_step_with_einsum(P_wz, P_zd)
    W = tokens.sum(axis=1) + prior
    return W / W.sum(axis=0), tokens.sum(axis=0).T / counts.sum(axis=0)


def prior_as_documents(counts, P_wz, P_zd, prior):
    """Each topic's imaginary tokens are a document that has only that topic."""
    W, H = step_with_ratio(np.hstack([counts, prior]), P_wz, np.hstack([P_zd, np.eye(len(P_zd))]))
    return W, H[:, : counts.shape[1]]


TITLES = pt.exercise_18_3()
PUBLISHED = pt.Model(*pt.em_for_plsa(TITLES, 3), TITLES.words, TITLES.documents)
BEST = pt.fit(TITLES, 3, random_state=1)
REORDERED = (
    PUBLISHED.word_given_topic[:, ::-1].tolist(),
    PUBLISHED.topic_given_document[::-1].tolist(),
)
STEPS = [step_with_ratio, step_topic_by_topic, step_in_halves]

RIGHT_CODE = {
    "count_matrix": [
        count_with_loops,
        count_with_pandas,
        lambda *given: sparse.csr_array(count_with_loops(*given)),
    ],
    "multinomial": [multinomial_by_factorials, multinomial_by_logarithms],
    "one_topic": [
        pooled,
        lambda counts: pooled(counts)[:, None],
        lambda counts: [Fraction(sum(row) / counts.sum()) for row in counts],
    ],
    "free_parameters": [
        lambda M, N, K: (M + N) * K - K - N,
        lambda M, N, K: sum([M - 1] * K + [K - 1] * N),
    ],
    "word_given_document": [
        np.dot,
        lambda W, H: [[sum(row * column) for column in H.T] for row in W],
    ],
    "log_likelihood": [
        likelihood_with_loops,
        lambda counts, W, H: special.xlogy(counts, W @ H).sum(),
    ],
    "e_step": [e_step_with_einsum, e_step_with_lists],
    "m_step": [m_step_with_einsum, m_step_with_loops],
    "array_step": [step_with_ratio, step_topic_by_topic],
    "fold_in": [fold_in_by_steps, fold_in_one_at_a_time],
    "rising_likelihood": STEPS,
    "fresh_values": STEPS,
    "sudden_nan": STEPS,
    "18.1 by number": [(forwards, backwards), (bayes_with_lists, bayes_with_lists)],
    "18.2 step": [cooccurrence_with_ratio, cooccurrence_with_loops],
    "18.3 run": [(REORDERED, -50.122), (BEST, -49.2689)],
    "18.3 beat": [
        BEST,
        ((BEST.model.word_given_topic[:, [1, 2, 0]], BEST.model.topic_given_document[[1, 2, 0]]),),
    ],
    "tempered_step": [
        tempered_posterior,
        lambda counts, W, H, beta: step_with_ratio(counts, W**beta, H**beta),
    ],
    "background_step": [background_with_ratio, background_as_a_topic],
    "prior_step": [prior_with_posterior, prior_as_documents],
}

TERM = p_wz[i, k] * p_zd[k, j]
OWNED = n[i, j] * posterior[i, j, k]
TRIPLE = p_z[k] * p_wz[i, k] * p_dz[j, k]
N_Z = s.Counts("n(w_i,d_j,z_k)", (s.M, s.N, s.K))
SHARES = [[2 / 3, 1 / 2], [1 / 2, 1 / 3], [1 / 3, 1 / 5]]
NEW_WZ = [[1 / 3, 1 / 9], [1 / 2, 4 / 9], [1 / 6, 4 / 9]]
NEW_ZD = [[4 / 7, 1 / 4], [3 / 7, 3 / 4]]
THEMES = {"dummies": ["T8", "T2"], "rich": ["T6", "T7", "T9"], "value": ["T1", "T3", "T4", "T5"]}
CO_FORMULAS = (
    TRIPLE / s.p_pair[i, j],
    sum_over(OWNED, j, i) / sum_over(s.n_d[j], j),
    sum_over(OWNED, j) / sum_over(sum_over(OWNED, j), i),
    sum_over(OWNED / sum_over(OWNED, i, j), i),
)

RIGHT_ON_PAPER = {
    "e_step_by_hand": [
        np.round(SHARES, 3),
        [[Fraction(2, 3), 0.5], [sp.S.Half, "1/3"], [1 / 3, 0.2]],
        [["２／３", " 1 / 2 "], ["0.5", "０.３３３"], ["2/6", ".2"]],
    ],
    "m_step_by_hand": [(NEW_WZ, np.array(NEW_ZD)), (sp.Matrix(NEW_WZ), NEW_ZD)],
    "bayes": [
        TERM / s.p_wd[i, j],
        1 / sp.Sum(p_wz[i, k2] * p_zd[k2, j] / TERM, (k2, 1, s.K)),
        s.equations.E_STEP,
    ],
    "jensen_gap": [
        sum_over(q[i, j, k] * sp.log(q[i, j, k]), k)
        - sum_over(q[i, j, k2] * sp.log(posterior[i, j, k2]), k2)
    ],
    "slope": [
        (sum_over(OWNED, j) - s.tau[k] * p_wz[i, k]) / p_wz[i, k],
        s.primed(s.equations.LAGRANGIAN.rhs).diff(p_wz[i, k]),
    ],
    "word_update": [(sum_over(OWNED, j, i), CO_FORMULAS[2])],
    "topic_update": [(sum_over(OWNED, i, k), sum_over(OWNED, i) / sum_over(n[i2, j], i2))],
    "coefficient": [
        sp.factorial(sum_over(s.x[i], i))
        * s.product_over(s.p[i] ** s.x[i] / sp.factorial(s.x[i]), i)
    ],
    "indices": [sum_over(sp.log(sum_over(TERM, k) ** n[i, j]), j, i)],
    "complete_data": [sum_over(N_Z[i, j, k] * (sp.log(p_wz[i, k]) + sp.log(p_zd[k, j])), k, j, i)],
    "notes_on_q": [{5, 3, 2}, np.array([2, 3, 5])],
    "jensen_equality": [([1, 2, 3], ["1/3", "1/3", "1/3"], 0.0959)],
    "notes_on_the_bound": [[5, 2]],
    "one_multiplier": [(np.array([[1, 2], [3, 4]]), (4, 6))],
    "curvature": [
        sum_over(-OWNED / p_wz[i, k] / p_wz[i, k], j),
        s.primed(s.equations.Q_PRIME.rhs).diff(p_wz[i, k], 2),
    ],
    "18.1 forwards": [
        (sum_over(p_zd[k, j2] * p_d[j2], j2), p_zd[k, j] * p_d[j] / p_z[k]),
        (sum_over(p_d[j] * TERM, i, j), sum_over(p_d[j] * TERM, i) / sum_over(p_d[j] * TERM, i, j)),
    ],
    "18.1 backwards": [
        (sum_over(p_dz[j, k2] * p_z[k2], k2), p_dz[j, k] * p_z[k] / p_d[j]),
        (sum_over(sum_over(TRIPLE, k), i), sum_over(TRIPLE, i) / sum_over(TRIPLE, i, k)),
    ],
    "18.2 formulas": [CO_FORMULAS],
    "18.3 interpret": [
        (PUBLISHED, THEMES),
        (REORDERED, list(THEMES.items())),
        (PUBLISHED, {word.title(): titles for word, titles in THEMES.items()}),
    ],
}


def parts(answer):
    """A tuple is an answer in several parts."""
    return answer if isinstance(answer, tuple) else (answer,)
