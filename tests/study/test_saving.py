import json
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import plsa_teach as pt
from plsa_teach.study import storage

# Written by version 1 from the model-written Chinese sample. Never write it again.
VERSION_1 = Path(__file__).with_name("version-1.plsa")
NEW = ["The bank raised INTEREST RATES for the team.", "Fry the rice in orbit"]


def altered(path, changes):
    with ZipFile(VERSION_1) as old, ZipFile(path, "w") as new:
        for name in old.namelist():
            new.writestr(name, changes.get(name, old.read(name)))
    return path


def record(**changes):
    with ZipFile(VERSION_1) as archive:
        return {"study.json": json.dumps(json.loads(archive.read("study.json")) | changes)}


def array(name, change):
    with ZipFile(VERSION_1) as archive:
        np.save(file := BytesIO(), change(np.load(BytesIO(archive.read(name)))))
    return {name: file.getvalue()}


def test_a_loaded_study_is_the_saved_one(study, tmp_path):
    study.save(tmp_path / "研究.plsa")
    loaded = pt.load(tmp_path / "研究.plsa")
    pd.testing.assert_frame_equal(loaded.assign(NEW), study.assign(NEW), check_exact=True)
    assert "interest rates" in loaded.corpus.words
    assert loaded._repr_html_() == study._repr_html_()
    assert loaded.shares("subject").equals(study.shares("subject"))
    assert repr(loaded.corpus.dropped) == repr(study.corpus.dropped)
    assert [file.name for file in tmp_path.iterdir()] == ["研究.plsa"]


@pytest.mark.filterwarnings("ignore:These topics predict")
def test_a_study_of_bare_counts_is_saved_too(tmp_path):
    study = pt.find_topics(pt.exercise_18_3(), 2)
    study.save(tmp_path / "a.plsa")
    assert pt.load(tmp_path / "a.plsa").assign("stock market").equals(study.assign("stock market"))


def test_a_version_1_file_still_opens():
    study = pt.load(VERSION_1)
    assert sorted(study.model.topics) == sorted(["足球", "烹饪", "航天", "金融"])
    assigned = study.assign(["银行的股票下跌了", "火箭把卫星送入轨道"])
    assert assigned["main topic"].tolist() == ["金融", "航天"]


@pytest.mark.parametrize(
    "changes",
    [
        lambda: {"study.json": "[1]"},
        lambda: record(topics=["one"]),
        lambda: record(texts=[1] * 40),
        lambda: record(stability=[1]),
        lambda: record(rules={}),
        lambda: array("rows.npy", lambda rows: rows + 10_000),
        lambda: array("word_given_topic.npy", lambda W: W * np.nan),
        lambda: array("counts.npy", lambda counts: counts.astype(object)),  # needs a pickle
    ],
)
def test_a_file_that_makes_no_sense_is_called_damaged(tmp_path, changes):
    with pytest.raises(ValueError, match=r"a\.plsa is damaged"):
        pt.load(altered(tmp_path / "a.plsa", changes()))


@given(st.floats(0, 1, exclude_max=True), st.booleans())
def test_a_cut_or_changed_file_never_gives_another_study(tmp_path_factory, place, cut):
    content = bytearray(VERSION_1.read_bytes())
    at, path = int(place * len(content)), tmp_path_factory.mktemp("damaged") / "a.plsa"
    content[at] ^= 0xFF
    path.write_bytes(content[:at] if cut else content)
    try:
        outcome = repr(pt.load(path))
    except ValueError as error:
        outcome = str(error)
    assert "is damaged" in outcome or "at most" in outcome or outcome == repr(pt.load(VERSION_1))


def test_a_newer_file_asks_for_an_upgrade(tmp_path):
    with pytest.raises(ValueError, match="Upgrade"):
        pt.load(altered(tmp_path / "a.plsa", record(version=2)))


def test_the_size_limit_holds_for_loading_and_saving(study, tmp_path, monkeypatch):
    monkeypatch.setattr(storage, "MAX_BYTES", VERSION_1.stat().st_size)  # less than it unpacks to
    for action in (lambda: pt.load(VERSION_1), lambda: study.save(tmp_path / "a.plsa")):
        with pytest.raises(ValueError, match="at most"):
            action()


def test_a_failed_save_leaves_the_earlier_file(study, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError("No space left on device")

    (tmp_path / "a.plsa").write_bytes(b"earlier")
    monkeypatch.setattr(storage.os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        study.save(tmp_path / "a.plsa")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"earlier"]


def test_the_texts_cannot_be_saved_over(study, table):
    with pytest.raises(ValueError, match=r"ends in \.plsa"):
        study.save(table)


@pytest.mark.filterwarnings("error")
def test_an_empty_text_is_named_once_when_counted_and_never_again(tmp_path):
    texts = [*pt.read_texts(pt.sample_path()).values(), "the"]
    with pytest.warns(UserWarning, match="no word left") as caught:
        pt.find_topics(texts, 4).save(tmp_path / "a.plsa")
    assert len(caught) == 1
    study = pt.load(tmp_path / "a.plsa")
    with pytest.warns(UserWarning, match="no word left") as caught:
        study.assign(["the", "the team"])
    assert len(caught) == 1
