"""The one kit for HTML tables, and the labelled, shaded tables of a corpus and a model."""

from collections.abc import Iterable, Sequence
from html import escape
from typing import NamedTuple

import numpy as np

from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model
from plsa_teach.core.repeatable import ranked
from plsa_teach.language import tr
from plsa_teach.views.style import NEUTRAL, NO_MATHJAX, shade, shortened, text, topic_colour

MAX_WORDS, MAX_DOCUMENTS, MAX_TOPICS, TOP_WORDS = 20, 12, 20, 8
LONGEST_LABEL = 40  # letters
ROW_HEIGHT = 22
TRACE = 1e-3  # EM leaves traces of words that a topic has given up. They are not its words.


class Cell(NamedTuple):
    """`html` on a `fill` colour. `title` is its tooltip, and a click on it sends `pick`."""

    html: str
    fill: str = ""
    style: str = ""
    title: str = ""
    pick: str = ""
    is_header: bool = False
    span: int = 1  # columns


Row = Sequence[Cell | str]


def label(name: str, style: str = "") -> Cell:
    """A user's word, document or topic as the header of a row or a column."""
    return Cell(text(shortened(name, LONGEST_LABEL)), style=style, title=name, is_header=True)


def table(
    rows: Iterable[Row],
    head: Row = (),
    *,
    caption: str = "",
    name: str = "",
    widths: Sequence[int] = (),
    chosen: int = -1,
    align: str = "left",
    padding: int = 4,
    row_height: int = ROW_HEIGHT,
    style: str = "",
) -> str:
    """A table of class plsa-`name`, in which row `chosen` stands out. A bare string is HTML.

    With `widths`, in pixels, it fills its parent and never moves: the first columns have those
    widths, the others share the rest, and long cells are cut. Without, it fits its contents.
    """
    # Notebooks style every cell themselves, so the cells cannot inherit this from the table.
    look = f"padding:0 {padding}px;text-align:{align};white-space:nowrap"
    if widths:
        look += ";overflow:hidden;text-overflow:ellipsis"
        style = f"table-layout:fixed;width:100%;{style}"

    def written(cells: Row, scope: str, first: bool, highlighted: bool = False) -> str:
        sizes = (f";width:{width - 2 * padding}px" for width in (widths if first else ()))
        looks = (f"{look};box-sizing:content-box{size}" for size in sizes)
        html = "".join(_cell(cell, scope, next(looks, look)) for cell in cells)
        back = f"{shade(NEUTRAL, 0.45)};font-weight:bold" if highlighted else "transparent"
        return f'<tr style="height:{row_height}px;background:{back}">{html}</tr>'

    above = "caption-side:top;text-align:left;color:inherit;font-weight:bold"
    html = caption and f'<caption style="{above}">{caption}</caption>'
    html += f"<thead>{written(head, 'col', True)}</thead>" if head else ""
    body = (written(row, "row", n == 0 and not head, n == chosen) for n, row in enumerate(rows))
    return (
        f'<table class="plsa-{name or "table"}" style="margin:0;border-collapse:collapse;'
        f'font-size:14px;line-height:{row_height - 2}px;{style}">'
        f"{html}<tbody>{''.join(body)}</tbody></table>"
    )


def _cell(cell: Cell | str, scope: str, look: str) -> str:
    cell = Cell(cell) if isinstance(cell, str) else cell
    tag = "th" if cell.is_header or (scope == "col" and cell.html) else "td"
    style = ";".join(
        filter(None, (look, cell.fill and f"background-color:{cell.fill}", cell.style))
    )
    attributes = {
        "scope": scope if tag == "th" else "",
        "data-pick": cell.pick,
        "title": cell.title,
    }
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items() if value)
    written += f' colspan="{cell.span}"' if cell.span > 1 else ""
    return f'<{tag}{written} style="{style}">{cell.html}</{tag}>'


