"""The names that a slide's own calls may use. Widgets run the lines they need in the browser."""

# ruff: noqa: F401
import plsa_teach as pt
from plsa_teach.exercises.sheets.pencil import PUBLIC
from plsa_teach.symbolic import Chain, derivations, equations, show
from plsa_teach.views import charts, diagrams
from plsa_teach.widgets import stepper

# The blackboard example is exercise B1.
counts, W, H = (table.astype(float) for table in PUBLIC)
corpus, start = pt.Corpus(counts), pt.Model(W, H)
