"""Line a corpus up with a model, and say when EM cannot start. A first reading can skip this."""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np

from plsa_teach.core import checks, em
from plsa_teach.core.corpus import Corpus, CorpusLike, as_corpus
from plsa_teach.core.em import Array
from plsa_teach.core.model import Model
from plsa_teach.language import tr
from plsa_teach.messages import ConvergenceWarning, DataWarning, some, warn

# step(corpus, model) gives the next Model, or its two tables.
Step = Callable[[Corpus, Model], Any]


def matched(corpus: CorpusLike, model: Model) -> Corpus:
    """`corpus` with its rows in the order of the model's words, and the same documents."""
    corpus = in_vocabulary(corpus, model)
    checks.same_documents(corpus.documents, model.documents)
    checks.has_tokens(corpus.total)
    return corpus


def prepared(corpus: CorpusLike, model: Model) -> Corpus:
    """`corpus` matched to `model`, given that EM can start from there."""
    corpus = matched(corpus, model)
    check_start(corpus, model)
    return corpus


def valid_posterior(corpus: Corpus, posterior: object) -> Array:
    """`posterior` as an M × N × K array that is a distribution wherever there is a count."""
    checks.has_tokens(corpus.total)
    array, (M, N) = np.asarray(posterior, dtype=np.float64), corpus.shape
    if array.ndim != 3 or array.shape[:2] != (M, N):
        raise ValueError(
            tr(
                "posterior has shape {shape}. For this corpus it must be {M} × {N} × K.",
                shape=array.shape,
                M=M,
                N=N,
            )
        )
    bad = ~((array >= 0) & np.isfinite(array)).all(axis=2)
    bad |= (np.abs(array.sum(axis=2) - 1) > 1e-6) & (corpus.to_array() > 0)
    if bad.any():
        i, j = np.argwhere(bad)[0]
        raise ValueError(
            tr(
                "posterior[{i}, {j}] is {value}. It must be a distribution over the topics: "
                "numbers from 0 to 1 that sum to 1.",
                i=i,
                j=j,
                value=array[i, j],
            )
        )
    report_empty_documents(corpus)
    return array


def counts_for_loops(X: CorpusLike, K: int, max_iter: int) -> Array:
    corpus = as_corpus(X)
    checks.has_tokens(corpus.total)
    checks.whole_number("max_iter", max_iter)
    checks.posterior_fits(*corpus.shape, checks.whole_number("K", K))
    if empty := corpus.empty_documents:
        raise ValueError(
            tr(
                "These documents are empty: {names}. Equation (18.13) divides by their length. "
                "Remove them, or use fit.",
                names=some(empty),
            )
        )
    return corpus.to_array()


def check_start(corpus: Corpus, start: Model | None) -> None:
    """The warnings and errors that a run gives once."""
    report_empty_documents(corpus)
    if start is not None:
        report_symmetry(start)
        require_possible(corpus, start)


def in_vocabulary(corpus: CorpusLike, model: Model, skip_unseen: bool = False) -> Corpus:
    """`corpus` with one row for each of the model's words, with a warning for the words ignored.

    `skip_unseen` also ignores the words to which every topic gives probability 0.
    """
    corpus = as_corpus(corpus)
    if not isinstance(model, Model):
        raise TypeError(
            tr(
                "model is a {kind}, not a Model. Pass result.model, or Model(P1, P2).",
                kind=type(model).__name__,
            )
        )
    rows, M = len(corpus.words), len(model.words)
    if checks.by_position(corpus.words, model.words, "w"):
        if not skip_unseen:
            return corpus
        words, target = corpus.words, np.arange(M)
    elif corpus.words == checks.numbered("w", rows) or model.words == checks.numbered("w", M):
        raise ValueError(
            tr(
                "The corpus has {rows} words, but the model has {M}. Give one row for each of "
                "the model's words, or label the words of both.",
                rows=rows,
                M=M,
            )
        )
    else:
        row_of = {word: i for i, word in enumerate(model.words)}
        words, target = model.words, np.array([row_of.get(word, -1) for word in corpus.words])

    known = target >= 0
    if skip_unseen:
        known &= (model.word_given_topic.sum(axis=1) > 0)[target]
    occurs = corpus.frequencies > 0
    if ignored := [corpus.words[i] for i in np.flatnonzero(occurs & ~known)]:
        report_unseen_words(ignored)
    elif words is corpus.words:
        return corpus
    from scipy.sparse import csc_array

    move = csc_array((np.ones(known.sum()), (target[known], known.nonzero()[0])), (M, rows))
    return Corpus(move @ corpus.counts, words, corpus.documents)


