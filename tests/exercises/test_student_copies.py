"""In every language, the student copies are current and give nothing away."""

import re

import nbformat
import pytest

import plsa_teach as pt
from plsa_teach.course.sheet import TEXT_STUB, student_version
from plsa_teach.exercises import judge, report
from plsa_teach.exercises.sheets import all_exercises
from tools.refresh import NOTEBOOKS
from tools.student_copies import copy_of, solutions

REGION = re.compile(r"### BEGIN SOLUTION\n(.*?)\n *### END SOLUTION", re.DOTALL)
CHECK = re.compile(r'verdict = check\(\s*"([^"]+)"')
REGENERATE = "Run: python -m tools.student_copies"

every_sheet = pytest.mark.parametrize(
    "solution", solutions(), ids=lambda path: f"{path.parts[-3]}-{path.stem}"
)


def cells(path):
    return nbformat.read(path, as_version=4).cells


def role(cell):
    marks = cell.metadata.get("nbgrader", {})
    return "answer" if marks.get("solution") else "check" if marks.get("grade") else "given"


def test_each_solution_has_a_copy_and_each_copy_a_solution():
    assert set(NOTEBOOKS.glob("*/exercises/*.ipynb")) == set(map(copy_of, solutions())), REGENERATE


def test_every_exercise_is_on_one_sheet():
    english = [cell for path in NOTEBOOKS.glob("en/solutions/*.ipynb") for cell in cells(path)]
    names = [name for cell in english for name in CHECK.findall(cell.source)]
    assert sorted(names) == sorted(all_exercises())
    assert len(names) >= 20


@every_sheet
def test_the_copy_is_current(solution):
    def content(notebook_cells):
        return [(cell.id, cell.cell_type, cell.source, cell.metadata) for cell in notebook_cells]

    fresh = student_version(nbformat.read(solution, as_version=4))
    assert content(cells(copy_of(solution))) == content(fresh.cells), REGENERATE


@every_sheet
def test_the_copy_holds_no_solution(solution):
    for worked, blank in zip(cells(solution), cells(copy_of(solution)), strict=True):
        assert not re.search("(BEGIN|END) (SOLUTION|HIDDEN TESTS)|assert ", blank.source)
        if role(worked) == "answer" and worked.cell_type == "markdown":
            assert blank.source == TEXT_STUB
        elif role(worked) == "answer":
            hidden = "\n".join(REGION.findall(worked.source)).splitlines()
            assert hidden
            assert not set(filter(None, hidden)) & set(blank.source.splitlines())
            assert blank.outputs == []
        elif worked.source.startswith("if verdict.right:"):
            assert blank.outputs == []


@every_sheet
def test_each_check_is_marked_and_shows_not_attempted(solution):
    pt.set_language(solution.parts[-3])
    for worked, blank in zip(cells(solution), cells(copy_of(solution)), strict=True):
        if found := CHECK.match(worked.source):
            assert role(worked) == "check"
            assert worked.metadata.nbgrader.points > 0
            # By `judge`, imported afresh, so that rebinding `check` earns nothing in nbgrader.
            call = worked.source.splitlines()[0].removeprefix("verdict = check")
            assert f"exercises import judge\n\nassert judge{call}.right\n" in worked.source
            # nbval does not compare HTML, and the hints are there.
            shown = [output.data["text/html"] for output in blank.outputs]
            assert shown == [report.html(judge(found[1], ...))], REGENERATE
