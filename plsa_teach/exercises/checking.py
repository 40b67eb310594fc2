"""What a sheet calls."""

from typing import Any

from plsa_teach.exercises import report
from plsa_teach.exercises.sheets import EXERCISES
from plsa_teach.exercises.verdict import Exercise, Verdict
from plsa_teach.language import tr


def judge(exercise: str | Exercise, *answers: Any) -> Verdict:
    """The verdict on the answers to one of `EXERCISES`, or to your own `Exercise`. Never raises."""
    if isinstance(exercise, str):
        exercise = EXERCISES.get(exercise, exercise)
    if isinstance(exercise, Exercise):
        return exercise.judge(*answers)
    message = tr(
        "There is no exercise called {name!r}. The exercises are: {names}.",
        name=exercise,
        names=", ".join(EXERCISES),
    )
    return Verdict("wrong", message, ("unknown exercise",))


def check(exercise: str | Exercise, *answers: Any) -> Verdict:
    """Show the verdict, with hints unless it is "right", and return it."""
    return report.show(judge(exercise, *answers), answers)
