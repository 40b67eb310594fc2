"""A fitted model to browse: one topic and one document are chosen at a time."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from plsa_teach.analysis.hot_words import relevant_rows
from plsa_teach.core import checks, matching
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model, ranked
from plsa_teach.core.steps import e_step
from plsa_teach.language import tr
from plsa_teach.messages import some

MAX_TYPICAL, TRACE = 50, 1e-3
Texts = Iterable[str] | Mapping[Any, str]


class TopicsState:
    """`topic` is a column of P(w|z), `document` one of P(z|d), and `weight` is λ."""

    def __init__(self, corpus: CorpusLike, model: Model, texts: Texts | None = None) -> None:
        self._source = as_corpus(corpus)
        self.corpus, self.model = matching.matched(self._source, model), model
        given = getattr(self._source, "texts", None) if texts is None else texts
        self.texts = None if given is None else _one_per_document(given, self.corpus)
        self.shares = model.topic_shares(self.corpus)
        self.by_size: list[int] = ranked(self.shares).tolist()
        self.overall = self.corpus.counts.sum(axis=1) / self.corpus.total  # P(w)
        self.weight = 0.6
        self.summaries = [
            [self.corpus.words[i] for i in self.top_rows(k, 3)] for k in range(model.n_topics)
        ]
        lengths = self.corpus.lengths
        # A short document is all one topic too easily, so it has less to say for itself.
        self._evidence = lengths / (lengths + np.median(lengths[lengths > 0]) / 4)
        self._row = {word: i for i, word in enumerate(self.corpus.words)}
        self._column = {name: j for j, name in enumerate(self.corpus.documents)}
        self.choose_topic(self.by_size[0])

    def choose_topic(self, k: int) -> None:
        """Also opens the topic's most typical document."""
        self.topic = k
        scores = self.model.topic_given_document[k] * self._evidence
        self.typical: list[int] = ranked(scores, MAX_TYPICAL).tolist()
        self.choose_typical(1)

    def choose_typical(self, rank: int) -> None:
        self.rank, self.document = rank, self.typical[rank - 1]

    def find_document(self, name: str) -> None:
        """Open the document called `name`, or failing that the one with this number, from 1."""
        typed, N = name.strip(), len(self._column)
        j = self._column.get(name, self._column.get(typed))
        if j is None and typed.isdecimal() and 1 <= int(typed) <= N:
            j = int(typed) - 1
        if j is None:
            raise ValueError(
                tr(
                    "No document is called {name!r}. Give a name such as {example}, "
                    "or a number from 1 to {N}.",
                    name=name,
                    example=self.corpus.documents[0],
                    N=N,
                )
            )
        self.document = j
        if j in self.typical:
            self.rank = self.typical.index(j) + 1

    def set_weight(self, weight: float) -> None:
        self.weight = weight

    def top_rows(self, k: int, n: int) -> np.ndarray:
        """The rows of the `n` words most relevant to topic `k`."""
        topic = self.model.word_given_topic[:, k]
        # EM leaves traces such as 1e-40 of words that a topic has given up. They are not its words.
        return relevant_rows(topic * (topic > TRACE * self.overall), self.overall, self.weight, n)

    def word_counts(self, j: int) -> dict[int, float]:
        """The count of each row that occurs in document `j`, most frequent first."""
        column = self.corpus.counts[:, [j]]
        order = np.argsort(-column.data, kind="stable")
        return dict(zip(column.indices[order].tolist(), column.data[order].tolist(), strict=True))

    def spans(self, text: str) -> list[tuple[int, int, int]]:
        """(start, end, row) for each token of `text` that is one of the model's words."""
        from plsa_teach.text.counting import word_spans  # loads scikit-learn

        words = self._source.words
        return [
            (start, end, self._row[words[i]])
            for start, end, i in word_spans(text, self._source)
            if words[i] in self._row
        ]

    def posteriors(self, rows: Iterable[int]) -> dict[int, Array]:
        """P(z|w,d) in the open document for each of `rows`, unless the model rules the word out."""
        wanted = np.array(sorted(set(rows)), dtype=int)
        W, mixture = self.model.word_given_topic, self.model.topic_given_document[:, self.document]
        wanted = wanted[W[wanted] @ mixture > 0]
        if not wanted.size:
            return {}
        # The E-step on a vocabulary of just these words, and one more that stands for all the rest.
        rest = (1 - W[wanted].sum(axis=0)).clip(0)
        small = Model(np.vstack([W[wanted], rest]), mixture[:, None], beta=self.model.beta)
        posterior = e_step(np.append(np.ones(len(wanted)), 0)[:, None], small)
        return dict(zip(wanted.tolist(), posterior[:-1, 0], strict=True))


def _one_per_document(texts: Any, corpus: Corpus) -> list[str]:
    documents = corpus.documents
    if hasattr(texts, "items"):
        by_name = {str(name): text for name, text in texts.items()}
        if missing := [name for name in documents if name not in by_name]:
            if documents != checks.numbered("d", len(by_name)):
                raise ValueError(tr("texts has no text for {names}.", names=some(missing)))
            texts = by_name.values()
        else:
            texts = [by_name[name] for name in documents]
    strings = list(texts) if isinstance(texts, Iterable) and not isinstance(texts, str) else []
    if len(strings) != len(documents) or not all(isinstance(text, str) for text in strings):
        raise ValueError(
            tr("texts must hold {N} strings, one for each document.", N=len(documents))
        )
    return strings
