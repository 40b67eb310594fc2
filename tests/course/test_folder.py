"""Running the commands again never loses work."""

import json
import shutil
from pathlib import Path

import openpyxl
import pytest
from submitted import B, new, read, tables

from benchmarks.classroom import tables_shown
from plsa_teach.course import folder
from plsa_teach.course.command import main
from plsa_teach.course.folder import Course


def files(path):
    return {file: file.read_bytes() for file in path.rglob("*") if file.is_file()}


def test_a_longer_roster_adds_handouts_and_keeps_all_else(tmp_path, capsys):
    course = new(
        tmp_path / "course", {"001": "张三", "002": "李四"}, "--sheets", "b", "--lang", "zh"
    )
    (course / "handout/002" / B).write_text("my own edit")
    earlier = files(course / "handout")
    new(course, {"000": "王五", "002": "李四", "001": "张三"}, "--sheets", "B")
    assert earlier.items() < files(course / "handout").items()
    assert str(course / "handout/002" / B) in capsys.readouterr().out

    first, late = (read(course / "handout" / id / B) for id in ("001", "000"))
    assert tables_shown(first) != tables_shown(late)
    assert "001 张三" in first.cells[0].source
    for secret in (Course.open(course).key, "SOLUTION", "HIDDEN", "judge(", ".ipynb)"):
        assert secret not in json.dumps(first)
    with pytest.raises(SystemExit, match="另一种语言"):
        main(["new", str(course), "--lang", "en"])


def test_a_full_class_has_no_two_students_with_the_same_numbers(tmp_path):
    roster = {str(n): "" for n in range(600)}
    course, again = Course(tmp_path, "en", "key"), Course(tmp_path, "en", "key")
    course.enrol(roster)
    again.enrol(roster)
    assert len({student.variant for student in course.students.values()}) == 600
    assert course.students == again.students
    with pytest.raises(ValueError, match="at most"):
        course.enrol({str(n): "" for n in range(9999)})


@pytest.fixture
def stored(tmp_path):
    """A course as version 1 stores it. Student 001 is marked, and 002's notebook is in late/."""
    return Path(shutil.copytree(Path(__file__).with_name("version_1"), tmp_path / "course"))


def totals(path):
    return {row["id"]: row["total"] for row in tables(path)[0]}


def test_late_work_joins_a_version_1_course_and_typed_marks_are_kept(stored, capsys):
    command, marks = ["mark", str(stored), str(stored / "late")], stored / "marks.xlsx"
    sent = files(stored / "late")
    main(command)
    # 002 has the marks only while the variant's number still means the same numbers.
    assert totals(marks) == {"001": 1, "002": 1}
    assert tables(marks)[3][0]["file"] == "sent/002.rar"
    assert "still stand for 001." in capsys.readouterr().out

    workbook = openpyxl.load_workbook(marks)
    workbook.worksheets[0]["D2"] = 0.5
    workbook.save(marks)
    main(command)
    assert totals(marks) == {"001": 0.5, "002": 1}
    assert totals(stored / "marks-2.xlsx") == {"001": 1, "002": 1}
    assert files(stored / "late") == sent


def test_a_file_is_replaced_unless_excel_has_it_open(stored, monkeypatch):
    course, write_whole = Course.open(stored), folder.write_whole
    course.write_beside("marks", ".xlsx", b"first")
    assert course.write_beside("marks", ".xlsx", b"second").name == "marks.xlsx"

    def locked(path, content):
        if path.name == "marks.xlsx":
            raise PermissionError(13, "in use")
        write_whole(path, content)

    monkeypatch.setattr(folder, "write_whole", locked)
    assert course.write_beside("marks", ".xlsx", b"third").name == "marks-2.xlsx"
    assert (stored / "marks.xlsx").read_bytes() == b"second"


@pytest.mark.parametrize(
    ("record", "complaint"),
    [('{"version": 2}', "newer"), ("{", "damaged"), ('{"version": 1}', "damaged")],
)
def test_a_record_that_cannot_be_read_is_left_alone(stored, record, complaint):
    (stored / "course.json").write_text(record)
    with pytest.raises(SystemExit, match=complaint):
        main(["new", str(stored)])
    assert (stored / "course.json").read_text() == record
