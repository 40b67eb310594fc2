import re

import numpy as np
import pytest
from lab_pictures import page, rows

import plsa_teach as pt
from plsa_teach.widgets import topic_browser
from plsa_teach.widgets.topics.lab import column_called

TEXTS = {
    "match": "The team: goals, <b>goal</b> & $a_b$!",
    "poll": "Voting, votes and a vote by the team",
    "news": "团队 team vote",
}
WORDS = ["goal", "team", "vote"]
TOPICS = [[0.4, 0.0], [0.6, 0.5], [0.0, 0.5]]
MIXTURES = [[0.9, 0.0, 0.25], [0.1, 1.0, 0.75]]


def browser_of(beta=1.0):
    corpus = pt.count_words(TEXTS, stem=True, max_words=3)
    return topic_browser(corpus, pt.Model(TOPICS, MIXTURES, WORDS, TEXTS, beta))


def coloured(lab):
    return [(word.text, word["title"]) for word in page(lab.html()).select(".plsa-word")]


def test_topics_come_by_size_and_keep_their_numbers():
    # z1 has 0.9 × 3 + 0.25 × 2 of the 9 tokens.
    assert [(share, words[:2]) for share, _, words in rows(browser_of(), "topics")] == [
        ("64.4%", "z2"),
        ("35.6%", "z1"),
    ]


def test_the_relevance_slider_sinks_the_common_word():
    lab = browser_of()
    lab.use("Topic", 0)
    for weight, expected in ((1, ["team", "goal"]), (0, ["goal", "team"])):
        lab.use("Relevance λ", weight)
        assert [row[0] for row in rows(lab, "words")] == expected


@pytest.mark.parametrize(("beta", "share"), [(1, "0.92"), (0.5, "0.77")])
def test_words_are_coloured_by_their_posterior_and_the_text_is_as_typed(beta, share):
    lab = browser_of(beta)
    lab.use("Topic", 0)
    assert coloured(lab) == [
        ("team1", f"P(z1 | w, d) = {share}"),  # 0.54^β / (0.54^β + 0.05^β)
        ("goals1", "P(z1 | w, d) = 1.00"),
        ("goal1", "P(z1 | w, d) = 1.00"),
    ]
    assert page(lab.html()).select_one(".plsa-text").text.replace("1", "") == TEXTS["match"]


def test_one_word_takes_its_topic_from_the_document():
    lab = browser_of()
    for name, expected in (("match", "team1"), (" 3 ", "team2")):
        lab.use("Any document", name)
        assert expected in dict(coloured(lab))
    lab.use("Any document", "4")
    assert "No document is called '4'" in lab.error
    assert lab.document == 2


ROWS = ("第 2 行", "第 37 行", "第 38 行")


@pytest.mark.parametrize(
    ("names", "typed", "column"),
    [
        *((ROWS, typed, 1) for typed in ("37", " 37 ", "３７", "第37行", "第 37 行")),
        (ROWS, "2", 0),
        (("part 2, row 1", "part 1, row 2"), "2", 1),
        (("010 b.txt", "001 a.txt"), "1", 1),
        (("a b", "ab"), "ab", 1),
        (("essay", "report 2020", "poem"), "3", 2),
    ],
)
def test_a_typed_number_is_looked_for_in_the_names(names, typed, column):
    assert column_called(typed, names) == column


@pytest.mark.parametrize(
    ("names", "typed", "message"),
    [
        (ROWS, "3", "No document is called '3'"),
        (ROWS, "", "No document"),
        (("a 7", "b 7", "c 8"), "7", "could be a 7, b 7"),
    ],
)
def test_a_number_that_names_no_one_document_opens_none(names, typed, message):
    with pytest.raises(ValueError, match=message):
        column_called(typed, names)


def test_typical_documents_are_distinct_and_have_the_topic():
    model = pt.Model(np.eye(3), [[1, 1, 0.8, 0], [0, 0, 0.2, 1], [0, 0, 0, 0]])
    lab = topic_browser([[5, 5, 4, 0], [0, 0, 1, 5], [0, 0, 0, 0]], model)
    assert [row[1].split()[0] for row in rows(lab, "typical")] == ["d1", "d3"]
    assert "No document has" in lab.use("Topic", 2)["picture"] and not lab.error


def test_topics_go_by_their_names():
    plain, names = browser_of(), ['<i>"体育" $a$', "politics " * 40]
    lab = topic_browser(plain.corpus, plain.model.named(names))
    view = lab.use("Topic", 0)
    assert names[0] in dict(view["controls"][0][0]["options"])[0]
    assert coloured(lab)[0] == ("team1", f"P({names[0]} | w, d) = 0.92")
    shown = page(view["picture"])
    assert not shown.select("i") and not re.search(r"z\d", shown.text)
    assert names[0] in shown.text and "politics politics p…" in shown.text


def test_a_long_document_is_more_typical_than_a_single_word():
    model = pt.Model([[1, 0], [0, 1]], [[1, 0.95, 0], [0, 0.05, 1]])
    lab = topic_browser([[1, 38, 0], [0, 2, 20]], model)
    assert [row[1].split()[0] for row in rows(lab, "typical")] == ["d2", "d1"]
    assert page(lab.html()).select_one(".plsa-text").text.split() == ["w11", "×38", "w22", "×2"]


def test_another_vocabulary_is_matched_by_word():
    corpus = pt.count_words(["ball vote goal team"])
    model = pt.Model(
        [[0, 0.5], [1, 0], [0, 0.5], [0, 0]], [[0.5], [0.5]], ["vote", "goal", "x", "team"]
    )
    with pytest.warns(UserWarning, match="ball"):
        lab = topic_browser(corpus, model)
    assert list(dict(coloured(lab))) == ["vote2", "goal1"]


def test_every_topic_of_a_large_model_can_be_reached_in_a_small_picture():
    counts = np.random.default_rng(0).poisson(2, (400, 60))
    counts[:, 7] = 0
    lab = topic_browser(counts, pt.random_start(counts, 50))
    for k in (lab.by_size[10], lab.by_size[-1]):
        lab.use("Topic", k)
        assert f"z{k + 1}" in [row[2].split()[0] for row in rows(lab, "topics")]
    lab.use("Typical document", len(lab.typical))
    assert rows(lab, "typical")[-1][1].split()[0] == f"d{lab.document + 1}"
    assert len(coloured(lab)) == 200
    lab.use("Any document", "d8")
    assert "This document is empty." in lab.html()


def test_a_long_text_is_cut_between_words_and_says_so():
    corpus = pt.count_words(["x" * 2995 + " goalkeeper goal"])
    lab = topic_browser(corpus, pt.random_start(corpus, 1))
    assert "first 2,996 of 3,011 characters" in lab.html()
    assert len(coloured(lab)) == 1


@pytest.mark.parametrize(
    ("texts", "message"),
    [(["one"], "3 strings"), ("abc", "3 strings"), ({"match": "goal"}, "no text for poll, news")],
)
def test_texts_that_are_not_the_documents_are_refused(texts, message):
    lab = browser_of()
    with pytest.raises(ValueError, match=message):
        topic_browser(lab.corpus, lab.model, texts)


def test_a_trace_of_a_word_is_not_listed():
    lab = topic_browser([[3, 0], [0, 1]], pt.Model([[1, 1e-40], [1e-40, 1]], np.eye(2)))
    assert [row[0] for row in rows(lab, "words")] == ["w1"]
