"""Wrong answers: (exercise, the kind of mistake that the check must name, answer)."""

import inspect

import numpy as np
import sympy as sp

import plsa_teach as pt
from plsa_teach import symbolic as s
from plsa_teach.symbolic import i, j, k, n, p_d, p_dz, p_wz, p_z, p_zd, posterior, q, sum_over
from tests.exercises import right_answers as right
from tests.exercises.right_answers import (
    BEST,
    NEW_WZ,
    NEW_ZD,
    OWNED,
    PUBLISHED,
    SHARES,
    TERM,
    THEMES,
    TITLES,
)


def spoilt(function, old, new):
    """A right function, with one piece of its source replaced."""
    source, namespace = inspect.getsource(function), dict(function.__globals__)
    assert old in source
    exec(source.replace(old, new), namespace)
    return namespace[function.__name__]


def likelihood(old, new):
    return spoilt(right.likelihood_with_loops, old, new)


def e_step(old, new):
    return spoilt(right.e_step_with_einsum, old, new)


def m_step(old, new):
    return spoilt(right.m_step_with_einsum, old, new)


def step(old, new):
    return spoilt(right.step_with_ratio, old, new)


def two_e_steps(counts, P_wz, P_zd):
    P_wz = right.step_with_ratio(counts, P_wz, P_zd)[0]
    return P_wz, right.step_with_ratio(counts, P_wz, P_zd)[1]


def step_with_posterior(counts, P_wz, P_zd):
    return right.m_step_with_einsum(counts, right.e_step_with_einsum(P_wz, P_zd))


def mended_for_unused_words_only(counts, P_wz, P_zd):
    joint = np.einsum("ik,kj->ijk", P_wz, P_zd)
    tokens = counts[:, :, None] * joint / joint.sum(axis=2, keepdims=True)
    tokens[counts.sum(axis=1) == 0] = 0
    return tokens.sum(axis=1) / tokens.sum(axis=(0, 1)), tokens.sum(axis=0).T / counts.sum(axis=0)


def background_after_the_topics(counts, P_wz, P_zd, background, share):
    """Divides 0 by 0 for a word that only the background produces."""
    topics = np.where(counts > 0, P_wz @ P_zd, 1)
    left = (1 - share) * topics / ((1 - share) * topics + share * background[:, None])
    R = counts * left / topics
    W, H = P_wz * (R @ P_zd.T), P_zd * (P_wz.T @ R)
    return W / W.sum(axis=0), H / H.sum(axis=0)


def step_with_one_small_posterior(counts, P_wz, P_zd):
    tokens = np.einsum("ik,kj->ijk", np.float32(P_wz), np.float32(P_zd))
    tokens *= (counts / (P_wz @ P_zd + 1e-12))[:, :, None]
    W, H = tokens.sum(axis=1), tokens.sum(axis=0).T
    return W / W.sum(axis=0), H / H.sum(axis=0)


ON_A_PLATEAU = pt.Model(*pt.em_for_plsa(TITLES, 3, max_iter=50, random_state=57))

