"""The simplex lab's controls."""

from plsa_teach.core.corpus import CorpusLike
from plsa_teach.core.model import Model
from plsa_teach.language import tr
from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control, seed_box
from plsa_teach.widgets.simplex.picture import simplex_picture
from plsa_teach.widgets.simplex.state import MAX_TOPICS, SimplexState


def simplex_lab(
    corpus: CorpusLike | None = None, n_topics: int = 2, random_state: int = 0
) -> "SimplexLab":
    """Watch EM move topics and documents on the triangle of three words (figure 18.5).

    Without a `corpus` it uses six short documents about sport and politics.
    """
    return SimplexLab(SimplexState(corpus, n_topics, random_state))


class SimplexLab(Lab):
    """What `simplex_lab` returns."""

    def __init__(self, state: SimplexState) -> None:
        super().__init__()
        self.state = state

    @property
    def model(self) -> Model:
        """The model on show."""
        return self.state.model

    def picture(self) -> str:
        return simplex_picture(self.state)

    def controls(self) -> list[list[Control]]:
        state = self.state
        t, K = state.iteration, int(state.n_topics)
        return [
            [
                Control("button", tr("Back"), lambda: state.go_to(t - 1)),
                Control("button", tr("Step"), lambda: state.go_to(t + 1)),
                Control("play", tr("Play"), state.tick, interval=0.25),
                Control("button", tr("Converge"), lambda: state.go_to(state.last)),
                Control("slider", tr("Iteration"), state.go_to, t, 0, state.last),
                Control("number", "K", lambda K: state.restart(K, state.seed), K, 1, MAX_TOPICS),
                seed_box(lambda seed: state.restart(K, seed), state.seed),
            ]
        ]
