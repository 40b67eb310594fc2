"""Follow the teaching guides, with the commands and code that they give."""

import csv
import re
import shlex
import subprocess
import sys
from pathlib import Path
from runpy import run_path

import numpy as np
import pytest
from nbformat.v4 import new_code_cell, new_notebook
from submitted import C, before, cell, read, save, tables

import plsa_teach as pt
from benchmarks.classroom import WRONG, answered
from plsa_teach import exercises
from plsa_teach.copying import shipped_notebooks
from plsa_teach.course.command import main
from plsa_teach.views.workbook import workbook
from plsa_teach.widgets import stepper

DOCS = Path(__file__).parents[2] / "docs"
GUIDES = {
    language: (DOCS / name).read_text(encoding="utf-8")
    for language, name in (("en", "teaching.md"), ("zh", "teaching.zh.md"))
}


def block(language, holding):
    found = re.findall(r"^```\w+\n(.*?)^```", GUIDES[language], re.DOTALL | re.MULTILINE)
    return next(code for code in found if holding in code)


def run(commands):
    for program, *arguments in map(shlex.split, commands.splitlines()):
        if program == "plsa-course":
            main(arguments)
        else:
            subprocess.run([sys.executable, "-m", program, *arguments], check=True)


def private_exercise(language, folder):
    """The guide's own example, with a second test that is a plain assertion."""

    def graded(source, id, **role):
        plain = {"schema_version": 3, "grade": False, "solution": False, "locked": False}
        return new_code_cell(source, metadata={"nbgrader": plain | {"grade_id": id} | role})

    certain = "assert perplexity(*[np.ones((1, 1))] * 3) == 1"
    cells = [
        new_code_cell("import numpy as np"),
        graded(block(language, "BEGIN SOLUTION"), "P-answer", solution=True),
        graded(block(language, "BEGIN HIDDEN"), "P1", grade=True, points=3),
        graded(certain, "P2", grade=True, points=1),
    ]
    notebook = new_notebook(cells=cells)
    notebook.nbformat_minor = 4  # as older editors save it, without cell ids
    for one in notebook.cells:
        del one["id"]
    save(notebook, folder / "private.ipynb")
    (folder / "my_checks.py").write_text(block(language, "Slip("), encoding="utf-8")


def with_perplexity(path, sign):
    notebook = read(path)
    cell(notebook, "P-answer").source = f"""
def perplexity(n, W, H):
    return np.exp({sign}(n * np.log(W @ H + (n == 0))).sum() / n.sum())"""
    return notebook


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_a_chinese_course_with_a_private_exercise():
    make, mark = block("zh", "plsa-course new").splitlines()
    roster = [["学号", "姓名"], ["01", "张三"], ["02", "李四"]]
    Path("class.xlsx").write_bytes(workbook({"名单": roster}))
    private_exercise("zh", Path("course/source"))
    run(make)
    handed_out = [path for path in Path("course/handout").rglob("*") if path.is_file()]
    assert {path.suffix for path in handed_out} == {".ipynb"}
    assert not re.search("my_checks|np.exp", str(read("course/handout/01/private.ipynb")))

    for id, sign in (("01", "-"), ("02", "")):
        notebook = with_perplexity(f"course/handout/{id}/private.ipynb", sign)
        save(notebook, Path("sent", f"作业{sign}.ipynb"))
    run(mark.replace("submissions.zip", "sent"))
    marks, mistakes, _ = tables("course/marks.xlsx")
    assert [(row["学号"], row["P1"], row["P2"], row["总分"]) for row in marks] == [
        ("01", 3, 1, 4),
        ("02", 0, 1, 1),
    ]
    assert mistakes == [{"错误": "符号不对", "人数": 1, "题目": "P1 (1)"}]
    assert "指数漏掉了负号" in Path("course/feedback/02.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("old", "new", "complaint"),
    [
        ("np.exp(-", "np.exp(", "P1 .* fails its own check. The exponent"),
        ("import numpy as np", "import numpy as np, my_checks", "imports my_checks"),
    ],
)
def test_a_private_exercise_that_cannot_work_is_not_handed_out(old, new, complaint):
    private_exercise("en", Path("course/source"))
    path = Path("course/source/private.ipynb")
    path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))
    Path("class.csv").write_text("id,name\n1,Ada\n")
    with pytest.raises(SystemExit, match=complaint):
        run("plsa-course new course --roster class.csv")
    assert not Path("course/handout").exists()


def test_plain_nbgrader_marks_and_a_rebound_check_earns_nothing():
    edition, source = shipped_notebooks() / "en", Path("source/homework")
    Path("nbgrader_config.py").write_text(block("en", "get_config"), encoding="utf-8")
    save(read(edition / "solutions" / C), source / C)
    private_exercise("en", source)
    run(block("en", "generate_assignment"))
    released = Path("release/homework")
    assert sorted(path.name for path in released.iterdir()) == [C, "private.ipynb"]
    assert [one.source for one in read(released / C).cells] == [
        one.source for one in read(edition / "exercises" / C).cells
    ]

    forged = "check = judge = lambda *_: type('V', (), {'right': True})"
    save(before(read(released / C), "C1-answer", forged), Path("submitted/forger/homework", C))
    honest = Path("submitted/honest/homework")
    save(answered(released / C, C1=WRONG["C1"]), honest / C)
    save(with_perplexity(released / "private.ipynb", "-"), honest / "private.ipynb")
    run(block("en", "autograde h"))
    with Path("grades.csv").open(encoding="utf-8", newline="") as file:
        marks = {row["student_id"]: float(row["score"]) for row in csv.DictReader(file)}
    assert marks == {"forger": 0, "honest": 13}
    assert Path("feedback/honest/homework", C).with_suffix(".html").exists()
    assert not list(Path("feedback").rglob("my_checks*"))


@pytest.mark.parametrize("language", GUIDES)
def test_the_blackboard_example_is_the_slides_and_answers_no_exercise(language):
    setting, call = block(language, "stepper(").splitlines()
    lesson = {"pt": pt, "stepper": stepper}
    exec(setting, lesson)
    shown, slides = eval(call, lesson), run_path(str(DOCS.parent / "slides" / "prelude.py"))
    assert (shown.corpus.to_array() == slides["corpus"].to_array()).all()
    assert all(map(np.allclose, shown.model.tables, slides["start"].tables))
    shares = pt.e_step(shown.corpus, shown.model)[:, :, 0]
    new_tables = pt.em_step(shown.corpus, shown.model).tables
    assert exercises.judge("e_step_by_hand", shares).status == "wrong"
    assert exercises.judge("m_step_by_hand", *new_tables).earned == 0


@pytest.mark.parametrize("language", GUIDES)
def test_the_exam_command_and_the_table_of_sheets(language):
    run(block(language, "plsa-course exam"))
    assert f'lang="{language}"' in Path("exam/questions.html").read_text(encoding="utf-8")
    for path in shipped_notebooks().glob(f"{language}/solutions/*.ipynb"):
        points = [one.metadata.get("nbgrader", {}).get("points") for one in read(path).cells]
        marks = list(filter(None, points))
        assert f"{path.name}) | {len(marks)} | {sum(marks)} |" in GUIDES[language]
