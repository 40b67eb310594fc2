"""The names that a slide's own calls may use. Widgets run the lines they need in the browser."""

# ruff: noqa: F401
import plsa_teach as pt
from plsa_teach.symbolic import Chain, derivations, equations, show
from plsa_teach.views import charts, diagrams
from plsa_teach.widgets import stepper

# The blackboard example. Its numbers are no exercise's, or its stepper would show the answers.
corpus = pt.Corpus([[4, 2], [2, 4], [6, 0]])
start = pt.Model([[0.6, 0.2], [0.3, 0.3], [0.1, 0.5]], [[0.5, 0.25], [0.5, 0.75]])
