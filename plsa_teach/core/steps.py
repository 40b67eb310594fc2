"""The steps and the scores of a Corpus and a Model: check the input, then call em.py."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from plsa_teach.core import checks, em, matching
from plsa_teach.core.corpus import CorpusLike, as_corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model


def e_step(corpus: CorpusLike, model: Model) -> Array:
    """(18.11): the posterior P(z_k|w_i,d_j) ∝ P(w_i|z_k) P(z_k|d_j). Shape M × N × K."""
    corpus = matching.matched(corpus, model)
    checks.posterior_fits(len(model.words), len(model.documents), model.n_topics)
    matching.report_symmetry(model)
    matching.require_possible(corpus, model)
    posterior = em.posterior(*model.for_em)
    if model.beta < 1:
        posterior = posterior.view(TemperedPosterior)
        posterior.tempering = model.beta, model.sized
    return posterior


def m_step(corpus: CorpusLike, posterior: ArrayLike) -> Model:
    """(18.12) and (18.13): split each count among the topics, add up, and normalise."""
    corpus, tempering = as_corpus(corpus), getattr(posterior, "tempering", (1, False))
    posterior = matching.valid_posterior(corpus, posterior)
    W, H = em.m_step(corpus.to_array(), posterior)
    return Model(W, H, corpus.words, corpus.documents, lengths=corpus.lengths).tempered(*tempering)


def em_step(corpus: CorpusLike, model: Model) -> Model:
    """The E-step and the M-step at once, without storing the posterior."""
    corpus = matching.prepared(corpus, model)
    return model.with_tables(*em.step(corpus.n, *model.for_em), corpus)


def log_likelihood(corpus: CorpusLike, model: Model) -> float:
    """L = Σ_ij n(w_i,d_j) log P(w_i|d_j). It is −inf if the model rules out an observed word."""
    return em.log_likelihood(matching.matched(corpus, model).n, *model.tables)


def perplexity(corpus: CorpusLike, model: Model) -> float:
    """exp(−L / total count): as uncertain as a fair choice among this many words."""
    corpus = matching.matched(corpus, model)
    with np.errstate(over="ignore"):
        return float(np.exp(-em.log_likelihood(corpus.n, *model.tables) / corpus.total))


class TemperedPosterior(np.ndarray):
    """An array that remembers its β, so that the model which `m_step` makes is tempered too."""

    def __array_finalize__(self, source: Any) -> None:
        self.tempering = getattr(source, "tempering", (1, False))
