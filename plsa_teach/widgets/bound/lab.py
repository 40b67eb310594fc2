"""The bound lab's controls."""

from functools import partial

from plsa_teach.language import tr
from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.bound.picture import bound_picture
from plsa_teach.widgets.bound.state import BoundState
from plsa_teach.widgets.controls import Control, share_slider


def bound_lab() -> "BoundLab":
    """Move q under Jensen's bound, then alternate E- and M-steps along one parameter."""
    return BoundLab(BoundState())


class BoundLab(Lab):
    """What `bound_lab` returns."""

    def __init__(self, state: BoundState) -> None:
        super().__init__()
        self.state = state

    def picture(self) -> str:
        return bound_picture(self.state)

    def controls(self) -> list[list[Control]]:
        state = self.state
        q = [
            share_slider(f"q(z1 | {word})", partial(state.set_q, i), state.q[i])
            for i, word in enumerate(state.corpus.words)
        ]
        play = tr("Take half steps one after another")
        return [
            [*q, share_slider("θ", state.set_theta, state.theta)],
            [
                Control("button", tr("E-step"), state.e_step, tip=tr("Set q to the posterior")),
                Control(
                    "button", tr("M-step"), state.m_step, tip=tr("Move θ to the top of the bound")
                ),
                Control("play", tr("Play"), state.tick, interval=0.9, tip=play),
                Control("button", tr("Reset"), state.reset),
            ],
        ]
