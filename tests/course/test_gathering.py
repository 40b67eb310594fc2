"""Rosters as registries export them, and submissions as platforms deliver them."""

import io
from zipfile import ZipFile

import pytest
from nbformat.v4 import new_code_cell, new_notebook
from submitted import content, zipped

from plsa_teach.course import submissions
from plsa_teach.course.folder import Student
from plsa_teach.course.roster import read_roster
from plsa_teach.course.submissions import Submission, gather, owners

NOTEBOOK = content(new_notebook(cells=[new_code_cell("x = '答'")]))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_a_roster_with_a_title_more_columns_and_a_note(tmp_path, encoding):
    path = tmp_path / "名单.csv"
    table = (
        "统计学习方法点名册,,,\r\n课程号,0421,教师,王老师\r\n序号,姓 名,学号,班级\r\n"
        "1,张三,00123,计算机一班\r\n2,欧阳娜,2023X07 ,计算机二班\r\n,,,\r\n共两人,,,\r\n"
    )
    path.write_bytes(table.encode(encoding))
    assert read_roster(path) == {"00123": "张三", "2023X07": "欧阳娜"}


@pytest.mark.parametrize(
    ("table", "complaint"),
    [
        ("Student ID,Name\ns1,Ada\nS1,Bo", "Two students"),
        ("id,name\n2.02301E+11,Ada", "in full"),
        ("id,name\n../up,Ada", "letters and digits"),
        ("id,name\n1,Ada\n,Bo", "The id of Bo"),
        ("number,who\n1,Ada", "under the headings"),
    ],
)
def test_a_roster_that_would_lose_a_student_is_refused(tmp_path, table, complaint):
    (tmp_path / "class.csv").write_text(table)
    with pytest.raises(ValueError, match=complaint):
        read_roster(tmp_path / "class.csv")


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_notebooks_are_found_by_content_in_nested_zips(tmp_path, encoding):
    inner = {
        "作业\\答案.txt": b"\xef\xbb\xbf" + NOTEBOOK,
        "__MACOSX/._答案.txt": b"litter",
        ".ipynb_checkpoints/old.ipynb": NOTEBOOK,
    }
    (tmp_path / "all.zip").write_bytes(zipped({"张三.zip": zipped(inner, encoding)}, encoding))
    (found,) = gather(tmp_path / "all.zip")
    assert found.path == "all.zip/张三.zip/作业/答案.txt"
    assert found.cells[0].source == "x = '答'"


def test_a_bad_file_is_reported_and_the_rest_are_read(tmp_path, monkeypatch):
    monkeypatch.setattr(submissions, "MAX_MEGABYTES", 1)
    deep = NOTEBOOK
    for _ in range(6):
        deep = zipped({"more.zip": deep})
    archive = io.BytesIO()
    with ZipFile(archive, "w") as file:
        file.writestr("one.ipynb", NOTEBOOK)
    files = {
        "bomb.zip": zipped({"huge.ipynb": b" " * 2**21}),
        "corrupt.zip": archive.getvalue().replace(b"cells", b"sells"),
        "deep.zip": deep,
        "long.ipynb": content(new_notebook(cells=[new_code_cell("x" * 500_001)])),
        "nested.ipynb": b"[" * 100_000,
        "odd.ipynb": b'{"cells": [7]}',
        "right.ipynb": NOTEBOOK,
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    found = gather(tmp_path)
    reasons = ["larger than", "damaged", "neither", "more than", "neither", "neither", ""]
    for submission, reason in zip(found, reasons, strict=True):
        assert reason in submission.problem
        assert bool(submission.cells) == (not reason)


@pytest.mark.parametrize(
    ("path", "handed_to", "owner"),
    [
        ("hw 2/20230012_作业.ipynb", "", "20230012"),
        ("hw 2/学号2023001作业.ipynb", "", "2023001"),
        ("hw 2/张伟明.ipynb", "", "20230012"),
        ("hw 2/Ada Byron_1_assignsubmission_file/B.ipynb", "", "1"),
        ("hw 2/Ada Byron_2_assignsubmission_file/B.ipynb", "2023001", "1"),
        ("hw 2/2023001/20230012.ipynb", "20230012", "2023001"),
        ("hw 2/B (1).ipynb", "2023001", "2023001"),
        ("hw 2/ada_byron_B.ipynb", "2", "1"),
        ("hw 2/AdaByron.ipynb", "", "1"),
        ("hw 2/adabyronson.ipynb", "", None),
        ("hw 2/张伟.ipynb", "2", "2"),
    ],
)
def test_whose_a_notebook_is(path, handed_to, owner):
    names = {"1": "Ada Byron", "2": "张伟", "2023001": "张伟", "20230012": "张伟明"}
    students = {id: Student(name, 0) for id, name in names.items()}
    sent = [Submission(path, handed_to=handed_to), Submission("hw 2/nobody.ipynb")]
    assert owners(sent, students) == [owner, None]


def test_a_zip_named_after_a_student_is_theirs_unless_it_holds_a_class():
    students = {"001": Student("张三", 0), "002": Student("李四", 1), "003": Student("王五", 2)}
    sent = [Submission("张三.zip/a.ipynb", handed_to="002"), Submission("张三.zip/b.ipynb")]
    assert owners(sent, students) == ["001", "001"]
    assert owners([*sent, Submission("张三.zip/王五.ipynb")], students) == ["002", None, "003"]
