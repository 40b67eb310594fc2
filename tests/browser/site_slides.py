"""The slides in a browser. test_site.py imports these tests, so that they share its build."""

from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader
from widget_actions import click, enter, shows

import plsa_teach as pt
from plsa_teach.language import LANGUAGES
from tools.browser import TIMEOUT_MS
from tools.site.visiting import file_of, visit
from tools.slides.source import SOURCES, read_slides

__all__ = [
    "test_a_slides_lines_and_answer_wait_for_a_key",
    "test_every_slide_fits_and_can_be_read_from_the_back",
    "test_slides_print_one_to_a_page",
    "test_slides_share_the_keys_with_live_widgets",
    "test_the_speakers_view_works_from_a_folder",
]

PROJECTOR = {"width": 1280, "height": 720}
SMALLEST_TYPE = {"text": 22, "formula": 22, "figure": 18, "widget": 19}  # pixels on the projector
SLIDES = read_slides(SOURCES / "en.md")
MEASURE = Path(__file__).with_name("measure_slide.js").read_text(encoding="utf-8")


def index_of(text):
    return next(n for n, slide in enumerate(SLIDES) if text in slide.body)


def ready(page):
    page.set_viewport_size(PROJECTOR)
    page.wait_for_function("window.Reveal?.isReady()")
    page.evaluate("document.fonts.ready")


def turn_to(page, index):
    page.evaluate("(n) => Reveal.slide(n, 0, -1)", index)
    return page.locator("section.present")


def index_on_show(page):
    return page.evaluate("Reveal.getIndices().h")


def faults(page):
    measured = page.evaluate(MEASURE)
    small = [
        f"{kind} has type of {size:.1f} px"
        for kind, size in measured["smallest"].items()
        if size < SMALLEST_TYPE[kind]
    ]
    return [f"slide {index_on_show(page) + 1}: {fault}" for fault in measured["faults"] + small]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_slide_fits_and_can_be_read_from_the_back(site, server, page, go, language):
    go("slides", language)
    ready(page)
    assert page.evaluate("Reveal.getTotalSlides()") == len(SLIDES)
    found = []
    for index in range(len(SLIDES)):
        page.evaluate("(n) => Reveal.slide(n, 0, 99)", index)
        found += faults(page)
    assert found == []
    links = page.evaluate("[...document.links].map((link) => link.href)")
    paths = {file_of(link.replace(server, site.as_uri())) for link in links}
    assert [path for path in paths if not path.is_file()] == []


def test_a_slides_lines_and_answer_wait_for_a_key(page, go):
    go("slides")
    ready(page)
    lines = turn_to(page, index_of("Bayes' rule")).locator(".line:visible")
    for count in (1, 2, 3):
        expect(lines).to_have_count(count)
        page.keyboard.press("ArrowRight")

    question = turn_to(page, index_of("Three heads"))
    looks = """(n) => n === new Set([...document.querySelectorAll(".present li")].map((option) =>
      getComputedStyle(option).background
      + getComputedStyle(option.firstElementChild ?? option).fontWeight)).size"""
    expect(question.locator("blockquote")).to_be_hidden()
    page.wait_for_function(looks, arg=1)
    page.keyboard.press("Space")
    expect(question.locator("blockquote")).to_be_visible()
    page.wait_for_function(looks, arg=2)


def test_slides_share_the_keys_with_live_widgets(page, go):
    go("slides")
    ready(page)
    # Clicks on numbers, and other seeds, are in no stored frame: only Python can answer.
    board = turn_to(page, index_of("start=start"))
    click(board, "E-step")
    board.locator("[data-pick$='i0 j0 k0']").first.click()
    expect(board.locator(".plsa-result").first).to_have_text("0.750")
    assert faults(page) == []

    stepper = turn_to(page, here := index_of("c08-06"))
    corpus = pt.exercise_18_3()
    enter(stepper, "Seed", 77)
    shows(stepper, "likelihood", pt.log_likelihood(corpus, pt.random_start(corpus, 3, 77)))
    click(stepper, "M-step")
    page.keyboard.press("Space")
    expect(stepper.locator(".plsa-title")).to_have_text("Iteration 2: M-step")
    assert faults(page) == []
    stepper.get_by_role("slider").press("ArrowLeft")
    expect(stepper.locator(".plsa-title")).to_have_text("Iteration 1: M-step")
    stepper.get_by_label("Seed").press("ArrowUp")
    stepper.get_by_label("Seed").press("Enter")
    shows(stepper, "likelihood", pt.log_likelihood(corpus, pt.random_start(corpus, 3, 78)))
    click(stepper, "M-step")
    expect(stepper.locator(".plsa-title")).to_have_text("Iteration 1: M-step")
    assert index_on_show(page) == here

    for control, keys in [
        (stepper.get_by_role("slider"), ["PageDown"]),
        (stepper.get_by_role("slider"), ["Escape", "ArrowRight"]),
        (stepper.get_by_role("button", name="Back"), ["ArrowRight"]),
    ]:
        control.focus()
        for key in keys:
            page.keyboard.press(key)
        assert (index_on_show(page), page.evaluate("Reveal.isOverview()")) == (here + 1, False)
        page.keyboard.press("PageUp")
        expect(stepper.locator(".plsa-title")).to_have_text("Iteration 1: M-step")

    click(stepper, "Play")
    page.keyboard.press("PageDown")
    page.keyboard.press("PageUp")
    # Read once, since leaving pauses at once, and to wait would be to let it play to its end.
    assert "Pause" not in stepper.locator("button").all_text_contents()


def test_the_speakers_view_works_from_a_folder(site, browser):
    question = index_of("Three heads")
    with browser.new_context(offline=True) as context:
        context.set_default_timeout(TIMEOUT_MS)
        requests = []
        context.on("request", lambda request: requests.append(request.url))
        page = context.new_page()
        seen = visit(page, f"{site.as_uri()}/zh/slides.html#/{question}")
        ready(page)
        with page.expect_popup() as opening:
            page.keyboard.press("s")
        speaker = opening.value
        expect(speaker.locator(".speaker-controls-notes")).to_contain_text("常见误解")
        expect(speaker.locator("#speaker-controls")).not_to_contain_text("Click to Reset")
        preview = speaker.frame_locator("#current-slide iframe").locator("section.present")
        expect(preview).to_contain_text("掷四次硬币")
        expect(speaker.frame_locator("#current-slide iframe").locator(".ready")).to_be_attached()
        speaker.keyboard.press("PageDown")
        expect(page.locator("section.present blockquote")).to_be_visible()
        assert seen.errors == []
        assert [url for url in requests if not url.startswith(site.as_uri())] == []


def test_slides_print_one_to_a_page(page, go):
    go("slides")
    ready(page)
    page.add_init_script("window.print = () => { window.askedToPrint = true }")
    with page.expect_navigation():
        page.keyboard.press("Control+p")
    page.wait_for_function("window.askedToPrint")
    printed = PdfReader(BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert len(printed) == len(SLIDES)
    assert "cancels" in printed[index_of("Bayes' rule")].extract_text()  # the last line's reason
    assert "investing" in printed[index_of("c08-06")].extract_text()

    def note_left_edge(text, canvas, line, *_):
        if text.strip():
            edges.append(line[4] * canvas[0] + canvas[4])

    edges = []
    printed[index_of("Bayes' rule")].extract_text(visitor_text=note_left_edge)
    assert edges[0] / printed[0].mediabox.width == pytest.approx(56 / 1280, abs=0.01), "shrunk"
