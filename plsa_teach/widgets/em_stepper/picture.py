"""Put the parts of the stepper's picture together. front/controls.css rearranges it for a phone."""

import math

from plsa_teach.core.repeatable import ranked
from plsa_teach.language import tr
from plsa_teach.views.style import ACCENT, RIGHT_COLOUR, WRONG_COLOUR, shade, text
from plsa_teach.widgets.em_stepper import climb, equations, grids
from plsa_teach.widgets.em_stepper.run import Difference
from plsa_teach.widgets.em_stepper.state import Indices, StepperState

WHOLE_WORDS, WHOLE_DOCUMENTS, WHOLE_TOPICS = 16, 12, 8  # up to here the tables are shown whole
FEW_WORDS, FEW_DOCUMENTS, MANY_TOPICS = 6, 5, 24


def stepper_picture(state: StepperState) -> str:
    """The half step just taken, its equation, one number explained, the tables and the curves."""
    (M, N), K = state.corpus.shape, state.n_topics
    whole = M <= WHOLE_WORDS and N <= WHOLE_DOCUMENTS and K <= WHOLE_TOPICS
    return (
        f'<div class="plsa-stepper" style="font-size:14px">{_headline(state)}'
        f"{_comparison(state) if state.step else ''}"
        f"{equations.half_step_equation(state)}{equations.explanation(state)}"
        f'<div style="display:flex;flex-wrap:wrap">{(_whole if whole else _excerpt)(state)}</div>'
        "</div>"
    )


def _headline(state: StepperState) -> str:
    if state.after_e_step:
        title = tr("Iteration {t}: E-step", t=state.iteration)
        summary = tr("Each count is split among the topics.")
    elif state.after_m_step:
        title = tr("Iteration {t}: M-step", t=state.iteration)
        summary = tr("The shares are added up and normalised.")
    else:
        title, summary = tr("Start"), tr("Click any number to have it explained.")
    highlight = f"background-color:{shade(ACCENT, 0.5)};padding:2px 6px;border-radius:3px"
    message = f'<span style="{highlight}">{text(state.note)}</span>' if state.note else summary
    bound = f'{tr("bound")} <span class="plsa-bound">{equations.score(state.bound)}</span>'
    bound += '<span class="plsa-at-most"> ≤&nbsp;</span>'
    return (
        '<div class="plsa-headline" style="display:flex;flex-wrap:wrap;align-items:baseline;'
        'line-height:24px">'
        f'<b class="plsa-title" style="font-size:17px;margin-right:12px">{title}</b>'
        f'<span class="plsa-note" style="flex-grow:1;margin-right:12px">{message}</span>'
        f'<span data-pick="bound">{bound if state.half_steps else ""}</span>'
        '<b data-pick="L" style="font-size:17px">'
        f'L = <span class="plsa-likelihood">{equations.score(state.likelihood)}</span></b></div>'
    )


def _comparison(state: StepperState) -> str:
    """The student's step against EM: in this iteration if they differ there, else in the first."""
    differences, now = state.run.differences, state.half_steps // 2
    t = now if now in differences else min(differences, default=now + 1)
    if t <= now:
        colour = WRONG_COLOUR
        lines = ["⚠ " + _difference(state, t, difference) for difference in differences[t]]
    elif now:
        colour, lines = RIGHT_COLOUR, ["✓ " + tr("So far, both tables of your step are EM's.")]
    else:
        colour, lines = (
            ACCENT,
            [tr("M-step will call your step, and compare its tables with EM's.")],
        )
    return (
        '<div class="plsa-comparison" style="min-height:40px;line-height:20px;padding:0 8px;'
        f'border-left:4px solid {colour};background-color:{shade(colour, 0.2)}">'
        f"{'<br>'.join(lines)}</div>"
    )


def _difference(state: StepperState, t: int, difference: Difference) -> str:
    table, row, column, yours, right = difference
    model, places = state.model, max(3, math.ceil(-math.log10(abs(yours - right))))
    rows, columns = (model.topics, state.corpus.documents) if table else (model.words, model.topics)
    return tr(
        "In iteration {t} your {table} is wrong. Its worst entry is {entry} = {yours}, "
        "where EM gives {right}.",
        t=t,
        table="P(z | d)" if table else "P(w | z)",
        entry=f"P({equations.named(rows[row])} | {equations.named(columns[column])})",
        yours=f"{yours:.{places}f}",
        right=f"{right:.{places}f}",
    )


def _whole(state: StepperState) -> str:
    (M, N), K = state.corpus.shape, state.n_topics
    words, documents, topics = list(range(M)), list(range(N)), list(range(K))
    # Documents line up down the page and words across it, the two ways in which the M-step adds.
    counts = grids.split_counts(state, words, documents)
    mixtures = grids.topic_given_document(state, topics, documents)
    key = tr("▲ rose, ▼ fell") if state.after_m_step else ""
    key = f'<div style="font-size:13px;line-height:20px;height:20px;opacity:0.8">{key}</div>'
    return (
        _column(counts + mixtures, max(grids.width_for(state, N), 250))
        + _column(grids.word_given_topic(state) + key, max(grids.width_for(state, K), 150))
        + climb.curves(state, 200, 184, stacked=True)
    )


def _excerpt(state: StepperState) -> str:
    (M, N), K = state.corpus.shape, state.n_topics
    _, i, j, k = state.focus
    documents = _with_chosen(range(min(N, FEW_DOCUMENTS)), j)
    words = _with_chosen(ranked(state.columns(documents).sum(axis=1), FEW_WORDS), i)
    topics = _with_chosen(range(min(K, MANY_TOPICS)), k)
    counts = grids.split_counts(state, words, documents)
    mixtures = grids.topic_given_document(state, topics, documents)
    curves = climb.curves(state, 240, 28 + grids.ROW_HEIGHT * (FEW_WORDS + 1), stacked=False)
    size = tr("An excerpt of {M:,} words, {N:,} documents and {K} topics.", M=M, N=N, K=K)
    size += " " + tr("A bold word is new in its row.")
    top_words = f"{grids.top_words(state, topics)}<small>{size}</small>"
    return _column(counts + mixtures, 330) + _column(curves + top_words, 480)


def _with_chosen(first: Indices, chosen: int) -> list[int]:
    """`first`, with `chosen` in place of the last one if it is not among them."""
    indices = [int(n) for n in first]
    return indices if chosen in indices else [*indices[:-1], chosen]


def _column(content: str, least_width: int) -> str:
    """A column that takes spare room up to a point, and shrinks only on a line of its own."""
    return (
        f'<div style="flex-basis:{least_width}px;flex-grow:{least_width};min-width:0;'
        f'max-width:{1.6 * least_width:.0f}px;margin-right:6px">{content}</div>'
    )
