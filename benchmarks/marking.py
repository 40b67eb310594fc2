"""Marking sheets B and C for a class: plsa-course against plain `nbgrader autograde`."""

import argparse
import csv
import os
import re
import subprocess
import sys
import time
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import nbformat
import openpyxl

from benchmarks.classroom import WRONG, answered

COURSE = "from plsa_teach.course.command import main; main()"
CONFIG = """c = get_config()
c.CourseDirectory.course_id = "plsa"
c.ClearSolutions.code_stub = {"python": "# TODO"}
c.ClearSolutions.text_stub = "✎"
c.Execute.timeout = 120
"""


def run(folder: Path, *arguments: str) -> tuple[float, float]:
    """Seconds on the clock, and of processor time (which Windows does not report)."""
    start, before = time.perf_counter(), os.times()
    subprocess.run([sys.executable, *arguments], cwd=folder, check=True, capture_output=True)
    return time.perf_counter() - start, sum(os.times()[2:4]) - sum(before[2:4])


def hand_in(copies: Path, id: str, target: Path) -> None:
    """A student's notebooks, with about one answer in four wrong."""
    luck = Random(id)
    slips = {name: answer for name, answer in WRONG.items() if luck.random() < 0.25}
    target.mkdir(parents=True)
    for path in copies.glob("*.ipynb"):
        nbformat.write(answered(path, **slips), target / path.name)


def with_plsa_course(folder: Path, ids: list[str]) -> tuple[tuple[float, float], list[int]]:
    (folder / "roster.csv").write_text("id,name\n" + "".join(f"{id},{id}\n" for id in ids))
    new = "new course --roster roster.csv --sheets B C --lang en"
    run(folder, "-c", COURSE, *new.split())
    for id in ids:
        hand_in(folder / "course/handout" / id, id, folder / "sent" / id)
    seconds = run(folder, "-c", COURSE, "mark", "course", "sent")
    headings, *rows = openpyxl.load_workbook(folder / "course/marks.xlsx").worksheets[0].values
    # nbgrader gives no part marks, and C5 is the one exercise that is ever half right here.
    return seconds, [row[-2] - row[headings.index("C5")] % 2 for row in rows]


def with_nbgrader(folder: Path, ids: list[str]) -> tuple[tuple[float, float], list[int]]:
    (folder / "nbgrader_config.py").write_text(CONFIG, encoding="utf-8")
    (folder / "source/homework").mkdir(parents=True)
    for path in (folder / "course/source").glob("*.ipynb"):
        notebook = nbformat.read(path, as_version=4)
        for cell in notebook.cells:  # the hidden test judges again, which would flatter us
            cell.source = re.sub(r"assert judge\(.*", "assert verdict.right", cell.source)
        nbformat.write(notebook, folder / "source/homework" / path.name)
    run(folder, "-m", "nbgrader", "generate_assignment", "homework")
    for id in ids:
        hand_in(folder / "release/homework", id, folder / "submitted" / id / "homework")
    seconds = run(folder, "-m", "nbgrader", "autograde", "homework")
    run(folder, "-m", "nbgrader", "export")
    with (folder / "grades.csv").open(encoding="utf-8", newline="") as file:
        totals = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    return seconds, [totals[id] for id in ids]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=120)
    ids = [f"s{n:03}" for n in range(parser.parse_args().students)]
    with TemporaryDirectory() as folder:
        ours, our_totals = with_plsa_course(Path(folder), ids)
        theirs, their_totals = with_nbgrader(Path(folder), ids)
    assert our_totals == their_totals, "the two disagree on the marks"
    print(f"{len(ids)} students, two sheets each, {os.cpu_count()} cores\n")
    print("| Command | Clock, s | Processor, s |\n|---|--:|--:|")
    print(f"| `plsa-course mark` | {ours[0]:.0f} | {ours[1]:.0f} |")
    print(f"| `nbgrader autograde` | {theirs[0]:.0f} | {theirs[1]:.0f} |")
    print(f"\nplsa-course is {theirs[0] / ours[0]:.1f} times as fast, and gives the same marks.")


if __name__ == "__main__":
    main()
