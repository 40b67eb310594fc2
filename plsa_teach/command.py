"""The plsa-teach command: copy the notebooks to a folder, and open JupyterLab there."""

import argparse
import os
import subprocess
import sys
import sysconfig
from collections.abc import Sequence
from io import TextIOWrapper
from pathlib import Path

from plsa_teach.copying import copy_notebooks
from plsa_teach.language import LANGUAGES, set_language, tr

FIRST_NOTEBOOK = "00-start-here.ipynb"
WINDOWS_CHINESE = 0x04  # the low ten bits of a Windows language identifier


def main(arguments: Sequence[str] | None = None) -> None:
    tolerate_any_output()
    language = system_language()
    set_language(language)
    options = _parser(language).parse_args(arguments)
    set_language(options.lang)
    folder = options.folder.expanduser().resolve()
    edition = folder / options.lang
    try:
        report = copy_notebooks(options.lang, edition, solutions=not options.no_solutions)
    except OSError as error:
        sys.exit(tr("Cannot copy the notebooks to {folder}: {error}", folder=folder, error=error))
    print(tr("The notebooks are in {folder} (files copied: {n}).", folder=edition, n=report.copied))
    for name in report.kept:
        print(tr("Kept your {name}. Rename it and run again to get a fresh copy.", name=name))
    for name, fresh in report.damaged.items():
        print(tr("{name} is empty or damaged. A fresh copy is {fresh}.", name=name, fresh=fresh))
    if not options.copy_only:
        print(tr("Starting JupyterLab. To stop it, press Ctrl+C twice here."), flush=True)
        _open_lab(folder, report.damaged.get(FIRST_NOTEBOOK, FIRST_NOTEBOOK), options)


def tolerate_any_output() -> None:
    """Print Chinese as escapes, instead of failing, to a pipe whose code page lacks it."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def system_language() -> str:
    """The language for this user: "zh" if their system speaks Chinese, and "en" otherwise."""
    for variable in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        if value := os.environ.get(variable):
            return "zh" if value.startswith("zh") else "en"
    if sys.platform == "win32":
        import ctypes

        if ctypes.windll.kernel32.GetUserDefaultUILanguage() & 0x3FF == WINDOWS_CHINESE:
            return "zh"
    if sys.platform == "darwin":
        query = ["/usr/bin/defaults", "read", "-g", "AppleLanguages"]
        preferred = subprocess.run(query, capture_output=True, encoding="utf-8").stdout
        if preferred.lstrip('( \n"').startswith("zh"):
            return "zh"
    return "en"


def _parser(language: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="plsa-teach",
        description=tr(
            "Copy the PLSA notebooks to a folder and open them in JupyterLab. "
            "A file that you have changed is never overwritten."
        ),
    )
    parser.add_argument(
        "folder",
        metavar="FOLDER",
        nargs="?",
        type=Path,
        default=Path("plsa-notebooks"),
        help=tr("where to keep your notebooks (default: plsa-notebooks)"),
    )
    parser.add_argument(
        "--lang",
        choices=LANGUAGES,
        default=language,
        help=tr("English or Chinese (default: your system's language)"),
    )
    parser.add_argument("--copy-only", action="store_true", help=tr("stop after copying"))
    parser.add_argument("--no-solutions", action="store_true", help=tr("leave out the solutions"))
    parser.add_argument("--no-browser", action="store_true", help=tr("only print the address"))
    parser.add_argument("--port", type=int, help=tr("the port for JupyterLab (default: 8888)"))
    return parser


def _open_lab(folder: Path, notebook: str, options: argparse.Namespace) -> None:
    # The environment may not be activated, yet kernels and terminals must find this Python.
    os.environ["PATH"] = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
    os.chdir(folder)
    arguments = [
        "--ServerApp.root_dir=.",
        f"--LabApp.default_url=/lab/tree/{options.lang}/{notebook}",
    ]
    if options.no_browser:
        arguments.append("--no-browser")
    if options.port is not None:
        arguments.append(f"--port={options.port}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        arguments.append("--allow-root")  # in a container there is often no other user

    from jupyterlab.labapp import LabApp

    LabApp.launch_instance(arguments)
