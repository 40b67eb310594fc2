"""The stepper's tables. Their cells have fixed sizes, so nothing moves when the numbers change."""

from collections.abc import Sequence
from html import escape
from unicodedata import east_asian_width

from plsa_teach.core.em import Array
from plsa_teach.core.model import ranked
from plsa_teach.language import tr
from plsa_teach.views.style import NEUTRAL, shade, text, topic_colour
from plsa_teach.widgets.em_stepper.moment import Moment

CELL_WIDTH, ROW_HEIGHT = 34, 20
TOP_WORDS = 5
VISIBLE_CHANGE = 0.005  # half of the last decimal on show
CLIPPED = "padding:0 2px;overflow:hidden;white-space:nowrap;text-overflow:ellipsis"
CHOSEN = ";outline-style:solid;outline-width:2px;outline-offset:-2px"


def split_counts(moment: Moment, words: list[int], documents: list[int]) -> str:
    """The counts, each with a bar that the posterior divides among the topics."""
    counts = moment.corpus.counts[:, documents][words].toarray()
    posterior = moment.posterior(words, documents) if moment.half_steps else None
    _, chosen_i, chosen_j, _ = moment.entry

    def cell(a: int, b: int) -> str:
        i, j, count = words[a], documents[b], counts[a, b]
        # Outline the cell that is explained, or the cells that the M-step adds up.
        outlined = {
            "posterior": (i, j) == (chosen_i, chosen_j),
            "word_given_topic": i == chosen_i and count and moment.half_steps,
            "topic_given_document": j == chosen_j and count and moment.half_steps,
        }[moment.explained]
        style = "padding:0 3px 0 2px" + (CHOSEN if outlined else "")
        number = f"<u>{_count(count)}</u>" if (i, j) in moment.edited else _count(count)
        if not count:
            return f'<td style="{style};text-align:left;color:{NEUTRAL}">{number}</td>'
        shares = None if posterior is None else posterior[a, b]
        title = f"{count:g}" if shares is None else f"{count:g} = {_parts(count, shares)}"
        return (
            f'<td style="{style}" title="{title}"><div style="display:flex;'
            f'line-height:15px"><b style="margin-right:1px">{number}</b>{_bar(shares)}</div></td>'
        )

    rows = [
        _label(moment.corpus.words[i]) + "".join(cell(a, b) for b in range(len(documents)))
        for a, i in enumerate(words)
    ]
    caption = tr("n(w, d), split by P(z | w, d)") if moment.half_steps else tr("The counts n(w, d)")
    head = _document_headers(moment, documents)
    return _grid("counts", caption, head, rows, moment.after_e_step, _label_width(moment))


def word_given_topic(moment: Moment) -> str:
    """All of P(w|z)."""
    W, before = moment.model.word_given_topic, moment.source.word_given_topic
    chosen = (moment.entry.i, moment.entry.k) if moment.explained == "word_given_topic" else None
    topics, strength = range(moment.model.n_topics), W / W.max()
    rows = [
        _label(word)
        + "".join(
            _probability(W[i, k], before[i, k], k, strength[i, k], (i, k) == chosen) for k in topics
        )
        for i, word in enumerate(moment.corpus.words)
    ]
    head = [_topic(moment, k, "col") for k in topics]
    return _grid("words", "P(w | z)", head, rows, moment.after_m_step, _label_width(moment))


def topic_given_document(moment: Moment, topics: list[int], documents: list[int]) -> str:
    """P(z|d), in columns that line up with those of the counts."""
    H, before = moment.model.topic_given_document, moment.source.topic_given_document
    _, _, j, k = moment.entry
    chosen = (k, j) if moment.explained == "topic_given_document" else None
    rows = [
        _topic(moment, k, "row")
        + "".join(
            _probability(H[k, j], before[k, j], k, H[k, j], (k, j) == chosen) for j in documents
        )
        for k in topics
    ]
    head = _document_headers(moment, documents)
    return _grid("documents", "P(z | d)", head, rows, moment.after_m_step, _label_width(moment))


def top_words(moment: Moment, topics: list[int]) -> str:
    """Each topic's most probable words. One that the M-step has just brought in is bold."""
    n = min(TOP_WORDS, len(moment.corpus.words))

    def row(k: int) -> str:
        P, before = moment.model.word_given_topic[:, k], moment.source.word_given_topic[:, k]
        top, old_top = ranked(P, n), ranked(before, n)
        return _topic(moment, k, "row") + "".join(
            f'<td title="{escape(moment.corpus.words[i])} {P[i]:.3g}" style="{CLIPPED};'
            f"text-align:left;background-color:{shade(topic_colour(k), 0.7 * P[i] / P[top[0]])}"
            f'{"" if i in old_top else ";font-weight:bold"}">'
            f"{text(moment.corpus.words[i]) if P[i] else ''}</td>"
            for i in top
        )

    head = [f'<th style="padding:0 2px;text-align:left">{rank + 1}</th>' for rank in range(n)]
    caption, rows = tr("P(w | z): the most probable words"), [row(k) for k in topics]
    return _grid("words", caption, head, rows, moment.after_m_step, label_width=46)


