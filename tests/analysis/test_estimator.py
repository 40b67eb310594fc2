import numpy as np
import pandas as pd
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.utils.estimator_checks import check_estimator

import plsa_teach as pt
from plsa_teach.estimator import PLSA

pytestmark = pytest.mark.filterwarnings("ignore::plsa_teach.messages.DataWarning")


def test_check_estimator():
    results = check_estimator(PLSA(), on_fail=None, on_skip=None)
    assert [(r["check_name"], r["exception"]) for r in results if r["status"] == "failed"] == []


def test_the_tables_by_hand_with_labels():
    X = pd.DataFrame([[3, 1, 0], [6, 2, 0], [0, 0, 5]], columns=["goal", "team", "vote"])
    plsa = PLSA(2, beta=1).set_output(transform="pandas").fit(X)
    np.testing.assert_allclose(plsa.components_, [[0.75, 0.25, 0], [0, 0, 1]], atol=1e-4)
    assert plsa.model_.top_words(1) == [["goal"], ["vote"]]
    mixtures = plsa.transform(pd.DataFrame([[1, 0, 3]], columns=X.columns))
    assert mixtures.iloc[0].to_dict() == pytest.approx({"z1": 0.25, "z2": 0.75}, abs=1e-3)


def test_the_default_generalises_better_than_maximum_likelihood(planted):
    X = planted.counts.T
    tempered, plain = PLSA(6).fit(X[:100]), PLSA(6, beta=1).fit(X[:100])
    assert tempered.beta_ < 1
    assert not pt.collapsed(tempered.model_)
    assert tempered.score(X[100:]) > plain.score(X[100:])


def test_the_score_is_a_log_probability_per_token():
    plsa = PLSA(1).fit(np.ones((5, 4)))
    assert plsa.score([[9, 0, 3, 1], [0, 0, 0, 0]]) == pytest.approx(np.log(1 / 4))


def test_a_grid_search_without_labels_finds_the_planted_size(planted):
    search = GridSearchCV(PLSA(beta=0.8), {"n_components": [1, 4, 30]}, cv=2)
    assert search.fit(planted.counts.T).best_params_ == {"n_components": 4}


def test_a_pipeline_from_texts_to_labels():
    random = np.random.default_rng(0)
    vocabularies = [["goal", "team", "match", "today"], ["vote", "party", "law", "today"]]
    labels = [0, 1] * 20
    texts = [" ".join(random.choice(vocabularies[label], 8)) for label in labels]
    pipeline = make_pipeline(CountVectorizer(), PLSA(), LogisticRegression())
    search = GridSearchCV(pipeline, {"plsa__n_components": [1, 2]}, cv=2).fit(texts, labels)
    assert search.best_params_ == {"plsa__n_components": 2}
    assert list(search.predict(["a goal today", "the party vote"])) == [0, 1]


def test_weights_and_empty_rows_are_accepted(planted):
    X = np.vstack([0.3 * planted.to_array().T, np.zeros(planted.shape[0])])
    plsa = PLSA(4).fit(X)
    assert plsa.beta_ < 1
    np.testing.assert_allclose(plsa.transform(X).sum(axis=1), 1)
    np.testing.assert_allclose(plsa.transform(X[-1:]), plsa.transform(X)[-1:])


def test_with_nothing_to_hold_out_beta_is_1_and_there_is_no_score():
    plsa = PLSA(2).fit(np.eye(3))
    assert plsa.beta_ == 1
    with pytest.raises(ValueError, match="too few tokens"):
        plsa.score(np.eye(3))


@pytest.mark.parametrize("options", [{"beta": 0}, {"beta": "best"}, {"n_components": 0}])
def test_bad_parameters_are_named(options):
    with pytest.raises(ValueError, match=f"{next(iter(options))} is"):
        PLSA(**options).fit(np.eye(3))


def test_a_corpus_is_refused_with_the_cure(planted):
    with pytest.raises(ValueError, match=r"corpus\.counts\.T"):
        PLSA(4).fit(planted)
