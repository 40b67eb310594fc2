"""Sheet B: EM step by step."""

import tracemalloc
from typing import Any

import numpy as np

import plsa_teach as pt
from plsa_teach.core.em import Array
from plsa_teach.exercises import by_hand, references
from plsa_teach.exercises.cases import inputs
from plsa_teach.exercises.functions import Arguments, SameAs, Slip
from plsa_teach.exercises.results import MODEL, P_WZ, P_ZD, POSTERIOR, Quantity, Tables, normalised
from plsa_teach.exercises.running import call
from plsa_teach.exercises.verdict import Exercise, Mistake
from plsa_teach.language import tr, tr_later

# No topic's total equals a document's length, so the wrong denominator gives a wrong table.
TINY_COUNTS = np.array([[3, 0], [4, 3], [0, 5]])
TINY_P_WZ = np.array([[1 / 2, 1 / 4], [1 / 4, 1 / 4], [1 / 4, 1 / 2]])
TINY_P_ZD = np.array([[1 / 2, 1 / 3], [1 / 2, 2 / 3]])

STEP = SameAs(references.em_step, inputs("counts", "P_wz", "P_zd"), MODEL, references.STEP_SLIPS)

_NO_PRIOR = tr_later("P(z|d) is left out. Bayes' rule weighs each P(w|z) by the topic's share.")


def _e_step_by_hand(answer: Any) -> str:
    posterior = references.posterior(TINY_P_WZ, TINY_P_ZD)
    other_topic = tr("These are the shares of z2. Give those of z1.")
    numerator = tr("These are the numerators of (18.11). Divide each by its sum over both topics.")
    empty = tr("(18.11) does not use the counts, so a cell whose count is 0 has a posterior too.")
    slips = [
        (posterior[:, :, 0] * (TINY_COUNTS > 0), Mistake("empty cells", empty)),
        (posterior[:, :, 1], Mistake("other topic", other_topic)),
        (np.outer(TINY_P_WZ[:, 0], TINY_P_ZD[0]), Mistake("not normalised", numerator)),
        (_without_prior(TINY_P_WZ, TINY_P_ZD)[:, :, 0], Mistake("prior left out", tr(_NO_PRIOR))),
    ]
    by_hand.compare(answer, posterior[:, :, 0], Quantity("share_of_z1", "MN"), slips)
    return tr("All six shares are right.")


def _m_step_by_hand(*answers: Any) -> str:
    start = TINY_P_WZ, TINY_P_ZD
    expected = references.em_step(TINY_COUNTS, *start)
    unweighted = references.counts_left_out(references.em_step)
    split = TINY_COUNTS[:, :, None] * references.posterior(*start)
    totals = split.sum(axis=1), split.sum(axis=0).T
    denominators = tr(
        "Divide by a topic's total in (18.12), and by a document's length in (18.13)."
    )
    for n, quantity in enumerate([Quantity("new_P_wz", "MK"), Quantity("new_P_zd", "KN")]):
        undivided = tr("These are the expected counts. Now make each column sum to 1.")
        by_rows = tr("You made the rows sum to 1. It is the columns that are distributions.")
        slips = [
            (totals[n], Mistake("not normalised", undivided)),
            (normalised(totals[n], axis=1), Mistake("wrong axis", by_rows)),
            (totals[n] / totals[1 - n].sum(axis=0), Mistake("denominator", denominators)),
            *(
                (variant(TINY_COUNTS, *start)[n], Mistake(unweighted.kind, tr(unweighted.message)))
                for variant in unweighted.variants
            ),
        ]
        by_hand.compare(answers[n], expected[n], quantity, slips)
    return tr(
        "Your step raises L from {before:.3f} to {after:.3f}.",
        before=references.log_likelihood(TINY_COUNTS, *start),
        after=references.log_likelihood(TINY_COUNTS, *expected),
    )


def _without_prior(P_wz: Array, P_zd: Array) -> Array:
    return references.posterior(P_wz, normalised(np.ones_like(P_zd)))


def _array_step(function: Any) -> str:
    """Right values, and then neither Python loops nor the posterior on a larger input."""
    confirmed = STEP(function)
    M, N, K = 400, 300, 16
    counts = np.random.default_rng(0).integers(0, 3, (M, N)).astype(float)
    start = pt.random_start(counts, K)
    arguments = {
        "counts": counts,
        "P_wz": start.word_given_topic,
        "P_zd": start.topic_given_document,
    }
    # A loop over the topics fits in these lines; one over the words or documents does not.
    outcome, peak = _with_peak_memory(function, arguments, max_lines=N)
    if outcome.mistake:
        raise outcome.mistake
    if peak >= M * N * K * counts.itemsize:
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


def _with_peak_memory(function: Any, arguments: Arguments, max_lines: int) -> tuple[Any, int]:
    already_tracing = tracemalloc.is_tracing()
    tracemalloc.start()
    try:
        tracemalloc.reset_peak()
        before, _ = tracemalloc.get_traced_memory()
        outcome = call(function, arguments, max_lines)
        return outcome, tracemalloc.get_traced_memory()[1] - before
    finally:
        if not already_tracing:
            tracemalloc.stop()


def _fold_in(counts: Array, P_wz: Array) -> Array:
    K = P_wz.shape[1]
    return pt.fold_in(counts, pt.Model(P_wz, np.full((K, 1), 1 / K))).topic_given_document


def _as_likely(arguments: Arguments, yours: Tables, expected: Tables) -> bool:
    """Several mixtures can share the maximum, so compare likelihoods, not entries."""
    counts, P_wz = arguments.values()
    mine, best = (
        references.log_likelihood(counts, P_wz, normalised(t[0])) for t in (yours, expected)
    )
    return abs(mine - best) < 1e-3 * counts.sum()


def _one_step_from_even(counts: Array, P_wz: Array) -> Array:
    even = normalised(np.ones((P_wz.shape[1], counts.shape[1])))
    return references.em_step(counts, P_wz, even)[1]


EXERCISES = {
    "e_step_by_hand": Exercise(
        _e_step_by_hand,
        [
            tr_later("For one cell, find P(w|z) P(z|d) for z1, and again for z2."),
            tr_later(
                "For w1 in d1 the two products are 1/4 and 1/8. What share of their sum is z1's?"
            ),
        ],
    ),
    "m_step_by_hand": Exercise(
        _m_step_by_hand,
        [
            tr_later("Multiply each count by z1's share. The rest of the count goes to z2."),
            tr_later("You now have a 3 × 2 table of whole tokens for each topic. z1 has 6 in all."),
            tr_later("Row totals give P(w|z), column totals give P(z|d). Normalise each column."),
        ],
    ),
    "e_step": Exercise(
        SameAs(
            references.posterior,
            inputs("P_wz", "P_zd"),
            [POSTERIOR],
            [Slip("prior left out", _NO_PRIOR, [_without_prior])],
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
            pt.m_step,
            inputs("counts", "posterior"),
            [P_WZ, P_ZD],
            [references.counts_left_out(pt.m_step)],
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
                    [_one_step_from_even],
                ),
            ],
            agrees=_as_likely,
        ),
        [
            tr_later("Start each document with the same share, 1/K, of every topic."),
            tr_later("Repeat your EM step, but keep only the new `P_zd`. `P_wz` never changes."),
        ],
    ),
}
