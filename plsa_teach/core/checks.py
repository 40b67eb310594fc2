"""Turn away bad input with a message that says what to do. A first reading can skip this."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

import numpy as np
from scipy import sparse

from plsa_teach.core.em import Array
from plsa_teach.language import tr
from plsa_teach.messages import some

MAX_POSTERIOR_SIZE = 50_000_000  # 400 MB of float64
MAX_MODEL_SIZE = 500_000_000


class Labels(tuple[str, ...]):
    """Names already known to be distinct strings, so that each step need not check again."""


def whole_number(name: str, value: object, least: int = 1) -> int:
    if isinstance(value, bool) or not isinstance(value, Integral) or int(value) < least:
        raise ValueError(
            tr(
                "{name} is {value!r}. Give a whole number, {least} or more.",
                name=name,
                value=value,
                least=least,
            )
        )
    return int(value)


def valid_beta(beta: object) -> float:
    if not isinstance(beta, Real) or not 0 < float(beta) <= 1:
        raise ValueError(tr("beta is {value!r}. Give a number above 0, at most 1.", value=beta))
    return float(beta)


def valid_tolerance(tol: object) -> float:
    if not isinstance(tol, Real) or not float(tol) >= 0:
        raise ValueError(tr("tol is {value!r}. Give a small number, 0 or more.", value=tol))
    return float(tol)


def posterior_fits(M: int, N: int, K: int) -> None:
    if M * N * K > MAX_POSTERIOR_SIZE:
        raise ValueError(
            tr(
                "The posterior would hold {M} × {N} × {K} numbers, and the limit is {limit:,}. "
                "Use em_step or fit, which never store it.",
                M=M,
                N=N,
                K=K,
                limit=MAX_POSTERIOR_SIZE,
            )
        )


def model_fits(M: int, N: int, K: int) -> None:
    if (M + N) * K > MAX_MODEL_SIZE:
        raise ValueError(
            tr(
                "With n_topics = {K} the model would hold more than {limit:,} numbers. "
                "Choose fewer topics.",
                K=K,
                limit=MAX_MODEL_SIZE,
            )
        )


@lru_cache(maxsize=8)
def numbered(letter: str, count: int) -> Labels:
    """The labels of a table that came without any, such as w1, w2, w3."""
    return Labels(f"{letter}{number}" for number in range(1, count + 1))


def labels(given: Iterable[object] | None, letter: str, count: int) -> Labels:
    """`count` distinct labels for the words (`letter` "w") or the documents ("d")."""
    if given is None:
        return numbered(letter, count)
    if isinstance(given, Labels) and len(given) == count:
        return given
    names, argument = Labels(map(str, given)), {"w": "words", "d": "documents"}[letter]
    if len(names) != count:
        raise ValueError(
            tr(
                "{argument} has {given} labels, but the table needs {count}. "
                "Rows are words and columns are documents.",
                argument=argument,
                given=len(names),
                count=count,
            )
        )
    if len(set(names)) != count:
        repeated = [name for name, times in Counter(names).items() if times > 1]
        raise ValueError(
            tr(
                "{argument} repeats {names}. Give each a label of its own.",
                argument=argument,
                names=some(repeated),
            )
        )
    return names


def by_position(ours: Labels, theirs: Labels, letter: str) -> bool:
    """Whether two lists of labels line up as they are: they are equal, or one has no names."""
    return len(ours) == len(theirs) and (
        ours is theirs or ours == theirs or numbered(letter, len(ours)) in (ours, theirs)
    )


def same_documents(in_corpus: Labels, in_model: Labels) -> None:
    if not by_position(in_corpus, in_model, "d"):
        raise ValueError(
            tr(
                "The corpus has the documents {corpus}, but the model has {model}. "
                "Use fold_in to get a model for other documents.",
                corpus=some(in_corpus),
                model=some(in_model),
            )
        )


def table_and_labels(counts: Any) -> tuple[Any, Any, Any]:
    """A two-dimensional array or sparse matrix, and its row and column labels if it has any."""
    rows = columns = None
    if _are_texts(counts):
        raise ValueError(tr("These are texts, not counts. Pass count_words(texts) instead."))
    if hasattr(counts, "columns") and hasattr(counts, "index"):
        # pandas numbers an axis 0, 1, 2, ... when it was given no labels.
        rows, columns = (
            None if list(axis) == list(range(len(axis))) else axis
            for axis in (counts.index, counts.columns)
        )
    if not sparse.issparse(counts):
        try:
            counts = np.asarray(counts)
        except ValueError:
            raise ValueError(
                tr("The rows of counts differ in length. Give each word one count per document.")
            ) from None
    if counts.ndim != 2 or 0 in counts.shape:
        raise ValueError(
            tr(
                "counts has shape {shape}. Give a table with a row for each word "
                "and a column for each document.",
                shape=counts.shape,
            )
        )
    return counts, rows, columns


def valid_counts(table: Any, words: Labels, documents: Labels) -> sparse.csc_array:
    """A float64 copy of `table` that stores only its non-zero cells."""
    numbers = table if table.dtype.kind in "biuf" else np.vectorize(_number, [float])(table)
    if not sparse.issparse(numbers):
        numbers = np.asarray(numbers, dtype=np.float64)
    counts = sparse.csc_array(numbers.astype(np.float64, copy=sparse.issparse(numbers)))
    counts.sum_duplicates()
    counts.eliminate_zeros()
    if max(counts.nnz, *counts.shape) < 2**31:  # half the memory to read in each step
        counts.indices = counts.indices.astype(np.int32, copy=False)
        counts.indptr = counts.indptr.astype(np.int32, copy=False)
    bad = np.flatnonzero(~np.isfinite(counts.data) | (counts.data < 0))
    if bad.size:
        i, j = cell_of(counts, bad[0])
        raise ValueError(
            tr(
                "counts[{i}, {j}], for word {word} in document {document}, is {value}. "
                "Give a finite number, 0 or more.",
                i=i,
                j=j,
                word=words[i],
                document=documents[j],
                value=counts.data[bad[0]] if sparse.issparse(table) else table[i, j],
            )
        )
    if counts.nnz and not 1e-100 < counts.data.max() < 1e100:
        raise ValueError(
            tr("The largest of the counts is not between 1e-100 and 1e100. Rescale them.")
        )
    return counts


def has_tokens(counts: sparse.csc_array) -> None:
    if not counts.nnz:
        raise ValueError(tr("All counts are 0. At least one word must occur in some document."))


def distributions(name: str, table: Any) -> Array:
    """`table` as a float64 array, given that each of its columns is a distribution."""
    try:
        array = np.asarray(table, dtype=np.float64)
    except (TypeError, ValueError):
        array = np.empty(0)
    if array.ndim != 2 or not array.size:
        raise ValueError(tr("{name} must be a two-dimensional table of numbers.", name=name))
    if not array.min() >= 0:
        row, column = np.argwhere(~(array >= 0))[0]
        raise ValueError(
            tr(
                "{name}[{row}, {column}] is {value}. A probability lies between 0 and 1.",
                name=name,
                row=row,
                column=column,
                value=array[row, column],
            )
        )
    sums = np.einsum("ij->j", array)
    worst = np.abs(sums - 1).argmax()
    if abs(sums[worst] - 1) > 1e-6:
        raise ValueError(
            tr(
                "{name}[:, {column}] sums to {total:.7g}, not 1. Divide each column by its sum.",
                name=name,
                column=worst,
                total=sums[worst],
            )
        )
    return array


def valid_posterior(posterior: Any, counts: sparse.csc_array) -> Array:
    """`posterior` as an M × N × K array that is a distribution wherever there is a count."""
    has_tokens(counts)
    array, (M, N) = np.asarray(posterior, dtype=np.float64), counts.shape
    if array.ndim != 3 or array.shape[:2] != (M, N):
        raise ValueError(
            tr(
                "posterior has shape {shape}. For this corpus it must be {M} × {N} × K.",
                shape=array.shape,
                M=M,
                N=N,
            )
        )
    bad = ~((array >= 0) & np.isfinite(array)).all(axis=2)
    bad |= (np.abs(array.sum(axis=2) - 1) > 1e-6) & (counts.toarray() > 0)
    if bad.any():
        i, j = np.argwhere(bad)[0]
        raise ValueError(
            tr(
                "posterior[{i}, {j}] is {value}. It must be a distribution over the topics: "
                "numbers from 0 to 1 that sum to 1.",
                i=i,
                j=j,
                value=array[i, j],
            )
        )
    return array


def cell_of(counts: sparse.csc_array, position: int) -> tuple[int, int]:
    """The row and column of `counts.data[position]`."""
    return int(counts.indices[position]), int(counts.indptr.searchsorted(position, "right") - 1)


def _are_texts(given: Any) -> bool:
    items = list(given.values()) if isinstance(given, dict) else given
    return isinstance(items, list | tuple) and bool(items) and isinstance(items[0], str)


def _number(cell: Any) -> float:
    try:
        return math.nan if isinstance(cell, complex) else float(cell)
    except (TypeError, ValueError, OverflowError):
        return math.nan
