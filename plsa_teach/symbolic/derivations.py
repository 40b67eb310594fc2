"""The lessons' derivations. Each function builds and checks a chain in the current language."""

import sympy as sp
from sympy import factorial, log

from plsa_teach.language import tr
from plsa_teach.symbolic import equations as book
from plsa_teach.symbolic.chain import Chain
from plsa_teach.symbolic.definitions import define
from plsa_teach.symbolic.notation import (
    M,
    i,
    j,
    k,
    k2,
    lam,
    n,
    n_d,
    new_wz,
    new_zd,
    p,
    p_d,
    p_dz,
    p_pair,
    p_pair_given_z,
    p_triple,
    p_wd,
    p_wz,
    p_wz_given_d,
    p_z,
    p_zd,
    posterior,
    product_over,
    q,
    rho,
    sum_over,
    tau,
    trials,
    x,
)

# The multinomial distribution: its probabilities sum to 1, and its best fit to counts.

TRIALS = define(trials, sum_over(x[i], i))
COEFFICIENT = factorial(trials) / product_over(factorial(x[i]), i)
MULTINOMIAL = COEFFICIENT * product_over(p[i] ** x[i], i)


def multinomial_sums_to_one() -> Chain:
    """Add up every outcome of n trials in three categories."""
    a, b = sp.symbols("n_1 n_2", integer=True, nonnegative=True)
    c = trials - a - b
    coefficient = factorial(trials) / (factorial(a) * factorial(b) * factorial(c))
    term = coefficient * p[1] ** a * p[2] ** b * p[3] ** c
    by_first = sp.binomial(trials, a) * p[1] ** a * (p[2] + p[3]) ** (trials - a)
    return (
        Chain(sp.Sum(term, (b, 0, trials - a), (a, 0, trials)), sizes={M: 3})
        .equals(sp.Sum(by_first, (a, 0, trials)), tr("The binomial theorem does the inner sum."))
        .equals((p[1] + p[2] + p[3]) ** trials, tr("The binomial theorem does the outer sum."))
        .equals(1, tr("The three probabilities sum to 1."))
    )


def multinomial_log_likelihood() -> Chain:
    """The log of the multinomial probability is a constant plus Σ n_i log p_i."""
    return (
        Chain(log(MULTINOMIAL), given=TRIALS)
        .equals(
            log(COEFFICIENT) + sum_over(log(p[i] ** x[i]), i),
            tr("The log of a product is the sum of the logs."),
        )
        .equals(
            log(COEFFICIENT) + sum_over(x[i] * log(p[i]), i),
            tr("The log of a power is the exponent times the log."),
        )
    )


def multinomial_multiplier() -> Chain:
    """Where the Lagrangian is stationary, p_i = n_i / λ. The constraint then gives λ = n."""
    return (
        Chain(lam)
        .equals(sum_over(lam * p[i], i), tr("The probabilities sum to 1."))
        .equals(
            sum_over(x[i], i),
            tr("At a stationary point, $n_i = λ p_i$."),
            given=define(x[i], lam * p[i]),
        )
        .equals(trials, tr("The counts add up to the number of trials."), given=TRIALS)
    )


def multinomial_maximum() -> Chain:
    """No distribution scores higher than the frequencies n_i / n."""
    frequency = x[i] / trials
    return (
        Chain(sum_over(x[i] * log(p[i]), i) - sum_over(x[i] * log(frequency), i), given=TRIALS)
        .equals(sum_over(x[i] * log(p[i] / frequency), i), tr("Combine the logarithms."))
        .at_most(
            sum_over(x[i] * (p[i] / frequency - 1), i),
            tr("For every $t > 0$, $\\log t \\le t - 1$."),
        )
        .equals(trials * sum_over(p[i], i) - sum_over(x[i], i), tr("Multiply out."))
        .equals(0, tr("The probabilities sum to 1, and the counts to $n$."))
    )


# The generative and the co-occurrence model: (18.2), (18.3), (18.5) and (18.7).


def generative_pair() -> Chain:
    """(18.2): the probability of a pair (w, d) in the generative model."""
    return (
        Chain(p_pair[i, j], given=book.GENERATIVE)
        .equals(sum_over(p_triple[i, j, k], k), tr("The topic is hidden, so sum over it."))
        .equals(
            sum_over(p_d[j] * book.TOPIC_TERM, k),
            tr("Draw a document, then a topic from the document, then a word from the topic."),
        )
        .equals(book.GENERATIVE_PAIR.rhs, tr("$P(d_j)$ does not depend on $k$. This is (18.2)."))
    )


