"""Recognise answers that are the library's work, or the worked solution word for word."""

import ast
from functools import cache
from glob import escape

from nbgrader.utils import is_solution

from plsa_teach.copying import shipped_notebooks
from plsa_teach.course import code
from plsa_teach.course.sheet import Sheet, Task

_FITTING = {"em_for_plsa", "fit", "iterate"}
# The functions and modules that hold an answer to some exercise.
_ANSWERS = _FITTING | {"e_step", "m_step", "em_step", "fold_in", "core", "em", "derivations"}
_ANSWERS |= {"references", "sheets", "Variant"}
_SENTENCE = 30  # characters: a shorter written answer may be the same by chance


def library_answers(sheet: Sheet, task: Task, cells: list[str], private: set[str]) -> list[str]:
    """What the answer in `cells` takes from the library, beyond what the worked solution does."""
    worked = [cell.source for cell in sheet.source.cells[: task.check] if cell.cell_type == "code"]
    allowed = code.borrowed(worked, task.answers)
    if allowed & _FITTING:  # the exercise is to use the library
        return []
    used = code.borrowed(cells, task.answers)
    return sorted(used & (_ANSWERS | task.answers | private) - allowed)


def copied(sheet: Sheet, answers: dict[str, str], written: dict[str, str]) -> list[str]:
    """The ids of the exercises and the questions whose answer is the worked one.

    Honest students arrive at the same short line. So a match counts only if the solution chose
    two names of its own, or if a whole sheet matches.
    """
    given = code.words(" ".join(c.source for c in sheet.blank.cells if c.cell_type == "code"))
    same, telling = [], []
    for task in sheet.tasks:
        cells = sheet.source.cells[task.start : task.check]
        solution = "\n".join(c.source for c in cells if is_solution(c) and c.cell_type == "code")
        answer = answers.get(task.id, "")
        if set() < _lines(solution) <= _lines(answer):
            same.append(task.id)
            chosen = code.names(ast.Module(code.statements(solution), []), ast.Store) - given
            if len(chosen) >= 2 or "BEGIN SOLUTION" in answer:
                telling.append(task.id)
    ids = same if len(same) == len(sheet.tasks) > 2 else telling
    squeezed = {id: "".join(answer.split()) for id, answer in written.items()}
    matching = (id for id, text in _worked_texts(sheet) if text in squeezed.get(id, ""))
    return [*ids, *dict.fromkeys(matching)]


@cache
def _worked_texts(sheet: Sheet) -> list[tuple[str, str]]:
    """Each question's id and answer, without spaces, in the course and in both public editions."""
    editions = map(Sheet, shipped_notebooks().glob(f"*/solutions/{escape(sheet.path.name)}"))
    answers = [
        (id, "".join(edition.source.cells[place].source.split("**", 2)[-1].split()))
        for edition in (sheet, *editions)
        for place, id in edition.questions.items()
    ]
    return [(id, text) for id, text in answers if len(text) > _SENTENCE]


def _lines(source: str) -> set[str]:
    """The lines that do the work, whatever their layout and comments."""
    working = [s for s in code.statements(source) if not isinstance(s, ast.Expr)]
    try:
        lines = {line.strip() for s in working for line in ast.unparse(s).splitlines()}
    except RecursionError:  # a sum of a thousand terms, which is no worked solution
        return set()
    return {line for line in lines if not line.startswith('"""') and not line.endswith("= ...")}
