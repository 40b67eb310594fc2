"""The book's symbols as sympy objects. Indices count from 1, as in the book."""

import re
from collections.abc import Callable
from typing import Any

import sympy as sp

from plsa_teach.language import tr

M, N, K = sp.symbols("M N K", integer=True, positive=True)
i, j, k = sp.symbols("i j k", integer=True, positive=True)
i2, j2, k2 = sp.symbols("i' j' k'", integer=True, positive=True)

LETTER = {M: "i", N: "j", K: "k"}
RANGE = {i: M, j: N, k: K, i2: M, j2: N, k2: K}


def _as_latex(name: str) -> str:
    return re.sub(r"^[A-Z]{2,}", r"\\mathrm{\g<0>}", name).replace("|", r"\mid ")


class Entry(sp.Indexed):
    """One entry of a table, such as P(w_i|z_k)."""

    def _written(self, subscript: Callable[[sp.Expr], str]) -> str:
        index_for = dict(zip(self.base.letters, self.indices, strict=True))
        return re.sub(r"_([ijk])", lambda m: "_" + subscript(index_for[m[1]]), self.base.name)

    def _sympystr(self, printer: Any) -> str:
        return self._written(lambda index: str(index) if index.is_Atom else f"({index})")

    def _latex(self, printer: Any) -> str:
        return _as_latex(self._written(lambda index: f"{{{printer._print(index)}}}"))


class Table(sp.IndexedBase):
    """A table of positive numbers, named as the book writes one entry: `Table("τ_k", (K,))`.

    The subscripts i, j and k stand for the axes of length M, N and K. The shape gives the
    order of the indices, which is that of the package's arrays.
    """

    def __new__(cls, name: str | sp.Symbol, shape: tuple[sp.Symbol, ...]) -> "Table":
        table = super().__new__(cls, sp.Symbol(str(name), positive=True), shape)
        subscripts = sorted(re.findall(r"_([ijk])", table.name))
        if subscripts != sorted(LETTER.get(size, "") for size in shape):
            message = tr(
                "{name} needs one subscript i, j or k for each M, N or K in its shape {shape}.",
                name=name,
                shape=shape,
            )
            raise ValueError(message)
        return table

    def __getitem__(self, indices: Any) -> Entry:
        indices = indices if isinstance(indices, tuple) else (indices,)
        if len(indices) != len(self.shape):
            message = tr(
                "Write {name} with the indices [{letters}].",
                name=self.name,
                letters=", ".join(self.letters),
            )
            raise ValueError(message)
        return Entry(self, *indices)

    @property
    def letters(self) -> list[str]:
        """The book's index for each axis."""
        return [LETTER[size] for size in self.shape]

    @property
    def normalised_axes(self) -> tuple[int, ...]:
        """The axes over which the entries sum to 1."""
        return ()

    def _eval_subs(self, old: sp.Basic, new: sp.Basic) -> "Table":
        # `formula.subs(K, 2)` changes the limits of sums. The shape only names the axes.
        return self

    def _latex(self, printer: Any) -> str:
        return _as_latex(self.name)


class Counts(Table):
    """A table of whole numbers."""


class Distribution(Table):
    """A table that sums to 1 over the subscripts before the bar, or over all if it has no bar."""

    @property
    def normalised_axes(self) -> tuple[int, ...]:
        before_bar = re.findall(r"_([ijk])", self.name.partition("|")[0])
        return tuple(axis for axis, letter in enumerate(self.letters) if letter in before_bar)


n = Counts("n(w_i,d_j)", (M, N))
n_d = Counts("n(d_j)", (N,))

p_wz = Distribution("P(w_i|z_k)", (M, K))
p_zd = Distribution("P(z_k|d_j)", (K, N))
new_wz = Distribution("P^*(w_i|z_k)", (M, K))  # the two tables after an M-step
new_zd = Distribution("P^*(z_k|d_j)", (K, N))
posterior = Distribution("P(z_k|w_i,d_j)", (M, N, K))
q = Distribution("q(z_k|w_i,d_j)", (M, N, K))

