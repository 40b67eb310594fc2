"""The simplex lab's picture: figure 18.5 at one iteration, with L and the topics beside it."""

import numpy as np

from plsa_teach.language import tr
from plsa_teach.views.parts import (
    ACCENT,
    figure,
    grid,
    heading,
    number,
    panel,
    paragraph,
    topic_tag,
)
from plsa_teach.views.plot import Plot, limits
from plsa_teach.views.style import NEUTRAL, text
from plsa_teach.views.triangle import MAX_DOCUMENTS, model_image, model_key
from plsa_teach.widgets.simplex.state import SimplexState


def simplex_picture(state: SimplexState) -> str:
    t, model = state.iteration, state.model
    title = tr(
        "Iteration {t}: L = {L}", t=figure("iteration", t, 0), L=figure("L", state.history[t])
    )
    topics = grid(
        "topics",
        [("P(w | z)", 76), *((text(word), 84) for word in model.words)],
        [(topic_tag(k), *map(number, topic)) for k, topic in enumerate(model.word_given_topic.T)],
    )
    side = panel(
        heading(title), _climb(state), topics, model_key(), _remark(state), width=340, height=450
    )
    return panel(model_image(model, state.corpus, state.models[:t]), width=460) + side


def _climb(state: SimplexState) -> str:
    t, L = state.iteration, state.history
    low, high = limits([*L, state.ceiling])
    y_limits = (low, high + 0.12 * (high - low))
    plot = Plot((0, state.last), y_limits, 330, 200, x_label=tr("iteration"), whole_x=True)
    plot.line([0, state.last], [state.ceiling] * 2, NEUTRAL, width=1, dash="5 3")
    plot.label(state.last, state.ceiling, tr("a perfect fit"), anchor="end", dy=-5)
    plot.line(np.arange(len(L)), L, ACCENT, opacity=0.25)
    plot.line(np.arange(t + 1), L[: t + 1], ACCENT, width=3)
    plot.point(t, L[t], ACCENT, radius=5)
    return plot.image(
        tr(
            "L rises from {first} to {last}. A perfect fit would have {ceiling}.",
            first=number(L[0]),
            last=number(L[-1]),
            ceiling=number(state.ceiling),
        )
    )


def _remark(state: SimplexState) -> str:
    remarks = []
    if state.iteration == state.last:
        gap = figure("gap", state.ceiling - state.history[-1])
        remarks.append(
            tr("Converged, {gap} short of a perfect fit.", gap=gap)
            if state.converged
            else tr("Stopped while still climbing, {gap} short of a perfect fit.", gap=gap)
        )
    if (N := state.corpus.shape[1]) > MAX_DOCUMENTS:
        remarks.append(tr("Showing the first {n} of {N:,} documents.", n=MAX_DOCUMENTS, N=N))
    return paragraph(" ".join(remarks))
