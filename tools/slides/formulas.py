"""Lay out checked formulas for a slide, so that each key press brings one more line."""

from html import escape

import sympy as sp

from plsa_teach.symbolic import Chain, page
from plsa_teach.symbolic.checking import RELATIONS
from plsa_teach.symbolic.printing import latex_terms


def formula_html(value: object) -> str:
    """The lines of a `Chain`, or of what `show` returns."""
    match value:
        case page.Formulas(expressions):
            rows = [_formula(expression) for expression in expressions]
        case Chain() if value.holds:
            rows = [_formula(value.opening)]
            rows += [
                _formula(claim.right, f"{{}}{RELATIONS[claim.relation]} ")
                + f'<p class="reason"><b title="{escape(claim.summary)}">✓</b>'
                + f"<span>{page.sentence(reason)}</span></p>"
                for reason, claim in value.lines
            ]
        case Chain():
            raise LookupError(f"This derivation fails its check:\n{value!r}")
        case _:
            raise LookupError("It is neither a Chain nor a call of show().")
    return "".join(f'<div class="line fragment">{row}</div>' for row in rows)


def _formula(expression: sp.Basic, before: str = "") -> str:
    """Each term is typeset by itself, so that a long formula wraps between them."""
    first, *rest = ("".join(term) for term in latex_terms(expression))
    terms = (page.maths(rf"\displaystyle {term}") for term in (before + first, *rest))
    return f'<div class="terms">{"".join(terms)}</div>'
