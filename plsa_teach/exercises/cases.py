"""Generated inputs: small first, and in round numbers, so that a student can redo one by hand."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from plsa_teach.exercises.results import normalised_over

Arguments = dict[str, Any]


def distributions(rng: np.random.Generator, size: int, columns: int) -> np.ndarray:
    """A size × columns table of positive tenths. Columns sum to 1, and differ where they can."""
    drawn: list[tuple[int, ...]] = []
    while len(drawn) < columns:
        column = tuple(1 + rng.multinomial(10 - size, rng.dirichlet(np.ones(size))))
        if size == 1 or (column not in drawn and len(set(column)) > 1):
            drawn.append(column)
    return np.array(drawn).T / 10


def _situation(M: int, N: int, K: int, seed: int) -> Arguments:
    """Counts, a model, and all else that some exercise takes as an argument."""
    rng = np.random.default_rng(seed)
    counts = rng.integers(1, 5, (M, N)).astype(float)
    counts[0, 0] = counts[1, 0] + 2
    if N > 1:
        counts[1, -1] = 0
    orders = rng.permuted(np.tile(np.arange(K), (M, N, 1)), axis=2)
    return {
        "counts": counts,
        "P_wz": distributions(rng, M, K),
        "P_zd": distributions(rng, K, N),
        "posterior": distributions(rng, K, 1)[orders, 0],
        "P_d": distributions(rng, N, 1)[:, 0],
        "P_z": distributions(rng, K, 1)[:, 0],
        "P_dz": distributions(rng, N, K),
        "background": distributions(rng, M, 1)[:, 0],
        "share": int(rng.integers(1, 5)) / 5,
        "prior": rng.integers(0, 3, (M, K)).astype(float),
        "beta": int(rng.integers(5, 10)) / 10,
    }


def _move(table: np.ndarray, source: int, target: int, share: Any = 1) -> None:
    """Move probability from one row to another, so that the columns still sum to 1."""
    table[target] += share * table[source]
    table[source] *= 1 - share


def _unused_word(case: Arguments) -> None:
    """The last word never occurs, and has probability 0."""
    case["counts"][-1] = case["posterior"][-1] = 0
    _move(case["P_wz"], -1, 0)
    _move(case["background"], -1, 0)


def _ruled_out_cell(case: Arguments) -> None:
    """The last word occurs, but P(w|d) = 0 in the first document, as it comes to be in a good fit.

    The last topic has that word to itself, and the first document has none of that topic.
    """
    case["counts"][-1, 0] = case["posterior"][-1, 0] = 0
    _move(case["P_wz"][:, :-1], -1, 0)
    case["P_wz"][:, -1] = np.eye(len(case["P_wz"]))[-1]
    _move(case["P_zd"][:, 0], -1, 0)
    _move(case["P_dz"][:, -1], 0, -1)
    _move(case["background"], -1, 0)


def _extremes(case: Arguments) -> None:
    """A large count, a rare word, a possible word that never occurs, and settings at their ends."""
    case["counts"][1, 0], case["counts"][-1] = 300, 0
    # Rare enough to expose a floor of 0.001, but not the usual 1e-8 added to a denominator.
    _move(case["P_wz"], 0, 1, share=1 - 0.0008 / case["P_wz"][0])
    case["share"], case["beta"] = 0.0, 1.0


def _untidy(case: Arguments) -> None:
    """No round numbers, so that an answer cannot round on its way."""
    for name in ("P_wz", "P_zd", "P_dz", "P_d", "P_z", "background", "posterior"):
        case[name] = normalised_over(case[name] ** 1.7, axis=2 if name == "posterior" else 0)
    for name in ("share", "beta", "prior"):
        case[name] = case[name] * 6 / 7


# Sizes that all differ expose a mixed-up axis; square ones expose a transpose that raises no error.
_PLAN = [
    ((2, 1, 1), None),
    ((2, 1, 2), None),
    ((2, 2, 2), None),
    ((3, 2, 2), None),
    ((3, 2, 2), _unused_word),
    ((3, 2, 2), _ruled_out_cell),
    ((3, 3, 3), None),
    ((4, 3, 2), None),
    ((3, 5, 4), None),
    ((5, 4, 3), _ruled_out_cell),
    ((5, 2, 3), _extremes),
    ((4, 2, 3), _untidy),
    ((7, 5, 3), _unused_word),
]


def inputs(*names: str) -> Callable[[], Iterator[Arguments]]:
    """The cases for a function with these parameters: any of the keys of `_situation`."""

    def cases() -> Iterator[Arguments]:
        for seed, (sizes, change) in enumerate(_PLAN):
            case = _situation(*sizes, seed)
            if change:
                change(case)
            case["prior"] *= case["P_wz"] > 0  # like a count, it needs a probability above 0
            yield {name: case[name] for name in names}

    return cases
