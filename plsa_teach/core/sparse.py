"""Counts that store only their non-zero cells, for em.py. A first reading can skip this."""

from collections.abc import Callable
from copy import copy
from functools import cached_property, reduce
from operator import iadd
from typing import Any, NamedTuple

import numpy as np
from scipy.sparse import csc_array, csr_array, issparse

from plsa_teach.core import threads
from plsa_teach.core.em import Array

CHUNK_BYTES = 400_000  # rows gathered at a time; small enough to stay in the processor's cache
TILE = 16


class Cells:
    """A sparse M × N matrix with the few operations that em.py asks of an array of counts.

    A table that matters only where there is a count, such as P(w|d), is a flat array with one
    number for each cell.
    """

    __array_ufunc__ = None  # so that NumPy leaves `array @ cells` to us

    def __init__(self, matrix: csc_array, layout: "Layout | None" = None) -> None:
        self.matrix, self.shape, self.dtype = matrix, matrix.shape, matrix.dtype
        self.layout = layout or Layout(matrix)

    def predicted(self, W: Array, H: Array) -> Array:
        """The entries of W @ H at our cells."""
        W, H_T = np.ascontiguousarray(W), np.ascontiguousarray(H.T)
        i, j, (tiled, rest) = self.matrix.indices, self.layout.columns, self.layout.tiles
        P, size = np.empty(len(i), W.dtype), TILE * max(1, CHUNK_BYTES // (TILE * W[0].nbytes))

        def by_tiles(first: int) -> None:
            c = slice(first, min(first + size, tiled))
            rows = W.take(i[c], axis=0).reshape(-1, TILE, len(H))
            np.matmul(rows, H_T[j[c][::TILE], :, None], out=P[c].reshape(-1, TILE, 1))

        def by_cells(first: int) -> None:
            c = rest[first : first + size]
            P[c] = np.einsum("ck,ck->c", W.take(i[c], axis=0), H_T.take(j[c], axis=0))

        threads.each(by_tiles, range(0, tiled, size), tiled * len(H))
        threads.each(by_cells, range(0, len(rest), size), len(rest) * len(H))
        return P

    def _mapped(self, function: Callable[[Array], Array]) -> "Cells":
        """The same cells, holding `function` of their numbers."""
        return Cells(_holding(self.matrix, function(self.matrix.data)), self.layout)

    def astype(self, dtype: type, copy: bool = True) -> "Cells":
        return self._mapped(lambda n: n.astype(dtype, copy=copy))

    def nonzero(self) -> tuple[np.ndarray, np.ndarray]:
        return self.matrix.indices, self.layout.columns

    def sum(self, axis: int) -> Array:
        return self.matrix.sum(axis=axis)

    def __getitem__(self, key: Any) -> "Cells":
        return Cells(self.matrix[key])

    def __truediv__(self, P: Array | float) -> "Cells":
        return self._mapped(lambda n: n / P)

    def __pow__(self, power: float) -> "Cells":
        return self._mapped(lambda n: n**power)

    def __mul__(self, P: Array) -> Array:
        return self.matrix.data * P

    def __matmul__(self, table: Array) -> Array:
        def product(part: Part) -> Array:
            return _holding(part.matrix, self.matrix.data[part.cells]) @ table[part.columns]

        table = np.ascontiguousarray(table)
        return reduce(iadd, self._by_parts(product, table.shape[1]))

    def __rmatmul__(self, table: Array) -> Array:
        def product(part: Part) -> Array:
            return _holding(part.transpose, self.matrix.data[part.cells]) @ columns

        columns = np.ascontiguousarray(table.T)
        return np.concatenate(self._by_parts(product, len(table))).T

    def _by_parts(self, product: Callable[["Part"], Array], K: int) -> list[Array]:
        size = self.matrix.nnz * K
        parts = self.layout.halves if size >= threads.LARGE else [self.layout.whole]
        return threads.each(product, parts, size)


class Part(NamedTuple):
    """Some neighbouring columns, ready for `_holding`, and where their cells lie among all."""

    matrix: csc_array
    transpose: csr_array
    columns: slice
    cells: slice


class Layout:
    """What follows from where the cells are, worked out once for all the steps."""

    def __init__(self, matrix: csc_array) -> None:
        self.matrix = matrix

    @cached_property
    def columns(self) -> np.ndarray:
        """The column of each cell."""
        starts = self.matrix.indptr
        return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))

    @cached_property
    def tiles(self) -> tuple[int, np.ndarray]:
        """How many cells to take in tiles, and which cells must then be done one by one.

        A tile's cells are all multiplied by the column of its first, which is twice as quick, but
        wrong for those that lie in a later column. Short documents would leave too many of those.
        """
        j = self.columns
        tiled = len(j) // TILE * TILE if len(j) > 2 * TILE * self.matrix.shape[1] else 0
        strays = np.flatnonzero(j[:tiled] != j[:tiled:TILE].repeat(TILE))
        return tiled, np.concatenate([strays, np.arange(tiled, len(j))])

    @cached_property
    def whole(self) -> Part:
        return Part(self.matrix, self.matrix.T, slice(None), slice(None))

    @cached_property
    def halves(self) -> list[Part]:
        starts, parts = self.matrix.indptr, []
        middle = int(starts.searchsorted(self.matrix.nnz // 2))
        for first, last in (0, middle), (middle, len(starts) - 1):
            cells = slice(starts[first], starts[last])
            shape = self.matrix.shape[0], last - first
            half, transpose = csc_array(shape), csr_array(shape[::-1])
            for matrix in half, transpose:  # views, which the constructors would copy
                matrix.indices = self.matrix.indices[cells]
                matrix.indptr = starts[first : last + 1] - cells.start
            parts.append(Part(half, transpose, slice(first, last), cells))
        return parts


def _holding(matrix: Any, data: Array) -> Any:
    """`matrix` with other numbers in its cells. SciPy's constructor would check them all again."""
    twin = copy(matrix)
    twin.data = data
    return twin


def compressed(table: Any) -> Cells:
    """A float64 copy of a dense or sparse `table`, with each non-zero cell stored once."""
    counts = csc_array(table.astype(np.float64, copy=issparse(table)))
    counts.sum_duplicates()
    counts.eliminate_zeros()
    if max(counts.nnz, *counts.shape) < 2**31:  # half the memory to read in each step
        counts.indices = counts.indices.astype(np.int32, copy=False)
        counts.indptr = counts.indptr.astype(np.int32, copy=False)
    return Cells(counts)
