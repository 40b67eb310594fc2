"""The decks' sources, and what their references give. The browser's part is site_slides.py."""

import re

import nbformat
import pytest
from bs4 import BeautifulSoup

import plsa_teach as pt
from plsa_teach.language import LANGUAGES
from plsa_teach.symbolic import derivations
from tools.refresh import NOTEBOOKS
from tools.site.errors import SiteError
from tools.slides.deck import write_deck
from tools.slides.source import REFERENCE, SOURCES, read_slides

DECKS = {language: read_slides(SOURCES / f"{language}.md") for language in LANGUAGES}
GUIDES = {"en": "teaching.md", "zh": "teaching.zh.md"}
WRONG_ANSWER = {"en": "Usual wrong answer", "zh": "常见误解"}


def skeleton(slide):
    """All of a slide that translating leaves alone."""
    text = f"{slide.part.title}\n{slide.body}\n{slide.note}"
    return {
        "minutes": (slide.part.start, slide.part.end),
        "layout": slide.layout,
        "references": REFERENCE.findall(slide.body),
        "blocks": re.findall(r"^(?:#+|>|-|\d\. (?:\*\*)?|@)", slide.body, re.MULTILINE),
        "maths": sorted(re.findall(r"\$+[^$]+\$+", text)),
        "decimals": sorted(re.findall(r"\d+\.\d+", text)),
        "links": re.findall(r"\]\((?!\.\./)(.*?)\)", text),
    }


def built(tmp_path, source, language="en"):
    (tmp_path / f"{language}.md").write_text(source, encoding="utf-8")
    pt.set_language(language)
    write_deck(NOTEBOOKS / language, tmp_path / "html", tmp_path)
    return BeautifulSoup((tmp_path / "html" / "slides.html").read_bytes(), "html.parser")


def test_the_two_decks_are_in_step():
    for english, chinese in zip(DECKS["en"], DECKS["zh"], strict=True):
        assert skeleton(chinese) == skeleton(english), chinese.place
        assert english.note, english.place
        assert re.search("[一-鿿]", chinese.note), chinese.place


@pytest.mark.parametrize("language", LANGUAGES)
def test_each_row_of_the_plan_has_its_minutes_and_its_question(language):
    guide = (SOURCES.parent / "docs" / GUIDES[language]).read_text(encoding="utf-8")
    lecture = guide.split("\n## ")[1]
    rows = re.findall(r"^\| (\d+)–(\d+) \|.*? \|(.*?)\| ", lecture, re.MULTILINE)
    slides = DECKS[language][1:]  # after the cover
    parts = dict.fromkeys((slide.part.start, slide.part.end) for slide in slides)
    assert list(parts) == [(int(start), int(end)) for start, end, _ in rows]
    questions = [slide for slide in slides if slide.layout == "question"]
    assert [q.part.start for q in questions] == [
        int(start) for start, _, ask in rows if ask.strip()
    ]
    for question in questions:
        assert len(re.findall(r"^\d\. \*\*", question.body, re.MULTILINE)) == 1, question.place
        assert "\n> " in question.body, question.place
        assert question.note.startswith(WRONG_ANSWER[language]), question.place


def test_the_likelihoods_quoted_are_those_that_the_lesson_prints():
    lesson = nbformat.read(NOTEBOOKS / "en" / "08-exercise-18-3.ipynb", as_version=4)
    printed = "".join(o.get("text", "") for cell in lesson.cells for o in cell.get("outputs", []))
    quoted = re.findall(r"−(\d+\.\d+)", (SOURCES / "en.md").read_text(encoding="utf-8"))
    assert quoted
    assert [number for number in quoted if f"-{number}" not in printed] == []


def test_notes_hold_no_latex_which_the_speakers_view_cannot_draw():
    assert [slide.place for deck in DECKS.values() for slide in deck if "$" in slide.note] == []


def test_a_derivation_has_the_lessons_lines_in_the_decks_language(tmp_path):
    page = built(tmp_path, "---\n@formula 05 f2e3f1fd\n", "zh")
    assert ["fragment" in line["class"] for line in page.select(".line")] == [False, True, True]
    assert r"\ge" in page.select(".line")[2].text
    assert derivations.jensen().lines[1].reason in page.select(".reason")[1].text
    assert "不等式" in page.select(".reason")[1].text


def test_figures_come_from_cells_and_from_calls(tmp_path):
    source = "---\n@figure 01 c01-12\n@figure 05 fc823aa7\n\n@figure corpus\n"
    first, second = built(tmp_path, source).select(".exhibit")
    assert "minister" in first.table.text
    assert first.img["src"].startswith("data:image/png;base64,iVBOR")
    assert first.img["alt"]
    assert "18 tokens" in second.text


def test_a_parts_minutes_are_shared_among_its_slides(tmp_path):
    page = built(tmp_path, "=== 5-8 One\n---\nA\n---\nB\n=== 8-9 Two\n---\nC\nNote: Hush.\n")
    assert [section["data-timing"] for section in page.select("section")] == ["90", "90", "60"]
    assert [note.text.strip() for note in page.select("aside")] == ["", "", "Hush."]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("@figure 01 gone", r"01-topics\.ipynb has no code cell with the id gone"),
        ("@figure 77 c01-12", "There is no lesson 77"),
        ("@figure 01 c01-03", "shows no table or picture"),
        ("@figure 1 + 1", "shows no table or picture"),
        ("@figure diagrams.gone()", "AttributeError.*gone"),
        ("@formula 01 c01-12", "neither a Chain nor"),
        ("@formula Chain(equations.TAU.rhs).equals(equations.RHO.rhs)", "fails its check"),
        ("@widget 01 c01-12", "makes no widget"),
        ("@picture 01 c01-12", "is no @figure"),
        ("--- sideways", "begin a slide with"),
        ("=== Topics", "A part's line"),
    ],
)
def test_a_broken_slide_stops_the_build_and_is_named(tmp_path, line, message):
    with pytest.raises(SiteError, match=rf"en\.md:[34]: .*{message}"):
        built(tmp_path, f"---\nFine\n---\n{line}\n")
    assert not (tmp_path / "html" / "slides.html").exists()
