"""A fitted model to browse: one topic and one document are chosen at a time."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import numpy as np

from plsa_teach.analysis.hot_words import relevant_rows
from plsa_teach.analysis.typical import typical_documents
from plsa_teach.core import checks, matching
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.model import Model
from plsa_teach.core.repeatable import ranked
from plsa_teach.language import tr
from plsa_teach.messages import some
from plsa_teach.views.parts import bar, panel, paragraph, topic_tag
from plsa_teach.views.style import NEUTRAL, shortened, text, topic_colour
from plsa_teach.views.tables import ROW_HEIGHT, Cell, Row, table
from plsa_teach.widgets.base import Lab
from plsa_teach.widgets.controls import Control, share_slider
from plsa_teach.widgets.topics import document

ROWS, MAX_TYPICAL = 10, 50
TRACE = 1e-3  # of a word's overall probability
Texts = Iterable[str] | Mapping[Any, str]


def topic_browser(corpus: CorpusLike, model: Model, texts: Texts | None = None) -> "TopicBrowser":
    """Browse a model's topics, their words, and the documents word by word.

    `texts` is a list with one text for each document, or a dict from their names. A corpus from
    `count_words` brings its own. With no texts, a document is shown as its counted words.
    """
    return TopicBrowser(as_corpus(corpus), model, texts)


class TopicBrowser(Lab):
    """`topic` is a column of P(w|z), `document` one of P(z|d), and `weight` is λ."""

    def __init__(self, source: Corpus, model: Model, texts: Texts | None) -> None:
        super().__init__()
        self.source, self.corpus, self.model = source, matching.matched(source, model), model
        given = getattr(source, "texts", None) if texts is None else texts
        self.texts = None if given is None else _one_per_document(given, self.corpus.documents)
        self.shares = model.topic_shares(self.corpus)
        self.by_size: list[int] = ranked(self.shares).tolist()
        self.overall = self.corpus.frequencies / self.corpus.total  # P(w)
        self.weight, self.document = 0.6, 0
        self.summaries = [
            " ".join(model.words[i] for i in self._relevant(k, 3)) for k in range(model.n_topics)
        ]
        self.choose_topic(self.by_size[0])

    def choose_topic(self, k: int) -> None:
        """Also opens the topic's most typical document, if it has one."""
        self.topic, self.typical = k, typical_documents(self.corpus, self.model, k, MAX_TYPICAL)
        self.choose_typical(1)

    def choose_typical(self, rank: int) -> None:
        self.rank = rank
        if self.typical:
            self.document = self.typical[rank - 1]

    def find_document(self, typed: str) -> None:
        self.document = column_called(typed, self.corpus.documents)
        if self.document in self.typical:
            self.rank = self.typical.index(self.document) + 1

    def set_weight(self, weight: float) -> None:
        self.weight = weight

    def controls(self) -> list[list[Control]]:
        names, most = self.model.topics, max(len(self.typical), 1)
        topics = {k: f"{shortened(names[k], 30)} · {self.summaries[k]}" for k in self.by_size}
        ranking = tr("1 ranks words by P(w | z), and 0 by P(w | z) / P(w)")
        naming = tr("its name or number, then Enter")
        return [
            [
                Control("choice", tr("Topic"), self.choose_topic, self.topic, options=topics),
                share_slider(tr("Relevance λ"), self.set_weight, self.weight, 0.05, ranking),
            ],
            [
                Control("slider", tr("Typical document"), self.choose_typical, self.rank, 1, most),
                Control("text", tr("Any document"), self.find_document, "", tip=naming),
            ],
        ]

    def picture(self) -> str:
        height, model, j, k = (ROWS + 1) * ROW_HEIGHT + 6, self.model, self.document, self.topic
        lists = (
            panel(self._topics(), width=300)
            + panel(self._words(), width=240, height=height)
            + panel(self._typical(), width=250, height=height)
        )
        if self.texts is None:
            words = document.bag_of_words(_word_counts(self.corpus, j), model, j, k)
        else:
            words = document.running_text(self.texts[j], self.source, model, j, k)
        key = tr(
            "Each word has the colour and number of its most probable topic under P(z | w, d), "
            "paler when less sure, and is bold if that is {topic}. Typical documents are ranked by "
            "P(z | d), with short ones marked down.",
            topic=document.numbered_tag(model, k),
        )
        title = document.mixture(self.corpus.documents[j], model, j)
        return f"<div>{lists}</div>{panel(title, words, paragraph(key, 13), width=814)}"

    def _relevant(self, k: int, n: int) -> list[int]:
        topic = self.model.word_given_topic[:, k]
        # EM leaves traces such as 1e-40 of words that a topic has given up. They are not its words.
        topic = topic * (topic > TRACE * self.overall)
        return relevant_rows(topic, self.overall, self.weight, n).tolist()

    def _topics(self) -> str:
        shares, place = self.shares, self.by_size.index(self.topic)
        first, shown = _page(self.by_size, place)
        rows = [
            [
                f"{shares[k]:.1%}",
                bar(shares[k] / shares.max(), topic_colour(k), 22),
                f"{document.numbered_tag(self.model, k)} {text(self.summaries[k])}",
            ]
            for k in shown
        ]
        last, K = first + len(shown), len(shares)
        title = tr("{first}–{last} of {K} by size", first=first + 1, last=last, K=K)
        return table(
            rows, ["P(z)", "", title], name="topics", widths=[60, 30], chosen=place - first
        )

    def _words(self) -> str:
        k, shown = self.topic, self._relevant(self.topic, ROWS)
        words, topic, overall = self.model.words, self.model.word_given_topic[:, k], self.overall
        longest = float(np.max([topic[shown], overall[shown]], initial=0))

        def bars(i: int) -> Cell:
            own = bar(topic[i] / longest, topic_colour(k), 56, 11)
            usual = bar(overall[i] / longest, NEUTRAL, 56, 3)
            return Cell(
                f'{own}<div style="height:2px"></div>{usual}', style="line-height:0;font-size:0"
            )

        rows: list[Row] = [
            [Cell(text(words[i]), title=words[i]), f"{topic[i]:.4f}", bars(i)] for i in shown
        ]
        head = [
            topic_tag(k, self.model.topics[k], 11),
            "P(w | z)",
            f"{bar(1, NEUTRAL, 12, 3)} P(w)",
        ]
        return table(rows, head, name="words", widths=[104, 72])

    def _typical(self) -> str:
        _, shown = _page(self.typical, self.rank - 1)
        if not shown:
            return paragraph(tr("No document has more of this topic than the others."))

        def opening(j: int) -> str:
            if self.texts is not None:
                return self.texts[j][:50]
            return " ".join(self.model.words[i] for i in list(_word_counts(self.corpus, j))[:5])

        rows = [
            [
                f"{self.model.topic_given_document[self.topic, j]:.2f}",
                f"{text(shortened(self.corpus.documents[j], 40))} "
                f'<small style="line-height:0">{text(opening(j))}</small>',
            ]
            for j in shown
        ]
        chosen = shown.index(self.document) if self.document in shown else -1
        head = ["P(z | d)", tr("typical documents")]
        return table(rows, head, name="typical", widths=[70], chosen=chosen)


