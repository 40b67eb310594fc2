"""Put the parts of the stepper's picture together."""

from plsa_teach.core.model import ranked
from plsa_teach.language import tr
from plsa_teach.views.parts import ACCENT, number
from plsa_teach.views.style import shade, text
from plsa_teach.widgets.em_stepper import climb, equations, grids
from plsa_teach.widgets.em_stepper.moment import Indices, Moment

WHOLE_WORDS, WHOLE_DOCUMENTS, WHOLE_TOPICS = 16, 12, 8  # up to here the tables are shown whole
FEW_WORDS, FEW_DOCUMENTS, MANY_TOPICS = 6, 5, 24


def stepper_picture(moment: Moment) -> str:
    """The half step just taken, its equation, one number explained, the tables and the curves."""
    (M, N), K = moment.corpus.shape, moment.model.n_topics
    whole = M <= WHOLE_WORDS and N <= WHOLE_DOCUMENTS and K <= WHOLE_TOPICS
    return (
        f'<div style="font-size:14px">{_headline(moment)}{equations.half_step_equation(moment)}'
        f"{equations.explanation(moment)}{_whole(moment) if whole else _excerpt(moment)}</div>"
    )


def _headline(moment: Moment) -> str:
    now, iteration = moment.half_steps, (moment.half_steps + 1) // 2
    if moment.after_e_step:
        title = tr("Iteration {t}: E-step", t=iteration)
        summary = tr("Each count is split among the topics.")
    elif moment.after_m_step:
        title = tr("Iteration {t}: M-step", t=iteration)
        summary = tr("The shares are added up and normalised.")
    else:
        title, summary = tr("Start"), tr("Both tables are random.")
    highlight = f"background-color:{shade(ACCENT, 0.5)};padding:2px 6px;border-radius:3px"
    message = f'<span style="{highlight}">{text(moment.note)}</span>' if moment.note else summary
    bound = f'{tr("bound")} <span class="plsa-bound">{_signed(moment.bounds[now])}</span> ≤ '
    return (
        '<div style="display:flex;flex-wrap:wrap;align-items:baseline;line-height:24px">'
        f'<b class="plsa-title" style="font-size:17px;margin-right:12px">{title}</b>'
        f'<span class="plsa-note" style="flex-grow:1;margin-right:12px">{message}</span>'
        f'<span>{bound if now else ""}<b style="font-size:17px">'
        f'L = <span class="plsa-likelihood">{_signed(moment.likelihoods[now])}</span></b>'
        "</span></div>"
    )


def _whole(moment: Moment) -> str:
    (M, N), K = moment.corpus.shape, moment.model.n_topics
    words, documents, topics = list(range(M)), list(range(N)), list(range(K))
    # Documents line up down the page and words across it, the two ways in which the M-step adds.
    by_document = grids.split_counts(moment, words, documents) + grids.topic_given_document(
        moment, topics, documents
    )
    curves = climb.curves(moment, 200, 184, stacked=True)
    return _row(
        _column(by_document, max(grids.width_for(moment, N), 250)),
        _column(
            grids.word_given_topic(moment) + _key(moment), max(grids.width_for(moment, K), 150)
        ),
        curves,
    )


def _excerpt(moment: Moment) -> str:
    (M, N), K = moment.corpus.shape, moment.model.n_topics
    _, i, j, k = moment.entry
    documents = _with_chosen(range(min(N, FEW_DOCUMENTS)), j)
    words = _with_chosen(ranked(moment.corpus.counts[:, documents].sum(axis=1), FEW_WORDS), i)
    topics = _with_chosen(range(min(K, MANY_TOPICS)), k)
    counts = grids.split_counts(moment, words, documents)
    curves = climb.curves(moment, 240, 28 + grids.ROW_HEIGHT * (FEW_WORDS + 1), stacked=False)
    size = tr("An excerpt of {M:,} words, {N:,} documents and {K} topics.", M=M, N=N, K=K)
    size += " " + tr("A bold word is new in its row.")
    return _row(
        _column(counts + grids.topic_given_document(moment, topics, documents), 330),
        _column(curves + grids.top_words(moment, topics) + f"<small>{size}</small>", 480),
    )


def _with_chosen(first: Indices, chosen: int) -> list[int]:
    """`first`, with `chosen` in place of the last one if it is not among them."""
    indices = [int(n) for n in first]
    return indices if chosen in indices else [*indices[:-1], chosen]


def _key(moment: Moment) -> str:
    key = tr("▲ rose, ▼ fell") if moment.after_m_step else ""
    return f'<div style="font-size:13px;min-height:20px;opacity:0.8">{key}</div>'


def _row(*parts: str) -> str:
    return f'<div style="display:flex;flex-wrap:wrap">{"".join(parts)}</div>'


def _column(content: str, least_width: int) -> str:
    """A column that takes spare room up to a point, and shrinks only on a line of its own."""
    return (
        f'<div style="flex-basis:{least_width}px;flex-grow:{least_width};min-width:0;'
        f'max-width:{1.6 * least_width:.0f}px;margin-right:6px">{content}</div>'
    )


def _signed(value: float) -> str:
    return number(value, 3 if abs(value) < 1e5 else 0)
