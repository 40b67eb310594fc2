"""The stepper's tables. Their cells have fixed sizes, so nothing moves when the numbers change."""

from collections.abc import Sequence

from plsa_teach.core.repeatable import ranked
from plsa_teach.language import tr
from plsa_teach.views.style import NEUTRAL, brief, shade, shortened, text, text_width, topic_colour
from plsa_teach.views.tables import Cell, Row, label, table, top_word_cells
from plsa_teach.widgets.em_stepper.state import StepperState

CELL_WIDTH, TIGHTEST_CELL, ROW_HEIGHT = 36, 26, 19
TOP_WORDS = 5
VISIBLE = 0.005  # half of the last decimal on show
CHOSEN = "outline-style:solid;outline-width:2px;outline-offset:-2px"
ROW_LABEL = "text-align:right;font-weight:normal;padding-right:4px"


def split_counts(state: StepperState, words: list[int], documents: list[int]) -> str:
    """The counts, each with a bar that the posterior divides among the topics."""
    counts = state.columns(documents)[words].tolist()
    posterior = state.posterior(words, documents).tolist()
    topics, kind, focus = state.model.topics, state.explained, state.focus

    def cell(i: int, j: int, count: float, shares: list[float]) -> Cell:
        # Outline the cell that is explained, or the cells that the M-step adds up.
        added = (kind == "W" and i == focus.i) or (kind == "H" and j == focus.j)
        alone = kind in ("posterior", "L") and (i, j) == (focus.i, focus.j)
        style = CHOSEN if alone or (added and count and state.half_steps) else ""
        pick = f"posterior i{i} j{j}"
        number = f"<u>{brief(count)}</u>" if (i, j) in state.edited else brief(count)
        if not count:
            return Cell(number, style=f"color:{NEUTRAL};{style}", pick=pick)
        title, bar = f"{count:g}", f'<div style="flex-grow:1;background-color:{NEUTRAL}4d"></div>'
        if state.half_steps:
            parts = [(k, share) for k, share in enumerate(shares) if share >= VISIBLE]
            title += " = " + " + ".join(f"{count * share:.2f} ({topics[k]})" for k, share in parts)
            bar = "".join(_segment(k, topics[k], share, pick) for k, share in parts)
        html = (
            f'<div style="display:flex;line-height:15px"><b style="margin-right:1px">{number}</b>'
        )
        return Cell(f"{html}{bar}</div>", style=style, title=title, pick=pick)

    rows = [
        [_word(state, i), *map(cell, [i] * len(documents), documents, counts[a], posterior[a])]
        for a, i in enumerate(words)
    ]
    caption = tr("n(w, d), split by P(z | w, d)") if state.half_steps else tr("The counts n(w, d)")
    new = state.after_e_step and any(state.run.changed[state.iteration - 1])
    return _framed("counts", caption, _documents(state, documents), rows, new, _label_width(state))


def word_given_topic(state: StepperState) -> str:
    """All of P(w|z)."""
    W, before = state.model.word_given_topic, state.source.word_given_topic
    topics, strength = range(state.n_topics), W / W.max()
    chosen = f"{state.explained} i{state.focus.i} k{state.focus.k}"

    def cell(i: int, k: int) -> Cell:
        return _probability(W[i, k], before[i, k], k, strength[i, k], f"W i{i} k{k}", chosen)

    rows = [[_word(state, i), *(cell(i, k) for k in topics)] for i in range(len(W))]
    head = [_topic(state, k) for k in topics]
    return _framed("words", "P(w | z)", head, rows, _is_new(state, 0), _label_width(state))


def topic_given_document(state: StepperState, topics: list[int], documents: list[int]) -> str:
    """P(z|d), in columns that line up with those of the counts."""
    H, before = state.model.topic_given_document, state.source.topic_given_document
    chosen = f"{state.explained} j{state.focus.j} k{state.focus.k}"

    def cell(k: int, j: int) -> Cell:
        return _probability(H[k, j], before[k, j], k, H[k, j], f"H j{j} k{k}", chosen)

    rows = [
        [_topic(state, k, "text-align:right"), *(cell(k, j) for j in documents)] for k in topics
    ]
    head = _documents(state, documents)
    return _framed("documents", "P(z | d)", head, rows, _is_new(state, 1), _label_width(state))


