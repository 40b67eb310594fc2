import numpy as np
import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup

import plsa_teach as pt
from plsa_teach.study import groups

NAMES = {"football", "烹饪", "<b>space</b> $a$", "=money"}


def test_names_show_in_every_table(study):
    tables = [study.to_frame().T, study.mixtures(), study.assign("goal"), study.shares("subject")]
    for table in [*tables, pt.hot_word_table(study.corpus, study.model).T]:
        assert set(table.columns) >= NAMES
    shown = BeautifulSoup(study._repr_html_(), "html.parser")
    assert {cell.get_text() for cell in shown.select("tbody th")} == NAMES


def test_a_text_with_no_known_word_gets_no_topic(study):
    with pytest.warns(UserWarning, match="no word left"):
        assigned = study.assign({"a": "The coach and the team", "b": "zebra"})
    assert assigned.loc["a", "main topic"] == "football"
    assert assigned.loc["b"].isna().all()


def test_shares_weigh_documents_by_length_and_skip_blank_labels():
    model = pt.Model(np.eye(2), [[1, 0, 1, 1], [0, 1, 0, 0]], lengths=np.array([3, 1, 5, 0]))
    shares = groups.shares_by(model, ["a", "a", " ", "only an empty document"])
    assert shares.to_dict("index") == {"a": {"z1": 0.75, "z2": 0.25}}


def test_an_unknown_column_lists_the_known_ones(study):
    with pytest.raises(ValueError, match="'subject', 'date'"):
        study.plot_groups("year")


@pytest.mark.parametrize(
    "date", ["2024-03-05", "2024/3/5 18:30", "2024年3月5日", 20240305, pd.Timestamp("2024-03-05")]
)
def test_dates_with_the_year_first(date):
    first, blank = groups.times([date, ""], "day")
    assert (first, blank) == (pd.Timestamp("2024-03-05"), pd.NaT)


@pytest.mark.parametrize("date", ["03/05/2024", "2024-13-01", "yesterday"])
def test_a_doubtful_date_is_refused(date):
    with pytest.raises(ValueError, match="year first"):
        groups.times(["2024-03-05", date], None)


def test_the_period_suits_the_span():
    assert groups.times(["2023-01-15", "2024-12-31"], None)[1] == pd.Timestamp("2024-12-01")
    assert groups.times(["1990", "2005年"], None) == [1990, 2005]
    assert [time.month for time in groups.times(["2024.1", "2024.10"], None)] == [1, 10]


def test_figures_draw_the_study_s_numbers(study):
    k = study.model.topics.index("football")
    panel, hot = study.plot_words(5).figure.axes[k], study.hot_words(5)["football"]
    assert panel.get_title("left") == "football"
    assert [label.get_text() for label in panel.get_yticklabels()] == list(hot)
    assert [bar.get_width() for bar in panel.patches] == list(hot.values())

    months, shares = study.plot_trends("date", "month").figure.axes[k].lines[0].get_data()
    assert len(months) == 5
    assert shares[0] == pytest.approx(study.shares("subject").loc["football", "football"])
    assert f"{100 * shares[0]:.0f}" in [
        t.get_text() for t in study.plot_groups("subject").axes.texts
    ]
    assert study.plot_stability().axes.lines[0].get_xdata().tolist() == [3, 4, 6]


def test_the_workbook_holds_every_mixture_and_no_formula(study, tmp_path):
    study.to_excel(tmp_path / "a.xlsx")
    sheets = pd.read_excel(tmp_path / "a.xlsx", sheet_name=None, index_col=0)
    assert set(sheets["Topics"].index) == NAMES
    mixtures = sheets["Documents"][list(study.model.topics)]
    np.testing.assert_allclose(mixtures, study.model.topic_given_document.T, atol=1e-4)
    assert tuple(sheets["Documents"].text) == study.corpus.texts
    book = openpyxl.load_workbook(tmp_path / "a.xlsx")
    assert "f" not in {cell.data_type for sheet in book for row in sheet for cell in row}


def test_a_workbook_replaces_only_its_like(study, tmp_path):
    study.to_excel(tmp_path / "a.xlsx")
    study.to_excel(tmp_path / "a.xlsx")
    pd.DataFrame({"text": ["mine"]}).to_excel(tmp_path / "a.xlsx")
    with pytest.raises(FileExistsError, match="other work"):
        study.to_excel(tmp_path / "a.xlsx")
    assert pd.read_excel(tmp_path / "a.xlsx").text[0] == "mine"


def test_the_report_stands_alone_and_shows_texts_as_typed(tmp_path):
    texts = ["<script>alert(1)</script> cat dog pet"] * 2 + ["tax bank & loan"] * 2
    study = pt.find_topics(texts, 2).named(["<i>a</i>", "b"])
    study.to_html(tmp_path / "a.html", study.plot_groups(["x", "y", "x", "y"]))
    page = BeautifulSoup((tmp_path / "a.html").read_text(encoding="utf-8"), "html.parser")
    assert not page.select("script, i, link, [href]")
    assert [image["src"][:15] for image in page.select("[src]")] == ["data:image/png;"] * 2
    assert texts[0] in page.get_text()
    assert "<i>a</i>" in page.get_text()
