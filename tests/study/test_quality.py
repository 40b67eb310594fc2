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


def test_topics_are_paired_one_to_one_in_any_order():
    ours, theirs = [[1, 2, 3, 4], [1, 2, 3, 5], [7, 8]], [[8, 9], [0], [4, 3, 2, 1]]
    assert quality.agreement(ours, theirs).tolist() == [1, 0, 0.5]
