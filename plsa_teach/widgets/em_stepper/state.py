"""Where the stepper stands in a run of EM, and the moves it can make."""

from collections.abc import Sequence
from time import perf_counter
from typing import Any, NamedTuple

import numpy as np

from plsa_teach.core import checks, em, matching, speed, stopping
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.em import Array
from plsa_teach.core.fitting import Step
from plsa_teach.core.model import Model, random_start
from plsa_teach.core.repeatable import ranked
from plsa_teach.language import tr
from plsa_teach.widgets.em_stepper.run import ROUNDING, EMRun

MAX_ITERATIONS = 2000
Indices = Sequence[int] | np.ndarray


class Focus(NamedTuple):
    """The number to explain, and its word, document and topic.

    `kind` is "posterior", "W", "H", "L" or "bound", or "" to follow the half step.
    """

    kind: str
    i: int
    j: int
    k: int


class StepperState:
    """`half_steps` counts from the start: it is odd after an E-step and even after an M-step."""

    half_steps: int
    furthest: int  # the most half steps that this run has shown
    edited: set[tuple[int, int]]  # the cells whose counts were changed

    def __init__(
        self,
        corpus: CorpusLike,
        n_topics: int | None = None,
        seed: int = 0,
        step: Step | None = None,
        start: Model | None = None,
    ) -> None:
        if step is not None and not callable(step):
            raise TypeError(tr("step must be a function step(corpus, model). Leave out the call."))
        corpus = as_corpus(corpus) if start is None else matching.matched(corpus, start)
        if start is not None and start.beta != 1:
            raise ValueError(tr("The stepper shows plain EM. Give start=model.tempered(1)."))
        K = matching.topic_count(corpus, n_topics, start, None)
        matching.check_start(corpus, start)
        self.given, self.step, self.start = corpus, step, start and matching.copied(start, corpus)
        # The largest count of the first documents: with a 1, count and share would look alike.
        first = _dense(corpus.n[:, :12]).T
        j, i = divmod(int(ranked(first.ravel(), 1)[0]), first.shape[1])
        self.focus = Focus("", i, j, 0)
        self._restart(corpus, K, checks.whole_number("random_state", seed, least=0))

    # What is on show.

    @property
    def corpus(self) -> Corpus:
        return self.run.corpus

    @property
    def model(self) -> Model:
        return self.run.model(self.half_steps // 2)

    @property
    def source(self) -> Model:
        """The model that the last E-step read, or at the start the one that the first will."""
        return self.run.model(max(0, self.half_steps - 1) // 2)

    @property
    def iteration(self) -> int:
        """The iteration that the last half step belongs to."""
        return (self.half_steps + 1) // 2

    @property
    def after_e_step(self) -> bool:
        return self.half_steps % 2 == 1

    @property
    def after_m_step(self) -> bool:
        return self.half_steps > 0 and not self.after_e_step

    @property
    def likelihood(self) -> float:
        return self.run.likelihoods[self.half_steps // 2]

    @property
    def bound(self) -> float:
        return self.likelihood if self.after_e_step else self.run.bounds[self.iteration]

    @property
    def explained(self) -> str:
        return self.focus.kind or ("posterior" if self.after_e_step else "W")

    @property
    def count(self) -> float:
        """n(w, d) for the word and the document in focus."""
        return float(self.columns([self.focus.j])[self.focus.i, 0])

    def columns(self, documents: Indices) -> Array:
        return _dense(self.corpus.n[:, documents])

    def row(self, i: int) -> Array:
        return _dense(self.corpus.n[[i]])[0]

    def posterior(self, words: Indices, documents: Indices) -> Array:
        """The last E-step's P(z|w,d) for a few words and documents. Words × documents × K."""
        W, H = self.source.tables
        return em.posterior(W[words], H[:, documents])

    # The moves.

    def e_step(self) -> None:
        if self.after_e_step:
            self.note = tr("Same tables, same split. Press M-step.")
        else:
            self.go_to(self.half_steps + 1)

    def m_step(self) -> None:
        """Finish the iteration, with its E-step first if that is still to do."""
        skipped = not self.after_e_step
        self.go_to(self.half_steps + 1 + skipped)
        if skipped and not self.note:
            self.note = tr("An E-step ran first, to split the counts.")

    def back(self) -> None:
        self.go_to(max(0, self.half_steps - 1))

    def play(self) -> bool:
        return self.go_to(self.half_steps + 1)

    def converge(self, seconds: float = float("inf")) -> bool:
        """Run whole iterations for about `seconds`, and say whether it is worth going on."""
        deadline = perf_counter() + seconds
        while self.go_to(self.half_steps // 2 * 2 + 2):
            if self.iteration % MAX_ITERATIONS == 0:
                self.note = tr("Not converged yet. Press again to go on.")
                break
            if perf_counter() > deadline:
                return True
        return False

    def go_to(self, half_steps: int) -> bool:
        """Show the run after so many half steps, and say whether it is worth going on."""
        self.run.model(half_steps // 2)  # if a student's step raises here, we stay where we were
        self.half_steps, self.furthest = half_steps, max(self.furthest, half_steps)
        self.note, going_on = self._progress() if self.after_m_step else ("", True)
        return going_on

    def reset(self) -> None:
        """Back to the start and to the counts as given, keeping K and the seed."""
        self._restart(self.given, self.n_topics, self.seed)

    def set_topics(self, n_topics: int) -> None:
        self._restart(self.corpus, n_topics, self.seed)

    def set_seed(self, seed: int) -> None:
        self._restart(self.corpus, self.n_topics, seed)

    def set_count(self, count: float) -> None:
        """Change the count in focus, in a copy of the corpus, and start again."""
        old, (_, i, j, _) = self.corpus, self.focus
        counts = old.to_array() if old.is_dense else old.counts.tolil()
        counts[i, j] = count
        self._restart(Corpus(counts, old.words, old.documents), self.n_topics, self.seed)
        self.edited = self.edited | {(i, j)}
        self.note = tr("Count changed. Reset restores it.")

    def choose(self, **changes: Any) -> None:
        """Change the `kind`, word `i`, document `j` or topic `k` of the number to explain."""
        self.focus = self.focus._replace(**changes)

    def _restart(self, corpus: Corpus, n_topics: int, seed: int) -> None:
        checks.has_tokens(corpus.total)
        start = self.start or random_start(corpus, n_topics, seed)
        matching.require_possible(corpus, start)
        self.run = EMRun(corpus, start, self.step)
        self.n_topics, self.seed = n_topics, seed
        self.half_steps = self.furthest = 0
        self.note = ""
        self.choose(k=min(self.focus.k, n_topics - 1))
        if corpus is self.given:
            self.edited = set()

    def _progress(self) -> tuple[str, bool]:
        """What to say of the M-step on show, and whether to go on. It stops where `fit` would."""
        t, (W, H), total = self.iteration, self.model.tables, self.corpus.total
        history = self.run.likelihoods[: t + 1]
        tol = speed.default_tol(self.corpus, self.n_topics)
        if history[-1] < history[-2] - ROUNDING * total:
            return "⚠ " + tr("L fell, which true EM never allows."), False
        if not stopping.has_levelled(history, tol * total):
            return "", True
        if min(self.run.differences, default=t + 1) <= t:
            return "⚠ " + tr("L has stopped rising, but your step is not EM."), False
        if self.start and self.n_topics > 1 and np.allclose(W, W[:, :1], 1e-12, 0):
            return "⚠ " + tr("Stuck: EM cannot part topics that are all alike."), False
        if stopping.at_maximum(self.corpus.n, W, H):
            return tr("Converged: L has stopped rising."), False
        if tol > stopping.TIGHT:
            return tr("L has levelled off, short of a maximum. fit stops here."), False
        pairs = zip(em.step(self.corpus.n, W, H), (W, H), strict=True)
        if not any((new > old * (1 + stopping.SLACK)).any() for new, old in pairs):
            return "⚠ " + tr("Stuck: a probability should grow, but a 0 stays 0."), False
        return tr("A plateau: L hardly moves, but a probability still grows."), True


def _dense(n: Any) -> Array:
    """A part of `corpus.n`, which is sparse in a large corpus, as an array."""
    return n if isinstance(n, np.ndarray) else n.matrix.toarray()
