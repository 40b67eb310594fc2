"""Whether two answers differ, decided with none of the checks' cases or code."""

import math
from copy import deepcopy
from functools import cache
from inspect import signature

import numpy as np
import sympy as sp

from plsa_teach.symbolic import notation as s

INPUTS = 150


def _columns(rng, rows, columns, zeros):
    table = rng.random((rows, columns)) ** rng.choice([1, 3]) + 0.002
    table *= (rng.random(table.shape) >= zeros) | np.eye(rows, dtype=bool)[
        rng.choice(rows, columns)
    ].T
    return table / table.sum(axis=0)


@cache
def valid_input(seed):
    """Any argument that the sheets allow: no empty document, and no topic without tokens."""
    rng = np.random.default_rng(seed)
    while True:
        (M, N, K), zeros = rng.integers(1, (8, 7, 5)).tolist(), rng.choice([0, 0.3, 0.6])
        W, H = _columns(rng, M, K, zeros), _columns(rng, K, N, zeros)
        counts = rng.poisson(rng.choice([1, 3, 40]), (M, N)) * (rng.random((M, N)) > zeros)
        counts = counts * (W @ H > 0) * 1.0
        posterior = np.nan_to_num(W[:, None] * H.T / np.maximum(W @ H, 1e-300)[..., None])
        if counts.any(axis=0).all() and np.einsum("ij,ijk->k", counts, posterior).all():
            break
    P_d, words = _columns(rng, N, 1, 0)[:, 0], ["a", "ab", "b", "c", "bc", "d", "e", "f"]
    return {
        **{"M": M, "N": N, "K": K, "counts": counts, "P_wz": W, "P_zd": H, "P_d": P_d},
        "posterior": posterior,
        "P_z": H @ P_d,
        "P_dz": (H * P_d).T / (H @ P_d),
        "beta": rng.choice([1, rng.uniform(0.1, 1)]).item(),
        "share": rng.choice([0, rng.uniform(0, 0.95)]).item(),
        "background": _columns(rng, M, 1, zeros)[:, 0],
        "prior": rng.choice([0, 1 / 3, 3], (M, K)) * (W > 0),
        "documents": [rng.choice(words, rng.integers(1, 9)).tolist() for _ in range(N)],
        "words": rng.permutation(words)[:M].tolist(),
        "n": rng.multinomial(rng.integers(1, 8), np.ones(M) / M).tolist(),
        "p": W[:, 0].tolist(),
    }


def _unchanged(copy, argument):
    return np.array_equal(copy, argument) if isinstance(copy, np.ndarray) else copy == argument


def _tables(function, arguments, several):
    copies = deepcopy(arguments)
    result = function(*copies)
    if not all(map(_unchanged, copies, arguments)):
        raise ValueError("an argument has changed")
    return [np.array(table, dtype=float) for table in (result if several else [result])]


def _same(yours, right):
    # A list may come as one row or one column.
    yours = yours.ravel() if right.ndim == 1 and yours.ndim == 2 and 1 in yours.shape else yours
    return yours.shape == right.shape and np.allclose(yours, right, rtol=1.5e-4, atol=1.5e-6)


def _agree(name, given, yours, right):
    if name == "e_step":  # any finite number will do where P(w|d) = 0
        possible = given["P_wz"] @ given["P_zd"] > 0
        whole = yours[0].shape == right[0].shape and np.isfinite(yours[0]).all()
        return whole and _same(yours[0][possible], right[0][possible])
    if name == "fold_in":  # any mixture that is as likely will do
        (H,), n = yours, given["counts"]
        if (
            H.shape != right[0].shape
            or H.min() < 0
            or not _same(H.sum(axis=0), right[0].sum(axis=0))
        ):
            return False
        mine, best = (n[n > 0] @ np.log((given["P_wz"] @ t)[n > 0]) for t in (H, right[0]))
        return mine > best - 2e-3 * n.sum()
    return len(yours) == len(right) and all(map(_same, yours, right))


@cache
def _solved(solution, seed):
    arguments = [valid_input(seed)[name] for name in signature(solution).parameters]
    several = isinstance(solution(*arguments), tuple)
    return arguments, several, _tables(solution, arguments, several)


