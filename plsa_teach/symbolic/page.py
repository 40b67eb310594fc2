"""Formulas as Markdown that wraps on a narrow screen and survives JupyterLab's sanitiser.

VS Code and Colab typeset the LaTeX in Markdown but not in HTML, and they choose HTML whenever it
is on offer. So nothing here offers HTML. The Markdown has only inline tags and $...$, with one
paragraph for each line of a derivation.
"""

import re
from dataclasses import dataclass

import sympy as sp

from plsa_teach.symbolic.printing import latex_terms
from plsa_teach.views import style

_NOT_MARKDOWN = str.maketrans({mark: f"&#{ord(mark)};" for mark in "\\`*_~[]$\n"})
_NOT_HTML = str.maketrans({"<": r"\lt ", ">": r"\gt ", "\n": " "})


def maths(latex: str) -> str:
    # VS Code sees no maths where the last tag is an opening one, hence the comment.
    return f'<span class="math"><!-- -->${latex.translate(_NOT_HTML).strip()}$</span>'


def sentence(text: str) -> str:
    """Text that shows as typed, except that $...$ is mathematics."""
    parts = enumerate(re.split(r"\$([^$]+)\$", text))
    return "".join(
        maths(part) if n % 2 else style.text(part).translate(_NOT_MARKDOWN) for n, part in parts
    )


def styled(markup: str, css: str) -> str:
    return f'<span style="{css}">{markup}</span>'


def unbroken(markup: str) -> str:
    """`markup` moves to the next row as a whole, and wraps only if it is too long for that too."""
    return styled(markup, "display:inline-block;padding:2px 0")


def line(expression: sp.Basic, *notes: str, before: str = "", colour: str = "transparent") -> str:
    """A formula, with `notes` under it. What cannot wrap, such as a long fraction, scrolls."""
    terms = latex_terms(expression)
    terms[0][0] = before + terms[0][0]
    formula = "".join(
        unbroken("".join(unbroken(maths(rf"\displaystyle {piece}")) for piece in term))
        for term in terms
    )
    # Each <br> keeps the rows apart where a front end drops the styles.
    rows = [styled(f"{formula}<br>", "display:block;overflow-x:auto;padding:2px 0")]
    rows += [styled(f"{note}<br>", "display:block;font-size:90%") for note in notes if note]
    return styled("".join(rows), f"display:block;border-left:3px solid {colour};padding-left:10px")


@dataclass(frozen=True, repr=False)
class Formulas:
    """What `show` returns."""

    expressions: tuple[sp.Basic, ...]

    def __repr__(self) -> str:
        return "\n".join(map(plain, self.expressions))

    def _repr_markdown_(self) -> str:
        return "\n\n".join(map(line, self.expressions))


def show(*expressions: sp.Basic) -> Formulas:
    """Formulas or equations in the book's notation, one a line. Make it a cell's last line."""
    return Formulas(tuple(sp.sympify(expression, strict=True) for expression in expressions))


def plain(expression: sp.Basic) -> str:
    """A formula as text."""
    if isinstance(expression, sp.Eq):
        return f"{expression.lhs} = {expression.rhs}"
    return str(expression)
