"""Sheet E, exercise 18.3. It has many answers, so a model is judged by its likelihood alone."""

from functools import cache
from itertools import permutations
from typing import Any

import numpy as np

from plsa_teach.core import em
from plsa_teach.core.em import Array
from plsa_teach.core.exercise import exercise_18_3
from plsa_teach.core.loops import em_for_plsa
from plsa_teach.core.stopping import at_maximum
from plsa_teach.exercises import diagnosis
from plsa_teach.exercises.by_hand import ByHand
from plsa_teach.exercises.results import MODEL, Quantity, read
from plsa_teach.exercises.verdict import Exercise, Mistake
from plsa_teach.language import tr, tr_later

K = 3
# Likelihoods, or probabilities, closer than this count as equal.
TIE = 0.01
EVERYWHERE = "investing"
TITLES = exercise_18_3()
COUNTS = TITLES.to_array()


def _read_model(answer: Any) -> tuple[Array, Array]:
    """The two tables of a Model, a Fit or a pair, if they model the titles with three topics."""
    (M, N), yours = COUNTS.shape, read(getattr(answer, "model", answer), MODEL)
    if yours[0].shape[:1] == (M,) and yours[0].shape[1:] != (K,):
        message = tr("Use K = 3. More topics always fit at least as well, so K must stay fixed.")
        raise Mistake("wrong number of topics", message)
    trial = diagnosis.Call({}, yours, [np.full((M, K), np.nan), np.full((K, N), np.nan)])
    if mistake := diagnosis.of_one(trial, MODEL):
        raise mistake
    W, H = map(em.normalised, yours)
    if em.log_likelihood(COUNTS, W, H) == -np.inf:
        message = tr("Your model gives probability 0 to a word that occurs, so L is −∞.")
        raise Mistake("probability 0 for a word that occurs", message)
    if np.ptp(W @ H, axis=1).max() < TIE:
        message = tr(
            "Your model treats all titles alike, and EM cannot leave such a point. "
            "Start from random tables."
        )
        raise Mistake("identical topics", message)
    return W, H


def _require_converged(W: Array, H: Array) -> None:
    if not at_maximum(COUNTS, W, H):
        message = tr(
            "EM has not finished. L is {L:.3f}, but some probability is still growing, so L can "
            "rise further even if it has been flat for a while. Run more iterations.",
            L=em.log_likelihood(COUNTS, W, H),
        )
        raise Mistake("stopped too early", message)


def _run(model: Any, reported: Any) -> str:
    W, H = _read_model(model)
    _require_converged(W, H)
    L = em.log_likelihood(COUNTS, W, H)
    ByHand(Quantity("L"), np.array(L))(reported)
    return tr("EM has converged, at L = {L:.3f}.", L=L)


def _interpret(answer: Any, themes: Any) -> str:
    W, H = _read_model(answer)
    pairs = list(themes.items() if isinstance(themes, dict) else themes)
    named = sorted(title for _, titles in pairs for title in titles)
    if len(pairs) != K or named != sorted(TITLES.documents):
        message = tr(
            "Give three words, and put each of the titles T1 to T9 under just one of them."
        )
        raise Mistake("unreadable answer", message)
    # Topics come in any order, so take the pairing with the student's groups that fits best.
    faults = min((_faults(W, H, pairs, order) for order in permutations(range(K))), key=len)
    if faults:
        raise faults[0]
    return tr("Those are your model's topics, and the titles that belong to each.")


def _faults(W: Array, H: Array, pairs: list[Any], order: tuple[int, ...]) -> list[Mistake]:
    faults = []
    for k, (word, titles) in zip(order, pairs, strict=True):
        for title in titles:
            mixture = H[:, TITLES.documents.index(title)]
            if mixture[k] < mixture.max() - TIE:
                message = tr(
                    "{title} has only {share:.2f} of the topic that you call {word}. "
                    "Its main topic is {topic}.",
                    title=title,
                    share=mixture[k],
                    word=word,
                    topic=f"z{mixture.argmax() + 1}",
                )
                faults.append(Mistake("title under the wrong topic", message))
        chances = dict(zip(TITLES.words, W[:, k], strict=True))
        del chances[EVERYWHERE]
        if chances.get(str(word).lower(), -1) < max(chances.values()) - TIE:
            message = tr(
                "Leaving out {common}, the most probable word of {topic} is not {word}.",
                common=EVERYWHERE,
                topic=f"z{k + 1}",
                word=word,
            )
            faults.append(Mistake("topic named by the wrong word", message))
    return faults


@cache
def _published() -> float:
    return em.log_likelihood(COUNTS, *em_for_plsa(COUNTS, K, 100, random_state=0))


def _beat(answer: Any) -> str:
    W, H = _read_model(answer)
    L, published = em.log_likelihood(COUNTS, W, H), _published()
    if published + TIE > L:
        _require_converged(W, H)  # an unfinished run needs more steps, not another start
        message = tr(
            "Your model has L = {L:.3f}, and the published one has {published:.3f}. "
            "More steps will not leave a local optimum, but another start may.",
            L=L,
            published=published,
        )
        raise Mistake("no better than the published answer", message)
    return tr("L = {L:.3f} beats the published {published:.3f}.", L=L, published=published)


EXERCISES = {
    "18.3 run": Exercise(
        _run,
        [
            tr_later("`pt.em_for_plsa` returns the two tables, and `pt.Model` wraps them."),
            tr_later("Or repeat a step of your own a few hundred times, from `pt.random_start`."),
        ],
    ),
    "18.3 interpret": Exercise(
        _interpret,
        [
            tr_later(
                "Read P(w|z) down its columns for the words. If some tie, any of them will do."
            ),
            tr_later("Read P(z|d) down its columns too: a title goes with its largest entry."),
        ],
    ),
    "18.3 beat": Exercise(
        _beat,
        [
            tr_later("EM climbs the hill on which it starts."),
            tr_later("Run it from a few dozen seeds, and keep the model with the largest L."),
        ],
    ),
}
