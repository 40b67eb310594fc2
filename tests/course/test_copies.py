"""The flags that come from reading an answer."""

import pytest
from submitted import B, cell, read

from benchmarks.classroom import RIGHT
from plsa_teach.copying import shipped_notebooks
from plsa_teach.course.copies import copied, library_answers
from plsa_teach.course.sheet import Sheet

SHEET = Sheet(shipped_notebooks() / "en" / "solutions" / B)
WRAPPER = "def m_step(*given):\n    return theirs(*given)"


@pytest.mark.parametrize(
    ("cells", "flagged"),
    [
        (["from plsa_teach import *\ntheirs = m_step", WRAPPER], ["m_step"]),
        (["from plsa_teach import m_step\nfirst = m_step\ntheirs = first", WRAPPER], ["m_step"]),
        (["from plsa_teach import *\ntheirs = m_step", RIGHT["B4"]], []),
        (["from plsa_teach import m_step", RIGHT["B4"]], []),
        ([RIGHT["B4"], "theirs = m_step", WRAPPER], []),
    ],
)
def test_the_librarys_answer_is_recognised_under_another_name(cells, flagged):
    assert library_answers(SHEET, SHEET.tasks[3], cells, set()) == flagged


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_written_answer_from_either_edition_is_recognised(language):
    worked = cell(read(shipped_notebooks() / language / "solutions" / B), "B6-written").source
    written = {"B1-written": "The word says nothing of its topic.", "B6-written": worked}
    assert copied(SHEET, {}, written) == ["B6-written"]
