"""front/controls.js on a bare page, as the site mounts it, with the stepper behind it."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from widget_actions import click, shows

import plsa_teach as pt
from plsa_teach import widgets

FRONT = Path(widgets.__file__).parent / "front"
CORPUS = pt.exercise_18_3()
PAGE = '<!doctype html><meta name="viewport" content="width=device-width"><main></main>'
STYLE = "body {margin: 16px; font-family: sans-serif}"
# `held` keeps the answers back for as long as a test wants.
MOUNT = """window.held = null;
const send = async events => { await held; return handle(events) };
mount(document.querySelector("main"), VIEW, send);"""


@pytest.fixture
def show(browser):
    with browser.new_context(has_touch=True) as context:

        def shown(lab, width=1200):
            page = context.new_page()
            page.set_viewport_size({"width": width, "height": 640})
            page.expose_function("handle", lab.handle)
            page.set_content(PAGE)
            page.add_style_tag(content=STYLE + (FRONT / "controls.css").read_text("utf-8"))
            script = (FRONT / "controls.js").read_text("utf-8")
            page.add_script_tag(
                content=script + MOUNT.replace("VIEW", json.dumps(lab.view())), type="module"
            )
            return page.locator("main")

        yield shown


@pytest.mark.parametrize(("width", "language"), [(360, "en"), (360, "zh"), (770, "en")])
def test_the_tables_stay_still_from_the_start_to_convergence(show, width, language):
    pt.set_language(language)
    main = show(widgets.stepper(CORPUS, 3), width)
    buttons, note, places = main.get_by_role("button"), main.locator(".plsa-note"), set()
    for button in (1, 1, 2, 2, 1, 4):  # E-step twice, M-step twice, E-step, Converge
        before = note.inner_text()
        buttons.nth(button).tap()
        expect(note).not_to_have_text(before)
        places.add(main.locator(".plsa-counts").evaluate("table => table.offsetTop"))
    assert len(places) == 1
    assert main.evaluate("() => document.documentElement.scrollWidth") == width


def test_on_a_phone_the_buttons_l_and_the_explanation_stay_in_sight(show):
    main = show(widgets.stepper(CORPUS, 3), 360)
    click(main, "M-step")
    model = pt.em_step(CORPUS, pt.random_start(CORPUS, 3))
    shows(main, "likelihood", pt.log_likelihood(CORPUS, model))
    main.locator(".plsa-documents").evaluate("table => table.scrollIntoView({block: 'center'})")
    main.locator(".plsa-documents tbody td").first.tap()
    shows(main, "result", model.topic_given_document[0, 0])
    assert main.evaluate("() => scrollY") > 200
    for part in ("button.plsa-due", ".plsa-likelihood", ".plsa-result", ".plsa-documents"):
        expect(main.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_slow_answer_loses_no_click_and_no_typing(show):
    main = show(widgets.stepper(CORPUS, 3))
    expect(main.get_by_label("Seed")).to_be_visible()
    main.evaluate("() => { window.held = new Promise(resolve => window.release = resolve) }")
    click(main, "M-step", "M-step", "M-step", "Back")
    main.get_by_label("Seed").fill("12")
    main.evaluate("() => release()")
    expect(main.locator(".plsa-title")).to_have_text("Iteration 3: E-step")
    expect(main.get_by_label("Seed")).to_have_value("12")
