"""Exercises that check themselves: `verdict = check("e_step", e_step)`."""

from plsa_teach.exercises.cases import inputs
from plsa_teach.exercises.checking import check, judge
from plsa_teach.exercises.functions import SameAs
from plsa_teach.exercises.results import Quantity
from plsa_teach.exercises.slips import Slip
from plsa_teach.exercises.variants import VARIANTS, Variant
from plsa_teach.exercises.verdict import Exercise, Mistake, Verdict

__all__ = [
    "VARIANTS",
    "Exercise",
    "Mistake",
    "Quantity",
    "SameAs",
    "Slip",
    "Variant",
    "Verdict",
    "check",
    "inputs",
    "judge",
]
