"""The lessons' things to try, done as a reader would, each with what the lesson says will follow.

A function here is a generator that yields at the end of each task, so that they can be counted.
"""

import re
from itertools import pairwise

from playwright.sync_api import expect
from widget_actions import click, enter, shows

import plsa_teach as pt
from plsa_teach.language import tr


def slide(widget, label, value):
    widget.get_by_label(label, exact=True).fill(str(value))


def part(widget, name):
    return widget.locator(f".plsa-{name}")


def number(widget, name):
    return float(part(widget, name).inner_text().replace("−", "-"))


def column(widget, table, n):
    return widget.locator(f"table.plsa-{table} td:nth-child({n})")


def changes(widget, name, action, *arguments):
    """Do `action`, and wait until the part called `name` reads differently."""
    before = part(widget, name).text_content()
    action(widget, *arguments)
    expect(part(widget, name)).not_to_have_text(before)


def likelihood_after(iterations, seed=0, n_topics=3):
    """By the book's loops, which the widgets do not use."""
    corpus = pt.exercise_18_3()
    tables = pt.em_for_plsa(corpus.to_array(), n_topics, max_iter=iterations, random_state=seed)
    return pt.log_likelihood(corpus, pt.Model(*tables))


def multinomial(widget):
    click(widget, tr("Draw {samples:,}", samples=10_000))
    shows(widget, "samples", 10_100, 0)
    yield
    slide(widget, "p3", 0)
    expect(column(widget, "outcomes", 1)).to_have_text([re.compile(r"0\)?$")] * 6)
    yield
    slide(widget, "p3", 0.2)
    slide(widget, "n", 10)
    expect(column(widget, "outcomes", 1).first).to_have_text(re.compile(r"5, 3, 2"))
    yield


def simplex(widget):
    click(widget, *[tr("Step")] * 3)
    shows(widget, "iteration", 3, 0)
    changes(widget, "iteration", click, tr("Converge"))
    two_topics = number(widget, "L")
    yield
    changes(widget, "topics", enter, tr("Seed"), 7)
    shows(widget, "L", two_topics)
    yield
    changes(widget, "L", enter, "K", 1)
    assert number(widget, "L") < two_topics
    changes(widget, "L", enter, "K", 3)
    assert number(widget, "L") > two_topics
    yield


def bound(widget):
    L = number(widget, "L")
    for word, posterior in (("w1", 1 / 13), ("w2", 3 / 7)):
        changes(widget, "bound", slide, f"q(z1 | {word})", round(posterior, 2))
        assert number(widget, "bound") <= L
    shows(widget, "gap", 0)
    changes(widget, "bound", slide, "q(z1 | w1)", 0.9)
    yield
    click(widget, tr("E-step"))
    shows(widget, "bound", L)
    shows(widget, "L", L)
    yield
    changes(widget, "theta", click, tr("M-step"))
    assert number(widget, "gap") > 0
    yield
    changes(widget, "theta", click, tr("Play"))  # no Pause: by then it may have ended
    yield


def stepper(widget):
    changes(widget, "title", click, tr("E-step"))
    shows(widget, "likelihood", -82.760)
    yield
    click(widget, tr("M-step"))
    shows(widget, "likelihood", -67.195)
    click(widget, tr("Back"))
    shows(widget, "likelihood", -82.760)
    yield
    click(widget, tr("M-step"), *[tr("E-step"), tr("M-step")] * 10)
    shows(widget, "likelihood", likelihood_after(11))
    yield
    click(widget, tr("Reset"))
    enter(widget, tr("Seed"), 2)
    click(widget, tr("Converge"))
    shows(widget, "likelihood", -49.269)
    yield


def restarts(widget):
    finals = []
    for rank in (1, 10, 30):
        changes(widget, "picture", slide, tr("Rank"), rank)
        finals.append(number(widget, "picked"))
    assert finals[0] == number(widget, "best") > finals[1] > finals[2]
    yield


def _every_topic(widget):
    """Choose each topic in turn, ending with the first."""
    topics = widget.get_by_label(tr("Topic"), exact=True)
    for index in reversed(range(topics.locator("option").count())):
        changes(widget, "words", lambda _, index=index: topics.select_option(index=index))
        yield


def speeches(widget):
    for _ in _every_topic(widget):
        changes(widget, "document", slide, tr("Typical document"), 2)
    yield
    for weight in (1, 0.2):
        changes(widget, "words", slide, tr("Relevance λ"), weight)
    yield
    slide(widget, tr("Relevance λ"), 1)
    seen = [part(widget, "picture").inner_text() for _ in _every_topic(widget)]
    assert sum("security" in text for text in seen) >= 2
    yield


def own_texts(widget):
    for _ in _every_topic(widget):
        for rank in (2, 3):
            changes(widget, "document", slide, tr("Typical document"), rank)
    enter(widget, tr("Any document"), 37)
    expect(part(widget, "document")).to_contain_text("37")
    colours = part(widget, "word").evaluate_all("(words) => words.map((word) => word.title)")
    assert any(one.split("|")[0] != other.split("|")[0] for one, other in pairwise(colours))
    yield


# How a lesson's file name begins, and the tasks for each of its widgets.
TASKS = {
    "02": [multinomial],
    "03": [simplex],
    "05": [bound],
    "08": [stepper, restarts],
    "09": [speeches],
    "10": [own_texts],
}
