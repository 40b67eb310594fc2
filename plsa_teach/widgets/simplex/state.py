"""A run of EM on three words, kept whole so that it can be played forwards and back."""

from scipy.special import xlogy

from plsa_teach.core import checks, matching
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.model import Model, random_start
from plsa_teach.core.steps import em_step
from plsa_teach.language import tr
from plsa_teach.views.triangle import three_words
from plsa_teach.widgets.runs import seeded_run

MAX_TOPICS, MAX_ITER = 4, 200


def sport_and_politics() -> Corpus:
    """Six made-up documents of 20 tokens. They do not lie on a line, so two topics fall short."""
    counts = [[13, 9, 9, 3, 2, 1], [6, 10, 4, 11, 6, 4], [1, 1, 7, 6, 12, 15]]
    return Corpus(counts, words=["goal", "team", "vote"])


class SimplexState:
    """`models[t]` is the model after t iterations, and `history[t]` its log-likelihood."""

    def __init__(self, corpus: CorpusLike | None, n_topics: int, seed: int) -> None:
        self.corpus = sport_and_politics() if corpus is None else as_corpus(corpus)
        three_words(self.corpus.words)
        self._run(n_topics, seed)
        self.iteration = 0
        matching.report_empty_documents(self.corpus)
        counts, lengths = self.corpus.counts.data, self.corpus.lengths
        # L of a model that gives every document its own frequencies. None can do better.
        self.ceiling = float(xlogy(counts, counts).sum() - xlogy(lengths, lengths).sum())

    @property
    def model(self) -> Model:
        return self.models[self.iteration]

    @property
    def last(self) -> int:
        return len(self.models) - 1

    def go_to(self, iteration: int) -> None:
        self.iteration = min(max(iteration, 0), self.last)

    def tick(self) -> bool:
        """One iteration on, or from the end back to the start. False on reaching the end."""
        self.iteration = (self.iteration + 1) % len(self.models)
        return self.iteration < self.last

    def restart(self, n_topics: int, seed: int) -> None:
        """Another run. From the end of this one go to its end, so that answers can be compared."""
        at_end = self.iteration == self.last
        self._run(n_topics, seed)
        self.iteration = self.last if at_end else 0

    def _run(self, n_topics: int, seed: int) -> None:
        if checks.whole_number("n_topics", n_topics) > MAX_TOPICS:
            raise ValueError(
                tr(
                    "n_topics is {K}. Give at most {most}: three already fit three words exactly.",
                    K=n_topics,
                    most=MAX_TOPICS,
                )
            )
        seed = checks.whole_number("random_state", seed, least=0)
        models = [random_start(self.corpus, n_topics, seed)]

        def recorded(corpus: Corpus, model: Model) -> Model:
            models.append(em_step(corpus, model))
            return models[-1]

        run = seeded_run(self.corpus, n_topics, seed, MAX_ITER, recorded)
        self.n_topics, self.seed = n_topics, seed
        self.models, self.history, self.converged = models, run.history, run.converged
