"""The arithmetic of one EM step, on the non-zero counts only.

W is P(w|z), M × K, and H is P(z|d), K × N. Put (18.11) into (18.12) and (18.13) and the posterior
disappears: with R = n(w,d) / P(w|d), which is as sparse as the counts,

    Σ_j n(w_i,d_j) P(z_k|w_i,d_j) = W * (R @ H.T)      Σ_i n(w_i,d_j) P(z_k|w_i,d_j) = H * (W.T @ R)
"""

import numpy as np
from scipy.sparse import csc_array

from plsa_teach.core import threads
from plsa_teach.core.em import Array

CHUNK_BYTES = 1_000_000  # rows gathered at a time; small enough to stay in the processor's cache


def word_given_document(counts: csc_array, W: Array, H: Array) -> Array:
    """P(w_i|d_j) = Σ_k P(w_i|z_k) P(z_k|d_j), (18.7), for each cell of `counts.data`."""
    W, H_T = np.ascontiguousarray(W), np.ascontiguousarray(H.T)
    i = counts.indices
    j = np.repeat(np.arange(len(H_T), dtype=i.dtype), np.diff(counts.indptr))
    P = np.empty(counts.nnz, W.dtype)
    size = max(1, CHUNK_BYTES // W[0].nbytes)

    def fill(first: int) -> None:
        cells = slice(first, first + size)
        np.einsum("ck,ck->c", W.take(i[cells], axis=0), H_T.take(j[cells], axis=0), out=P[cells])

    threads.each(fill, range(0, counts.nnz, size), counts.nnz * len(H))
    return P


def ratios(counts: csc_array, P: Array) -> csc_array:
    """R = n(w,d) / P(w|d), given `P` from `word_given_document`."""
    return with_data(counts, counts.data / P)


def word_tokens(R: csc_array, W: Array, H: Array) -> Array:
    """How many tokens of each word each topic is expected to own. M × K."""
    return W * (R @ H.T)


def document_tokens(R: csc_array, W: Array, H: Array) -> Array:
    """How many tokens of each document each topic is expected to own. K × N."""
    return H * (R.T @ W).T


def expected_tokens(counts: csc_array, P: Array, W: Array, H: Array) -> tuple[Array, Array]:
    """The numerators of (18.12) and (18.13). Both are computed from the old W and H."""
    R, tables = ratios(counts, P), [word_tokens, document_tokens]
    words, documents = threads.each(lambda tokens: tokens(R, W, H), tables, counts.nnz * len(H))
    return words, documents


def tempered(table: Array, beta: float) -> Array:
    """[P(w|z) P(z|d)]^β is P(w|z)^β P(z|d)^β, so tempering is the same step on powered tables."""
    return table if beta == 1 else table**beta


def with_data(counts: csc_array, data: Array) -> csc_array:
    """A matrix with `data` in the cells where `counts` is not 0."""
    return csc_array((data, counts.indices, counts.indptr), shape=counts.shape)


def total_log(counts: csc_array, P: Array) -> float:
    """Σ n(w,d) log P over the non-zero counts."""
    size = CHUNK_BYTES // P.itemsize

    def part(first: int) -> float:
        cells = slice(first, first + size)
        with np.errstate(divide="ignore"):
            return float((counts.data[cells] * np.log(P[cells])).sum(dtype=np.float64))

    return sum(threads.each(part, range(0, counts.nnz, size), counts.nnz))
