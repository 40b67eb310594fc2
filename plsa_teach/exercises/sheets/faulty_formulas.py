"""Sheet D's formulas."""

import sympy as sp

from plsa_teach.exercises import slips
from plsa_teach.exercises.formulas import Formula, n_z
from plsa_teach.exercises.sheets.derivations import (
    DATA_AND_POSTERIOR,
    WORD_TOKENS,
    captured_index,
    counts_left_out,
)
from plsa_teach.exercises.slips import Slip
from plsa_teach.exercises.verdict import Exercise
from plsa_teach.language import tr_later
from plsa_teach.symbolic import define, product_over, sum_over
from plsa_teach.symbolic.equations import LOG_LIKELIHOOD, Q_PRIME, TOPIC_TERM
from plsa_teach.symbolic.notation import M, i, j, k, n, n_d, p, p_wz, p_zd, trials, x

_ONE_ORDER = product_over(p[i] ** x[i], i)
_ORDERS = sp.factorial(trials) / product_over(sp.factorial(x[i]), i)
_CURVATURE = -WORD_TOKENS / p_wz[i, k] ** 2

EXERCISES = {
    "coefficient": Exercise(
        Formula(
            "mended",
            _ORDERS * _ONE_ORDER,
            (x, p),
            define(trials, sum_over(x[i], i)),
            [slips.categories_for_trials([_ORDERS.subs(trials, M) * _ONE_ORDER])],
        ),
        [
            tr_later("Try a coin that is tossed once. Do the two probabilities add up to 1?"),
            tr_later("The coefficient counts the orders in which the draws can come."),
        ],
    ),
    "indices": Exercise(
        Formula(
            "mended",
            LOG_LIKELIHOOD.rhs,
            (n, n_d, p_wz, p_zd),
            slips=[
                counts_left_out(LOG_LIKELIHOOD.rhs),
                Slip(
                    "sum outside the logarithm",
                    tr_later("The sum over k belongs inside the logarithm."),
                    [sum_over(n[i, j] * sp.log(TOPIC_TERM), i, j, k)],
                ),
            ],
        ),
        [
            tr_later("Does anything under the sum over k depend on k?"),
            tr_later("Words take the index i, documents j and topics k."),
        ],
    ),
    "complete_data": Exercise(
        Formula(
            "mended",
            sum_over(n_z[i, j, k] * sp.log(TOPIC_TERM), i, j, k),
            (n, n_z, p_wz, p_zd),
            define(n[i, j], sum_over(n_z[i, j, k], k)),
            [
                Slip(
                    "every topic counted",
                    tr_later("Each token is still counted under every topic. It has only one."),
                    [sum_over(n[i, j] * sp.log(TOPIC_TERM), i, j, k)],
                ),
                Slip(
                    "counted twice",
                    tr_later("`n_z` is a count of tokens already, so it takes the place of `n`."),
                    [sum_over(n[i, j] * n_z[i, j, k] * sp.log(TOPIC_TERM), i, j, k)],
                ),
            ],
        ),
        [
            tr_later("How many logarithms does one token add to the sum in the notes?"),
            tr_later("Group the tokens by word, document and topic. How many are in each group?"),
        ],
    ),
    "curvature": Exercise(
        Formula(
            "curvature",
            _CURVATURE,
            (*DATA_AND_POSTERIOR, p_wz),
            slips=[
                counts_left_out(_CURVATURE),
                captured_index([Q_PRIME.rhs.diff(p_wz[i, k], 2)]),
                Slip("sign", tr_later("The sign is wrong: 1/x falls as x grows."), [-_CURVATURE]),
                Slip(
                    "first derivative",
                    tr_later("This is the first derivative. Differentiate once more."),
                    [WORD_TOKENS / p_wz[i, k]],
                ),
            ],
        ),
        [
            tr_later("As a function of one entry x = P(w|z), Q′ is c log x plus a constant."),
            tr_later("c is the number of tokens of that word that the topic is expected to own."),
        ],
    ),
}
