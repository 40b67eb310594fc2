"""Work every control of the four labs and the topic browser, in one notebook with one kernel."""

import re
from math import log

import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect
from scipy.stats import multinomial
from widget_actions import click, enter, nudge, shows, slider

import plsa_teach as pt
from plsa_teach.widgets import simplex_lab

TEXTS = {
    "<b>T2</b>": "goal goal team <img src=x> $a_b$ costs $5",
    "poll": "vote team vote 股票",
    "news": "team goal vote team 股票",
}
WORDS = ["goal", "team", "vote", "$a_b$", "股票"]
TOPICS = [[0.3, 0.01], [0.5, 0.4], [0.01, 0.39], [0.18, 0], [0.01, 0.2]]
MIXTURES = [[0.9, 0.1, 0.3], [0.1, 0.9, 0.7]]
CELLS = [
    "import plsa_teach as pt\nfrom plsa_teach.widgets import *",
    "multinomial_lab()",
    "simplex_lab()",
    "bound_lab()",
    "restarts_lab(pt.exercise_18_3(), 3, runs=6)",
    f"corpus = pt.count_words({TEXTS}, tokenizer=str.split,\n"
    "    stop_words=['<img', 'src=x>', 'costs'])\n"
    f"topic_browser(corpus, pt.Model({TOPICS}, {MIXTURES}, {WORDS}, corpus.documents))",
    "bound_lab()",
]
MULTINOMIAL, SIMPLEX, BOUND, RESTARTS, BROWSER, SECOND_BOUND = range(1, 7)


@pytest.fixture(scope="module")
def notebook(browser, lab):
    with lab.open(browser, CELLS, width=1280, height=720) as opened:
        yield opened
        assert opened.errors == []


def column(output, table, n):
    return output.locator(f"table.plsa-{table} td:nth-child({n})")


def test_multinomial_lab(notebook):
    output = notebook.output(MULTINOMIAL)
    click(output, "Draw 1", "Draw 100", "Draw 10,000")
    shows(output, "samples", 10_201, 0)
    click(output, "Clear")
    shows(output, "samples", 0, 0)
    for label, p in (("p1", "0.51"), ("p2", "0.30"), ("p3", "0.21")):
        nudge(output, label, "ArrowRight")
        expect(slider(output, label)).to_contain_text(p)
        expect(output.locator(".plsa-picture")).to_contain_text(f"× {float(p):g}")
    nudge(output, "n", "ArrowRight")
    click(output, "Draw 1")
    shows(output, "samples", 1, 0)
    p = [float(slider(output, f"p{i}").locator("output").inner_text()) for i in (1, 2, 3)]
    outcome = [int(n) for n in output.locator(".plsa-outcome").inner_text().split(",")]
    assert sum(p) == pytest.approx(1) and sum(outcome) == 6
    expect(output.locator(".plsa-probability")).to_have_text(
        f"{multinomial.pmf(outcome, 6, p):.4g}"
    )


def test_a_fast_drag_ends_where_the_mouse_does(notebook):
    output, mouse = notebook.output(MULTINOMIAL), notebook.page.mouse
    slider(output, "p1").get_by_role("slider").hover()
    track = slider(output, "p1").get_by_role("slider").bounding_box()
    mouse.down()
    for x in (track["x"] - 20, track["x"] + track["width"] + 20):
        mouse.move(x, track["y"], steps=30)
    mouse.up()
    expect(column(output, "outcomes", 2)).to_have_text(["1.0000"])
    expect(output.locator("output").filter(has_text=".")).to_have_text(["1.00", "0.00", "0.00"])


def test_simplex_lab(notebook):
    output, corpus = notebook.output(SIMPLEX), simplex_lab().corpus

    def history(K, seed):
        return pt.fit(corpus, start=pt.random_start(corpus, K, seed)).history

    L = history(2, 0)
    click(output, "Step", "Step", "Step", "Step", "Back")
    shows(output, "L", L[3])
    expect(slider(output, "Iteration").locator("output")).to_have_text("3")
    nudge(output, "Iteration", "ArrowLeft")
    shows(output, "L", L[2])
    click(output, "Play")
    expect(output.locator(".plsa-iteration")).not_to_have_text("2")
    click(output, "Pause", "Converge")
    shows(output, "iteration", simplex_lab().last, 0)
    for label, value, K, seed in (("Seed", 1, 2, 1), ("K", 3, 3, 1)):
        enter(output, label, value)
        shows(output, "iteration", simplex_lab(None, K, seed).last, 0)
        shows(output, "L", history(K, seed)[-1])


