"""The chapter's algebra in sympy: its symbols, its equations, and checked derivations."""

from plsa_teach.symbolic import derivations, equations
from plsa_teach.symbolic.chain import Chain
from plsa_teach.symbolic.checking import check
from plsa_teach.symbolic.definitions import define, substitute
from plsa_teach.symbolic.notation import *  # the book's symbols, listed once, there
from plsa_teach.symbolic.numeric import as_function
from plsa_teach.symbolic.page import show
from plsa_teach.symbolic.points import value_at
from plsa_teach.symbolic.printing import latex
from plsa_teach.symbolic.sums import derivative, primed, sift, simplify_sums
