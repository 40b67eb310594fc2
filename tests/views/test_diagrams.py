import re
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pytest

import plsa_teach as pt
from plsa_teach.views import diagrams, triangle
from plsa_teach.views.canvas import INK


def drawn(diagram, tag):
    source = re.search(r'src="data:[^,]*,([^"]*)"', diagram._repr_html_())[1]
    return ElementTree.fromstring(unquote(source)).findall(f".//{{*}}{tag}")


def labels(diagram):
    return [element.text for element in drawn(diagram, "text")]


@pytest.mark.parametrize(
    ("draw", "present", "absent"),
    [
        (diagrams.generative_model, "P(z | d)", "P(d | z)"),
        (diagrams.cooccurrence_model, "P(d | z)", "P(z | d)"),
        (diagrams.matrix_form, "P(d | z)", "P(z | d)"),
        (diagrams.broadcasting, "M × 1 × K", "K × N"),
        (diagrams.posterior_block, "N × K", "K × N"),
    ],
)
def test_fixed_diagrams_are_valid_svg_with_the_right_tables(draw, present, absent):
    assert present in labels(draw())
    assert absent not in labels(draw())
    assert re.search(r'alt="[^"]{20,}"', draw().html)


def test_links_are_thicker_for_larger_probabilities_and_absent_for_zero():
    lines = drawn(diagrams.topic_links(pt.Model([[0.75], [0.25], [0]], [[1]])), "polyline")
    _, likely, unlikely = (float(line.get("stroke-width")) for line in lines)
    assert likely > 2 * unlikely


def test_labels_stay_text():
    words = ["<b>&", "话题"]
    assert set(words) < set(labels(diagrams.topic_links(pt.Model(np.eye(2), np.eye(2), words))))
    html = diagrams.coloured_tokens({"<i>": [(1, "<script>")]}).html
    assert "&lt;script&gt;<sub>z2</sub>" in html
    assert "<i>" not in html


def test_the_tree_marks_as_many_paths_as_the_binomial_coefficient():
    leaves = drawn(diagrams.outcome_tree(4, 2, ("H", "T")), "text")
    marked = [leaf.text for leaf in leaves if leaf.text[0] in "HT" and leaf.get("fill") == INK]
    assert len(set(marked)) == 6
    assert all(sequence.count("H") == 2 for sequence in marked)


def test_the_ways_to_a_word_are_multiplied_and_added():
    model = pt.Model([[0.6, 0.1], [0.4, 0.9]], [[1, 0.25], [0, 0.75]])
    shown = labels(diagrams.ways_to_a_word(model, "w1", "d2"))
    assert {"0.25 × 0.6 = 0.15", "0.75 × 0.1 = 0.075", "P(w | d) = 0.225"} < set(shown)
    with pytest.raises(ValueError, match="one of the model's words"):
        diagrams.ways_to_a_word(model, "d2", "w1")


def test_the_bottleneck_draws_a_line_for_each_table_entry():
    diagram = diagrams.bottleneck(5, 4, 2)
    assert len(drawn(diagram, "polyline")) == 20 + 18
    assert {"MN = 20", "NK + MK = 18"} < set(labels(diagram))


def test_pictures_too_large_to_read_are_refused():
    with pytest.raises(ValueError, match="top_words"):
        diagrams.topic_links(pt.random_start(np.ones((31, 2)), 2))
    with pytest.raises(ValueError, match="draws"):
        diagrams.outcome_tree(40, 2, ("H", "T"))
    with pytest.raises(ValueError, match="30"):
        diagrams.bottleneck(10_000, 10_000, 20)


def test_topics_go_by_their_names():
    model = pt.Model(np.eye(3)[:, :2], np.eye(2)).named(["<体育>", "politics " * 40])
    pictures = diagrams.topic_links(model), diagrams.ways_to_a_word(model, "w1", "d1")
    for picture in (*pictures, triangle.topic_simplex(model)):
        assert "<体育>" in labels(picture) and "z1" not in labels(picture)
        assert any(label.startswith("politics") and len(label) < 25 for label in labels(picture))
    assert model._repr_html_().count(">&lt;体育&gt;<") == 2
