"""The lecturer's workbook, and a page of feedback for each student."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from plsa_teach.course.folder import Course
from plsa_teach.course.marking import Marked, Results
from plsa_teach.course.page import page
from plsa_teach.course.running import Attempt
from plsa_teach.course.sheet import Sheet
from plsa_teach.language import tr
from plsa_teach.views.style import text
from plsa_teach.views.workbook import workbook

Rows = Iterator[Sequence[object]]


def marks_workbook(course: Course, sheets: list[Sheet], results: Results) -> bytes:
    tables = {
        tr("Marks"): list(_marks(course, sheets, results)),
        tr("Mistakes"): list(_mistakes(sheets, results)),
        tr("Written answers"): list(_written(course, sheets, results)),
    }
    if results.unmarked:
        files = [(path, *reason) for path, reason in results.unmarked.items()]
        tables[tr("Not marked")] = [tr("file|id|why").split("|"), *files]
    return workbook(tables)


def _marks(course: Course, sheets: list[Sheet], results: Results) -> Rows:
    # One message for the row: alone, "name" would share its translation with other tables.
    headings = tr("id|name|total|flags").split("|")
    yield [*headings[:2], *(task.id for sheet in sheets for task in sheet.tasks), *headings[2:]]
    for id, student in course.students.items():
        marks: list[float | None] = []
        flags = []
        sent = results.marked.get(id, {})
        for sheet in sheets:
            work = sent.get(sheet.name)
            marks += work.marks(sheet) if work else [None] * len(sheet.tasks)
            if said := work.flags if work else [tr("not handed in")]:
                flags.append(f"{sheet.name}: {'; '.join(said)}")
        if None in marks:
            unmarked = [(path, why) for path, (who, why) in results.unmarked.items() if who == id]
            flags += [f"{path.rpartition('/')[2]}: {why}" for path, why in unmarked]
        yield [id, student.name, *marks, round(sum(filter(None, marks)), 2), "\n".join(flags)]


def _mistakes(sheets: list[Sheet], results: Results) -> Rows:
    made = defaultdict(list)  # a kind of mistake -> each (student, exercise) that shows it
    for id, sent in results.marked.items():
        for work in (sent[sheet.name] for sheet in sheets if sheet.name in sent):
            for task, attempt in work.attempts.items():
                for kind in attempt.mistakes:
                    made[kind].append((id, task))
    rows = []
    for kind, cases in made.items():
        tasks = [task for _, task in cases]
        commonest = sorted(set(tasks), key=lambda task: (-tasks.count(task), task))
        where = ", ".join(f"{task} ({tasks.count(task)})" for task in commonest)
        rows.append((tr(kind), len(dict(cases)), where))
    yield tr("mistake|students|exercises").split("|")
    yield from sorted(rows, key=lambda row: (-row[1], row[0]))


def _written(course: Course, sheets: list[Sheet], results: Results) -> Rows:
    yield tr("question|id|name|answer").split("|")
    for sheet in sheets:
        for place, question in sheet.questions.items():
            yield [question, None, None, sheet.blank.cells[place - 1].source]
            for id, student in course.students.items():
                work = results.marked.get(id, {}).get(sheet.name)
                if work and work.written.get(question):
                    yield [question, id, student.name, work.written[question]]


def feedback(who: str, sheets: list[Sheet], sent: dict[str, Marked]) -> bytes:
    """Each exercise's marks, the code that was judged, and the check's verdict. No flags."""
    body, earned = "", 0.0
    for sheet in sheets:
        body += f"<h2>{text(sheet.name)}</h2>"
        if not (work := sent.get(sheet.name)):
            body += f"<p>{tr('No notebook of yours could be marked for this sheet.')}</p>"
            continue
        for task, marks in zip(sheet.tasks, work.marks(sheet), strict=True):
            attempt, earned = work.attempts.get(task.id, Attempt()), earned + marks
            body += f"<h3>{text(task.title)}{_out_of(marks, task.points)}</h3>"
            body += "".join(f"<pre>{text(p)}</pre>" for p in (attempt.code, attempt.error) if p)
            body += attempt.html or f"<p>{tr('No answer was found, or its cell was stopped.')}</p>"
    points = sum(task.points for sheet in sheets for task in sheet.tasks)
    return page(who, f"<h1>{text(who)}{_out_of(earned, points)}</h1>{body}")


def _out_of(marks: float, points: float) -> str:
    return f'<span class="marks">{marks:g} / {points:g}</span>'
