"""The checks and hints of every exercise, by the name that a notebook gives to `check`."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from plsa_teach.exercises.sheets import (
    cooccurrence,
    em,
    extensions,
    faulty_steps,
    likelihood,
    pencil,
    titles,
)
from plsa_teach.exercises.verdict import Exercise

_ON_NUMPY = {
    name: exercise
    for module in (likelihood, pencil, em, faulty_steps, cooccurrence, titles, extensions)
    for name, exercise in module.EXERCISES.items()
}
# sympy is slow to load, so each of these modules waits until one of its exercises is asked for.
_ON_SYMPY = {
    "derivations": ["bayes", "jensen_gap", "slope", "word_update", "topic_update"],
    "faulty_formulas": ["coefficient", "indices", "complete_data", "curvature"],
    "equivalence": ["18.1 forwards", "18.1 backwards", "18.2 formulas"],
}
_MODULE_OF = {name: module for module, names in _ON_SYMPY.items() for name in names}


class _Exercises(Mapping[str, Exercise]):
    def __getitem__(self, name: str) -> Exercise:
        if name in _MODULE_OF:
            return import_module(f"{__name__}.{_MODULE_OF[name]}").EXERCISES[name]
        return _ON_NUMPY[name]

    def __iter__(self) -> Iterator[str]:
        return iter(_ON_NUMPY | _MODULE_OF)

    def __len__(self) -> int:
        return len(_ON_NUMPY) + len(_MODULE_OF)


EXERCISES: Mapping[str, Exercise] = _Exercises()
