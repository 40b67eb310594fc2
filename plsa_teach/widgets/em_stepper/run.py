"""One run of EM that can be gone through again, with a student's own step held against it."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from plsa_teach.core import em, matching
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.fitting import Step
from plsa_teach.core.model import Model
from plsa_teach.core.repeatable import ranked
from plsa_teach.language import tr
from plsa_teach.student_code import failing_line

MEMORY = 100_000_000  # bytes of models to keep; the others are computed again when wanted
RECENT = 3
ROUNDING = 1e-6  # a step in float32, or with a tiny constant against 0 / 0, is still right


class Difference(NamedTuple):
    """The worst entry of a table, 0 for P(w|z) or 1 for P(z|d), that is not what EM gives."""

    table: int
    row: int
    column: int
    yours: float
    right: float


class EMRun:
    """The lists hold, for each iteration t, L, the bound that its M-step reached, and whether
    that changed each table. `differences` has the iterations in which `step` strayed from EM.
    """

    def __init__(self, corpus: Corpus, start: Model, step: Step | None = None) -> None:
        self.corpus, self.step = corpus, step
        # The step, L, the bound and the explanations all need these, so each is found once.
        self._predicted = lru_cache(2)(lambda model: em.predicted(corpus.n, *model.tables))
        self.tokens: Callable[[Model], tuple[Array, Array]] = lru_cache(1)(self._tokens)
        self.likelihoods = [em.total_log(corpus.n, self._predicted(start))]
        self.bounds = [np.nan]
        self.changed = [[True, True]]
        self.differences: dict[int, list[Difference]] = {}
        self._models = {0: start}
        self._stride = 1
        self._room = max(2, MEMORY // sum(table.nbytes for table in start.tables))

    @property
    def iterations(self) -> int:
        return len(self.likelihoods) - 1

    def model(self, t: int) -> Model:
        """The model after `t` iterations, running on if the run is not that long yet."""
        nearest = t if t in self._models else max(s for s in self._models if s < t)
        for s in range(nearest + 1, t + 1):
            old = self._models[s - 1]
            new = self._own_step(self.step, old) if self.step else self._em_step(old)
            if s > self.iterations:
                self._record(old, new)
            self._keep(s, new)
        return self._models[t]

    def _tokens(self, model: Model) -> tuple[Array, Array]:
        """The numerators of (18.12) and (18.13), under the posterior of `model`."""
        R = self.corpus.n / self._predicted(model)
        return em.word_tokens(R, *model.tables), em.document_tokens(R, *model.tables)

    def _em_step(self, model: Model) -> Model:
        W, H = map(em.normalised, self.tokens(model))
        return model.with_tables(W, H, self.corpus)

    def _own_step(self, step: Step, model: Model) -> Model:
        try:
            # Copies, because a student's step may write into the counts or reuse its arrays.
            result = step(Corpus(self.corpus), matching.copied(model, self.corpus))
            W, H = matching.stepped_tables(result, model)
            new = matching.copied(model.with_tables(W, H, self.corpus), self.corpus)
            matching.require_possible(self.corpus, new)
        except Exception as error:
            lines = [tr("Your step function failed, so nothing has changed.")]
            lines.append(f"{type(error).__name__}: {error}")
            if place := failing_line(error, step):
                lines.append(tr("Line {n}: {code}", n=place.lineno, code=place.line))
            raise ValueError("\n".join(lines)) from error
        return new

    def _record(self, old: Model, new: Model) -> None:
        tables = list(zip(self.tokens(old), old.tables, new.tables, strict=True))
        self.bounds.append(self.likelihoods[-1] + sum(_gain(*three) for three in tables))
        self.likelihoods.append(em.total_log(self.corpus.n, self._predicted(new)))
        self.changed.append([abs(after - before).max() > 1e-12 for _, before, after in tables])
        if self.step:
            for table, (tokens, _, yours) in enumerate(tables):
                right = em.normalised(tokens)
                errors = abs(yours - right) * tokens.any(axis=0)  # an empty column may be anything
                if errors.max() > ROUNDING:
                    i, j = divmod(int(ranked(errors.ravel(), 1)[0]), errors.shape[1])
                    difference = Difference(table, i, j, yours[i, j], right[i, j])
                    self.differences.setdefault(self.iterations, []).append(difference)

    def _keep(self, t: int, model: Model) -> None:
        self._models[t] = model
        if self.iterations > self._room * self._stride:
            self._stride *= 2
        if self._stride > 1:
            recent = list(self._models)[-RECENT:]
            self._models = {
                s: kept for s, kept in self._models.items() if s % self._stride == 0 or s in recent
            }


def _gain(tokens: Array, before: Array, after: Array) -> float:
    """One table's part of Q′(new) − Q′(old), (18.10): how far the bound was climbed."""
    # The steps round a vanishing probability to 0, which must not count as log 0.
    live = tokens > 1e-30 * tokens.max()
    with np.errstate(divide="ignore"):
        return float(tokens[live] @ np.log(after[live] / before[live]))
