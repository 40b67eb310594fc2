"""Do a topic's hot words belong together, and does another run find them again?"""

from collections.abc import Sequence
from itertools import permutations

import numpy as np
from scipy.optimize import linear_sum_assignment

from plsa_teach.analysis.hot_words import hot_rows
from plsa_teach.analysis.typical import typical_documents
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model
from plsa_teach.language import tr

TOP = 10  # the hot words that are shown. Stability looks at twice as many
STABLE = 0.8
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


def stability(corpus: Corpus, model: Model, others: Sequence[Model]) -> Array:
    """For each topic, the share of its own hot words that the `others` keep in one topic.

    A word is a topic's own if it is more probable there than in any other. Topics are paired one
    to one with those of another model, so that as many words as possible agree.
    """
    K, W = model.n_topics, model.word_given_topic
    hot = hot_rows(corpus, model, 2 * TOP)
    own = [[i for i in rows if W[i].argmax() == k] for k, rows in enumerate(hot)]
    agreed = []
    for other in others:
        topics = (other.word_given_topic[rows] for rows in own)
        homes = [P.argmax(axis=1)[P.any(axis=1)] for P in topics]  # of the words that it has seen
        shared = np.array([np.bincount(home, minlength=K) / max(len(home), 1) for home in homes])
        agreed.append(shared[linear_sum_assignment(shared, maximize=True)])
    return np.median(agreed, axis=0)  # one run that ends on a poor local maximum proves little


def twins(corpus: Corpus, model: Model) -> dict[int, int]:
    """For each topic that shares most of its hot words with another, that other."""
    # In a small vocabulary, the list runs on into words that the topic avoids.
    favoured = model.word_given_topic > corpus.frequencies[:, None] / corpus.total
    hot = hot_rows(corpus, model, TOP)
    words = [{i for i in rows if favoured[i, k]} for k, rows in enumerate(hot)]
    pairs = permutations(range(model.n_topics), 2)
    return {k: other for k, other in pairs if 2 * len(words[k] & words[other]) > len(words[k])}


def flags(corpus: Corpus, model: Model, stability: Array) -> list[str]:
    """For each topic, the first reason not to trust it, or ""."""
    twin_of = twins(corpus, model)

    def flag(k: int) -> str:
        if len(typical_documents(corpus, model, k, FEW_DOCUMENTS)) < FEW_DOCUMENTS:
            return tr("rests on fewer than {n} different documents", n=FEW_DOCUMENTS)
        if k in twin_of:
            return tr("much the same as {topic}", topic=model.topics[twin_of[k]])
        return tr("changes from run to run") if stability[k] < STABLE else ""

    return [flag(k) for k in range(model.n_topics)]