def topic_count(corpus: Corpus, n_topics: object, start: Model | None, restarts: object) -> int:
    """K, given that these arguments of `fit` agree."""
    if start is not None and (n_topics not in (None, start.n_topics) or restarts not in (None, 1)):
        raise ValueError(
            tr(
                "start gives one run with {K} topics. Leave out n_topics and restarts.",
                K=start.n_topics,
            )
        )
    checks.has_tokens(corpus.total)
    return checks.model_fits(*corpus.shape, start.n_topics if start else n_topics)


def copied(model: Model, corpus: Corpus) -> Model:
    W, H = model.tables
    return model.with_tables(W.copy(), H.copy(), corpus)


def own_step(step: Step, corpus: Corpus, model: Model) -> tuple[Array, Array]:
    """A user's step, on a copy so that it cannot spoil earlier models."""
    with warnings.catch_warnings(action="ignore", category=DataWarning):  # the run has given them
        return stepped_tables(step(corpus, copied(model, corpus)), model)


def stepped_tables(result: Any, before: Model) -> tuple[Array, Array]:
    """The two tables in what a user's step function returned."""
    tables = result.tables if isinstance(result, Model) else result
    got = tuple(map(np.shape, tables)) if isinstance(tables, tuple | list) else None
    if got != (shapes := tuple(table.shape for table in before.tables)):
        raise ValueError(
            tr(
                "step returned {got}. Return a Model, or P(w|z) and P(z|d), of shapes {shapes}.",
                got=got or type(result).__name__,
                shapes=shapes,
            )
        )
    return tables[0], tables[1]


def report_unseen_words(words: list[str]) -> None:
    warn(tr("Ignored words that the model has not seen: {words}.", words=some(words)))


def report_empty_documents(corpus: Corpus) -> None:
    if empty := corpus.empty_documents:
        warn(
            tr(
                "These documents have no word to go by, so they get the overall topic shares: "
                "{names}.",
                names=some(empty),
            )
        )


def report_symmetry(model: Model) -> None:
    W, H = model.tables
    # The first word and the last document settle nearly every case without a full comparison.
    if model.n_topics == 1 or (W[0] != W[0, 0]).any() or (H[:, -1] != H[:, 0]).any():
        return
    if (W[:, :1] == W).all() and (H[:, :1] == H).all():
        warn(
            tr(
                "All topics are identical and every document mixes them alike. Every count is "
                "then split in the same proportions, so EM can never make the topics differ. "
                "Start from random_start."
            ),
            ConvergenceWarning,
        )


def require_possible(corpus: Corpus, model: Model) -> None:
    W, H = model.tables
    # If one table has no zero, only a word that no topic uses can be ruled out.
    if W.min() >= em.NEGLIGIBLE or (
        H.min() >= em.NEGLIGIBLE and np.einsum("ik->i", W)[corpus.frequencies > 0].all()
    ):
        return
    P = em.predicted(corpus.n, W, H)
    if not P.all():
        i, j = checks.cell_of(corpus.n, int(P.argmin()))
        raise ValueError(
            tr(
                "Word {word} occurs in document {document}, but the model gives that probability "
                "0. EM only multiplies probabilities, so a 0 stays 0. Start from a model without "
                "zeros, such as random_start.",
                word=corpus.words[i],
                document=corpus.documents[j],
            )
        )