def top_word_cells(
    topic: Array,
    k: int,
    words: Sequence[str],
    n: int,
    other: Array | None = None,
    numbers: bool = False,
) -> list[Cell]:
    """`n` cells with the most probable words of `topic`, which is column `k` of P(w|z).

    A word that is not also among the top `n` of the `other` topic is bold and underlined.
    """
    top = _top_rows(topic, n)
    shared = top if other is None else _top_rows(other, n)
    cells = [
        Cell(
            text(words[i]) + (f" <small>{topic[i]:.3f}</small>" if numbers else ""),
            shade(topic_colour(k), 0.8 * topic[i] / topic[top[0]]),
            "" if i in shared else "font-weight:bold;text-decoration:underline",
            f"{words[i]} {topic[i]:.3g}",
        )
        for i in top
    ]
    return cells + [Cell("")] * (n - len(cells))


def _top_rows(topic: Array, n: int) -> list[int]:
    top = ranked(topic, n)
    return top[topic[top] > TRACE * topic[top[0]]].tolist()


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

    def cell(i: int, j: int) -> Cell:
        colour = topic_colour(i if topics_in == "rows" else j) if topics_in else NEUTRAL
        return Cell(f"{values[i, j]:{number_format}}", shade(colour, abs(values[i, j]) / largest))

    body = [[label(row), *(cell(i, j) for j in range(len(columns)))] for i, row in enumerate(rows)]
    return table(body, ["", *map(label, columns)], caption=text(caption), align="right", padding=7)


def side_by_side(*parts: str) -> str:
    """Tables or pictures in a row that wraps on a narrow page."""
    style = (
        "display:inline-block;vertical-align:top;margin:0 24px 8px 0;max-width:100%;overflow:auto"
    )
    blocks = "".join(f'<div style="{style}">{part}</div>' for part in parts)
    return f'<div class="{NO_MATHJAX}">{blocks}</div>'


def corpus_table(corpus: Corpus) -> str:
    """The counts; of a large corpus, the first documents and their most frequent words."""
    M, N = corpus.shape
    if corpus.is_dense:  # a small corpus, which needs no SciPy
        counts = corpus.n[:, :MAX_DOCUMENTS]
    else:
        counts = corpus.counts[:, :MAX_DOCUMENTS].toarray()
    shown = np.arange(M) if M <= MAX_WORDS else ranked(counts.sum(axis=1), MAX_WORDS)
    cells = shaded_table(
        counts[shown],
        [corpus.words[i] for i in shown],
        corpus.documents[:MAX_DOCUMENTS],
        "n(w, d)",
        number_format=".7g",
    )
    size = tr("{M:,} words × {N:,} documents, {total:,.10g} tokens.", M=M, N=N, total=corpus.total)
    if M > MAX_WORDS:
        size += " " + tr("Showing the {n} words most frequent in these documents.", n=MAX_WORDS)
    return side_by_side(cells) + _note(size, _documents_cut(N))


def model_tables(model: Model) -> str:
    """P(w|z) and P(z|d); of a large model, each topic's top words and the first documents."""
    topics, documents = model.topics[:MAX_TOPICS], model.documents[:MAX_DOCUMENTS]
    W = model.word_given_topic[:, :MAX_TOPICS]
    H = model.topic_given_document[:MAX_TOPICS, :MAX_DOCUMENTS]
    if len(model.words) <= MAX_WORDS:
        words = shaded_table(W, model.words, topics, "P(w | z)", "columns")
    else:
        rows = [
            [label(topic), *top_word_cells(W[:, k], k, model.words, TOP_WORDS, numbers=True)]
            for k, topic in enumerate(topics)
        ]
        words = table(rows, caption=tr("P(w | z): the most probable words"), padding=7)
    topics_cut = ""
    if model.n_topics > MAX_TOPICS:
        topics_cut = tr("Showing the first {n} of {K} topics.", n=MAX_TOPICS, K=model.n_topics)
    mixtures = shaded_table(H, topics, documents, "P(z | d)", "rows")
    return side_by_side(words, mixtures) + _note(topics_cut, _documents_cut(len(model.documents)))


def _documents_cut(N: int) -> str:
    if N <= MAX_DOCUMENTS:
        return ""
    return tr("Showing the first {n} of {N:,} documents.", n=MAX_DOCUMENTS, N=N)


def _note(*sentences: str) -> str:
    note = " ".join(filter(None, sentences))
    return note and f"<div><small>{note}</small></div>"
