"""Everything that the stepper's picture shows."""

import warnings
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model
from plsa_teach.core.steps import e_step
from plsa_teach.messages import ConvergenceWarning

Table = Literal["posterior", "word_given_topic", "topic_given_document"]
Indices = Sequence[int] | np.ndarray


class Entry(NamedTuple):
    """The number to explain: its table (None follows the half step), word, document and topic."""

    table: Table | None
    i: int
    j: int
    k: int


@dataclass(frozen=True)
class Moment:
    """A run after `half_steps` half steps: an odd number ends on an E-step.

    `source` is the model that the last E-step read, or at the start the one that the first will
    read. `likelihoods[h]` and `bounds[h]` are L and its lower bound after h half steps; they may
    go on past this moment.
    """

    corpus: Corpus
    model: Model
    source: Model
    half_steps: int
    likelihoods: Array
    bounds: Array
    entry: Entry
    note: str = ""
    edited: frozenset[tuple[int, int]] = frozenset()

    @property
    def after_e_step(self) -> bool:
        return self.half_steps % 2 == 1

    @property
    def after_m_step(self) -> bool:
        return self.half_steps > 0 and not self.after_e_step

    @property
    def explained(self) -> Table:
        return self.entry.table or ("posterior" if self.after_e_step else "word_given_topic")

    def posterior(self, words: Indices, documents: Indices) -> Array:
        """P(z|w,d) for a few words and documents of any corpus. Words × documents × K."""
        # Merging all other words into one leaves these words' posterior as it is.
        others = np.ones(len(self.corpus.words), bool)
        others[words] = False
        # e_step refuses a corpus with no tokens, so the longest document comes along.
        columns = np.append(documents, self.corpus.lengths.argmax()).astype(int)
        counts, W = self.corpus.counts[:, columns], self.source.word_given_topic
        merged_counts = np.vstack([counts[words].toarray(), others @ counts])
        merged = Model(
            np.vstack([W[words], others @ W]), self.source.topic_given_document[:, columns]
        )
        # Topics that look alike in this excerpt are no cause for a warning.
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            return e_step(merged_counts, merged)[:-1, :-1]
