"""The exercises by hand: B1 and B2, and D4 to D7."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

import numpy as np

from plsa_teach.core import em
from plsa_teach.exercises import slips
from plsa_teach.exercises.by_hand import TOLERANCE, ByHand, near, read_numbers
from plsa_teach.exercises.references import STAND_INS
from plsa_teach.exercises.results import Quantity, normalised_over
from plsa_teach.exercises.slips import Slip
from plsa_teach.exercises.verdict import Exercise, Field, Mistake
from plsa_teach.language import tr, tr_later

# Sheet B's counts, P(w|z) and P(z|d).
PUBLIC = (
    np.array([[3, 0], [4, 3], [0, 5]]),
    np.array([[2, 1], [1, 1], [1, 2]]) / Fraction(4),
    np.array([[3, 2], [3, 4]]) / Fraction(6),
)
_TOPICS = ("z1", "z2")


def one_iteration(*tables: np.ndarray) -> dict[str, Exercise]:
    """B1 and B2, on these counts, P(w|z) and P(z|d)."""
    counts, W, H = (table.astype(float) for table in tables)
    posterior = em.posterior(W, H)
    share_of_z1 = ByHand(
        Quantity("share_of_z1", "MN"),
        posterior[:, :, 0],
        [
            Slip(
                "empty cells skipped",
                tr_later(
                    "(18.11) does not use the counts, "
                    "so a cell whose count is 0 has a posterior too."
                ),
                [posterior[:, :, 0] * (counts > 0)],
            ),
            Slip(
                "the other topic's shares",
                tr_later("These are the shares of z2. Give those of z1."),
                [posterior[:, :, 1]],
            ),
            slips.not_normalised([np.outer(W[:, 0], H[0])]),
            slips.prior_left_out([em.posterior(W, np.ones_like(H))[:, :, 0]]),
        ],
    )
    updates = [_update(counts, posterior, n) for n in (0, 1)]

    def mixtures(answer: Any) -> str:
        updates[1](answer)
        before, after = (em.log_likelihood(counts, *t) for t in ((W, H), em.step(counts, W, H)))
        return tr(
            "Your step raises L from {before:.3f} to {after:.3f}.", before=before, after=after
        )

    e_hints = [
        tr_later("For one cell, find P(w|z) P(z|d) for z1, and again for z2."),
        tr_later("Add the two products. What share of their sum is z1's?"),
    ]
    m_hints = [
        tr_later("Multiply each count by z1's share. The rest of the count goes to z2."),
        tr_later("You now have a 3 × 2 table of whole tokens for each topic."),
        tr_later("Row totals give P(w|z), column totals give P(z|d). Normalise each column."),
    ]
    return {
        "e_step_by_hand": Exercise(share_of_z1, e_hints, [share_of_z1.field]),
        "m_step_by_hand": Exercise(
            [updates[0], mixtures], m_hints, [update.field for update in updates]
        ),
    }


def _update(counts: np.ndarray, posterior: np.ndarray, n: int) -> ByHand:
    """The M-step's first or second table."""
    split = counts[:, :, None] * posterior
    totals = split.sum(axis=1), split.sum(axis=0).T
    denominators = tr_later(
        "Divide by a topic's total in (18.12), and by a document's length in (18.13)."
    )
    return ByHand(
        (Quantity("new_P_wz", "MK"), Quantity("new_P_zd", "KN"))[n],
        em.m_step(counts, posterior)[n],
        [
            slips.not_normalised([totals[n]]),
            slips.wrong_axis([normalised_over(totals[n], axis=1)]),
            Slip("denominators exchanged", denominators, [totals[n] / totals[1 - n].sum(axis=0)]),
            slips.counts_left_out([em.m_step(ones(counts), posterior)[n] for ones in STAND_INS]),
        ],
    )


def counterexamples(terms: Sequence[float] = (), row: Sequence[float] = ()) -> dict[str, Exercise]:
    """D5 and D7. The `terms`, and the first `row` of the table, are free unless they are given."""
    return {
        "jensen_equality": Exercise(
            partial(_jensen_counterexample, terms),
            [
                tr_later(
                    "Two topics are enough. Take weights that are out of proportion to the terms."
                ),
                tr_later("Work out each side with `np.log`, and subtract the right from the left."),
            ],
            [Field("terms", _TOPICS), Field("weights", _TOPICS), Field("gap")],
        ),
        "one_multiplier": Exercise(
            partial(_one_multiplier, row),
            [
                tr_later("Solve each equation for P(w|z), then make topic z1 sum to 1."),
                tr_later("Do the same for z2. When do the two values of τ differ?"),
            ],
            [Field("tokens", ("w1", "w2"), _TOPICS), Field("taus", _TOPICS)],
        ),
    }