def column_called(typed: str, names: Sequence[str]) -> int:
    """The document with this name, or whose name has this number. Spaces do not matter.

    Where some names have no number, a number that is in none of them counts from the first.
    """
    if typed in names:
        return names.index(typed)
    wanted = "".join(typed.split())
    found = [j for j, name in enumerate(names) if "".join(name.split()) == wanted]
    if not found and wanted.isdecimal():
        n, numbers = int(wanted), [list(map(int, re.findall(r"\d+", name))) for name in names]
        found = [j for j, those in enumerate(numbers) if n in those]
        # In "part 2, row 37" it is the last number that tells the document from its neighbours.
        found = [j for j in found if numbers[j][-1] == n] or found
        if not found and not all(numbers) and 1 <= n <= len(names):
            return n - 1
    if len(found) == 1:
        return found[0]
    if found:
        candidates = some([names[j] for j in found])
        raise ValueError(
            tr("{name!r} could be {names}. Type one name.", name=typed, names=candidates)
        )
    raise ValueError(
        tr("No document is called {name!r}. The names are {names}.", name=typed, names=some(names))
    )


def _word_counts(corpus: Corpus, j: int) -> dict[int, float]:
    """The count of each row that occurs in document `j`, most frequent first."""
    column = corpus.counts[:, [j]]
    order = np.argsort(-column.data, kind="stable")
    return dict(zip(column.indices[order].tolist(), column.data[order].tolist(), strict=True))


def _page(items: list[int], place: int) -> tuple[int, list[int]]:
    """The tableful of `items` that holds the one at `place`, and where it begins."""
    first = place - place % ROWS
    return first, items[first : first + ROWS]


def _one_per_document(texts: Any, documents: Sequence[str]) -> list[str]:
    if hasattr(texts, "items"):
        by_name = {str(name): text for name, text in texts.items()}
        missing = [name for name in documents if name not in by_name]
        if missing and documents != checks.numbered("d", len(by_name)):
            raise ValueError(tr("texts has no text for {names}.", names=some(missing)))
        texts = by_name.values() if missing else [by_name[name] for name in documents]
    strings = list(texts) if isinstance(texts, Iterable) and not isinstance(texts, str) else []
    if len(strings) != len(documents) or not all(isinstance(text, str) for text in strings):
        raise ValueError(
            tr("texts must hold {N} strings, one for each document.", N=len(documents))
        )
    return strings
