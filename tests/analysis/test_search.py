import numpy as np
import pandas as pd
import pytest

import plsa_teach as pt
from benchmarks.retrieval import average_precision
from plsa_teach.messages import DataWarning

WORDS = ["car", "automobile", "rose"]
CORPUS = pt.Corpus([[3, 0, 0], [4, 1, 0], [0, 0, 2]], WORDS, ["both", "synonym", "flower"])
TWO_TOPICS = pt.Model([[0.5, 0], [0.5, 0], [0, 1]], [[1, 1, 0], [0, 0, 1]], WORDS)
ONE_TOPIC = pt.Model([[0.3], [0.5], [0.2]], [[1, 1, 1]], WORDS)


@pytest.mark.parametrize(
    ("models", "weight", "expected"),
    [
        (TWO_TOPICS, 1, [0.6, 0, 0]),
        (TWO_TOPICS, 0, [1, 1, 0]),
        (TWO_TOPICS, 0.5, [0.8, 0.5, 0]),
        ([TWO_TOPICS, ONE_TOPIC], 0.5, [0.8, 0.5, 0.25]),
    ],
)
def test_scores_by_hand(models, weight, expected):
    scores = pt.search_scores("car", CORPUS, models, weight=weight, idf=False)
    np.testing.assert_allclose(scores, [expected], atol=1e-9)


def test_bm25_by_hand():
    # Lengths are 7, 1 and 2, with mean 10/3. "automobile" is in two documents, "rose" in one.
    def damped(count, length):
        return count / (count + 1.2 * (0.25 + 0.75 * length * 0.3))

    automobile, rose = np.log(1 + 1.5 / 2.5), np.log(1 + 2.5 / 1.5)
    bm25 = np.array([automobile * damped(4, 7), automobile * damped(1, 1), rose * damped(2, 2)])
    scores = pt.search_scores("automobile rose", CORPUS, TWO_TOPICS, weight=1)
    np.testing.assert_allclose(scores[0], bm25 / bm25.max() * rose / (automobile + rose))
    np.testing.assert_allclose(pt.inverse_document_frequency(CORPUS), np.log([3, 1.5, 3]))


def test_a_word_of_one_document_brings_that_document_first():
    random = np.random.default_rng(0)
    common = np.kron(np.eye(3), np.ones((20, 30))) * random.poisson(3, (60, 90))
    common[:, ::2] += random.poisson(2, (60, 45))  # long documents that mix the topics
    corpus = pt.Corpus(np.vstack([common, np.eye(90)]))
    model = pt.fit(corpus, 3, beta=0.8).model
    scores = pt.search_scores(np.eye(150)[:, 60:], corpus, model)
    assert scores.argmax(axis=1).tolist() == list(range(90))


def test_a_document_is_found_without_the_query_s_word():
    assert list(pt.search("Car", CORPUS, TWO_TOPICS).index) == ["both", "synonym"]
    assert list(pt.search("car", CORPUS, TWO_TOPICS, n=1).index) == ["both"]


def test_queries_are_matched_by_word_and_unknown_words_are_reported():
    queries = pt.Corpus([[1, 0, 0], [0, 1, 0], [0, 1, 1]], ["rose", "car", "zebra"])
    with pytest.warns(DataWarning, match="zebra"):
        scores = pt.search_scores(queries, CORPUS, TWO_TOPICS, idf=False)
    np.testing.assert_allclose(scores, [[0, 0, 1], [0.8, 0.5, 0], [0, 0, 0]], atol=1e-9)


def test_a_query_is_counted_like_the_corpus():
    corpus = pt.count_words({"a": "Voters\nvoted", "b": "球队赢得比赛"}, stem=True)
    model = pt.fit(corpus, 2, restarts=1).model
    assert pt.search("voting", corpus, model).text.iloc[0] == "Voters voted"
    assert pt.search("比赛", corpus, model).index[0] == "b"
    with pytest.warns(DataWarning, match="zebra"):
        assert pt.search("zebra", corpus, model).empty
    with pytest.warns(DataWarning, match="zebra"):
        assert pt.search("zebra votes", corpus, model).index[0] == "a"


def test_an_empty_document_matches_nothing():
    corpus = pt.Corpus([[1, 0, 0], [0, 0, 0], [0, 0, 1]], WORDS)
    assert list(pt.search("car", corpus, TWO_TOPICS).index) == ["d1"]


@pytest.mark.parametrize(
    ("query", "models", "options", "message"),
    [
        ("car", [], {}, "models is empty"),
        ("car", TWO_TOPICS, {"weight": 2}, "weight is 2"),
        ("car", TWO_TOPICS, {"n": 0}, "n is 0"),
        (["car", "rose"], TWO_TOPICS, {}, "one query"),
        ("car", [TWO_TOPICS, pt.Model([[1], [0], [0]], [[1]], WORDS)], {}, "documents"),
    ],
)
def test_bad_arguments_are_refused(query, models, options, message):
    with pytest.raises(ValueError, match=message):
        pt.search(query, CORPUS, models, **options)


def test_the_benchmark_s_measure_by_hand():
    # Hits at ranks 1, 4 and 5 have precision 1, 2/4 and 3/5. Interpolation lifts 2/4 to 3/5.
    scores = np.array([[9, 8, 7, 6, 5, 4]])
    assert average_precision(scores, [[0, 3, 4]]) == pytest.approx(100 * (3 + 6 * 0.6) / 9)


def test_an_excerpt_is_shown_whole_and_as_typed():
    corpus = pt.count_words({"<i>": "<b>tax</b> of $5_a or $6" + ", too" * 20, "other": "rose"})
    page = pt.search("tax", corpus, pt.fit(corpus, 2, restarts=1).model)._repr_html_()
    assert "&lt;b&gt;tax&lt;/b&gt; of $5_a or $6" + ", too" * 20 in page
    assert "<i>" not in page
    assert "mathjax_ignore" in page


def test_every_word_of_a_table_can_be_searched_for():
    words = ["机器学习", "股票", "市场", "NASA", "2008", "name", "New York", "R&D"]
    corpus = pt.Corpus(np.eye(8), words)
    model = pt.Model(np.eye(8), np.eye(8), words)
    np.testing.assert_allclose(pt.search_scores(words, corpus, model), np.eye(8), atol=1e-9)
    assert list(pt.search("股票市场", corpus, model).index) == ["d2", "d3"]


@pytest.mark.parametrize("kind", [pd.Series, np.array, lambda texts: dict(enumerate(texts))])
def test_queries_in_any_collection(kind):
    scores = pt.search_scores(kind(["car", "rose"]), CORPUS, TWO_TOPICS, weight=1)
    np.testing.assert_allclose(scores, [[1, 0, 0], [0, 0, 1]])


def test_a_query_of_stop_words_says_why_it_finds_nothing():
    corpus = pt.count_words(["the owls", "the voles"])
    with pytest.warns(DataWarning, match="seen: the"):
        assert pt.search("the", corpus, pt.fit(corpus, 1).model).empty