p_d = Distribution("P(d_j)", (N,))
p_z = Distribution("P(z_k)", (K,))
p_dz = Distribution("P(d_j|z_k)", (N, K))
p_wd = Distribution("P(w_i|d_j)", (M, N))
p_pair = Distribution("P(w_i,d_j)", (M, N))
p_triple = Distribution("P(w_i,z_k,d_j)", (M, N, K))
p_wz_given_d = Distribution("P(w_i,z_k|d_j)", (M, N, K))
p_pair_given_z = Distribution("P(w_i,d_j|z_k)", (M, N, K))

tau = Table("τ_k", (K,))
rho = Table("ρ_j", (N,))

# One multinomial distribution over the M words: counts, probabilities and one multiplier.
x = Counts("n_i", (M,))
p = Distribution("p_i", (M,))
trials = sp.Symbol("n", integer=True, positive=True)
lam = sp.Symbol("lambda", positive=True)


def sum_over(term: sp.Expr, *indices: sp.Symbol) -> sp.Sum:
    """`sum_over(term, i, j)` is Σ_i Σ_j term, with i from 1 to M and j from 1 to N."""
    return sp.Sum(term, *_limits(indices))


def product_over(factor: sp.Expr, *indices: sp.Symbol) -> sp.Product:
    """`product_over(factor, i, j)` is Π_i Π_j factor."""
    return sp.Product(factor, *_limits(indices))


def _limits(indices: tuple[sp.Symbol, ...]) -> list[tuple[sp.Symbol, int, sp.Symbol]]:
    if not indices or any(index not in RANGE for index in indices):
        raise ValueError(tr("Name the indices to run over: i, j, k, i2, j2 or k2."))
    return [(index, 1, RANGE[index]) for index in reversed(indices)]


def as_expression(value: object) -> sp.Expr:
    """`value` as an exact expression in the book's symbols, or a ValueError that says why not."""
    try:
        expression = sp.sympify(value, strict=True)
    except sp.SympifyError:
        expression = None
    if not isinstance(expression, sp.Expr) or isinstance(expression, sp.IndexedBase):
        raise ValueError(
            tr("{value!r} is not a formula. Write one such as n[i, j] / n_d[j].", value=value)
        )
    for entry in expression.atoms(sp.Indexed):
        if not isinstance(entry, Entry):
            raise ValueError(tr("{name} is not one of the book's tables.", name=entry.base))
    # A reader's own Symbol("k") means the book's k, and 0.5 means 1/2.
    ours = {symbol.name: symbol for symbol in (*RANGE, *LETTER)}
    meant = {s: ours[s.name] for s in expression.atoms(sp.Symbol) if s != ours.get(s.name, s)}
    meant = {old: new for old, new in meant.items() if not old.is_Dummy}
    meant |= {f: sp.nsimplify(f, rational=True) for f in expression.atoms(sp.Float)}
    return expression.xreplace(meant)


def free_symbols(expression: sp.Basic) -> dict[sp.Symbol, sp.Symbol | None]:
    """The symbols that no sum binds, each with its range (M, N or K) if it is an index.

    sympy's own `free_symbols` also lists every table and entry.
    """
    if isinstance(expression, Entry):
        axes = zip(expression.indices, expression.base.shape, strict=True)
        return {s: RANGE.get(s, size) for index, size in axes for s in index.free_symbols}
    if isinstance(expression, sp.Symbol):
        return {expression: RANGE.get(expression)}
    found: dict[sp.Symbol, sp.Symbol | None] = {}
    for part in expression.args:
        found |= {s: size or found.get(s) for s, size in free_symbols(part).items()}
    bound = expression.variables if isinstance(expression, sp.Sum | sp.Product) else ()
    return {symbol: size for symbol, size in found.items() if symbol not in bound}
