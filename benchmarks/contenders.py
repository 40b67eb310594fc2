"""One run of one PLSA implementation, in a process of its own. The benchmarks call this.

The peers' environment does not hold plsa_teach, so this file imports nothing else of ours.
"""

import importlib.util
import json
import os
import re
import sys
import time
import uuid
import warnings
from collections.abc import Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from scipy import sparse

Tables = tuple[np.ndarray, np.ndarray]  # M × K and K × N, in any scaling whose product is right
# Called after each round of work with the seconds spent so far and a function that fetches the
# tables. It ends the process once the target or the time limit is reached.
Report = Callable[[float, Callable[[], Tables]], None]


def likelihood_per_token(counts: sparse.coo_array, W: np.ndarray, H: np.ndarray) -> float:
    """The one score for everybody. It shares no code with any contender."""
    W, H = W.astype(np.float64, order="C"), H.T.astype(np.float64, order="C")
    H /= np.maximum(H @ W.sum(axis=0), 1e-300)[:, None]  # makes each P(w|d) sum to 1
    total = 0.0
    for first in range(0, counts.nnz, 4096):
        part = slice(first, first + 4096)
        P = np.vecdot(W.take(counts.row[part], axis=0), H.take(counts.col[part], axis=0))
        # A cell that a peer has rounded to 0 costs it much, but not everything.
        total += (counts.data[part] * np.log(np.maximum(P, 1e-16))).sum()
    return float(total / counts.data.sum())


def timed(work: Callable[..., Any], *arguments: Any, **options: Any) -> tuple[float, Any]:
    began = time.perf_counter()
    result = work(*arguments, **options)
    return time.perf_counter() - began, result


def peak_megabytes() -> float:
    """This process's peak resident memory. Linux only, as BigARTM's wheel is."""
    status = Path("/proc/self/status").read_text(encoding="utf-8")
    return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024


def ours(counts: sparse.csc_array, K: int, seed: int, report: Report) -> None:
    """One whole default call of `fit`, input checks included."""
    import plsa_teach as pt

    pt.fit(counts, K, max_iter=1)  # a first call also pays for getting memory from the system
    seconds, result = timed(pt.fit, counts, K, random_state=seed, progress=False)
    report(seconds, lambda: result.model.tables)


def bigartm(
    counts: sparse.csc_array, K: int, seed: int, report: Report, passes: int, online: int = 0
) -> None:
    """Batches in memory. `online` is the number of model updates in the first pass.

    Batches and logs are written to the current folder.
    """
    import artm

    M, N = counts.shape
    cores = os.cpu_count() or 1
    model = artm.ARTM(
        num_topics=K,
        num_processors=cores,
        num_document_passes=passes,
        cache_theta=True,
        reuse_theta=True,
        theta_columns_naming="id",
        seed=seed,
    )
    batches = []
    for documents in np.array_split(np.arange(N), cores * max(online, 2)):
        part = counts[:, documents]
        words, ids = np.unique(part.indices, return_inverse=True)
        batch = artm.messages.Batch(id=str(uuid.uuid4()), token=map(str, words))
        for j, first, last in zip(documents, part.indptr, part.indptr[1:], strict=False):
            weights = part.data[first:last].tolist()
            batch.item.add(id=int(j), token_id=ids[first:last].tolist(), token_weight=weights)
        Path(f"{batch.id}.batch").write_bytes(batch.SerializeToString())
        batches.append(batch)
    dictionary = artm.Dictionary()
    dictionary.gather(data_path=".")
    data = artm.BatchVectorizer(batches=batches, process_in_memory_model=model)
    del batches
    model.initialize(dictionary)

    def tables() -> Tables:
        W, H = np.zeros((M, K), np.float32), np.zeros((K, N), np.float32)
        phi, words, _ = model.get_phi_dense()
        theta = model.get_theta()
        W[[int(word) for _, word in words]], H[:, theta.columns] = phi, theta.to_numpy()
        return W, H

    seconds = 0.0
    if online:
        seconds += timed(model.fit_online, data, update_every=cores, tau0=1, kappa=0.5)[0]
    while True:
        seconds += timed(model.fit_offline, data, num_collection_passes=1)[0]
        report(seconds, tables)


