"""Check a student's sympy formula. Any equivalent form is right."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import sympy as sp

from plsa_teach import symbolic
from plsa_teach.exercises.slips import Slip, recognised
from plsa_teach.exercises.verdict import Evidence, Mistake, Shown
from plsa_teach.language import tr
from plsa_teach.symbolic import notation
from plsa_teach.symbolic.definitions import Given
from plsa_teach.symbolic.notation import LETTER, RANGE, Entry, Table, as_expression, free_symbols

n_z = notation.Counts("n(w_i,d_j,z_k)", (notation.M, notation.N, notation.K))  # sheet D makes it
_TYPED_AS = {table: name for name, table in vars(notation).items() if isinstance(table, Table)}
_TYPED_AS[n_z] = "n_z"


@dataclass(frozen=True)
class Formula:
    """Accepts a formula in `tables` that equals `expected`, given the equations in `given`."""

    name: str
    expected: sp.Expr
    tables: Sequence[Table]
    given: Given = ()
    slips: Sequence[Slip] = ()

    def __call__(self, answer: Any) -> str:
        for table in _without_indices(answer):
            message = tr(
                "Write `{table}[{indices}]`: in a formula, a table needs its indices.",
                table=_typed(table),
                indices=", ".join(table.letters),
            )
            raise Mistake("table without indices", message)
        try:
            yours = as_expression(answer.rhs if isinstance(answer, sp.Equality) else answer)
            self._require_tables(yours)
            outcome = symbolic.check(yours, self.expected, given=self.given)
        except ValueError as error:
            raise Mistake("unreadable answer", f"`{self.name}`: {error}") from None
        if failure := outcome.counterexample:
            mistake = self._explain(yours)
            mistake.evidence = Evidence(
                [Shown(str(name), value) for name, value in failure.values.items()],
                [Shown(self.name, _number(failure.left))],
                [Shown(self.name, _number(failure.right))],
            )
            raise mistake
        how = outcome.summary.removeprefix("✓ ")
        return tr("Equivalent to the right formula. {how}", how=how)

    def _require_tables(self, yours: sp.Expr) -> None:
        others = sorted(yours.atoms(Table) - set(self.tables), key=str)
        if others := [table for table in others if _depends_on(yours, table)]:
            typed = ", ".join(map(_typed, others))
            message = tr("Write `{name}` without `{others}`.", name=self.name, others=typed)
            raise Mistake("table that is not given", message)

    def _explain(self, yours: sp.Expr) -> Mistake:
        if slip := recognised(self.slips, partial(symbolic.check, yours, given=self.given)):
            return Mistake(slip.kind, f"`{self.name}`: {slip.message}")
        for entry in sorted(yours.atoms(Entry), key=str):
            axes = zip(entry.indices, entry.base.shape, strict=True)
            if any(RANGE.get(index, size) != size for index, size in axes):
                message = tr(
                    "In `{name}`, the table {table} has an index in the wrong place. "
                    "In code, its indices go in the order `[{order}]`.",
                    name=self.name,
                    table=entry.base,
                    order=", ".join(LETTER[size] for size in entry.base.shape),
                )
                return Mistake("misplaced index", message)
        ours = free_symbols(self.expected)
        if stray := sorted(
            str(s) for s, size in free_symbols(yours).items() if size and s not in ours
        ):
            message = tr(
                "`{name}` depends on the index {index}, and must not. "
                "Is a sum missing, or over the wrong index?",
                name=self.name,
                index=stray[0],
            )
            return Mistake("stray index", message)
        return Mistake(
            "wrong value", tr("`{name}` is not equal to the right formula.", name=self.name)
        )


def typeset(answers: Sequence[object]) -> object | None:
    """The formulas among the answers, to display, so that a typing slip is easy to see."""
    typed = [answer for answer in answers if isinstance(answer, sp.Expr) and answer.free_symbols]
    # A table without its indices is typeset as if it had them, and so would look right.
    formulas = symbolic.show(*(formula for formula in typed if not _without_indices(formula)))
    try:
        return formulas if formulas._repr_markdown_() else None
    except Exception:  # the verdict says what is wrong with a formula that cannot be typeset
        return None


def _typed(table: Table) -> str:
    return _TYPED_AS.get(table, str(table))


def _without_indices(answer: Any) -> list[Table]:
    if isinstance(answer, Table):
        return [answer]
    if isinstance(answer, Entry) or not isinstance(answer, sp.Basic):
        return []
    return [table for part in answer.args for table in _without_indices(part)]


def _depends_on(formula: sp.Expr, table: Table) -> bool:
    """Not if the table only multiplies 0, cancels or is summed away: another would do as well."""
    another = type(table)(f"another {table.name}", table.shape)
    return not symbolic.check(formula, formula.xreplace({table: another}))


def _number(value: sp.Expr) -> str:
    if not value.is_finite:
        return tr("undefined")
    rounded = f"{complex(value).real:.4g}"
    return f"{value} ≈ {rounded}" if value.is_Rational and 1 < value.q < 1000 else rounded
