import re
from urllib.parse import unquote
from xml.etree import ElementTree

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from numpy.testing import assert_allclose
from scipy import sparse

import plsa_teach as pt
from plsa_teach.widgets import stepper
from plsa_teach.widgets.em_stepper.picture import stepper_picture
from plsa_teach.widgets.em_stepper.state import StepperState

CORPUS = pt.exercise_18_3()
TABLES = ["posterior", "W", "H"]


def picture(half_steps, corpus=CORPUS, K=3, step=None, **entry):
    state = StepperState(corpus, K, step=step)
    state.go_to(half_steps)
    state.choose(**entry)
    return BeautifulSoup(stepper_picture(state), "html.parser")


def model_after(iterations, corpus=CORPUS, K=3):
    model = pt.random_start(corpus, K)
    for _ in range(iterations):
        model = pt.em_step(corpus, model)
    return model


def cells(page, table):
    return [row.select("td") for row in page.select(f".plsa-{table} tr")[1:]]


def numbers(page, table):
    return [[float(cell.text.strip("▲▼")) for cell in row] for row in cells(page, table)]


def test_the_tables_and_the_likelihood_are_the_packages():
    page, model = picture(10), model_after(5)
    assert_allclose(numbers(page, "words"), model.word_given_topic, atol=0.005)
    assert_allclose(numbers(page, "documents"), model.topic_given_document, atol=0.005)
    assert page.select_one(".plsa-likelihood").text == f"−{-pt.log_likelihood(CORPUS, model):.3f}"


def test_each_bar_is_divided_as_the_posterior_is():
    page, posterior = picture(1), pt.e_step(CORPUS, model_after(0))
    for i, j in zip(*CORPUS.counts.nonzero(), strict=True):
        widths = re.findall(r"flex-grow:(\d+)", str(cells(page, "counts")[i][j]))
        visible = posterior[i, j][posterior[i, j] >= 0.005]
        assert_allclose(list(map(int, widths)), 100 * visible, atol=0.5)


@pytest.mark.parametrize(
    ("half_steps", "changed", "equations"),
    [(0, [], []), (3, ["counts"], ["18.11"]), (4, ["documents", "words"], ["18.12", "18.13"])],
)
def test_a_half_step_shows_its_equation_and_marks_what_it_changed(half_steps, changed, equations):
    page = picture(half_steps)
    marked = [
        name for name in ("counts", "documents", "words") if page.select(f".plsa-{name} .plsa-new")
    ]
    assert marked == changed
    assert re.findall(r"18\.\d+", page.select_one(".plsa-equation").text) == equations


def test_arrows_show_which_way_the_m_step_moved_each_entry():
    change = model_after(2).word_given_topic - model_after(1).word_given_topic
    arrows = [[cell.text[4:] for cell in row] for row in cells(picture(4), "words")]
    assert arrows == np.select([change >= 0.005, change <= -0.005], ["▲", "▼"], "").tolist()


