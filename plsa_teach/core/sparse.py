"""Counts that store only their non-zero cells, for em.py. A first reading can skip this."""

from functools import cached_property, reduce
from operator import iadd
from typing import Any

import numpy as np
from scipy.sparse import csc_array, issparse

from plsa_teach.core import threads
from plsa_teach.core.em import Array

CHUNK_BYTES = 400_000  # rows gathered at a time; small enough to stay in the processor's cache


class Cells:
    """A sparse M × N matrix with the few operations that em.py asks of an array of counts.

    A table that matters only where there is a count, such as P(w|d), is a flat array with one
    number for each cell.
    """

    __array_ufunc__ = None  # so that NumPy leaves `array @ cells` to us

    def __init__(self, matrix: csc_array) -> None:
        self.matrix, self.shape, self.dtype = matrix, matrix.shape, matrix.dtype

    def predicted(self, W: Array, H: Array) -> Array:
        """The entries of W @ H at our cells."""
        W, H_T = np.ascontiguousarray(W), np.ascontiguousarray(H.T)
        i, j = self.matrix.indices, self.columns
        P, size = np.empty(len(i), W.dtype), max(1, CHUNK_BYTES // W[0].nbytes)

        def fill(first: int) -> None:
            c = slice(first, first + size)
            np.einsum("ck,ck->c", W.take(i[c], axis=0), H_T.take(j[c], axis=0), out=P[c])

        threads.each(fill, range(0, len(P), size), len(P) * len(H))
        return P

    def mapped(self, function: Any) -> "Cells":
        """The same cells, holding `function` of their numbers."""
        data = function(self.matrix.data)
        return Cells(csc_array((data, self.matrix.indices, self.matrix.indptr), shape=self.shape))

    def sum(self, axis: int) -> Array:
        return self.matrix.sum(axis=axis)

    def __getitem__(self, key: Any) -> "Cells":
        return Cells(self.matrix[key])

    def __truediv__(self, P: Array) -> "Cells":
        return self.mapped(lambda n: n / P)

    def __pow__(self, power: float) -> "Cells":
        return self.mapped(lambda n: n**power)

    def __mul__(self, P: Array) -> Array:
        return self.matrix.data * P

    def __matmul__(self, table: Array) -> Array:
        parts = self._by_halves(lambda half, columns: half @ table[columns], table.shape[1])
        return reduce(iadd, parts)

    def __rmatmul__(self, table: Array) -> Array:
        parts = self._by_halves(lambda half, _: half.T @ table.T, len(table))
        return np.concatenate(parts).T

    def _by_halves(self, product: Any, K: int) -> list[Array]:
        size = self.matrix.nnz * K
        halves = self._halves if size >= threads.LARGE else [(self.matrix, slice(None))]
        return threads.each(lambda half: product(*half), halves, size)

    @cached_property
    def _halves(self) -> list[tuple[csc_array, slice]]:
        """The left and the right columns, sharing our memory, where slicing would copy it."""
        whole, halves = self.matrix, []
        middle = int(whole.indptr.searchsorted(whole.nnz // 2))
        for first, last in (0, middle), (middle, self.shape[1]):
            half = csc_array((self.shape[0], last - first), dtype=whole.dtype)
            cells = slice(whole.indptr[first], whole.indptr[last])
            half.data, half.indices = whole.data[cells], whole.indices[cells]
            half.indptr = whole.indptr[first : last + 1] - cells.start
            halves.append((half, slice(first, last)))
        return halves

    @cached_property
    def columns(self) -> np.ndarray:
        """The column of each cell."""
        return np.repeat(np.arange(self.shape[1], dtype=np.int32), np.diff(self.matrix.indptr))


def compressed(table: Any) -> Cells:
    """A float64 copy of a dense or sparse `table`, with each non-zero cell stored once."""
    counts = csc_array(table.astype(np.float64, copy=issparse(table)))
    counts.sum_duplicates()
    counts.eliminate_zeros()
    if max(counts.nnz, *counts.shape) < 2**31:  # half the memory to read in each step
        counts.indices = counts.indices.astype(np.int32, copy=False)
        counts.indptr = counts.indptr.astype(np.int32, copy=False)
    return Cells(counts)
