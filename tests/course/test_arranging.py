"""Sheet D gives several exercises the same variable, so a cell's place decides what it answers."""

from submitted import D, cell, content, pasted, place, read

from plsa_teach.copying import shipped_notebooks
from plsa_teach.course.folder import Course, Student
from plsa_teach.course.marking import Marker, Results
from plsa_teach.course.sheet import Sheet
from plsa_teach.course.submissions import notebook

EDITION = shipped_notebooks() / "en"


def test_an_answer_counts_for_its_own_exercise_alone(tmp_path):
    sheet, work = Sheet(EDITION / "solutions" / D), read(EDITION / "exercises" / D)
    step = cell(sheet.source, "D11-answer").source
    # D9 is moved below D10, whose own answer is not Python. D6 is typed in a copy of D4's cell.
    cell(work, "D9-answer").source, cell(work, "D10-answer").source = step, "def mended_step(:"
    work.cells.insert(place(work, "D10"), work.cells.pop(place(work, "D9-answer")))
    work.cells[place(work, "D6-answer")] = pasted(work, "D4-answer", "faulty = [2, 5]")
    cell(work, "D3-answer").source = "mended = misspelt"
    # D1's answer is in a copy at the very end, and D2's in a new cell with a copy of its check.
    work.cells.append(pasted(work, "D1-answer", cell(sheet.source, "D1-answer").source))
    work.cells.append(pasted(work, "D1-answer", cell(sheet.source, "D2-answer").source))
    work.cells.append(pasted(work, "D2", cell(work, "D2").source))

    course, results = Course(tmp_path, "en", students={"7": Student("", 0)}), Results()
    Marker(course, [sheet], timeout=300, jobs=1).mark([notebook("7", content(work))], results)
    attempts = results.marked["7"][sheet.name].attempts
    assert {id for id, attempt in attempts.items() if attempt.share} == {"D1", "D2", "D6", "D9"}
    assert not attempts["D3"].attempted
    assert attempts["D3"].mistakes == ["code raised an error"]
    assert attempts["D10"].error.startswith("SyntaxError")
