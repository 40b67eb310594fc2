"""Each student's own numbers are small, distinct, fixed, and never given away."""

from fractions import Fraction
from itertools import product

import nbformat
import numpy as np
import pytest

import plsa_teach as pt
from plsa_teach.exercises import VARIANTS, Variant, judge, report
from plsa_teach.exercises.by_hand import TOLERANCE
from plsa_teach.exercises.sheets import all_exercises, pencil
from plsa_teach.exercises.variants import matrix
from tests.exercises.right_answers import NEW_WZ, NEW_ZD, SHARES
from tools.refresh import NOTEBOOKS


@pytest.fixture(scope="module")
def variants():
    return [Variant(number) for number in range(VARIANTS)]


def worked(variant):
    """B1's and B2's answers, by the book's sums."""
    n, W, H = variant.counts, variant.P_wz, variant.P_zd
    shares = [[W[i, 0] * H[0, j] / sum(W[i] * H[:, j]) for j in range(2)] for i in range(3)]
    first = n * np.array(shares)
    split = [first, n - first]
    words = [[sum(tokens[i]) / tokens.sum() for tokens in split] for i in range(3)]
    topics = [[sum(tokens[:, j]) / sum(n[:, j]) for j in range(2)] for tokens in split]
    return shares, words, topics


def test_every_number_is_a_small_fraction_and_every_split_is_whole(variants):
    for variant in variants:
        shares, words, topics = worked(variant)
        assert (variant.posterior[:, :, 0] == shares).all()
        assert (variant.new_P_wz.tolist(), variant.new_P_zd.tolist()) == (words, topics)
        assert all(sum(column) == 1 for t in (variant.P_wz, variant.P_zd) for column in t.T)
        given = [*variant.P_wz.flat, *variant.P_zd.flat, *variant.posterior.flat]
        assert max(value.denominator for value in given) <= 10
        assert all(tokens.denominator == 1 for tokens in (variant.counts * shares).flat)
        assert variant.counts.sum() <= 30


def test_no_table_of_an_answer_suits_two_students_or_the_public_sheet(variants):
    answers = [*map(worked, variants), (SHARES, NEW_WZ, NEW_ZD)]
    for tables in zip(*answers, strict=True):
        flat = np.array(tables, float).reshape(len(tables), -1)
        assert ((abs(flat[:, None] - flat).max(axis=2) <= TOLERANCE).sum(axis=1) == 1).all()
    assert len({tuple(variant.terms) for variant in variants}) == VARIANTS
    assert len({tuple(variant.first_row) for variant in variants}) == VARIANTS


def test_no_usual_slip_gives_the_right_table(variants):
    for variant in variants:
        n, posterior = variant.counts.astype(float), variant.posterior.astype(float)
        updates = [pencil._update(n, posterior, table) for table in (0, 1)]
        for part in (variant._exercises["e_step_by_hand"].examine, *updates):
            for table in (table for slip in part.slips for table in slip.variants):
                assert abs(table - part.expected).max() > TOLERANCE, variant.number


def test_the_numbers_never_change():
    # Handouts hold only the number, and are marked later, perhaps after an upgrade.
    shown = [matrix(getattr(Variant(n), t)) for n in (0, 1499) for t in ("counts", "P_wz", "P_zd")]
    assert [table[16:-14] for table in shown] == [
        r"5 & 4 \\ 10 & 3 \\ 5 & 0",
        r"2/5 & 1/5 \\ 1/5 & 3/5 \\ 2/5 & 1/5",
        r"1/4 & 3/5 \\ 3/4 & 2/5",
        r"3 & 2 \\ 7 & 0 \\ 7 & 6",
        r"1/8 & 1/8 \\ 1/4 & 3/4 \\ 5/8 & 1/8",
        r"1/3 & 1/2 \\ 2/3 & 1/2",
    ]


@pytest.mark.parametrize("number", [0, 7, 1499])
def test_a_variant_accepts_only_its_own_answers(number):
    own, other = Variant(number), Variant((number + 1) % VARIANTS)

    def answers(variant):
        shares, *tables = worked(variant)
        a, row = np.array(variant.terms), variant.first_row
        return {
            "e_step_by_hand": [[[str(share) for share in row] for row in shares]],
            "m_step_by_hand": tables,
            "jensen_equality": [
                a,
                [0.9, 0.1],
                np.log(a.sum()) - [0.9, 0.1] @ np.log(a / [0.9, 0.1]),
            ],
            "one_multiplier": [[row, [1, 100]], [row[0] + 1, row[1] + 100]],
        }

    for name in Variant.EXERCISES:
        assert own.judge(name, *answers(own)[name]).right
        assert own.judge(name, *answers(other)[name]).status == "wrong"
    assert own.judge("word_given_document", np.dot).right


def test_a_wrong_entry_is_located_but_the_right_one_is_not_shown():
    variant = Variant(3)
    shares = worked(variant)[0]
    for i, j in product(range(3), range(2)):
        wrong = [list(row) for row in shares]
        wrong[i][j] = Fraction(1, 97)
        verdict = variant.judge("e_step_by_hand", wrong)
        assert f"(w{i + 1}, d{j + 1})" in verdict.message
        assert str(shares[i][j]) not in report.plain(verdict) + "".join(verdict.hints)
    assert variant.judge("jensen_equality", variant.terms, [0.9, 0.1], 7).evidence.expected == ()
    assert judge("jensen_equality", variant.terms, [0.9, 0.1], 7).evidence.expected


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_handout_asks_with_the_variants_numbers_and_checks_by_them(language):
    pt.set_language(language)
    variant, texts = Variant(42), {}
    for path in sorted(NOTEBOOKS.glob(f"{language}/exercises/[BD]*.ipynb")):
        notebook = nbformat.read(path, as_version=4)
        variant.rewrite(notebook)
        texts[path.name[0]] = "\n".join(cell.source for cell in notebook.cells)
        exec(next(cell.source for cell in notebook.cells if cell.cell_type == "code"), names := {})
        assert names["check"]("e_step_by_hand", worked(variant)[0]).right
    assert all(matrix(t) in texts["B"] for t in (variant.counts, variant.P_wz, variant.P_zd))
    assert texts["B"].count(r"\begin{pmatrix}") == 3
    assert f"terms = {variant.terms}" in texts["D"]
    assert f"tokens[0] = {variant.first_row}" in texts["D"]


@pytest.mark.parametrize("number", [-1, VARIANTS, "3", 1.5])
def test_an_impossible_number_is_refused(number):
    with pytest.raises(ValueError, match="from 0 to 1499"):
        Variant(number)


def test_each_exercise_by_hand_describes_its_boxes():
    boxes = {
        name: [(field.name, field.shape or field.choices) for field in exercise.fields]
        for name, exercise in all_exercises().items()
        if exercise.fields
    }
    assert boxes == {
        "e_step_by_hand": [("share_of_z1", (3, 2))],
        "m_step_by_hand": [("new_P_wz", (3, 2)), ("new_P_zd", (2, 2))],
        "notes_on_q": [("faulty", 6)],
        "jensen_equality": [("terms", (2,)), ("weights", (2,)), ("gap", 0)],
        "notes_on_the_bound": [("faulty", 5)],
        "one_multiplier": [("tokens", (2, 2)), ("taus", (2,))],
    }
    mixtures = all_exercises()["m_step_by_hand"].fields[1]
    assert (mixtures.rows, mixtures.columns) == (("z1", "z2"), ("d1", "d2"))
