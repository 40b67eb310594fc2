import re
from html import unescape

import numpy as np

import plsa_teach as pt


def cells(html):
    found = re.findall(r"<t[hd][ >].*?</t[hd]>", html)
    return [unescape(re.sub("<[^>]*>", "", cell)) for cell in found]


def test_labels_show_as_typed():
    corpus = pt.Corpus([[2], [1]], ["<img src=x>", "$a_b$"], ["R&D"])
    assert cells(corpus._repr_html_()) == ["", "R&D", "<img src=x>", "2", "$a_b$", "1"]
    html = pt.fit(corpus, 1).model._repr_html_()
    assert cells(html) == [
        "",
        "z1",
        "<img src=x>",
        "0.67",
        "$a_b$",
        "0.33",
        "",
        "R&D",
        "z1",
        "1.00",
    ]
    assert ">$a_b$<" not in html  # MathJax would take it


def test_large_tables_are_cut_to_what_matters():
    counts = np.ones((3000, 500))
    counts[2500] = 1000
    corpus = pt.Corpus(counts)
    model = pt.em_step(corpus, pt.random_start(corpus, 30))
    for html in (corpus._repr_html_(), model._repr_html_()):
        assert len(html) < 60_000
        assert "w2501" in html
        assert "12 of 500 documents" in html
