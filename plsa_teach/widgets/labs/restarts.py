"""Many runs of EM from different seeds, one of them picked for comparison with the best."""

import numpy as np

from plsa_teach.core import checks, matching
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.em import Array
from plsa_teach.core.fitting import follow, plain_run
from plsa_teach.core.model import Model, random_start
from plsa_teach.core.repeatable import ranked
from plsa_teach.core.speed import default_tol
from plsa_teach.core.stopping import at_maximum
from plsa_teach.language import tr
from plsa_teach.messages import with_progress
from plsa_teach.views.parts import figure, heading, mark, panel, paragraph, topic_tag
from plsa_teach.views.plot import Plot, limits
from plsa_teach.views.style import ACCENT, NEUTRAL, number, shade, topic_colour
from plsa_teach.views.tables import Cell, Row, label, table, top_word_cells
from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control

MAX_RUNS, MAX_ITER = 200, 1000
SAME_LEVEL = 2e-4  # per token: runs that end this close count as reaching the same L
MAX_ROWS, MAX_COLUMNS, TOP_WORDS, CURVE_POINTS = 14, 4, 4, 60
BEST, PICKED = mark("★", NEUTRAL), mark("●", ACCENT)


def restarts_lab(
    corpus: CorpusLike, n_topics: int, runs: int = 30, random_state: int = 0
) -> "RestartsLab":
    """Run EM from the seeds `random_state`, `random_state` + 1, ... and compare the answers."""
    corpus = as_corpus(corpus)
    if checks.whole_number("runs", runs) > MAX_RUNS:
        raise ValueError(tr("runs is {runs}. Give at most {most}.", runs=runs, most=MAX_RUNS))
    M, N = corpus.shape
    K = checks.model_fits(M * runs, N * runs, n_topics)
    first = checks.whole_number("random_state", random_state, least=0)
    matching.check_start(corpus, None)
    return RestartsLab(corpus, K, range(first, first + runs))


class RestartsLab(Lab):
    """`fits[r]` is the run from `seeds[r]`. `order` lists the runs from best to worst."""

    def __init__(self, corpus: Corpus, n_topics: int, seeds: range) -> None:
        super().__init__()
        self.corpus, self.seeds, self.picked, self.zoomed = corpus, seeds, 0, False
        tol = default_tol(corpus, n_topics)
        seeded = (random_start(corpus, n_topics, seed) for seed in seeds)
        # The site has only small corpora, and no tqdm however slow the phone.
        starts = with_progress(seeded, "EM", shown=not corpus.is_dense)
        self.fits = [follow(plain_run(corpus, start), corpus, tol, MAX_ITER) for start in starts]
        # On a large corpus a run stops once its gains are small, which is not yet a maximum.
        self.converged = [at_maximum(corpus.n, *run.model.tables) for run in self.fits]
        self.finals = np.array([run.history[-1] for run in self.fits])
        self.order: list[int] = ranked(self.finals).tolist()
        self.best = self.fits[self.order[0]].model

    @property
    def model(self) -> Model:
        """The picked run's model, with its topics numbered as they are shown."""
        model = self.fits[self.picked].model
        W, H = model.tables
        order = partners(W, self.best.word_given_topic)
        return model.with_tables(W[:, order], H[order], self.corpus)

    def pick_rank(self, rank: int) -> None:
        self.picked = self.order[rank - 1]

    def pick_seed(self, seed: int) -> None:
        self.picked = self.seeds.index(seed)

    def zoom(self, zoomed: bool) -> None:
        self.zoomed = zoomed

    def controls(self) -> list[list[Control]]:
        rank, seeds = self.order.index(self.picked) + 1, self.seeds
        row = [
            Control("slider", tr("Rank"), self.pick_rank, rank, 1, len(seeds)),
            Control("slider", tr("Seed"), self.pick_seed, seeds[self.picked], seeds[0], seeds[-1]),
            Control("checkbox", tr("Zoom in on the ends"), self.zoom, self.zoomed),
        ]
        return [row]

    def picture(self) -> str:
        small = len(self.best.words) <= MAX_ROWS and self.best.n_topics <= MAX_COLUMNS
        matched = (_probabilities if small else _top_words)(self.best, self.model)
        key = tr(
            "★ is the best run and ● the picked one, its topics renumbered to match. "
            "Overlap is the probability that two topics share."
        )
        title = heading(tr("The two runs' topics, matched"))
        runs = panel(self._summary(), self._curves(), self._unfinished(), width=400)
        return runs + panel(title, matched, paragraph(key, 13), width=404, height=480)

    def _summary(self) -> str:
        def row(name: str, kind: str, run: int) -> Row:
            L = figure(kind, self.finals[run], 3 if abs(self.finals[run]) < 1e3 else 0)
            ending = tr("converged") if self.converged[run] else tr("not converged")
            return [name, str(self.seeds[run]), L, ending]

        rows = [
            row(f"{BEST} {tr('best')}", "best", self.order[0]),
            row(f"{PICKED} {tr('picked')}", "picked", self.picked),
        ]
        reached = np.sum(self.finals.max() - self.finals <= SAME_LEVEL * self.corpus.total)
        title = tr(
            "Runs that reach the best L: {reached} of {runs}",
            reached=figure("reached", reached, 0),
            runs=len(self.fits),
        )
        head = [tr("run"), tr("seed"), "L", ""]
        return heading(title) + table(rows, head, name="runs", widths=[76, 54, 100])

    def _unfinished(self) -> str:
        n = self.converged.count(False)
        note = tr("○ Runs that stopped short of a maximum, and may climb further: {n}.", n=n)
        return paragraph(note, 13) if n else ""

    def _curves(self) -> str:
        # The first step leaves the random start far below, so the curves begin after it.
        climbs, finals = [run.history[1:] for run in self.fits], self.finals
        lowest = min(climb[0] for climb in climbs)
        y_limits = limits(finals if self.zoomed else [lowest, finals.max()], margin=0.08)
        longest = max(10, *map(len, climbs))
        end, x_label = np.log(longest), tr("iteration (log scale)")
        ticks = [(np.log(t), str(t)) for t in (1, 3, 10, 30, 100, 300, 1000) if t <= longest]
        plot = Plot((0, 1.2 * end), y_limits, 396, 360, x_label, "L", x_ticks=ticks)

        def draw(run: int, colour: str, width: float, dash: str = "", opacity: float = 1) -> None:
            t = np.unique(np.geomspace(1, len(climbs[run]), CURVE_POINTS).round().astype(int))
            x, y = [*np.log(t), end], [*climbs[run][t - 1], finals[run]]
            plot.line(x, y, colour, width, dash, opacity)

        for run in self.order:
            draw(run, NEUTRAL, 1.2, opacity=0.45)
        draw(self.order[0], NEUTRAL, 3.5, dash="8 3")
        draw(self.picked, ACCENT, 3.5)
        plot.label(end, finals.max(), "★", anchor="end", dy=-5)
        # A dot for each run where it ends, with those that would overlap set side by side.
        heights, rows = plot.pixels(0, finals)[1], [self.order[:1]]
        for run in self.order[1:]:
            if heights[run] - heights[rows[-1][0]] >= 6:
                rows.append([])
            rows[-1].append(run)
        spacing = 0.17 * end / max(7, *map(len, rows))
        for row in rows:
            for place, run in enumerate(row):
                look = (ACCENT, 5) if run == self.picked else (NEUTRAL, 3)
                x = 1.03 * end + place * spacing
                plot.point(x, finals[run], *look, hollow=not self.converged[run])
        alt = tr(
            "The log-likelihood of {runs} runs, iteration by iteration. They end between "
            "{worst} and {best}, and the picked run at {picked}.",
            runs=len(finals),
            worst=number(finals.min()),
            best=number(finals.max()),
            picked=number(finals[self.picked]),
        )
        return plot.image(alt)


