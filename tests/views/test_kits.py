from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

import plsa_teach as pt
from plsa_teach.views.canvas import Canvas
from plsa_teach.views.style import brief, shortened, text_width
from plsa_teach.views.tables import Cell, label, table, top_word_cells


@given(st.text())
def test_any_label_leaves_the_drawing_valid(words):
    canvas = Canvas(100, 100)
    canvas.label((5, 5), words)
    shown = ElementTree.fromstring(canvas.svg()).find("text").text or ""
    assert len(shown) == len(words)
    assert shown == words or not words.isprintable()


@pytest.mark.parametrize(
    ("words", "shown", "smaller"),
    [
        ("sport", "sport", False),
        ("sport, news", "sport, news", True),
        ("体育" * 9, "体育体育体…", True),
    ],
)
def test_a_label_without_room_is_made_smaller_and_then_cut(words, shown, smaller):
    canvas = Canvas(100, 100)
    canvas.label((5, 5), words, size=15, room=80)
    text = ElementTree.fromstring(canvas.svg()).find("text")
    assert (text.text, float(text.get("font-size")) < 15) == (shown, smaller)


def test_a_chinese_character_is_two_letters_wide():
    assert text_width("EM算法（一）") == 12
    assert [shortened("概率潜在语义", most) for most in (12, 11, 6)] == [
        "概率潜在语义",
        "概率潜在语…",
        "概率…",
    ]


@pytest.mark.parametrize(
    ("count", "shown"), [(12, "12"), (12.5, "12.5"), (1 / 3, "0.33"), (1234, "1234"), (2e5, "2e5")]
)
def test_a_count_keeps_the_digits_that_fit(count, shown):
    assert brief(count) == shown


def test_the_count_table_does_not_round():
    cells = BeautifulSoup(pt.Corpus([[12.5, 1234567]])._repr_html_(), "html.parser").select("td")
    assert [cell.text for cell in cells] == ["", "12.5", "1234567"]


def test_labels_and_tooltips_cannot_break_out_of_a_table():
    hostile = '"><img src=x>'
    html = table([[label(hostile), Cell("1", title=hostile, pick=hostile)]], ["", label(hostile)])
    page = BeautifulSoup(html, "html.parser")
    assert not page.select("img")
    assert [(th["scope"], th.text) for th in page.select("th")] == [
        ("col", hostile),
        ("row", hostile),
    ]
    assert page.select_one("[data-pick]")["data-pick"] == hostile


def test_top_words_leave_out_traces_and_mark_newcomers():
    topic, before = np.array([0.3, 1e-40, 0.7, 0]), np.array([0, 0.5, 0.5, 0])
    cells = top_word_cells(topic, 0, "abcd", 3, before)
    assert [(cell.html, bool(cell.style)) for cell in cells] == [
        ("c", False),
        ("a", True),
        ("", False),
    ]
