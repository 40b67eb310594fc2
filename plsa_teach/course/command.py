"""The plsa-course command. nbgrader is imported late: `exam` and `--help` work without it."""

import argparse
import os
import secrets
import sys
from collections.abc import Sequence
from importlib.util import find_spec
from pathlib import Path

from plsa_teach.command import system_language, tolerate_any_output
from plsa_teach.copying import shipped_notebooks, write_whole
from plsa_teach.course.exam import exam
from plsa_teach.course.folder import RECORD, Course
from plsa_teach.course.roster import read_roster
from plsa_teach.course.submissions import gather
from plsa_teach.language import LANGUAGES, set_language, tr
from plsa_teach.messages import some

TIMEOUT = 30  # seconds for a cell, as in nbgrader
JOBS = min(os.cpu_count() or 1, 7) + 1  # one to spare, as a kernel idles while it starts and stops


def main(arguments: Sequence[str] | None = None) -> None:
    tolerate_any_output()
    set_language(system_language())
    options = _parser().parse_args(arguments)
    if options.run is not _exam and not find_spec("nbgrader"):
        sys.exit(tr('This needs nbgrader. Install it with `pip install "nbgrader>=0.9.5"`.'))
    try:
        options.run(options)
    except (ValueError, OSError) as error:
        sys.exit(str(error))
    except KeyboardInterrupt:
        sys.exit(tr("Stopped. It is safe to run the command again."))


def _new(options: argparse.Namespace) -> None:
    from plsa_teach.course.handouts import hand_out
    from plsa_teach.course.marking import Marker
    from plsa_teach.course.sheet import read_sheets

    if (options.course / RECORD).exists():
        course = Course.open(options.course)
    else:
        course = Course(options.course, options.lang or system_language())
    set_language(course.language)
    if options.lang not in (None, course.language):
        raise ValueError(tr("This course is in another language. Choose a new folder."))
    if options.roster:
        course.enrol(read_roster(options.roster))
    elif not course.students:
        raise ValueError(tr("A new course needs its class list: give --roster FILE."))
    for path in (shipped_notebooks() / course.language / "solutions").glob("*.ipynb"):
        if path.name[0] in options.sheets and not (course.source / path.name).exists():
            write_whole(course.source / path.name, path.read_bytes())
    sheets = read_sheets(course.source)
    Marker(course, sheets, TIMEOUT, JOBS).try_solutions()
    try:
        course.save()  # the key first: without it, a handout could not be marked
        for name in hand_out(course, sheets):
            print(tr("Kept {path}, which has been changed or is open.", path=course.path / name))
    finally:
        course.save()
    message = tr(
        "The handouts are in {path} (students: {students}, sheets: {sheets}). "
        "Give each student their own folder, and keep the rest of the course to yourself.",
        path=course.path / "handout",
        students=len(course.students),
        sheets=len(sheets),
    )
    print(message)


def _mark(options: argparse.Namespace) -> None:
    from plsa_teach.course.marking import Marker, Results
    from plsa_teach.course.reports import feedback, marks_workbook
    from plsa_teach.course.sheet import read_sheets

    course = Course.open(options.course)
    set_language(course.language)
    sheets, results = read_sheets(course.source), Results.earlier(course)
    submissions = gather(options.submissions.resolve())
    if not submissions:
        raise ValueError(tr("{path} is empty.", path=options.submissions))
    marker = Marker(course, sheets, options.timeout, options.jobs)
    marker.try_solutions()
    fresh = {work.path for work in marker.mark(submissions, results)}
    course = Course.open(options.course)  # students may have been added meanwhile
    try:
        results.save(course)
        for id, sent in results.marked.items():
            page = feedback(f"{id} {course.students[id].name}", sheets, sent)
            course.write_beside(f"feedback/{id}", ".html", page)
        path = course.write_beside("marks", ".xlsx", marks_workbook(course, sheets, results))
    finally:
        course.save()
    if names := [name.partition("/")[2] or name for name in results.unmarked]:
        print(tr("Not marked: {files}. The workbook's last sheet says why.", files=some(names)))
    earlier = [id for id, sent in results.marked.items() if {w.path for w in sent.values()} - fresh]
    if earlier:
        print(tr("Marks from an earlier run still stand for {ids}.", ids=some(earlier)))
    if path.name != "marks.xlsx":
        print(tr("Kept {path}, which has been changed or is open.", path="marks.xlsx"))
    message = tr(
        "Notebooks marked: {n}. Students with work: {sent} of {students}. "
        "The marks are in {path}, and the feedback is in {feedback}.",
        n=len(fresh),
        sent=len(results.marked),
        students=len(course.students),
        path=path,
        feedback=course.path / "feedback",
    )
    print(message)


def _exam(options: argparse.Namespace) -> None:
    set_language(options.lang or system_language())
    seed = secrets.randbelow(10**6) if options.seed is None else options.seed
    files = {options.folder / name: page for name, page in exam(options.variants, seed).items()}
    for path, page in files.items():
        if path.exists() and path.read_bytes() != page:
            raise ValueError(tr("{path} is there already. Choose a new folder.", path=path))
    for path, page in files.items():
        write_whole(path, page)
        print(path)
    print(tr("Print these from a browser. --seed {seed} makes the same exam again.", seed=seed))


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(tr("give a whole number, 1 or more"))
    return int(text)


def _parser() -> argparse.ArgumentParser:
    about = tr("Hand out the PLSA exercises to a class, mark them, and set an exam question.")
    parser = argparse.ArgumentParser(prog="plsa-course", description=about)
    commands = parser.add_subparsers(required=True)
    language = tr("English or Chinese (default: your system's language)")

    new = commands.add_parser("new", help=tr("make a course, or add students or sheets to one"))
    new.set_defaults(run=_new)
    add = new.add_argument
    add("course", metavar="COURSE", type=Path, help=tr("the course's folder"))
    add("--roster", metavar="FILE", type=Path, help=tr("a table of ids and names"))
    letters = {"nargs": "+", "type": str.upper, "choices": list("ABCDEF"), "default": []}
    add("--sheets", help=tr("the sheets to set"), **letters)  # type: ignore[arg-type]
    add("--lang", choices=LANGUAGES, help=language)

    mark = commands.add_parser("mark", help=tr("mark submissions, which runs the students' code"))
    mark.set_defaults(run=_mark)
    add = mark.add_argument
    add("course", metavar="COURSE", type=Path, help=tr("the course's folder"))
    add("submissions", metavar="SUBMISSIONS", type=Path, help=tr("a folder or a zip"))
    add("--timeout", type=_positive, default=TIMEOUT, help=tr("seconds for a cell (%(default)s)"))
    add("--jobs", type=_positive, default=JOBS, help=tr("notebooks at a time (%(default)s)"))

    paper = commands.add_parser("exam", help=tr("make printable variants of an exam question"))
    paper.set_defaults(run=_exam)
    add = paper.add_argument
    where = tr("where to write them (%(default)s)")
    add("folder", metavar="FOLDER", nargs="?", type=Path, default=Path("exam"), help=where)
    add("--variants", type=_positive, default=4, help=tr("how many (%(default)s)"))
    add("--seed", type=int, help=tr("the same seed gives the same exam"))
    add("--lang", choices=LANGUAGES, help=language)
    return parser
