"""A derivation: formulas in a row, each checked against the one before."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from textwrap import indent
from typing import NamedTuple

import sympy as sp

from plsa_teach.symbolic import page
from plsa_teach.symbolic.checking import RELATIONS, Claim, check
from plsa_teach.symbolic.definitions import Given, define


class Line(NamedTuple):
    """One step of a derivation. The claim relates its formula to the one before."""

    reason: str
    claim: Claim


@dataclass(frozen=True, repr=False)
class Chain:
    """`Chain(a).equals(b, "Why.").at_least(c, "Why.")` checks and shows a = b ≥ c.

    `name` labels the first formula. `given` and `sizes` go to every step's `check`, and a step
    may add to `given`. A wrong step raises nothing: it is shown with its counterexample.
    """

    start: sp.Expr
    name: sp.Expr | None = None
    given: Given = ()
    sizes: Mapping[sp.Symbol, int] | None = None
    lines: tuple[Line, ...] = ()

    def equals(self, formula: sp.Expr, reason: str = "", given: Given = ()) -> "Chain":
        """This chain with the further step "= formula"."""
        return self._then("=", formula, reason, given)

    def at_least(self, formula: sp.Expr, reason: str = "", given: Given = ()) -> "Chain":
        """This chain with the further step "≥ formula"."""
        return self._then(">=", formula, reason, given)

    def at_most(self, formula: sp.Expr, reason: str = "", given: Given = ()) -> "Chain":
        """This chain with the further step "≤ formula"."""
        return self._then("<=", formula, reason, given)

    @property
    def result(self) -> sp.Expr:
        """The last formula."""
        return self.lines[-1].claim.right if self.lines else self.start

    @property
    def holds(self) -> bool:
        """Whether every step passed its check."""
        return all(line.claim for line in self.lines)

    def __bool__(self) -> bool:
        return self.holds

    def _then(self, relation: str, formula: sp.Expr, reason: str, given: Given) -> "Chain":
        claim = check(self.result, formula, relation, (self.given, given), self.sizes)
        return replace(self, lines=(*self.lines, Line(reason, claim)))

    @property
    def opening(self) -> sp.Basic:
        """The first formula, as an equation if it has a name."""
        return self.start if self.name is None else define(self.name, self.start)

    def __repr__(self) -> str:
        rows = [page.plain(self.opening)]
        for line in self.lines:
            rows.append(f"{line.claim.relation} {line.claim.right}")
            rows.append(indent(line.claim.as_text(line.reason), "    "))
        return "\n".join(rows)

    def _repr_markdown_(self) -> str:
        paragraphs = [page.show(self.opening)._repr_markdown_()]
        for reason, claim in self.lines:
            sign = f"{{}}{RELATIONS[claim.relation]} "
            paragraphs.append(claim.as_markdown(claim.right, reason, before=sign))
        return "\n\n".join(paragraphs)
