import ctypes
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from plsa_teach import command, copying

EN, ZH, NEW, MINE = (
    json.dumps({"cells": [], "metadata": {"version": name}}).encode()
    for name in ("en", "zh", "new", "mine")
)


@pytest.fixture(autouse=True)
def no_language_set(monkeypatch):
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(variable, raising=False)


@pytest.fixture
def shipped(tmp_path, monkeypatch):
    root = tmp_path / "shipped"
    for language in ("en", "zh"):
        for name in ("a.ipynb", "solutions/b.ipynb", ".ipynb_checkpoints/a.ipynb"):
            path = root / language / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(EN if language == "en" else ZH)
    monkeypatch.setattr(copying, "shipped_notebooks", lambda: root)
    monkeypatch.setenv("LANG", "en_GB.UTF-8")
    return root


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "我的 notebooks"


def copy(folder, *options):
    command.main([str(folder), "--copy-only", *options])
    return {p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*.ipynb")}


def test_copies_one_edition_without_checkpoints(shipped, folder):
    assert copy(folder) == {"en/a.ipynb": EN, "en/solutions/b.ipynb": EN}


def test_no_solutions(shipped, folder):
    assert copy(folder, "--no-solutions", "--lang", "zh") == {"zh/a.ipynb": ZH}


def test_edition_follows_the_system(shipped, folder, monkeypatch):
    monkeypatch.setenv("LANG", "zh_CN.UTF-8")
    assert copy(folder, "--no-solutions") == {"zh/a.ipynb": ZH}


def test_new_version_replaces_only_untouched_files(shipped, folder, capsys):
    copy(folder)
    (folder / "en/a.ipynb").write_bytes(MINE)
    assert copy(folder)["en/a.ipynb"] == MINE
    assert "Kept" not in capsys.readouterr().out  # nothing newer is on offer
    for path in shipped.rglob("*.ipynb"):
        path.write_bytes(NEW)
    for _ in range(2):
        assert copy(folder) == {"en/a.ipynb": MINE, "en/solutions/b.ipynb": NEW}
        assert "Kept your a.ipynb" in capsys.readouterr().out


@pytest.mark.parametrize("record", [None, b"{broken", b"[1]", b"\xff"])
def test_unrecorded_file_is_the_students(shipped, folder, record):
    (folder / "en").mkdir(parents=True)
    (folder / "en/a.ipynb").write_bytes(MINE)
    if record:
        (folder / "en" / copying.RECORD).write_bytes(record)
    assert copy(folder) == {"en/a.ipynb": MINE, "en/solutions/b.ipynb": EN}


def test_renamed_file_is_copied_afresh(shipped, folder):
    copy(folder)
    (folder / "en/a.ipynb").rename(folder / "en/mine.ipynb")
    assert {"en/a.ipynb", "en/mine.ipynb"} < set(copy(folder))


@pytest.mark.parametrize("remains", [b"", MINE[:-5], b"\0" * 9, '{"源'.encode()[:-1]])
def test_damaged_notebook_stays_and_gets_a_fresh_copy(shipped, folder, capsys, remains):
    copy(folder, "--no-solutions")
    (folder / "en/a.ipynb").write_bytes(remains)
    assert copy(folder, "--no-solutions") == {"en/a.ipynb": remains, "en/a-fresh.ipynb": EN}
    assert "a.ipynb is empty or damaged. A fresh copy is a-fresh.ipynb." in capsys.readouterr().out
    (folder / "en/a-fresh.ipynb").write_bytes(MINE)
    assert copy(folder, "--no-solutions") == {"en/a.ipynb": remains, "en/a-fresh.ipynb": MINE}


def test_read_only_folder_is_refused_only_if_it_lacks_something(shipped, folder, monkeypatch):
    def refuse(path, content):  # permissions would not stop an administrator
        raise PermissionError(13, "Read-only", str(path))

    complete = copy(folder)
    monkeypatch.setattr(Path, "write_bytes", refuse)
    assert copy(folder) == complete
    (folder / "en/a.ipynb").unlink()
    with pytest.raises(SystemExit, match=r"Cannot copy the notebooks.*Read-only"):
        copy(folder)


@pytest.mark.parametrize("option", ["--lang=zh", "--help"])
def test_chinese_goes_down_a_western_pipe(folder, option):
    arguments = [sys.executable, "-m", "plsa_teach", folder, "--copy-only", option]
    western = {**os.environ, "PYTHONIOENCODING": "cp1252", "LANGUAGE": "zh"}
    assert "笔记本".encode("unicode_escape") in subprocess.check_output(arguments, env=western)


def test_folder_that_is_a_file(shipped, folder):
    folder.write_bytes(b"essay")
    with pytest.raises(SystemExit, match=r"Cannot copy the notebooks to .*我的 notebooks"):
        copy(folder)
    assert folder.read_bytes() == b"essay"


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({}, "en"),
        ({"LANG": "zh_TW.UTF-8"}, "zh"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_CN:en"}, "zh"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
    ],
)
def test_language_on_linux(monkeypatch, variables, language):
    monkeypatch.setattr(command, "sys", SimpleNamespace(platform="linux"))
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert command.system_language() == language


@pytest.mark.parametrize(("identifier", "language"), [(0x804, "zh"), (0x404, "zh"), (0x409, "en")])
def test_language_on_windows(monkeypatch, identifier, language):
    kernel32 = SimpleNamespace(GetUserDefaultUILanguage=lambda: identifier)
    monkeypatch.setattr(command, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(ctypes, "windll", SimpleNamespace(kernel32=kernel32), raising=False)
    assert command.system_language() == language


@pytest.mark.parametrize(
    ("answer", "language"),
    [('(\n    "zh-Hans-CN",\n    en\n)', "zh"), ('(\n    en,\n    "zh-Hans"\n)', "en"), ("", "en")],
)
def test_language_on_macos(monkeypatch, answer, language):
    monkeypatch.setattr(command, "sys", SimpleNamespace(platform="darwin"))
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: SimpleNamespace(stdout=answer))
    assert command.system_language() == language


def test_copying_does_not_load_jupyter(folder):
    arguments = [sys.executable, "-X", "importtime", "-m", "plsa_teach", folder, "--copy-only"]
    imports = subprocess.run([*arguments, "--lang=en"], capture_output=True, check=True).stderr
    assert b"plsa_teach.command" in imports
    assert b"jupyter" not in imports
    assert (folder / "en" / command.FIRST_NOTEBOOK).is_file()