def conditional_independence() -> Chain:
    """(18.3): given the topic, the word and the document are independent."""
    return (
        Chain(p_pair_given_z[i, j, k], given=book.GENERATIVE)
        .equals(p_triple[i, j, k] / p_z[k], tr("The definition of conditional probability."))
        .equals(p_d[j] * book.TOPIC_TERM / p_z[k], tr("The generative model."))
        .equals(p_wz[i, k] * p_dz[j, k], tr("Bayes' rule gives $P(d_j \\mid z_k)$."))
    )


def word_and_topic() -> Chain:
    """(18.3) seen from a document: P(w,z|d) = P(z|d) P(w|z)."""
    return (
        Chain(p_wz_given_d[i, j, k], given=book.GENERATIVE)
        .equals(p_triple[i, j, k] / p_d[j], tr("The definition of conditional probability."))
        .equals(book.TOPIC_TERM, tr("The generative model, in which $P(d_j)$ cancels."))
    )


def generative_to_co_occurrence() -> Chain:
    """From (18.2) to (18.5)."""
    return (
        Chain(book.GENERATIVE_PAIR.rhs, name=p_pair[i, j], given=book.GENERATIVE)
        .equals(sum_over(p_d[j] * book.TOPIC_TERM, k), tr("Move $P(d_j)$ into the sum."))
        .equals(
            book.CO_OCCURRENCE_PAIR.rhs,
            tr("Bayes' rule: $P(d_j) P(z_k \\mid d_j) = P(z_k) P(d_j \\mid z_k)$. This is (18.5)."),
        )
    )


def mixture() -> Chain:
    """(18.7): a document's word distribution is a mixture of the topics."""
    return (
        Chain(p_wd[i, j], given=book.GENERATIVE)
        .equals(p_pair[i, j] / p_d[j], tr("The definition of conditional probability."))
        .equals(book.MIXTURE.rhs, tr("Put in (18.2), and $P(d_j)$ cancels. This is (18.7)."))
    )


# From the probability of the corpus to the log-likelihood L.


def log_of_product() -> Chain:
    """The logarithm of P(T) is a sum over the cells of the count matrix."""
    power = p_pair[i, j] ** n[i, j]
    return (
        Chain(log(product_over(power, i, j)), name=log(sp.Symbol("P(T)")))
        .equals(sum_over(log(power), i, j), tr("The log of a product is the sum of the logs."))
        .equals(
            sum_over(n[i, j] * log(p_pair[i, j]), i, j),
            tr("The log of a power is the exponent times the log."),
        )
    )


def document_term_splits_off() -> Chain:
    """Σ n log P(w,d) is a term in P(d) alone, plus L."""
    return (
        Chain(sum_over(n[i, j] * log(p_pair[i, j]), i, j))
        .equals(
            sum_over(n[i, j] * log(book.GENERATIVE_PAIR.rhs), i, j),
            tr("Put in (18.2)."),
            given=book.GENERATIVE_PAIR,
        )
        .equals(
            sum_over(n[i, j] * (log(p_d[j]) + log(book.MIXTURE.rhs)), i, j),
            tr("The log of a product is the sum of the logs."),
        )
        .equals(
            book.DOCUMENT_TERM + book.LOG_LIKELIHOOD.rhs,
            tr("Split the sum. In the first part, the counts of a document add up to $n(d_j)$."),
        )
    )


# The posterior (18.11), two ways to Q′ (18.10), and why EM never lowers L.

_INDICATOR = sp.KroneckerDelta(k, k2)  # 1 if k is the token's true topic k′, and otherwise 0
_ONE_TOKEN = sum_over(_INDICATOR * log(p_triple[i, j, k]), k)


def _over_tokens(term: sp.Expr) -> sp.Expr:
    return sum_over(n[i, j] * term, i, j)


def posterior_by_bayes() -> Chain:
    """(18.11), from the definition of conditional probability."""
    # Held, or sympy would cancel P(d_j) before the reader has seen it.
    pair = sp.UnevaluatedExpr(p_d[j] * sum_over(book.TOPIC_TERM.subs(k, k2), k2))
    return (
        Chain(p_triple[i, j, k] / p_pair[i, j], name=posterior[i, j, k], given=book.GENERATIVE)
        .equals(
            p_d[j] * book.TOPIC_TERM / pair,
            tr("Put the generative model in the numerator, and (18.2) in the denominator."),
        )
        .equals(book.E_STEP.rhs, tr("$P(d_j)$ cancels. This is (18.11)."))
    )


