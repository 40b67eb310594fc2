"""PLSA as a scikit-learn transformer. Here alone, rows are documents and columns are words."""

from typing import Any, Self

import numpy as np
from sklearn.base import BaseEstimator, OneToOneFeatureMixin, TransformerMixin
from sklearn.utils import Tags
from sklearn.utils.validation import check_is_fitted, check_non_negative, validate_data

from plsa_teach.analysis.held_out import TooFewTokens, split_tokens
from plsa_teach.analysis.selection import choose_beta
from plsa_teach.core import checks, matching
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.core.fitting import fit
from plsa_teach.core.folding import fold_in, folded
from plsa_teach.core.repeatable import Seed
from plsa_teach.core.steps import log_likelihood
from plsa_teach.language import tr


class PLSA(TransformerMixin, BaseEstimator):
    """Turn a document × word matrix of counts into each document's topic mixture P(z|d).

    Parameters
    ----------
    n_components : int, default=10
        K, the number of topics.
    beta : "auto" or float in (0, 1], default="auto"
        The tempering of EM; 1 is the book's maximum likelihood. "auto" takes the value and
        form that `choose_beta` finds on held-out tokens, or 1 if there are too few to hold out.
    restarts : int, default=1
        The number of starts of each fit, of which the best is kept.
    max_iter : int, default=1000
        The most iterations of each fit.
    tol : float, default=None
        The stopping tolerance of `plsa_teach.fit`; None leaves it to that function.
    random_state : int, RandomState or None, default=0
        The seed of the start and of the held-out split.

    Attributes
    ----------
    components_ : ndarray of shape (n_components, n_features)
        P(w|z), with a row for each topic.
    beta_ : float
        The β that was used.
    model_ : Model
        The fitted model, word × document as in the rest of plsa_teach.
    n_iter_ : int
        The number of iterations of the last fit.
    """

    def __init__(
        self,
        n_components: int = 10,
        *,
        beta: float | str = "auto",
        restarts: int = 1,
        max_iter: int = 1000,
        tol: float | None = None,
        random_state: Seed = 0,
    ) -> None:
        self.n_components = n_components
        self.beta = beta
        self.restarts = restarts
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def fit(self, X: Any, y: Any = None) -> Self:
        """Learn the topics of the documents in the rows of X."""
        K, corpus = checks.whole_number("n_components", self.n_components), self._corpus(X, True)
        passed_on = "restarts", "max_iter", "tol", "random_state"
        options: dict[str, Any] = {name: getattr(self, name) for name in passed_on}
        options["progress"] = False
        if self.beta != "auto":
            result = fit(corpus, K, beta=checks.valid_beta(self.beta), **options)
        else:
            try:
                result = choose_beta(corpus, K, **options).fit
            except TooFewTokens:
                result = fit(corpus, K, **options)
        self.model_, self.beta_ = result.model, result.model.beta
        self.components_ = result.model.word_given_topic.T
        self.n_iter_ = len(result.history) - 1
        return self

    def transform(self, X: Any) -> Array:
        """Fold the documents in: P(z|d), with a row for each document."""
        check_is_fitted(self)
        return fold_in(self._corpus(X), self.model_).topic_given_document.T

    def score(self, X: Any, y: Any = None) -> float:
        """The log-likelihood per token of half of each document, with the other half folded in.

        Scoring the very tokens that were folded in would always favour more topics.
        """
        check_is_fitted(self)
        known = matching.in_vocabulary(self._corpus(X), self.model_, skip_unseen=True)
        seen, hidden = split_tokens(known, share=0.5, random_state=0)
        if not hidden.total:
            raise TooFewTokens
        return log_likelihood(hidden, folded(seen, self.model_)) / hidden.total

    def get_feature_names_out(self, input_features: Any = None) -> np.ndarray:
        """The topics' labels z1, z2, ..., as in every table and picture."""
        check_is_fitted(self)
        if input_features is not None:  # only checked, by scikit-learn's own rule
            OneToOneFeatureMixin.get_feature_names_out(self, input_features)
        return np.array(self.model_.topics, dtype=object)

    def _corpus(self, X: Any, reset: bool = False) -> Corpus:
        if isinstance(X, Corpus):
            raise ValueError(tr("PLSA takes a row for each document. Pass corpus.counts.T."))
        X = validate_data(self, X, reset=reset, accept_sparse="csr")
        check_non_negative(X, type(self).__name__)
        return Corpus(X.T, getattr(self, "feature_names_in_", None))

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.positive_only = True
        tags.input_tags.sparse = True
        return tags
