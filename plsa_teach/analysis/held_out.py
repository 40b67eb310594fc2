"""Score a model on tokens that it was not fitted to."""

from numbers import Real

import numpy as np
from scipy.sparse import csc_array

from plsa_teach.core import matching
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.model import Model
from plsa_teach.core.repeatable import Seed, generator
from plsa_teach.core.speed import Revisited
from plsa_teach.core.steps import perplexity
from plsa_teach.language import tr

MOST_PIECES = 2**31 - 1  # NumPy's binomial takes a C long, which has 32 bits on Windows


class TooFewTokens(ValueError):
    def __str__(self) -> str:
        return tr("There are too few tokens to hold any out and score them. Give more text.")


def split_tokens(
    corpus: CorpusLike, share: float = 0.1, random_state: Seed = 0
) -> tuple[Corpus, Corpus]:
    """(training, held-out): each token is held out with probability `share`.

    Both parts have all the words and documents, and they add up to `corpus`. A document that would
    lose every token keeps them all. A fractional count n is dealt out as ⌈n⌉ equal pieces.
    """
    corpus = as_corpus(corpus)
    if not isinstance(share, Real) or not 0 < float(share) < 1:
        raise ValueError(tr("share is {value!r}. Give a number between 0 and 1.", value=share))
    counts, N = corpus.counts, corpus.shape[1]
    pieces = np.minimum(np.ceil(counts.data), MOST_PIECES).astype(np.int32)
    held = generator(random_state).binomial(pieces, float(share))
    document = np.repeat(np.arange(N), np.diff(counts.indptr))
    held[np.bincount(document, pieces - held, N)[document] == 0] = 0

    def part(taken: np.ndarray) -> Corpus:
        cells = (taken * (counts.data / pieces), counts.indices, counts.indptr)
        return Corpus(csc_array(cells, shape=counts.shape), corpus.words, corpus.documents)

    return part(pieces - held), part(held)


class Split:
    """`training` tokens, and those `held_out` ones that any model of them can score.

    `skipped` is the share of the others, whose word has no training count.
    """

    def __init__(self, corpus: Corpus, share: float, random_state: Seed) -> None:
        training, held_out = split_tokens(corpus, share, random_state)
        self.training = Revisited(training)
        self.held_out = Corpus(held_out.counts * (training.frequencies > 0)[:, None])
        self.skipped = 1 - self.held_out.total / (held_out.total or 1)

    def perplexity(self, model: Model) -> float:
        """NaN if there is no token to score."""
        return perplexity(self.held_out, model) if self.held_out.total else np.nan

    def baseline(self) -> float:
        """The score to beat: every document has the overall word frequencies."""
        frequencies = self.training.frequencies[:, None] / self.training.total
        return self.perplexity(Model(frequencies, np.ones((1, self.training.shape[1]))))


def held_out_perplexity(held_out: CorpusLike, model: Model) -> float:
    """The perplexity of other tokens from the model's documents. Nothing is fitted to them.

    A word with no training count has probability 0 in any model, so it is skipped, with a warning.
    """
    return perplexity(matching.in_vocabulary(held_out, model, skip_unseen=True), model)