def _jensen_counterexample(asked: Sequence[float], terms: Any, weights: Any, gap: Any) -> str:
    a, q = (
        read_numbers(terms, Quantity("terms", "K")),
        read_numbers(weights, Quantity("weights", "K")),
    )
    _require("terms", a, asked)
    if a.ndim != 1 or a.shape != q.shape or min(*a, *q) <= 0 or not near(q.sum(), 1):
        message = tr("Give two equally long lists of positive numbers. `weights` must sum to 1.")
        raise Mistake("not a distribution", message)
    q = q / q.sum()
    expected = np.log(a.sum()) - q @ np.log(a / q)
    if expected < 2 * TOLERANCE:
        message = tr(
            "Here the two sides differ by less than 0.002, because `weights` is the posterior, or "
            "close to it. Choose weights that are further from being in proportion to `terms`."
        )
        raise Mistake("no counterexample", message)
    usual = [slips.negative_gap([-expected]), slips.log_base(expected / np.log([2, 10]))]
    ByHand(Quantity("gap"), expected, usual)(gap)
    return tr("The left side is larger by {gap:.3f}, so the sign must be ≥.", gap=expected)


def _one_multiplier(asked: Sequence[float], tokens: Any, taus: Any) -> str:
    tokens = read_numbers(tokens, Quantity("tokens", "MK"))
    if tokens.shape != (2, 2) or (tokens <= 0).any():
        raise Mistake("wrong shape", tr("`tokens` must be a 2 × 2 table of positive numbers."))
    _require("tokens[0]", tokens[0], asked)
    demanded = tokens.sum(axis=0)
    if near(demanded[0], demanded[1]):
        message = tr("With this table one τ happens to suit both topics. Choose another.")
        raise Mistake("no counterexample", message)
    by_rows = tr_later("You summed over the topics. Sum over the words.")
    ByHand(Quantity("taus", "K"), demanded, [Slip("wrong axis", by_rows, [tokens.sum(axis=1)])])(
        taus
    )
    return tr("τ cannot be both {first:g} and {second:g}.", first=demanded[0], second=demanded[1])


def _require(name: str, yours: np.ndarray, asked: Sequence[float]) -> None:
    if asked and not near(yours, asked):
        raise Mistake(
            "somebody else's numbers", tr("In your copy, take `{code}`.", code=f"{name} = {asked}")
        )


@dataclass(frozen=True)
class FaultyLines:
    """Accepts the numbers of a passage's faulty lines. `sound` says why each other is right."""

    faulty: set[int]
    sound: Mapping[int, str]

    def __call__(self, answer: Any) -> str:
        chosen = set(answer) if isinstance(answer, set | list | tuple | np.ndarray) else {answer}
        if not chosen <= self.faulty | set(self.sound):
            last = len(self.faulty) + len(self.sound)
            message = tr("Give a list of line numbers, from 1 to {last}.", last=last)
            raise Mistake("unreadable answer", message)
        if accused := chosen - self.faulty:
            raise Mistake("sound line called faulty", tr(self.sound[min(accused)]))
        if missed := self.faulty - chosen:
            message = tr("Your list misses {count} of the faulty lines.", count=len(missed))
            raise Mistake("faulty line missed", message)
        return tr("Those are the faulty lines, and the others are sound.")


EXERCISES = {
    **one_iteration(*PUBLIC),
    **counterexamples(),
    "notes_on_q": Exercise(
        FaultyLines(
            {2, 3, 5},
            {
                1: tr_later("Line 1 is sound: the complete data add each token's topic."),
                4: tr_later("Line 4 is sound: it is (18.3)."),
                6: tr_later(
                    "Line 6 is sound: an indicator's mean is the probability that it is 1."
                ),
            },
        ),
        [
            tr_later("Data are things that one can observe. Which lines mix up data and model?"),
            tr_later("Sum each joint probability over all its variables. Do you get 1?"),
            tr_later("One cannot average over a quantity while also taking it as given."),
        ],
        [Field("faulty", choices=6)],
    ),
    "notes_on_the_bound": Exercise(
        FaultyLines(
            {2, 5},
            {
                1: tr_later("Line 1 is sound: it multiplies and divides by the same number."),
                3: tr_later("Line 3 is sound: for the posterior, every ratio equals P(w|d)."),
                4: tr_later("Line 4 is sound: the rest of the bound holds only q, which is fixed."),
            },
        ),
        [
            tr_later(
                "Jensen's inequality is about a weighted mean. Find the weights on each side."
            ),
            tr_later("Which tables does Q′ depend on? Does the M-step deal with them all?"),
        ],
        [Field("faulty", choices=5)],
    ),
}
