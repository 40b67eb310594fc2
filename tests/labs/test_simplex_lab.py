from itertools import pairwise

import numpy as np
import pytest
from lab_pictures import drawn, rows, shown

import plsa_teach as pt
from plsa_teach.widgets import simplex_lab
from plsa_teach.widgets.labs import simplex


@pytest.mark.parametrize(("K", "seed"), [(1, 0), (2, 0), (3, 5), (4, 1)])
def test_the_steps_are_those_of_the_books_loops(K, seed):
    lab = simplex_lab(n_topics=K, random_state=seed)
    lab.use("Iteration", 2)
    lab.use("Step")
    W, H = pt.em_for_plsa(lab.corpus, K, max_iter=3, random_state=seed)
    assert np.array(rows(lab, "topics"))[:, 1:].astype(float) == pytest.approx(W.T, abs=5e-4)
    L = (lab.corpus.to_array() * np.log(W @ H)).sum()
    assert shown(lab, "L") == pytest.approx(L, abs=5e-4)


def test_three_topics_put_every_document_in_its_ring_and_two_do_not():
    lab = simplex_lab()

    def furthest():
        at = np.array(
            [(float(c.get("cx")), float(c.get("cy"))) for c in drawn(lab.html(), "circle")]
        )
        return np.abs(at[::2] - at[1::2]).max()

    lab.use("Converge")
    assert furthest() > 20 and shown(lab, "gap") > 1
    lab.use("K", 3)
    assert furthest() < 0.5 and "A perfect fit" in lab.html()


def test_a_run_that_is_cut_short_is_not_called_converged(monkeypatch):
    assert "Converged" in simplex_lab().use("Converge")["picture"]
    monkeypatch.setattr(simplex, "MAX_ITER", 5)
    assert "Not yet converged" in simplex_lab().use("Converge")["picture"]


def crossed_names(html):
    """The names of points that a line runs through."""
    lines = [line.get("points") for line in drawn(html, "polyline")]
    paths = [np.array([point.split(",") for point in line.split()], float) for line in lines]
    ink = np.concatenate([np.linspace(a, b, 200) for path in paths for a, b in pairwise(path)])
    centres = {t.text: (float(t.get("x")), float(t.get("y")) - 6) for t in drawn(html, "text")}
    return [name for name, centre in centres.items() if (abs(ink - centre) < (9, 6)).all(1).any()]


@pytest.mark.parametrize("seed", range(4))
def test_no_line_crosses_a_name(seed):
    lab = simplex_lab(n_topics=4, random_state=seed)
    for t in (0, 2, 8, lab.last):
        assert not crossed_names(lab.use("Iteration", t)["picture"])


def test_another_seed_gives_other_topics_but_the_same_fit():
    lab = simplex_lab()
    lab.use("Converge")
    L, topics = shown(lab, "L"), rows(lab, "topics")
    lab.use("Seed", 1)
    assert shown(lab, "L") == L and rows(lab, "topics") != topics


def test_steps_stop_at_both_ends_and_play_starts_again():
    lab = simplex_lab()
    lab.use("Back")
    assert shown(lab, "iteration") == 0
    for label in ("Converge", "Step"):
        lab.use(label)
    assert shown(lab, "iteration") == lab.last == len(lab.history) - 1
    assert lab.play() and lab.iteration == 0


def test_an_empty_document_is_reported_once_and_has_no_ring():
    with pytest.warns(UserWarning, match="d2") as caught:
        lab = simplex_lab([[3, 0, 1], [1, 0, 1], [0, 0, 4]])
    assert len(caught) == 1
    assert sum(circle.get("fill") == "none" for circle in drawn(lab.html(), "circle")) == 2


def test_of_many_documents_it_says_how_many_are_drawn():
    lab = simplex_lab(np.random.default_rng(0).integers(1, 9, (3, 300)))
    assert len(drawn(lab.html(), "circle")) == 2 * 200
    assert "first 200 of 300" in lab.html()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"corpus": pt.exercise_18_3()}, "exactly 3 words, but there are 11"),
        ({"n_topics": 5}, "at most 4"),
        ({"random_state": -1}, "random_state is -1"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        simplex_lab(**arguments)