WRONG_CODE = [
    ("word_given_document", "not normalised", lambda W, H: W @ H.round(2)),
    ("array_step", "wrong value", step("P_wz @ P_zd + 1e-12", "np.maximum(P_wz @ P_zd, 0.001)")),
    ("log_likelihood", "wrong value", likelihood("return L", "return 1.001 * L")),
    ("e_step", "wrong value", e_step("P_wz, P_zd)\n", "P_wz, P_zd)[:, :, ::-1]\n")),
    ("background_step", "NaN or infinity", background_after_the_topics),
    ("sudden_nan", "NaN or infinity", mended_for_unused_words_only),
    ("18.3 run", "stopped too early", (ON_A_PLATEAU, pt.log_likelihood(TITLES, ON_A_PLATEAU))),
    (
        "fold_in",
        "wrong number of results",
        spoilt(right.fold_in_by_steps, "return H", "return P_wz, H"),
    ),
    (
        "fold_in",
        "wrong number of results",
        spoilt(right.fold_in_by_steps, "return H", "return [H, H]"),
    ),
    ("multinomial", "^ for a power", spoilt(right.multinomial_by_factorials, "**", "^")),
    ("tempered_step", "^ for a power", spoilt(right.tempered_posterior, "**", "^")),
    ("word_given_document", "shapes do not fit", lambda W, H: H @ W),
    ("word_given_document", "shapes do not fit", lambda W, H: H.dot(W)),
    ("one_topic", "shapes do not fit", lambda counts: counts.sum(axis=1) / np.ones(99)),
    (
        "background_step",
        "wrong value",
        lambda n, W, H, _, share: right.background_with_ratio(n, W, H, right.pooled(n), share),
    ),
    ("array_step", "posterior stored", step_with_one_small_posterior),
    ("count_matrix", "counts left out", spoilt(right.count_with_loops, "+= 1", "= 1")),
    (
        "count_matrix",
        "table transposed",
        spoilt(right.count_with_loops, "return counts", "return counts.T"),
    ),
    (
        "count_matrix",
        "code raised an error",
        spoilt(right.count_with_loops, "token in words:", "True:"),
    ),
    (
        "count_matrix",
        "rows in the wrong order",
        spoilt(right.count_with_loops, "words.index", "sorted(words).index"),
    ),
    (
        "count_matrix",
        "argument changed in place",
        spoilt(right.count_with_loops, "return", "words.sort(); return"),
    ),
    (
        "count_matrix",
        "parts of tokens counted",
        lambda texts, words: [[str(text).count(word) for text in texts] for word in words],
    ),
    ("count_matrix", "arguments ignored", lambda documents, words: [[1], [2]]),
    (
        "multinomial",
        "categories in place of draws",
        spoilt(right.multinomial_by_factorials, "sum(n)", "len(n)"),
    ),
    ("multinomial", "coefficient left out", lambda n, p: np.prod(np.array(p) ** n)),
    (
        "multinomial",
        "NaN or infinity",
        spoilt(right.multinomial_by_logarithms, "special.xlogy(n, p)", "n * np.log(p)"),
    ),
    (
        "multinomial",
        "wrong value",
        spoilt(right.multinomial_by_factorials, "chance**count", "chance * count"),
    ),
    (
        "one_topic",
        "documents weigh alike",
        lambda counts: (counts / counts.sum(axis=0)).mean(axis=1),
    ),
    ("one_topic", "counts left out", spoilt(right.pooled, "counts.sum", "(counts > 0).sum")),
    ("one_topic", "not normalised", lambda counts: counts.sum(axis=1)),
    ("one_topic", "NaN or infinity", lambda counts: counts.sum(axis=1) / 0),
    ("one_topic", "negative probability", lambda counts: -right.pooled(counts)),
    ("one_topic", "wrong shape", spoilt(right.pooled, "axis=1", "axis=0")),
    ("free_parameters", "constraints left out", lambda M, N, K: K * (M + N)),
    ("free_parameters", "wrong axis", lambda M, N, K: K * (M + N - 2)),
    ("word_given_document", "table transposed", lambda W, H: H.T @ W.T),
    ("word_given_document", "wrong shape", lambda W, H: W * H),
    ("log_likelihood", "counts left out", likelihood("counts[w, d] * ", "")),
    ("log_likelihood", "base of the logarithm", likelihood("math.log", "math.log2")),
    ("log_likelihood", "wrong sign", likelihood("+=", "-=")),
    (
        "log_likelihood",
        "document term kept",
        likelihood("log(", "log(counts[:, d].sum() / counts.sum() * "),
    ),
    ("log_likelihood", "NaN or infinity", lambda counts, W, H: (counts * np.log(W @ H)).sum()),
    ("log_likelihood", "NaN or infinity", likelihood("if counts[w, d] > 0", "if True")),
    ("log_likelihood", "wrong shape", lambda counts, W, H: counts * np.log(W @ H)),
    ("log_likelihood", "nothing returned", likelihood("return L", "print(L)")),
    ("log_likelihood", "arguments ignored", lambda counts, W, H: -50.122),
    ("log_likelihood", "unreadable answer", -50.122),
    ("e_step", "wrong axis", e_step("axis=2", "axis=0")),
    ("e_step", "wrong axis", e_step("axis=2", "axis=1")),
    ("e_step", "wrong axis", e_step("axis=2", "axis=None")),
    ("e_step", "not normalised", e_step(" / joint.sum(axis=2, keepdims=True)", "")),
    ("e_step", "NaN or infinity", e_step("np.nan_to_num", "")),
    ("e_step", "table transposed", e_step("->ijk", "->jik")),
    ("e_step", "table transposed", lambda W, H: right.e_step_with_einsum(W, H).transpose(2, 0, 1)),
    ("e_step", "prior left out", e_step("P_wz, P_zd)\n", "P_wz, P_zd**0)\n")),
    ("m_step", "counts left out", m_step('", counts', '", counts**0')),
    ("m_step", "counts left out", spoilt(right.m_step_with_loops, "counts[w, d] * ", "")),
    ("m_step", "wrong axis", m_step("W.sum(axis=0)", "W.sum(axis=1, keepdims=True)")),
    ("m_step", "wrong axis", m_step("H.sum(axis=0)", "H.sum(axis=1, keepdims=True)")),
    ("m_step", "table transposed", m_step("H / H.sum(axis=0)", "(H / H.sum(axis=0)).T")),
    ("m_step", "results in the wrong order", lambda *given: right.m_step_with_einsum(*given)[::-1]),
    ("m_step", "wrong number of results", m_step(", H / H.sum(axis=0)", "")),
    ("m_step", "not normalised", m_step("W / W.sum(axis=0)", "W")),
    (
        "m_step",
        "argument changed in place",
        m_step("return", "posterior *= counts[:, :, None]; return"),
    ),
    ("m_step", "unreadable answer", lambda counts, posterior: ([[1], [1, 2]], "H")),
    ("array_step", "updated too early", step("P_wz.T @ R", "W.T @ R")),
    ("array_step", "updated too early", step("P_wz.T @ R", "(W / W.sum(axis=0)).T @ R")),
    (
        "array_step",
        "argument changed in place",
        step("H = P_zd * (P_wz.T @ R)", "H = P_zd; H *= P_wz.T @ R"),
    ),
    ("array_step", "counts left out", step("R = counts /", "R = 1 /")),
    ("array_step", "counts left out", step("R = counts /", "R = (counts > 0) /")),
    ("array_step", "NaN or infinity", step(" + 1e-12", "")),
    ("array_step", "posterior not normalised", step(" / (P_wz @ P_zd + 1e-12)", "")),
    ("array_step", "table not updated", step("H / H.sum(axis=0)", "P_zd")),
    ("array_step", "wrong value", step("W = P_wz * ", "W = ")),
    ("array_step", "loops in Python", right.step_in_halves),
    ("array_step", "posterior stored", step_with_posterior),
    ("fold_in", "one step only", spoilt(right.fold_in_by_steps, "range(200)", "range(1)")),
    (
        "fold_in",
        "likelihood below the maximum",
        spoilt(right.fold_in_by_steps, "range(200)", "range(20)"),
    ),
    (
        "fold_in",
        "likelihood below the maximum",
        spoilt(
            right.fold_in_by_steps,
            "H = step_with_ratio(counts, P_wz, H)[1]",
            "P_wz, H = step_with_ratio(counts, P_wz, H)",
        ),
    ),
    (
        "fold_in",
        "counts left out",
        spoilt(right.fold_in_by_steps, "ratio(counts", "ratio(counts > 0"),
    ),
    ("fold_in", "table transposed", spoilt(right.fold_in_by_steps, "return H", "return H.T")),
    ("fold_in", "not normalised", spoilt(right.fold_in_by_steps, "return H", "return 2 * H")),
    ("rising_likelihood", "table not updated", step("W / W.sum(axis=0)", "P_wz")),
    ("fresh_values", "updated too early", two_e_steps),
    ("sudden_nan", "NaN or infinity", spoilt(right.step_topic_by_topic, "counts > 0", "True")),
    (
        "18.1 by number",
        "prior left out",
        (lambda P, T: right.forwards(P**0 / len(P), T), right.backwards),
    ),
    (
        "18.1 by number",
        "table transposed",
        (
            right.forwards,
            spoilt(right.backwards, "P_z[:, None] * P_dz.T / P_d", "P_z * P_dz / P_d[:, None]"),
        ),
    ),
    ("18.2 step", "counts left out", spoilt(right.cooccurrence_with_loops, "counts[w, d] * ", "")),
    ("18.2 step", "prior left out", spoilt(right.cooccurrence_with_loops, "P_z * ", "")),
    (
        "18.2 step",
        "wrong axis",
        spoilt(right.cooccurrence_with_ratio, "D.sum(axis=0)", "D.sum(axis=1)[:, None]"),
    ),
    ("tempered_step", "the ordinary step", spoilt(right.tempered_posterior, " ** beta", "")),
    (
        "tempered_step",
        "one factor tempered",
        lambda counts, W, H, beta: right.step_with_ratio(counts, W**beta, H),
    ),
    (
        "tempered_step",
        "tempered late",
        lambda counts, W, H, beta: right.m_step_with_einsum(
            counts, right.e_step_with_einsum(W, H) ** beta
        ),
    ),
    (
        "background_step",
        "background in one update",
        lambda *given: (
            right.background_with_ratio(*given)[0],
            right.step_with_ratio(*given[:3])[1],
        ),
    ),
    ("background_step", "the ordinary step", lambda *given: right.step_with_ratio(*given[:3])),
    (
        "background_step",
        "shares exchanged",
        lambda *given: right.background_with_ratio(*given[:4], 1 - given[4]),
    ),
    (
        "background_step",
        "topics not weighted",
        spoilt(right.background_with_ratio, "(1 - share) * ", ""),
    ),
    (
        "background_step",
        "not normalised",
        spoilt(right.background_with_ratio, "H.sum(axis=0)", "counts.sum(axis=0)"),
    ),
    ("prior_step", "the ordinary step", spoilt(right.prior_with_posterior, " + prior", "")),
    (
        "prior_step",
        "prior added late",
        spoilt(right.prior_with_posterior, " + prior", " / tokens.sum(axis=(0, 1)) + prior"),
    ),
    (
        "prior_step",
        "prior off by one",
        spoilt(right.prior_with_posterior, "+ prior", "+ prior - 1"),
    ),
    (
        "prior_step",
        "prior off by one",
        spoilt(right.prior_with_posterior, "+ prior", "+ prior + 1"),
    ),
    ("18.3 run", "too few decimals", (PUBLISHED, -50.12)),
    ("18.3 beat", "stopped too early", (pt.em_for_plsa(TITLES, 3, max_iter=5),)),
    ("18.3 run", "stopped too early", (pt.em_for_plsa(TITLES, 3, max_iter=5), -60.776)),
    ("18.3 run", "wrong value", (PUBLISHED, -49.269)),
    (
        "18.3 run",
        "identical topics",
        ((np.tile(right.pooled(TITLES.to_array()), (3, 1)).T, np.full((3, 9), 1 / 3)), -69),
    ),
    (
        "18.3 run",
        "probability 0 for a word that occurs",
        ((np.eye(11, 3), np.full((3, 9), 1 / 3)), -50),
    ),
    (
        "18.3 run",
        "table transposed",
        ((PUBLISHED.word_given_topic, PUBLISHED.topic_given_document.T), -50.122),
    ),
    (
        "18.3 beat",
        "no better than the published answer",
        (pt.em_for_plsa(TITLES, 3, max_iter=200),),
    ),
    ("18.3 beat", "wrong number of topics", (pt.em_for_plsa(TITLES, 4),)),
    (
        "18.3 beat",
        "not normalised",
        ((2 * BEST.model.word_given_topic, BEST.model.topic_given_document),),
    ),
]

