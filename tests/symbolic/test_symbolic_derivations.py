"""The course's derivations hold, and their formulas compute what the core computes."""

import inspect
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import sympy as sp
from scipy.stats import multinomial

import plsa_teach as pt
from plsa_teach.symbolic import (
    K,
    M,
    N,
    as_function,
    check,
    derivations,
    derivative,
    equations,
    i,
    j,
    k,
    n,
    p,
    p_wz,
    p_zd,
    posterior,
    primed,
    rho,
    sift,
    sum_over,
    tau,
    x,
)
from plsa_teach.symbolic.derivations import MULTINOMIAL, TRIALS

CORPUS = pt.exercise_18_3()
COUNTS = CORPUS.to_array()
MODEL = pt.random_start(CORPUS, 3, random_state=0)
W, H = MODEL.word_given_topic, MODEL.topic_given_document
LAGRANGIAN = equations.LAGRANGIAN.rhs
NAMES = [
    name
    for name, function in inspect.getmembers(derivations, inspect.isfunction)
    if function.__module__ == derivations.__name__ and not name.startswith("_")
]


@pytest.mark.parametrize("name", NAMES)
def test_every_step_holds_and_has_a_reason(name):
    chain = getattr(derivations, name)()
    assert chain.lines
    assert chain.holds
    assert all(line.reason for line in chain.lines)
    if name != "multinomial_sums_to_one":  # the prover does not know the binomial theorem
        assert all(claim.proved == (claim.relation == "=") for _, claim in chain.lines)


def test_a_lesson_shows_every_derivation():
    lessons = (Path(__file__).parents[2] / "notebooks" / "en").glob("*.ipynb")
    text = "".join(path.read_text(encoding="utf-8") for path in lessons)
    assert [name for name in NAMES if f"derivations.{name}(" not in text] == []


def test_derivations_need_only_numpy_and_sympy():
    script = f"""
import sys
absent = "scipy pandas sklearn matplotlib IPython ipywidgets tqdm".split()
sys.modules.update(dict.fromkeys(absent))
from plsa_teach.symbolic import as_function, derivations, equations, p_wz, p_zd
pages = [getattr(derivations, name)()._repr_markdown_() for name in {NAMES}]
print(sum("\\N{{CHECK MARK}}" in page for page in pages))
print(as_function(equations.MIXTURE, p_wz, p_zd)([[0.5, 1]], [[0.5], [0.5]]))
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == [str(len(NAMES)), "[[0.75]]"]


@pytest.mark.parametrize(
    ("entry", "multiplier", "index", "book", "table"),
    [
        (p_wz[i, k], tau[k], i, equations.M_STEP_WORDS, "word_given_topic"),
        (p_zd[k, j], rho[j], k, equations.M_STEP_TOPICS, "topic_given_document"),
    ],
)
def test_sympy_derives_the_packages_m_step(entry, multiplier, index, book, table):
    (solved,) = sp.solve(sift(sp.diff(primed(LAGRANGIAN), entry)), entry)
    (value,) = sp.solve(sift(sum_over(solved, index)) - 1, multiplier)
    derived = solved.subs(multiplier, value)
    assert check(derived, book.rhs).proved

    block = pt.e_step(CORPUS, MODEL)
    computed = as_function(derived, n, posterior, over=entry.indices)(COUNTS, block)
    np.testing.assert_allclose(computed, getattr(pt.m_step(CORPUS, block), table), rtol=1e-12)


@pytest.mark.parametrize("formula", [LAGRANGIAN, equations.LOG_LIKELIHOOD.rhs])
@pytest.mark.parametrize("entry", [p_wz[i, k], p_zd[k, j]])
def test_derivatives_for_symbolic_sizes_match_a_written_out_system(formula, entry):
    sizes, at = {M: 3, N: 2, K: 2}, {i: 3, j: 1, k: 2}
    expected = sp.diff(formula.subs(sizes).doit(), entry.subs(at))
    found = derivative(formula, entry).subs(at).subs(sizes).doit()
    assert expected != 0
    assert sp.expand(found - expected) == 0


def test_the_formulas_compute_what_the_core_computes():
    block = as_function(equations.E_STEP, p_wz, p_zd)(W, H)
    np.testing.assert_allclose(block, pt.e_step(CORPUS, MODEL))
    L = as_function(equations.LOG_LIKELIHOOD, n, p_wz, p_zd)(COUNTS, W, H)
    assert pytest.approx(pt.log_likelihood(CORPUS, MODEL)) == L


def test_the_multinomial_formula_matches_scipy():
    probability = as_function(MULTINOMIAL, x, p, given=TRIALS)([2, 0, 3], [0.5, 0.3, 0.2])
    assert probability == pytest.approx(multinomial.pmf([2, 0, 3], 5, [0.5, 0.3, 0.2]))
