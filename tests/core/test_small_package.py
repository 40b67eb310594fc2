"""The chapter stands on NumPy alone, and editors can see every public name."""

import ast
import subprocess
import sys
from pathlib import Path

import plsa_teach as pt
from plsa_teach.core import em

CHAPTER = """
import sys
sys.modules.update(dict.fromkeys(["scipy", "pandas", "sklearn", "matplotlib", "tqdm"]))
import plsa_teach as pt

corpus = pt.exercise_18_3()
model = pt.fit(corpus, 3).model
pt.em_for_plsa(corpus, 2, 3), pt.fold_in(corpus, model), pt.sample_corpus(model, 5)
pt.m_step(corpus, pt.e_step(corpus, model)), corpus._repr_html_(), model._repr_html_()
print(f"{pt.log_likelihood(corpus, pt.em_step(corpus, model)):.3f}")
"""


def test_the_chapter_runs_without_the_large_libraries():
    assert subprocess.check_output([sys.executable, "-c", CHAPTER], text=True).strip() == "-49.269"


def test_the_equations_fit_on_two_pages():
    assert len(Path(em.__file__).read_text(encoding="utf-8").splitlines()) <= 100


def test_every_public_name_exists_and_is_imported_for_type_checkers():
    imports = ast.walk(ast.parse(Path(pt.__file__).read_bytes()))
    typed = {
        name.name for node in imports if isinstance(node, ast.ImportFrom) for name in node.names
    }
    assert set(pt.__all__) <= typed
    assert all(callable(getattr(pt, name)) for name in pt.__all__)
    assert {name for names in pt._LAZY.values() for name in names} <= set(pt.__all__)