def top_words(state: StepperState, topics: list[int]) -> str:
    """Each topic's most probable words. One that the M-step has just brought in is bold."""
    W, before, words = (
        state.model.word_given_topic,
        state.source.word_given_topic,
        state.corpus.words,
    )
    n = min(TOP_WORDS, len(words))

    def row(k: int) -> Row:
        topic = W[:, k].copy()  # ranking is quicker on adjacent numbers
        cells = top_word_cells(topic, k, words, n, before[:, k] if state.after_m_step else None)
        pairs = zip(cells, ranked(topic, n), strict=True)
        return [_topic(state, k), *(cell._replace(pick=f"W i{i} k{k}") for cell, i in pairs)]

    head, rows = [str(rank + 1) for rank in range(n)], [row(k) for k in topics]
    return _framed(
        "words", tr("P(w | z): the most probable words"), head, rows, _is_new(state, 0), 46
    )


def width_for(state: StepperState, columns: int) -> int:
    """The least width, in pixels, at which a table with so many columns is legible."""
    return _label_width(state) + CELL_WIDTH * columns + 4


def _label_width(state: StepperState) -> int:
    """Room for the longest word, within reason."""
    letters = max(text_width(word[:14]) for word in state.corpus.words[:100])
    return 8 * min(max(letters, 6), 14)


def _is_new(state: StepperState, table: int) -> bool:
    return state.after_m_step and state.run.changed[state.iteration][table]


def _segment(k: int, topic: str, share: float, pick: str) -> str:
    style, name = f"flex-grow:{100 * share:.0f};width:0;background-color:{topic_colour(k)}", ""
    if share > 0.6:  # the name on a major share tells the topics apart without colour
        ink = "#fff" if topic_colour(k) == topic_colour(0) else "#000"
        style += f";font-size:10px;text-align:center;overflow:hidden;color:{ink}"
        name = text(shortened(topic, 4))
    return f'<div data-pick="{pick} k{k}" style="{style}">{name}</div>'


def _probability(
    now: float, before: float, k: int, strength: float, pick: str, chosen: str
) -> Cell:
    arrow = "" if abs(now - before) < VISIBLE else "▲" if now > before else "▼"
    arrow = arrow and f'<span style="font-size:0.7em;vertical-align:middle">{arrow}</span>'
    style = f"text-overflow:clip;{CHOSEN if pick == chosen else ''}"
    return Cell(f"{now:.2f}{arrow}", shade(topic_colour(k), strength), style, pick=pick)


def _word(state: StepperState, i: int) -> Cell:
    return label(state.corpus.words[i], ROW_LABEL)


def _documents(state: StepperState, documents: list[int]) -> list[Cell]:
    return [label(state.corpus.documents[j]) for j in documents]


def _topic(state: StepperState, k: int, style: str = "") -> Cell:
    cell = label(state.model.topics[k], style)
    return cell._replace(html=f'<span style="color:{topic_colour(k)}">■</span>{cell.html}')


def _framed(name: str, caption: str, head: Row, rows: Sequence[Row], new: bool, left: int) -> str:
    """A table in a frame, which is heavy and says "new" if this half step changed the table."""
    style = f"font-size:13px;line-height:15px;min-width:{left + TIGHTEST_CELL * len(head)}px"
    cells = table(rows, ["", *head], widths=[left], padding=2, row_height=ROW_HEIGHT, style=style)
    badge = f'<span class="plsa-new" style="float:right">● {tr("new")}</span>' if new else ""
    border = "2px solid" if new else f"2px solid {shade(NEUTRAL, 0.3)}"
    return (
        f'<div class="plsa-{name}" style="border:{border};border-radius:4px;margin-bottom:4px">'
        '<div style="padding:0 5px;line-height:20px;height:20px;overflow:hidden;font-weight:bold">'
        f'{badge}{caption}</div><div class="plsa-scroll" style="overflow:auto">{cells}</div></div>'
    )
