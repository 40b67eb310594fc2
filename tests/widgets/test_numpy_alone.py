"""The site runs the chapter's widgets where NumPy is the only large library."""

import subprocess
import sys

SCRIPT = """
import json, sys

for name in "scipy pandas sklearn matplotlib sympy ipywidgets anywidget IPython tqdm".split():
    sys.modules[name] = None  # makes importing it fail

import plsa_teach as pt
from plsa_teach.widgets import bound_lab, multinomial_lab, restarts_lab, simplex_lab, stepper

corpus = pt.exercise_18_3()
labs = [stepper(corpus, 3), stepper(corpus, 9, step=pt.em_step), multinomial_lab(), simplex_lab()]
for lab in [*labs, bound_lab(), restarts_lab(corpus, 3, runs=3)]:
    pictures = set()
    for n in range(sum(map(len, lab.controls()))):
        control = sum(lab.view()["controls"], [])[n]
        values = {
            "choice": [value for value, _ in control["options"]],
            "checkbox": [True],
            "slider": [control["high"]],
            "number": [4],
        }
        for value in values.get(control["kind"], [None]):
            view = lab.handle([{"id": control["id"], "value": value}])
            assert not lab.error, (control["label"], lab.error)
            pictures.add(json.loads(json.dumps(view, allow_nan=False))["picture"])
    print(len(pictures))
"""


def test_every_control_of_the_stepper_and_the_labs_works_on_numpy_alone():
    result = subprocess.run([sys.executable, "-c", SCRIPT], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, result.stderr
    assert [int(pictures) > 1 for pictures in result.stdout.split()] == [True] * 6
