"""The checks and hints of every exercise, by the name that a notebook gives to `check`."""

from collections.abc import Iterator, Mapping

from plsa_teach.exercises.sheets import cooccurrence, em, extensions, likelihood, pencil, titles
from plsa_teach.exercises.verdict import Exercise

_ON_NUMPY = {
    name: exercise
    for module in (likelihood, pencil, em, cooccurrence, titles, extensions)
    for name, exercise in module.EXERCISES.items()
}
_ON_SYMPY = [
    *("bayes", "jensen_gap", "slope", "word_update", "topic_update"),
    *("coefficient", "indices", "complete_data", "curvature"),
    *("18.1 forwards", "18.1 backwards", "18.2 formulas"),
]


class _Exercises(Mapping[str, Exercise]):
    def __getitem__(self, name: str) -> Exercise:
        if name not in _ON_SYMPY:
            return _ON_NUMPY[name]
        from plsa_teach.exercises.sheets import derivations  # not before: sympy is slow to load

        return derivations.EXERCISES[name]

    def __iter__(self) -> Iterator[str]:
        return iter([*_ON_NUMPY, *_ON_SYMPY])

    def __len__(self) -> int:
        return len(_ON_NUMPY) + len(_ON_SYMPY)


EXERCISES: Mapping[str, Exercise] = _Exercises()
