from math import log, sqrt

import numpy as np
import pandas as pd
import pytest

import plsa_teach as pt
from plsa_teach.analysis.hot_words import relevance, relevant_rows

# "said" is half of every document and of both topics.
WORDS = ["said", "goal", "team", "vote", "law"]
CORPUS = pt.Corpus([[4, 4, 8], [3, 0, 3], [1, 0, 1], [0, 3, 3], [0, 1, 1]], WORDS, "abc")
W = np.array([[4, 4], [3, 0], [1, 0], [0, 3], [0, 1]]) / 8
MODEL = pt.Model(W, [[1, 0, 0.5], [0, 1, 0.5]], WORDS, "abc")


def test_a_word_common_everywhere_comes_last():
    table = pt.hot_words(CORPUS, MODEL, topic="z2")
    assert list(table.index) == ["vote", "law", "said"]
    assert table.loc["vote"].tolist() == pytest.approx([6, 3 / 8, 3 / 16, sqrt(3 / 8) * log(2)])
    assert table.loc["said", "score"] == pytest.approx(0)


def test_a_document_blends_its_counts_with_the_model_and_shows_only_its_own_words():
    blurred = pt.Model(W, np.full((2, 3), 0.5), WORDS, "abc")
    table = pt.hot_words(CORPUS, blurred, document="a")
    assert list(table.index) == ["goal", "team", "said"]
    assert table.loc["goal"].tolist() == pytest.approx([3, 3 / 16, 3 / 16, sqrt(3 / 8) * log(1.5)])


@pytest.mark.parametrize("documents", [["a", "c"], np.array([True, False, True])])
def test_a_group_weighs_its_documents_by_length(documents):
    table = pt.hot_words(CORPUS, MODEL, documents=documents, n=1)
    assert table.loc["goal"].tolist() == pytest.approx([6, 1 / 4, 3 / 16, log(4 / 3) / 2])


def test_table_of_topics():
    table = pt.hot_word_table(CORPUS, MODEL, n=2)
    assert table.T.to_dict("list") == {"z1": ["goal", "team"], "z2": ["vote", "law"]}


@pytest.mark.parametrize(
    "groups",
    [
        ["old", "new", None],
        {"b": "new", "a": "old"},
        pd.Series(["old", "new", None]),
        pd.Series({"c": None, "b": "new", "a": "old"}),
        pd.Series({"b": "new", "a": "old"}),
    ],
)
def test_table_of_groups(groups):
    table = pt.hot_word_table(CORPUS, MODEL, groups, n=1)
    assert list(table[1].items()) == [("old", "goal"), ("new", "vote")]


def test_when_nothing_stands_out_frequent_words_lead():
    table = pt.hot_words(CORPUS, MODEL, documents=["a", "b", "c"])
    assert list(table.index) == ["said", "goal", "vote", "team", "law"]


def test_words_are_matched_by_label():
    reversed_corpus = CORPUS.to_frame().iloc[::-1]
    assert pt.hot_words(reversed_corpus, MODEL, document="b").index[0] == "vote"


def test_an_empty_document_has_no_hot_words():
    model = pt.Model([[1.0]], [[1.0, 1.0]])
    assert pt.hot_words([[2, 0]], model, document="d2").empty
    assert pt.hot_word_table([[2, 0]], model, ["x", "y"])[1].tolist() == ["w1", ""]


@pytest.mark.parametrize(
    "options, message",
    [
        ({}, "Give one of"),
        ({"topic": 0}, "z1, z2"),
        ({"document": "e"}, "No document is called e"),
        ({"documents": [True]}, "each of the 3"),
        ({"documents": []}, "no document"),
        ({"topic": "z1", "n": 0}, "n is 0"),
    ],
)
def test_errors(options, message):
    with pytest.raises(ValueError, match=message):
        pt.hot_words(CORPUS, MODEL, **options)


def test_relevance():
    totals = CORPUS.counts.sum(axis=1)
    assert relevance(W, totals)[1, 0] == pytest.approx(0.6 * log(3 / 8) + 0.4 * log(2))
    assert relevant_rows(W[:, 0], totals, weight=1).tolist() == [0, 1, 2]
    assert relevant_rows(W[:, 0], totals, weight=0).tolist() == [1, 2, 0]


def test_labels_are_shown_as_typed():
    model = pt.Model([[0.5], [0.5]], [[1.0]], ["<b>", "$a_b$"])
    corpus = pt.Corpus([[1], [1]], model.words)
    for table in (
        pt.hot_words(corpus, model, topic="z1").round(2),
        pt.hot_word_table(corpus, model),
    ):
        html = table._repr_html_()
        assert "&lt;b&gt;" in html
        assert html.index("mathjax_ignore") < html.index("$a_b$")


@pytest.mark.parametrize("kind", [dict, pd.Series])
def test_marks_keyed_by_name_are_matched_by_name(kind):
    marks = kind({"c": False, "b": False, "a": True})
    assert list(pt.hot_words(CORPUS, MODEL, documents=marks).index) == ["goal", "team", "said"]


def test_a_new_text_is_compared_with_the_collection():
    corpus = pt.count_words(["said said goal", "said said vote"])
    new = corpus.count("said said goal")
    table = pt.hot_words(new, pt.fold_in(new, pt.fit(corpus, 1).model), document="d1")
    assert table["P(w)"].to_dict() == pytest.approx({"goal": 1 / 6, "said": 2 / 3})
    assert table["score"].tolist() == pytest.approx([sqrt(1 / 3) * log(1.5), 0])
