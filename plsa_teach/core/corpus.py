"""The data: a word × document table of counts n(w_i,d_j)."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse

from plsa_teach.core import checks
from plsa_teach.core.em import Array

# A Corpus, a nested list, an array, a SciPy sparse matrix or a labelled DataFrame.
CorpusLike = Any


class Corpus:
    """Counts with their labels.

    `counts` is a sparse M × N matrix with a row for each of the M `words` and a column for each
    of the N `documents`. Without labels they are called w1, w2, ... and d1, d2, ...
    """

    def __init__(
        self,
        counts: CorpusLike,
        words: Iterable[object] | None = None,
        documents: Iterable[object] | None = None,
    ) -> None:
        if isinstance(counts, Corpus):
            counts, rows, columns = counts.counts, counts.words, counts.documents
        else:
            counts, rows, columns = checks.table_and_labels(counts)
        self.words = checks.labels(rows if words is None else words, "w", counts.shape[0])
        self.documents = checks.labels(
            columns if documents is None else documents, "d", counts.shape[1]
        )
        self.counts: sparse.csc_array = checks.valid_counts(counts, self.words, self.documents)

    @property
    def shape(self) -> tuple[int, int]:
        """(M, N): the numbers of words and of documents."""
        return len(self.words), len(self.documents)

    @property
    def lengths(self) -> Array:
        """n(d_j), the number of tokens in each document. Shape N."""
        return self.counts.sum(axis=0)

    @property
    def total(self) -> float:
        """The number of tokens in all."""
        return float(self.counts.data.sum())

    @property
    def empty_documents(self) -> list[str]:
        """The names of the documents in which no word occurs."""
        return [self.documents[j] for j in np.flatnonzero(np.diff(self.counts.indptr) == 0)]

    def to_array(self) -> Array:
        """The counts as an ordinary M × N array, zeros included."""
        return self.counts.toarray()

    def to_frame(self) -> Any:
        """The counts as a labelled pandas DataFrame, zeros included."""
        from plsa_teach.views.frames import Frame

        return Frame(self.to_array(), list(self.words), list(self.documents))

    def __repr__(self) -> str:
        M, N = self.shape
        return f"Corpus(words={M}, documents={N}, total={self.total:.10g})"

    def _repr_html_(self) -> str:
        from plsa_teach.views.tables import corpus_table

        return corpus_table(self)


def as_corpus(counts: CorpusLike) -> Corpus:
    """`counts` itself if it is a Corpus, else a checked Corpus made from it."""
    return counts if isinstance(counts, Corpus) else Corpus(counts)
