"""A study as text, as a table in a notebook, as a web page and as a workbook."""

from __future__ import annotations

from collections.abc import Iterable
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from plsa_teach.language import get_language, tr
from plsa_teach.views.parts import topic_tag
from plsa_teach.views.style import FONT, NO_MATHJAX, WRONG_COLOUR, number, shortened, text
from plsa_teach.views.tables import Cell, Row, table

if TYPE_CHECKING:
    from plsa_teach.study.study import Study
    from plsa_teach.views.charts import Chart

_WRAPPED = "white-space:normal;overflow-wrap:anywhere;min-width:12em;padding:4px 7px"
_STYLE = (
    f"body{{font:16px/1.6 {FONT};color:#222;max-width:64em;margin:2em auto;padding:0 1em}}"
    "img{max-width:100%}h3{margin-bottom:0}li{overflow-wrap:anywhere}"
    "section,img,tr{break-inside:avoid}h2{break-after:avoid}tr{border-bottom:1px solid #ddd}"
)


def method(study: Study) -> list[str]:
    """What was done, in sentences that a paper can use."""
    corpus, model = study.corpus, study.model
    (M, N), K = corpus.shape, model.n_topics
    sentences = [
        tr(
            "K = {K} topics of {N:,} documents and {M:,} words, by tempered EM with β = {beta:g} "
            "and random_state = {seed}.",
            K=K,
            N=N,
            M=M,
            beta=study.beta,
            seed=study.random_state,
        )
    ]
    if study.sized:
        sentences.append(tr("The topics' sizes P(z) were left out of the tempering."))
    elif study.beta < 1 and K > 1:
        sentences.append(
            tr("Tempering can make the topics' shares more even than their subjects'.")
        )
    if model.beta != study.beta:
        sentences.append(tr("The mixtures were then folded in with β = 1."))
    if len(study.curve) > 1:
        low, high = min(study.curve), max(study.curve)
        sentences.append(tr("K was chosen by stability, from {low} to {high}.", low=low, high=high))
    if not np.isnan(study.baseline):
        sentences.append(
            tr(
                "Held-out perplexity is {perplexity}, against {baseline} with no topics.",
                perplexity=number(study.perplexity, 0),
                baseline=number(study.baseline, 0),
            )
        )
    if empty := len(corpus.empty_documents):
        sentences.append(tr("Documents with no counted word, and so no topic: {n:,}.", n=empty))
    return sentences


def doubt(study: Study) -> str:
    """Why none of the topics should be trusted, or ""."""
    if np.isnan(study.baseline):
        return tr("There is too little text to test these topics. Give more.")
    if study.model.n_topics > 1 and study.perplexity >= study.baseline:
        return tr(
            "These topics predict held-out words no better than no topics at all, so do not rely "
            "on them. Give more or longer texts, or ask for fewer topics."
        )
    return ""


def plain(study: Study) -> str:
    rows = [
        f"{name}  {share:.0%}  {words}{flag and f'  ({flag})'}"
        for name, share, words, _, _, flag, _ in study.to_frame().itertuples()
    ]
    return "\n".join(filter(None, [doubt(study), *rows, *method(study)]))


def overview(study: Study) -> str:
    frame = study.to_frame()
    rows: list[Row] = [
        [
            Cell(topic_tag(k, name, 60), style="white-space:normal;min-width:4em", is_header=True),
            f"{share:.0%}",
            Cell(text(words) + _caution(flag), style=f"{_WRAPPED};word-break:keep-all"),
            number(coherence, 2),
            number(stability, 2),
            Cell(text(shortened(typical, 100)), style=_WRAPPED, title=typical),
        ]
        for k, (name, share, words, coherence, stability, flag, typical) in enumerate(
            frame.itertuples()
        )
    ]
    head = [tr("topic"), *frame.columns.drop(tr("caution"))]
    key = tr(
        "Coherence is the NPMI of the hot words: higher is better. Stability is the share of them "
        "that stay together in runs with other seeds and a fifth of the tokens hidden."
    )
    return (
        f'<div class="{NO_MATHJAX}">{_caution(doubt(study))}<div style="overflow-x:auto">'
        f"{table(rows, head, name='study', padding=7, row_height=24)}</div>"
        f"<p><small>{' '.join(method(study))} {key}</small></p></div>"
    )


def page(study: Study, figures: Iterable[Chart]) -> str:
    charts = [study.plot_words(), *figures]
    charts += [study.plot_stability()] if len(study.curve) > 1 else []
    sections = (
        f"<section><h3>{topic_tag(k, topic, 200)}</h3><ul>"
        + "".join(f"<li><b>{text(d)}</b> {text(t)}</li>" for d, t in study.typical(k, 5).items())
        + "</ul></section>"
        for k, topic in enumerate(study.model.topics)
    )
    return (
        f'<!DOCTYPE html><html lang="{get_language()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width,initial-scale=1">'
        f"<title>{tr('Topics')}</title><style>{_STYLE}</style>"
        f"<h1>{tr('Topics')}</h1>{overview(study)}"
        f"<h2>{tr('Figures')}</h2>{''.join(map(_image, charts))}"
        f"<h2>{tr('Typical texts')}</h2>{''.join(sections)}</html>"
    )


def workbook(study: Study) -> bytes:
    from plsa_teach.views import workbook  # openpyxl is slow to load

    documents = study.mixtures()
    columns = [*getattr(study.corpus, "other_columns", {}).items()]
    columns += [(tr("text"), study.corpus.texts)] if hasattr(study.corpus, "texts") else []
    for heading, values in columns:
        documents.insert(documents.shape[1], heading, list(values), allow_duplicates=True)
    words = [[z, *word] for z, hot in study.hot_words(30).items() for word in hot.items()]
    notes = filter(None, [tr("Method"), doubt(study), *method(study)])
    return workbook.workbook(
        {
            tr("Topics"): _rows(study.to_frame()),
            tr("Hot words"): [[tr("topic"), tr("word"), "P(w|z)"], *words],
            tr("Documents"): _rows(documents),
            tr("Stability"): [["K", tr("stability score")], *study.curve.items()],
            tr("Method"): [[note] for note in notes],
        }
    )


def check_replaceable(path: Path) -> None:
    """The workbook at `path` may be the one that holds the texts, or a result with notes added."""
    from plsa_teach.views.workbook import is_untouched

    if path.exists() and not is_untouched(path):
        raise FileExistsError(
            tr("{file} holds other work, which would be lost. Give another name.", file=path.name)
        )


def _rows(frame: pd.DataFrame) -> list[list[Any]]:
    cells = frame.round(4).astype(object).where(frame.notna().to_numpy(), None)
    return [[frame.index.name, *frame.columns], *map(list, cells.itertuples(name=None))]


def _caution(sentence: str) -> str:
    return sentence and f'<div style="color:{WRONG_COLOUR}"><b>⚠ {text(sentence)}</b></div>'


def _image(chart: Chart) -> str:
    png, shown = chart._repr_png_()
    source = f"data:image/png;base64,{png}"
    return f'<p><img src="{source}" width="{shown["width"]}" alt="{escape(chart.alt)}"></p>'
