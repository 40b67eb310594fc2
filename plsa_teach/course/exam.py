"""An exam question, one EM iteration by hand, in variants with their worked solutions."""

import re
from collections.abc import Sequence
from random import Random

import numpy as np

from plsa_teach.core import em
from plsa_teach.course.page import page
from plsa_teach.exercises import VARIANTS, Variant
from plsa_teach.language import tr
from plsa_teach.views.tables import table


def exam(count: int, seed: int) -> dict[str, bytes]:
    """The two files to print, by name. Each has a page for each of `count` variants."""
    if count > VARIANTS:
        raise ValueError(tr("There are only {n} variants.", n=VARIANTS))
    numbers = Random(seed).sample(range(VARIANTS), VARIANTS)[:count]
    title = tr("One EM iteration by hand")
    files = {}
    for name, write in (("questions.html", _question), ("solutions.html", _solution)):
        pages = [
            f'<section class="exam"><h1>{title}<span class="marks">'
            f"{tr('Variant {n}', n=n)}</span></h1>{write(Variant(number))}</section>"
            for n, number in enumerate(numbers, start=1)
        ]
        files[name] = page(title, re.sub(r"\b([wdz])(\d)\b", r"\1<sub>\2</sub>", "".join(pages)))
    return files


def _question(variant: Variant) -> str:
    parts = (
        tr("E-step. Find P(z1|w,d) for all six pairs of a word and a document. (3 marks)"),
        tr("Split each count n(w,d) between the two topics. (2 marks)"),
        tr("M-step. Find the new P(w|z) and the new P(z|d). (5 marks)"),
    )
    setting = tr(
        "A PLSA model has three words, two documents and two topics. Here are the counts and the "
        "current parameters. Show your working, and give exact fractions."
    )
    return (
        f"<p>{tr('Name: ____________________  Student id: ____________________')}</p>"
        f"<p>{setting}</p>{_given(variant)}"
        + "".join(
            f'<p style="height:62mm">({letter}) {part}</p>'
            for letter, part in zip("abc", parts, strict=True)
        )
    )


def _solution(variant: Variant) -> str:
    counts, W, H, posterior = variant.counts, variant.P_wz, variant.P_zd, variant.posterior
    products = [
        [
            f"w{i + 1}, d{j + 1}",
            *(f"{W[i, k]} × {H[k, j]} = {W[i, k] * H[k, j]}" for k in range(2)),
            W[i] @ H[:, j],
            f"<b>{posterior[i, j, 0]}</b>",
        ]
        for i, j in np.ndindex(counts.shape)
    ]
    split = counts[:, :, None] * posterior
    before, after = (
        em.log_likelihood(*(exact.astype(float) for exact in (counts, *tables)))
        for tables in ((W, H), (variant.new_P_wz, variant.new_P_zd))
    )
    steps = (
        tr("(a) By (18.11), the posterior of z1 is its share of the sum of the two products."),
        _grid("", ["", "P(w|z1) P(z1|d)", "P(w|z2) P(z2|d)", tr("sum"), "P(z1|w,d)"], products),
        tr("(b) Multiply each count by the posterior. The two tables add up to the counts."),
        "".join(_with_totals(f"n(w,d) P(z{k + 1}|w,d)", split[:, :, k]) for k in range(2)),
        tr(
            "(c) By (18.12), divide each row's total by the topic's total. By (18.13), divide each "
            "column's total by the document's length."
        ),
        _divided(tr("new P(w|z)"), "wz", split.sum(axis=1))
        + _divided(tr("new P(z|d)"), "zd", split.sum(axis=0).T),
    )
    rise = tr(
        "As a check, each new column sums to 1, and L rises from {before:.3f} to {after:.3f}.",
        before=before,
        after=after,
    )
    worked = "".join(
        f'<p>{words}</p><div class="tables">{tables}</div>'
        for words, tables in zip(steps[::2], steps[1::2], strict=True)
    )
    return f"{_given(variant)}<h2>{tr('Solution')}</h2>{worked}<p>{rise.replace('-', '−')}</p>"


def _given(variant: Variant) -> str:
    tables = (
        _table("n(w,d)", "wd", variant.counts),
        _table("P(w|z)", "wz", variant.P_wz),
        _table("P(z|d)", "zd", variant.P_zd),
    )
    return f'<div class="tables">{"".join(tables)}</div>'


def _divided(caption: str, axes: str, tokens: np.ndarray) -> str:
    totals = tokens.sum(axis=0)
    entries = [
        [f"{n} ÷ {total} = <b>{n / total}</b>" for n, total in zip(row, totals, strict=True)]
        for row in tokens
    ]
    return _table(caption, axes, entries)


def _with_totals(caption: str, tokens: np.ndarray) -> str:
    rows = [[f"w{i + 1}", *row, sum(row)] for i, row in enumerate(tokens)]
    last = [tr("sum"), *tokens.sum(axis=0), tokens.sum()]
    return _grid(caption, ["", "d1", "d2", tr("sum")], [*rows, last])


def _table(caption: str, axes: str, entries: Sequence[Sequence[object]] | np.ndarray) -> str:
    rows = [[f"{axes[0]}{i + 1}", *row] for i, row in enumerate(entries)]
    return _grid(caption, ["", f"{axes[1]}1", f"{axes[1]}2"], rows)


def _grid(caption: str, headings: list[str], rows: Sequence[Sequence[object]]) -> str:
    cells = [[str(entry) for entry in row] for row in rows]
    return table(cells, headings, caption=caption, align="center", padding=9)