def complete_data_token() -> Chain:
    """The complete-data log-likelihood of one token, whose topic is known to be z_k′."""
    return Chain(log(p_triple[i, j, k2])).equals(
        _ONE_TOKEN, tr("The indicator switches off every term but the true topic's.")
    )


def expected_token() -> Chain:
    """Its expectation, when the unknown topic k′ follows the posterior."""
    expected_indicator = sum_over(posterior[i, j, k2] * _INDICATOR, k2)
    return (
        Chain(sum_over(posterior[i, j, k2] * _ONE_TOKEN, k2))
        .equals(
            sum_over(expected_indicator * log(p_triple[i, j, k]), k),
            tr("Swap the sums. The bracket is the expectation of the indicator."),
        )
        .equals(
            sum_over(posterior[i, j, k] * log(p_triple[i, j, k]), k),
            tr("The expectation of the indicator is the posterior."),
        )
    )


def q_function() -> Chain:
    """From the expected complete-data log-likelihood to (18.9) and (18.10)."""

    def expectation(term: sp.Expr) -> sp.Expr:
        return _over_tokens(sum_over(posterior[i, j, k] * term, k))

    return (
        Chain(expectation(log(p_triple[i, j, k])), name=book.Q_FUNCTION.lhs, given=book.GENERATIVE)
        .equals(
            expectation(log(p_d[j])) + book.Q_PRIME.rhs,
            tr("Put in the generative model, and split $\\log P(d_j)$ off the logarithm."),
        )
        .equals(
            book.DOCUMENT_TERM + book.Q_PRIME.rhs,
            tr("The posterior sums to 1 over $k$, and the counts to $n(d_j)$ over $i$."),
        )
        .equals(
            book.Q_FUNCTION.rhs,
            tr("Take $n(d_j)$ out of both terms. This is how the book writes (18.9)."),
        )
    )


def jensen() -> Chain:
    """For any weights q, L is at least the bound B."""
    ratio = sp.UnevaluatedExpr(book.TOPIC_TERM / q[i, j, k])
    return (
        Chain(book.LOG_LIKELIHOOD.rhs, name=book.LOG_LIKELIHOOD.lhs)
        .equals(
            _over_tokens(log(sum_over(q[i, j, k] * ratio, k))),
            tr("Multiply and divide each term by its weight. The sum is now an average."),
        )
        .at_least(
            book.BOUND.rhs,
            tr("Jensen: the log of an average is at least the average of the logs."),
        )
    )


def gap() -> Chain:
    """L − B is the sum of n × KL(q ‖ posterior)."""

    def average(term: sp.Expr) -> sp.Expr:
        return _over_tokens(sum_over(q[i, j, k] * term, k))

    return (
        Chain(
            book.LOG_LIKELIHOOD.lhs - book.BOUND.lhs,
            given=(book.LOG_LIKELIHOOD, book.BOUND, book.MIXTURE, book.E_STEP),
        )
        .equals(
            average(log(p_wd[i, j])) - book.BOUND.rhs,
            tr("Write $L$ with (18.7). Averaging over $k$ leaves a term with no $k$ as it is."),
        )
        .equals(
            average(log(q[i, j, k] * p_wd[i, j] / book.TOPIC_TERM)), tr("Combine the logarithms.")
        )
        .equals(
            _over_tokens(book.DIVERGENCE.rhs),
            tr("By (18.11), the three probabilities make one posterior."),
        )
    )


def divergence_is_not_negative() -> Chain:
    """KL(q ‖ posterior) ≥ 0."""
    ratio = posterior[i, j, k] / q[i, j, k]
    return (
        Chain(book.DIVERGENCE.rhs, name=book.DIVERGENCE.lhs)
        .equals(-sum_over(q[i, j, k] * log(ratio), k), tr("Turn the fraction over."))
        .at_least(
            -sum_over(q[i, j, k] * (ratio - 1), k), tr("For every $t > 0$, $\\log t \\le t - 1$.")
        )
        .equals(0, tr("Multiply out. Both the weights and the posterior sum to 1."))
    )


