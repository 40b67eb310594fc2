"""Put a student's cells back in the sheet's order, whatever was copied, moved or deleted."""

import re
from collections import Counter
from dataclasses import dataclass

from nbformat import NotebookNode
from nbgrader.utils import is_grade, is_solution

from plsa_teach.course import code
from plsa_teach.course.sheet import TEXT_STUB, Sheet, Task, without_links
from plsa_teach.course.submissions import Cell


@dataclass(frozen=True)
class CellToRun:
    """A cell to run, the exercise that it is part of, and those to judge once it has run."""

    source: str
    task: Task | None = None
    judged: tuple[Task, ...] = ()


class Arrangement:
    """A submission laid against a sheet. A cell of the student's own stays with the one above."""

    def __init__(self, sheet: Sheet, cells: tuple[Cell, ...]) -> None:
        self.sheet, self.cells = sheet, cells
        self.models = _models(sheet.blank, cells)
        originals = {}
        for n, model in enumerate(self.models):
            if model is None:
                continue
            if model not in originals or cells[n].id == sheet.blank.cells[model].id:
                originals[model] = n
        self.originals = {n: model for model, n in originals.items()}
        self.places: list[int] = []
        for n in range(len(cells)):
            self.places.append(self.originals.get(n, self.places[-1] if n else 0))

    @property
    def belongs(self) -> bool:
        """Whether this is an attempt at the sheet at all."""
        blank = self.sheet.blank.cells
        return any(blank[m].metadata.get("nbgrader") for m in self.originals.values())

    def steps(self, handout: NotebookNode) -> list[CellToRun]:
        """The handout's own code, so that none is missing, with the student's in between."""
        sent = {cell.source for cell in self.cells}
        steps = []
        for place, cell in enumerate(handout.cells):
            task, idle = self.sheet.task_at(place), "widget" in cell.metadata.get("tags", ())
            if cell.cell_type != "code" or is_grade(cell) or idle:
                continue
            if not is_solution(cell):
                steps.append((place, CellToRun(cell.source)))
            elif cell.source.rstrip() in sent or self._shares_variables(task):
                # A blank answer goes first, where it wipes out only an earlier exercise's.
                steps.append((task.start, CellToRun(cell.source)))
        checks = [self.sheet.source.cells[task.check] for task in self.sheet.tasks]
        unchanged = {"", *(cell.source.rstrip() for cell in [*handout.cells, *checks])}
        for n, cell in enumerate(self.cells):
            if cell.kind == "code" and cell.source not in unchanged:
                steps.append((self.places[n], self._step(n)))
        return [step for _, step in sorted(steps, key=lambda placed: placed[0])]

    def written(self) -> dict[str, str]:
        """The answer to each written question, from its cell and any new text beside it."""
        answers = {}
        for place, id in self.sheet.questions.items():
            texts = [
                cell.source.replace(TEXT_STUB, "").strip()
                for cell, model, at in zip(self.cells, self.models, self.places, strict=True)
                if model == place
                or (model is None and cell.kind != "code" and at in (place - 1, place))
            ]
            answers[id] = "\n\n".join(dict.fromkeys(filter(None, texts)))
        return answers

    def _step(self, n: int) -> CellToRun:
        source, tasks = self.cells[n].source, self.sheet.tasks
        mentioned = code.words(source)
        concerned = [task for task in tasks if not task.answers or task.answers & mentioned]
        likely = [self.sheet.task_at(self.places[n])]
        if n not in self.originals:
            likely[:0] = [task for task in tasks if [task.check] == self.models[n + 1 : n + 2]]
            likely.append(self.sheet.task_at(self.models[n] or self.places[n]))
        own = next((task for task in likely if task in concerned), None)
        answer = own and own.answer
        judged = [t for t in concerned if t.answer == answer or not self._shares_variables(t)]
        is_check = self.models[n] in {task.check for task in tasks}
        return CellToRun(source, None if is_check else own, tuple(judged))

    def _shares_variables(self, task: Task) -> bool:
        return any(t.answers == task.answers and t.answer != task.answer for t in self.sheet.tasks)


def _models(blank: NotebookNode, cells: tuple[Cell, ...]) -> list[int | None]:
    """For each cell, the place of the sheet's cell that it is, or is a copy of."""
    times = Counter(_text(cell.source) for cell in blank.cells)
    by_grade_id, by_id, by_text = {}, {}, {}
    for place, cell in enumerate(blank.cells):
        by_grade_id[cell.metadata.get("nbgrader", {}).get("grade_id")] = place
        by_id[cell.id] = place
        if cell.source and times[_text(cell.source)] == 1 and not is_solution(cell):
            by_text[_text(cell.source)] = place
    return [
        by_grade_id.get(c.grade_id, by_text.get(_text(c.source), by_id.get(c.id))) for c in cells
    ]


def _text(source: str) -> str:
    """What a cell without metadata is known by. A handout may add to a cell with a heading."""
    heading = re.match("##? .*\n\n", source)
    return heading.group() if heading else without_links(source.rstrip())
