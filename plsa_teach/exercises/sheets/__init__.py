"""The checks and hints of every exercise, by the name that a notebook gives to `check`."""

from plsa_teach.exercises.sheets import cooccurrence, em, extensions, likelihood, pencil, titles
from plsa_teach.exercises.verdict import Exercise

ON_NUMPY = {
    name: exercise
    for module in (likelihood, pencil, em, cooccurrence, titles, extensions)
    for name, exercise in module.EXERCISES.items()
}


def all_exercises() -> dict[str, Exercise]:
    from plsa_teach.exercises.sheets import derivations  # not before: sympy is slow to load

    return ON_NUMPY | derivations.EXERCISES
