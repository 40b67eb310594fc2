"""The half step's equation, and one entry's equation with the numbers filled in. Plain HTML."""

import numpy as np

from plsa_teach.core.em import Array
from plsa_teach.core.repeatable import ranked
from plsa_teach.language import tr
from plsa_teach.views.style import NEUTRAL, number, shade, shortened, text, topic_colour
from plsa_teach.widgets.em_stepper.run import ROUNDING
from plsa_teach.widgets.em_stepper.state import StepperState

MAX_TERMS = 9
MAX_PRODUCTS = 5
MAX_LABEL = 14
SERIF = "font-family:Cambria,Georgia,serif"


def half_step_equation(state: StepperState) -> str:
    """(18.11) after an E-step, (18.12) and (18.13) after an M-step, and L at the start."""
    if state.after_e_step:
        product = "P(w | z) P(z | d)"
        parts = [("P(z | w, d)", _over(product, _sum("z′", "P(w | z′) P(z′ | d)")), "(18.11)")]
    elif state.after_m_step:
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
        f'<span style="color:{NEUTRAL};font-size:13px;margin-left:8px">{tag}</span></div>'
        for left, right, tag in parts
    )
    return (
        f'<div class="plsa-equation" style="{SERIF};font-size:16px;line-height:22px;'
        f'min-height:50px;display:flex;flex-wrap:wrap;align-items:center">{equations}</div>'
    )


def explanation(state: StepperState) -> str:
    """Where the number in focus comes from, in symbols, numbers and words."""
    explain = {"posterior": _posterior, "W": _topic, "H": _mixture, "L": _score, "bound": _bound}
    colour = topic_colour(state.focus.k)
    return (
        '<div class="plsa-explanation" style="min-height:60px;line-height:20px;padding:2px 8px;'
        f'margin:2px 0 6px;border-left:4px solid {colour};background-color:{shade(NEUTRAL, 0.17)}">'
        f"{explain[state.explained](state)}</div>"
    )


def score(value: float) -> str:
    """L or its bound."""
    return number(value, 3 if abs(value) < 1e5 else 0)


def named(name: str) -> str:
    return text(shortened(name, MAX_LABEL))


def _posterior(state: StepperState) -> str:
    (_, i, j, k), (w, d, z), count = state.focus, _names(state), state.count
    W, H = state.source.word_given_topic[i], state.source.topic_given_document[:, j]
    ways = _sum("z", f"P({w} | z) P(z | {d})")
    symbols = f"P({z} | {w}, {d}) = P({w} | {z}) P({z} | {d}) / {ways}"
    if not W @ H:
        reason = tr("Every topic gives this pair probability 0, so there is nothing to split.")
        return f"{symbols}<br>{reason}"
    terms, value = _terms(W, H, MAX_PRODUCTS), state.posterior([i], [j])[0, 0, k]
    numbers = f"{_short(W[k])}×{_short(H[k])} / ({terms}) = {_quotient(W[k] * H[k], W @ H)}"
    if state.after_e_step:
        share = count * value
        remark = tr("{topic} takes {share:.3g} of the count {n:g}.", topic=z, share=share, n=count)
    elif state.after_m_step:
        remark = tr("From the tables before this M-step.")
    else:
        remark = tr("The first E-step will compute this.")
    return _lines(symbols, numbers, remark)


def _topic(state: StepperState) -> str:
    (_, i, _, k), (w, _, z) = state.focus, _names(state)
    shown, counts = state.model.word_given_topic[i, k], state.row(i)
    if not state.half_steps:
        return _at_the_start(state, f"P({w} | {z})", shown)
    symbols = (
        f"P({w} | {z}) = {_sum('d', f'n({w}, d) P({z} | {w}, d)')} / "
        f"{_sum('w, d', f'n(w, d) P({z} | w, d)')}"
    )
    shares = state.posterior([i], counts.nonzero()[0])[0, :, k]
    topic_size = state.run.tokens(state.source)[0][:, k].sum()
    remark = tr("Of all the tokens that {topic} took, the part that is this word.", topic=z)
    return _m_step_lines(state, symbols, counts[counts > 0], shares, topic_size, shown, remark)


