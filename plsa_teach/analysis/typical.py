"""The documents to read in order to understand a topic."""

import numpy as np

from plsa_teach.core.corpus import Corpus
from plsa_teach.core.model import Model
from plsa_teach.core.repeatable import ranked


def typical_documents(corpus: Corpus, model: Model, k: int, n: int) -> list[int]:
    """The columns of up to `n` documents that show topic `k` best, no two with the same counts.

    Their largest topic is `k`. If it leads nowhere, they have more of it than the corpus has.
    """
    H, lengths, counts = model.topic_given_document, corpus.lengths, corpus.counts
    having = np.flatnonzero((lengths > 0) & (H[k] >= H.max(axis=0)))
    if not having.size:
        having = np.flatnonzero((lengths > 0) & (H[k] > model.topic_shares(corpus)[k]))
    if not having.size:
        return []
    # A short document is all one topic too easily, so it has less to say for itself.
    evidence = lengths / (lengths + np.median(lengths[lengths > 0]) / 4)
    distinct: dict[bytes, int] = {}
    for j in having[ranked((H[k] * evidence)[having])].tolist():
        cells = slice(counts.indptr[j], counts.indptr[j + 1])
        distinct.setdefault(counts.indices[cells].tobytes() + counts.data[cells].tobytes(), j)
        if len(distinct) == n:
            break
    return list(distinct.values())


def opening(text: str, characters: int = 200) -> str:
    """The beginning of `text`, on one line."""
    line = " ".join(text.split())
    return line if len(line) <= characters else line[:characters] + "…"
