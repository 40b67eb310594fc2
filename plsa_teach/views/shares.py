"""The E-step as a picture: each count cut into the topics' shares."""

import numpy as np

from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.language import tr
from plsa_teach.views.blackboard import Blackboard, Diagram
from plsa_teach.views.style import shade, topic_colour

MAX_CELLS, MAX_TOPICS = 12, 4
_LEFT, _LONGEST_BAR, _ROW, _NARROWEST_LABEL = 130, 330, 36, 26


def split_counts(corpus: Corpus, posterior: Array) -> Diagram:
    """A bar for each non-zero count n(w,d), cut into the parts n(w,d) P(z|w,d)."""
    counts, K = corpus.to_array(), posterior.shape[2]
    cells = np.argwhere(counts.T)
    if len(cells) > MAX_CELLS or K > MAX_TOPICS:
        message = tr(
            "This picture has room for {cells} non-zero counts and {topics} topics.",
            cells=MAX_CELLS,
            topics=MAX_TOPICS,
        )
        raise ValueError(message)
    board = Blackboard(_LEFT + _LONGEST_BAR + 65, _ROW * (len(cells) + 1) + 14)
    for k in range(K):
        board.box((_LEFT + 70 * k, 14), 16, 16, shade(topic_colour(k), 1))
        board.label((_LEFT + 70 * k + 22, 22), f"z{k + 1}", "start")
    for row, (j, i) in enumerate(cells, start=1):
        left, middle = float(_LEFT), _ROW * row + 22
        board.label((left - 10, middle), f"{corpus.words[i]}, {corpus.documents[j]}", "end")
        for k, tokens in enumerate(counts[i, j] * posterior[i, j]):
            width = _LONGEST_BAR * tokens / counts.max()
            board.box((left, middle - 13), width, 26, shade(topic_colour(k), 1))
            if width >= _NARROWEST_LABEL:
                board.label((left + width / 2, middle), f"{tokens:.2g}")
            left += width
        board.formula((left + 8, middle), f"n = {counts[i, j]:g}", "start")
    return board.finished(tr("Each count as a bar, cut into one part for each topic, z1 first."))
