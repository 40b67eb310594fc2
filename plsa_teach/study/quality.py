"""Do a topic's hot words belong together, and does another run find them again?"""

from collections.abc import Sequence

import numpy as np
from scipy.optimize import linear_sum_assignment

from plsa_teach.analysis.hot_words import hot_rows
from plsa_teach.analysis.typical import typical_documents
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model
from plsa_teach.language import tr

TOP = 10  # the hot words by which a topic is judged
STABLE = 0.5
FEW_DOCUMENTS = 3


def coherence(corpus: Corpus, rows: Sequence[int]) -> float:
    """The mean NPMI of the pairs among some words: −1 never together, 0 chance, 1 always together.

    NPMI is log(P(a, b) / P(a) P(b)) / −log P(a, b), where P is a share of the documents.
    """
    if len(rows) < 2:
        return 0.0
    holds = corpus.counts[rows].sign()
    together = (holds @ holds.T).toarray() / corpus.shape[1]
    a, b = np.triu_indices(len(rows), k=1)
    both = together[a, b] + 1e-12  # as in gensim, so that the figures can be compared
    npmi = np.log(both / (together[a, a] * together[b, b])) / -np.log(both)
    return float(np.where(both < 1, npmi, 0).mean())  # words in every document tell us nothing


def agreement(topics: Sequence[Sequence[int]], others: Sequence[Sequence[int]]) -> Array:
    """For each topic, the share of its words that its partner among the `others` has too.

    Topics are paired one to one, so that as many words as possible agree.
    """
    shared = np.array([[len({*ours} & {*theirs}) for theirs in others] for ours in topics])
    return shared[linear_sum_assignment(shared, maximize=True)] / [len(t) or 1 for t in topics]


def flags(corpus: Corpus, model: Model, stability: Array) -> list[str]:
    """For each topic, the first reason not to trust it, or ""."""
    topics = [set(rows) for rows in hot_rows(corpus, model, TOP)]

    def flag(k: int) -> str:
        if len(typical_documents(corpus, model, k, FEW_DOCUMENTS)) < FEW_DOCUMENTS:
            return tr("rests on fewer than {n} different documents", n=FEW_DOCUMENTS)
        if stability[k] < STABLE:
            return tr("changes with the seed")
        for other, name in enumerate(model.topics):
            if other != k and 2 * len(topics[k] & topics[other]) > len(topics[k]):
                return tr("much the same as {topic}", topic=name)
        return ""

    return [flag(k) for k in range(model.n_topics)]
