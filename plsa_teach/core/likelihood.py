"""How well a model explains a corpus."""

import numpy as np

from plsa_teach.core import em, matching
from plsa_teach.core.corpus import CorpusLike
from plsa_teach.core.model import Model


def log_likelihood(corpus: CorpusLike, model: Model) -> float:
    """L = Σ_ij n(w_i,d_j) log P(w_i|d_j). It is −inf if the model rules out an observed word."""
    return em.log_likelihood(matching.matched(corpus, model).n, *model.tables)


def perplexity(corpus: CorpusLike, model: Model) -> float:
    """exp(−L / total count): as uncertain as a fair choice among this many words."""
    corpus = matching.matched(corpus, model)
    with np.errstate(over="ignore"):
        return float(np.exp(-em.log_likelihood(corpus.n, *model.tables) / corpus.total))
