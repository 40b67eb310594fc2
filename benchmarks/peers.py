"""One whole default `fit`, against the time that each peer needs for the same likelihood."""

import argparse
import json
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from math import isfinite
from pathlib import Path
from statistics import median
from typing import Any

from matplotlib.figure import Figure
from scipy import sparse

import plsa_teach as pt
from benchmarks import contenders, corpora
from plsa_teach.views.style import topic_colour

BUILD = Path(__file__).parents[1] / "build"
PEER_PACKAGES = [
    "bigartm10",
    "protobuf<3.21",
    "six",
    "tqdm",
    "pandas",
    "enstop",
    "scikit-learn",
    "tomotopy",
]
SEEDS = (0, 1, 2)
SETTINGS: dict[str, list[dict[str, Any]]] = {
    "sklearn": [{"init": "nndsvda"}],
    "bigartm": [{"passes": 10, "online": 8}, {"passes": 10}],
    "enstop": [{"init": "nndsvd"}],
}
PATIENCE = 12  # a peer is cut off once it has taken this many times as long as `fit`

Curve = list[dict[str, float]]


@dataclass
class Case:
    """One corpus and K, with the likelihood per token to be reached."""

    name: str
    path: Path
    K: int
    peer_python: Path
    target: float = 0

    def run(self, who: str, seed: int, settings: dict[str, Any], limit: float = 0) -> Curve:
        job = {"name": who, "path": str(self.path), "K": self.K, "seed": seed}
        job |= {"settings": settings, "target": self.target, "limit": limit}
        python = sys.executable if who == "ours" else self.peer_python
        with tempfile.TemporaryDirectory() as folder:
            command = [python, contenders.__file__, json.dumps(job)]
            done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
        if done.returncode:
            raise RuntimeError(done.stderr)
        return [json.loads(line) for line in done.stdout.splitlines()]

    def seconds(self, curve: Curve) -> float:
        return curve[-1]["seconds"] if curve[-1]["score"] >= self.target else float("inf")


def peer_environment() -> Path:
    """BigARTM needs an old protobuf, so the peers get an environment of their own."""
    python = BUILD / "peers" / "bin" / "python"
    if not python.exists():
        subprocess.run([sys.executable, "-m", "venv", BUILD / "peers"], check=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *PEER_PACKAGES], check=True)
    return python


def race(case: Case) -> dict[str, tuple[dict[str, Any], Curve]]:
    """Our median run, which sets the target, and each peer's best run among its settings."""
    runs = [case.run("ours", seed, {})[0] for seed in SEEDS]
    ours = {key: median(run[key] for run in runs) for key in runs[0]}
    case.target, limit = ours["score"], PATIENCE * ours["seconds"]
    results = {"ours": ({}, [ours])}
    for peer, candidates in SETTINGS.items():
        tried = [(settings, case.run(peer, SEEDS[0], settings, limit)) for settings in candidates]
        results[peer] = min(tried, key=lambda t: (case.seconds(t[1]), -t[1][-1]["score"]))
    return results


def report(case: Case, results: dict[str, tuple[dict[str, Any], Curve]]) -> str:
    """One row of the table. A peer that was cut off shows how far short it was, per token."""
    curves = {who: curve for who, (_, curve) in results.items()}
    times = {who: case.seconds(curve) for who, curve in curves.items()}
    lead = min(times[peer] for peer in SETTINGS) / times["ours"]
    cells = [
        f"{case.name}, {case.K}",
        *(
            f"{times[who]:.2f}"
            if isfinite(times[who])
            else f"({curve[-1]['score'] - case.target:.3f})"
            for who, curve in curves.items()
        ),
        f"{lead:.1f}×" if isfinite(lead) else f"> {PATIENCE}×",
        # A peer's peak is read after its first round, so it is a lower bound.
        " / ".join(f"{curve[0]['megabytes']:.0f}" for curve in curves.values()),
    ]
    return "| " + " | ".join(cells) + " |"


def draw(axes: Any, case: Case, results: dict[str, tuple[dict[str, Any], Curve]]) -> None:
    for number, (who, (_, curve)) in enumerate(results.items()):
        points = [(point["seconds"], point["score"] - case.target) for point in curve]
        style = {
            "color": topic_colour(number),
            "marker": "os^x"[number],
            "markersize": 3 if number else 8,
        }
        axes.semilogx(*zip(*points, strict=True), label=who.replace("ours", "plsa_teach"), **style)
    axes.axhline(0, color="grey", linewidth=0.8)
    axes.set(title=f"{case.name}, K = {case.K}", ylim=(-0.5, 0.05))
    axes.tick_params(which="minor", labelbottom=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder of corpora")
    parser.add_argument("--corpora", nargs="+", default=["ap", "newsgroups", "headlines", "sotu"])
    parser.add_argument("--topics", nargs="+", type=int, default=[20, 64])
    parser.add_argument("--plot", type=Path, default=BUILD / "peers.png")
    options = parser.parse_args()
    python = peer_environment()
    figure = Figure((3.2 * len(options.corpora), 3 * len(options.topics)), layout="constrained")
    grid = figure.subplots(len(options.topics), len(options.corpora), sharey=True, squeeze=False)

    names = " | ".join(SETTINGS)
    print(f"| Corpus, K | ours | {names} | Lead | Peak MB |")
    print("|---" * 7 + "|")
    for column, name in enumerate(options.corpora):
        counts = corpora.counts(name, options.data).counts
        corpus = pt.Corpus(counts[:, counts.sum(axis=0) > 0])
        sparse.save_npz(path := BUILD / f"{name}.npz", corpus.counts)
        for row, K in enumerate(options.topics):
            results = race(case := Case(name, path, K, python))
            print(report(case, results), flush=True)
            draw(grid[row, column], case, results)
    figure.legend(*grid[0, 0].get_legend_handles_labels(), loc="outside upper center", ncols=4)
    figure.supxlabel("seconds")
    figure.supylabel("L per token, against a default fit's", fontsize="medium")
    figure.savefig(options.plot, dpi=90)


if __name__ == "__main__":
    main()