def _mixture(state: StepperState) -> str:
    (_, _, j, k), (_, d, z) = state.focus, _names(state)
    shown, counts = state.model.topic_given_document[k, j], state.columns([j])[:, 0]
    if not state.half_steps:
        return _at_the_start(state, f"P({z} | {d})", shown)
    symbols = f"P({z} | {d}) = {_sum('w', f'n(w, {d}) P({z} | w, {d})')} / n({d})"
    shares = state.posterior(counts.nonzero()[0], [j])[:, 0, k]
    remark = tr("Of this document's tokens, the part that {topic} took.", topic=z)
    return _m_step_lines(state, symbols, counts[counts > 0], shares, counts.sum(), shown, remark)


def _score(state: StepperState) -> str:
    (_, i, j, _), (w, d, _), count, L = state.focus, _names(state), state.count, state.likelihood
    W, H = state.model.word_given_topic[i], state.model.topic_given_document[:, j]
    rest = L - count * np.log(W @ H) if count else L
    symbols = f"L = n({w}, {d}) log P({w} | {d}) + {tr('the same for all the other cells')}"
    numbers = f"{_short(count)} × log {_short(W @ H)} + ({score(rest)}) = {_result(score(L))}"
    remark = f"P({w} | {d}) = {_terms(W, H, MAX_PRODUCTS)}"
    return _lines(symbols, numbers, remark)


def _bound(state: StepperState) -> str:
    logarithm = "log [P(w | z) P(z | d) / q(z | w, d)]"
    symbols = f"{tr('bound')} = {_sum('w, d, z', f'n(w, d) q(z | w, d) {logarithm}')}"
    if not state.half_steps:
        return f"{symbols}<br>{tr('The first E-step will compute this.')}"
    gap, result = state.likelihood - state.bound, _result(score(state.bound))
    numbers = f"L − Σ n × KL(q ‖ P(z | w, d)) = {score(state.likelihood)} − {score(gap)} = {result}"
    if state.after_e_step:
        return _lines(
            symbols, numbers, tr("The E-step set q to the posterior, so there is no gap.")
        )
    return _lines(symbols, numbers, tr("q is the last E-step's split, and the tables are newer."))


def _m_step_lines(
    state: StepperState,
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
    numbers = (
        f"({_terms(counts, shares, MAX_TERMS)}) / {_short(total)} = {_quotient(tokens, total)}"
    )
    if state.after_e_step:
        remark = tr("The next M-step will put this in place of {old}.", old=_short(shown))
    elif abs(tokens / total - shown) > ROUNDING:
        remark = "⚠ " + tr("Your step gave {value} instead.", value=_short(shown))
    return _lines(symbols, numbers, remark)


def _at_the_start(state: StepperState, name: str, value: float) -> str:
    if state.start:
        reason = tr("This number comes from the model that was given as the start.")
    else:
        reason = tr("This number was drawn at random. An E-step and an M-step will improve it.")
    return f"{name} = {_result(_short(value))}<br>{reason}"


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


def _quotient(top: float, bottom: float) -> str:
    return f"{_short(top)} / {_short(bottom)} = {_result(_short(top / bottom))}"


def _result(value: str) -> str:
    return f'<b class="plsa-result">{value}</b>'


def _short(value: float) -> str:
    """Three decimals, or three digits of a number that is smaller or much larger."""
    return f"{value:,.3f}".removesuffix(".000") if 0.1 <= value < 1e9 else f"{value:.3g}"


def _names(state: StepperState) -> tuple[str, str, str]:
    (_, i, j, k), corpus = state.focus, state.corpus
    return named(corpus.words[i]), named(corpus.documents[j]), named(state.model.topics[k])


def _sum(index: str, term: str) -> str:
    return f'Σ<sub style="line-height:0">{index}</sub> {term}'


def _over(top: str, bottom: str) -> str:
    return (
        '<span style="display:inline-block;vertical-align:middle;margin:0 4px;text-align:center">'
        f'<span style="display:block;border-bottom:1px solid;padding:0 4px 2px">{top}</span>'
        f"{bottom}</span>"
    )
