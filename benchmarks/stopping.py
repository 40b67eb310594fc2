"""How many documents change their main topic if a default `fit` goes on."""

import argparse
import warnings
from pathlib import Path

import numpy as np
from scipy.optimize import linear_sum_assignment

import plsa_teach as pt
from benchmarks import corpora

ITERATIONS = 400


def changed(before: pt.Model, after: pt.Model) -> float:
    """The share of documents with another main topic, once the topics are paired off."""
    overlap = np.sqrt(before.word_given_topic).T @ np.sqrt(after.word_given_topic)
    partner = linear_sum_assignment(overlap, maximize=True)[1]
    old, new = (model.topic_given_document.argmax(axis=0) for model in (before, after))
    return float(np.mean(partner[old] != new))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    data = parser.parse_args().data
    warnings.simplefilter("ignore")
    print("| Corpus, K | Iterations | Documents that change, % |\n|---|--:|--:|")
    for name in ("ap", "med"):
        corpus = corpora.counts(name, data)
        for K in (20, 64):
            steps, shares = [], []
            for seed in range(2):
                fit = pt.fit(corpus, K, random_state=seed, progress=False)
                on = pt.fit(
                    corpus, K, random_state=seed, tol=0, max_iter=ITERATIONS, progress=False
                )
                steps.append(str(len(fit.history) - 1))
                shares.append(f"{100 * changed(fit.model, on.model):.1f}")
            print(f"| {name}, {K} | {', '.join(steps)} | {', '.join(shares)} |", flush=True)


if __name__ == "__main__":
    main()
