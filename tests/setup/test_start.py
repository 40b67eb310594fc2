"""What start.py decides to run on each kind of machine. CI runs it for real."""

import subprocess
import sys
import venv
from types import SimpleNamespace

import pytest

import start


@pytest.fixture
def commands(tmp_path, monkeypatch):
    """The commands that would be run, in a clone whose environment exists."""
    for name in (".venv", "plsa_teach/__pycache__", "notebooks"):
        (tmp_path / name).mkdir(parents=True)
    (tmp_path / "pyproject.toml").touch()
    ran = []
    monkeypatch.setattr(start, "ROOT", tmp_path)
    monkeypatch.setattr(start, "ENVIRONMENT", tmp_path / ".venv")
    monkeypatch.setattr(start, "PYTHON", sys.executable)
    monkeypatch.setattr(start, "succeeds", lambda *words: not ran.append(" ".join(map(str, words))))
    monkeypatch.setattr(start.os, "geteuid", lambda: 1000, raising=False)
    monkeypatch.delenv("PLSA_TEACH_BROWSER", raising=False)
    return ran


def test_installs_again_only_when_something_changed(commands):
    start.install(".")
    start.install(".")
    assert len(commands) == 1
    start.install(".[test]")
    (start.ROOT / "pyproject.toml").write_bytes(b"a new dependency")
    start.install(".")
    assert [command.split()[-1] for command in commands] == [".", ".[test]", "."]


@pytest.mark.parametrize("name", ["plsa_teach/em.py", "notebooks/00.ipynb"])
def test_changed_source_is_installed_without_a_network(commands, name):
    start.install(".")
    (start.ROOT / "plsa_teach/__pycache__/em.pyc").touch()
    start.install(".")
    assert len(commands) == 1
    for content in (b"first", b"second", b"first"):
        (start.ROOT / name).write_bytes(content)
        start.install(".")
    (start.ROOT / name).unlink()
    start.install(".")
    assert ["--no-index" in command for command in commands] == [False, True, True, True, True]
    assert not any("--editable" in command for command in commands)


def test_environment_whose_python_is_gone_is_made_again(commands, monkeypatch):
    python = start.ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    monkeypatch.setattr(start, "PYTHON", python)
    venv.create(start.ENVIRONMENT)  # it starts, but finds no packages, as after a system upgrade
    assert not start.environment_works()
    python.unlink()
    start.install(".")
    subprocess.run([python, "-I", "-c", "import pip"], check=True)
    assert len(commands) == 1


def test_failed_install_is_tried_again(commands, monkeypatch):
    with monkeypatch.context() as offline, pytest.raises(SystemExit):
        offline.setattr(start, "succeeds", lambda *_: False)
        start.install(".")
    start.install(".")
    assert len(commands) == 1


def test_packages_are_compiled_only_if_wheels_do_not_suffice(commands, monkeypatch):
    start.install(".")
    assert "--only-binary=:all:" in commands[0]
    monkeypatch.setattr(start, "succeeds", lambda *words: "--prefer-binary" in words)
    start.install(".[site]")  # it would exit without the second try


def test_debian_without_venv_gets_it_first(commands, monkeypatch):
    monkeypatch.setattr(start.shutil, "which", lambda name: name)
    monkeypatch.setattr(start.importlib.util, "find_spec", lambda name: None)
    monkeypatch.setattr(start.venv, "create", lambda *_, **__: commands.append("create"))
    start.create_environment()
    assert commands[-2].startswith("sudo apt-get install") and commands[-2].endswith("-venv")
    assert commands[-1] == "create"


@pytest.mark.parametrize(
    ("system", "ending"),
    [
        ("debian", "--no-install-recommends chromium fonts-noto-cjk"),
        ("ubuntu", "playwright install --with-deps chromium"),
        (None, "playwright install chromium"),
    ],
)
def test_browser_is_installed_only_if_none_starts(commands, monkeypatch, system, ending):
    check = SimpleNamespace(returncode=0)
    monkeypatch.setattr(start.subprocess, "run", lambda *_, **__: check)
    monkeypatch.setattr(start.shutil, "which", lambda name: system and name)
    monkeypatch.setattr(start.platform, "freedesktop_os_release", lambda: {"ID": system})
    start.install_browser()
    assert commands == []
    check.returncode = 1
    start.install_browser()
    assert commands[-2].endswith(ending)
    assert commands[-1].endswith("tools.browser")
