"""The whole site, built once, and opened both from its folder and from a server."""

import os
import re
import zipfile
from functools import cache
from pathlib import Path
from urllib.parse import unquote, urlsplit

import nbformat
import numpy as np
import pytest
from bs4 import BeautifulSoup
from playwright.sync_api import expect
from site_slides import *  # noqa: F403 - its tests share this build
from site_tasks import TASKS, changes, likelihood_after, slide
from widget_actions import click, enter, shows

import plsa_teach as pt
from plsa_teach.exercises import judge
from plsa_teach.exercises.sheets import all_exercises
from plsa_teach.language import LANGUAGES, tr
from tools.browser import TIMEOUT_MS
from tools.editions import names
from tools.refresh import NOTEBOOKS
from tools.site.build import build_site
from tools.site.embedding import is_widget
from tools.site.serving import served
from tools.site.sheets import SCAFFOLDING
from tools.site.visiting import TYPESET, UNFOLD, file_of, visit

DESKTOP, PHONE = {"width": 1366, "height": 768}, {"width": 360, "height": 740}
NOTEBOOK_PAGES = [name.replace("solutions/", "exercises/")[: -len(".ipynb")] for name in names()]
PAGES = ["index", "reference", "search", *NOTEBOOK_PAGES]
SHEETS = {name.split("/")[1][0]: name for name in NOTEBOOK_PAGES if "/" in name}
STEPPER_LESSON = "08-exercise-18-3"
NOTEBOOK_ONLY = (
    r"Shift \+ Enter|Run All|▸|[Dd]ouble-click|[Ee]dit the cell"
    r"|[Rr]un (?:the|that|this|its|every) cell|双击|运行(?:这个|所有)?单元格|修改这个单元格"
)

# The text that a reader sees outside code and outside labels that are meant to stay as typed.
PROSE = """() => {
  const article = document.querySelector("article").cloneNode(true);
  const verbatim = "pre, code, script, textarea, mjx-container, .sig, .mathjax_ignore:not(section)";
  article.querySelectorAll(verbatim).forEach((node) => node.remove());
  return article.textContent;
}"""
BAD_FORMULAS = """() => [...MathJax.startup.document.math]
  .filter((item) => item.typesetRoot.querySelector('mjx-merror, mjx-mtext[style*="color: red"]'))
  .map((item) => item.math)"""
TABLE_TOPS = """(widget) => [...widget.querySelectorAll("table")]
  .map((table) => table.getBoundingClientRect().top - widget.getBoundingClientRect().top).join()"""
NO_OVERHANG = """[...document.querySelectorAll("html, .content")]
  .every((box) => box.scrollWidth <= box.clientWidth)"""
BROKEN_IMAGES = """() => Promise.allSettled([...document.images].map((image) => image.decode()))
  .then((all) => all.filter(({ status }) => status === "rejected").length)"""


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    """A fresh build, or the one that PLSA_TEACH_SITE names."""
    if built := os.environ.get("PLSA_TEACH_SITE"):
        return Path(built).resolve()
    folder = tmp_path_factory.mktemp("site")
    build_site(folder)
    return folder


@pytest.fixture
def page(browser):
    with browser.new_page(viewport=DESKTOP) as page:
        page.set_default_timeout(TIMEOUT_MS)
        yield page


@pytest.fixture(scope="module")
def server(site):
    """The address of the site on a plain file server, below the root as on GitHub Pages."""
    with served(site.parent) as address:
        yield f"{address}/{site.name}"


@pytest.fixture
def go(page, server):
    """go(name, language) opens a served page. It must raise no error and ask no other server."""
    seen = visit(page, "about:blank")

    def open_page(name, language="en"):
        pt.set_language(language)
        page.goto(f"{server}/{language}/{name}.html")
        page.evaluate(TYPESET)
        return seen

    yield open_page
    pt.set_language("en")
    assert seen.errors == []
    assert [url for url in seen.requests if not url.startswith((server, "blob:"))] == []


@cache
def anchors(path):
    return {tag["id"] for tag in BeautifulSoup(path.read_bytes(), "html.parser").select("[id]")}


def is_broken(link):
    path, anchor = file_of(link), unquote(urlsplit(link).fragment)
    return not path.is_file() or (anchor != "" and anchor not in anchors(path))


