import json
import pickle
from collections import Counter

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import plsa_teach as pt
from plsa_teach.messages import DataWarning
from plsa_teach.text import counting
from plsa_teach.text.counting import word_spans
from plsa_teach.text.rules import Rules

pytestmark = pytest.mark.filterwarnings("error")

TEXTS = ["Owls hunt the voles", "The owls hunt owls in 1999", "Foxes hunt"]


def bag(text, **options):
    corpus = pt.count_words([text], **options)
    return dict(zip(corpus.words, corpus.to_array()[:, 0], strict=True))


def test_counts_and_report():
    corpus = pt.count_words(TEXTS)
    assert corpus.words == ("foxes", "hunt", "owls", "voles")
    assert corpus.to_array().tolist() == [[0, 0, 1], [1, 1, 1], [1, 2, 0], [1, 0, 0]]
    assert corpus.dropped.to_frame().to_numpy().tolist() == [[2, 3, "the, in"], [1, 1, "1999"]]
    assert (corpus.dropped.why("The"), corpus.dropped.why("owls")) == ("stop_word", None)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Café CAFÉ cafe\u0301 café’s 'café' ｃａｆé", {"café": 6}),
        ("We don't, they’ve, I'm o'clock", {"o'clock": 1}),
        ("well-known_fact\u00a0hy\u00adphen 5G", {"known": 1, "fact": 1, "hyphen": 1, "5g": 1}),
        ("the interest on the bill", {"interest": 1, "bill": 1}),
        ("马 吃 草", {"马": 1, "吃": 1, "草": 1}),
        ("我们已经进行了实验，没有错误。", {"实验": 1, "错误": 1}),
        ("用Python3分析café的‘数据’", {"python3": 1, "分析": 1, "café": 1, "数据": 1}),
        ("A股和a股和Ａ股", {"a股": 3}),
    ],
)
def test_what_a_word_is(text, expected):
    assert bag(text) == expected


@pytest.mark.parametrize(
    "options, words, reason",
    [
        ({"min_documents": 2}, ("hunt", "owls"), "rare"),
        ({"max_share": 2 / 3}, ("foxes", "owls", "voles"), "common"),
        ({"max_words": 3}, ("foxes", "hunt", "owls"), "max_words"),
        ({"max_share": 0.9, "max_words": 2}, ("foxes", "owls"), "max_words"),
        ({"extra_stop_words": ["HUNT"]}, ("foxes", "owls", "voles"), "stop_word"),
        ({"stop_words": "hunt, owls"}, ("foxes", "in", "the", "voles"), "stop_word"),
        ({"keep_numbers": True}, ("1999", "foxes", "hunt", "owls", "voles"), "stop_word"),
        ({"stem": True}, ("fox", "hunt", "owl", "vole"), "number"),
    ],
)
def test_options_account_for_every_token(options, words, reason):
    corpus = pt.count_words(TEXTS, **options)
    assert corpus.words == words
    assert corpus.dropped.by_reason[reason]
    assert corpus.total + corpus.dropped.total == 12


def test_own_tokenizer():
    assert bag("New York/C++/the/ /new york", tokenizer=lambda t: t.split("/")) == {
        "new york": 2,
        "c++": 1,
    }
    corpus = pt.count_words(["<b>x</b> $a$"], tokenizer=str.split, max_words=1)
    assert "&lt;b&gt;" in corpus.dropped._repr_html_()


def test_new_texts_are_counted_by_the_same_rules():
    corpus = pickle.loads(pickle.dumps(pt.count_words(TEXTS, stem=True)))
    query = corpus.count("An OWL hunting, hunted by zebras")
    assert query.words == corpus.words
    assert query.to_array().ravel().tolist() == [0, 2, 1, 0]
    assert query.dropped.by_reason["unknown"] == {"zebra": 1}
    with pytest.warns(DataWarning):
        assert corpus.count(["zebras"]).total == 0


def test_a_document_of_stop_words_is_named_and_can_be_fitted():
    with pytest.warns(DataWarning, match="empty: second"):
        corpus = pt.count_words({"first": TEXTS[0], "second": "to be or not", "third": TEXTS[2]})
    with pytest.warns(DataWarning):
        assert np.isfinite(pt.fit(corpus, 2).model.topic_given_document).all()


def test_a_series_keeps_its_labels():
    corpus = pt.count_words(pd.Series(TEXTS, index=[7, 8, 9]))
    assert (corpus.documents, corpus.texts) == (("7", "8", "9"), tuple(TEXTS))


