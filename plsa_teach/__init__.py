"""Probabilistic latent semantic analysis (PLSA) and its EM algorithm, one step at a time."""

from importlib import import_module
from typing import TYPE_CHECKING

from plsa_teach.core.corpus import Corpus, as_corpus
from plsa_teach.core.exercise import exercise_18_3
from plsa_teach.core.fitting import Fit, fit, iterate
from plsa_teach.core.folding import fold_in
from plsa_teach.core.generative import (
    Cooccurrence,
    from_cooccurrence,
    sample_corpus,
    to_cooccurrence,
)
from plsa_teach.core.loops import em_for_plsa
from plsa_teach.core.model import Model, random_start, top_words
from plsa_teach.core.steps import e_step, em_step, log_likelihood, m_step, perplexity
from plsa_teach.language import get_language, set_language

# The names for real text need SciPy and pandas, so each module is imported on first use.
_LAZY = {
    "analysis.held_out": ("held_out_perplexity", "split_tokens"),
    "analysis.hot_words": ("hot_word_table", "hot_words"),
    "analysis.retrieval": ("inverse_document_frequency", "search", "search_scores"),
    "analysis.selection": ("choose_beta", "choose_n_topics", "collapsed"),
    "study": ("Study", "find_topics", "load"),
    "text.count_table": ("read_counts",),
    "text.counting": ("count_words",),
    "text.documents": ("read_texts", "sample_path"),
    "text.rules": ("split_words",),
}

if TYPE_CHECKING:  # the same names, for editors and mypy
    from plsa_teach.analysis.held_out import held_out_perplexity, split_tokens
    from plsa_teach.analysis.hot_words import hot_word_table, hot_words
    from plsa_teach.analysis.retrieval import inverse_document_frequency, search, search_scores
    from plsa_teach.analysis.selection import choose_beta, choose_n_topics, collapsed
    from plsa_teach.study import Study, find_topics, load
    from plsa_teach.text.count_table import read_counts
    from plsa_teach.text.counting import count_words
    from plsa_teach.text.documents import read_texts, sample_path
    from plsa_teach.text.rules import split_words
else:

    def __getattr__(name: str) -> object:
        for module, names in _LAZY.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


__all__ = [
    "Cooccurrence",
    "Corpus",
    "Fit",
    "Model",
    "Study",
    "as_corpus",
    "choose_beta",
    "choose_n_topics",
    "collapsed",
    "count_words",
    "e_step",
    "em_for_plsa",
    "em_step",
    "exercise_18_3",
    "find_topics",
    "fit",
    "fold_in",
    "from_cooccurrence",
    "get_language",
    "held_out_perplexity",
    "hot_word_table",
    "hot_words",
    "inverse_document_frequency",
    "iterate",
    "load",
    "log_likelihood",
    "m_step",
    "perplexity",
    "random_start",
    "read_counts",
    "read_texts",
    "sample_corpus",
    "sample_path",
    "search",
    "search_scores",
    "set_language",
    "split_tokens",
    "split_words",
    "to_cooccurrence",
    "top_words",
]


def __dir__() -> list[str]:
    return __all__
