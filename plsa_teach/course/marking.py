"""Mark a class: decide whose notebook answers which sheet, run them all, and flag the odd ones."""

import re
from collections import defaultdict
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import asdict, dataclass, field

from tqdm import tqdm

from plsa_teach.course import copies
from plsa_teach.course.arranging import Arrangement
from plsa_teach.course.examiner import PUBLIC
from plsa_teach.course.folder import Course, reading, write_record
from plsa_teach.course.handouts import handout
from plsa_teach.course.running import Attempt, Sitting
from plsa_teach.course.sheet import Sheet
from plsa_teach.course.submissions import Submission, notebook, owners
from plsa_teach.language import tr

RESULTS = "results.json"
_BAR = "{l_bar}{bar}| {n}/{total} [{elapsed}<{remaining}]"


@dataclass
class Marked:
    """One student's work on one sheet."""

    path: str
    attempts: dict[str, Attempt]
    written: dict[str, str]
    flags: list[str]

    def marks(self, sheet: Sheet) -> list[float]:
        shares = [self.attempts.get(task.id, Attempt()).share for task in sheet.tasks]
        return [round(t.points * share, 2) for t, share in zip(sheet.tasks, shares, strict=True)]


@dataclass
class Results:
    marked: dict[str, dict[str, Marked]] = field(default_factory=dict)  # by student, then sheet
    unmarked: dict[str, tuple[str | None, str]] = field(default_factory=dict)  # path: whose, why

    @classmethod
    def earlier(cls, course: Course) -> "Results":
        """The marks so far, so that late work can be marked on its own."""
        results, path = cls(), course.path / RESULTS
        if not path.exists():
            return results
        with reading(path) as record:
            # A file of nobody's is expected back under a new name.
            results.unmarked = {k: (id, why) for k, (id, why) in record["unmarked"].items() if id}
            for id, sheets in record["marked"].items():
                for name, work in sheets.items():
                    attempts = {task: Attempt(**one) for task, one in work.pop("attempts").items()}
                    results.marked.setdefault(id, {})[name] = Marked(attempts=attempts, **work)
        return results

    def save(self, course: Course) -> None:
        write_record(course.path / RESULTS, asdict(self))


@dataclass
class Marker:
    course: Course
    sheets: list[Sheet]
    timeout: int
    jobs: int

    def try_solutions(self) -> None:
        """Refuse a sheet whose worked solution fails, since every student would fail too."""
        work = [
            (None, Arrangement(sheet, notebook("", sheet.path.read_bytes()).cells))
            for sheet in self.sheets
        ]
        for sheet, sitting in zip(self.sheets, self._run(work, progress=False), strict=True):
            for task in sheet.tasks:
                attempt = sitting.attempts.get(task.id, Attempt())
                if attempt.share < 1:
                    message = tr(
                        "The worked solution of {id} in {path} fails its own check. {why}",
                        id=task.id,
                        path=sheet.path,
                        why=attempt.error or attempt.message,
                    )
                    raise ValueError(message)

    def mark(self, submissions: list[Submission], results: Results) -> list[Marked]:
        """Enter the submissions in `results`, and return all that this run has marked."""
        # By student, sheet and content, since the same notebook may have been sent twice.
        entries: dict[object, tuple[str, Arrangement, Submission]] = {}
        for sent, id in zip(submissions, owners(submissions, self.course.students), strict=True):
            fitting = [a for s in self.sheets if (a := Arrangement(s, sent.cells)).belongs]
            if id and fitting:
                results.unmarked.pop(sent.path, None)
                entries |= {(id, a.sheet.name, sent.cells): (id, a, sent) for a in fitting}
            elif fitting:
                why = tr("Whose is it? Put the student's id in its name, and mark again.")
                results.unmarked[sent.path] = id, why
            else:
                why = sent.problem or tr("It is not one of this course's sheets.")
                results.unmarked[sent.path] = id, why
        sittings = self._run([(id, arranged) for id, arranged, _ in entries.values()])
        versions = defaultdict(list)
        for (id, arranged, sent), sitting in zip(entries.values(), sittings, strict=True):
            written = arranged.written()
            flags = self._flags(id, arranged.sheet, sent, sitting, written)
            versions[id, arranged.sheet].append(Marked(sent.path, sitting.attempts, written, flags))
        for (id, sheet), all_sent in versions.items():
            best = max(all_sent, key=lambda w: (sum(w.marks(sheet)), len(str(w.written))))
            if len(all_sent) > 1:
                best.flags.append(tr("{n} versions; the best counts", n=len(all_sent)))
            results.marked.setdefault(id, {})[sheet.name] = best
        return [work for all_sent in versions.values() for work in all_sent]

    def _run(
        self, work: Sequence[tuple[str | None, Arrangement]], progress: bool = True
    ) -> list[Sitting]:
        sittings = [self._sitting(id, arranged) for id, arranged in work]
        pool = ThreadPoolExecutor(self.jobs)
        try:
            runs = as_completed([pool.submit(sitting.run) for sitting in sittings])
            for run in tqdm(runs, tr("Marking"), len(work), bar_format=_BAR, disable=not progress):
                run.result()
        finally:
            pool.shutdown(cancel_futures=True)
        return sittings

    def _sitting(self, id: str | None, arranged: Arrangement) -> Sitting:
        sheet, students = arranged.sheet, self.course.students
        accepted, given = [PUBLIC], sheet.blank
        if id:
            own = students[id].variant
            # A notebook from the site or from plsa-teach shows the public numbers.
            personal = any(re.search(r"Variant\(\d+\)", cell.source) for cell in arranged.cells)
            accepted, given = ([own], handout(sheet, own)) if personal else ([own, PUBLIC], given)
        setup = {
            "language": self.course.language,
            "source": str(self.course.source.resolve()),
            "tests": {task.id: (task.test, sorted(task.answers)) for task in sheet.tasks},
            "accepted": accepted,
            "others": [student.variant for student in students.values()],
        }
        return Sitting(arranged.steps(given), setup, self.timeout)

    def _flags(
        self, id: str, sheet: Sheet, sent: Submission, sitting: Sitting, written: dict[str, str]
    ) -> list[str]:
        flags = []
        if sitting.tampered:
            flags.append(tr("changes the checker"))
        if sitting.stopped:
            flags.append(tr("a cell crashed, or was stopped for its time or memory"))
        if sent.handed_to not in ("", id):
            flags.append(tr("the handout of {student}", student=sent.handed_to))
        holders = {student.variant: other for other, student in self.course.students.items()}
        for task in sheet.tasks:
            attempt = sitting.attempts.get(task.id, Attempt())
            cells, private = sitting.history.get(task.id, []), self.course.private_modules
            if used := ", ".join(copies.library_answers(sheet, task, cells, private)):
                flags.append(tr("{id} calls the library's {names}", id=task.id, names=used))
            if attempt.numbers == PUBLIC:
                flags.append(tr("{id} answers the public numbers", id=task.id))
            elif other := holders.get(attempt.numbers):  # type: ignore[arg-type]
                flags.append(tr("{id} answers the numbers of {student}", id=task.id, student=other))
        answers = {task: attempt.code for task, attempt in sitting.attempts.items()}
        if same := ", ".join(copies.copied(sheet, answers, written)):
            flags.append(tr("the worked solution word for word in {ids}", ids=same))
        return flags
