"""Interactive pictures for notebooks. Call one as a cell's last line."""

from plsa_teach.widgets.em_stepper.lab import stepper
from plsa_teach.widgets.labs.bound import bound_lab
from plsa_teach.widgets.labs.multinomial import multinomial_lab
from plsa_teach.widgets.labs.restarts import restarts_lab
from plsa_teach.widgets.labs.simplex import simplex_lab
from plsa_teach.widgets.topics.lab import topic_browser

__all__ = [
    "bound_lab",
    "multinomial_lab",
    "restarts_lab",
    "simplex_lab",
    "stepper",
    "topic_browser",
]
