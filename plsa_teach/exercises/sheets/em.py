"""The programs of sheets B and D: EM step by step, and three steps to mend."""

import io
import tracemalloc
from functools import partial
from typing import Any

import numpy as np

from plsa_teach.core import em
from plsa_teach.core.em import Array
from plsa_teach.exercises import references
from plsa_teach.exercises.cases import Arguments, inputs
from plsa_teach.exercises.functions import SameAs
from plsa_teach.exercises.results import MODEL, P_ZD, POSTERIOR, Tables
from plsa_teach.exercises.running import call
from plsa_teach.exercises.slips import Slip, prior_left_out
from plsa_teach.exercises.verdict import Exercise, Mistake
from plsa_teach.language import tr, tr_later


def _array_step(function: Any) -> str:
    """Right values, and then neither Python loops nor the posterior on a larger input."""
    confirmed = references.STEP(function)
    (M, N, K), rng = (500, 400, 32), np.random.default_rng(0)
    arguments = {
        "counts": rng.integers(0, 3, (M, N)).astype(float),
        "P_wz": em.normalised(rng.random((M, K))),
        "P_zd": em.normalised(rng.random((K, N))),
    }
    tracemalloc.start()
    try:
        # A loop over the topics fits in these lines; one over the words or documents does not.
        call(function, arguments, io.StringIO(), max_lines=N)
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    if peak >= M * N * K * np.float32().itemsize:
        message = tr(
            "The values are right, but your function holds as much as the whole M × N × K "
            "posterior: {megabytes:.0f} MB for {M} words, {N} documents and {K} topics. "
            "A few M × N tables are enough.",
            megabytes=peak / 1e6,
            M=M,
            N=N,
            K=K,
        )
        raise Mistake("posterior stored", message)
    return confirmed


def _fold_in(counts: Array, P_wz: Array, steps: int = 200) -> Array:
    P_zd = em.normalised(np.ones((P_wz.shape[1], counts.shape[1])))
    for _ in range(steps):
        P_zd = em.fold_in_step(counts, P_wz, P_zd)
    return P_zd


def _as_likely(arguments: Arguments, yours: Tables, expected: Tables) -> bool:
    """Several mixtures can share the maximum, so compare likelihoods, not entries."""
    counts, P_wz = arguments.values()
    mine, best = (em.log_likelihood(counts, P_wz, em.normalised(t[0])) for t in (yours, expected))
    return abs(mine - best) < 1e-3 * counts.sum()


EXERCISES = {
    "e_step": Exercise(
        SameAs(
            references.posterior,
            inputs("P_wz", "P_zd"),
            [POSTERIOR],
            [prior_left_out([lambda P_wz, P_zd: references.posterior(P_wz, np.ones_like(P_zd))])],
        ),
        [
            tr_later(
                "Loops are fine here: over i and j, fill the K products, then normalise them."
            ),
            tr_later("Without loops: `P_wz[:, None, :]` is M × 1 × K. Make `P_zd` 1 × N × K."),
            tr_later("Where the K products sum to 0, divide by 1 instead."),
        ],
    ),
    "m_step": Exercise(
        SameAs(
            em.m_step, inputs("counts", "posterior"), MODEL, [references.counts_left_out(em.m_step)]
        ),
        [
            tr_later("Both updates add up the same M × N × K array: count times posterior."),
            tr_later(
                "Summing over the documents leaves M × K. Summing over the words leaves N × K."
            ),
            tr_later("Transpose the second table, then divide each column of both by its sum."),
        ],
    ),
    "array_step": Exercise(
        _array_step,
        [
            tr_later("Put (18.11) into (18.12). Which factor does not depend on j?"),
            tr_later("Both updates need the same M × N table, the ratio n(w,d) / P(w|d)."),
            tr_later(
                "Each new table is the old one, entry by entry, times a matrix product of the "
                "ratio and the other old table. Let the shapes tell you where the transposes go."
            ),
        ],
    ),
    "fold_in": Exercise(
        SameAs(
            _fold_in,
            inputs("counts", "P_wz"),
            [P_ZD],
            [
                references.counts_left_out(_fold_in),
                Slip(
                    "one step only",
                    tr_later("This is the result of one step. Feed it back in, and repeat."),
                    [partial(_fold_in, steps=1)],
                ),
            ],
            agrees=_as_likely,
        ),
        [
            tr_later("Start each document with the same share, 1/K, of every topic."),
            tr_later("Repeat your EM step, but keep only the new `P_zd`. `P_wz` never changes."),
        ],
    ),
    "rising_likelihood": Exercise(
        references.STEP,
        [
            tr_later(
                "Try counts `[[3], [1]]` with one topic. What should P(w|z) be after one step?"
            ),
            tr_later("Follow each variable from where it is computed to where it is used."),
        ],
    ),
    "fresh_values": Exercise(
        references.STEP,
        [
            tr_later("Algorithm 18.1 has one E-step in each iteration. How many has this code?"),
            tr_later("Which `P_wz` does the update of `P_zd` read, and which should it read?"),
        ],
    ),
    "sudden_nan": Exercise(
        references.STEP,
        [
            tr_later("Print `P_wz @ P_zd` just before the first NaN. What is in the empty cells?"),
            tr_later("A cell whose count is 0 should add nothing, whatever its probability."),
        ],
    ),
}
