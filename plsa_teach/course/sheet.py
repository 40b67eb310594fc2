"""A sheet of a course: an nbgrader source notebook, with its exercises and written questions."""

import ast
import re
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import nbformat
from nbformat import NotebookNode
from nbgrader.preprocessors import ClearHiddenTests, ClearOutput, ClearSolutions, LockCells
from nbgrader.utils import is_grade, is_solution

from plsa_teach.course import code
from plsa_teach.language import tr

# The same in every language. Unlike nbgrader's own stub, this one does not raise.
CODE_STUB = "# TODO"
TEXT_STUB = "✎"


def student_version(source: NotebookNode) -> NotebookNode:
    """A copy of the notebook without its solutions, hidden tests and outputs."""
    notebook = deepcopy(source)
    for preprocessor in (
        LockCells(),
        ClearSolutions(code_stub={"python": CODE_STUB}, text_stub=TEXT_STUB),
        ClearHiddenTests(),
        ClearOutput(),
    ):
        notebook, _ = preprocessor.preprocess(notebook, {})
    for cell in filter(is_solution, notebook.cells):
        cell.pop("attachments", None)  # a picture in a worked answer
    return notebook


def without_links(markdown: str) -> str:
    """No lessons lie beside a handout, so a link to a notebook would lead nowhere."""
    return re.sub(r"\[([^\[\]]+)\]\([^():]+\.ipynb\)", r"\1", markdown)


@dataclass(frozen=True)
class Task:
    """An exercise as a notebook sets it. It runs from its heading to the next exercise's."""

    id: str
    title: str
    points: float
    start: int
    answer: int  # the place of the last answer cell above its check
    check: int  # the place of its check cell
    test: str  # the code of that cell, hidden tests included
    answers: frozenset[str]  # the student's variables that the test reads


class Sheet:
    def __init__(self, path: Path) -> None:
        self.path, self.name = path, path.stem
        try:
            self.source = nbformat.read(path, as_version=4)
            self.source.nbformat_minor = 5  # the first with cell ids
            for place, cell in enumerate(self.source.cells):
                cell.setdefault("id", f"cell-{place}")
            self.blank = student_version(self.source)
        except (ValueError, RuntimeError, AttributeError, nbformat.ValidationError) as error:
            raise ValueError(tr("{path} is damaged: {error}", path=path, error=error)) from None
        self.tasks: list[Task] = []
        self.questions: dict[int, str] = {}  # the place of each written answer -> its id
        for place, cell in enumerate(self.source.cells):
            if is_grade(cell) and is_solution(cell):
                self.questions[place] = cell.metadata.nbgrader.grade_id
            elif is_grade(cell) and cell.cell_type == "code":
                self.tasks.append(self._task(place))
        if not self.tasks:
            raise ValueError(tr("{path} has no cell of autograder tests.", path=path))

    def task_at(self, place: int) -> Task:
        return next((task for task in reversed(self.tasks) if task.start <= place), self.tasks[0])

    def _task(self, check: int) -> Task:
        cells = self.source.cells
        grading = cells[check].metadata.nbgrader
        above = range(self.tasks[-1].check + 1 if self.tasks else 0, check)
        headings = [n for n in above if cells[n].cell_type == "markdown"]
        headings = [n for n in headings if cells[n].source.startswith("## ")]
        start = headings[-1] if headings else above.start
        title = cells[start].source.splitlines()[0][3:] if headings else grading.grade_id
        solutions = [n for n in range(check) if is_solution(cells[n]) and not is_grade(cells[n])]
        solved = [statement for n in solutions for statement in code.statements(cells[n].source)]
        test = ast.Module(code.statements(cells[check].source), [])
        read = code.names(test, ast.Load) - code.names(test, ast.Store)
        answers = frozenset(read & {name for s in solved for name in code.defined(s)})
        places = start, max(solutions, default=start), check
        return Task(grading.grade_id, title, grading.points, *places, _bare(test), answers)


def _bare(test: ast.Module) -> str:
    """The test without its imports of `check` and `judge`, which the examiner supplies."""
    for node in test.body:
        if isinstance(node, ast.ImportFrom) and node.module == "plsa_teach.exercises":
            kept = [alias for alias in node.names if alias.name not in ("check", "judge")]
            node.names = kept or [ast.alias("Exercise")]
    return ast.unparse(test)


def read_sheets(folder: Path) -> list[Sheet]:
    sheets = [Sheet(path) for path in sorted(folder.glob("*.ipynb"))]
    if not sheets:
        raise ValueError(tr("{path} holds no notebook. Choose some with --sheets.", path=folder))
    ids = [task.id for sheet in sheets for task in sheet.tasks]
    if twice := [id for id in ids if ids.count(id) > 1]:
        raise ValueError(tr("Two exercises in {path} have the id {id}.", path=folder, id=twice[0]))
    return sheets
