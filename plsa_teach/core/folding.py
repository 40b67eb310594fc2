"""Folding in: P(z|d) for new documents, with the topics P(w|z) held fixed."""

import numpy as np
from scipy.sparse import csc_array

from plsa_teach.core import matching, sparse, speed
from plsa_teach.core.corpus import CorpusLike
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model

TOLERANCE, MAX_STEPS = 1e-4, 500


def fold_in(corpus: CorpusLike, model: Model) -> Model:
    """A model with the same topics, and the mixtures that suit the documents of `corpus` best.

    EM runs on (18.11) and (18.13) alone. Each document stops by itself, once a step moves none of
    its probabilities by 1e-4, so its result does not depend on the other documents.
    """
    corpus = matching.in_vocabulary(corpus, model, skip_unseen=True)
    matching.report_empty_documents(corpus)
    W, lengths = model.word_given_topic, corpus.lengths
    H = np.tile(model.topic_shares(), (len(lengths), 1)).T
    if lengths.any():
        used, filled = corpus.counts.sum(axis=1) > 0, lengths > 0
        counts = corpus.counts[:, filled][used]
        counts.data /= np.repeat(lengths[filled], np.diff(counts.indptr))  # any scale will do
        H[:, filled] = _mixtures(counts, W[used], model.beta)
    return Model(W, H, model.words, corpus.documents, model.beta, lengths)


def _mixtures(counts: csc_array, W: Array, beta: float) -> Array:
    W = np.ascontiguousarray(sparse.tempered(W, beta))
    K, N = W.shape[1], counts.shape[1]
    H = previous = np.full((K, N), 1 / K, order="F")
    result, columns, moving = np.empty_like(H), np.arange(N), np.ones(N, bool)
    for step in range(1, MAX_STEPS + 1):
        powered = sparse.tempered(H, beta)
        R = sparse.ratios(counts, sparse.word_given_document(counts, W, powered))
        new = speed.floored(sparse.document_tokens(R, W, powered))
        change = new - H
        stopped = moving & ((np.abs(change).max(axis=0) < TOLERANCE) | (step == MAX_STEPS))
        result[:, columns[stopped]], moving = new[:, stopped], moving & ~stopped
        if not moving.any():
            break
        # Momentum only for the documents in which EM still pulls the way it points.
        onward = np.einsum("kj,kj->j", change / H, new - previous) > 0
        H, previous = np.where(onward & (step > 1), speed.extrapolated(new, previous), new), new
        if moving.mean() < 0.8:  # worth the copying
            counts, H, previous = counts[:, moving], H[:, moving], previous[:, moving]
            columns, moving = columns[moving], moving[moving]
    return result