@pytest.mark.parametrize("name", PAGES)
@pytest.mark.parametrize("language", LANGUAGES)
def test_page_is_whole_at_both_widths(site, page, language, name):
    seen = visit(page, f"{site.as_uri()}/{language}/{name}.html")
    page.evaluate(UNFOLD)
    for size in (DESKTOP, PHONE):
        page.set_viewport_size(size)
        page.wait_for_function(NO_OVERHANG)
    assert seen.errors == []
    assert [url for url in seen.requests if not url.startswith(site.as_uri())] == []
    assert seen.compressed_size < 2_000_000
    assert page.evaluate(BAD_FORMULAS) == []
    left_raw = r".{0,30}(?:\$|\\[(\[a-zA-Z]|\*\*).{0,30}"  # maths, or bold that Markdown missed
    prose = page.evaluate(PROSE)
    assert re.findall(left_raw, prose) == []
    assert re.findall(f".{{0,30}}(?:{NOTEBOOK_ONLY}).{{0,30}}", prose) == []
    assert page.evaluate(BROKEN_IMAGES) == 0
    links = page.evaluate("[...document.links].map((link) => link.href)")
    assert [link for link in links if link.startswith("file:") and is_broken(link)] == []


@pytest.mark.parametrize("name", ["00-start-here", "search", SHEETS["B"]])
def test_the_chinese_edition_has_no_english_round_its_text(site, name):
    page = BeautifulSoup((site / "zh" / f"{name}.html").read_bytes(), "html.parser").body
    for own in page.select("article, script"):
        own.decompose()
    labels = [
        tag.get(key, "") for tag in page.select("*") for key in ("aria-label", "alt", "title")
    ]
    texts = [*page.stripped_strings, *labels]
    assert {text for text in texts if re.fullmatch("[ -~]*[a-z]{3}[ -~]*", text)} <= {"Furo"}


def test_reader_arrives_in_their_language_and_can_switch(server, browser):
    with browser.new_page(locale="zh-CN") as page:
        page.set_default_timeout(TIMEOUT_MS)
        page.goto(f"{server}/", wait_until="commit")  # it leads on before it has loaded
        page.wait_for_url("**/zh/index.html")
        page.locator(".next-page").click()
        page.wait_for_url("**/zh/00-start-here.html")
        page.get_by_role("link", name="English").click()
        expect(page).to_have_url(f"{server}/en/00-start-here.html")


# Widgets


def tasks_set(cells):
    """For each widget, how many numbered tasks stand next to it. Any other has one."""
    beside = [
        cells[n - 1].source + cells[n + 1].source for n, c in enumerate(cells) if is_widget(c)
    ]
    return [len(re.findall(r"^\d\. ", text, re.MULTILINE)) or 1 for text in beside]


@pytest.mark.parametrize("name", [name for name in NOTEBOOK_PAGES if "/" not in name])
@pytest.mark.parametrize("language", LANGUAGES)
def test_every_thing_to_try(request, language, name):
    cells = nbformat.read(NOTEBOOKS / language / f"{name}.ipynb", as_version=4).cells
    done = []
    if tasks := TASKS.get(name[:2]):
        request.getfixturevalue("go")(name, language)
        page = request.getfixturevalue("page")
        page.evaluate(UNFOLD)
        widgets = page.locator(".plsa-live")
        done = [len(list(perform(widgets.nth(n)))) for n, perform in enumerate(tasks)]
    assert done == tasks_set(cells)


def test_frames_step_from_a_folder_and_a_line_says_how_to_get_the_rest(site, page):
    page.set_viewport_size(PHONE)
    seen = visit(page, f"{site.as_uri()}/en/index.html")
    widget = page.locator(".plsa-live")
    click(widget, "E-step", "M-step", "E-step", "M-step")
    shows(widget, "likelihood", likelihood_after(2))
    click(widget, "Back", "Back")
    shows(widget, "likelihood", likelihood_after(1))
    enter(widget, "Seed", 1)
    click(widget, "M-step")
    shows(widget, "likelihood", likelihood_after(1, seed=1))
    changes(widget, "likelihood", click, "Play")
    enter(widget, "K", 5)
    expect(page.locator(".plsa-status")).to_contain_text("python -m http.server")
    expect(widget.get_by_label("K", exact=True)).to_have_value("3")
    assert seen.errors == []


def test_frames_answer_while_python_loads_and_then_anything_works(page, go):
    page.set_viewport_size(PHONE)
    held, loading = [], False
    page.context.route("**/numpy.zip", lambda r: r.continue_() if loading else held.append(r))
    seen = go("index")
    widget = page.locator(".plsa-live")
    assert [url for url in seen.requests if "_python" in url] == []
    tops = set()
    for label in ("E-step", "M-step") * 2:
        changes(widget, "title", click, label)
        tops.add(widget.evaluate(TABLE_TOPS))
    assert len(tops) == 1, "the tables jump"
    shows(widget, "likelihood", likelihood_after(2))
    expect(page.locator(".plsa-status progress")).to_be_visible()
    click(widget, "M-step")
    slide(widget, "Iteration", 1)
    enter(widget, "K", 4)
    enter(widget, "Seed", 12345)
    click(widget, "M-step")
    loading = True
    for route in held:
        route.continue_()
    shows(widget, "likelihood", likelihood_after(1, seed=12345, n_topics=4))
    expect(page.locator(".plsa-status")).to_be_hidden()
    changes(widget, "explanation", lambda _: widget.locator("[data-pick]").last.click())


