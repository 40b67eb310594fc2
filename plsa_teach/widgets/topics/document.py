"""Document `j` as the browser shows it: each word on its topic's colour, those of `k` in bold."""

from collections.abc import Callable, Mapping
from html import escape

from plsa_teach.core import em
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.model import Model
from plsa_teach.core.repeatable import ranked
from plsa_teach.language import tr
from plsa_teach.views.parts import bar, panel, paragraph, topic_tag
from plsa_teach.views.style import NEUTRAL, shade, shortened, text, topic_colour

MAX_CHARACTERS, MAX_WORDS, MIXTURE_PARTS = 3000, 200, 5


def numbered_tag(model: Model, k: int) -> str:
    """The name of topic `k`, with the number that marks its words unless the name shows it."""
    name = model.topics[k]
    return topic_tag(k, name, 20) + ("" if name == f"z{k + 1}" else _subscript(k))


def mixture(name: str, model: Model, j: int) -> str:
    """The document's `name`, and its largest topics."""
    P = model.topic_given_document[:, j]
    parts = [k for k in ranked(P, MIXTURE_PARTS) if P[k] >= 0.005]
    bars = "".join(bar(P[k], topic_colour(k), 120) for k in parts)
    bars += bar(max(1 - P[parts].sum(), 0), shade(NEUTRAL, 0.5), 120)
    pieces = [
        f'<b class="plsa-document" style="font-size:16px">{text(shortened(name, 36))}</b>',
        bars,
        *(f"{numbered_tag(model, k)} {P[k]:.2f}" for k in parts),
    ]
    unbroken = 'style="white-space:nowrap;margin-right:6px"'
    return paragraph(" ".join(f"<span {unbroken}>{piece}</span>" for piece in pieces))


def running_text(whole: str, source: Corpus, model: Model, j: int, k: int) -> str:
    """The text as it was typed. `source` is the corpus that counted it."""
    from plsa_teach.text.counting import word_spans  # loads scikit-learn

    shown, row = whole[:MAX_CHARACTERS], {word: i for i, word in enumerate(model.words)}
    spans = word_spans(shown, source)
    if len(whole) > len(shown) and spans:  # The last word may be only the start of one.
        shown = shown[: spans.pop()[0]]
    html, position, coloured = "", 0, _painter(model, j, k)
    for start, end, i in spans:
        if (word := source.words[i]) in row:
            html += text(shown[position:start]) + coloured(shown[start:end], row[word])
            position = end
    cut = tr("Showing the first {n:,} of {total:,} characters.", n=len(shown), total=len(whole))
    return _page(html + text(shown[position:]), cut if len(whole) > len(shown) else "")


def bag_of_words(counts: Mapping[int, float], model: Model, j: int, k: int) -> str:
    """For want of a text, the rows that occur in the document, with their `counts`."""
    shown, coloured = list(counts)[:MAX_WORDS], _painter(model, j, k)
    html = "&ensp; ".join(
        coloured(model.words[i], i) + ("" if counts[i] == 1 else f"&nbsp;×{counts[i]:.7g}")
        for i in shown
    )
    cut = tr("Showing the {n} most frequent of {total:,} words.", n=len(shown), total=len(counts))
    return _page(html or tr("This document is empty."), cut if len(counts) > len(shown) else "")


def _painter(model: Model, j: int, chosen: int) -> Callable[[str, int], str]:
    """Colours a token of document `j` that counts as row i."""
    W, H, beta = model.for_em

    def coloured(token: str, i: int) -> str:
        if not W[i] @ H[:, j]:  # The model rules the word out, so it has no posterior.
            return text(token)
        posterior = em.posterior(W[i : i + 1], H[:, j : j + 1], beta)[0, 0]
        k = int(posterior.round(9).argmax())
        style = f"background-color:{shade(topic_colour(k), posterior[k])};white-space:nowrap"
        style += ";padding:0 2px;border-radius:3px" + (";font-weight:bold" if k == chosen else "")
        title = escape(f"P({model.topics[k]} | w, d) = {posterior[k]:.2f}")
        marked = text(token) + _subscript(k)
        return f'<span class="plsa-word" title="{title}" style="{style}">{marked}</span>'

    return coloured


def _subscript(k: int) -> str:
    return f'<sub style="font-size:11px;line-height:0">{k + 1}</sub>'


def _page(html: str, note: str) -> str:
    body = f'<div style="font-size:16px;line-height:1.7;overflow-wrap:anywhere">{html}</div>'
    return panel(body, note and paragraph(note, 13), width=802, height=140, name="text")
