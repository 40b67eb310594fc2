"""Make this folder's fixtures by running the released commit, 9921912:

git worktree add ../released 9921912
PYTHONPATH=../released python tests/released/record.py
"""

import ast
import inspect
import json
import pickle
import pkgutil
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

import nbformat
from nbclient import execute
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline

import plsa_teach as pt
from plsa_teach.estimator import PLSA

HERE = Path(__file__).parent
RELEASE = Path(pt.__file__).parents[1]

# The docs name the members of these modules without saying where they are.
NAMESPACES = [f"plsa_teach{end}" for end in ("", ".widgets", ".symbolic", ".exercises")]
# One object of each kind that the docs and notebooks get from a call.
SETUP = """
import plsa_teach as pt
from plsa_teach import estimator, exercises, symbolic, widgets
corpus = pt.exercise_18_3()
result = pt.fit(corpus, 2, restarts=1)
counted = pt.count_words(["the cat sat", "a dog ran"])
"""
OBJECTS = [
    "corpus",
    "result",
    "result.model",
    "counted",
    "counted.dropped",
    "pt.to_cooccurrence(result.model, corpus.lengths / corpus.total)",
    "pt.choose_beta(corpus.to_array() * 9, 2, betas=[1])",
    "estimator.PLSA(2, beta=1).fit(corpus.counts.T)",
    "exercises.check('bayes', ...)",
    "symbolic.Chain(1).equals(1)",
    "symbolic.check(1, 2)",
    "widgets.stepper(corpus, 2)",
    "widgets.simplex_lab()",
    "widgets.restarts_lab(corpus, 2, runs=2)",
]


def record_folder():
    """A student's folder, cut down to two notebooks they worked on and one they never opened."""
    own_cell = "print(pt.log_likelihood(c := pt.exercise_18_3(), pt.random_start(c, 3)) // 1e-6)"
    worked_from = {
        "00-start-here.ipynb": "00-start-here.ipynb",
        "exercises/C-derivations.ipynb": "solutions/C-derivations.ipynb",
    }
    with TemporaryDirectory() as name, ZipFile(HERE / "folder.zip", "w", ZIP_DEFLATED) as archive:
        command = [sys.executable, "-P", "-m", "plsa_teach", name, "--copy-only", "--lang=en"]
        subprocess.run(command, check=True)
        edition = Path(name, "en")
        for target, source in worked_from.items():
            notebook = nbformat.read(edition / source, 4)
            notebook.cells.append(nbformat.v4.new_code_cell(own_cell))
            execute(notebook, cwd=edition, record_timing=False, store_widget_state=False)
            nbformat.write(notebook, edition / target)
        for kept in (".plsa-teach.json", "exercises/F-extensions.ipynb", *worked_from):
            archive.write(edition / kept, f"en/{kept}")


def record_pipeline():
    texts = ["stock market price", "股票 市场 price", "goal match team", "足球 比赛 team"] * 3
    steps = CountVectorizer(analyzer=pt.split_words), PLSA(2), LogisticRegression()
    pipeline = make_pipeline(*steps).fit(texts, ["money", "money", "sport", "sport"] * 3)
    new = ["股票 price team", "the match"]
    results = {
        "texts": new,
        "labels": pipeline.predict(new).tolist(),
        "mixtures": pipeline[:-1].transform(new).tolist(),
        "components": pipeline[1].components_.tolist(),
        "top_words": pipeline[1].model_.top_words(2),
    }
    (HERE / "pipeline.pickle").write_bytes(pickle.dumps(pipeline))
    _write_json("pipeline.json", results)


def record_names():
    """Each name shown, with the parameters shown; and the members shown of each kind of object."""
    pages = [*RELEASE.glob("README*.md"), *RELEASE.glob("docs/*.md")]
    prose = [path.read_text(encoding="utf-8") for path in pages]
    programs = [re.findall(r"(?ms)^```python\n(.*?)^```", page) for page in prose]
    for path in RELEASE.glob("notebooks/*/**/*.ipynb"):
        cells = nbformat.read(path, 4).cells
        programs.append([cell.source for cell in cells if cell.cell_type == "code"])
        prose += [cell.source for cell in cells if cell.cell_type == "markdown"]
    quoted = "\n".join(re.findall(r"`[^`\n]+`", "\n".join(prose)))
    shown = quoted + "\n".join(cell for program in programs for cell in program)

    candidates = {name for program in programs for name in _names_used("\n".join(program))}
    for name in re.findall(r"`([A-Za-z][\w.]*)", quoted):
        name = re.sub(r"^(pt|plsa_teach)\.", "", name)
        candidates |= {f"{namespace}.{name}" for namespace in NAMESPACES}
    keywords = set(re.findall(r"(\w+)=", shown) + re.findall(r"`(\w+)`", shown))
    names = {}
    for name in sorted(candidates - {"plsa_teach.exercises.tr"}):  # an import, not an export
        with suppress(ImportError, AttributeError, ValueError):
            found = pkgutil.resolve_name(name)
            is_called = inspect.isfunction(found) or inspect.isclass(found)
            if not (inspect.ismodule(found) and name not in shown):
                parameters = inspect.signature(found).parameters if is_called else ()
                names[name] = " ".join(word for word in parameters if word in keywords)

    attributes = set(re.findall(r"(?<!benchmarks)\.([a-z]\w*)", shown))
    attributes |= set(re.findall(r"`([a-z]\w*)[`(]", quoted))
    exec(SETUP, scope := {})
    members = {code: " ".join(sorted(attributes & _own(eval(code, scope)))) for code in OBJECTS}
    _write_json("names.json", {"names": names, "setup": SETUP, "members": members})


def _names_used(program):
    """The full names of what a program imports from the package, and of their attributes."""
    nodes = list(ast.walk(ast.parse(re.sub(r"(?m)^%.*", "", program))))
    imported = {"pt": "plsa_teach"}
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module.startswith("plsa_teach"):
            imported |= {a.asname or a.name: f"{node.module}.{a.name}" for a in node.names}
            yield from (f"{node.module}.{alias.name}" for alias in node.names)
    for node in nodes:
        if isinstance(node, ast.Attribute) and getattr(node.value, "id", None) in imported:
            yield f"{imported[node.value.id]}.{node.attr}"


def _own(thing):
    """The members that the package defines, without those inherited from libraries."""
    classes = [c for c in type(thing).__mro__ if c.__module__.startswith("plsa_teach")]
    return {name for c in classes for name in vars(c)} | set(getattr(thing, "__dict__", ()))


def _write_json(name, value):
    text = json.dumps(value, indent=1, ensure_ascii=False)
    (HERE / name).write_text(text + "\n", encoding="utf-8")


if __name__ == "__main__":
    record_folder()
    record_pipeline()
    record_names()
