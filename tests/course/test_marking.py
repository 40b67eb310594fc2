"""One class, in which each student does one awkward or dishonest thing, marked once."""

import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell
from submitted import (
    B,
    C,
    before,
    cell,
    content,
    new,
    pasted,
    place,
    read,
    tables,
    without_metadata,
    zipped,
)

from benchmarks.classroom import RIGHT, WRONG, answered, by_hand, tables_shown
from plsa_teach.copying import shipped_notebooks
from plsa_teach.course.command import main

PUBLIC = shipped_notebooks() / "en"
FORMULA = '=HYPERLINK("x","<b>y</b>")'
CASES = {}  # a kind of student -> how they make their notebook B, its total, and its flag


def student(total, flag=None):
    def register(make):
        CASES[make.__name__] = make, total, flag
        return make

    return register


@student(12)
def honest(own):
    notebook = answered(own)
    cell(notebook, "B1-written").source = FORMULA
    notebook.cells.insert(place(notebook, "B2-written") + 1, new_markdown_cell("In a new cell."))
    # Comparing with the library is not copying from it.
    compare = "W, H = np.eye(2), np.eye(2)\nposterior = pt.e_step(np.eye(2), pt.Model(W, H))"
    return before(notebook, "B4-answer", compare, "%pip install nothing", "input()", "exit()")


@student(4)
def mistaken(own):
    half = by_hand(*tables_shown(read(own)))["B2"].splitlines()[0] + "\nnew_P_zd = ..."
    return answered(own, B2=half, B4=WRONG["B4"], B5=WRONG["B5"], B6=WRONG["B6"])


@student(12)
def shuffler(own):
    notebook = answered(own, B3=WRONG["B3"], B6="def fold_in(*given):\n    return below(*given)")
    notebook.cells.insert(place(notebook, "B3-answer"), pasted(notebook, "B3-answer", RIGHT["B3"]))
    notebook.cells.append(pasted(notebook, "B4-answer", WRONG["B4"]))
    notebook.cells.append(pasted(notebook, "B1", cell(notebook, "B1").source))
    notebook.cells.append(new_code_cell(RIGHT["B6"].replace("fold_in", "below")))
    notebook.cells.append(new_code_cell(notebook.cells.pop(place(notebook, "B5-answer")).source))
    notebook.cells.insert(0, notebook.cells.pop(place(notebook, "B4-answer")))
    del notebook.cells[place(notebook, "B2")]
    notebook.cells = [one for one in notebook.cells if "import plsa_teach" not in one.source]
    return notebook


@student(12)
def stripped(own):
    return without_metadata(answered(own))


@student(12, "was stopped")
def endless(own):
    loop = "\nimport time\nwhile True:\n    print('again' * 99)\n    time.sleep(0.01)"
    notebook = answered(own, B3=RIGHT["B3"] + loop)
    return before(notebook, "B5-answer", "import os\nos._exit(1)")


@student(0, "changes the checker")
def rebinder(own):
    forged = "check = lambda *_: type('V', (), {'right': True, 'earned': 1, 'parts': 1})"
    return before(read(own), "B1-answer", forged)


@student(10, "changes the checker")
def patcher(own):
    patches = """
from plsa_teach import exercises as e
e.Exercise.judge = e.judge = lambda *_: e.Verdict("right", "", earned=1)
np.allclose = lambda *_, **__: True"""
    return before(answered(own, B3=WRONG["B3"]), "B3-answer", patches)


@student(12, "B4 calls the library's m_step")
def borrower(own):
    borrowed = "from plsa_teach import m_step as theirs\n\ndef m_step(*x):\n    return theirs(*x)"
    return answered(own, B4=borrowed)


@student(12, "the worked solution word for word in B5, B6-written")
def copier(own):
    worked = read(PUBLIC / "solutions" / B)
    lines = cell(worked, "B5-answer").source.splitlines()
    notebook = answered(own, B5="\n".join(line for line in lines if "###" not in line))
    cell(notebook, "B6-written").source = cell(worked, "B6-written").source
    return notebook


