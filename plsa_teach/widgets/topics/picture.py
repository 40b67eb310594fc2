"""The topic browser's picture: topics, words and typical documents above, one document below."""

from collections.abc import Sequence
from itertools import islice

from plsa_teach.core.em import Array
from plsa_teach.core.model import ranked
from plsa_teach.language import tr
from plsa_teach.views.parts import (
    ROW_HEIGHT,
    bar,
    grid,
    heading,
    panel,
    paragraph,
    shortened,
    topic_tag,
)
from plsa_teach.views.style import NEUTRAL, shade, text, topic_colour
from plsa_teach.widgets.topics.state import TopicsState

ROWS, MAX_CHARACTERS, MAX_WORDS, MIXTURE_PARTS = 10, 3000, 200, 5
LIST_HEIGHT = (ROWS + 1) * ROW_HEIGHT + 6


def topics_picture(state: TopicsState) -> str:
    lists = (
        panel(_topics(state), width=290, height=LIST_HEIGHT)
        + panel(_words(state), width=250, height=LIST_HEIGHT)
        + panel(_typical(state), width=250, height=LIST_HEIGHT)
    )
    words, cut = _bag_of_words(state) if state.texts is None else _running_text(state, state.texts)
    key = tr(
        "Each word has the colour and number of its most probable topic under P(z | w, d), paler "
        "when less sure, and is bold if that is {topic}. Typical documents are ranked by P(z | d), "
        "with short ones marked down.",
        topic=topic_tag(state.topic),
    )
    body = f'<div style="font-size:16px;line-height:1.7">{words}</div>{cut}'
    document = panel(
        _mixture(state),
        panel(body, width=802, height=140, name="text"),
        paragraph(key, size=13),
        width=814,
    )
    return f"<div>{lists}</div>{document}"


def _topics(state: TopicsState) -> str:
    shown, largest = _page(state.by_size, state.by_size.index(state.topic)), state.shares.max()
    rows = [
        (
            topic_tag(k),
            f"{state.shares[k]:.1%}",
            bar(state.shares[k] / largest, topic_colour(k), 22),
            text(" ".join(state.summaries[k])),
        )
        for k in shown
    ]
    first = state.by_size.index(shown[0]) + 1
    title = tr(
        "{first}–{last} of {K} by size",
        first=first,
        last=first + len(shown) - 1,
        K=len(state.shares),
    )
    columns = [("z", 46), ("P(z)", 58), ("", 30), (title, 156)]
    return grid("topics", columns, rows, shown.index(state.topic))


def _words(state: TopicsState) -> str:
    k, shown = state.topic, state.top_rows(state.topic, ROWS).tolist()
    topic, overall = state.model.word_given_topic[:, k], state.overall
    longest = float(max([*topic[shown], *overall[shown]], default=1))
    rows = [
        (
            text(state.corpus.words[i]),
            f"{topic[i]:.4f}",
            '<div style="line-height:0;font-size:0">'
            f"{bar(topic[i] / longest, topic_colour(k), 60, 11)}"
            '<div style="height:2px"></div>'
            f"{bar(overall[i] / longest, NEUTRAL, 60, 3)}</div>",
        )
        for i in shown
    ]
    columns = [
        (tr("words of {topic}", topic=topic_tag(k)), 110),
        ("P(w | z)", 72),
        (f"{bar(1, NEUTRAL, 14, 3)} P(w)", 68),
    ]
    return grid("words", columns, rows)


def _typical(state: TopicsState) -> str:
    shown, mixtures = _page(state.typical, state.rank - 1), state.model.topic_given_document
    rows = [
        (
            f"{mixtures[state.topic, j]:.2f}",
            f"{text(shortened(state.corpus.documents[j], 40))} "
            f'<small style="line-height:0">{_opening(state, j)}</small>',
        )
        for j in shown
    ]
    chosen = shown.index(state.document) if state.document in shown else -1
    return grid("typical", [("P(z | d)", 70), (tr("typical documents"), 180)], rows, chosen)


def _opening(state: TopicsState, j: int) -> str:
    if state.texts is not None:
        return text(state.texts[j][:50])
    return text(" ".join(state.corpus.words[i] for i in islice(state.word_counts(j), 5)))


def _mixture(state: TopicsState) -> str:
    mixture = state.model.topic_given_document[:, state.document]
    parts = [k for k in ranked(mixture, MIXTURE_PARTS) if mixture[k] >= 0.005]
    name = text(shortened(state.corpus.documents[state.document], 36))
    bars = "".join(bar(mixture[k], topic_colour(k), 120) for k in parts)
    bars += bar(max(1 - mixture[parts].sum(), 0), shade(NEUTRAL, 0.5), 120)
    shares = " ".join(f"{topic_tag(k)} {mixture[k]:.2f}" for k in parts)
    return heading(
        '<div style="white-space:nowrap;overflow:hidden;height:24px">'
        f'<span class="plsa-document">{name}</span> &ensp;{bars}&ensp; '
        f'<span class="plsa-mixture" style="font-size:14px;font-weight:normal">{shares}</span>'
        "</div>"
    )


def _running_text(state: TopicsState, texts: Sequence[str]) -> tuple[str, str]:
    whole = texts[state.document]
    shown = whole[:MAX_CHARACTERS]
    spans = state.spans(shown)
    if len(whole) > len(shown) and spans:  # The last word may be only the start of one.
        shown = shown[: spans.pop()[0]]
    posteriors = state.posteriors(row for _, _, row in spans)
    pieces, position = [], 0
    for start, end, row in spans:
        word = _coloured(shown[start:end], posteriors.get(row), state.topic)
        pieces.append(text(shown[position:start]) + word)
        position = end
    cut = tr("Showing the first {n:,} of {total:,} characters.", n=len(shown), total=len(whole))
    words = "".join(pieces) + text(shown[position:])
    return words, paragraph(cut, size=13) if len(whole) > len(shown) else ""


def _bag_of_words(state: TopicsState) -> tuple[str, str]:
    counts = state.word_counts(state.document)
    shown = list(counts)[:MAX_WORDS]
    posteriors = state.posteriors(shown)
    words = "&ensp; ".join(
        _coloured(state.corpus.words[i], posteriors.get(i), state.topic)
        + ("" if counts[i] == 1 else f"&nbsp;×{counts[i]:.4g}")
        for i in shown
    )
    cut = tr("Showing the {n} most frequent of {total:,} words.", n=len(shown), total=len(counts))
    words = words or tr("This document is empty.")
    return words, paragraph(cut, size=13) if len(counts) > len(shown) else ""


def _coloured(word: str, posterior: Array | None, chosen: int) -> str:
    if posterior is None:
        return text(word)
    k = int(posterior.round(9).argmax())
    style = f"background-color:{shade(topic_colour(k), posterior[k])};white-space:nowrap"
    style += ";font-weight:bold" if k == chosen else ""
    return (
        f'<span class="plsa-word" title="P(z{k + 1} | w, d) = {posterior[k]:.2f}" '
        f'style="{style};padding:0 2px;border-radius:3px">{text(word)}'
        f'<sub style="font-size:11px;line-height:0">{k + 1}</sub></span>'
    )


def _page(items: list[int], position: int) -> list[int]:
    """The tableful of `items` that holds the one at `position`."""
    first = position - position % ROWS
    return items[first : first + ROWS]
