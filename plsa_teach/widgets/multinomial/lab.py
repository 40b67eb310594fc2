"""The multinomial lab's controls."""

from collections.abc import Iterable
from functools import partial

from numpy.typing import ArrayLike

from plsa_teach.language import tr
from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control, share_slider
from plsa_teach.widgets.multinomial.picture import multinomial_picture
from plsa_teach.widgets.multinomial.state import MAX_N, MultinomialState

FIRST_SAMPLES = 100


def multinomial_lab(
    p: ArrayLike = (0.5, 0.3, 0.2),
    n: int = 5,
    random_state: int = 0,
    words: Iterable[object] | None = None,
) -> "MultinomialLab":
    """Draw samples of `n` tokens from three `words` of probabilities `p`, and tally the counts."""
    state = MultinomialState(p, n, random_state, words)
    state.draw(FIRST_SAMPLES)
    return MultinomialLab(state)


class MultinomialLab(Lab):
    """What `multinomial_lab` returns."""

    def __init__(self, state: MultinomialState) -> None:
        super().__init__()
        self.state = state

    def picture(self) -> str:
        return multinomial_picture(self.state)

    def controls(self) -> list[list[Control]]:
        state = self.state
        p = [share_slider(f"p{i + 1}", partial(state.set_p, i), state.p[i]) for i in range(3)]
        n = Control("slider", "n", state.set_n, state.n, 1, MAX_N)
        draws = [
            Control("button", tr("Draw {samples:,}", samples=samples), partial(state.draw, samples))
            for samples in (1, 100, 10_000)
        ]
        return [p, [n, *draws, Control("button", tr("Clear"), state.clear)]]