def overlap(topics: Array, others: Array) -> Array:
    """Σ_w min(P(w|z), P(w|z′)), column by column: 1 if equal, 0 with no word in common."""
    return np.minimum(topics, others).sum(axis=0)


def partners(W: Array, target: Array) -> np.ndarray:
    """For each topic of `target`, its own column of `W`. The pair that overlaps most goes first."""
    overlaps = np.array([overlap(W, topic[:, None]) for topic in target.T]).round(9)
    order = np.empty(len(overlaps), int)
    for _ in order:
        k, column = np.unravel_index(overlaps.argmax(), overlaps.shape)
        order[k], overlaps[k], overlaps[:, column] = column, -1, -1
    return order


def _probabilities(best: Model, picked: Model) -> str:
    """Both tables P(w|z), with each topic's two columns side by side."""
    tables = best.word_given_topic, picked.word_given_topic
    pairs = np.dstack(tables).reshape(len(best.words), -1)

    def cell(column: int, P: float) -> Cell:
        return Cell(f"{P:.2f}", shade(topic_colour(column // 2), P / pairs.max()))

    rows: list[Row] = [
        ["", *[BEST, PICKED] * best.n_topics],
        *(
            [label(word), *map(cell, range(len(P)), P)]
            for word, P in zip(best.words, pairs, strict=True)
        ),
        [tr("overlap"), *(Cell(f"{share:.0%}", span=2) for share in overlap(*tables))],
    ]
    head: Row = [
        "P(w | z)",
        *(Cell(topic_tag(k, name), span=2) for k, name in enumerate(best.topics)),
    ]
    return table(
        rows, head, name="matched", widths=[74], chosen=len(rows) - 1, align="center", padding=0
    )


def _top_words(best: Model, picked: Model) -> str:
    rows: list[Row] = []
    tables = best.word_given_topic, picked.word_given_topic
    for k, (name, share) in enumerate(zip(best.topics, overlap(*tables), strict=True)):
        theirs, ours = (W[:, k] for W in tables)
        rows += [
            [
                f"{BEST} {topic_tag(k, name)}",
                *top_word_cells(theirs, k, best.words, TOP_WORDS, ours),
            ],
            [f"{PICKED} {share:.0%}", *top_word_cells(ours, k, best.words, TOP_WORDS, theirs)],
        ]
    head: Row = [tr("overlap"), Cell(tr("top words, differences underlined"), span=TOP_WORDS)]
    return table(rows, head, name="matched", widths=[72])
