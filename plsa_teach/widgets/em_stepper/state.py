"""Where the stepper stands in a run of EM, and the moves it can make."""

from time import perf_counter

import numpy as np

from plsa_teach.core import checks, matching
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.fitting import Step, default_tol, has_converged
from plsa_teach.core.model import Model, random_start, ranked
from plsa_teach.language import tr
from plsa_teach.widgets.em_stepper.moment import Entry, Moment
from plsa_teach.widgets.em_stepper.run import EMRun

MAX_ITERATIONS = 2000


class StepperState:
    """`half_steps` counts from the start: it is odd after an E-step and even after an M-step."""

    def __init__(
        self, corpus: CorpusLike, n_topics: int, seed: int = 0, step: Step | None = None
    ) -> None:
        if step is not None and not callable(step):
            raise TypeError(tr("step must be a function step(corpus, model). Leave out the call."))
        self.half_steps = self.furthest = 0
        self._given, self._step = as_corpus(corpus), step
        self.entry = Entry(None, *_telling_cell(self._given), 0)
        self._restart(self._given, n_topics, seed)
        matching.report_empty_documents(self._given)

    @property
    def corpus(self) -> Corpus:
        return self.run.corpus

    @property
    def model(self) -> Model:
        return self.run.model(self.half_steps // 2)

    @property
    def converged(self) -> bool:
        history = self.run.likelihoods[: self.half_steps // 2 + 1]
        return has_converged(history, self._least_gain)

    def e_step(self) -> None:
        if self.half_steps % 2:
            self.note = tr("Same tables, same split. Press M-step.")
        else:
            self.go_to(self.half_steps + 1)

    def m_step(self) -> None:
        """Finish the iteration, with its E-step first if that is still to do."""
        skipped = self.half_steps % 2 == 0
        self.go_to(self.half_steps + 1 + skipped)
        if skipped and not self.note:
            self.note = tr("An E-step ran first, to split the counts.")

    def back(self) -> None:
        self.go_to(max(0, self.half_steps - 1))

    def play(self) -> bool:
        """Take the next half step, and say whether it is worth going on."""
        self.go_to(self.half_steps + 1)
        return not self.note

    def converge(self, seconds: float = float("inf")) -> bool:
        """Run whole iterations for about `seconds`, and say whether it is worth going on."""
        deadline = perf_counter() + seconds
        while True:
            self.go_to(self.half_steps // 2 * 2 + 2)
            if not self.note and self.half_steps % (2 * MAX_ITERATIONS) == 0:
                self.note = tr("Not converged yet. Press again to go on.")
            if self.note or perf_counter() > deadline:
                return not self.note

    def go_to(self, half_steps: int) -> None:
        t = half_steps // 2
        self.run.model(t)  # if a student's step raises here, we stay where we were
        self.half_steps, self.note = half_steps, ""
        self.furthest = max(self.furthest, half_steps)
        if t and half_steps % 2 == 0:
            before, after = self.run.likelihoods[t - 1 : t + 1]
            if after < before - 1e-9 * self.corpus.total:
                self.note = "⚠ " + tr("L fell, which true EM never allows.")
            elif self.converged and self._step and self._em_would_gain():
                self.note = "⚠ " + tr("Your step has stalled. EM would go higher.")
            elif self.converged:
                self.note = tr("Converged: L has stopped rising.")

    def reset(self) -> None:
        """Back to the start and to the counts as given, keeping K and the seed."""
        self._restart(self._given, self.n_topics, self.seed)

    def set_topics(self, n_topics: int) -> None:
        self._restart(self.corpus, n_topics, self.seed)

    def set_seed(self, seed: int) -> None:
        self._restart(self.corpus, self.n_topics, seed)

    def set_count(self, count: float) -> None:
        """Change the count of the chosen word in the chosen document, and start again."""
        counts = self.corpus.counts.tolil()
        counts[self.entry.i, self.entry.j] = count
        corpus = Corpus(counts, self.corpus.words, self.corpus.documents)
        self._restart(corpus, self.n_topics, self.seed)
        self.note = tr("Count changed. Reset restores it.")

    def choose(self, **changes: object) -> None:
        """Change the `table`, word `i`, document `j` or topic `k` of the entry to explain."""
        self.entry = self.entry._replace(**changes)  # type: ignore[arg-type]

    def moment(self) -> Moment:
        # An E-step leaves L alone and lifts the bound to it.
        L, climbed = np.array(self.run.likelihoods), np.array(self.run.bounds)
        end = self.furthest + 1
        return Moment(
            corpus=self.corpus,
            source=self.run.model(max(0, self.half_steps - 1) // 2),
            model=self.model,
            half_steps=self.half_steps,
            likelihoods=L.repeat(2)[:end],
            bounds=np.column_stack([climbed, L]).ravel()[:end],
            entry=self.entry,
            note=self.note,
            edited=self._edited,
        )

    @property
    def _least_gain(self) -> float:
        return default_tol(self.corpus, self.n_topics) * self.corpus.total

    def _em_would_gain(self) -> bool:
        run = EMRun(self.corpus, self.model)
        run.model(1)
        return run.likelihoods[1] - run.likelihoods[0] > 10 * self._least_gain

    def _restart(self, corpus: Corpus, n_topics: int, seed: int) -> None:
        seed = checks.whole_number("random_state", seed, least=0)
        self.run = EMRun(corpus, random_start(corpus, n_topics, seed), self._step)
        self.n_topics, self.seed = int(n_topics), seed
        self.half_steps = self.furthest = 0
        self.note = ""
        self.choose(k=min(self.entry.k, self.n_topics - 1))
        rows, columns = (corpus.counts != self._given.counts).nonzero()
        self._edited = frozenset(zip(rows.tolist(), columns.tolist(), strict=True))


def _telling_cell(corpus: Corpus) -> tuple[int, int]:
    """The largest count of the first documents: with a 1, count and share would look alike."""
    first = corpus.counts[:, :12].tocoo()
    if not first.nnz:
        return 0, 0
    n = ranked(first.data, 1)[0]
    return int(first.row[n]), int(first.col[n])
