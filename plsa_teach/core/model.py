"""The parameters: P(w|z) and P(z|d)."""

from collections.abc import Iterable, Mapping
from copy import copy

import numpy as np
from numpy.typing import ArrayLike

from plsa_teach.core import checks
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.em import Array
from plsa_teach.core.repeatable import Seed, generator, ranked


class Model:
    """Two tables in which every column is a distribution.

    `word_given_topic` is P(w_i|z_k), M × K, and `topic_given_document` is P(z_k|d_j), K × N.
    `beta` below 1 tempers the E-step, here and in every model stepped or folded in from this one.
    If `sized`, the topics' sizes are left out of that: the posterior ∝ P(z) [P(w|z) P(d|z)]^β.
    `lengths` holds n(d_j), if known, by which `topic_shares` weighs the documents.
    """

    sized = False
    _names: tuple[str, ...] = ()

    def __init__(
        self,
        word_given_topic: ArrayLike,
        topic_given_document: ArrayLike,
        words: Iterable[object] | None = None,
        documents: Iterable[object] | None = None,
        beta: float = 1.0,
        lengths: Array | None = None,
    ) -> None:
        W, H = checks.model_tables(word_given_topic, topic_given_document)
        self.word_given_topic, self.topic_given_document = W, H
        self.words = checks.labels(words, "w", len(W))
        self.documents = checks.labels(documents, "d", N := H.shape[1])
        self.beta = checks.valid_beta(beta)
        self.lengths = lengths if lengths is not None and lengths.any() else np.ones(N)

    @property
    def tables(self) -> tuple[Array, Array]:
        """P(w|z) and P(z|d): the W and H of em.py."""
        return self.word_given_topic, self.topic_given_document

    @property
    def for_em(self) -> tuple[Array, Array, float]:
        """W, H and β, with which em.py takes this model's E-step."""
        W, H = self.tables
        return W * self.topic_shares() ** (1 / self.beta - 1) if self.sized else W, H, self.beta

    @property
    def n_topics(self) -> int:
        """K."""
        return self.word_given_topic.shape[1]

    @property
    def topics(self) -> tuple[str, ...]:
        """The labels that every table and picture uses: z1, z2, ..., until they are `named`."""
        return self._names or checks.numbered("z", self.n_topics)

    def named(self, names: Iterable[str] | Mapping[str, str]) -> "Model":
        """The same model with names for its topics: a list, or a dict such as {"z2": "sport"}."""
        model = copy(self)
        model._names = checks.topic_names(names, self.topics)
        return model

    def tempered(self, beta: float, sized: bool = False) -> "Model":
        """The same model with another tempering."""
        model = copy(self)
        model.beta, model.sized = checks.valid_beta(beta), sized and beta < 1
        return model

    def with_tables(self, W: ArrayLike, H: ArrayLike, corpus: Corpus) -> "Model":
        """Other tables, for the words and documents of `corpus`, with our tempering and names."""
        model = Model(W, H, corpus.words, corpus.documents, self.beta, corpus.lengths)
        model.sized, model._names = self.sized, self._names
        return model

    def topic_shares(self, corpus: CorpusLike = None) -> Array:
        """P(z_k) = Σ_j P(z_k|d_j) P(d_j): each topic's share of the tokens. Shape K."""
        lengths = self.lengths
        if corpus is not None:
            corpus = as_corpus(corpus)
            checks.same_documents(corpus.documents, self.documents)
            checks.has_tokens(corpus.total)
            lengths = corpus.lengths
        return self.topic_given_document @ (lengths / lengths.sum())

    def top_words(self, n: int = 10) -> list[list[str]]:
        """For each topic, its `n` most probable words, leaving out those of probability 0."""
        checks.whole_number("n", n)
        return [
            [self.words[i] for i in ranked(topic, n) if topic[i] > 0]
            for topic in self.word_given_topic.T
        ]

    def __repr__(self) -> str:
        M, N = len(self.words), len(self.documents)
        return f"Model(words={M}, topics={self.n_topics}, documents={N})"

    def _repr_html_(self) -> str:
        from plsa_teach.views.tables import model_tables

        return model_tables(self)


def top_words(model: Model, n: int = 10) -> list[list[str]]:
    """The same as `model.top_words(n)`."""
    return model.top_words(n)


def random_start(corpus: CorpusLike, n_topics: int, random_state: Seed = 0) -> Model:
    """A random model from which EM takes the same path as `em_for_plsa` with the same seed."""
    corpus = as_corpus(corpus)
    checks.has_tokens(corpus.total)
    M, N = corpus.shape
    K = checks.model_fits(M, N, n_topics)
    random = generator(random_state)
    W, H = random.random_sample((M, K)), random.random_sample((K, N))
    # Moving each topic's sum from W into H keeps their products, and so the first posterior.
    H *= W.sum(axis=0)[:, None]
    W, H = W / W.sum(axis=0), H / H.sum(axis=0)
    return Model(W, H, corpus.words, corpus.documents, lengths=corpus.lengths)