def functions_differ(function, solution):
    for seed in range(INPUTS):
        given, (arguments, several, right) = valid_input(seed), _solved(solution, seed)
        try:
            if not _agree(solution.__name__, given, _tables(function, arguments, several), right):
                return True
        except Exception:
            return True
    return False


@cache
def _world(seed):
    """Sizes, and numbers for every table, that fit together as the chapter says."""
    rng = np.random.default_rng(seed)
    M, N, K = rng.integers(2, 5, 3).tolist()
    W, H, P_d = _columns(rng, M, K, 0), _columns(rng, K, N, 0), _columns(rng, N, 1, 0)[:, 0]
    n_z, x = rng.integers(1, 4, (M, N, K)), rng.integers(1, 4, M)
    tables = {
        **{s.p_wz: W, s.p_zd: H, s.p_d: P_d, s.p_z: H @ P_d, s.p_dz: (H * P_d).T / (H @ P_d)},
        **{s.n: n_z.sum(axis=2), s.n_d: n_z.sum(axis=(0, 2)), s.x: x, s.p: W[:, 0]},
        **{s.tau: rng.random(K), s.rho: rng.random(N)},
        **{t: rng.dirichlet(np.ones(K), (M, N)) for t in (s.posterior, s.q)},
        s.Counts("n(w_i,d_j,z_k)", (s.M, s.N, s.K)): n_z,
    }
    symbols = {s.M: M, s.N: N, s.K: K, s.trials: int(x.sum())}
    symbols |= {index: int(rng.integers(symbols[size])) + 1 for index, size in s.RANGE.items()}
    return tables, symbols


def _value(formula, tables, symbols):
    if isinstance(formula, sp.Indexed):
        return float(tables[formula.base][tuple(symbols[index] - 1 for index in formula.indices)])
    if isinstance(formula, sp.Sum | sp.Product):
        term, *inner, (index, _, size) = formula.args
        rest = formula.func(term, *inner) if inner else term
        values = (_value(rest, tables, symbols | {index: n + 1}) for n in range(symbols[size]))
        return sum(values) if isinstance(formula, sp.Sum) else math.prod(values)
    if not formula.args:
        return float(symbols.get(formula, formula))
    parts = [_value(part, tables, symbols) for part in formula.args]
    operation = {
        sp.Add: lambda *terms: sum(terms),
        sp.Mul: lambda *factors: math.prod(factors),
        sp.Pow: math.pow,
        sp.log: math.log,
        sp.floor: lambda x: math.floor(x + 1e-9),
        sp.factorial: lambda n: math.gamma(n + 1),
    }
    return operation[formula.func](*parts)


def formulas_differ(formula, solution):
    try:
        values = ([_value(f, *_world(seed)) for f in (formula, solution)] for seed in range(12))
        return not all(math.isclose(*pair, rel_tol=1e-9) for pair in values)
    except Exception:
        return True


def by_hand_is_wrong(name, answers, solution):
    """By what each question asks, which for a counterexample is not the solution's own numbers."""
    try:
        exact = np.vectorize(lambda number: float(sp.Rational(str(number))))
        yours, right = ([exact(np.array(a, object)) for a in each] for each in (answers, solution))
        if name.startswith("notes_on"):
            return set(yours[0].tolist()) != set(right[0].tolist())
        if name == "jensen_equality":
            a, q, gap = yours
            true = math.log(sum(a)) - sum(w * math.log(t / w) for t, w in zip(a, q, strict=True))
            return (
                min(*a, *q) <= 0
                or abs(sum(q) - 1) > 1e-3
                or true < 0.002
                or abs(float(gap) - true) > 1e-3
            )
        if name == "one_multiplier":
            (a, b), (c, d) = yours[0]
            return min(a, b, c, d) <= 0 or a + c == b + d or yours[1].tolist() != [a + c, b + d]
        pairs = zip(yours, right, strict=True)
        return any(a.shape != b.shape or abs(a - b).max() > 1e-3 for a, b in pairs)
    except Exception:
        return True
