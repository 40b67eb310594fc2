"""The model run forwards, and its symmetric form (§18.1.2 and §18.1.3). EM needs neither."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from plsa_teach.core import checks
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array, normalised
from plsa_teach.core.model import Model
from plsa_teach.core.repeatable import Seed, generator
from plsa_teach.language import tr

MAX_TOKENS = 50_000_000


def sample_corpus(model: Model, lengths: ArrayLike, random_state: Seed = 0) -> Corpus:
    """Write the model's documents: for each token draw z from P(z|d), then w from P(w|z).

    `lengths` is n(d_j): one number for all the documents, or one for each.
    """
    random, sizes = generator(random_state), _lengths(lengths, model)
    # A Model tolerates more rounding in a column's sum than NumPy's samplers do.
    W, H = (t / t.sum(axis=0) for t in (model.word_given_topic, model.topic_given_document))
    per_topic = np.array([random.multinomial(n, P) for n, P in zip(sizes, H.T, strict=True)])
    (M, K), N = W.shape, len(sizes)
    words = np.concatenate([random.choice(M, per_topic[:, k].sum(), p=W[:, k]) for k in range(K)])
    documents = np.repeat(np.tile(np.arange(N), K), per_topic.T.ravel())
    if M * N <= checks.MAX_DENSE:
        counts = np.bincount(words * N + documents, minlength=M * N).reshape(M, N)
    else:
        from scipy.sparse import coo_array

        counts = coo_array((np.ones(len(words)), (words, documents)), shape=(M, N))
    return Corpus(counts, model.words, model.documents)


@dataclass(frozen=True, eq=False)
class Cooccurrence:
    """The parameters of (18.5): P(z), shape K; P(w|z), M × K; and P(d|z), N × K."""

    topic: Array
    word_given_topic: Array
    document_given_topic: Array
    words: tuple[str, ...] | None = None
    documents: tuple[str, ...] | None = None

    def joint(self) -> Array:
        """(18.5) and (18.8): P(w,d) = Σ_z P(z) P(w|z) P(d|z). Shape M × N."""
        U, V = np.asarray(self.word_given_topic), np.asarray(self.document_given_topic)
        return U @ np.diag(self.topic) @ V.T


def to_cooccurrence(model: Model, document_shares: ArrayLike) -> Cooccurrence:
    """The same P(w,d) in co-occurrence form. `document_shares` is P(d), shape N."""
    shares = _per_document("document_shares", np.asarray(document_shares), model)
    topic, document_given_topic = bayes(
        _distribution("document_shares", shares), model.topic_given_document
    )
    W = model.word_given_topic.copy()
    return Cooccurrence(topic, W, document_given_topic, model.words, model.documents)


def from_cooccurrence(form: Cooccurrence) -> tuple[Model, Array]:
    """The same P(w,d) in generative form: a model, and P(d)."""
    topic = _distribution("topic", form.topic)
    document_given_topic = checks.distributions("document_given_topic", form.document_given_topic)
    if document_given_topic.shape[1] != len(topic):
        raise ValueError(
            tr(
                "document_given_topic has shape {shape}. It must be N × K, with K = {K}.",
                shape=document_given_topic.shape,
                K=len(topic),
            )
        )
    shares, mixtures = bayes(topic, document_given_topic)
    return Model(np.array(form.word_given_topic), mixtures, form.words, form.documents), shares


def bayes(P_a: Array, P_b_given_a: Array) -> tuple[Array, Array]:
    """P(b) and P(a|b). Where b never happens any P(a|b) will do, so it is P(a)."""
    joint = (P_b_given_a * P_a).T
    return joint.sum(axis=0), normalised(joint)


def _lengths(lengths: ArrayLike, model: Model) -> list[int]:
    given = _per_document("lengths", np.asarray(lengths), model).tolist()
    whole = (int(n) if isinstance(n, float) and n.is_integer() else n for n in given)
    sizes = [checks.whole_number("lengths", n, least=0) for n in whole]
    if sum(sizes) > MAX_TOKENS:
        raise ValueError(
            tr("lengths add up to more than {limit:,} tokens. Sample fewer.", limit=MAX_TOKENS)
        )
    return sizes


def _distribution(name: str, values: ArrayLike) -> Array:
    return checks.distributions(name, np.reshape(values, (-1, 1)))[:, 0]


def _per_document(name: str, values: np.ndarray, model: Model) -> np.ndarray:
    N = len(model.documents)
    if values.shape not in ((), (N,)):
        raise ValueError(
            tr(
                "{name} has shape {shape}. Give one number for each of the {N} documents.",
                name=name,
                shape=values.shape,
                N=N,
            )
        )
    return np.broadcast_to(values, N)
