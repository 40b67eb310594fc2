import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

import plsa_teach as pt
from plsa_teach.messages import DataWarning

tables = arrays(int, array_shapes(min_dims=2, max_dims=2), elements=st.integers(0, 4))


@given(tables, st.sampled_from([1, 0.37, 1e-12, 1e18]), st.floats(0.05, 0.95), st.integers(0, 99))
def test_the_parts_add_up_and_no_document_is_emptied(table, scale, share, seed):
    corpus = pt.Corpus(table * float(scale))
    training, held_out = pt.split_tokens(corpus, share, seed)
    np.testing.assert_allclose(training.to_array() + held_out.to_array(), table * float(scale))
    np.testing.assert_array_equal(corpus.to_array(), table * float(scale))
    assert training.empty_documents == corpus.empty_documents


def test_tokens_are_held_out_one_by_one():
    held_out = pt.split_tokens(np.full((100, 100), 10), 0.3)[1].to_array()
    assert (held_out == held_out.round()).all()
    assert held_out.mean() == pytest.approx(10 * 0.3, rel=0.02)
    assert held_out.var() == pytest.approx(10 * 0.3 * 0.7, rel=0.05)


def test_the_seed_decides_the_split_and_labels_are_kept():
    corpus = pt.exercise_18_3()
    first, again, other = (pt.split_tokens(corpus, 0.5, seed)[1] for seed in (1, 1, 2))
    assert (first.to_array() == again.to_array()).all()
    assert (first.to_array() != other.to_array()).any()
    assert (first.words, first.documents) == (corpus.words, corpus.documents)


@pytest.mark.parametrize("share", [0, 1, 10, -0.1, float("nan"), "0.1"])
def test_a_bad_share_is_refused(share):
    with pytest.raises(ValueError, match="share is"):
        pt.split_tokens([[1, 2]], share)


def test_perplexity_by_hand_skips_and_reports_an_unseen_word():
    model = pt.Model([[0.5], [0.125], [0.375], [0]], [[1]], ["a", "b", "c", "new"])
    with pytest.warns(DataWarning, match="new"):
        value = pt.held_out_perplexity(pt.Corpus([[5], [1], [1]], ["new", "b", "a"]), model)
    assert value == pytest.approx((2 * 8) ** 0.5)


def test_a_seen_word_that_the_model_rules_out_is_not_skipped():
    model = pt.Model(np.eye(2), np.eye(2))
    assert pt.held_out_perplexity([[1, 0], [1, 1]], model) == np.inf


def test_noise_cannot_be_predicted():
    """A leak would show as a perplexity below 50, the number of equally likely words."""
    training, held_out = pt.split_tokens(np.random.default_rng(0).poisson(1, (50, 60)), 0.3)
    model = pt.fit(training, 10, restarts=1).model
    assert pt.perplexity(training, model) < 50 < pt.held_out_perplexity(held_out, model)
