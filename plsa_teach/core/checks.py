"""Turn away bad input with a message that says what to do. A first reading can skip this."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from numbers import Integral, Real
from typing import Any
from zlib import crc32

import numpy as np

from plsa_teach.core.em import Array
from plsa_teach.language import tr
from plsa_teach.messages import some

MAX_SIZE = 50_000_000  # numbers in a posterior, a model or a dense table: 400 MB
MAX_TOPICS = 2_000  # topics are compared pair by pair
MAX_DENSE = 20_000  # up to so many cells, skipping the zeros costs more than it saves


class Labels(tuple[str, ...]):
    """Names already known to be distinct strings, so that each step need not check again."""

    texts: int | None = None  # for documents, a checksum of their texts, if they had any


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


def valid_effort(restarts: object, max_iter: object, tol: object) -> None:
    whole_number("restarts", 1 if restarts is None else restarts)
    whole_number("max_iter", max_iter)
    if tol is not None and not (isinstance(tol, Real) and float(tol) >= 0):
        raise ValueError(tr("tol is {value!r}. Give a small number, 0 or more.", value=tol))


def posterior_fits(M: int, N: int, K: int) -> None:
    if M * N * K > MAX_SIZE:
        raise ValueError(
            tr(
                "The posterior would hold {M} × {N} × {K} numbers, and the limit is {limit:,}. "
                "Use em_step or fit, which never store it.",
                M=M,
                N=N,
                K=K,
                limit=MAX_SIZE,
            )
        )


def model_fits(M: int, N: int, n_topics: object) -> int:
    """K, given that a model of this size can be held."""
    K, most = whole_number("n_topics", n_topics), min(MAX_SIZE // (M + N), MAX_TOPICS)
    if most < K:
        raise ValueError(
            tr("n_topics is {K}. For a corpus of this size the limit is {most}.", K=K, most=most)
        )
    return K


def table_fits(M: int, N: int) -> None:
    if M * N > MAX_SIZE:
        raise ValueError(
            tr(
                "With its zeros the table would hold {M} × {N} numbers, and the limit is "
                "{limit:,}. Use corpus.counts, which leaves the zeros out.",
                M=M,
                N=N,
                limit=MAX_SIZE,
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


def of_texts(documents: Labels, texts: Iterable[str]) -> Labels:
    """`documents`, tied to their `texts`, since other texts may well get the same labels."""
    tied = Labels(documents)
    tied.texts = crc32("\0".join(texts).encode(errors="replace"))
    return tied


def topic_names(names: Iterable[str] | Mapping[str, str], topics: Sequence[str]) -> Labels:
    """`topics` with new names: one for each, or a mapping from some of the present ones."""
    if isinstance(names, Mapping):
        known = set(names) <= set(topics)
        names = [names.get(topic, topic) for topic in topics] if known else []
    new = Labels([] if isinstance(names, str) else map(str, names))
    if not len(new) == len(set(new) - {""}) == len(topics):
        raise ValueError(
            tr(
                "The topics are {topics}. Give a list of {K} different names, "
                "or a dict from some of these to their new names.",
                topics=some(topics),
                K=len(topics),
            )
        )
    return new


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
    # A bare table is matched by position, but texts only with a bare table or with themselves.
    texts_differ = in_corpus.texts != in_model.texts and in_model.texts is not None
    names_differ = in_model not in (in_corpus, numbered("d", len(in_model)))
    if in_corpus.texts is not None and (texts_differ or names_differ):
        raise ValueError(
            tr("The model was made for other texts. Use fold_in to get a model for these.")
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
    if not hasattr(counts, "nnz"):  # SciPy's matrices have it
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


def valid_counts(table: Any, words: Labels, documents: Labels) -> Any:
    """A float64 copy of `table` for em.py: an array if it is small, and else its non-zero cells."""
    numbers = table if table.dtype.kind in "biuf" else np.vectorize(_number, [float])(table)
    n: Any
    if len(words) * len(documents) <= MAX_DENSE:
        dense = numbers.toarray() if hasattr(numbers, "nnz") else numbers
        n = values = np.array(dense, dtype=np.float64, order="C")
    else:
        from plsa_teach.core.sparse import compressed

        n = compressed(numbers)
        values = n.matrix.data
    bad = ~np.isfinite(values) | (values < 0)
    if bad.any():
        i, j = cell_of(n, int(bad.argmax()))
        raise ValueError(
            tr(
                "counts[{i}, {j}], for word {word} in document {document}, is {value}. "
                "Give a finite number, 0 or more.",
                i=i,
                j=j,
                word=words[i],
                document=documents[j],
                value=values[bad][0] if hasattr(table, "nnz") else table[i, j],
            )
        )
    if values.any() and not 1e-100 < values.max() < 1e100:
        raise ValueError(
            tr("The largest of the counts is not between 1e-100 and 1e100. Rescale them.")
        )
    return n


def has_tokens(total: float) -> None:
    if not total:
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


def model_tables(W: Any, H: Any) -> tuple[Array, Array]:
    W, H = distributions("word_given_topic", W), distributions("topic_given_document", H)
    if W.shape[1] != len(H):
        raise ValueError(
            tr(
                "word_given_topic has {K} columns, but topic_given_document has {rows} rows. "
                "Their shapes must be M × K and K × N.",
                K=W.shape[1],
                rows=len(H),
            )
        )
    return W, H


def cell_of(n: Any, position: int) -> tuple[int, int]:
    """The row and column of the number that `n` stores at `position`."""
    if isinstance(n, np.ndarray):
        return divmod(position, n.shape[1])
    return int(n.matrix.indices[position]), int(n.layout.columns[position])


def _are_texts(given: Any) -> bool:
    items = list(given.values()) if isinstance(given, dict) else given
    return isinstance(items, list | tuple) and bool(items) and isinstance(items[0], str)


def _number(cell: Any) -> float:
    try:
        return math.nan if isinstance(cell, complex) else float(cell)
    except (TypeError, ValueError, OverflowError):
        return math.nan
