"""Sheet A: counts and likelihood."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from plsa_teach.core import em
from plsa_teach.core.em import Array
from plsa_teach.exercises import references, slips
from plsa_teach.exercises.cases import Arguments, distributions, inputs
from plsa_teach.exercises.functions import SameAs
from plsa_teach.exercises.results import COUNTS, P_WD, Quantity
from plsa_teach.exercises.slips import Slip
from plsa_teach.exercises.verdict import Exercise
from plsa_teach.language import tr_later


def _token_lists() -> Iterator[Arguments]:
    rng = np.random.default_rng(0)
    vocabulary = ["vote", "goal", "team", "law", "cup"]
    yield {"documents": [["goal", "vote", "goal"]], "words": vocabulary[:2]}
    yield {"documents": [["goalkeeper", "vote", "vote"]], "words": vocabulary[:2]}
    for M, N in [(2, 2), (3, 2), (3, 3), (4, 3), (4, 6)]:
        # The last word of the vocabulary may be drawn, and then is not among `words`.
        documents = [rng.choice(vocabulary[: M + 1], 3 + j).tolist() for j in range(N)]
        yield {"documents": documents, "words": vocabulary[:M]}
    yield {"documents": [["cup"], ["law", "law"], ["cup"]], "words": ["team", "law"]}


def _count_matrix(documents: list[list[str]], words: list[str]) -> Array:
    return np.array([[tokens.count(word) for tokens in documents] for word in words])


def _draws() -> Iterator[Arguments]:
    rng = np.random.default_rng(0)
    for n in [[2, 1], [0, 3], [2, 2], [2, 0, 2], [1, 3, 1], [2, 1, 0, 3]]:
        yield {"n": n, "p": distributions(rng, len(n), 1)[:, 0].tolist()}
    yield {"n": [2, 1, 0], "p": [0.5, 0.5, 0.0]}
    yield {"n": [2, 1], "p": [1.0, 0.0]}
    yield {"n": [1, 2, 6], "p": [1 / 7, 2 / 7, 4 / 7]}


def _multinomial(n: list[int], p: list[float]) -> float:
    return math.factorial(sum(n)) / math.prod(map(math.factorial, n)) * np.power(p, n).prod()


def _with_categories_on_top(n: list[int], p: list[float]) -> float:
    return _multinomial(n, p) * math.factorial(len(n)) / math.factorial(sum(n))


def _one_topic(counts: Array) -> Array:
    return counts.sum(axis=1) / counts.sum()


def _sizes() -> Iterator[Arguments]:
    for M, N, K in [(2, 1, 1), (3, 1, 2), (3, 4, 2), (11, 9, 3), (40, 25, 7)]:
        yield {"M": M, "N": N, "K": K}


def _scaled_likelihood(factor: float) -> Any:
    return lambda *arguments: factor * em.log_likelihood(*arguments)


def _with_document_term(counts: Array, P_wz: Array, P_zd: Array) -> float:
    lengths = counts.sum(axis=0)
    return em.log_likelihood(counts, P_wz, P_zd) + lengths @ np.log(lengths / counts.sum())


EXERCISES = {
    "count_matrix": Exercise(
        SameAs(
            _count_matrix,
            _token_lists,
            [COUNTS],
            [
                Slip(
                    "counts left out",
                    tr_later("You record whether a word occurs. Record how many times."),
                    [lambda documents, words: _count_matrix(documents, words) > 0],
                ),
                Slip(
                    "rows in the wrong order",
                    tr_later("The rows are sorted. Keep them in the order of `words`."),
                    [lambda documents, words: _count_matrix(documents, sorted(words))],
                ),
                Slip(
                    "parts of tokens counted",
                    tr_later("You also count a word inside a longer token. Compare whole tokens."),
                    [
                        lambda documents, words: [
                            [" ".join(d).count(w) for d in documents] for w in words
                        ]
                    ],
                ),
            ],
        ),
        [
            tr_later("Row i belongs to `words[i]`, and column j to `documents[j]`."),
            tr_later("A list can count: `tokens.count(word)`."),
        ],
    ),
    "multinomial": Exercise(
        SameAs(
            _multinomial,
            _draws,
            [Quantity("P")],
            [
                slips.categories_for_trials([_with_categories_on_top]),
                Slip(
                    "coefficient left out",
                    tr_later(
                        "This is the probability of one particular order of the draws. "
                        "Multiply by the number of orders that give the same counts."
                    ),
                    [lambda n, p: np.power(p, n).prod()],
                ),
            ],
        ),
        [
            tr_later("Find the probability of one sequence with these counts. All are as likely."),
            tr_later(
                "The draws can be put in (number of draws)! orders, but exchanging two draws of "
                "the same word gives the same sequence."
            ),
            tr_later("`math.factorial` and `math.prod` are all you need."),
        ],
    ),
    "one_topic": Exercise(
        SameAs(
            _one_topic,
            inputs("counts"),
            [Quantity("P_w", "M", sums_over=0)],
            [
                references.counts_left_out(_one_topic),
                Slip(
                    "documents weigh alike",
                    tr_later(
                        "You averaged the documents' frequencies, so a short document weighs as "
                        "much as a long one. The likelihood gives each token one vote."
                    ),
                    [lambda counts: em.normalised(counts).mean(axis=1)],
                ),
            ],
        ),
        [
            tr_later("With one topic, it no longer matters which document a token came from."),
            tr_later("Pool all documents into one. What is the best multinomial for its counts?"),
        ],
    ),
    "free_parameters": Exercise(
        SameAs(
            lambda M, N, K: K * (M - 1) + N * (K - 1),
            _sizes,
            [Quantity("free_parameters")],
            [
                Slip(
                    "constraints left out",
                    tr_later(
                        "That is the number of entries. Each column sums to 1, "
                        "so its last entry follows from the others."
                    ),
                    [lambda M, N, K: M * K + K * N],
                ),
                Slip(
                    "wrong axis",
                    tr_later("You took one entry from each row. It is the columns that sum to 1."),
                    [
                        lambda M, N, K: K * (M - 1) + K * (N - 1),
                        lambda M, N, K: M * (K - 1) + K * (N - 1),
                        lambda M, N, K: M * (K - 1) + N * (K - 1),
                    ],
                ),
            ],
        ),
        [
            tr_later("How many numbers are you free to choose in a distribution on three words?"),
            tr_later("There are K distributions on the words, and N distributions on the topics."),
        ],
    ),
    "word_given_document": Exercise(
        SameAs(np.matmul, inputs("P_wz", "P_zd"), [P_WD]),
        [
            tr_later("Write (18.7) for one cell (i, j). Which index is summed over?"),
            tr_later("An M × K table and a K × N table give an M × N table in a familiar way."),
        ],
    ),
    "log_likelihood": Exercise(
        SameAs(
            em.log_likelihood,
            inputs("counts", "P_wz", "P_zd"),
            [Quantity("L")],
            [
                references.counts_left_out(em.log_likelihood),
                slips.log_base([_scaled_likelihood(1 / math.log(base)) for base in (2, 10)]),
                Slip(
                    "wrong sign",
                    tr_later("The sign is wrong. The log of a probability is never above 0."),
                    [_scaled_likelihood(-1)],
                ),
                Slip(
                    "document term kept",
                    tr_later("You used P(w,d). L drops the term in P(d), and uses P(w|d)."),
                    [_with_document_term],
                ),
            ],
        ),
        [
            tr_later("Get P(w|d) first. The sum over the topics is inside the logarithm."),
            tr_later("In floating point, 0 × log 0 is NaN. Leave out the cells whose count is 0."),
            tr_later("With `seen = counts > 0`, `counts[seen]` holds just the other cells."),
        ],
    ),
}