def bound_is_q_prime() -> Chain:
    """With the posterior for q, the bound is Q′ plus a term without the two tables."""
    return (
        Chain(book.BOUND.rhs, name=book.BOUND.lhs)
        .equals(
            book.BOUND.rhs.xreplace({q: posterior}),
            tr("Take the posterior for the weights."),
            given=book.Q_IS_POSTERIOR,
        )
        .equals(
            book.Q_PRIME.rhs + book.ENTROPY.rhs,
            tr("The log of a quotient is the difference of the logs."),
        )
    )


def never_lowers() -> Chain:
    """L after one E-step and one M-step is at least L before. A star marks the new tables."""
    before = (book.LOG_LIKELIHOOD, book.BOUND, book.Q_PRIME)
    after = [
        define(sp.Symbol(f"{equation.lhs}^*"), book.updated(equation.rhs)) for equation in before
    ]
    (L, B, Q), (new_L, new_B, new_Q) = ([e.lhs for e in row] for row in (before, after))
    return (
        Chain(new_L, given=(before, after, book.ENTROPY, book.Q_IS_POSTERIOR))
        .at_least(new_B, tr("Jensen's bound holds for any tables, so also for the new ones."))
        .equals(new_Q + book.ENTROPY.lhs, tr("The weights are still the old posterior."))
        .at_least(
            Q + book.ENTROPY.lhs,
            tr("The M-step maximises $Q'$, and keeping the old tables was one of its choices."),
            given=book.M_STEP,
        )
        .equals(B, tr("This is the bound at the old tables."))
        .equals(L, tr("There the E-step closed the gap."), given=book.E_STEP)
    )


# The multipliers of the M-step, and why (18.12) and (18.13) are the maximum of Q′.

_SOLVED_RHO = sum_over(book.EXPECTED_COUNT, i, k)


def q_prime_splits() -> Chain:
    """Q′ is one multinomial problem for each topic, plus one for each document."""
    by_topic = sum_over(sum_over(book.EXPECTED_COUNT, j) * log(p_wz[i, k]), k, i)
    by_document = sum_over(sum_over(book.EXPECTED_COUNT, i) * log(p_zd[k, j]), j, k)
    return (
        Chain(book.Q_PRIME.rhs, name=book.Q_PRIME.lhs)
        .equals(
            sum_over(book.EXPECTED_COUNT * (log(p_wz[i, k]) + log(p_zd[k, j])), i, j, k),
            tr("The log of a product is the sum of the logs."),
        )
        .equals(
            by_topic + by_document,
            tr("In each part, first sum over the index that its logarithm does not have."),
        )
    )


def document_multiplier(solved: sp.Expr = _SOLVED_RHO) -> Chain:
    """ρ_j, as `solved` from the constraint, is the length of document j."""
    return (
        Chain(solved, name=rho[j])
        .equals(
            sum_over(n[i, j] * sum_over(posterior[i, j, k], k), i),
            tr("The count does not depend on $k$."),
        )
        .equals(sum_over(n[i, j], i), tr("The posterior sums to 1 over the topics."))
        .equals(n_d[j], tr("The counts of a document add up to its length."))
    )


def m_step_maximum() -> Chain:
    """No tables give a higher Q′ than those of (18.12) and (18.13), which have a star."""
    best = define(sp.Symbol("Q'^*"), book.updated(book.Q_PRIME.rhs))
    ratios = (p_wz[i, k] / new_wz[i, k], p_zd[k, j] / new_zd[k, j])
    return (
        Chain(book.Q_PRIME.lhs - best.lhs, given=(book.Q_PRIME, best))
        .equals(
            sum_over(book.EXPECTED_COUNT * sum(log(ratio) for ratio in ratios), i, j, k),
            tr("Combine the logarithms, table by table."),
        )
        .at_most(
            sum(sum_over(book.EXPECTED_COUNT * (ratio - 1), i, j, k) for ratio in ratios),
            tr("For every $t > 0$, $\\log t \\le t - 1$."),
        )
        .equals(
            -sum_over(tau[k] * (1 - sum_over(p_wz[i, k], i)), k)
            - sum_over(rho[j] * (1 - sum_over(p_zd[k, j], k)), j),
            tr(
                "Sum over $j$ in the first part, and over $i$ in the second. "
                "The expected counts then add up to $P^*$ times the multiplier."
            ),
            given=(book.M_STEP, book.TAU, book.RHO),
        )
        .equals(0, tr("Every column of both tables sums to 1."))
    )
