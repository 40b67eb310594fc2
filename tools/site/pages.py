"""Turn an edition's notebooks into the pages that Sphinx reads."""

import shutil
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from plsa_teach.language import tr
from tools.refresh import METADATA
from tools.site.embedding import embed, record_lesson, write_widget
from tools.site.folding import fold_predictions, show_only, without_notebook_only
from tools.site.reference import reference_page
from tools.site.sheets import sheet_cells
from tools.slides.references import PAGE

ARCHIVE = "plsa-notebooks"
HOME_WIDGET = """
import plsa_teach as pt
from plsa_teach.widgets import stepper
stepper(pt.exercise_18_3(), 3)
"""


def write_pages(
    edition: Path, source: Path, html: Path, solutions: bool, slides: bool = False
) -> None:
    """Write Sphinx's input in `source`, and the frames and downloads straight into `html`."""
    left_out = shutil.ignore_patterns(".*", "__*", *([] if solutions else ["solutions"]))
    downloads = shutil.copytree(edition, html / "notebooks", ignore=left_out)
    shutil.make_archive(str(html / ARCHIVE), "zip", downloads)
    lessons = [path.relative_to(downloads) for path in sorted(downloads.glob("*.ipynb"))]
    exercises = [p.relative_to(downloads) for p in sorted(downloads.glob("exercises/*.ipynb"))]
    (source / "exercises").mkdir(parents=True)
    for page in [*lessons, *exercises]:
        notebook = nbformat.read(downloads / page, as_version=4)
        if page in lessons:
            _add_widgets(notebook, html, page, edition)
            cells = fold_predictions(notebook.cells)
        else:
            path = downloads / "solutions" / page.name
            solved = nbformat.read(path, as_version=4) if path.exists() else None
            cells = sheet_cells(notebook, solved, html, page)
        notebook.cells = without_notebook_only(cells)
        notebook.metadata.update(METADATA)  # names the language to highlight
        nbformat.write(notebook, source / page)
    (source / "index.md").write_text(_home_page(lessons, exercises, html, slides), encoding="utf-8")
    (source / "reference.md").write_text(reference_page(), encoding="utf-8")


def jupyter_anchor(heading: str) -> str:
    """The name that JupyterLab gives a heading, so that one link works there and here."""
    return heading.replace(" ", "-")


def _add_widgets(notebook: NotebookNode, html: Path, page: Path, edition: Path) -> None:
    recorded = record_lesson(notebook.cells, edition / page)
    for cell in notebook.cells:
        if cell.id in recorded:
            show_only(cell, write_widget(recorded[cell.id], html, page))


def _home_page(lessons: list[Path], exercises: list[Path], html: Path, slides: bool) -> str:
    paragraphs = [
        "# " + tr("PLSA, step by step"),
        tr(
            "Probabilistic latent semantic analysis (PLSA) finds the topics in a set of documents "
            "from nothing but their word counts. These lessons accompany chapter 18 of Li Hang's "
            "统计学习方法: they build the model, derive its EM algorithm, and run it."
        ),
        "## " + tr("Try it"),
        tr(
            "This is the book's exercise 18.3: 11 words, 9 documents and 3 topics. Press "
            "**E-step**, then **M-step**, and watch the log-likelihood rise."
        ),
        f"```{{raw}} html\n{embed(HOME_WIDGET, html, Path('index.md'))}\n```",
        "## " + tr("Contents"),
        _contents(tr("Lessons"), lessons),
        _contents(tr("Exercises"), exercises),
        _contents(tr("Reference"), [Path("reference.md")]),
        tr(
            'To run and change the lessons, <a href="{archive}">download all the notebooks</a>. '
            "They need JupyterLab and the plsa_teach package, whose README says how to get both.",
            archive=f"{ARCHIVE}.zip",
        ),
    ]
    if slides:
        paragraphs.append(tr('For a lecture, there are <a href="{page}">slides</a>.', page=PAGE))
    return "\n\n".join(paragraphs) + "\n"


def _contents(caption: str, pages: list[Path]) -> str:
    names = "\n".join(page.with_suffix("").as_posix() for page in pages)
    return f"```{{toctree}}\n:caption: {caption}\n:maxdepth: 1\n\n{names}\n```"
