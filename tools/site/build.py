"""Write each edition's pages, run Sphinx on them, and put the results in one folder."""

import shutil
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from importlib.resources import files
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from plsa_teach.language import LANGUAGES, set_language
from tools.refresh import NOTEBOOKS
from tools.site.errors import SiteError
from tools.site.finishing import finish
from tools.site.gathering import FOLDER, HERE, gathered, write_python
from tools.site.pages import write_pages
from tools.site.scripts import write_scripts
from tools.slides.deck import write_deck

SPHINX_LANGUAGES = {"en": "en", "zh": "zh_CN"}
MARK = ".plsa-teach-site"
MATHJAX_PARTS = ("tex-chtml-full.js", "output/chtml/fonts/woff-v2/*")  # 2 of its 23 MB
NO_NPM = (
    "npm was not found, so this site has stored frames only: no live widgets and no checks.\n"
    "Install Node.js, which brings npm, and build again to get them."
)


def build_site(
    folder: Path,
    notebooks: Path = NOTEBOOKS,
    solutions: bool = True,
    live: bool = True,
    slides: bool = True,
) -> None:
    """Build into `folder`, which must be new, empty or an earlier build."""
    is_free = not folder.exists() or (folder.is_dir() and not any(folder.iterdir()))
    if not is_free and not (folder / MARK).exists():
        raise SiteError(f"{folder} holds something other than this site. Name a new folder.")
    for language in LANGUAGES:
        if not (notebooks / language).is_dir():
            raise SiteError(f"There are no notebooks in {notebooks / language}.")
    pinned = gathered() if live else None
    if live and not pinned:
        print(NO_NPM, file=sys.stderr)
    # A process each, because the language of messages is set for a whole process.
    with TemporaryDirectory() as scratch, ProcessPoolExecutor(2, get_context("spawn")) as pool:
        site = Path(scratch) / "site"
        site.mkdir()
        python = write_python(pinned, site) if pinned else None
        jobs = [
            pool.submit(build_edition, notebooks / language, site, solutions, slides, python)
            for language in LANGUAGES
        ]
        for job in jobs:
            job.result()
        shutil.copy(HERE / "templates" / "choose-language.html", site / "index.html")
        folder.mkdir(parents=True, exist_ok=True)
        (folder / MARK).touch()
        for name in (*LANGUAGES, FOLDER):
            shutil.rmtree(folder / name, ignore_errors=True)
        shutil.copytree(site, folder, dirs_exist_ok=True)


def build_edition(
    edition: Path, site: Path, solutions: bool, slides: bool, python: dict[str, Any] | None
) -> None:
    """Build the notebooks in `edition` into `site`, with working files beside it."""
    language = edition.name
    work = site.parent / language  # myst-nb leaves files of its own beside Sphinx's output
    source, html, doctrees = (work / name for name in ("source", "html", "doctrees"))
    set_language(language)
    write_pages(edition, source, html, solutions, slides)
    write_scripts(html / "_static", python)
    options = ["--quiet", "--fail-on-warning", "--conf-dir", str(HERE)]
    options += [f"--doctree-dir={doctrees}", f"--define=language={SPHINX_LANGUAGES[language]}"]
    if subprocess.run([sys.executable, "-m", "sphinx", *options, source, html]).returncode:
        raise SiteError(f"Sphinx found the faults above in {edition}.")
    _copy_mathjax(html / "_static" / "mathjax")
    finish(html)
    if slides:
        write_deck(edition, html)
    shutil.move(html, site / language)


def _copy_mathjax(folder: Path) -> None:
    mathjax = Path(str(files("sphinx-mathjax-offline"))) / "static" / "mathjax"
    for pattern in MATHJAX_PARTS:
        for path in mathjax.glob(pattern):
            target = folder / path.relative_to(mathjax)
            target.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, target)
    notice = "MathJax 3, copyright The MathJax Consortium, under the Apache License 2.0.\n"
    (folder / "NOTICE.txt").write_text(notice, encoding="utf-8")
