"""What a sheet calls."""

from typing import Any

from plsa_teach.exercises import report
from plsa_teach.exercises.sheets import ON_NUMPY, all_exercises
from plsa_teach.exercises.verdict import Exercise, Verdict
from plsa_teach.language import tr, tr_later


def judge(exercise: str | Exercise, *answers: Any) -> Verdict:
    """The verdict on the answers to a named exercise, or to your own `Exercise`. Never raises."""
    if isinstance(exercise, str):
        exercise = ON_NUMPY.get(exercise) or all_exercises().get(exercise, exercise)
    if isinstance(exercise, Exercise):
        return exercise.judge(*answers)
    message = tr(
        "There is no exercise called {name!r}. The exercises are: {names}.",
        name=exercise,
        names=", ".join(all_exercises()),
    )
    return Verdict("wrong", message, (tr_later("unknown exercise"),))


def check(exercise: str | Exercise, *answers: Any) -> Verdict:
    """Show the verdict, with hints unless it is "right", and return it."""
    return report.show(judge(exercise, *answers), answers)