def width_for(moment: Moment, columns: int) -> int:
    """The least width, in pixels, at which a table with so many columns is legible."""
    return _label_width(moment) + CELL_WIDTH * columns + 4


def _label_width(moment: Moment) -> int:
    """Room for the longest word, within reason. A Chinese character is two letters wide."""
    words = moment.corpus.words[:100]
    letters = max(sum(1 + (east_asian_width(c) == "W") for c in word[:14]) for word in words)
    return 8 * min(max(letters, 6), 14)


def _bar(shares: Array | None) -> str:
    if shares is None:
        return f'<div style="flex-grow:1;background-color:{shade(NEUTRAL, 0.5)}"></div>'

    def segment(k: int, share: float) -> str:
        style = f"flex-grow:{100 * share:.0f};width:0;background-color:{topic_colour(k)}"
        if share <= 0.6:
            return f'<div style="{style}"></div>'
        # The label on a major share tells the topics apart without colour.
        ink = "#fff" if topic_colour(k) == topic_colour(0) else "#000"
        return f'<div style="{style};font-size:10px;text-align:center;color:{ink}">z{k + 1}</div>'

    return "".join(segment(k, share) for k, share in enumerate(shares.tolist()) if share >= 0.005)


def _count(count: float) -> str:
    """A count in about the four characters that a cell holds."""
    written = f"{count:.0f}" if 100 <= count < 1e4 else f"{count:.2g}"
    return written if len(written) <= 4 else f"{count:.0e}".replace("e+", "e").replace("e0", "e")


def _parts(count: float, shares: Array) -> str:
    return " + ".join(
        f"{count * share:.2f} (z{k + 1})" for k, share in enumerate(shares) if share >= 0.005
    )


def _probability(value: float, before: float, k: int, strength: float, chosen: bool) -> str:
    mark = "" if abs(value - before) < VISIBLE_CHANGE else "▲" if value > before else "▼"
    return (
        f'<td style="padding:0 0 0 2px;text-align:left;white-space:nowrap;background-color:'
        f'{shade(topic_colour(k), strength)}{CHOSEN if chosen else ""}">{value:.2f}'
        + (mark and f'<span style="font-size:9px;vertical-align:middle">{mark}</span>')
        + "</td>"
    )


def _label(name: str, scope: str = "row") -> str:
    align = "right;font-weight:normal" if scope == "row" else "left"
    return (
        f'<th scope="{scope}" title="{escape(name)}" style="{CLIPPED};padding-right:4px;'
        f'text-align:{align}">{text(name)}</th>'
    )


def _document_headers(moment: Moment, documents: list[int]) -> list[str]:
    return [_label(moment.corpus.documents[j], "col") for j in documents]


def _topic(moment: Moment, k: int, scope: str) -> str:
    align = "right" if scope == "row" else "left"
    return (
        f'<th scope="{scope}" style="padding:0 2px;white-space:nowrap;text-align:{align}">'
        f'<span style="color:{topic_colour(k)}">■</span>{moment.model.topics[k]}</th>'
    )


def _grid(
    name: str,
    caption: str,
    head: Sequence[str],
    rows: Sequence[str],
    changed: bool,
    label_width: int,
) -> str:
    """A table in a frame, which is heavy and says "new" if this half step changed the table."""
    corner = f'<td style="padding:0;width:{label_width}px"></td>'
    body = "".join(
        f'<tr style="background:transparent;height:{ROW_HEIGHT}px">{row}</tr>'
        for row in [corner + "".join(head), *rows]
    )
    badge = f'<span class="plsa-new" style="float:right">● {tr("new")}</span>' if changed else ""
    border = "2px solid" if changed else f"2px solid {shade(NEUTRAL, 0.3)}"
    return (
        f'<div class="plsa-{name}" style="'
        f'border:{border};border-radius:4px;margin-bottom:4px">'
        f'<div style="{CLIPPED};padding:0 5px;line-height:20px;height:20px;font-weight:bold">'
        f"{badge}{caption}</div>"
        '<table style="width:100%;margin:0;table-layout:fixed;border-collapse:separate;'
        f'border-spacing:0;font-size:13px;line-height:15px">{body}</table></div>'
    )
