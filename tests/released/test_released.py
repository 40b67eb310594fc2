"""What users saved or wrote with commit 9921912 still works. record.py made the fixtures."""

import inspect
import json
import pickle
import pkgutil
from pathlib import Path
from zipfile import ZipFile

import nbformat
import numpy as np
import pytest
from nbclient import execute

from plsa_teach import command, copying

HERE = Path(__file__).parent
SHOWN = json.loads((HERE / "names.json").read_bytes())
WORKED_ON = ["00-start-here.ipynb", "exercises/C-derivations.ipynb"]
UNTOUCHED = "exercises/F-extensions.ipynb"
# Members of Lab that `controls()` has replaced. CHANGELOG.md gives the upgrade step.
REPLACED = {"arrange", "button", "frames", "play_button", "sync", "watch"}


@pytest.fixture
def edition(tmp_path):
    with ZipFile(HERE / "folder.zip") as archive:
        archive.extractall(tmp_path)
    return tmp_path / "en"


@pytest.mark.parametrize("name", WORKED_ON)
def test_saved_notebook_runs(edition, name):
    saved = nbformat.read(edition / name, 4)
    rerun = execute(nbformat.read(edition / name, 4), cwd=edition)  # raises if a cell does
    now, then = ("".join(o.text for o in book.cells[-1].outputs) for book in (rerun, saved))
    assert float(now) == float(then)


def test_folder_keeps_the_work_and_updates_the_rest(edition, tmp_path, monkeypatch):
    work = [(edition / name).read_bytes() for name in WORKED_ON]
    newer = b'{"cells": []}'
    for name in (*WORKED_ON, UNTOUCHED):
        copying.write_whole(tmp_path / "shipped" / "en" / name, newer)
    monkeypatch.setattr(copying, "shipped_notebooks", lambda: tmp_path / "shipped")
    command.main([str(tmp_path), "--copy-only", "--lang=en"])
    assert [(edition / name).read_bytes() for name in WORKED_ON] == work
    assert (edition / UNTOUCHED).read_bytes() == newer


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_pickled_pipeline_gives_the_same_results():
    pipeline = pickle.loads((HERE / "pipeline.pickle").read_bytes())
    then = json.loads((HERE / "pipeline.json").read_bytes())
    assert pipeline.predict(then["texts"]).tolist() == then["labels"]
    np.testing.assert_allclose(pipeline[:-1].transform(then["texts"]), then["mixtures"], atol=1e-3)
    assert pipeline[1].components_.tolist() == then["components"]
    assert pipeline[1].model_.top_words(2) == then["top_words"]
    refitted = pipeline[1].fit([[4, 0], [0, 4]])  # its settings are whole too
    assert sorted(refitted.components_.argmax(axis=1)) == [0, 1]


@pytest.mark.parametrize(("name", "parameters"), SHOWN["names"].items())
def test_shown_name_resolves_and_takes_the_shown_parameters(name, parameters):
    found = pkgutil.resolve_name(name)
    assert [p for p in parameters.split() if p not in inspect.signature(found).parameters] == []


@pytest.mark.parametrize(("code", "members"), SHOWN["members"].items())
def test_shown_members_are_there(code, members):
    exec(SHOWN["setup"], scope := {})
    thing = eval(code, scope)
    assert {member for member in members.split() if not hasattr(thing, member)} <= REPLACED
