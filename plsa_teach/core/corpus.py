"""The data: a word × document table of counts n(w_i,d_j)."""

from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from plsa_teach.core import checks
from plsa_teach.core.em import Array

if TYPE_CHECKING:
    from scipy.sparse import csc_array

# A Corpus, a nested list, an array, a SciPy sparse matrix or a labelled DataFrame.
CorpusLike = Any


class Corpus:
    """Counts with their labels.

    `counts` has a row for each of the M `words` and a column for each of the N `documents`.
    Without labels they are called w1, w2, ... and d1, d2, ... `n` holds the counts as em.py takes
    them: an array if `is_dense`, and else only the non-zero cells. `shape` is (M, N), `lengths` is
    n(d_j), and `total` is the number of tokens in all.
    """

    words: checks.Labels
    documents: checks.Labels
    n: Any

    def __init__(
        self,
        counts: CorpusLike,
        words: Iterable[object] | None = None,
        documents: Iterable[object] | None = None,
    ) -> None:
        if isinstance(counts, Corpus):
            rows, columns = counts.words, counts.documents
            counts = counts.n if counts.is_dense else counts.counts
        else:
            counts, rows, columns = checks.table_and_labels(counts)
        self.words = checks.labels(rows if words is None else words, "w", counts.shape[0])
        self.documents = checks.labels(
            columns if documents is None else documents, "d", counts.shape[1]
        )
        self.n = checks.valid_counts(counts, self.words, self.documents)
        self.is_dense: bool = isinstance(self.n, np.ndarray)
        self.shape: tuple[int, int] = len(self.words), len(self.documents)
        self.lengths: Array = self.n.sum(axis=0)
        self.total = float(self.lengths.sum())

    @cached_property
    def counts(self) -> "csc_array":
        """The counts as a SciPy sparse matrix."""
        from plsa_teach.core.sparse import compressed

        return (compressed(self.n) if self.is_dense else self.n).matrix

    @cached_property
    def frequencies(self) -> Array:
        """n(w_i), the number of tokens of each word. Shape M."""
        return self.n.sum(axis=1)

    @property
    def empty_documents(self) -> list[str]:
        """The names of the documents in which no word occurs."""
        return [self.documents[j] for j in np.flatnonzero(self.lengths == 0)]

    def to_array(self) -> Array:
        """The counts as an ordinary M × N array, zeros included."""
        checks.table_fits(*self.shape)
        return self.n.copy() if self.is_dense else self.counts.toarray()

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
