"""Work every control of the stepper in JupyterLab, and compare what it shows with the package."""

import re
from pathlib import Path

import nbformat
import pytest
from bs4 import BeautifulSoup
from numpy.testing import assert_allclose
from playwright.sync_api import expect
from widget_actions import click, enter, nudge, shows, slider

import plsa_teach as pt
from tools.lab import PANEL

LESSON = Path(__file__).parents[2] / "notebooks" / "en" / "08-exercise-18-3.ipynb"
CORPUS = pt.exercise_18_3()
WORDS, DOCUMENTS = ["<img src=x>", "$a_b$", "R&D", "股票"], ["T1", "<b>T2</b>"]
CELLS = [
    "import numpy as np\nimport plsa_teach as pt\nfrom plsa_teach.widgets import stepper\n"
    "first = stepper(pt.exercise_18_3(), 3)",
    "first",
    "def step(corpus, model):\n    return model.word_given_topic, 1 / 0\n"
    f"stepper(pt.Corpus([[2, 0], [1, 1], [0, 3], [1, 2]], {WORDS}, {DOCUMENTS}), 2, step=step)",
    "stepper(np.random.RandomState(0).poisson(0.2, (300, 250)), 10)",
    "print(round(pt.log_likelihood(first.corpus, first.model), 3))",
]
FIRST, BROKEN, LARGE, REPORT = range(1, 5)
LONGER_THAN_A_BEAT = 1000  # ms


@pytest.fixture(scope="module")
def notebook(browser, lab):
    with lab.open(browser, CELLS, width=1280, height=720) as opened:
        yield opened
        assert opened.errors == []


@pytest.fixture
def output(notebook):
    output = notebook.output(FIRST)
    click(output, "Reset")
    expect(output.locator(".plsa-title")).to_have_text("Start")
    expect(slider(output, "Iteration").locator("output")).to_have_text("0")
    return output


def model_after(iterations, corpus=CORPUS, K=3, seed=0):
    model = pt.random_start(corpus, K, seed)
    for _ in range(iterations):
        model = pt.em_step(corpus, model)
    return model


def shows_model(output, iterations, corpus=CORPUS, K=3, seed=0):
    model = model_after(iterations, corpus, K, seed)
    shows(output, "likelihood", pt.log_likelihood(corpus, model))
    tables = {"words": model.word_given_topic, "documents": model.topic_given_document}
    for name, table in tables.items():
        cells = output.locator(f".plsa-{name} td[style*=background-color]").all_inner_texts()
        assert_allclose([float(cell.strip("▲▼")) for cell in cells], table.ravel(), atol=0.0051)


def titled(output, title):
    expect(output.locator(".plsa-title")).to_have_text(title)


def choose(output, label, option):
    output.get_by_label(label, exact=True).select_option(label=option)


def test_half_steps_forwards_and_back(output):
    click(output, "E-step")
    titled(output, "Iteration 1: E-step")
    shows_model(output, 0)
    shows(output, "bound", pt.log_likelihood(CORPUS, model_after(0)))
    click(output, "M-step", "E-step", "M-step")
    shows_model(output, 2)
    click(output, "Back")
    titled(output, "Iteration 2: E-step")
    shows_model(output, 1)


def test_the_keyboard_works_buttons_and_the_slider(output):
    output.get_by_role("button", name="E-step").press("Enter")
    for key in ("Tab", "Space", "Enter", "Enter"):
        output.page.keyboard.press(key)
    expect(slider(output, "Iteration").locator("output")).to_have_text("3")
    nudge(output, "Iteration", "ArrowLeft")
    shows_model(output, 2)


def test_a_burst_of_clicks_loses_none(output):
    output.evaluate("""output => {
        const [, e, m] = output.querySelectorAll("button");
        for (let n = 0; n < 15; n++) { e.click(); m.click(); }
    }""")
    titled(output, "Iteration 15: M-step")
    expect(slider(output, "Iteration").locator("output")).to_have_text("15")
    shows_model(output, 15)


