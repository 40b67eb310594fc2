"""The stepper's controls."""

from collections.abc import Sequence
from functools import partial

from plsa_teach.core.corpus import Corpus, CorpusLike
from plsa_teach.core.fitting import Step
from plsa_teach.core.matching import copied
from plsa_teach.core.model import Model
from plsa_teach.language import tr
from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control, seed_box
from plsa_teach.widgets.em_stepper.picture import stepper_picture
from plsa_teach.widgets.em_stepper.state import StepperState

MAX_TOPICS = 100
MAX_CHOICES = 200  # a longer list of words or documents is typed into, not scrolled through


def stepper(
    corpus: CorpusLike,
    n_topics: int | None = None,
    random_state: int = 0,
    step: Step | None = None,
    start: Model | None = None,
) -> "Stepper":
    """Step through EM on `corpus`, half an iteration at a time. Use it as a cell's last line.

    `step(corpus, model)` is your own iteration, returning a Model or its two tables. `start` is
    your own model, in place of `n_topics` random topics. Keep the result in a variable to read the
    `model` on show.
    """
    return Stepper(StepperState(corpus, n_topics, random_state, step, start))


class Stepper(Lab):
    """What `stepper` returns."""

    def __init__(self, state: StepperState) -> None:
        super().__init__()
        self.state = state

    @property
    def model(self) -> Model:
        """A copy of the model on show."""
        with self.lock:
            return copied(self.state.model, self.corpus)

    @property
    def corpus(self) -> Corpus:
        """The counts on show, with any that you changed."""
        return self.state.corpus

    def picture(self) -> str:
        return stepper_picture(self.state)

    def pick(self, target: str) -> None:
        """`target` is a kind of number and its indices, such as "W i8 k0"."""
        kind, *indices = target.split()
        self.state.choose(kind=kind, **{index[0]: int(index[1:]) for index in indices})

    def controls(self) -> list[list[Control]]:
        state, K = self.state, self.state.n_topics
        t, last = state.iteration, max((state.furthest + 1) // 2, 1)
        slider = Control("slider", tr("Iteration"), lambda t: state.go_to(2 * t), t, 0, last)
        topics = Control("number", "K", state.set_topics, K, 1, max(MAX_TOPICS, K))
        random_start = [] if state.start else [[topics, seed_box(state.set_seed, state.seed)]]
        return [self._buttons(), [slider], *random_start, self._focus()]

    def _buttons(self) -> list[Control]:
        state, button, play = self.state, partial(Control, "button"), partial(Control, "play")
        # The step that is due is highlighted. Disabling the other would lose a quick second click.
        e_step = partial(button, tr("E-step"), state.e_step, due=not state.after_e_step)
        m_step = partial(button, tr("M-step"), state.m_step, due=state.after_e_step)
        converge = partial(state.converge, seconds=0.1)
        return [
            button(tr("Back"), state.back, tip=tr("Undo half a step")),
            e_step(tip=tr("Split each count among the topics")),
            m_step(tip=tr("Make new tables from the split counts")),
            play(tr("Play"), state.play, interval=0.7, tip=tr("Take half steps one after another")),
            play(tr("Converge"), converge, interval=0, tip=tr("Run until L stops rising")),
            button(tr("Reset"), state.reset, tip=tr("Go back to the start and the given counts")),
        ]

    def _focus(self) -> list[Control]:
        """The keyboard's way to what a click on a number chooses."""
        state = self.state
        kinds = {"": tr("this step"), "posterior": "P(z | w, d)", "W": "P(w | z)", "H": "P(z | d)"}
        kinds |= {"L": "L", "bound": tr("bound")}
        explain = partial(Control, "choice", tr("Explain"), options=kinds, pauses=False)
        return [
            explain(lambda kind: state.choose(kind=kind), state.focus.kind),
            self._index("w", "i", self.corpus.words),
            self._index("d", "j", self.corpus.documents),
            self._index("z", "k", state.model.topics),
            Control("number", "n(w, d)", state.set_count, state.count, step=None),
        ]

    def _index(self, label: str, index: str, names: Sequence[str]) -> Control:
        def choose(name: str) -> None:
            if name not in names:
                raise ValueError(tr("The corpus has no {name!r}.", name=name))
            self.state.choose(**{index: names.index(name)})

        chosen = names[getattr(self.state.focus, index)]
        if len(names) > MAX_CHOICES:
            return Control("text", label, choose, chosen, pauses=False)
        return Control("choice", label, choose, chosen, options={n: n for n in names}, pauses=False)
