import openpyxl
import pandas as pd
import pytest

import plsa_teach as pt
from plsa_teach.views.frames import Frame
from plsa_teach.views.workbook import workbook

TEXTS = ["=) nice", "=1+1", "{=A1}", "#N/A", "https://example.org/a", "007"]


def cells(path):
    return [cell for row in openpyxl.load_workbook(path).active.iter_rows() for cell in row]


@pytest.mark.parametrize("engine", [None, "openpyxl"])
def test_text_stays_text_in_cells_and_labels(tmp_path, engine):
    frame = Frame({"=x": TEXTS, "n": range(6)}, pd.Index(TEXTS, name="=name"))
    frame.to_excel(tmp_path / "a.xlsx", engine=engine)
    written = cells(tmp_path / "a.xlsx")
    assert [cell.value for cell in written[:6]] == ["=name", "=x", "n", "=) nice", "=) nice", 0]
    assert [cell.value for cell in written[4::3]] == TEXTS
    assert {cell.data_type for cell in written} == {"s", "n"}
    assert not any(cell.hyperlink for cell in written)


def test_search_results_with_a_smiley_and_a_control_character(tmp_path):
    corpus = pt.count_words(["=) nice\x07 film", "dull book"])
    hits = pt.search("film", corpus, pt.fit(corpus, 2).model, n=1)
    hits.round(2).to_excel(tmp_path / "a.xlsx", engine="openpyxl")
    last = cells(tmp_path / "a.xlsx")[-1]
    assert (last.value, last.data_type) == ("=) nice  film", "s")


def test_a_formula_of_the_user_s_own_on_the_same_sheet_is_kept(tmp_path):
    with pd.ExcelWriter(tmp_path / "a.xlsx", engine="openpyxl") as writer:
        writer.book.create_sheet("Sheet1")["A1"] = "=2*2"
        Frame({"a": ["=)"]}).to_excel(writer, startrow=1, index=False)
    assert [cell.data_type for cell in cells(tmp_path / "a.xlsx")] == ["f", "s", "s"]


def test_a_workbook_keeps_text_numbers_and_blanks_apart(tmp_path):
    rows = [["=a", "n"], *([text, 0.5] for text in TEXTS), ["a\0\ud800" + "b" * 40_000, None]]
    (tmp_path / "a.xlsx").write_bytes(workbook({"话题": rows}))
    written = cells(tmp_path / "a.xlsx")
    assert [cell.value for cell in written[::2]] == ["=a", *TEXTS, "a  " + "b" * 32_764]
    assert {cell.data_type for cell in written[::2]} == {"s"}
    assert [cell.value for cell in written[3::2]] == [0.5] * 6 + [None]
