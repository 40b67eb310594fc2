"""The checks accept what is right, name what is wrong, and neither raise nor hang."""

import re
import sys
import warnings

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

import plsa_teach as pt
from plsa_teach.exercises import check, judge, report, running
from plsa_teach.exercises.sheets import all_exercises
from plsa_teach.language import tr
from plsa_teach.symbolic import i, k, p_wz, sum_over, tau
from tests.exercises import right_answers
from tests.exercises.right_answers import RIGHT_CODE, RIGHT_ON_PAPER, parts
from tests.exercises.wrong_answers import WRONG_CODE, WRONG_ON_PAPER

RIGHT = [(name, one) for name, many in (RIGHT_CODE | RIGHT_ON_PAPER).items() for one in many]
WRONG = WRONG_CODE + WRONG_ON_PAPER


def page(verdict):
    return BeautifulSoup(report.html(verdict), "html.parser")


def test_the_answers_cover_every_exercise():
    assert {name for name, _ in RIGHT} == {name for name, _, _ in WRONG} == set(all_exercises())
    assert min(map(len, RIGHT_CODE.values())) >= 2
    assert len(WRONG_CODE) >= 40


@pytest.mark.parametrize(("name", "answer"), RIGHT, ids=[name for name, _ in RIGHT])
def test_right_answer_is_accepted(name, answer, recwarn):
    verdict = judge(name, *parts(answer))
    assert verdict.status == "right", report.plain(verdict)
    assert verdict.earned == verdict.parts
    # A warning goes to stderr, which nbgrader takes for a failure.
    assert not recwarn.list


def test_an_answer_that_warns_and_prints_is_right_in_silence(recwarn, capsys):
    def noisy(counts):
        warnings.warn("mind", stacklevel=1)
        print("so far", file=sys.stderr)
        return right_answers.pooled(counts)

    assert judge("one_topic", noisy).right
    assert (recwarn.list, capsys.readouterr().err) == ([], "")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(("name", "kind", "answer"), WRONG, ids=[f"{n}: {k}" for n, k, _ in WRONG])
def test_wrong_answer_is_caught_and_named(name, kind, answer):
    verdict = judge(name, *parts(answer))
    assert (verdict.status, verdict.mistake) == ("wrong", kind), report.plain(verdict)
    assert not verdict
    assert verdict.message.replace("`", "") in page(verdict).text


def only_a_docstring(counts, posterior):
    """-> P_wz, P_zd"""


def nbgraders_stub(counts, posterior):
    raise NotImplementedError()


@pytest.mark.parametrize("blank", [..., None, only_a_docstring, nbgraders_stub, [["", " "]], []])
def test_a_blank_is_not_attempted(blank):
    assert {judge(name, blank).status for name in all_exercises()} == {"not attempted"}


def test_a_half_finished_answer_says_which_part_is_blank():
    verdict = judge("m_step_by_hand", right_answers.NEW_WZ, ...)
    assert (verdict.status, verdict.message) == (
        "not attempted",
        "Part 2 of the answer is still blank.",
    )


def test_a_half_filled_grid_says_so():
    verdict = judge("e_step_by_hand", [["2/3", "1/2"], ["", ""], ["", ""]])
    assert verdict.message == "Some entries are still empty."


@pytest.mark.parametrize("typed", ["0,667", "0。667", "66.7%", "2÷3", "1/0"])
def test_a_box_that_cannot_be_read_is_quoted(typed):
    verdict = judge("e_step_by_hand", [[typed, "1/2"], ["1/2", "1/3"], ["1/3", "1/5"]])
    assert verdict.message.startswith(f"`{typed}` is not a number. Write one such as `2/3`")


def test_one_rounded_entry_among_fractions_is_not_called_wrong():
    verdict = judge("e_step_by_hand", [["0.67", "1/2"], ["1/2", "1/3"], ["1/3", "1/5"]])
    assert verdict.mistake == "too few decimals"


def test_each_part_is_judged_whatever_the_others_are():
    right = right_answers.CO_FORMULAS
    verdict = judge("18.2 formulas", ..., right[1], right[1], tau)
    assert (verdict.status, verdict.earned, verdict.parts) == ("wrong", 1, 4)
    assert verdict.mistakes == ("wrong value", "table without indices")
    assert report.plain(verdict).startswith("✗ Parts right: 1 of 4. `new_word` is not equal")
    assert judge("m_step_by_hand", ..., right_answers.NEW_ZD).earned == 1


def test_every_kind_of_mistake_has_a_name_in_chinese():
    pt.set_language("zh")
    assert [kind for _, kind, _ in WRONG if not re.search("[一-鿿]", tr(kind))] == []


@pytest.mark.parametrize("kind", ["^ for a power", "shapes do not fit", "wrong number of results"])
def test_pythons_errors_begin_with_advice_in_the_sheets_language(kind):
    pt.set_language("zh")
    messages = [judge(name, answer).message for name, k, answer in WRONG if k == kind]
    assert messages
    assert all(re.search("[一-鿿]", message.partition("Error")[0][:20]) for message in messages)


