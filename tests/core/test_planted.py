"""A default fit finds every topic of a corpus whose topics are known."""

import numpy as np
import pytest
from scipy.linalg import block_diag

import plsa_teach as pt
from benchmarks.planting import Family, missed
from plsa_teach.estimator import PLSA

FAMILIES = [
    Family(K=3, documents=200),
    Family(K=20, mixing=0, documents=600),
    Family(K=50, documents=1500),
    Family(length=8, documents=5000),
    Family(mixing=1, documents=1500),
    Family(skew=1),
    Family(background=0.5),
]


def test_ten_subjects_with_no_word_in_common():
    blocks = np.random.default_rng(0).poisson(1, (10, 100, 50))
    corpus, frequencies = pt.Corpus(block_diag(*blocks)), blocks.sum(axis=2)
    best = (frequencies * np.log(frequencies / frequencies.sum(axis=1, keepdims=True))).sum()
    for seed in range(50):
        short = (best - pt.fit(corpus, 10, random_state=seed).history[-1]) / corpus.total
        assert 0 <= short < 1e-4  # two subjects in one topic would make it 0.14


@pytest.mark.parametrize("family", FAMILIES)
@pytest.mark.parametrize("beta", [1, 0.9])
def test_every_planted_topic_is_found(family, beta):
    corpus, truth = family.planted(7)
    for seed in range(2):
        found = pt.fit(corpus, family.K, random_state=seed, beta=beta).model
        assert missed(truth.word_given_topic, found.word_given_topic) == 0


def test_the_estimator_and_the_choice_of_k_find_them_too():
    corpus, truth = Family(mixing=0, documents=500).planted(7)
    assert missed(truth.word_given_topic, PLSA(10).fit(corpus.counts.T).components_.T) == 0
    assert pt.choose_n_topics(corpus, [8, 10, 12], betas=[0.9]).n_topics == 10


@pytest.mark.parametrize("mixing", [0, 0.1])
def test_the_estimator_keeps_a_small_topic_of_short_documents(mixing):
    corpus, truth = Family(5, 500, 2000, length=15, mixing=mixing, skew=2).planted(7)
    assert missed(truth.word_given_topic, PLSA(5).fit(corpus.counts.T).components_.T) == 0
    assert not pt.choose_beta(corpus, 5, sized=False).model.sized


def test_a_merged_pair_counts_as_missed():
    W = Family(documents=1).planted(0)[1].word_given_topic
    merged = np.column_stack([W[:, :8], W[:, 8:].mean(axis=1), W[:, 0]])
    assert missed(W, W[:, ::-1]) == 0
    assert missed(W, merged) == 2