def test_bound_lab_and_its_twin(notebook):
    output, corpus, topics = notebook.output(BOUND), [[4], [6]], [[0.25, 0.75], [0.75, 0.25]]
    model = pt.Model(topics, [[0.2], [0.8]])
    for _ in range(4):
        click(output, "E-step", "M-step")
        model = pt.Model(topics, pt.em_step(corpus, model).topic_given_document)
    click(output, "E-step")
    shows(output, "theta", model.topic_given_document[0, 0])
    shows(output, "L", pt.log_likelihood(corpus, model))
    shows(output, "bound", pt.log_likelihood(corpus, model))
    shows(notebook.output(SECOND_BOUND), "theta", 0.2)

    click(output, "Reset")
    expect(slider(output, "θ")).to_contain_text("0.20")
    nudge(output, "θ", *["ArrowRight"] * 30)
    shows(output, "gap", 10 * (log(2) - log(3) / 2))
    nudge(output, "q(z1 | w1)", *["ArrowLeft"] * 25)
    nudge(output, "q(z1 | w2)", *["ArrowRight"] * 25)
    shows(output, "gap", 0)

    # Play moves the sliders, which must not stop it as the user's hand would.
    click(output, "Play")
    expect(output.locator(".plsa-theta")).to_have_text(re.compile(r"0\.6"))
    click(output, "Reset")
    shows(output, "theta", 0.2)
    expect(output.get_by_role("button", name="Play")).to_be_visible()


def test_restarts_lab(notebook):
    output, corpus = notebook.output(RESTARTS), pt.exercise_18_3()
    finals = [pt.fit(corpus, start=pt.random_start(corpus, 3, s)).history[-1] for s in range(6)]
    shows(output, "best", max(finals))
    nudge(output, "Seed", "ArrowRight")
    shows(output, "picked", finals[1])
    nudge(output, "Rank", "End")
    shows(output, "picked", min(finals))
    expect(slider(output, "Seed").locator("output")).to_have_text(str(np.argmin(finals)))
    nudge(output, "Rank", "Home")
    expect(output.locator(".plsa-matched tr:last-child td[colspan]")).to_have_text(["100%"] * 3)
    whole = output.locator("img").get_attribute("src")
    output.get_by_label("Zoom in on the ends").check()
    expect(output.locator("img")).not_to_have_attribute("src", whole)


def test_topic_browser(notebook):
    output = notebook.output(BROWSER)
    expect(column(output, "topics", 3).locator("b")).to_have_text(["z2", "z1"])
    output.get_by_label("Topic", exact=True).select_option(index=1)
    expect(output.locator(".plsa-document")).to_have_text("<b>T2</b>")
    expect(output.locator(".plsa-text")).to_have_text(
        "goal1 goal1 team1 <img src=x> $a_b$1 costs $5"
    )
    nudge(output, "Relevance λ", "End")
    expect(column(output, "words", 1)).to_have_text(["team", "goal", "$a_b$", "vote", "股票"])
    nudge(output, "Relevance λ", "Home")
    expect(column(output, "words", 1).first).to_have_text("$a_b$")
    output.get_by_label("Topic", exact=True).select_option(index=0)
    expect(output.locator(".plsa-document")).to_have_text("poll")
    nudge(output, "Typical document", "ArrowRight")
    expect(output.locator(".plsa-document")).to_have_text("news")
    posterior = pt.e_step(np.ones((5, 3)), pt.Model(TOPICS, MIXTURES))[1, 2, 1]
    expect(output.locator(".plsa-word").first).to_have_attribute(
        "title", f"P(z2 | w, d) = {posterior:.2f}"
    )
    enter(output, "Any document", "nothing")
    expect(output.locator(".plsa-error")).to_contain_text("No document is called 'nothing'")
    enter(output, "Any document", "poll")
    expect(output.locator(".plsa-document")).to_have_text("poll")
    expect(output.locator(".plsa-error, mjx-container, img")).to_have_count(0)


def test_the_pictures_fit_the_screen_and_outlive_the_kernel(notebook, open_notebook, tmp_path):
    heights = []
    for index in range(1, len(CELLS)):
        assert notebook.output(index).bounding_box()["height"] < 595
        heights.append(notebook.output(index).locator(".plsa-picture").bounding_box()["height"])
    notebook.save()
    saved = nbformat.read(notebook.path, as_version=4)
    saved.cells[0].source += "\n"  # any change makes a notebook untrusted
    nbformat.write(saved, tmp_path / "saved.ipynb")
    still = open_notebook(tmp_path / "saved.ipynb", run=False, width=1280, height=720)
    for index, height in enumerate(heights, start=1):
        picture = still.output(index).locator(".plsa-picture")
        live = notebook.output(index).locator(".plsa-picture")
        expect(picture).to_have_text(live.text_content())
        assert picture.locator("img[src]").count() == live.locator("img").count()
        assert picture.bounding_box()["height"] == pytest.approx(height, abs=2)
