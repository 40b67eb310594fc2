"""The awkward and the dishonest things that students do to a notebook."""

import io
from copy import deepcopy
from zipfile import ZipFile, ZipInfo

import nbformat
import openpyxl
from nbformat.v4 import new_code_cell

from plsa_teach.course.command import main

B, C, D = "B-em-step-by-step.ipynb", "C-derivations.ipynb", "D-find-the-mistake.ipynb"


def new(course, roster, *options):
    path = course.with_name("roster.csv")
    lines = ["id,name", *(f"{id},{name}" for id, name in roster.items())]
    path.write_text("\n".join(lines), encoding="utf-8")
    main(["new", str(course), "--roster", str(path), *options])
    return course


def read(path):
    return nbformat.read(path, as_version=4)


def save(notebook, path):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content(notebook))


def content(notebook):
    return nbformat.v4.writes(notebook).encode()


def tables(path):
    """Each sheet of a workbook, as a list of rows by heading."""
    sheets = [list(sheet.values) for sheet in openpyxl.load_workbook(path)]
    return [[dict(zip(rows[0], row, strict=True)) for row in rows[1:]] for rows in sheets]


def place(notebook, grade_id):
    ids = [cell.metadata.get("nbgrader", {}).get("grade_id") for cell in notebook.cells]
    return ids.index(grade_id)


def cell(notebook, grade_id):
    return notebook.cells[place(notebook, grade_id)]


def pasted(notebook, grade_id, source):
    """A copy of a cell as JupyterLab makes it: the same metadata, and a new id."""
    copy = deepcopy(cell(notebook, grade_id))
    copy.id, copy.source = new_code_cell().id, source
    return copy


def before(notebook, grade_id, *sources):
    at = place(notebook, grade_id)
    notebook.cells[at:at] = map(new_code_cell, sources)
    return notebook


def without_metadata(notebook):
    notebook.metadata, notebook.nbformat_minor = {}, 4
    for one in notebook.cells:
        one.metadata = {}
        del one["id"]
    return notebook


def zipped(files, encoding="utf-8"):
    """A zip whose names are in this encoding, and that does not say so."""

    class Unflagged(ZipInfo):
        def _encodeFilenameFlags(self):
            return self.filename.encode(encoding), self.flag_bits

    archive = io.BytesIO()
    with ZipFile(archive, "w") as file:
        for name, data in files.items():
            file.writestr(Unflagged(name), data, compress_type=8)
    return archive.getvalue()
