"""The half step's equation, and one entry's equation with the numbers filled in. Plain HTML."""

import numpy as np

from plsa_teach.core import sparse
from plsa_teach.core.em import Array
from plsa_teach.core.model import ranked
from plsa_teach.language import tr
from plsa_teach.views.parts import shortened
from plsa_teach.views.style import NEUTRAL, shade, text, topic_colour
from plsa_teach.widgets.em_stepper.moment import Moment

MAX_TERMS = 9
MAX_PRODUCTS = 5
MAX_LABEL = 12
SERIF = "font-family:Cambria,Georgia,serif"


def half_step_equation(moment: Moment) -> str:
    """(18.11) after an E-step, (18.12) and (18.13) after an M-step, and L at the start."""
    if moment.after_e_step:
        product = "P(w | z) P(z | d)"
        parts = [("P(z | w, d)", _over(product, _sum("z′", "P(w | z′) P(z′ | d)")), "(18.11)")]
    elif moment.after_m_step:
        share = "n(w, d) P(z | w, d)"
        all_shares = _sum("w′, d", "n(w′, d) P(z | w′, d)")
        parts = [
            ("P(w | z)", _over(_sum("d", share), all_shares), "(18.12)"),
            ("P(z | d)", _over(_sum("w", share), "n(d)"), "(18.13)"),
        ]
    else:
        parts = [("L", _sum("w, d", "n(w, d) log " + _sum("z", "P(w | z) P(z | d)")), "")]
    equations = "".join(
        f'<div style="margin-right:36px;white-space:nowrap">{left} = {right} '
        f'<span style="color:{NEUTRAL};font-size:13px;margin-left:8px">{number}</span></div>'
        for left, right, number in parts
    )
    return (
        f'<div class="plsa-equation" style="{SERIF};font-size:16px;line-height:22px;'
        f'min-height:50px;display:flex;flex-wrap:wrap;align-items:center">{equations}</div>'
    )


def explanation(moment: Moment) -> str:
    """Where the chosen entry comes from, in symbols, numbers and words."""
    explain = {
        "posterior": _posterior,
        "word_given_topic": _word_given_topic,
        "topic_given_document": _topic_given_document,
    }[moment.explained]
    colour = topic_colour(moment.entry.k)
    return (
        '<div class="plsa-explanation" style="min-height:60px;line-height:20px;padding:2px 8px;'
        f'margin:2px 0 6px;border-left:4px solid {colour};background-color:{shade(NEUTRAL, 0.17)}">'
        f"{explain(moment)}</div>"
    )


def _posterior(moment: Moment) -> str:
    _, i, j, k = moment.entry
    w, d, z = _names(moment)
    W, H = moment.source.word_given_topic[i], moment.source.topic_given_document[:, j]
    value, count = moment.posterior([i], [j])[0, 0, k], moment.corpus.counts[i, j]
    symbols = f"P({z} | {w}, {d}) = P({w} | {z}) P({z} | {d}) / " + _sum(
        "z", f"P({w} | z) P(z | {d})"
    )
    if not W @ H:
        reason = tr("Every topic gives this pair probability 0, so there is nothing to split.")
        return f"{symbols}<br>{reason}"
    terms = _terms(W, H, MAX_PRODUCTS)
    numbers = f"{_short(W[k])}×{_short(H[k])} / ({terms}) = {_quotient(W[k] * H[k], W @ H, value)}"
    if moment.after_e_step:
        remark = tr(
            "{topic} takes {share:.3g} of the count {n:g}.", topic=z, share=count * value, n=count
        )
    elif moment.after_m_step:
        remark = tr("From the tables before this M-step.")
    else:
        remark = tr("The first E-step will compute this.")
    return _lines(symbols, numbers, remark)


def _word_given_topic(moment: Moment) -> str:
    _, i, _, k = moment.entry
    w, _, z = _names(moment)
    shown = moment.model.word_given_topic[i, k]
    if moment.half_steps == 0:
        return _drawn_at_random(f"P({w} | {z})", shown)
    counts = moment.corpus.counts
    W, H = moment.source.word_given_topic, moment.source.topic_given_document
    row = counts[[i]].tocoo()
    R = sparse.ratios(counts, sparse.word_given_document(counts, W, H))
    topic_size = sparse.document_tokens(R, W[:, [k]], H[[k]]).sum()
    symbols = (
        f"P({w} | {z}) = {_sum('d', f'n({w}, d) P({z} | {w}, d)')} / "
        f"{_sum('w, d', f'n(w, d) P({z} | w, d)')}"
    )
    shares = moment.posterior([i], row.col)[0, :, k]
    remark = tr("Of all the tokens that {topic} took, the part that is this word.", topic=z)
    return _m_step_lines(moment, symbols, row.data, shares, topic_size, shown, remark)


