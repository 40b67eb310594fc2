"""A notebook saved as ours are shows every widget's picture with no kernel, trusted or not."""

import nbformat
from playwright.sync_api import expect

from tools.lab import PANEL
from tools.refresh import refresh

CELLS = [
    "import plsa_teach as pt\nfrom plsa_teach.widgets import *\ncorpus = pt.exercise_18_3()",
    "lab = stepper(corpus, 3)\nlab.use('M-step')\nlab.use('E-step')\nlab",
    "multinomial_lab()",
    "simplex_lab()",
    "bound_lab()",
    "restarts_lab(corpus, 3, runs=3)",
    "topic_browser(corpus, pt.fit(corpus, 3, restarts=1).model)",
]
LOOKS = """pictures => Promise.all(pictures.map(async picture => {
    const images = [...picture.querySelectorAll("img")];
    await Promise.all(images.map(image => image.decode()));
    const painted = [...picture.querySelectorAll("*")].filter(part =>
        part.style.backgroundColor && part.offsetWidth);
    return {
        text: picture.textContent,
        alts: images.map(image => image.alt),
        painted: painted.length,
        height: picture.offsetHeight,
    };
}))"""


def test_an_untrusted_picture_is_the_same_as_a_trusted_one(open_notebook, tmp_path):
    path = tmp_path / "widgets.ipynb"
    cells = [nbformat.v4.new_code_cell(code) for code in CELLS]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    refresh(path)
    page = (notebook := open_notebook(path, run=False)).page
    pictures = page.locator(".plsa-picture")
    expect(pictures).to_have_count(6)

    # The sanitiser that cleans untrusted output drops the `outline-offset` of the chosen cell.
    unsanitised = page.locator('.plsa-picture [style*="outline-offset"]')
    expect(unsanitised).to_have_count(0)
    untrusted = pictures.evaluate_all(LOOKS)
    page.evaluate(f"() => {{ for (const cell of {PANEL}.model.cells) cell.trusted = true }}")
    expect(unsanitised).not_to_have_count(0)
    expect(pictures).to_have_count(6)

    assert pictures.evaluate_all(LOOKS) == untrusted
    assert all(look["text"] and all(look["alts"]) for look in untrusted)
    expect(page.locator(".plsa-error, .jupyter-widgets")).to_have_count(0)
    assert notebook.errors == []
