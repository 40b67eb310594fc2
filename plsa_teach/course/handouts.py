"""Each student's notebooks: no solutions, no hidden tests, and numbers of their own."""

from copy import deepcopy

import nbformat
from nbformat import NotebookNode

from plsa_teach.course import code
from plsa_teach.course.folder import Course
from plsa_teach.course.sheet import Sheet, without_links
from plsa_teach.exercises import Variant
from plsa_teach.language import tr


def handout(sheet: Sheet, variant: int) -> NotebookNode:
    notebook = deepcopy(sheet.blank)
    Variant(variant).rewrite(notebook)
    return notebook


def hand_out(course: Course, sheets: list[Sheet]) -> list[str]:
    """Write handout/ID/*.ipynb. Return the names of those that were changed, and so are kept."""
    for sheet in sheets:
        _refuse_private_imports(sheet, course.private_modules)
    kept = []
    for id, student in course.students.items():
        for sheet in sheets:
            notebook = handout(sheet, student.variant)
            notebook.metadata.plsa_course = {"student": id}
            texts = [cell for cell in notebook.cells if cell.cell_type == "markdown"]
            for cell in texts:
                cell.source = without_links(cell.source)
            for cell in texts[:1]:
                who = f"{id} {student.name}".replace("`", "'")
                cell.source += "\n\n" + tr("This copy is for `{student}`.", student=who)
            name = f"handout/{id}/{sheet.path.name}"
            if not course.write(name, nbformat.writes(notebook).encode()):
                kept.append(name)
    return kept


def _refuse_private_imports(sheet: Sheet, private: set[str]) -> None:
    for cell in sheet.blank.cells:
        statements = code.statements(cell.source) if cell.cell_type == "code" else []
        paths = [path for statement in statements for path in code.imports(statement).values()]
        if modules := private & set().union(*paths):
            message = tr(
                "{path} imports {module}, which students do not get. Import it between "
                "### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS.",
                path=sheet.path,
                module=min(modules),
            )
            raise ValueError(message)
