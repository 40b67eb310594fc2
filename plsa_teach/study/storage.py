"""A study's file: a zip of one JSON text and NumPy arrays. Nothing in it is ever run."""

import json
import os
import zlib
from collections import Counter
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import numpy as np
from scipy.sparse import csc_array

from plsa_teach.core.corpus import Corpus
from plsa_teach.core.model import Model
from plsa_teach.language import tr
from plsa_teach.text.counting import TextCorpus
from plsa_teach.text.dropped import Dropped
from plsa_teach.text.rules import Rules

if TYPE_CHECKING:
    from plsa_teach.study.study import Study

VERSION = 1
MAX_BYTES = 1_000_000_000  # unpacked
_ARRAYS = ("word_given_topic", "topic_given_document", "counts", "rows", "starts")
_DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, MemoryError, OverflowError)
_NONSENSE = (ValueError, TypeError, LookupError, AttributeError)


def packed(study: "Study") -> bytes:
    model, corpus = study.model, study.corpus
    record: dict[str, Any] = {
        "version": VERSION,
        "topics": model.topics,
        "beta": study.beta,
        "sized": study.sized,
        "mixture_beta": model.beta,
        "words": corpus.words,
        "documents": corpus.documents,
        "stability": study.stability.tolist(),
        "curve": list(study.curve.items()),
        "perplexity": study.perplexity,
        "baseline": study.baseline,
        "random_state": study.random_state,
    }
    if isinstance(corpus, TextCorpus):
        record["texts"] = corpus.texts
        record["rules"] = corpus.rules.to_dict()
        record["dropped"] = corpus.dropped.by_reason
        record["background"] = corpus.background.tolist()
        record["other_columns"] = corpus.other_columns
    counts = corpus.counts.data, corpus.counts.indices, corpus.counts.indptr
    arrays = model.word_given_topic, model.topic_given_document, *counts
    with ZipFile(file := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("study.json", json.dumps(record))
        for name, array in zip(_ARRAYS, arrays, strict=True):
            with archive.open(f"{name}.npy", "w") as member:
                np.save(member, array, allow_pickle=False)
        if _too_large(archive):
            raise ValueError(_limit())
    return file.getvalue()


def unpacked(path: Path) -> dict[str, Any]:
    """The fields of the study in the file at `path`."""
    with path.open("rb") as file:
        try:
            with ZipFile(file) as archive:
                if _too_large(archive):
                    problem = _limit()
                elif (record := json.loads(archive.read("study.json")))["version"] > VERSION:
                    problem = tr(
                        "{file} was saved by a newer plsa_teach. Upgrade plsa_teach to open it.",
                        file=path.name,
                    )
                else:
                    members = (BytesIO(archive.read(f"{name}.npy")) for name in _ARRAYS)
                    return _fields(record, *(np.load(m, allow_pickle=False) for m in members))
        except _DAMAGE + _NONSENSE as error:
            raise ValueError(
                tr("{file} is damaged, or was not written by study.save.", file=path.name)
            ) from error
    raise ValueError(problem)


def write(path: Path, content: bytes) -> None:
    """All or nothing: a failure leaves an earlier file as it was."""
    if not path.parent.is_dir():
        raise FileNotFoundError(tr("There is no folder {folder}.", folder=path.parent))
    with TemporaryDirectory(dir=path.parent, prefix=".") as folder:
        with (draft := Path(folder, path.name)).open("wb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)


def _fields(record: dict[str, Any], W: np.ndarray, H: np.ndarray, *cells: Any) -> dict[str, Any]:
    words, documents = record["words"], record["documents"]
    counts = csc_array(cells, shape=(len(words), len(documents)))
    counts.check_format()
    corpus = Corpus(counts, words, documents)
    if "texts" in record:
        texts, columns = record["texts"], record["other_columns"]
        for column in (texts, *columns.values()):
            if [type(value) for value in column] != [str] * len(documents):
                raise ValueError("not one text for each document")
        rules = Rules.from_dict(record["rules"])
        dropped = Dropped({why: Counter(found) for why, found in record["dropped"].items()})
        background = np.array(record["background"], float).reshape(len(words))
        corpus = TextCorpus(counts, words, documents, texts, rules, dropped, background, columns)
    model = Model(W, H, corpus.words, corpus.documents, record["mixture_beta"], corpus.lengths)
    return {
        "model": model.named(record["topics"]),
        "corpus": corpus,
        "stability": np.array(record["stability"], float).reshape(model.n_topics),
        "curve": {int(K): float(value) for K, value in record["curve"]},
        "perplexity": float(record["perplexity"]),
        "baseline": float(record["baseline"]),
        "beta": float(record["beta"]),
        "sized": bool(record.get("sized")),
        "random_state": int(record["random_state"]),
    }


def _too_large(archive: ZipFile) -> bool:
    return sum(member.file_size for member in archive.infolist()) > MAX_BYTES


def _limit() -> str:
    return tr("A study's file may hold at most {limit:,.0f} MB, unpacked.", limit=MAX_BYTES / 1e6)
