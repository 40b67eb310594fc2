import numpy as np
import pytest

import plsa_teach as pt
from plsa_teach.study import quality

TEXTS = [
    "cat dog pet vet",
    "cat dog dog",
    "dog bone pet",
    "tax bank loan",
    "bank loan loan rate",
    "tax rate cat",
    "vet pet cat bank",
    "bone rate",
]


# From gensim 4.4.0: CoherenceModel(coherence="c_npmi", window_size=1000) on the split TEXTS.
@pytest.mark.parametrize(
    ("words", "expected"),
    [
        ("cat dog pet vet", 0.36265659688579044),
        ("tax bank loan rate", 0.23320798585516422),
        ("bone loan cat tax", -0.5525775008416186),
    ],
)
def test_coherence_is_gensim_s(words, expected):
    corpus = pt.count_words(TEXTS, stop_words=[])
    rows = [corpus.words.index(word) for word in words.split()]
    assert quality.coherence(corpus, rows) == pytest.approx(expected, abs=1e-9)


def test_words_found_in_every_document_are_no_evidence():
    assert quality.coherence(pt.Corpus(np.ones((3, 4))), [0, 1, 2]) == 0


def model_of(homes):
    """Each word belongs to one topic, or with −1 to none."""
    W = (np.array(homes)[:, None] == range(3)).astype(float)
    return pt.Model(W / W.sum(axis=0), np.tile(np.eye(3), 3))


CORPUS = pt.Corpus(np.arange(1, 91).reshape(10, 9))
MODEL = model_of([0, 0, 0, 0, 1, 1, 1, 1, 2, 2])


def test_stability_pairs_topics_one_to_one_and_skips_unseen_words():
    renumbered = model_of([2, 2, 2, -1, 0, 0, 0, 0, 1, 1])
    mixed = model_of([0, 0, 0, 1, 2, 2, 2, 2, 2, 2])  # splits the first, and joins the others
    assert quality.stability(CORPUS, MODEL, [renumbered]).tolist() == [1, 1, 1]
    assert quality.stability(CORPUS, MODEL, [mixed]).tolist() in ([0.75, 1, 0], [0.75, 0, 1])


def test_flags_name_unstable_thin_and_twin_topics():
    assert quality.flags(CORPUS, MODEL, np.array([1, 0.5, 1])) == [
        "",
        "changes from run to run",
        "",
    ]
    twins = pt.Model(np.full((10, 3), 0.1), np.eye(3)[:, [0, 0, 0, 0, 1, 1, 1, 2, 2]])
    first, _, last = quality.flags(CORPUS, twins.named(["a", "b", "c"]), np.ones(3))
    assert (first, last) == ("much the same as c", "rests on fewer than 3 different documents")
