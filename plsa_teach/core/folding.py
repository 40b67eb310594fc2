"""Folding in: P(z|d) for new documents, with the topics P(w|z) held fixed."""

import numpy as np

from plsa_teach.core import matching, momentum
from plsa_teach.core.corpus import Corpus, CorpusLike
from plsa_teach.core.model import Model


def fold_in(corpus: CorpusLike, model: Model) -> Model:
    """A model with the same topics, and the mixtures that suit the documents of `corpus` best.

    EM runs on (18.11) and (18.13) alone. Each document stops by itself, once a step moves none of
    its probabilities by 1e-4, so its result does not depend on the other documents.
    """
    corpus = matching.in_vocabulary(corpus, model, skip_unseen=True)
    matching.report_empty_documents(corpus)
    return folded(corpus, model)


def folded(corpus: Corpus, model: Model) -> Model:
    """`fold_in` with no checks, for a corpus with a row for each of the model's words."""
    W, _, beta = model.for_em
    known = (corpus.frequencies > 0) & W.any(axis=1)
    n = corpus.n[known]
    filled = n.sum(axis=0) > 0
    H = np.tile(model.topic_shares(), (len(filled), 1)).T
    if filled.any():
        n = n if filled.all() else n[:, filled]
        H[:, filled] = momentum.mixtures(n, W[known], beta)
    return model.with_tables(model.word_given_topic, H, corpus)
