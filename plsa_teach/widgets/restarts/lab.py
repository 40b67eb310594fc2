"""The restarts lab's controls."""

from plsa_teach.core.corpus import CorpusLike
from plsa_teach.core.model import Model
from plsa_teach.language import tr
from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control
from plsa_teach.widgets.restarts.picture import restarts_picture
from plsa_teach.widgets.restarts.state import RestartsState


def restarts_lab(
    corpus: CorpusLike, n_topics: int, runs: int = 30, random_state: int = 0
) -> "RestartsLab":
    """Run EM from the seeds `random_state`, `random_state` + 1, ... and compare the answers."""
    return RestartsLab(RestartsState(corpus, n_topics, runs, random_state))


class RestartsLab(Lab):
    """What `restarts_lab` returns."""

    def __init__(self, state: RestartsState) -> None:
        super().__init__()
        self.state = state

    @property
    def model(self) -> Model:
        """The picked run's model, with its topics numbered as they are shown."""
        return self.state.aligned()[0]

    def picture(self) -> str:
        return restarts_picture(self.state)

    def controls(self) -> list[list[Control]]:
        state = self.state
        first, last = state.seeds[0], state.seeds[-1]
        return [
            [
                Control("slider", tr("Rank"), state.pick_rank, state.rank, 1, len(state.fits)),
                Control("slider", tr("Seed"), state.pick_seed, state.seed, first, last),
                Control("checkbox", tr("Zoom in on the ends"), state.set_zoomed, state.zoomed),
            ]
        ]