def test_the_stepper_is_as_it_was_left_after_the_browsers_back(page, go):
    go(STEPPER_LESSON)
    widget = page.locator(".plsa-live").first
    enter(widget, "Seed", 2)
    click(widget, "M-step")
    shows(widget, "likelihood", likelihood_after(1, seed=2))
    page.locator(".next-page").click()
    page.wait_for_url("**/09-*")
    page.go_back()
    shows(widget, "likelihood", likelihood_after(1, seed=2))
    expect(widget.get_by_label("Seed")).to_have_value("2")
    click(widget, "M-step")
    shows(widget, "likelihood", likelihood_after(2, seed=2))


# Exercises


def worked_answers(sheet, language):
    cells = nbformat.read(
        NOTEBOOKS / language / f"{sheet}.ipynb".replace("exercises/", "solutions/"), 4
    ).cells
    answers = [cell for cell in cells if cell.metadata.get("nbgrader", {}).get("solution")]
    return {c.id: SCAFFOLDING.sub("", c.source) for c in answers if c.cell_type == "code"}


def write(form, source):
    """Type Python into the editor, or the values that it sets into the boxes."""
    fieldsets = form.locator("fieldset").all()
    if not fieldsets:
        form.locator(".cm-content").press("ControlOrMeta+a")
        return form.page.keyboard.insert_text(source)
    values = {"np": np}
    exec(source, values)
    for fieldset in fieldsets:
        entries = np.ravel(values[fieldset.get_attribute("name")])
        if fieldset.get_by_role("checkbox").count():
            for line in entries:
                fieldset.get_by_label(str(line)).check()
        else:
            for box, entry in zip(fieldset.get_by_role("textbox").all(), entries, strict=True):
                box.fill(str(entry))


def check(form):
    """Press Check, and return what is then shown for the check."""
    click(form, tr("Check"))
    expect(form.get_by_role("button", name=tr("Check"))).to_be_enabled()
    return form.locator("+ .plsa-outputs")


def test_the_sheets_hold_every_exercise():
    assert sum(len(worked_answers(sheet, "en")) for sheet in SHEETS.values()) == len(
        all_exercises()
    )


@pytest.mark.parametrize(("language", "letter"), [*(("en", x) for x in SHEETS), ("zh", "B")])
def test_every_worked_answer_is_right_in_the_page(page, go, language, letter):
    page.set_viewport_size(PHONE)
    seen = go(SHEETS[letter], language)
    for cell_id, source in worked_answers(SHEETS[letter], language).items():
        form = page.locator(f"form[data-cell='{cell_id}']")
        write(form, source)
        expect(check(form)).to_contain_text("✓")
        expect(form).to_have_attribute("data-status", "right")
    expect(page.locator(".plsa-raised")).to_have_count(0)
    expect(page.locator(".cm-scroller.more-left, .cm-scroller.more-right")).to_have_count(0)
    page.wait_for_function(NO_OVERHANG)
    assert any("sympy" in url for url in seen.requests) == (letter in "CDE")
    if letter == "B":  # its stepper runs the reader's own step
        click(page.locator(".plsa-live"), tr("M-step"))
        shows(page.locator(".plsa-live"), "likelihood", likelihood_after(1))
    if letter == "C":
        expect(page.locator(".plsa-outputs mjx-container").first).to_be_visible()
        expect(page.locator(".plsa-outputs .math:not(:has(mjx-container))")).to_have_count(0)
        assert page.evaluate(BAD_FORMULAS) == []