ONE_ORDER = s.product_over(s.p[i] ** s.x[i] / sp.factorial(s.x[i]), i)
WORD_TOKENS, TOPIC_TOKENS = sum_over(OWNED, j), sum_over(OWNED, i, j)

WRONG_ON_PAPER = [
    ("slope", "table without indices", WORD_TOKENS / p_wz[i, k] - s.tau),
    ("slope", "index captured by a sum", s.equations.LAGRANGIAN.rhs.diff(p_wz[i, k])),
    ("slope", "table that is not given", WORD_TOKENS / p_wz[i, k] - s.rho[j]),
    ("topic_update", "table without indices", (s.n_d, sum_over(OWNED, i) / s.n_d[j])),
    (
        "18.3 interpret",
        "identical topics",
        ((np.full((11, 3), 1 / 11), np.full((3, 9), 1 / 3)), THEMES),
    ),
    ("e_step_by_hand", "the other topic's shares", 1 - np.array(SHARES)),
    ("e_step_by_hand", "not normalised", [["1/4", "1/6"], ["1/8", "1/12"], ["1/8", "1/12"]]),
    ("e_step_by_hand", "prior left out", [["2/3", "2/3"], ["1/2", "1/2"], ["1/3", "1/3"]]),
    ("e_step_by_hand", "table transposed", np.transpose(SHARES)),
    ("e_step_by_hand", "wrong value", [*SHARES[:2], [1 / 3, 1 / 4]]),
    ("e_step_by_hand", "unreadable answer", [*SHARES[:2], [..., ...]]),
    ("m_step_by_hand", "not normalised", ([[2, 1], [3, 4], [1, 4]], NEW_ZD)),
    ("m_step_by_hand", "wrong axis", ([["2/3", "1/3"], ["3/7", "4/7"], ["1/5", "4/5"]], NEW_ZD)),
    ("m_step_by_hand", "counts left out", (NEW_WZ, [["7/12", "4/15"], ["5/12", "11/15"]])),
    ("e_step_by_hand", "too few decimals", np.round(SHARES, 2)),
    ("e_step_by_hand", "empty cells skipped", [["2/3", 0], ["1/2", "1/3"], [0, "1/5"]]),
    (
        "m_step_by_hand",
        "denominators exchanged",
        ([["2/7", "1/8"], ["3/7", "4/8"], ["1/7", "4/8"]], NEW_ZD),
    ),
    ("m_step_by_hand", "denominators exchanged", (NEW_WZ, [["4/6", "2/9"], ["3/6", "6/9"]])),
    ("bayes", "not normalised", TERM),
    ("bayes", "wrong axis", TERM / sum_over(TERM, i)),
    ("bayes", "table that is not given", posterior[i, j, k]),
    ("bayes", "misplaced index", p_wz[i, k] * p_zd[j, k] / sum_over(TERM, k)),
    ("bayes", "unreadable answer", "P(w|z) P(z|d) / P(w|d)"),
    ("jensen_gap", "wrong sign", sum_over(q[i, j, k] * sp.log(posterior[i, j, k] / q[i, j, k]), k)),
    (
        "jensen_gap",
        "divergence reversed",
        sum_over(posterior[i, j, k] * sp.log(posterior[i, j, k] / q[i, j, k]), k),
    ),
    ("jensen_gap", "wrong value", 0),
    ("slope", "wrong term for the multiplier", WORD_TOKENS / p_wz[i, k] + s.tau[k]),
    ("slope", "slope multiplied through", WORD_TOKENS - s.tau[k] * p_wz[i, k]),
    ("slope", "stray index", OWNED / p_wz[i, k] - s.tau[k]),
    ("slope", "counts left out", sum_over(posterior[i, j, k], j) / p_wz[i, k] - s.tau[k]),
    ("word_update", "wrong value", (sum_over(n[i, j], i, j), WORD_TOKENS / TOPIC_TOKENS)),
    ("word_update", "wrong axis", (TOPIC_TOKENS, WORD_TOKENS / sum_over(n[i, j], j))),
    ("topic_update", "wrong value", (1, sum_over(OWNED, i) / s.n_d[j])),
    ("topic_update", "wrong axis", (s.n_d[j], sum_over(OWNED, i) / TOPIC_TOKENS)),
    ("coefficient", "categories in place of draws", sp.factorial(s.M) * ONE_ORDER),
    (
        "indices",
        "misplaced index",
        sum_over(n[i, j] * sp.log(sum_over(p_zd[j, j] * p_wz[j, j], k)), i, j),
    ),
    ("indices", "sum outside the logarithm", sum_over(n[i, j] * sp.log(TERM), i, j, k)),
    ("complete_data", "every topic counted", sum_over(n[i, j] * sum_over(sp.log(TERM), k), i, j)),
    (
        "complete_data",
        "counted twice",
        sum_over(n[i, j] * right.N_Z[i, j, k] * sp.log(TERM), i, j, k),
    ),
    ("notes_on_q", "sound line called faulty", [1, 2, 3, 4, 5, 6]),
    ("notes_on_q", "faulty line missed", [2, 3]),
    ("notes_on_q", "unreadable answer", "2, 3, 5"),
    ("jensen_equality", "no counterexample", ([1 / 8, 3 / 8], [1 / 4, 3 / 4], 0)),
    ("jensen_equality", "base of the logarithm", ([0.1, 0.4], [0.5, 0.5], 0.0969)),
    ("jensen_equality", "wrong value", ([0.1, 0.2], [0.5, 0.5], 0.144)),
    ("jensen_equality", "not a distribution", ([0.1, 0.2], [1, 1], 0.144)),
    ("notes_on_the_bound", "faulty line missed", 2),
    ("one_multiplier", "no counterexample", ([[1, 2], [2, 1]], [3, 3])),
    ("one_multiplier", "wrong axis", ([[1, 2], [3, 4]], [3, 7])),
    ("curvature", "wrong sign", WORD_TOKENS / p_wz[i, k] ** 2),
    ("18.1 forwards", "prior left out", (sum_over(p_zd[k, j], j), p_d[j] * p_zd[k, j] / p_z[k])),
    ("18.1 forwards", "table that is not given", (p_z[k], p_dz[j, k])),
    ("18.1 backwards", "not normalised", (sum_over(p_z[k] * p_dz[j, k], k), p_z[k] * p_dz[j, k])),
    ("18.2 formulas", "wrong axis", (*right.CO_FORMULAS[:3], sum_over(OWNED, i) / s.n_d[j])),
    (
        "18.3 interpret",
        "title under the wrong topic",
        (PUBLISHED, THEMES | {"dummies": ["T2"], "rich": ["T6", "T7", "T8", "T9"]}),
    ),
    (
        "18.3 interpret",
        "topic named by the wrong word",
        (PUBLISHED, dict(zip(["dummies", "investing", "book"], THEMES.values(), strict=True))),
    ),
    ("18.3 interpret", "unreadable answer", (PUBLISHED, THEMES | {"dummies": ["T2"]})),
]