def test_a_table_without_indices_is_named_and_not_typeset(monkeypatch):
    shown = []
    monkeypatch.setattr("builtins.display", shown.append, raising=False)
    assert check("slope", p_wz[i, k] - tau).message.startswith("Write `tau[k]`")
    assert len(shown) == 1


def test_a_refused_table_is_named_but_none_that_the_sheet_lacks():
    assert judge("bayes", tau[k]).message == "Write `bayes` without `tau`."


def test_a_formula_is_typeset_as_markdown_apart_from_its_verdict(monkeypatch):
    shown = []
    monkeypatch.setattr("builtins.display", shown.append, raising=False)
    check("slope", p_wz[i, k] - tau[k])
    formula, verdict = shown
    # VS Code and Colab choose HTML if it is on offer, and typeset nothing in it.
    assert not hasattr(formula, "_repr_html_")
    assert re.search(r"\$[^$]*τ[^$]*\$", formula._repr_markdown_())
    assert not re.search(r"[$\\]", verdict._repr_html_())


def test_the_smallest_failing_input_is_shown_with_both_results():
    def one_document_only(counts):
        return counts[:, 0] / counts[:, 0].sum()

    evidence = judge("one_topic", one_document_only).evidence
    counts = evidence.given[0].value
    assert counts.shape == (2, 2)
    assert evidence.yours[0].value == pytest.approx(one_document_only(counts))
    assert evidence.expected[0].value == pytest.approx(counts.sum(axis=1) / counts.sum())


def test_a_wrong_formula_gets_a_counterexample():
    evidence = judge("bayes", p_wz[i, k] / sum_over(p_wz[i, k], k)).evidence
    at = {shown.name: shown.value for shown in evidence.given}
    terms = [at[f"P(w_{at['i']}|z_{z})"] * at[f"P(z_{z}|d_{at['j']})"] for z in (1, 2)]
    assert at["K"] == 2
    assert evidence.expected[0].value.endswith(f"{float(terms[at['k'] - 1] / sum(terms)):.4g}")
    assert evidence.yours[0].value != evidence.expected[0].value


def test_a_wrong_table_by_hand_gives_away_one_entry_only():
    evidence = judge("e_step_by_hand", np.zeros((3, 2))).evidence
    assert [(shown.name, shown.value) for shown in evidence.expected] == [
        ("share_of_z1[0][0]", "2/3")
    ]


def never_converges(counts):
    change = 1
    while change > 0:
        try:
            print(change)
        except Exception:
            continue


def spins(counts):
    while True:
        pass


def exhausts_an_endless_generator(counts):
    return list(pt.iterate(counts, pt.random_start(counts, 1)))


@pytest.mark.parametrize("function", [never_converges, spins, exhausts_an_endless_generator])
def test_an_endless_loop_is_stopped(function, monkeypatch, capsys):
    monkeypatch.setattr(running, "SECONDS_ALLOWED", 0.1)
    tracer = sys.gettrace()
    verdict = judge("one_topic", function)
    assert verdict.mistake == "endless loop"
    assert sys.gettrace() is tracer
    assert capsys.readouterr().out == ""
    assert len(report.html(verdict)) < 10_000


def recurses(counts):
    return recurses(counts)


@pytest.mark.parametrize("function", [recurses, lambda counts: sys.exit(), lambda: 1])
def test_any_exception_becomes_a_verdict(function):
    assert judge("one_topic", function).mistake == "code raised an error"


def test_an_exception_is_shown_with_its_line_and_what_was_printed():
    def misspelt(counts):
        print("<b>$so far$</b>")
        return counts.summ(axis=1)

    shown = page(judge("one_topic", misspelt))
    assert "return counts.summ(axis=1) raised AttributeError" in shown.text
    assert shown.pre.text == "<b>$so far$</b>\n"
    assert not shown.pre.b


JUNK = st.recursive(
    st.floats() | st.integers() | st.text(max_size=3) | st.none(),
    lambda inner: st.lists(inner, max_size=3) | st.tuples(inner, inner),
    max_leaves=6,
)


@given(st.lists(JUNK, max_size=3), st.sampled_from([*all_exercises(), "no such exercise"]))
def test_junk_never_raises_and_is_never_right(junk, name):
    assert not check(name, *junk)
    assert not check(name, lambda *arguments: junk)


def test_hints_unfold_one_at_a_time():
    for name, exercise in all_exercises().items():
        shown = page(judge(name, ...))
        folds = shown.find_all("details")
        assert len(folds) == len(exercise.hints) >= 2
        assert [len(fold.find_parents("details")) for fold in folds] == list(range(len(folds)))
        assert not any(fold.has_attr("open") for fold in folds)
    assert not page(judge("one_topic", right_answers.pooled)).details