def test_answers_outlast_an_endless_loop_and_a_reload_and_are_handed_in(page, go):
    page.clock.install()
    go(SHEETS["B"])
    by_hand, code = page.locator("form.plsa-answer").nth(0), page.locator("form.plsa-answer").nth(2)
    slip = [["1/3", "1/2"], ["1/2", "2/3"], ["2/3", "4/5"]]
    write(by_hand, f"share_of_z1 = {slip}")
    message = judge("e_step_by_hand", slip).message.replace("`", "")
    expect(check(by_hand)).to_contain_text(message)
    words = "</script> 第二行 $x$"
    page.locator(".plsa-in-words").first.fill(words)

    endless = "while True: print(1 / 2)"
    code.locator(".cm-content").press("ControlOrMeta+a")
    page.keyboard.type(endless)  # key by key, so that no shortcut of the page's may take one
    for stop in (lambda: click(page, "Stop"), lambda: page.clock.fast_forward("01:00")):
        click(code, "Check")
        expect(page.get_by_role("button", name="Stop")).to_be_visible()
        stop()
        expect(code.get_by_role("button", name="Check")).to_be_enabled()
        expect(code).to_contain_text("Stopped.")
        expect(check(by_hand)).to_contain_text(message)

    page.reload()
    expect(by_hand.get_by_role("textbox").last).to_have_value("4/5")
    expect(by_hand.locator("+ .plsa-outputs")).to_contain_text(message)
    expect(code.locator(".cm-content")).to_have_text(endless)
    with page.expect_download() as download:
        page.get_by_role("button", name="Download my notebook").first.click()
    assert download.value.suggested_filename == "B-em-step-by-step.ipynb"
    mine = nbformat.read(download.value.path(), as_version=4)
    nbformat.validate(mine)
    blank = nbformat.read(NOTEBOOKS / "en" / f"{SHEETS['B']}.ipynb", as_version=4)
    assert [(c.id, c.metadata) for c in mine.cells] == [(c.id, c.metadata) for c in blank.cells]
    changed = [
        a.source for a, b in zip(mine.cells, blank.cells, strict=True) if a.source != b.source
    ]
    assert changed == [f"share_of_z1 = {slip}".replace("'", '"'), words, endless]


def test_solutions_and_predictions_are_folded(page, go):
    go(SHEETS["B"])
    solution = page.locator("details.solution").first
    expect(solution.locator("pre")).to_be_hidden()
    solution.get_by_text("Solution", exact=True).click()
    expect(solution.locator("pre")).to_be_visible()
    for language in LANGUAGES:
        go("05-e-step", language)
        folds = page.locator("details.prediction")
        expect(folds).to_have_count(page.locator("strong", has_text=tr("Predict")).count())
        expect(folds.first.locator(".cell_output").first).to_be_hidden()
        folds.first.locator("summary").first.click()
        expect(folds.first.locator(".cell_output").first).to_be_visible()


def test_downloads_are_the_notebooks(site, page, go):
    go(STEPPER_LESSON)
    notebook = (NOTEBOOKS / "en" / f"{STEPPER_LESSON}.ipynb").read_bytes()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download this notebook").click()
    assert download.value.path().read_bytes() == notebook
    with zipfile.ZipFile(site / "en" / "plsa-notebooks.zip") as archive:
        assert archive.read(f"{STEPPER_LESSON}.ipynb") == notebook


# Finding one's way


FIRST_RESULTS = {
    "en": {
        "18.11": "05",
        "18.12": "06",
        "18.3": "08",
        "M-step": "06",
        "m step": "06",
        "E-step": "05",
    },
    "zh": {"18.11": "05", "式 (18.12)": "06", "M步": "06", "E 步": "05", "对数似然": "04"},
}


@pytest.mark.parametrize("language", LANGUAGES)
def test_search(site, page, language):
    seen = visit(page, f"{site.as_uri()}/{language}/search.html")
    for query, lesson in FIRST_RESULTS[language].items():
        page.locator(".sidebar-search").fill(query)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        first = page.locator("ul.search a").first
        expect(first, query).to_have_attribute("href", re.compile(f"^{lesson}"))
        expect(page.locator("ul.search")).not_to_contain_text("\\")
    first.click()
    page.wait_for_url(f"**/{lesson}-*")
    assert seen.errors == []


def test_search_does_not_reach_into_solutions(site):
    index = (site / "en" / "searchindex.js").read_text(encoding="utf-8")
    solved = (site / "en" / f"{SHEETS['B']}.html").read_text(encoding="utf-8")
    sheet = index[index.index(SHEETS["B"]) : index.index(SHEETS["C"])]
    assert "per_document" in solved and "per_document" not in sheet


def test_an_equations_number_leads_to_it_and_a_cut_off_formula_says_so(page, go):
    page.set_viewport_size(PHONE)
    go(SHEETS["B"])
    matrices = page.locator("div.math mjx-container").first
    expect(matrices).to_have_class(re.compile("more-right"))
    matrices.evaluate("(box) => box.scrollTo(10000, 0)")
    expect(matrices).not_to_have_class(re.compile("more-right"))
    page.get_by_role("link", name="(18.12)").first.click()
    page.wait_for_url("**/06-m-step.html#*")
    expect(page.locator(":target > h2")).to_contain_text("(18.12)")
