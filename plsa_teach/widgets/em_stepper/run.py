"""One run of EM that can be gone through again: its models, likelihoods and lower bounds."""

import traceback
import warnings

import numpy as np

from plsa_teach.core import matching, sparse
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.fitting import Step, iterate
from plsa_teach.core.likelihood import log_likelihood
from plsa_teach.core.model import Model
from plsa_teach.language import tr
from plsa_teach.messages import DataWarning

MEMORY = 100_000_000  # bytes of models to keep; the others are computed again when wanted
RECENT = 3


class EMRun:
    """`likelihoods[t]` is L after t iterations, and `bounds[t]` the bound that M-step t reached."""

    def __init__(self, corpus: Corpus, start: Model, step: Step | None = None) -> None:
        self.corpus, self.step = corpus, step
        self.likelihoods = [log_likelihood(corpus, start)]
        self.bounds = [np.nan]
        self._models = {0: start}
        self._stride = 1
        size = start.word_given_topic.nbytes + start.topic_given_document.nbytes
        self._room = max(2, MEMORY // size)

    @property
    def iterations(self) -> int:
        return len(self.likelihoods) - 1

    def model(self, t: int) -> Model:
        """The model after `t` iterations, running on if the run is not that long yet."""
        nearest = t if t in self._models else max(s for s in self._models if s < t)
        for s in range(nearest + 1, t + 1):
            old = self._models[s - 1]
            new = self._stepped(old)
            if s > self.iterations:
                self.bounds.append(self.likelihoods[-1] + bound_gain(self.corpus, old, new))
                self.likelihoods.append(log_likelihood(self.corpus, new))
            self._keep(s, new)
        return self._models[t]

    def _keep(self, t: int, model: Model) -> None:
        self._models[t] = model
        if self.iterations > self._room * self._stride:
            self._stride *= 2
        if self._stride > 1:
            recent = list(self._models)[-RECENT:]
            self._models = {
                s: kept for s, kept in self._models.items() if s % self._stride == 0 or s in recent
            }

    def _stepped(self, model: Model) -> Model:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", DataWarning)  # given once, when the run began
            if self.step is None:
                return next(iterate(self.corpus, model))
            try:
                return self._own_step(model)
            except Exception as error:
                raise ValueError(self._blame(error)) from error

    def _own_step(self, model: Model) -> Model:
        # Copies, because a student's step may write into the counts or reuse its arrays.
        new = copied(next(iterate(Corpus(self.corpus), model, self.step)))
        W, H = new.word_given_topic, new.topic_given_document
        matching.require_possible(self.corpus, sparse.word_given_document(self.corpus.counts, W, H))
        return new

    def _blame(self, error: Exception) -> str:
        """What went wrong, with the line of the student's own file or cell if there is one."""
        message = tr("Your step function failed, so nothing has changed.")
        message += f"\n{type(error).__name__}: {error}"
        file = getattr(getattr(self.step, "__code__", None), "co_filename", None)
        frames = [f for f in traceback.extract_tb(error.__traceback__) if f.filename == file]
        if frames:
            message += "\n" + tr("Line {n}: {code}", n=frames[-1].lineno, code=frames[-1].line)
        return message


def copied(model: Model) -> Model:
    W, H = model.word_given_topic.copy(), model.topic_given_document.copy()
    return Model(W, H, model.words, model.documents)


def bound_gain(corpus: Corpus, old: Model, new: Model) -> float:
    """Q′(new) − Q′(old), (18.10), under the posterior of `old`: how far the bound was climbed."""
    W, H = old.word_given_topic, old.topic_given_document
    P = sparse.word_given_document(corpus.counts, W, H)
    words, documents = sparse.expected_tokens(corpus.counts, P, W, H)

    def gain(tokens: Array, before: Array, after: Array) -> float:
        # The steps round a vanishing probability to 0, which must not count as log 0.
        live = tokens > 1e-30 * corpus.total
        with np.errstate(divide="ignore"):
            return float(tokens[live] @ np.log(after[live] / before[live]))

    return gain(words, W, new.word_given_topic) + gain(documents, H, new.topic_given_document)
