"""Hofmann's retrieval table on MED and CRAN: python -m benchmarks.retrieval DATA_FOLDER"""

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


def measure(collection: corpora.Collection, seed: int) -> tuple[dict[str, float], list[float]]:
    """Each method's average precision, and the β chosen for each of SIZES."""
    corpus = pt.count_words(collection.texts, stem=True)
    queries = corpus.count(collection.queries)
    # One stream of random numbers: models from the same start would repeat each other's errors.
    options = {"random_state": np.random.RandomState(seed), "progress": False}
    tempered = [pt.choose_beta(corpus, K, **options).model for K in SIZES]
    untempered = [pt.fit(corpus, K, **options).model for K in SIZES]
    # Not the paper's method: the best of the variants tried against CRAN's judgements.
    idf = pt.inverse_document_frequency(corpus)[:, None]
    weighted, weighted_queries = (pt.Corpus(c.counts * idf, c.words) for c in (corpus, queries))
    reweighted = [pt.fit(weighted, m.n_topics, beta=m.beta, **options).model for m in tempered * 3]
    by_topics = partial(pt.search_scores, weighted_queries, corpus, weight=0)

    # The judgements enter here and nowhere else.
    def judged(scores: np.ndarray) -> float:
        return average_precision(scores, collection.relevant)

    scores = partial(pt.search_scores, queries, corpus)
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
        "PLSI*, topics from weighted counts": judged(
            (cosine + by_topics(reweighted[: len(SIZES)])) / 2
        ),
        "The same, three models for each K": judged((cosine + by_topics(reweighted)) / 2),
        "Cosine, idf": judged(scores(tempered[0], weight=1, idf=True)),
        "PLSI*, idf": judged(scores(tempered, idf=True)),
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
            gain = mean / means["Cosine, idf" if "idf" in method else "Cosine"] - 1
            paper = HOFMANN[name].get(method, "")
            print(f"| {method} | {mean:.1f} | {each} | {gain:+.0%} | {paper} |")
        print(f"\nβ from {np.min(betas):g} to {np.max(betas):g}, for K in {SIZES}.\n", flush=True)


if __name__ == "__main__":
    main()
