import re
import shutil
import zipfile

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook

from tools.refresh import NOTEBOOKS
from tools.site.build import build_site
from tools.site.embedding import record_lesson
from tools.site.errors import SiteError
from tools.site.folding import fold_predictions, without_notebook_only
from tools.site.gathering import RUNTIME, gathered
from tools.site.pages import write_pages

SHEET = "B-em-step-by-step.ipynb"
WIDGET = {"metadata": {"tags": ["widget"]}}


def test_a_folder_with_other_files_is_left_alone(tmp_path):
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(SiteError, match="Name a new folder"):
        build_site(tmp_path)
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"mine"]


def test_solutions_can_be_left_out_everywhere(tmp_path):
    edition, source, html = tmp_path / "en", tmp_path / "source", tmp_path / "html"
    for folder in ("exercises", "solutions"):
        (edition / folder).mkdir(parents=True)
        shutil.copy(NOTEBOOKS / "en" / folder / SHEET, edition / folder)
    write_pages(edition, source, html, solutions=False)
    with zipfile.ZipFile(html / "plsa-notebooks.zip") as archive:
        assert [name for name in archive.namelist() if SHEET in name] == [f"exercises/{SHEET}"]
    assert not (html / "notebooks" / "solutions").exists()
    page = nbformat.read(source / "exercises" / SHEET, as_version=4)
    assert [cell.id for cell in page.cells if cell.id.endswith("-solved")] == []


def test_a_failing_cell_names_its_notebook():
    cells = [new_code_cell("1 / 0"), new_code_cell("None", **WIDGET)]
    with pytest.raises(SiteError, match=r"A cell of zh/12-mine\.ipynb raised ZeroDivisionError"):
        record_lesson(cells, "zh/12-mine.ipynb")


def test_a_widget_that_the_browser_would_make_differently_is_only_stored():
    cells = [
        new_code_cell("from plsa_teach.widgets import multinomial_lab\np = [0.5, 0.3, 0.2]"),
        new_code_cell("multinomial_lab(p)", **WIDGET),
        new_code_cell("p.reverse()"),
        new_code_cell("multinomial_lab(p)", **WIDGET),
    ]
    recorded = record_lesson(new_notebook(cells=cells).cells, "lesson").values()
    assert [bool(recording["code"]) for recording in recorded] == [True, False]


def test_only_an_empty_cache_needs_npm(tmp_path, monkeypatch):
    cached = gathered()
    monkeypatch.setenv("PATH", str(tmp_path))
    assert gathered(tmp_path) is None
    assert gathered() == cached


def test_the_pins_name_no_host():
    for name in ("package-lock.json", "wheels.txt"):
        assert re.findall(r"\w+://\S+", (RUNTIME / name).read_text(encoding="utf-8")) == []


def test_what_follows_a_prediction_is_folded_up_to_the_next_heading_or_prediction():
    cells = [
        new_markdown_cell("**Predict:** one?"),
        new_code_cell("1"),
        new_markdown_cell("Yes.\n\n**Predict.** two?"),
        new_markdown_cell("```python\n# no heading\n```\n## Next"),
        new_markdown_cell("**Predict:** three?"),
        new_code_cell("3"),
    ]
    marks = {"<details": "(", "</details>": ")"}
    words = [cell.source.split()[0] for cell in fold_predictions(cells)]
    shown = " ".join(marks.get(word, word) for word in words)
    assert shown == "**Predict:** ( 1 Yes. ) **Predict.** ( ```python ) ## **Predict:** ( 3 )"


def test_what_is_true_only_in_a_notebook_is_dropped():
    cells = [
        new_markdown_cell('<span class="notebook-only">Press **Run**. </span>Read on.'),
        new_code_cell("1", metadata={"tags": ["notebook-only"]}),
    ]
    assert [cell.source for cell in without_notebook_only(cells)] == ["Read on."]