def test_converge_then_drag_back_to_the_start(output):
    click(output, "Converge")
    expect(output.locator(".plsa-note")).to_contain_text("Converged")
    iterations = len(pt.fit(CORPUS, start=model_after(0)).history) - 1
    shows_model(output, iterations)
    expect(slider(output, "Iteration").locator("output")).to_have_text(str(iterations))
    slider(output, "Iteration").get_by_role("slider").hover()
    mouse, box = output.page.mouse, slider(output, "Iteration").bounding_box()
    mouse.down()
    mouse.move(box["x"], box["y"], steps=40)
    mouse.up()
    shows_model(output, 0)


def test_play_pause_and_taking_the_model_into_python(notebook, output):
    click(output, "Play")
    expect(output.locator(".plsa-title")).to_contain_text("Iteration 2")
    click(output, "Pause")
    expect(output.get_by_role("button", name="Play")).to_be_visible()
    output.page.wait_for_timeout(LONGER_THAN_A_BEAT)
    notebook.run_cell(REPORT)
    # JupyterLab paints what a cell prints some time after the cell has finished.
    printed = notebook.output(REPORT).get_by_text(re.compile(r"\d\.\d"))
    shows(output, "likelihood", float(printed.inner_text()))


def test_running_its_own_cell_again_stops_the_play_and_another_cell_does_not(notebook, output):
    click(output, "Play")
    notebook.run_cell(REPORT)
    expect(output.locator(".plsa-title")).to_contain_text("Iteration 2")
    notebook.run_cell(FIRST)
    expect(output.get_by_role("button", name="Play")).to_be_visible()
    output.page.wait_for_timeout(LONGER_THAN_A_BEAT)
    title = output.locator(".plsa-title").inner_text()
    output.page.wait_for_timeout(LONGER_THAN_A_BEAT)
    assert output.locator(".plsa-title").inner_text() == title


def test_a_click_on_a_number_explains_it_and_sets_the_lists(output):
    click(output, "M-step", "M-step")
    shows_model(output, 2)
    model, posterior = model_after(2), pt.e_step(CORPUS, model_after(1))
    for table, row, column, value in [
        ("words", 5, 2, model.word_given_topic[5, 2]),
        ("documents", 2, 8, model.topic_given_document[2, 8]),
        ("counts", 5, 1, posterior[5, 1, 2]),
    ]:
        cells = output.locator(f".plsa-{table} tbody tr").nth(row).locator("td")
        cells.nth(column).click(position={"x": 5, "y": 10})
        shows(output, "result", value)
    for label, option in {"Explain": "P(z | w, d)", "w": "investing", "d": "T2", "z": "z3"}.items():
        expect(output.get_by_label(label, exact=True)).to_have_value(option)
    output.locator(".plsa-likelihood").click()
    shows(output, "result", pt.log_likelihood(CORPUS, model))


def test_a_long_seed_shows_all_its_digits(output):
    enter(output, "Seed", 2**32 - 1)
    shows_model(output, 0, seed=2**32 - 1)
    assert output.get_by_label("Seed").evaluate("box => box.scrollWidth <= box.clientWidth")
    enter(output, "Seed", 0)
    shows_model(output, 0)


def test_the_lists_choose_a_number_too(output):
    click(output, "M-step", "M-step")
    for label, option in {"w": "investing", "d": "T9", "z": "z3"}.items():
        choose(output, label, option)
    expected = {
        "P(z | w, d)": pt.e_step(CORPUS, model_after(1))[5, 8, 2],
        "P(w | z)": model_after(2).word_given_topic[5, 2],
        "P(z | d)": model_after(2).topic_given_document[2, 8],
    }
    for table, value in expected.items():
        choose(output, "Explain", table)
        shows(output, "result", value)


def test_k_the_seed_and_a_count(output):
    counts = CORPUS.to_array()
    counts[0, 1] = 5
    enter(output, "K", 2)
    enter(output, "Seed", 4)
    choose(output, "w", "book")
    choose(output, "d", "T2")
    expect(output.get_by_label("n(w, d)")).to_have_value("0")
    enter(output, "n(w, d)", 5)
    click(output, "M-step")
    shows_model(output, 1, counts, K=2, seed=4)
    enter(output, "n(w, d)", -1)
    expect(output.locator(".plsa-error")).to_contain_text("0 or more")
    expect(output.get_by_label("n(w, d)")).to_have_value("5")
    enter(output, "K", 3)
    enter(output, "Seed", 0)
    click(output, "Reset")
    shows_model(output, 0)


