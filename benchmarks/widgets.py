"""Click to paint in JupyterLab: the six widgets, against `interact` with matplotlib.

python -m benchmarks.widgets DATA_FOLDER
"""

import argparse
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

from playwright.sync_api import Locator

from tools.browser import chromium
from tools.lab import jupyter_lab

WARM_UP, PAUSE_MS = 4, 150
RIGHT, LEFT = "ArrowRight", "ArrowLeft"  # on the last slider; else a button's name, or a selector
NUMBERS = ["[data-pick='W i0 k0']", "[data-pick='H j0 k0']"]

PRELUDE = """
import sys
from pathlib import Path
sys.path.insert(0, {project!r})
import plsa_teach as pt
from benchmarks import corpora
from plsa_teach.widgets import *
corpus, ap = pt.exercise_18_3(), corpora.ap(Path({data!r}))
"""

INTERACT = """
from itertools import islice
import matplotlib.pyplot as plt
from ipywidgets import interact

models = list(islice(pt.iterate(corpus, pt.random_start(corpus, 3)), 100))
history = [pt.log_likelihood(corpus, model) for model in models]

@interact(t=(0, 99))
def show(t=0):
    _, (left, middle, right) = plt.subplots(1, 3, figsize=(9, 3))
    left.imshow(models[t].word_given_topic)
    middle.imshow(models[t].topic_given_document)
    right.plot(history[: t + 1])
    plt.show()
"""

# From the event until the frame after the one in which the new picture, images and all, is drawn.
MEASURE = """async (control, {key, picture}) => {
    const output = control.closest(".jp-OutputArea");
    const shown = () => output.querySelector(picture);
    const before = shown();
    const start = performance.now();
    await new Promise((resolve, reject) => {
        const observer = new MutationObserver(() => {
            if (shown() && shown() !== before) { observer.disconnect(); resolve(); }
        });
        observer.observe(output, {childList: true, subtree: true});
        setTimeout(() => reject(new Error("The picture did not change.")), 60000);
        if (control.type === "range") { // a browser's own slider ignores a made-up key press
            control.stepUp(key === "ArrowRight" ? 1 : -1);
            control.dispatchEvent(new Event("input"));
        } else if (key) control.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
        else control.click();
    });
    const loading = [...output.querySelectorAll("img")].filter(image => !image.complete);
    await Promise.all(loading.map(image => new Promise(resolve => image.onload = resolve)));
    await new Promise(resolve => requestAnimationFrame(() => setTimeout(resolve)));
    return performance.now() - start;
}"""


class Case(NamedTuple):
    name: str
    code: str
    moves: list[str]
    picture: str = ".plsa-picture"
    only: str = ""  # count this move alone


CASES = [
    Case("`interact` with matplotlib", INTERACT, [RIGHT], "img"),
    Case("`stepper`, exercise 18.3", "stepper(corpus, 3)", ["E-step", "M-step"]),
    Case("`stepper`, a click on a number", "stepper(corpus, 3)", NUMBERS),
    Case("`multinomial_lab`", "multinomial_lab()", ["Draw 100"]),
    Case("`simplex_lab`", "simplex_lab()", ["Step"]),
    Case("`bound_lab`", "bound_lab()", ["E-step", "M-step"]),
    Case("`restarts_lab`", "restarts_lab(corpus, 3)", [RIGHT, LEFT]),
    Case("`topic_browser`", "topic_browser(corpus, pt.fit(corpus, 3).model)", [RIGHT, LEFT]),
    Case("`stepper`, ap, K = 20: E-step", "stepper(ap, 20)", ["E-step", "M-step"], only="E-step"),
    Case("`stepper`, ap, K = 20: M-step", "stepper(ap, 20)", ["E-step", "M-step"], only="M-step"),
]


def click_to_paint(cell: Locator, case: Case, clicks: int) -> list[float]:
    """Milliseconds for each of `clicks` moves, after a few to warm up."""
    output = cell.locator(".jp-OutputArea").first
    output.locator(case.picture).first.wait_for()
    output.evaluate("output => output.scrollIntoView()")
    times = []
    for move in islice(cycle(case.moves), WARM_UP + clicks * (len(case.moves) if case.only else 1)):
        output.page.wait_for_timeout(PAUSE_MS)
        key = move if move in (RIGHT, LEFT) else ""
        slider, button = output.get_by_role("slider"), output.get_by_role("button", name=move)
        control = (slider if key else output.locator(move) if move in NUMBERS else button).last
        times.append((move, control.evaluate(MEASURE, {"key": key, "picture": case.picture})))
    return [time for move, time in times[WARM_UP:] if case.only in ("", move)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds ap/")
    parser.add_argument("--clicks", type=int, default=20)
    arguments = parser.parse_args()
    project = str(Path(__file__).parents[1])
    cells = [PRELUDE.format(project=project, data=str(arguments.data.resolve()))]
    cells += [case.code for case in CASES]

    with (
        jupyter_lab() as lab,
        chromium() as browser,
        lab.open(browser, cells, run=False, width=1280, height=720) as notebook,
    ):
        print(f"Click to paint in Chromium {browser.version}, {arguments.clicks} clicks each.\n")
        print("| Widget | Median, ms | 90th percentile, ms | Times faster than `interact` |")
        print("|---|---:|---:|---:|")
        notebook.run_cell(0)
        baseline = None
        for index, case in enumerate(CASES, start=1):
            notebook.run_cell(index)
            times = click_to_paint(notebook.cells.nth(index), case, arguments.clicks)
            middle, slow = median(times), quantiles(times, n=10)[-1]
            baseline = baseline or middle
            # `interact` drew the exercise, so a large corpus has nothing to be compared with.
            ratio = "" if case.only else f"{baseline / middle:.1f}"
            print(f"| {case.name} | {middle:.0f} | {slow:.0f} | {ratio} |", flush=True)


if __name__ == "__main__":
    main()
