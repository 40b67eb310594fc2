"""Labelled, shaded HTML tables of a corpus and a model."""

from collections.abc import Sequence

import numpy as np

from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model, ranked
from plsa_teach.language import tr
from plsa_teach.views.style import NEUTRAL, NO_MATHJAX, shade, text, topic_colour

MAX_WORDS, MAX_DOCUMENTS, MAX_TOPICS, TOP_WORDS = 20, 12, 20, 8
CELL = "padding:2px 7px;white-space:nowrap"


def shaded_table(
    values: Array,
    rows: Sequence[str],
    columns: Sequence[str],
    caption: str,
    topics_in: str | None = None,
    number_format: str = ".2f",
) -> str:
    """`values` with darker cells for larger numbers.

    `topics_in` is "rows" or "columns" if those are the topics, which then get their colours.
    """
    largest = np.abs(values).max() or 1

    def cell(i: int, j: int) -> str:
        colour = topic_colour(i if topics_in == "rows" else j) if topics_in else NEUTRAL
        fill = shade(colour, abs(values[i, j]) / largest)
        return f'<td style="{CELL};background-color:{fill}">{values[i, j]:{number_format}}</td>'

    head = "".join(_header(name, "col") for name in columns)
    body = [
        _header(name, "row") + "".join(cell(i, j) for j in range(len(columns)))
        for i, name in enumerate(rows)
    ]
    return _table(caption, f"<td></td>{head}", body)


def side_by_side(*parts: str) -> str:
    """Tables or pictures in a row that wraps on a narrow page."""
    style = "display:inline-block;vertical-align:top;margin-right:24px;max-width:100%;overflow:auto"
    blocks = "".join(f'<div style="{style}">{part}</div>' for part in parts)
    return f'<div class="{NO_MATHJAX}">{blocks}</div>'


def corpus_table(corpus: Corpus) -> str:
    """The counts; of a large corpus, the first documents and their most frequent words."""
    M, N = corpus.shape
    counts = corpus.counts[:, :MAX_DOCUMENTS]
    shown = np.arange(M) if M <= MAX_WORDS else ranked(counts.sum(axis=1), MAX_WORDS)
    table = shaded_table(
        counts[shown].toarray(),
        [corpus.words[i] for i in shown],
        corpus.documents[:MAX_DOCUMENTS],
        "n(w, d)",
        number_format="g",
    )
    size = tr("{M:,} words × {N:,} documents, {total:,.10g} tokens.", M=M, N=N, total=corpus.total)
    if M > MAX_WORDS:
        size += " " + tr("Showing the {n} words most frequent in these documents.", n=MAX_WORDS)
    return side_by_side(table) + _note(size, _documents_cut(N))


def model_tables(model: Model) -> str:
    """P(w|z) and P(z|d); of a large model, each topic's top words and the first documents."""
    topics, documents = model.topics[:MAX_TOPICS], model.documents[:MAX_DOCUMENTS]
    W = model.word_given_topic[:, :MAX_TOPICS]
    H = model.topic_given_document[:MAX_TOPICS, :MAX_DOCUMENTS]
    if len(model.words) <= MAX_WORDS:
        words = shaded_table(W, model.words, topics, "P(w | z)", "columns")
    else:
        words = _top_words_table(W, model.words, topics)
    topics_cut = ""
    if model.n_topics > MAX_TOPICS:
        topics_cut = tr("Showing the first {n} of {K} topics.", n=MAX_TOPICS, K=model.n_topics)
    mixtures = shaded_table(H, topics, documents, "P(z | d)", "rows")
    return side_by_side(words, mixtures) + _note(topics_cut, _documents_cut(len(model.documents)))


def _top_words_table(W: Array, words: Sequence[str], topics: Sequence[str]) -> str:
    rows = []
    for k, (topic, P) in enumerate(zip(topics, W.T, strict=True)):
        cells = "".join(
            f'<td style="{CELL};text-align:left;background-color:'
            f'{shade(topic_colour(k), P[i] / P.max())}">'
            f"{text(words[i])} <small>{P[i]:.3f}</small></td>"
            for i in ranked(P, TOP_WORDS)
            if P[i] > 0
        )
        rows.append(_header(topic, "row") + cells)
    return _table(tr("P(w | z): the most probable words"), "", rows)


def _header(label: str, scope: str) -> str:
    return f'<th scope="{scope}" style="{CELL}">{text(label)}</th>'


def _table(caption: str, head: str, rows: Sequence[str]) -> str:
    body = "".join(f'<tr style="background:transparent">{row}</tr>' for row in rows)
    return (
        '<table style="margin:0 0 8px;text-align:right;border-collapse:collapse">'
        f'<caption style="caption-side:top;text-align:left;color:inherit;font-weight:bold">'
        f"{text(caption)}</caption>"
        f"{head and f'<thead><tr>{head}</tr></thead>'}<tbody>{body}</tbody></table>"
    )


def _documents_cut(N: int) -> str:
    if N <= MAX_DOCUMENTS:
        return ""
    return tr("Showing the first {n} of {N:,} documents.", n=MAX_DOCUMENTS, N=N)


def _note(*sentences: str) -> str:
    note = " ".join(filter(None, sentences))
    return note and f"<div><small>{note}</small></div>"