def enstop(counts: sparse.csc_array, K: int, seed: int, report: Report, init: str) -> None:
    np.float = float  # noqa: NPY001 - enstop still uses this alias
    # Skip the package's __init__, whose imports (UMAP, dask) would count towards its memory.
    sys.modules["enstop"] = importlib.util.module_from_spec(importlib.util.find_spec("enstop"))
    plsa = importlib.import_module("enstop.plsa")
    X = counts.T.astype(np.float32)
    cells, weights = X.tocoo(), np.ones(X.shape[0], np.float32)
    seconds, start = timed(plsa.plsa_init, X, K, init, np.random.RandomState(seed))
    H, W = (np.ascontiguousarray(table, np.float32) for table in start)
    posterior = np.zeros((X.nnz, K), np.float32)
    state = cells.row, cells.col, cells.data, W, H, posterior
    sums = np.zeros(K, np.float32), np.zeros(len(weights), np.float32)

    def steps(n: int, state: tuple[np.ndarray, ...]) -> None:
        for _ in range(n):
            plsa.plsa_e_step(*state, 1e-32)
            plsa.plsa_m_step(*state, *sums)

    steps(1, (*(array[:9] for array in state[:3]), W.copy(), H.copy(), posterior))  # compiles
    while True:
        seconds += timed(steps, 2, state)[0]
        report(seconds, lambda: (W.T, H.T))


def sklearn(counts: sparse.csc_array, K: int, seed: int, report: Report, init: str) -> None:
    from sklearn.decomposition import NMF, _nmf

    X, update_topics = counts.T.astype(np.float32), _nmf._multiplicative_update_h

    def update_and_report(X: Any, mixtures: np.ndarray, *rest: Any, **options: Any) -> np.ndarray:
        nonlocal began
        topics = update_topics(X, mixtures, *rest, **options)
        began += timed(report, time.perf_counter() - began, lambda: (topics.T, mixtures.T))[0]
        return topics

    nmf = NMF(K, init=init, solver="mu", beta_loss=1, max_iter=1, tol=0, random_state=seed)
    nmf.fit(X)  # warms up, as for ours
    # NMF has no callback, and restarting it for each round would charge it for work it need not do.
    _nmf._multiplicative_update_h = update_and_report
    began = time.perf_counter()
    nmf.set_params(max_iter=10_000).fit(X)


def nmf_topics(counts: sparse.csc_array, K: int, seed: int) -> np.ndarray:
    from sklearn.decomposition import NMF

    nmf = NMF(K, init="nndsvda", solver="mu", beta_loss=1, random_state=seed)
    return nmf.fit(counts.T.astype(np.float32)).components_.T


def bigartm_topics(counts: sparse.csc_array, K: int, seed: int) -> np.ndarray:
    """After 30 passes over the corpus."""
    rounds = []

    def report(seconds: float, tables: Callable[[], Tables]) -> None:
        rounds.append(tables)
        if len(rounds) == 30:
            raise StopIteration

    with suppress(StopIteration):
        bigartm(counts, K, seed, report, passes=10)
    return rounds[-1]()[0]


def lda_topics(counts: sparse.csc_array, K: int, seed: int) -> np.ndarray:
    """tomotopy's LDA after 1,000 sweeps, on one core so that a seed fixes the result."""
    import tomotopy

    lda = tomotopy.LDAModel(k=K, seed=seed)
    for first, last in pairwise(counts.indptr):
        tokens = np.repeat(counts.indices[first:last], counts.data[first:last].astype(int))
        lda.add_doc([str(word) for word in tokens])
    lda.train(1000, workers=1)
    W = np.zeros((counts.shape[0], K))
    W[[int(word) for word in lda.used_vocabs]] = np.transpose(
        [lda.get_topic_word_dist(k) for k in range(K)]
    )
    return W


def topics(name: str, K: int, seed: int) -> None:
    """Save the topics that a peer finds in the current folder's counts."""
    np.save("topics.npy", globals()[name](sparse.csc_array(sparse.load_npz("counts.npz")), K, seed))


def run(
    name: str, path: str, K: int, seed: int, settings: dict[str, Any], target: float, limit: float
) -> None:
    """Work until the score reaches `target` or the time passes `limit`; print a line each round."""
    counts = sparse.csc_array(sparse.load_npz(path))

    def report(seconds: float, tables: Callable[[], Tables]) -> None:
        megabytes = peak_megabytes()
        score = likelihood_per_token(counts.tocoo(), *tables())
        print(json.dumps({"seconds": seconds, "score": score, "megabytes": megabytes}))
        if score >= target or seconds > limit:
            sys.exit()

    globals()[name](counts, K, seed, report, **settings)


if __name__ == "__main__":
    warnings.simplefilter("ignore")
    (topics if sys.argv[2:] == ["topics"] else run)(**json.loads(sys.argv[1]))
