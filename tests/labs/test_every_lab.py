import json

import pytest
from lab_pictures import MARKUP, page

import plsa_teach as pt
from plsa_teach import widgets

CORPUS = pt.Corpus([[2, 0], [1, 1], [0, 3]], MARKUP, ["T1", "<b>T2</b>"])
LABELLED = {
    "multinomial": lambda: widgets.multinomial_lab(words=MARKUP),
    "simplex": lambda: widgets.simplex_lab(CORPUS),
    "restarts": lambda: widgets.restarts_lab(CORPUS, 2, runs=3),
    "topics": lambda: widgets.topic_browser(CORPUS, pt.random_start(CORPUS, 2)),
}
LABS = {**LABELLED, "bound": widgets.bound_lab}


@pytest.mark.parametrize("name", LABELLED)
def test_labels_appear_as_typed(name):
    html = LABELLED[name]().html()
    assert all(word in page(html).text for word in MARKUP)
    assert not page(html).select("img[src=x]") and "<b>T2" not in html


@pytest.mark.parametrize("name", LABS)
def test_every_image_is_described_and_every_view_is_json(name):
    lab = LABS[name]()
    picture = json.loads(json.dumps(lab.view()))["picture"]
    assert not lab.error
    assert all(len(image["alt"]) > 20 for image in page(picture).select("img"))
