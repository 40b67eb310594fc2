"""A fitted model with its texts, and the evidence for and against each topic."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
import pandas as pd

from plsa_teach.analysis.hot_words import document_labels, hot_rows
from plsa_teach.analysis.typical import opening, typical_documents
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.folding import folded
from plsa_teach.core.model import Model
from plsa_teach.language import tr
from plsa_teach.study import groups, quality, reports, storage
from plsa_teach.text.counting import TextCorpus, Texts, count_like, report_empty
from plsa_teach.text.files import PathLike, locate
from plsa_teach.views.frames import Frame

if TYPE_CHECKING:
    from plsa_teach.views.charts import Chart


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """What `find_topics` found. As a cell's last line it shows a row for each topic.

    stability: for each topic, the share of its hot words that other runs keep together.
    curve: for each K that was tried, the sum over its topics of (stability − 0.8).
    perplexity, baseline: on held-out tokens, with these topics and with none.
    beta, sized: the tempering that found the topics. That of the mixtures is `model.beta`.
    """

    model: Model
    corpus: Corpus
    stability: Array
    curve: dict[int, float]
    perplexity: float
    baseline: float
    beta: float
    sized: bool
    random_state: int

    @cached_property
    def coherence(self) -> Array:
        """For each topic, the mean NPMI of its hot words, from −1 to 1. Chance is 0."""
        topics = hot_rows(self.corpus, self.model, quality.TOP)
        return np.array([quality.coherence(self.corpus, rows) for rows in topics])

    @property
    def flags(self) -> list[str]:
        """For each topic, why it should not be trusted, or ""."""
        return quality.flags(self.corpus, self.model, self.stability)

    def named(self, names: Iterable[str] | Mapping[str, str]) -> Study:
        """This study with names for its topics: a list, or a dict such as {"z2": "sport"}."""
        return replace(self, model=self.model.named(names))

    def hot_words(self, n: int = 10) -> dict[str, dict[str, float]]:
        """For each topic, its `n` hot words, best first, with their P(w|z)."""
        model, topics = self.model, hot_rows(self.corpus, self.model, n)
        return {
            name: {model.words[i]: float(P[i]) for i in rows}
            for name, P, rows in zip(model.topics, model.word_given_topic.T, topics, strict=True)
        }

    def typical(self, k: int, n: int = 3) -> dict[str, str]:
        """The names and opening words of up to `n` typical documents of topic column `k`."""
        corpus, names = self.corpus, dict[str, str]()
        for j in typical_documents(corpus, self.model, k, 3 * n):  # some may begin alike
            words = opening(corpus.texts[j]) if isinstance(corpus, TextCorpus) else ""
            if len(names) < n and not (words and words in names.values()):
                names[corpus.documents[j]] = words
        return names

    def to_frame(self) -> pd.DataFrame:
        """A row for each topic: its share, hot words, quality and most typical text."""
        typical = [self.typical(k, 1).items() for k in range(self.model.n_topics)]
        table = {
            tr("share"): self.model.topic_shares(),
            tr("hot words"): [", ".join(words) for words in self.hot_words().values()],
            tr("coherence"): self.coherence,
            tr("stability"): self.stability,
            tr("caution"): self.flags,
            tr("typical text"): ["".join(text or name for name, text in one) for one in typical],
        }
        return Frame(table, pd.Index(self.model.topics, name=tr("topic")))

    def mixtures(self) -> pd.DataFrame:
        """A row for each document: its main topic and P(z|d). Blank if it has no counted word."""
        return _mixtures(self.corpus, self.model)

    def assign(self, texts: Texts | str) -> pd.DataFrame:
        """The `mixtures` of new texts, which are counted by the same rules and folded in."""
        corpus = report_empty(count_like(texts, self.corpus))
        return _mixtures(corpus, folded(corpus, self.model))

    def shares(self, by: Any) -> pd.DataFrame:
        """A row for each group, with each topic's share of its tokens.

        `by` is the heading of another column of the texts' table, or a label for each document.
        """
        return groups.shares_by(self.model, document_labels(self.corpus, by, "by"))

    def plot_words(self, n: int = 10) -> Chart:
        """A figure of each topic's `n` hot words."""
        return _figures().words(self.hot_words(n))

    def plot_groups(self, by: Any) -> Chart:
        """A figure of the `shares` by group."""
        return _figures().groups(self.shares(by))

    def plot_trends(self, by: Any, period: str | None = None) -> Chart:
        """A figure of the `shares` over time. `by` gives numbers such as years, or dates.

        Dates are pooled by "day", "week", "month", "quarter" or "year"; by default, to suit them.
        """
        times = groups.times(document_labels(self.corpus, by, "by"), period)
        return _figures().trends(self.shares(times).sort_index())

    def plot_stability(self) -> Chart:
        """A figure of the `curve` by which the number of topics was chosen."""
        return _figures().stability(self.curve, self.model.n_topics)

    def to_excel(self, path: PathLike) -> None:
        """Write a workbook of the topics, their hot words and every document's mixture."""
        target = _target(path, ".xlsx")
        reports.check_replaceable(target)
        storage.write(target, reports.workbook(self))

    def to_html(self, path: PathLike, *figures: Chart) -> None:
        """Write a report that needs no other file, with any further `figures` that you give."""
        storage.write(_target(path, ".html"), reports.page(self, figures).encode(errors="replace"))

    def save(self, path: PathLike) -> None:
        """Write a .plsa file, texts included, from which `load` gives this study back."""
        storage.write(_target(path, ".plsa"), storage.packed(self))

    def __repr__(self) -> str:
        return reports.plain(self)

    def _repr_html_(self) -> str:
        return reports.overview(self)


def load(path: PathLike) -> Study:
    """The study that `study.save(path)` wrote."""
    return Study(**storage.unpacked(locate(path)))


def _mixtures(corpus: Corpus, model: Model) -> pd.DataFrame:
    H = model.topic_given_document
    table = Frame(H.T, pd.Index(corpus.documents, name=tr("document")), model.topics)
    table.insert(0, tr("main topic"), table.idxmax(axis=1), allow_duplicates=True)
    table.loc[corpus.lengths == 0] = None
    return table


def _target(path: PathLike, suffix: str) -> Path:
    """With its own suffix, a result cannot be written over the texts that it came from."""
    target = Path(path).expanduser()
    if target.suffix.lower() != suffix:
        raise ValueError(tr("Give a file name that ends in {suffix}.", suffix=suffix))
    return target


def _figures() -> Any:
    from plsa_teach.views.charts import topics  # matplotlib is slow to load

    return topics
