"""The multinomial lab's picture: exact probabilities as rings, frequencies as discs."""

import numpy as np

from plsa_teach.core.em import Array
from plsa_teach.core.model import ranked
from plsa_teach.language import tr
from plsa_teach.views.parts import ACCENT, bar, figure, grid, heading, mark, panel, paragraph
from plsa_teach.views.style import NEUTRAL, text
from plsa_teach.views.triangle import Triangle
from plsa_teach.widgets.multinomial.state import MultinomialState, Outcome

ROWS, MAX_N_CAPTIONED, MAX_RADIUS = 8, 6, 25
P_COLOUR = "#f0506e"


def multinomial_picture(state: MultinomialState) -> str:
    exact, observed = state.probabilities(), state.frequencies()
    likeliest = [o for o in ranked(exact, ROWS) if exact[o] > 0]
    title = tr(
        "Samples of n = {n} tokens: {samples}",
        samples=figure("samples", state.samples, 0),
        n=state.n,
    )
    side = panel(
        heading(title),
        paragraph(tr("The most probable counts of {words}:", words=text(", ".join(state.words)))),
        _table(state, likeliest, exact, observed),
        _worked(state, state.last or state.outcomes[likeliest[0]]),
        _agreement(state, exact, observed),
        width=340,
        height=440,
    )
    return panel(_triangle(state, exact, observed), width=460) + side


def _triangle(state: MultinomialState, exact: Array, observed: Array) -> str:
    triangle = Triangle(state.words, width=460, margin=MAX_RADIUS + 8, edge=0.4)
    triangle.rule(state.n)
    # Areas are in proportion, so a disc fills its ring when frequency equals probability.
    scale = min(MAX_RADIUS, 0.46 * triangle.side / state.n) / np.sqrt(exact.max())
    rings, discs = scale * np.sqrt(exact), np.minimum(scale * np.sqrt(observed), 1.6 * MAX_RADIUS)
    for outcome, ring, disc in zip(state.outcomes, rings, discs, strict=True):
        point = np.array(outcome) / state.n
        if disc > 0:
            triangle.disc(point, max(disc, 1), ACCENT, opacity=0.65)
        if ring > 0.5:
            triangle.ring(point, ring, NEUTRAL, width=2 if state.n <= 12 else 1)
        if state.n <= MAX_N_CAPTIONED:
            triangle.caption(point, _written(outcome), below=ring + 14)
    if state.n > MAX_N_CAPTIONED:
        triangle.diamond(state.p, P_COLOUR, size=6)
        triangle.name(state.p, "p", P_COLOUR)
    return triangle.image(
        tr(
            "The {count} possible outcomes on a triangle. A ring's area is the outcome's "
            "probability and a disc's area is its frequency. The most probable is {outcome}.",
            count=len(exact),
            outcome=_written(state.outcomes[ranked(exact, 1)[0]]),
        )
    )


def _table(state: MultinomialState, shown: list[int], exact: Array, observed: Array) -> str:
    outcomes, longest = state.outcomes, max(exact.max(), observed.max())
    rows = [
        (
            _written(outcomes[o]),
            f"{exact[o]:.4f} {bar(exact[o] / longest, NEUTRAL, 60)}",
            f"{observed[o]:.4f} {bar(observed[o] / longest, ACCENT, 60)}" if state.samples else "–",
        )
        for o in shown
    ]
    columns = [
        (tr("counts"), 80),
        (f"{mark('○', NEUTRAL)} {tr('probability')}", 128),
        (f"{mark('●', ACCENT)} {tr('frequency')}", 128),
    ]
    last = [outcomes[o] == state.last for o in shown]
    return grid("outcomes", columns, rows, last.index(True) if any(last) else -1)


def _worked(state: MultinomialState, outcome: Outcome) -> str:
    values = {"outcome": f'<b class="plsa-outcome">{_written(outcome)}</b>'}
    if state.last:
        lead = tr("The last sample was {outcome}. Its probability is", **values)
    else:
        lead = tr("The probability of {outcome} is", **values)
    factorials = " ".join(f"{count}!" for count in outcome)
    powers = " × ".join(f"{p:.4g}<sup>{n}</sup>" for p, n in zip(state.p, outcome, strict=True))
    return paragraph(lead) + paragraph(
        f"{state.n}! / ({factorials}) × {powers}<br>"
        f'= <b class="plsa-probability">{state.probability(outcome):.4g}</b>',
        size=16,
    )


def _agreement(state: MultinomialState, exact: Array, observed: Array) -> str:
    if not state.samples:
        return paragraph(tr("Draw some samples, and watch the discs fill the rings."))
    difference = figure("difference", np.abs(exact - observed).max(), 4)
    return paragraph(
        tr("No frequency is further than {difference} from its probability.", difference=difference)
    )


def _written(outcome: Outcome) -> str:
    return ", ".join(map(str, outcome))
