"""What the reader sees is the checked expression, in the book's notation."""

import os
import re
import subprocess
import sys

import pytest
import sympy as sp
from bs4 import BeautifulSoup
from IPython.core.formatters import DisplayFormatter
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from sympy import log

from plsa_teach.symbolic import (
    Chain,
    check,
    derivations,
    equations,
    i,
    j,
    k,
    k2,
    latex,
    n,
    p,
    p_d,
    show,
    sum_over,
    tau,
    x,
)
from plsa_teach.symbolic.printing import latex_terms

a, b = tau[k], tau[k2]


def compact(text):
    return re.sub(r"\s|\\,|\{\}|\\bigg?[lr]", "", text)


@pytest.mark.parametrize(
    ("formula", "expected"),
    [
        (
            equations.Q_PRIME,
            r"Q' = \sum_{i=1}^{M} \sum_{j=1}^{N} n(w_{i},d_{j}) \sum_{k=1}^{K}"
            r"P(z_{k} \mid w_{i},d_{j}) \log[P(w_{i} \mid z_{k}) P(z_{k} \mid d_{j})]",
        ),
        (sum_over(a + 1, k), r"\sum_{k=1}^{K} [1 + τ_{k}]"),
        (sum_over(a, k) * log(p_d[j]), r"[\sum_{k=1}^{K} τ_{k}] \log P(d_{j})"),
        (sum_over(a, k) ** 2, r"[\sum_{k=1}^{K} τ_{k}]^{2}"),
        (log(a) ** 2, r"[\log τ_{k}]^{2}"),
        (log(a**2), r"\log [τ_{k}^{2}]"),
        (log(a / b + 1), r"\log [1 + \frac{τ_{k}}{τ_{k'}}]"),
        (log(a) * log(b), r"[\log τ_{k}] \log τ_{k'}"),
        (1 - n[i, j] * (a - b), r"1 - n(w_{i},d_{j}) [τ_{k} - τ_{k'}]"),
        (-2 * a / (3 * b**2), r"-\frac{2 τ_{k}}{3 τ_{k'}^{2}}"),
        (p[i] ** x[i] / sp.factorial(x[i]), r"\frac{1}{n_{i}!} p_{i}^{n_{i}}"),
        (sp.Derivative(sp.Symbol("L"), a, 2), r"\frac{\partial^{2} L}{\partial τ_{k}^{2}}"),
    ],
)
def test_latex_is_in_the_books_order_and_unambiguous(formula, expected):
    assert compact(latex(formula)) == compact(expected)


def test_lines_end_between_terms_and_never_inside_a_fraction():
    assert len(latex_terms(equations.LAGRANGIAN.rhs)) == 3
    assert latex_terms(equations.E_STEP.rhs) == [[latex(equations.E_STEP.rhs)]]
    assert latex_terms(sp.sin(a + b)) == [[latex(sp.sin(a + b))]]


def rendered(shown):
    """What a Markdown parser makes of it: the formulas, and the text of each paragraph."""
    page = MarkdownIt().use(dollarmath_plugin).render(shown._repr_markdown_())
    soup = BeautifulSoup(page, "html.parser")
    formulas = [node.extract().text for node in soup.select(".math.inline")]
    return formulas, [paragraph.text.strip() for paragraph in soup("p")]


def test_the_page_shows_each_checked_formula_and_how_it_was_checked():
    chain = derivations.jensen()
    formulas, paragraphs = rendered(chain)
    first, second = (latex(line.claim.right) for line in chain.lines)
    shown = "".join(formulas).replace(r"\displaystyle", "")
    assert compact(shown) == compact(rf"L = {latex(chain.start)} = {first} \ge {second}")
    assert paragraphs == [
        "",
        f"{chain.lines[0].reason} ✓ Proved symbolically.",
        f"{chain.lines[1].reason} ✓ Checked in exact fractions at 24 points.",
    ]


@pytest.mark.parametrize(
    "shown", [show(a), check(a, b), check(a, b).counterexample, Chain(a).equals(a, "As $k$ is.")]
)
def test_vs_code_and_colab_are_offered_only_what_they_typeset(shown):
    forms, _ = DisplayFormatter().format(shown)
    assert set(forms) == {"text/plain", "text/markdown"}
    assert not re.search(r"<\w[^>]*>[^<]*\$", forms["text/markdown"])  # VS Code would skip it


def test_a_rejected_step_shows_its_counterexample_and_its_reason_as_text():
    reason = "<b>*twice*</b> `a_b_` [c](d) \\ &amp;\n\n# costs $5"
    chain = Chain(a).equals(2 * a, reason)
    _, (_, paragraph) = rendered(chain)
    assert paragraph.startswith(reason)
    assert all("Here the left side is" in form for form in (repr(chain), paragraph))


def test_plain_text_uses_the_books_names():
    assert repr(show(equations.RHO)) == "ρ_j = n(d_j)"


def test_output_is_the_same_in_every_process():
    script = (
        "from plsa_teach.symbolic import *; from plsa_teach.symbolic.equations import *\n"
        "for x in (check(LOG_LIKELIHOOD.rhs, BOUND.rhs), derivations.q_function(),\n"
        "          show(derivative(LOG_LIKELIHOOD.rhs, p_wz[i, k]), primed(LAGRANGIAN.rhs))):\n"
        "    print(ascii((repr(x), x._repr_markdown_())))"
    )
    outputs = {
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": seed}
        )
        for seed in ("1", "2")
    }
    assert len(outputs) == 1
