"""The topic browser's controls."""

from plsa_teach.core.corpus import CorpusLike
from plsa_teach.core.model import Model
from plsa_teach.language import tr
from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control, share_slider
from plsa_teach.widgets.topics.picture import topics_picture
from plsa_teach.widgets.topics.state import Texts, TopicsState


def topic_browser(corpus: CorpusLike, model: Model, texts: Texts | None = None) -> "TopicBrowser":
    """Browse a model's topics, their words, and the documents word by word.

    `texts` is a list with one text for each document, or a dict from their names. A corpus from
    `count_words` brings its own. With no texts, a document is shown as its counted words.
    """
    return TopicBrowser(TopicsState(corpus, model, texts))


class TopicBrowser(Lab):
    """What `topic_browser` returns."""

    def __init__(self, state: TopicsState) -> None:
        super().__init__()
        self.state = state

    def picture(self) -> str:
        return topics_picture(self.state)

    def controls(self) -> list[list[Control]]:
        state = self.state
        topics = {k: f"z{k + 1} · {' '.join(state.summaries[k])}" for k in state.by_size}
        ranking = tr("1 ranks words by P(w | z), and 0 by P(w | z) / P(w)")
        typical, naming = tr("Typical document"), tr("its name or number, then Enter")
        return [
            [
                Control("choice", tr("Topic"), state.choose_topic, state.topic, options=topics),
                share_slider(tr("Relevance λ"), state.set_weight, state.weight, 0.05, ranking),
            ],
            [
                Control("slider", typical, state.choose_typical, state.rank, 1, len(state.typical)),
                Control("text", tr("Any document"), state.find_document, "", tip=naming),
            ],
        ]