@pytest.mark.parametrize(
    "texts, options, message",
    [
        ("essays/", {}, "read_texts"),
        ([], {}, "no texts"),
        (["owls", None], {}, "Text 2 is None"),
        (pd.DataFrame({"text": TEXTS}), {}, "one column"),
        (["the of", "!"], {}, "(?s)no word left.*the, of|of, the"),
        ([""], {}, "no word left"),
        (TEXTS, {"min_documents": 4}, "too few documents"),
        (TEXTS, {"min_documents": 0.1}, "min_documents"),
        (TEXTS, {"max_share": 90}, "max_share"),
        (TEXTS, {"tokenizer": str.lower}, "list of strings"),
    ],
)
def test_errors(texts, options, message):
    with pytest.raises(ValueError, match=message):
        pt.count_words(texts, **options)


def test_size_limit(monkeypatch):
    monkeypatch.setattr(counting, "MAX_CHARACTERS", 20)
    with pytest.raises(ValueError, match="limit of 20"):
        pt.count_words(TEXTS)


def marked(text, corpus):
    return [(text[start:end], corpus.words[i]) for start, end, i in word_spans(text, corpus)]


def test_spans():
    text = "The Voters’ votes, 投票的人"
    assert marked(text, pt.count_words([text], stem=True)) == [
        ("Voters", "voter"),
        ("votes", "vote"),
        ("投票", "投票"),
    ]
    lowering = pt.count_words(["Owl owl"], tokenizer=lambda text: text.lower().split())
    assert word_spans("Owl owl", lowering) == [(0, 3, 0), (4, 7, 0)]
    assert marked("the OWL flew", pt.Corpus([[1], [1]], ["Owl", "the"])) == [
        ("the", "the"),
        ("OWL", "Owl"),
    ]


@given(st.text("abİßé\u0301'’. \n-@[]1市场股票的們Ａ😀", max_size=40), st.booleans())
def test_spans_mark_exactly_what_was_counted(text, stem):
    text += " owl"
    found = Counter(word for _, word in marked(text, pt.count_words([text], stem=stem)))
    assert found == bag(text, stem=stem)


def test_stop_words_as_other_tools_take_them(tmp_path):
    assert bag("the owls", stop_words="english") == {"owls": 1}
    path = tmp_path / "stop.txt"
    path.write_text("我们\r\n已经\r\n猫\r\nOwls\r\n", encoding="gbk")
    for words in (path, str(path), pt.read_texts(path)):
        assert bag("the owls 猫 狗", stop_words=words) == {"the": 1, "狗": 1}
    with pytest.raises(FileNotFoundError, match="missing"):
        bag("owls", stop_words="missing.txt")
    with pytest.raises(ValueError, match="stop_words must be a list"):
        bag("owls", stop_words=False)


@pytest.mark.parametrize("word", ["economy", "economies", "economi"])
def test_an_extra_stop_word_takes_its_whole_stem(word):
    assert bag("economy economies votes", stem=True, extra_stop_words=[word]) == {"vote": 1}


def test_terms_stay_whole():
    text = "NEW\nYork, New Yorkers 用C++做机器学习"
    terms = ["New York", "C++", "机器学习", "机器"]
    expected = {"new york": 1, "new": 1, "yorkers": 1, "c++": 1, "机器学习": 1}
    assert bag(text, terms=terms, stop_words="用 做") == expected
    corpus = pickle.loads(pickle.dumps(pt.count_words([text], terms=terms)))
    assert corpus.count("new york").total == 1
    assert word_spans(text, corpus)[0] == (0, 8, corpus.words.index("new york"))


def test_a_stop_word_that_is_split_is_reported():
    with pytest.warns(DataWarning, match="机器学习.*terms="):
        bag("机器学习 owls", extra_stop_words=["机器学习"])
    assert bag("机器学习 owls", extra_stop_words=["机器学习"], terms=["机器学习"]) == {"owls": 1}


@pytest.mark.parametrize("options", [{"tokenizer": "jieba"}, {"tokenizer": list, "terms": ["a"]}])
def test_a_tokenizer_that_cannot_be_used(options):
    with pytest.raises(ValueError, match="Give tokenizer a function"):
        bag("owls", **options)


def test_links_and_html_are_dropped_and_reported():
    text = 'owls<br />voles &amp; <a href="x.htm">foxes</a> http://t.cn/Ab1森林 www.owl.org<p>mice'
    assert set(bag(text)) == {"owls", "voles", "foxes", "森林", "mice"}
    assert pt.count_words([text]).dropped.by_reason["markup"].total() == 7
    assert set(bag("awww.cute if cost<price and profit>loss")) == {
        *["awww", "cute", "cost", "price", "profit", "loss"]
    }


