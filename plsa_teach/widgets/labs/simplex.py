"""Figure 18.5 as EM runs. The whole run is kept, so that it can be played forwards and back."""

import numpy as np

from plsa_teach.core import checks, em, matching
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.model import Model, random_start
from plsa_teach.core.stopping import at_maximum
from plsa_teach.language import tr
from plsa_teach.views.parts import figure, heading, panel, paragraph, topic_tag
from plsa_teach.views.plot import Plot, limits
from plsa_teach.views.style import ACCENT, number
from plsa_teach.views.tables import label, table
from plsa_teach.views.triangle import model_image, model_key, three_words
from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control, seed_box

MAX_TOPICS, MAX_ITER = 4, 200
# Six made-up documents of 20 tokens. They do not lie on a line, so two topics fall short.
SPORT_AND_POLITICS = [[13, 9, 9, 3, 2, 1], [6, 10, 4, 11, 6, 4], [1, 1, 7, 6, 12, 15]]


def simplex_lab(
    corpus: CorpusLike | None = None, n_topics: int = 2, random_state: int = 0
) -> "SimplexLab":
    """Watch EM move topics and documents on the triangle of three words (figure 18.5).

    Without a `corpus` it uses six short documents about sport and politics.
    """
    if corpus is None:
        corpus = Corpus(SPORT_AND_POLITICS, words=["goal", "team", "vote"])
    corpus = as_corpus(corpus)
    three_words(corpus.words)
    if (K := checks.whole_number("n_topics", n_topics)) > MAX_TOPICS:
        raise ValueError(tr("n_topics is {K}. Give at most 4: three already fit exactly.", K=K))
    matching.check_start(corpus, None)
    return SimplexLab(corpus, K, checks.whole_number("random_state", random_state, least=0))


class SimplexLab(Lab):
    """`tables[t]` holds W and H after t iterations, and `history[t]` their log-likelihood."""

    def __init__(self, corpus: Corpus, n_topics: int, seed: int) -> None:
        super().__init__()
        self.corpus, self.iteration = corpus, 0
        self._run(n_topics, seed)

    @property
    def model(self) -> Model:
        """The model on show."""
        return Model(*self.tables[self.iteration], self.corpus.words, self.corpus.documents)

    def go_to(self, iteration: int) -> None:
        self.iteration = min(max(iteration, 0), self.last)

    def play(self) -> bool:
        """One iteration on, or from the end back to the start. False on reaching the end."""
        self.iteration = (self.iteration + 1) % len(self.tables)
        return self.iteration < self.last

    def restart(self, n_topics: int, seed: int) -> None:
        """Another run. From the end of this one go to its end, so that answers can be compared."""
        at_end = self.iteration == self.last
        self._run(n_topics, seed)
        self.iteration = self.last if at_end else 0

    def _run(self, n_topics: int, seed: int) -> None:
        n, start = self.corpus.to_array(), random_start(self.corpus, n_topics, seed)
        tables = [start.tables]
        while not (converged := at_maximum(n, *tables[-1])) and len(tables) <= MAX_ITER:
            tables.append(em.step(n, *tables[-1]))
        self.n_topics, self.seed, self.converged = n_topics, seed, converged
        self.tables, self.last = tables, len(tables) - 1
        self.history = [em.log_likelihood(n, W, H) for W, H in tables]
        # None can do better than a topic for each word, mixed by each document's own frequencies.
        self.ceiling = em.log_likelihood(n, np.eye(3), em.normalised(n))

    def controls(self) -> list[list[Control]]:
        t, K = self.iteration, self.n_topics
        row = [
            Control("button", tr("Back"), lambda: self.go_to(t - 1)),
            Control("button", tr("Step"), lambda: self.go_to(t + 1)),
            Control("play", tr("Play"), self.play, interval=0.25),
            Control("button", tr("Converge"), lambda: self.go_to(self.last)),
            Control("slider", tr("Iteration"), self.go_to, t, 0, self.last),
            Control("number", "K", lambda K: self.restart(K, self.seed), K, 1, MAX_TOPICS),
            seed_box(lambda seed: self.restart(K, seed), self.seed),
        ]
        return [row]

    def picture(self) -> str:
        t, model = self.iteration, self.model
        L = figure("L", self.history[t])
        rows = [
            [topic_tag(k, name), *map(number, model.word_given_topic[:, k])]
            for k, name in enumerate(model.topics)
        ]
        image = model_image(model, self.corpus, past=[W for W, _ in self.tables[:t]])
        return panel(image, width=460) + panel(
            heading(tr("Iteration {t}: L = {L}", t=figure("iteration", t, 0), L=L)),
            self._climb(),
            table(rows, ["P(w | z)", *map(label, model.words)], name="topics", widths=[76]),
            model_key(model),
            paragraph(self._ending() if t == self.last else "&nbsp;"),
            width=340,
        )

    def _climb(self) -> str:
        t, L, ceiling, end = self.iteration, self.history, self.ceiling, max(self.last, 1)
        low, high = limits([*L, ceiling])
        y_limits = (low, high + 0.12 * (high - low))
        plot = Plot((0, end), y_limits, 330, 200, x_label=tr("iteration"), whole_x=True)
        plot.line([0, end], [ceiling, ceiling], width=1, dash="5 3")
        plot.label(end, ceiling, tr("a perfect fit"), anchor="end", dy=-7)
        plot.line(np.arange(len(L)), L, ACCENT, opacity=0.25)
        plot.line(np.arange(t + 1), L[: t + 1], ACCENT, width=3)
        plot.point(t, L[t], ACCENT, radius=5)
        values = {"first": number(L[0]), "last": number(L[-1]), "ceiling": number(ceiling)}
        return plot.image(
            tr("L rises from {first} to {last}. A perfect fit would have {ceiling}.", **values)
        )

    def _ending(self) -> str:
        gap = self.ceiling - self.history[-1]
        if round(gap, 3) == 0:
            return tr("A perfect fit, to three decimals.")
        if self.converged:
            return tr("Converged, {gap} short of a perfect fit.", gap=figure("gap", gap))
        return tr("Not yet converged, {gap} short of a perfect fit.", gap=figure("gap", gap))
