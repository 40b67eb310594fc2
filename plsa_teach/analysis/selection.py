"""Choose β and K by the perplexity of held-out tokens."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import partial
from numbers import Integral
from typing import Any, NamedTuple, TypeVar

import numpy as np
import pandas as pd

from plsa_teach.analysis.held_out import Split, TooFewTokens
from plsa_teach.core import checks, speed
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.fitting import Fit, fit
from plsa_teach.core.model import Model
from plsa_teach.core.repeatable import Seed, generator
from plsa_teach.language import tr
from plsa_teach.messages import warn

# Below 1/2 the tempered objective is concave, so equal topics are best whatever the corpus.
BETAS = (0.55, 0.6, 0.65, 0.7, 0.75, 0.8, 0.85, 0.9, 0.95, 1.0)
FIRST_BETA = 0.7
AS_GOOD = 1.02
SAME_TOPIC = 0.1  # Hellinger distance, which runs from 0 (equal) to 1 (no word in common)

T = TypeVar("T", int, float)


class Trial(NamedTuple):
    """One fit to the training tokens, and its perplexity on the held-out ones."""

    n_topics: int
    beta: float
    perplexity: float
    collapsed: bool


@dataclass(frozen=True)
class Choice:
    """The `trials` that were made, and the `fit` to the whole corpus with the best settings.

    `skipped` is the share of held-out tokens left unscored, as their word had no training count.
    `baseline` is the held-out perplexity with no topics, that is, with K = 1.
    """

    fit: Fit
    trials: tuple[Trial, ...]
    skipped: float
    baseline: float

    @property
    def model(self) -> Model:
        return self.fit.model

    @property
    def beta(self) -> float:
        return self.model.beta

    @property
    def n_topics(self) -> int:
        return self.model.n_topics

    def to_frame(self) -> pd.DataFrame:
        """The trials as a pandas DataFrame."""
        return pd.DataFrame(self.trials)

    def __repr__(self) -> str:
        return f"Choice(n_topics={self.n_topics}, beta={self.beta:g}, trials={len(self.trials)})"


def collapsed(model: Model) -> bool:
    """Whether two of the topics have become nearly the same, as too low a β makes them."""
    roots = np.sqrt(model.word_given_topic)
    overlap = np.triu(roots.T @ roots, k=1)  # 1 − Hellinger distance², for each pair
    return bool(overlap.max() > 1 - SAME_TOPIC**2)


def choose_beta(
    corpus: CorpusLike,
    n_topics: int,
    *,
    betas: Iterable[float] | None = None,
    share: float = 0.1,
    random_state: Seed = 0,
    **options: Any,
) -> Choice:
    """Fit with the β that best predicts a held-out `share` of the tokens and keeps topics apart.

    Every one of `betas` is tried. Without them, β moves from 0.7 in steps of 0.05 for as long as
    that helps. Hofmann's form (`sized`) is then kept if it predicts better at that β.
    If the topics collapse at every β, it is 1. `options` go to `fit`.
    """
    return choose_n_topics(
        corpus, [n_topics], betas=betas, share=share, random_state=random_state, **options
    )


def choose_n_topics(
    corpus: CorpusLike,
    candidates: Iterable[int],
    *,
    betas: Iterable[float] | None = None,
    share: float = 0.1,
    random_state: Seed = 0,
    **options: Any,
) -> Choice:
    """`choose_beta` for each number of topics among the `candidates`, keeping the best pair.

    Of those within 2% of the lowest perplexity, the one with the fewest topics is best.
    """
    if "beta" in options:
        raise ValueError(
            tr("To fix beta, give it as a list: betas=[{beta}].", beta=options["beta"])
        )
    corpus = as_corpus(corpus)
    checks.has_tokens(corpus.total)
    sizes = _settings("candidates", candidates, partial(checks.model_fits, *corpus.shape))
    allowed = BETAS if betas is None else _settings("betas", betas, checks.valid_beta)
    split = Split(Corpus(corpus.counts[:, corpus.lengths > 0]), share, random_state)
    if not split.held_out.total:
        raise TooFewTokens
    # All fits share one seed, so that the trials differ by their settings and not by luck.
    if not isinstance(random_state, Integral):
        random_state = generator(random_state).randint(2**31 - 1)
    fitted: Callable[..., Fit] = partial(fit, random_state=random_state, **options)

    def trial(K: int, beta: float, **form: bool) -> Trial:
        # A perplexity settles long before the topics do.
        usual = speed.default_tol(split.training, K)
        tol = options.get("tol") or max(min(30 * usual, 1e-3), usual)
        model = fitted(split.training, K, beta=beta, tol=tol, **form).model
        return Trial(K, beta, split.perplexity(model), collapsed(model))

    trials: list[Trial] = []
    for K in sizes:
        trials += _descend(partial(trial, K)) if betas is None else [trial(K, b) for b in allowed]

    best, baseline = min(trials, key=_badness), split.baseline()
    # Spare topics hardly change the perplexity, so more must do clearly better to be chosen.
    near = [t for t in trials if not t.collapsed and t.perplexity < best.perplexity * AS_GOOD]
    best = min(near, key=lambda t: (t.n_topics, _badness(t)), default=best)
    if betas is None and best.beta < 1 and "sized" not in options:
        # Unlike Hofmann's form, the usual one evens out the topics' sizes, and loses small ones.
        rival = trial(best.n_topics, best.beta, sized=True)
        if _badness(rival) < _badness(best):
            best, fitted = rival, partial(fitted, sized=True)
    # More tokens can collapse at a β that the training part survived, so check this fit too.
    for beta in sorted({beta for beta in allowed if beta >= best.beta} | {1.0}):
        result = fitted(corpus, best.n_topics, beta=beta)
        if not collapsed(result.model):
            break
    if collapsed(result.model):
        warn(
            tr(
                "Some of the {K} topics are nearly the same even at beta = 1. Ask for fewer.",
                K=best.n_topics,
            )
        )
    elif beta not in allowed:
        warn(tr("The topics collapse at these betas, so beta is 1. Try larger ones."))
    elif best.n_topics > 1 and best.perplexity > baseline:
        warn(
            tr(
                "These {K} topics predict held-out words worse than no topics do: the perplexity "
                "is {perplexity:,.0f}, against {baseline:,.0f}. Use more text, or fewer topics.",
                K=best.n_topics,
                perplexity=best.perplexity,
                baseline=baseline,
            )
        )
    return Choice(result, tuple(trials), split.skipped, baseline)


def _descend(trial: Callable[[float], Trial]) -> list[Trial]:
    """Walk along BETAS, first down and then up, for as long as each trial beats the last."""
    first = BETAS.index(FIRST_BETA)
    trials = [best := trial(FIRST_BETA)]
    for path in (() if best.collapsed else BETAS[:first][::-1], BETAS[first + 1 :]):
        for beta in path:
            trials.append(trial(beta))
            if _badness(trials[-1]) >= _badness(best):
                break
            best = trials[-1]
        if best.beta != FIRST_BETA:
            break
    return sorted(trials)


def _badness(trial: Trial) -> tuple[int, float]:
    """Order trials, best first. Among collapsed ones, the one nearer to a cure is first."""
    if trial.collapsed:
        return 1, -trial.beta
    # Rounding differs between machines, so a near-tie goes to the earlier trial.
    return 0, round(math.log(trial.perplexity), 6)


def _settings(name: str, values: Iterable[T], valid: Callable[[T], T]) -> list[T]:
    settings = sorted(set(map(valid, values))) if isinstance(values, Iterable) else []
    if not settings:
        raise ValueError(
            tr("{name} is {value!r}. Give a list of the values to try.", name=name, value=values)
        )
    return settings