def test_it_fits_a_projector_and_neither_jumps_nor_flickers(output):
    # Record each frame in which the picture changes size, or its plot is not ready to be drawn.
    output.evaluate("""output => {
        window.frames_seen = new Set();
        (function look() {
            const picture = output.querySelector(".plsa-picture");
            frames_seen.add(`${output.offsetHeight} ${picture.querySelector("img").complete}`);
            if (!window.enough) requestAnimationFrame(look);
        })();
    }""")
    for t in (1, 2, 3):
        for half in ("E-step", "M-step"):
            click(output, half)
            titled(output, f"Iteration {t}: {half}")
    seen = output.page.evaluate("() => { window.enough = true; return [...frames_seen] }")
    height = output.evaluate("output => output.offsetHeight")
    assert seen == [f"{height} true"]
    assert height <= output.page.locator(".jp-WindowedPanel-outer").bounding_box()["height"]


def test_a_failing_step_and_odd_labels_show_in_place_and_disturb_no_other(notebook, output):
    broken = notebook.output(BROKEN)
    click(broken, "E-step", "M-step")
    expect(broken.locator(".plsa-error")).to_contain_text("ZeroDivisionError")
    expect(broken.locator(".plsa-error")).to_contain_text("Line 2")
    expect(broken.locator(".plsa-counts th")).to_have_text(DOCUMENTS + WORDS)
    expect(broken.locator("mjx-container")).to_have_count(0)
    titled(output, "Start")


def test_a_large_corpus_takes_a_typed_word(notebook):
    large = notebook.output(LARGE)
    click(large, "E-step")
    enter(large, "w", "w290")
    enter(large, "d", "d240")
    expect(large.locator(".plsa-explanation")).to_contain_text("P(z1 | w290, d240)")
    enter(large, "w", "zebra")
    expect(large.locator(".plsa-error")).to_contain_text("The corpus has no 'zebra'.")


def test_save_stores_the_picture_on_screen_and_it_reopens_without_an_error(notebook, output):
    def saved_title():
        notebook.save()
        (saved,) = nbformat.read(notebook.path, 4).cells[FIRST].outputs
        assert set(saved.data) == {"text/html", "text/plain"}
        return BeautifulSoup(saved.data["text/html"], "html.parser").select_one(".plsa-title").text

    for t in (1, 2):
        click(output, "M-step")
        shows_model(output, t)
        assert saved_title() == f"Iteration {t}: M-step"
    notebook.page.reload()
    shows_model(output, 2)
    expect(output.locator(".plsa-advice")).to_contain_text("Run All Cells")
    assert saved_title() == "Iteration 2: M-step"
    notebook.run_all()
    click(output, "E-step")
    titled(output, "Iteration 1: E-step")
    notebook.page.evaluate(f"() => {PANEL}.sessionContext.restartKernel()")
    expect(output.locator(".plsa-advice")).to_contain_text("Run All Cells")
    expect(output.get_by_role("button")).to_have_count(0)
    assert saved_title() == "Iteration 1: E-step"
    expect(notebook.page.get_by_text("model not found")).to_have_count(0)


def stepper_cell():
    cells = [cell for cell in nbformat.read(LESSON, 4).cells if cell.cell_type == "code"]
    return next(n for n, cell in enumerate(cells) if "stepper(" in cell.source)


def test_the_lesson_shows_a_still_picture_and_steps_once_it_is_run(open_notebook):
    lesson = open_notebook(LESSON, run=False, dark=True)
    output = lesson.output(stepper_cell())
    shows_model(output, 0)
    lesson.run_all()
    click(output, "E-step", "M-step")
    shows_model(output, 1)
    click(output, "Converge")
    shows(output, "likelihood", -50.122)
    assert lesson.errors == []