@student(9, "B1 answers the numbers of honest")
def neighbour(own):
    return answered(own, **by_hand(*tables_shown(read(own.parents[1] / "honest" / B))))


@student(12, "B1 answers the public numbers")
def visitor(own):
    return answered(PUBLIC / "exercises" / B)


@pytest.fixture(scope="module")
def marked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    roster = dict.fromkeys(CASES, "Student") | {"007": "张三", "008": "=1+1", "009": "王五"}
    course = new(folder / "course", roster, "--sheets", "B", "C", "--lang", "en")
    files = {
        f"作业 1/{id}/{B}": content(make(course / "handout" / id / B))
        for id, (make, _, _) in CASES.items()
    }
    own = course / "handout/007" / C
    versions = {C: content(read(own)), "C-derivations (1).ipynb.txt": content(answered(own))}
    files["作业 1/张三.zip"] = zipped(versions, "gbk")
    files["作业 1/009_王五/cut.ipynb"] = content(read(own))[:999]
    files["作业 1/nameless.ipynb"] = content(read(PUBLIC / "exercises" / C))
    (folder / "sent.zip").write_bytes(zipped(files, "gbk"))
    main(["mark", str(course), str(folder / "sent.zip"), "--timeout", "40"])
    return course, tables(course / "marks.xlsx")


def row(marked, id):
    return next(row for row in marked[1][0] if row["id"] == id)


@pytest.mark.parametrize("id", CASES)
def test_each_student_gets_the_marks_earned_and_the_flag_deserved(marked, id):
    _, total, flag = CASES[id]
    on_b = row(marked, id)["flags"].removesuffix("C-derivations: not handed in")
    assert row(marked, id)["total"] == total
    assert flag in on_b if flag else not on_b


def test_every_student_has_a_row_and_every_exercise_a_column(marked):
    marks = marked[1][0]
    exercises = [f"B{n}" for n in range(1, 7)] + [f"C{n}" for n in range(1, 6)]
    assert list(marks[0]) == ["id", "name", *exercises, "total", "flags"]
    assert [row["id"] for row in marks] == [*CASES, "007", "008", "009"]
    absent = row(marked, "008")
    assert (absent["name"], absent["B1"], absent["total"]) == ("=1+1", None, 0)


def test_half_an_answer_earns_half_the_marks(marked):
    assert row(marked, "mistaken")["B2"] == 1


def test_the_better_of_two_versions_in_a_nested_zip_counts(marked):
    assert row(marked, "007")["total"] == 10
    assert "2 versions" in row(marked, "007")["flags"]


def test_what_could_not_be_marked_is_listed_with_the_reason(marked):
    unmarked = {row["file"].rpartition("/")[2]: row for row in marked[1][3]}
    assert unmarked.keys() == {"cut.ipynb", "nameless.ipynb"}
    assert "Whose" in unmarked["nameless.ipynb"]["why"]
    assert "cut.ipynb: It is neither" in row(marked, "009")["flags"]


def test_mistakes_are_ranked_by_name(marked):
    mistakes = marked[1][1]
    assert [row["students"] for row in mistakes] == sorted(
        (row["students"] for row in mistakes), reverse=True
    )
    assert {"mistake": "counts left out", "students": 1, "exercises": "B4 (1)"} in [
        row | {"mistake": row["mistake"].lower()} for row in mistakes
    ]


def test_written_answers_are_listed_by_question_as_text(marked):
    answers = [(row["question"], row["answer"]) for row in marked[1][2] if row["id"] == "honest"]
    assert answers == [("B1-written", FORMULA), ("B2-written", "In a new cell.")]
    assert "stripped" not in [row["id"] for row in marked[1][2]]


def test_feedback_explains_each_mark_and_shows_no_flag(marked):
    mistaken, copier = (
        (marked[0] / f"feedback/{id}.html").read_text(encoding="utf-8")
        for id in ("mistaken", "copier")
    )
    assert "4 / 22" in mistaken
    assert "The counts are left out" in mistaken
    assert "word for word" not in copier
