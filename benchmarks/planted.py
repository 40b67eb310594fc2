"""How often `fit` and its peers find every topic of a corpus whose topics are known."""

import argparse
import json
import subprocess
import sys
import tempfile
import warnings
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy import sparse

import plsa_teach as pt
from benchmarks import contenders
from benchmarks.peers import peer_environment
from benchmarks.planting import Family, from_the_truth, missed, mixed_family
from plsa_teach.estimator import PLSA

FAMILIES = {
    "K = 3": Family(K=3, documents=300),
    "K = 10": Family(),
    "K = 20": Family(K=20),
    "K = 50": Family(K=50, documents=2500),
    "300 words": Family(words=300),
    "20,000 words": Family(words=20_000, documents=2000),
    "8 tokens": Family(length=8, documents=6000),
    "12 tokens": Family(length=12, documents=4000),
    "One topic a document": Family(K=20, mixing=0),
    "Mixtures from Dirichlet(1)": Family(mixing=1, documents=2000),
    "Sizes as 1/k": Family(skew=1),
    "Sizes as 1/k², 20 tokens": Family(K=5, skew=2, length=20, documents=3000),
    "Half background": Family(background=0.5),
}
BETA = 0.8
MOST_WORK = 12_000_000  # larger mixed corpora are skipped, for time
PEERS = {"KL-NMF": "nmf_topics", "BigARTM": "bigartm_topics", "LDA": "lda_topics"}


def our_topics(corpus: pt.Corpus, K: int, seed: int, who: str) -> np.ndarray:
    if who == "PLSA":
        return PLSA(K, random_state=seed).fit(corpus.counts.T).components_.T
    beta = 1 if who == "fit" else BETA
    return pt.fit(corpus, K, random_state=seed, beta=beta, progress=False).model.word_given_topic


def peer_topics(corpus: pt.Corpus, K: int, seed: int, who: str, python: Path) -> np.ndarray:
    with tempfile.TemporaryDirectory() as folder:
        sparse.save_npz(Path(folder, "counts.npz"), corpus.counts)
        job = json.dumps({"name": PEERS[who], "K": K, "seed": seed})
        command = [python, contenders.__file__, job, "topics"]
        subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
        return np.load(Path(folder, "topics.npy"))


def row(name: str, cases: list[tuple[Family, int]], peer_cases: int, python: Path | None) -> str:
    """Fits that find every topic, among the corpora on which EM from the truth keeps them all."""
    found = defaultdict(list)
    for family, seed in cases:
        corpus, truth = family.planted(seed)
        W, reference = truth.word_given_topic, from_the_truth(corpus, truth)
        if missed(W, reference.word_given_topic):
            continue
        entrants = ["fit", "PLSA"]
        if not missed(W, from_the_truth(corpus, truth, BETA).word_given_topic):
            entrants.append("tempered")
        results = {who: our_topics(corpus, family.K, seed, who) for who in entrants}
        if python and len(found["fit"]) < peer_cases:
            results |= {who: peer_topics(corpus, family.K, seed, who, python) for who in PEERS}
        for who, topics in results.items():
            found[who].append(not missed(W, topics))
        if not found["fit"][-1]:
            ours = pt.fit(corpus, family.K, random_state=seed, progress=False).history[-1]
            gain = ours - pt.log_likelihood(corpus, reference)
            print(f"{family}, seed {seed}: fit's L is {gain:+.0f} from that EM's", file=sys.stderr)
    cells = [f"{sum(found[who])}/{len(found[who])}" for who in ("fit", "tempered", "PLSA", *PEERS)]
    return f"| {name} | {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=8, help="corpora of each family")
    parser.add_argument("--mixed", type=int, default=120, help="corpora in which all varies")
    parser.add_argument("--peers", type=int, default=2, help="corpora of each row for the peers")
    parser.add_argument("--first-seed", type=int, default=1000)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    python, first = peer_environment() if options.peers else None, options.first_seed

    print(
        f"| Family | `fit` | β = {BETA} | `PLSA` | {' | '.join(PEERS)} |\n|---" + "|--:" * 6 + "|"
    )
    for name, family in FAMILIES.items():
        cases = [(family, seed) for seed in range(first, first + options.seeds)]
        print(row(name, cases, options.peers, python), flush=True)
    mixed = [(mixed_family(seed), seed) for seed in range(first, first + options.mixed)]
    mixed = [
        (f, s) for f, s in mixed if f.K * f.documents * min(f.length, f.words / 3) <= MOST_WORK
    ]
    print(row("All varied at once", mixed, 5 * options.peers, python))


if __name__ == "__main__":
    main()