def _topic_given_document(moment: Moment) -> str:
    _, _, j, k = moment.entry
    _, d, z = _names(moment)
    shown = moment.model.topic_given_document[k, j]
    if moment.half_steps == 0:
        return _drawn_at_random(f"P({z} | {d})", shown)
    column = moment.corpus.counts[:, [j]].tocoo()
    symbols = f"P({z} | {d}) = {_sum('w', f'n(w, {d}) P({z} | w, {d})')} / n({d})"
    shares = moment.posterior(column.row, [j])[:, 0, k]
    remark = tr("Of this document's tokens, the part that {topic} took.", topic=z)
    return _m_step_lines(moment, symbols, column.data, shares, column.data.sum(), shown, remark)


def _m_step_lines(
    moment: Moment,
    symbols: str,
    counts: Array,
    shares: Array,
    total: float,
    shown: float,
    remark: str,
) -> str:
    if not total:
        reason = tr("With no tokens to divide by, the M-step falls back on the overall shares.")
        return f"{symbols}<br>{reason}"
    tokens = float(counts @ shares)
    value = tokens / total
    terms = _terms(counts, shares, MAX_TERMS)
    numbers = f"({terms}) / {_short(total)} = {_quotient(tokens, total, value)}"
    if moment.after_e_step:
        remark = tr("The next M-step will put this in place of {old}.", old=_short(shown))
    elif not np.isclose(value, shown, rtol=1e-6, atol=1e-9):
        remark = "⚠ " + tr("Your step gave {value} instead.", value=_short(shown))
    return _lines(symbols, numbers, remark)


def _drawn_at_random(name: str, value: float) -> str:
    reason = tr("This number was drawn at random. An E-step and an M-step will improve it.")
    return f"{name} = {_result(value)}<br>{reason}"


def _lines(symbols: str, numbers: str, remark: str) -> str:
    # The remark shares the third line with numbers that run over, so the height stays the same.
    style = "display:inline-block;min-width:70%;opacity:0.8"
    return f'{symbols}<br>= {numbers} &nbsp; <i style="{style}">{remark}</i>'


def _terms(left: Array, right: Array, most: int) -> str:
    """A sum of products written out; of a long one the largest terms, and the total of the rest."""
    products = left * right
    kept = np.arange(len(left)) if len(left) <= most else ranked(products, most // 2 + 1)
    # A long row has room for two decimals only.
    write = _short if len(kept) <= 6 else "{:.2f}".format
    terms = [f"{_short(left[n])}×{write(right[n])}" for n in kept.tolist()]
    if rest := len(left) - len(kept):
        total = _short(np.delete(products, kept).sum())
        terms.append(tr("{total} from {n:,} more", total=total, n=rest))
    return " + ".join(terms) or "0"


def _quotient(top: float, bottom: float, value: float) -> str:
    return f"{_short(top)} / {_short(bottom)} = {_result(value)}"


def _result(value: float) -> str:
    return f'<b class="plsa-result">{_short(value)}</b>'


def _short(value: float) -> str:
    """Three decimals, or three digits of a number that is smaller or much larger."""
    return f"{value:,.3f}".removesuffix(".000") if 0.1 <= value < 1e9 else f"{value:.3g}"


def _names(moment: Moment) -> tuple[str, str, str]:
    _, i, j, k = moment.entry
    names = moment.corpus.words[i], moment.corpus.documents[j], moment.model.topics[k]
    w, d, z = (text(shortened(name, MAX_LABEL)) for name in names)
    return w, d, z


def _sum(index: str, term: str) -> str:
    return f'Σ<sub style="line-height:0">{index}</sub> {term}'


def _over(top: str, bottom: str) -> str:
    return (
        '<span style="display:inline-block;vertical-align:middle;margin:0 4px;text-align:center">'
        f'<span style="display:block;border-bottom:1px solid;padding:0 4px 2px">{top}</span>'
        f"{bottom}</span>"
    )
