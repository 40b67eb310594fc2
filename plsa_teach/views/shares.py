"""The E-step as a picture: each count cut into the topics' shares."""

from collections.abc import Sequence

import numpy as np

from plsa_teach.core.checks import numbered
from plsa_teach.core.corpus import Corpus
from plsa_teach.core.em import Array
from plsa_teach.language import tr
from plsa_teach.views.canvas import Canvas, Diagram
from plsa_teach.views.style import brief, shade, topic_colour

MAX_CELLS, MAX_TOPICS = 12, 4
_LEFT, _LONGEST_BAR, _ROW, _NARROWEST_LABEL = 130, 330, 36, 26


def split_counts(corpus: Corpus, posterior: Array, topics: Sequence[str] = ()) -> Diagram:
    """A bar for each non-zero count n(w,d), cut into the parts n(w,d) P(z|w,d).

    `topics` takes `model.topics`, if the topics have names.
    """
    counts, K = corpus.to_array(), posterior.shape[2]
    cells = np.argwhere(counts.T)
    if len(cells) > MAX_CELLS or K > MAX_TOPICS:
        message = tr(
            "This picture has room for {cells} non-zero counts and {topics} topics.",
            cells=MAX_CELLS,
            topics=MAX_TOPICS,
        )
        raise ValueError(message)
    board = Canvas(_LEFT + _LONGEST_BAR + 95, _ROW * (len(cells) + 1) + 14, paper=True)
    apart = (board.width - _LEFT) / max(K, 3)
    for k, name in enumerate(topics or numbered("z", K)):
        board.box((_LEFT + apart * k, 14), 16, 16, shade(topic_colour(k), 1))
        board.label((_LEFT + apart * k + 22, 22), name, "start", room=apart - 28)
    for row, (j, i) in enumerate(cells, start=1):
        left, middle = float(_LEFT), _ROW * row + 22
        cell = f"{corpus.words[i]}, {corpus.documents[j]}"
        board.label((left - 10, middle), cell, "end", room=left - 14)
        for k, tokens in enumerate(counts[i, j] * posterior[i, j]):
            width = _LONGEST_BAR * tokens / counts.max()
            board.box((left, middle - 13), width, 26, shade(topic_colour(k), 1))
            if width >= _NARROWEST_LABEL:
                board.label((left + width / 2, middle), brief(tokens), room=width)
            left += width
        board.formula((left + 8, middle), f"n = {counts[i, j]:g}", "start")
    return board.finished(tr("Each count as a bar, cut into one part for each topic, z1 first."))
