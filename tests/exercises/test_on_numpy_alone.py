"""The site runs the sheets in a Python that has NumPy, and sympy only if it is asked for."""

import subprocess
import sys

import pytest

from tools.refresh import NOTEBOOKS

HEAVY = ["scipy", "pandas", "sklearn", "matplotlib", "IPython", "ipywidgets", "tqdm"]
EXERCISES = {"A": 6, "B": 6, "C": 5, "D": 11, "E": 8, "F": 3}
RUN = """
import builtins, json, pathlib, sys

path, *missing = sys.argv[1:]
sys.modules.update(dict.fromkeys(missing))


def display(*things):
    for thing in things:
        forms = ("_repr_html_", "_repr_markdown_")
        [getattr(thing, form)() for form in forms if hasattr(thing, form)]


builtins.display, names, rights = display, {}, 0
for cell in json.loads(pathlib.Path(path).read_bytes())["cells"]:
    if cell["cell_type"] == "code":
        exec("".join(cell["source"]), names)
        rights += "BEGIN HIDDEN TESTS" in "".join(cell["source"]) and names["verdict"].right
display(names.get("corpus"))
print(rights)
"""


def run(code, *arguments):
    command = [sys.executable, "-X", "utf8", "-W", "error", "-c", code, *arguments]
    result = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert (result.returncode, result.stderr) == (0, "")
    return result.stdout.splitlines()[-1]


@pytest.mark.parametrize(("sheet", "exercises"), EXERCISES.items())
def test_every_cell_of_a_sheet_runs_and_every_check_passes(sheet, exercises):
    (path,) = NOTEBOOKS.glob(f"en/solutions/{sheet}*.ipynb")
    assert run(RUN, path, *HEAVY, *(["sympy"] if sheet in "ABF" else [])) == str(exercises)


def test_sympy_waits_for_a_formula_exercise():
    code = """
import sys
from plsa_teach.exercises import Variant, check

others = ["notes_on_q", "jensen_equality", "sudden_nan", "18.2 step", "18.3 beat"]
for name in others:
    check(name, lambda *arguments: 1)
Variant(0).check("e_step_by_hand", [[1, 2], [3, 4], [5, 6]])
before = "sympy" in sys.modules
check("bayes", 1)
print(before, "sympy" in sys.modules)
"""
    assert run(code) == "False True"
