import re
from urllib.parse import unquote

import numpy as np
import pytest

import plsa_teach as pt
from plsa_teach.views.shares import split_counts


def test_each_non_zero_count_is_cut_by_its_posterior():
    corpus = pt.Corpus([[4, 0], [0, 5]], ["<a>", "b"])
    posterior = np.array([[[0.75, 0.25], [0.5, 0.5]], [[0.5, 0.5], [0.1, 0.9]]])
    labels = re.findall(r">([^<]+)</text>", unquote(split_counts(corpus, posterior).html))
    assert labels[2:] == ["&lt;a&gt;, d1", "3", "1", "n = 4", "b, d2", "0.5", "4.5", "n = 5"]


def test_a_large_corpus_is_refused():
    with pytest.raises(ValueError, match="room for 12"):
        split_counts(pt.exercise_18_3(), np.full((11, 9, 2), 0.5))
