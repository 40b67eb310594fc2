"""find_topics beside tomotopy's LDA: python -m benchmarks.studies DATA_FOLDER"""

import argparse
import warnings
from collections.abc import Callable
from functools import partial
from itertools import combinations
from pathlib import Path
from time import perf_counter

import numpy as np
import tomotopy
from sklearn.metrics import normalized_mutual_info_score as nmi

import plsa_teach as pt
from benchmarks import corpora
from plsa_teach.messages import DataWarning

SWEEPS = 1000
# A method gives each document's main topic, and its time in seconds.
Method = Callable[[pt.Corpus, int, int], tuple[np.ndarray, float]]


def find_topics(corpus: pt.Corpus, K: int, seed: int) -> tuple[np.ndarray, float]:
    began = perf_counter()
    model = pt.find_topics(corpus, K, random_state=seed, progress=False).model
    return model.topic_given_document.argmax(axis=0), perf_counter() - began


def fit(corpus: pt.Corpus, K: int, seed: int) -> tuple[np.ndarray, float]:
    began = perf_counter()
    model = pt.fit(corpus, K, random_state=seed, progress=False).model
    return model.topic_given_document.argmax(axis=0), perf_counter() - began


def lda(corpus: pt.Corpus, K: int, seed: int, workers: int) -> tuple[np.ndarray, float]:
    """With tomotopy's default priors. Only its training is timed."""
    model, counts = tomotopy.LDAModel(k=K, seed=seed), corpus.counts
    for first, last in zip(counts.indptr, counts.indptr[1:], strict=False):
        rows = np.repeat(counts.indices[first:last], counts.data[first:last].astype(int))
        model.add_doc([corpus.words[i] for i in rows])
    began = perf_counter()
    model.train(SWEEPS, workers)
    seconds = perf_counter() - began
    return np.array([document.get_topic_dist().argmax() for document in model.docs]), seconds


def labelled(name: str, data: Path) -> tuple[pt.Corpus, np.ndarray]:
    """The counts that every method gets, without empty documents, and the true labels."""
    if name == "headlines":
        texts, labels = corpora.headlines(data)
        corpus = pt.count_words(texts, min_documents=2)
    else:
        corpus = corpora.newsgroups(data)
        labels = np.loadtxt(data / "newsgroups" / "labels.tsv", dtype=str, usecols=1)
    filled = corpus.lengths > 0
    return pt.Corpus(corpus.counts[:, filled], corpus.words), labels[filled]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds headlines/ and newsgroups/")
    parser.add_argument("--corpora", nargs="+", default=["headlines", "newsgroups"])
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--workers", type=int, default=0, help="LDA's threads; 0 is all cores")
    parser.add_argument("--no-search", action="store_true", help="skip the choice of K")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore", DataWarning)
    warnings.filterwarnings("ignore", "The training result may differ")  # tomotopy's threads
    pt.find_topics(pt.sample_path(), 2)  # so that no import is timed
    peer = partial(lda, workers=arguments.workers)
    methods: dict[str, Method] = {"find_topics": find_topics, "fit": fit, "LDA": peer}
    for name in arguments.corpora:
        corpus, labels = labelled(name, arguments.data)
        K, seeds = len(set(labels)), range(arguments.seeds)
        print(f"| {name}, K = {K} | NMI with the labels | NMI between seeds | Seconds |")
        print("|---|--:|--:|--:|")
        for title, method in methods.items():
            found, seconds = zip(*(method(corpus, K, seed) for seed in seeds), strict=True)
            right = np.mean([nmi(labels, topics) for topics in found])
            alike = np.mean([nmi(*pair) for pair in combinations(found, 2)] or [np.nan])
            print(f"| {title} | {right:.3f} | {alike:.2f} | {np.median(seconds):.2f} |", flush=True)
        if arguments.no_search:
            continue
        began = perf_counter()
        chosen = pt.find_topics(corpus, progress=False).model.n_topics
        print(f"\nWith no K given it chooses {chosen}, in {perf_counter() - began:.1f} s.\n")


if __name__ == "__main__":
    main()
