"""A seeded sample of the hunt for false verdicts, and the same hunt for exercise 18.3."""

import random
from collections import Counter

import numpy as np
import pytest

import plsa_teach as pt
from plsa_teach.exercises import judge
from plsa_teach.exercises.sheets import all_exercises
from tests.exercises import hunt
from tests.exercises.right_answers import PUBLISHED, THEMES, TITLES

MUTANTS, REWRITES = 8, 3


def sample(sources, size):
    return random.Random(0).sample(sources, min(size, len(sources)))


@pytest.mark.parametrize("name", [name for name in all_exercises() if not name.startswith("18.3")])
def test_a_mutant_is_refused_if_it_differs_and_a_rewrite_is_accepted(name):
    solution = hunt.solutions()[name]
    outcomes = {source: solution.outcome(source) for source in sample(solution.mutants(), MUTANTS)}
    assert "differs, refused" in outcomes.values()
    assert [s for s, outcome in outcomes.items() if outcome in hunt.FALSE_VERDICTS] == []
    for source in sample(solution.rewrites(), REWRITES):
        assert solution.outcome(source).endswith("accepted"), source


def test_a_run_is_accepted_only_if_it_will_not_climb_again():
    n, seeds = TITLES.to_array(), range(50, 80)
    starts = [pt.random_start(TITLES, 3, random_state=seed).tables for seed in seeds]
    W, H = map(np.array, zip(*starts, strict=True))
    judged = []
    for t in range(1, 4001):  # all the runs at once
        R = n / np.where(n > 0, W @ H, 1)
        W, H = W * (R @ H.mT), H * (W.mT @ R)
        W, H = (np.maximum(T / T.sum(axis=1, keepdims=True), 1e-150) for T in (W, H))
        L = (n * np.log(W @ H)).sum(axis=(1, 2))
        if t in (20, 50, 100, 200, 1000):
            judged.append((L, [judge("18.3 run", (W[s], H[s]), L[s]).right for s in range(len(L))]))
    outcomes = Counter(
        (right, bool(gain > 0.01))
        for then, rights in judged
        for right, gain in zip(rights, L - then, strict=True)
    )
    assert outcomes[True, True] == 0
    assert outcomes[False, True] > 20
    assert sum(judged[-1][1]) >= len(seeds) - 2


def test_only_the_models_own_grouping_and_top_words_are_accepted():
    W, groups = PUBLISHED.word_given_topic, list(THEMES.values())
    for source in range(3):
        for title in groups[source]:
            moved = [[t for t in group if t != title] for group in groups]
            moved[source - 1].append(title)
            assert not judge("18.3 interpret", PUBLISHED, list(zip(THEMES, moved, strict=True)))
    own = TITLES.words.index("dummies")
    topic = dict(zip(TITLES.words, W[:, W[own].argmax()], strict=True))
    for word in TITLES.words:
        themes = [(word, groups[0]), *list(THEMES.items())[1:]]
        is_top = word != "investing" and topic[word] > topic["dummies"] - 0.01
        assert judge("18.3 interpret", PUBLISHED, themes).right == is_top
