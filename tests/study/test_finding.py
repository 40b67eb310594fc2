from unittest.mock import Mock

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import adjusted_rand_score

import plsa_teach as pt
from benchmarks.planting import Family, missed
from plsa_teach.analysis import held_out
from plsa_teach.core import folding, spectral
from plsa_teach.core.spectral import least_betas
from plsa_teach.messages import DataWarning
from plsa_teach.study import finding


def planted(sizes, length=40):
    """Documents of one topic each, `sizes[k]` of them for topic k, and their topics."""
    random = np.random.default_rng(0)
    topics = random.dirichlet([0.05] * 600, len(sizes))
    labels = np.repeat(range(len(sizes)), sizes)
    return pt.Corpus(random.multinomial(length, topics[labels]).T), labels


@pytest.mark.parametrize("sizes", [[40] * 7, [150, 60, 40, 30, 20]])
def test_the_planted_number_of_topics_and_their_shares_are_found(sizes):
    corpus, labels = planted(sizes)
    study = pt.find_topics(corpus, progress=False)
    assert study.model.n_topics == len(sizes)
    assert adjusted_rand_score(labels, study.mixtures()["main topic"]) > 0.95
    np.testing.assert_allclose(study.model.topic_shares(), np.divide(sizes, sum(sizes)), atol=0.03)
    assert not any(study.flags)
    assert study.perplexity < study.baseline


def test_topics_collapse_below_the_least_beta_and_not_above():
    corpus, _ = planted([50, 50])
    corpus = pt.Corpus(corpus.to_array() + 0.2)  # common words bring it well above 1/2
    least = least_betas(corpus.n, 2)[-1]
    assert pt.collapsed(pt.fit(corpus, 2, beta=least - 0.01, tol=1e-8).model)
    assert not pt.collapsed(pt.fit(corpus, 2, beta=least + 0.02, tol=1e-8).model)


def test_no_work_is_done_twice(monkeypatch):
    monkeypatch.setattr(spectral, "_svd", svd := Mock(wraps=spectral._svd))
    monkeypatch.setattr(finding, "folded", folded := Mock(wraps=folding.folded))
    corpus, _ = Family(3, 100, 1500, length=6, skew=2, spread=0.1).planted(11)
    assert pt.find_topics(corpus, 3).sized
    assert folded.call_count == 3  # the two rivals, and the model
    svd.reset_mock()
    pt.find_topics(corpus, [2, 3])
    assert svd.call_count == 1 + 2 * (1 + finding.REPEATS)


def test_topics_of_noise_are_doubted_and_flagged():
    with pytest.warns(DataWarning, match="no better than no topics"):
        study = pt.find_topics(planted([300])[0], 6)
    assert all(study.flags)
    assert "no better than no topics" in study._repr_html_()


def test_a_path_texts_a_table_and_a_corpus_give_one_study(table):
    texts, frame = pt.read_texts(table), pd.read_csv(table)
    sources = [table, str(table), texts, iter(texts.values()), frame.text]
    studies = [pt.find_topics(source, 4) for source in sources]
    studies += [pt.find_topics(frame, 4, column="text"), pt.find_topics(studies[0].corpus, 4)]
    assert len(set(map(repr, studies))) == 1


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_sample_has_four_subjects(language):
    pt.set_language(language)
    main = pt.find_topics(pt.sample_path()).mixtures().iloc[:36, 0]
    assert adjusted_rand_score(np.arange(36) // 9, main) == 1


@pytest.mark.parametrize(
    "texts", [["cat"], ["cat", "dog"], ["cat dog"] * 5, ["cat dog", "", "owl"]]
)
@pytest.mark.filterwarnings("ignore::plsa_teach.messages.DataWarning")
def test_tiny_inputs_give_flagged_topics(texts, tmp_path):
    study = pt.find_topics(texts)
    assert all(study.flags)
    study.save(tmp_path / "a.plsa")
    assert repr(pt.load(tmp_path / "a.plsa")) == repr(study)


@pytest.mark.parametrize(
    ("source", "options", "message"),
    [
        (["cat dog", "owl"], {"n_topics": 3}, "enough documents and words for 2"),
        (["cat dog", "owl"], {"n_topics": 0}, "n_topics is 0"),
        (["cat dog", None], {}, "not a string"),
        ([], {}, "no texts"),
        (pd.DataFrame({"text": ["cat"]}), {}, "one column"),
        (pt.exercise_18_3(), {"stem": True}, "already counted"),
    ],
)
def test_bad_input_is_refused(source, options, message):
    with pytest.raises(ValueError, match=message):
        pt.find_topics(source, **options)


@pytest.mark.parametrize(
    "family",
    [Family(skew=1), Family(K=5, skew=1.5, length=12, mixing=0, background=0.3, documents=3000)],
)
def test_subjects_of_very_different_sizes_keep_their_topics_and_shares(family):
    corpus, truth = family.planted(11)
    model = pt.find_topics(corpus, family.K).model
    assert missed(truth.word_given_topic, model.word_given_topic) == 0
    assert model.topic_shares() == pytest.approx(np.sort(truth.topic_shares())[::-1], abs=0.05)


@pytest.mark.parametrize(("skew", "sized"), [(0, False), (2, True)])
def test_the_perplexity_is_that_of_the_model_that_is_returned(skew, sized, monkeypatch, tmp_path):
    corpus, truth = Family(3, 100, 1500, length=3, skew=skew, spread=0.1).planted(11)
    fresh = pt.sample_corpus(truth, 4, 1).counts * (corpus.frequencies > 0)[:, None]
    monkeypatch.setattr(held_out, "split_tokens", lambda *_: (corpus, pt.Corpus(fresh)))
    monkeypatch.setattr(finding, "ROUGH", 1e-5)  # so that a repeat is the same fit
    study = pt.find_topics(corpus, 3)
    assert study.perplexity == pytest.approx(pt.perplexity(fresh, study.model), rel=0.002)
    study.save(tmp_path / "a.plsa")
    assert ("left out of the tempering" in repr(pt.load(tmp_path / "a.plsa"))) == sized
