"""What the browser's Python does with a page's cells, run here on this machine's Python."""

import builtins
import json
import subprocess
import sys

import nbformat
import pytest

from tools.refresh import NOTEBOOKS
from tools.site import session
from tools.site.cells import needed, statements
from tools.site.gathering import ROOT

STEPPER = ["import plsa_teach as pt", "from plsa_teach.widgets import stepper"]


@pytest.fixture(autouse=True)
def display_is_put_back(monkeypatch):
    monkeypatch.setattr(builtins, "display", None, raising=False)


@pytest.mark.parametrize(
    ("earlier", "wanted", "kept"),
    [
        (["a = 1", "b = 2", "c = a"], "c", [0, 2]),
        (["a = 1", "a = 2"], "a", [1]),
        (["a = 1", "a += 1"], "a", [0, 1]),
        (["a = 1", "def f():\n    return [a for _ in 'x']"], "f()", [0, 1]),
        (["from sympy import i"], "for i in range(3):\n    print(i)", []),
        (["i = 0", "x = [i for i in 'ab']"], "i", [0]),
        (["counts = 0"], "def f(counts):\n    return counts", []),
        (["def broken(:", "a = 1"], "a, broken", [1]),
    ],
)
def test_only_the_statements_that_a_cell_needs_are_run(earlier, wanted, kept):
    assert needed(earlier, [wanted]) == [earlier[n] for n in kept]


def test_a_cell_prints_and_shows_in_order_and_an_error_names_its_line():
    cells = ["print(a)\ndisplay([1])\na + 1", "b = 1\nb / 0", "also_fails"]
    first, second, third = session.check(["a = 2", "c = 1 / 0"], cells)["outputs"]
    assert [out.get("text") or out["data"]["text/plain"] for out in first] == ["2\n", "[1]", "3"]
    assert second[0]["traceback"] == ["Line 2: b / 0", "ZeroDivisionError: division by zero"]
    assert third == []
    for output in [*first, *second]:
        nbformat.validate(output, "output", version=4)


def test_printing_is_cut_short():
    [[printed]] = session.check([], ["for n in range(10**5): print(n)"])["outputs"]
    assert len(printed["text"]) <= session.MAX_PRINTED + 1


def test_a_chinese_comma_gets_advice():
    [[error]] = session.check([], ["max(1，2)"])["outputs"]
    assert "English keyboard" in error["traceback"][-1]


def test_a_widget_is_rebuilt_from_its_events():
    def view(key, events):
        return session.widget(key, STEPPER, "stepper(pt.exercise_18_3(), 3)", events)

    e_step, m_step, converge = {"id": 1}, {"id": 2}, {"id": 4}
    assert "67.195" in view("a", [e_step, m_step])["picture"]
    assert view("a", [e_step, m_step, converge]) == view("b", [e_step, m_step, converge])
    assert "50.122" in view("a", [e_step, m_step, converge])["picture"]
    assert view("a", []) == view("c", [])


def test_sympy_is_asked_for_only_by_a_formula():
    """Sheet D's first cell imports sympy, but its list of faulty lines has no need of it."""
    sheet = nbformat.read(NOTEBOOKS / "en/exercises/D-find-the-mistake.ipynb", as_version=4)
    earlier = statements(next(cell.source for cell in sheet.cells if cell.cell_type == "code"))
    requests = [
        json.dumps(["check", {"earlier": earlier, "cells": [f"verdict = check({arguments})"]}])
        for arguments in ("'notes_on_q', [1]", "'curvature', 1")
    ]
    code = f"""
from tools.site import session
session.start("en")
print(*(session.answer(request) is None for request in {requests!r}))
"""
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, check=True)
    assert done.stdout.split() == [b"False", b"True"]
