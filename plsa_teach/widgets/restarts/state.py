"""Many runs of EM from different seeds, one of them picked for comparison with the best."""

import numpy as np
from tqdm import tqdm

from plsa_teach.core import checks, matching
from plsa_teach.core.corpus import CorpusLike, as_corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model, ranked
from plsa_teach.language import tr
from plsa_teach.widgets.runs import seeded_run

MAX_RUNS, MAX_ITER = 200, 1000
SAME_LEVEL = 2e-4  # per token: runs that end this close count as reaching the same L


class RestartsState:
    """`fits[r]` is the run from `seeds[r]`. `order` lists the runs from best to worst."""

    def __init__(self, corpus: CorpusLike, n_topics: int, runs: int, first_seed: int) -> None:
        self.corpus = as_corpus(corpus)
        if checks.whole_number("runs", runs) > MAX_RUNS:
            raise ValueError(tr("runs is {runs}. Give at most {most}.", runs=runs, most=MAX_RUNS))
        M, N = self.corpus.shape
        checks.model_fits(M * runs, N * runs, checks.whole_number("n_topics", n_topics))
        first_seed = checks.whole_number("random_state", first_seed, least=0)
        matching.report_empty_documents(self.corpus)
        self.seeds = range(first_seed, first_seed + runs)
        seeds = tqdm(self.seeds, desc="EM", delay=2, leave=False)
        self.fits = [seeded_run(self.corpus, n_topics, seed, MAX_ITER) for seed in seeds]
        self.finals = np.array([run.history[-1] for run in self.fits])
        self.order: list[int] = ranked(self.finals).tolist()
        self.picked = 0
        self.zoomed = False

    @property
    def seed(self) -> int:
        return self.seeds[self.picked]

    @property
    def rank(self) -> int:
        """The picked run's place, 1 for the best."""
        return self.order.index(self.picked) + 1

    def pick_seed(self, seed: int) -> None:
        self.picked = self.seeds.index(seed)

    def pick_rank(self, rank: int) -> None:
        self.picked = self.order[rank - 1]

    def set_zoomed(self, zoomed: bool) -> None:
        self.zoomed = zoomed

    @property
    def best(self) -> Model:
        return self.fits[self.order[0]].model

    def levels(self) -> list[list[int]]:
        """The runs in groups that end at the same L, best first."""
        groups: list[list[int]] = []
        near = SAME_LEVEL * self.corpus.total
        for run in self.order:
            if groups and self.finals[groups[-1][0]] - self.finals[run] <= near:
                groups[-1].append(run)
            else:
                groups.append([run])
        return groups

    def aligned(self) -> tuple[Model, Array]:
        """The picked model with its topics in the best run's order, and each pair's overlap."""
        return align(self.fits[self.picked].model, self.best)


def align(model: Model, target: Model) -> tuple[Model, Array]:
    """`model` with its topics renumbered to match `target`'s as well as they can, one to one.

    Also gives each pair's overlap Σ_w min(P(w|z), P(w|z′)): 1 if equal, 0 with no word in common.
    """
    from scipy.optimize import linear_sum_assignment
    from scipy.spatial.distance import cdist

    W, H = model.word_given_topic, model.topic_given_document
    theirs, ours = np.ascontiguousarray(target.word_given_topic.T), np.ascontiguousarray(W.T)
    overlaps = 1 - cdist(theirs, ours, "cityblock") / 2
    rows, order = linear_sum_assignment(overlaps.round(9), maximize=True)
    return Model(W[:, order], H[order], model.words, model.documents), overlaps[rows, order]
