"""Hofmann's table and BM25 on MED and CRAN: python -m benchmarks.retrieval DATA_FOLDER"""

import argparse
import warnings
from functools import partial
from pathlib import Path

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.metrics.pairwise import cosine_similarity

import plsa_teach as pt
from benchmarks import corpora
from plsa_teach.messages import DataWarning

SIZES = (32, 48, 64, 80, 128)
# Hofmann (2001), second-hand: table 3.1 of the thesis in the GitHub repository
# angelo12151/PLSA-Probabilistic-Latent-Semantic-Analysis-Thesis.
HOFMANN = {
    "MED": {"Cosine": 44.3, "LSI, best K": 51.7, "PLSI, best K": 63.9, "PLSI*": 66.3},
    "CRAN": {"Cosine": 29.9, "LSI, best K": 28.7, "PLSI, best K": 35.1, "PLSI*": 37.5},
}


def average_precision(scores: np.ndarray, relevant: list[list[int]]) -> float:
    """Interpolated precision in %, averaged over recall 0.1, ..., 0.9 and over the queries."""
    precisions = []
    for row, answers in zip(scores, relevant, strict=True):
        ranks = 1 + np.flatnonzero(np.isin(np.argsort(-row, kind="stable"), answers))
        precision = np.arange(1, len(ranks) + 1) / ranks
        best_from_here = np.maximum.accumulate(precision[::-1])[::-1]
        needed = -(-np.arange(1, 10) * len(ranks) // 10)  # rounded up, in whole numbers
        precisions.append(best_from_here[needed - 1])
    return 100 * float(np.mean(precisions))


def bm25(queries: pt.Corpus, corpus: pt.Corpus, k1: float = 1.2, b: float = 0.75) -> np.ndarray:
    """Okapi BM25 with Lucene's idf, written out apart from the package's own."""
    counts, lengths = corpus.to_array(), corpus.lengths
    holders = (counts > 0).sum(axis=1, keepdims=True)
    idf = np.log(1 + (len(lengths) - holders + 0.5) / (holders + 0.5))
    damped = counts * (k1 + 1) / (counts + k1 * (1 - b + b * lengths / lengths.mean()))
    return queries.counts.T @ (idf * damped)


def measure(collection: corpora.Collection, seed: int) -> tuple[dict[str, float], list[float]]:
    """Each method's average precision, and the β chosen for each of SIZES."""
    corpus = pt.count_words(collection.texts, stem=True)
    queries = corpus.count(collection.queries)
    # One stream of random numbers: models from the same start would repeat each other's errors.
    options = {"random_state": np.random.RandomState(seed), "progress": False}
    tempered = [pt.choose_beta(corpus, K, **options).model for K in SIZES]
    untempered = [pt.fit(corpus, K, **options).model for K in SIZES]

    # The judgements enter here and nowhere else.
    def judged(scores: np.ndarray) -> float:
        return average_precision(scores, collection.relevant)

    default = partial(pt.search_scores, queries, corpus)
    scores = partial(default, idf=False)
    cosine = scores(tempered[0], weight=1)
    svd = TruncatedSVD(max(SIZES), algorithm="arpack", random_state=seed).fit(corpus.counts.T)
    asked, stored = svd.transform(queries.counts.T), svd.transform(corpus.counts.T)
    lsi = [judged((cosine + cosine_similarity(asked[:, :K], stored[:, :K])) / 2) for K in SIZES]
    plsi = [judged(scores(model)) for model in tempered]
    return {
        "Cosine": judged(cosine),
        "LSI, mean over K": np.mean(lsi),
        "LSI, best K": max(lsi),
        "PLSI, mean over K": np.mean(plsi),
        "PLSI, best K": max(plsi),
        "PLSI*": judged(scores(tempered)),
        "PLSI*, β = 1": judged(scores(untempered)),
        "BM25": judged(bm25(queries, corpus)),
        "search, one model, mean over K": np.mean([judged(default(m)) for m in tempered]),
        "search, all five models": judged(default(tempered)),
    }, [model.beta for model in tempered]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds med/ and cran/")
    parser.add_argument("--seeds", type=int, default=3)
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", DataWarning)  # CRAN has two empty documents
    for name, read in [("MED", corpora.med), ("CRAN", corpora.cran)]:
        collection = read(arguments.data)
        runs, betas = zip(
            *(measure(collection, seed) for seed in range(arguments.seeds)), strict=True
        )
        means = {method: np.mean([run[method] for run in runs]) for method in runs[0]}
        print(f"| {name} | Average precision, % | Seeds | Gain over cosine | Hofmann |")
        print("|---|---|---|---|---|")
        for method, mean in means.items():
            each = ", ".join(f"{run[method]:.1f}" for run in runs)
            gain = mean / means["Cosine"] - 1
            paper = HOFMANN[name].get(method, "")
            print(f"| {method} | {mean:.1f} | {each} | {gain:+.0%} | {paper} |")
        print(f"\nβ from {np.min(betas):g} to {np.max(betas):g}, for K in {SIZES}.\n", flush=True)


if __name__ == "__main__":
    main()
