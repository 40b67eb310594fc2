"""One iteration of EM: as two halves for reading, and as one sparse step for real work."""

import numpy as np
from numpy.typing import ArrayLike

from plsa_teach.core import checks, matching, sparse
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.em import NEGLIGIBLE, Array
from plsa_teach.core.model import Model


def e_step(corpus: CorpusLike, model: Model) -> Array:
    """(18.11): the posterior P(z_k|w_i,d_j) ∝ P(w_i|z_k) P(z_k|d_j). Shape M × N × K."""
    corpus = matching.matched(corpus, model)
    checks.posterior_fits(len(model.words), len(model.documents), model.n_topics)
    matching.report_symmetry(model)
    W, H = model.word_given_topic, model.topic_given_document
    joint = sparse.tempered(W[:, None, :] * H.T[None, :, :], model.beta)
    total = joint.sum(axis=2, keepdims=True)
    matching.require_possible(corpus, total[corpus.counts.tocoo().coords].ravel())
    # An impossible cell has count 0, so any distribution will do there.
    return np.divide(joint, total, out=np.full_like(joint, 1 / model.n_topics), where=total > 0)


def m_step(corpus: CorpusLike, posterior: ArrayLike) -> Model:
    """(18.12) and (18.13): split each count among the topics, add up, and normalise."""
    corpus = as_corpus(corpus)
    posterior = checks.valid_posterior(posterior, corpus.counts)
    matching.report_empty_documents(corpus)
    tokens = corpus.to_array()[:, :, None] * posterior  # M × N × K
    return model_from_tokens(corpus, tokens.sum(axis=1), tokens.sum(axis=0).T)


def em_step(corpus: CorpusLike, model: Model) -> Model:
    """The E-step and the M-step at once, touching only the non-zero counts."""
    return sparse_step(prepared(corpus, model), model)


def prepared(corpus: CorpusLike, model: Model) -> Corpus:
    """`corpus` lined up with `model`, after the warnings that a run gives once."""
    corpus = matching.matched(corpus, model)
    matching.report_empty_documents(corpus)
    matching.report_symmetry(model)
    return corpus


def sparse_step(corpus: Corpus, model: Model) -> Model:
    """`em_step` on a `prepared` corpus."""
    W = sparse.tempered(model.word_given_topic, model.beta)
    H = sparse.tempered(model.topic_given_document, model.beta)
    P = sparse.word_given_document(corpus.counts, W, H)
    matching.require_possible(corpus, P)
    return model_from_tokens(corpus, *sparse.expected_tokens(corpus.counts, P, W, H), model.beta)


def normalised(tokens: Array) -> Array:
    """Each column divided by its sum.

    A column of zeros (an empty document, an unused topic) gets the shares of the whole table.
    """
    sums = np.einsum("ij->j", tokens)
    if not sums.all():
        tokens = np.where(sums > 0, tokens, tokens.sum(axis=1, keepdims=True))
        sums = tokens.sum(axis=0)
    table = tokens / sums
    table *= table >= NEGLIGIBLE
    return table


def model_from_tokens(
    corpus: Corpus, word_tokens: Array, document_tokens: Array, beta: float = 1.0
) -> Model:
    """The M-step's last move: expected token counts, M × K and K × N, become distributions."""
    W, H = normalised(word_tokens), normalised(document_tokens)
    return Model(W, H, corpus.words, corpus.documents, beta, lengths=document_tokens.sum(axis=0))