@given(
    st.integers(1, 12),
    st.sampled_from(TABLES),
    st.tuples(st.integers(0, 10), st.integers(0, 8), st.integers(0, 2)),
)
def test_an_explanation_gives_the_packages_number_and_its_arithmetic_holds(half_steps, table, at):
    i, j, k = at
    page = picture(half_steps, kind=table, i=i, j=j, k=k)
    source = model_after((half_steps - 1) // 2)
    new = pt.em_step(CORPUS, source)
    expected = {
        "posterior": pt.e_step(CORPUS, source)[i, j, k],
        "W": new.word_given_topic[i, k],
        "H": new.topic_given_document[k, j],
    }[table]
    assert float(page.select_one(".plsa-result").text) == pytest.approx(expected, rel=0.006)
    written = page.select_one(".plsa-explanation br").next_sibling.split("=")[1]
    top, bottom = (
        sum(np.prod([float(x) for x in term.split("×")]) for term in side.strip(" ()").split(" + "))
        for side in written.split("/")
    )
    assert top / bottom == pytest.approx(expected, rel=0.02, abs=0.004)


def test_the_explanation_points_out_where_your_step_differs():
    def forgets_the_words(corpus, model):
        return model.word_given_topic, pt.em_step(corpus, model).topic_given_document

    assert "Your step gave" in picture(2, step=forgets_the_words, kind="W").text
    assert "Your step gave" not in picture(2, step=forgets_the_words, kind="H").text


def new_w_with_the_old_r(corpus, model):
    W, H = model.tables
    R = corpus.to_array() / (W @ H + 1e-300)
    W = W * (R @ H.T)
    W /= W.sum(axis=0)
    H = H * (W.T @ R)
    return W, H / H.sum(axis=0)


def test_a_wrong_step_is_named_by_its_worst_entry_and_never_converges():
    lab = stepper(CORPUS, 3, step=new_w_with_the_old_r)
    yours, right = new_w_with_the_old_r(CORPUS, model_after(0))[1], model_after(1).tables[1]
    k, j = np.unravel_index(abs(yours - right).argmax(), right.shape)
    verdict = f"P(z{k + 1} | T{j + 1}) = {yours[k, j]:.3f}, where EM gives {right[k, j]:.3f}"
    html = lab.use("M-step")["picture"]
    assert verdict in html and "your P(z | d) is wrong" in html and "your P(w | z)" not in html
    lab.state.converge()
    assert round(lab.state.likelihood, 3) == -50.122  # just what EM reaches
    assert "is wrong" in lab.html() and "Converged" not in lab.html()


@pytest.mark.filterwarnings("ignore::plsa_teach.messages.DataWarning")
def test_a_right_step_passes_in_float32_and_whatever_it_gives_an_empty_document():
    def step(corpus, model):
        W, H = (table.astype(np.float32) for table in pt.em_step(corpus, model).tables)
        H[:, 9] = 1 / 3
        return W, H

    lab = stepper(np.column_stack([CORPUS.to_array(), np.zeros(11)]), 3, step=step)
    lab.state.converge()
    assert "✓" in lab.html() and "Converged" in lab.html() and "⚠" not in lab.html()


def test_a_table_that_a_step_left_alone_is_not_marked_new():
    page = picture(2, step=lambda c, m: (m.word_given_topic, pt.em_step(c, m).tables[1]))
    assert page.select(".plsa-documents .plsa-new") and not page.select(".plsa-words .plsa-new")


@pytest.mark.parametrize("K", [3, 9], ids=["whole", "excerpt"])
def test_every_number_can_be_clicked_and_is_the_one_explained(K):
    lab = stepper(CORPUS, K)
    page = BeautifulSoup(lab.use("M-step")["picture"], "html.parser")
    shown = page.select(
        ".plsa-words tbody td, .plsa-documents tbody td, .plsa-headline [data-pick]"
    )
    assert len(shown) > 60 and all(cell["data-pick"] for cell in page.select("tbody td"))
    for cell in shown:
        html = lab.handle([{"pick": cell["data-pick"]}])["picture"]
        explained = re.search(r'plsa-result">(.*?)<', html)[1].replace("−", "-")
        written = re.search(r"-?\d+\.\d+", cell.get("title", cell.text).replace("−", "-"))[0]
        assert float(explained) == pytest.approx(float(written), abs=0.0056)


def test_a_click_on_a_part_of_a_bar_explains_that_topics_share():
    lab = stepper(CORPUS, 3)
    page = BeautifulSoup(lab.use("E-step")["picture"], "html.parser")
    last = cells(page, "counts")[8][5].select("div[data-pick]")[-1]
    assert "P(z3 | rich, T6) =" in lab.handle([{"pick": last["data-pick"]}])["picture"]


def test_a_fractional_count_and_named_topics_show_as_given():
    start = pt.random_start([[12.5, 1], [2, 3]], 2).named(["sport", "<i>"])
    page = BeautifulSoup(stepper([[12.5, 1], [2, 3]], start=start).html(), "html.parser")
    assert cells(page, "counts")[0][0].b.text == "12.5"
    assert [cell.text for cell in page.select(".plsa-words thead th")] == ["■sport", "■<i>"]


def test_labels_appear_as_typed():
    words, documents = ["<img src=x>", "$a_b$", 'R&"D', "概率"], ["T1", "<b>T2</b>"]
    page = picture(1, pt.Corpus([[2, 0], [1, 1], [0, 3], [1, 1]], words, documents), 2, i=0, j=1)
    assert [cell.text for cell in page.select(".plsa-counts th")] == documents + words
    assert "P(z1 | <img src=x>, <b>T2</b>)" in page.select_one(".plsa-explanation").text
    assert len(page.select("img")) == 1


def test_a_large_corpus_shows_top_words_and_always_the_chosen_entry():
    # Its dense posterior would hold 1.2 billion numbers.
    corpus = pt.Corpus(sparse.random_array((20_000, 2_000), density=0.001, rng=0).ceil())
    i = int(corpus.counts[:, [1500]].indices[0])
    page, model = picture(4, corpus, 30, i=i, j=1500, k=29), model_after(2, corpus, 30)
    top = model.top_words(5)
    assert [[cell.text for cell in row] for row in cells(page, "words")] == [*top[:23], top[29]]
    assert {"d1501", f"w{i + 1}"} <= {cell.text for cell in page.select(".plsa-counts th")}
    shown = float(page.select_one(".plsa-result").text)
    assert shown == pytest.approx(model.word_given_topic[i, 29], rel=0.006)


@pytest.mark.filterwarnings("ignore::plsa_teach.messages.DataWarning")
@pytest.mark.filterwarnings("error::RuntimeWarning")
@given(
    arrays(int, st.tuples(st.integers(1, 4), st.integers(1, 4)), elements=st.integers(0, 3)).filter(
        np.any
    ),
    st.sampled_from([1e-12, 1, 1e18]),
    st.sampled_from([1, 2, 9]),
    st.sampled_from([0, 1, 2, 3, 61, 62]),
)
def test_awkward_corpora_draw_properly(counts, scale, K, half_steps):
    for table in [*TABLES, "L", "bound"]:
        page = picture(half_steps, counts * scale, K, kind=table, i=0, j=0)
        svg = unquote(page.img["src"].partition(",")[2])
        assert ElementTree.fromstring(svg).tag.endswith("svg")
        assert page.img["alt"]
        assert not re.search(r"\b(nan|inf)\b|Your step", page.text + svg)
