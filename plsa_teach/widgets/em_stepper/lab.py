"""The stepper's controls."""

from collections.abc import Callable, Sequence

from plsa_teach.core.corpus import Corpus, CorpusLike
from plsa_teach.core.fitting import Step
from plsa_teach.core.model import Model
from plsa_teach.language import tr
from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control, seed_box
from plsa_teach.widgets.em_stepper.picture import stepper_picture
from plsa_teach.widgets.em_stepper.run import copied
from plsa_teach.widgets.em_stepper.state import StepperState

MAX_TOPICS = 100
MAX_CHOICES = 200  # a longer list of words or documents is typed into, not scrolled through


def stepper(
    corpus: CorpusLike, n_topics: int, random_state: int = 0, step: Step | None = None
) -> "Stepper":
    """Step through EM on `corpus`, half an iteration at a time. Use it as a cell's last line.

    `step(corpus, model)` is your own iteration, returning a Model or its two tables. Keep the
    result in a variable to read the `model` on show.
    """
    return Stepper(StepperState(corpus, n_topics, random_state, step))


class Stepper(Lab):
    """What `stepper` returns."""

    def __init__(self, state: StepperState) -> None:
        super().__init__()
        self.state = state

    @property
    def model(self) -> Model:
        """A copy of the model on show."""
        with self.lock:
            return copied(self.state.model)

    @property
    def corpus(self) -> Corpus:
        """The counts on show, with any that you changed."""
        return self.state.corpus

    def picture(self) -> str:
        return stepper_picture(self.state.moment())

    def controls(self) -> list[list[Control]]:
        return [self._moves(), self._settings()]

    def _moves(self) -> list[Control]:
        state = self.state
        # The step that is due is highlighted. Disabling the other would lose a quick second click.
        m_due = state.half_steps % 2 == 1
        t, last = (state.half_steps + 1) // 2, max((state.furthest + 1) // 2, 1)
        return [
            Control("button", tr("Back"), state.back, tip=tr("Undo half a step")),
            Control(
                "button",
                tr("E-step"),
                state.e_step,
                due=not m_due,
                tip=tr("Split each count among the topics"),
            ),
            Control(
                "button",
                tr("M-step"),
                state.m_step,
                due=m_due,
                tip=tr("Make new tables from the split counts"),
            ),
            Control(
                "play",
                tr("Play"),
                state.play,
                interval=0.7,
                tip=tr("Take half steps one after another"),
            ),
            Control(
                "play",
                tr("Converge"),
                lambda: state.converge(seconds=0.1),
                interval=0,
                tip=tr("Run until L stops rising"),
            ),
            Control(
                "button",
                tr("Reset"),
                state.reset,
                tip=tr("Go back to the start and the given counts"),
            ),
            Control("slider", tr("Iteration"), lambda t: state.go_to(2 * t), t, 0, last),
        ]

    def _settings(self) -> list[Control]:
        state, corpus, (table, i, j, k) = self.state, self.corpus, self.state.entry
        K = state.n_topics
        tables = {
            None: tr("this step"),
            "posterior": "P(z | w, d)",
            "word_given_topic": "P(w | z)",
            "topic_given_document": "P(z | d)",
        }
        return [
            Control("number", "K", state.set_topics, K, 1, max(MAX_TOPICS, K)),
            seed_box(state.set_seed, state.seed),
            Control(
                "choice",
                tr("Explain"),
                lambda table: state.choose(table=table),
                table,
                options=tables,
                pauses=False,
            ),
            _picker("w", corpus.words, i, lambda i: state.choose(i=i)),
            _picker("d", corpus.documents, j, lambda j: state.choose(j=j)),
            _picker("z", state.model.topics, k, lambda k: state.choose(k=k)),
            Control("number", "n(w, d)", state.set_count, float(corpus.counts[i, j]), step=None),
        ]


def _picker(
    label: str, names: Sequence[str], chosen: int, choose: Callable[[int], None]
) -> Control:
    def pick(name: str) -> None:
        if name not in names:
            raise ValueError(tr("The corpus has no {name!r}.", name=name))
        choose(names.index(name))

    if len(names) > MAX_CHOICES:
        return Control("text", label, pick, names[chosen], pauses=False)
    options = {name: name for name in names}
    return Control("choice", label, pick, names[chosen], options=options, pauses=False)
