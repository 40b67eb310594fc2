"""One plain run of the book's EM, as the labs show it."""

import warnings

from plsa_teach.core.corpus import Corpus
from plsa_teach.core.fitting import Fit, Step, fit
from plsa_teach.core.model import random_start
from plsa_teach.messages import ConvergenceWarning, DataWarning


def seeded_run(
    corpus: Corpus, n_topics: int, seed: int, max_iter: int, step: Step | None = None
) -> Fit:
    """The run from `random_start(corpus, n_topics, seed)`, without its warnings.

    A lab makes many runs, so it reports empty documents once, and shows `converged` in its picture.
    """
    start = random_start(corpus, n_topics, seed)
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        warnings.simplefilter("ignore", DataWarning)
        return fit(corpus, start=start, step=step, max_iter=max_iter, progress=False)