def test_split_words_serves_scikit_learn():
    from sklearn.feature_extraction.text import CountVectorizer

    texts = [*TEXTS, "狐狸在森林里寻找食物"]
    vectorizer = pickle.loads(pickle.dumps(CountVectorizer(analyzer=pt.split_words).fit(texts)))
    assert pt.split_words(TEXTS[1]) == ["owls", "hunt", "owls"]
    assert (vectorizer.transform(texts).toarray() == pt.count_words(texts).to_array().T).all()


def test_traditional_chinese_is_cut_and_stopped_as_simplified_and_shown_as_typed():
    assert list(bag("我们没有在图书馆里看着这个问题的答案")) == ["图书馆", "看着", "答案", "问题"]
    assert list(bag("我們沒有在圖書館裡看著這個問題的答案\ud83d")) == [
        "問題",
        "圖書館",
        "看著",
        "答案",
    ]
    assert bag("問題 答案", extra_stop_words=["问题"]) == {"答案": 1}


@pytest.mark.parametrize(
    "text, words",
    [
        ("renew-\nable renew- \r\n  able", {"renewable"}),
        ("Anglo-\nSaxon owls -\nvoles", {"anglo", "saxon", "owls", "voles"}),
        ("发展经\n济和教\r\n育", {"发展", "经济", "教育"}),
        ("马\n\n路", {"马", "路"}),
    ],
)
def test_words_broken_by_a_line_end_are_joined(text, words):
    assert set(bag(text)) == words


def test_a_joined_word_is_marked_across_its_line_end():
    text = "renew-\nable 发展\n量子退\n火 power"
    corpus = pt.count_words([text], terms=["量子退火"])
    assert [typed for typed, _ in marked(text, corpus)] == [
        *["renew-\nable", "发展", "量子退\n火", "power"]
    ]


def test_handles_and_stickers_go_as_links_do():
    text = "@小熊爱喝茶:地铁[doge][笑哭] @sample_user train li.wu@example.org [owls](a) [2]"
    corpus = pt.count_words([text])
    assert corpus.words == ("owls", "train", "地铁")
    assert set(corpus.dropped.by_reason["markup"]) == {
        *["@小熊爱喝茶", "[doge]", "[笑哭]", "@sample_user", "li.wu@example.org"]
    }


@pytest.mark.parametrize(
    "entries", ["量子退火 5 n", "量子退火\t12", "量子退火 nz\n云计算 5\nQPU 3 nz", "量子退火"]
)
def test_a_user_dictionary_of_jiebas(save, entries):
    assert bag("量子退火", terms=save("terms.txt", entries, "gbk")) == {"量子退火": 1}


def test_terms_that_only_resemble_jiebas_entries(save):
    terms = save("terms.txt", "Windows 10\nnew york\n量子退火")
    assert set(bag("Windows 10 in New York", terms=terms)) == {"windows 10", "new york"}


def test_a_stop_list_of_punctuation_in_gbk(save):
    assert bag("猫的狗", stop_words=save("stop.txt", "，\n。\n！\n的\n", "gbk")) == {
        "猫": 1,
        "狗": 1,
    }


@pytest.mark.parametrize(
    "options",
    [
        {
            "stem": True,
            "terms": ["New York"],
            "extra_stop_words": ["hunting"],
            "keep_numbers": True,
        },
        {"tokenizer": str.split, "stop_words": []},
    ],
)
def test_rules_survive_json(options):
    text = "Owls hunted in New York in 1999 @owl 我們"
    rules = pt.count_words([text], **options).rules
    loaded = Rules.from_dict(json.loads(json.dumps(rules.to_dict())))
    assert loaded.words(text) == rules.words(text) != Rules().words(text)
    for damage in ({"version": 99}, {"terms": [1]}, {"stem": None}):
        with pytest.raises(ValueError, match="damaged, or need a newer"):
            Rules.from_dict(rules.to_dict() | damage)


def test_an_analyzer_pickled_with_version_1_keeps_its_words():
    analyzer = pickle.loads(b"cplsa_teach.text.counting\nsplit_words\n.")
    assert analyzer("@owl renew-\nable [doge] 我們") == ["owl", "renew", "able", "doge", "我們"]


def test_a_model_knows_the_texts_it_was_fitted_to():
    corpus = pt.count_words(TEXTS)
    model = pt.fit(corpus, 1).model
    assert pt.perplexity(pt.count_words(TEXTS), model) == pt.perplexity(corpus, model)
    with pytest.raises(ValueError, match="fold_in"):
        pt.perplexity(corpus.count(TEXTS[::-1]), model)
