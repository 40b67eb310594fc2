"""Sheet D's three programs. Each is mended once it is the book's step."""

from plsa_teach.exercises.references import STEP
from plsa_teach.exercises.verdict import Exercise
from plsa_teach.language import tr_later

EXERCISES = {
    "rising_likelihood": Exercise(
        STEP,
        [
            tr_later(
                "Try counts `[[3], [1]]` with one topic. What should P(w|z) be after one step?"
            ),
            tr_later("Follow each variable from where it is computed to where it is used."),
        ],
    ),
    "fresh_values": Exercise(
        STEP,
        [
            tr_later("Algorithm 18.1 has one E-step in each iteration. How many has this code?"),
            tr_later("Which `P_wz` does the update of `P_zd` read, and which should it read?"),
        ],
    ),
    "sudden_nan": Exercise(
        STEP,
        [
            tr_later("Print `P_wz @ P_zd` just before the first NaN. What is in the empty cells?"),
            tr_later("A cell whose count is 0 should add nothing, whatever its probability."),
        ],
    ),
}
