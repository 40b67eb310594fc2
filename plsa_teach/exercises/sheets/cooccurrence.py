"""Sheet E's programs for the co-occurrence model."""

import numpy as np

from plsa_teach.core import em
from plsa_teach.core.em import Array
from plsa_teach.core.generative import bayes
from plsa_teach.exercises import references
from plsa_teach.exercises.cases import inputs
from plsa_teach.exercises.functions import SameAs
from plsa_teach.exercises.results import P_D, P_DZ, P_WZ, P_Z, P_ZD
from plsa_teach.exercises.slips import marginal_left_out
from plsa_teach.exercises.verdict import Exercise
from plsa_teach.language import tr_later


def _step(counts: Array, P_z: Array, P_wz: Array, P_dz: Array) -> tuple[Array, Array, Array]:
    """The generative model's step, so that whatever agrees with it follows that EM exactly."""
    P_wz, P_zd = em.step(counts, P_wz, bayes(P_z, P_dz)[1])
    P_z, P_dz = bayes(counts.sum(axis=0) / counts.sum(), P_zd)
    return P_z, P_wz, P_dz


def _even(P: Array) -> Array:
    return np.full_like(P, 1 / len(P))


_UNWEIGHTED = marginal_left_out([lambda P_a, P_b_given_a: bayes(_even(P_a), P_b_given_a)])

EXERCISES = {
    "18.1 by number": Exercise(
        [
            SameAs(bayes, inputs("P_d", "P_zd"), [P_Z, P_DZ], [_UNWEIGHTED]),
            SameAs(bayes, inputs("P_z", "P_dz"), [P_D, P_ZD], [_UNWEIGHTED]),
        ],
        [
            tr_later("Build the table P(z,d) first. `P_zd * P_d` scales column j by `P_d[j]`."),
            tr_later("`P_zd` is K × N and `P_dz` is N × K, so each function needs a transpose."),
        ],
    ),
    "18.2 step": Exercise(
        SameAs(
            _step,
            inputs("counts", "P_z", "P_wz", "P_dz"),
            [P_Z, P_WZ, P_DZ],
            [
                references.counts_left_out(_step),
                marginal_left_out([lambda counts, P_z, *rest: _step(counts, _even(P_z), *rest)]),
            ],
        ),
        [
            tr_later("Build the M × N × K array of count times posterior, as in the M-step."),
            tr_later("Each new table sums that array over the axes it lacks, and is normalised."),
        ],
    ),
}
