from fractions import Fraction

import pytest
from bs4 import BeautifulSoup

from benchmarks.classroom import by_hand
from plsa_teach.course.command import main


def pages(path):
    return BeautifulSoup(path.read_bytes(), "html.parser").select("section")


def given(page):
    return [
        [[Fraction(cell.text) for cell in row.select("td")[1:]] for row in table.select("tr")[1:]]
        for table in page.select("table")[:3]
    ]


@pytest.mark.parametrize("language", ["en", "zh"])
def test_each_solution_answers_its_own_question_in_small_fractions(tmp_path, language):
    main(["exam", str(tmp_path), "--variants", "30", "--lang", language])
    questions, solutions = pages(tmp_path / "questions.html"), pages(tmp_path / "solutions.html")
    assert len({str(given(page)) for page in questions}) == 30
    for question, solution in zip(questions, solutions, strict=True):
        worked = {}
        exec("\n".join(by_hand(*given(question)).values()), {}, worked)
        expected = [entry for table in worked.values() for row in table for entry in row]
        assert [bold.text for bold in solution.select("b")] == expected
        assert max(Fraction(entry).denominator for entry in expected) <= 30
        assert len(question.select("table")) == 3


def test_a_seed_repeats_an_exam_and_another_exam_never_replaces_it(tmp_path):
    main(["exam", str(tmp_path), "--seed", "1"])
    printed = (tmp_path / "solutions.html").read_bytes()
    main(["exam", str(tmp_path), "--seed", "1"])
    with pytest.raises(SystemExit, match="there already"):
        main(["exam", str(tmp_path), "--seed", "2"])
    assert (tmp_path / "solutions.html").read_bytes() == printed
