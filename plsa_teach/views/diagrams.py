"""The pictures that a lecturer would draw on the blackboard, in the order of the lessons."""

from collections.abc import Mapping, Sequence
from itertools import pairwise, product

import numpy as np

from plsa_teach.core.model import Model
from plsa_teach.language import tr
from plsa_teach.views.canvas import INK, LETTER, PAPER, Canvas, Diagram, Point
from plsa_teach.views.style import NO_MATHJAX, shade, text, text_width, topic_colour

MAX_NODES, MAX_DRAWS = 30, 5
FAINTEST_LINK = 0.005
FAINT, SHADED, SIGNED, POSITIVE = "#6b6b6b", "#d9d9d9", "#f3dde1", "#dbe6f1"


def topic_links(model: Model) -> Diagram:
    """Figure 18.1: documents, topics and words, joined by lines as thick as their probabilities."""
    most = max(len(model.words), len(model.documents), 2 * model.n_topics)
    if most > MAX_NODES:
        raise ValueError(
            tr(
                "This picture has room for {n} words, {n} documents and {K} topics. "
                "Use top_words for a larger model.",
                n=MAX_NODES,
                K=MAX_NODES // 2,
            )
        )
    board = Canvas(600, 70 + 28 * most, paper=True)
    documents = _column(110, len(model.documents), 50, 28 * most)
    topics = _column(290, model.n_topics, 50, 28 * most)
    words = _column(470, len(model.words), 50, 28 * most)
    sides = ((documents, model.topic_given_document.T, 5), (words, model.word_given_topic, 8))
    for ends, table, thickest in sides:
        for row, k in np.argwhere(table >= FAINTEST_LINK):
            width = 0.5 + thickest * table[row, k] / table.max()
            board.line([ends[row], topics[k]], topic_colour(k), width)
    for (x, y), name in zip(documents, model.documents, strict=True):
        board.label((x - 12, y), name, "end", room=94)
    for (x, y), name in zip(words, model.words, strict=True):
        board.label((x + 12, y), name, "start", room=114)
    for k, (at, name) in enumerate(zip(topics, model.topics, strict=True)):
        _topic(board, at, k, name, room=130)
    for x, heading in ((85, tr("document")), (290, tr("topic")), (500, tr("word"))):
        board.label((x, 25), heading, colour=FAINT)
    board.formula((200, 25), "P(z | d)")
    board.formula((390, 25), "P(w | z)")
    return board.finished(
        tr("Lines join each document to its topics, and each topic to its words.")
    )


def outcome_tree(draws: int, hits: int, outcomes: tuple[str, str]) -> Diagram:
    """Every sequence of `draws` draws. Those with the first outcome `hits` times stand out."""
    if not 0 <= hits <= draws <= MAX_DRAWS or draws < 1:
        raise ValueError(tr("Give 1 to {n} draws, and no more hits than draws.", n=MAX_DRAWS))
    height = 30 * 2**draws
    board = Canvas(110 * draws + 290, height + 20, paper=True)

    def node(path: tuple[int, ...]) -> Point:
        row = sum(turn << place for place, turn in enumerate(reversed(path)))
        return 20 + 110 * len(path), 10 + height * (row + 0.5) / 2 ** len(path)

    # The chosen paths come last, so that they lie on top.
    for path in sorted(product((0, 1), repeat=draws), key=lambda path: path.count(0) == hits):
        chosen = path.count(0) == hits
        for depth in range(draws):
            ends = node(path[:depth]), node(path[: depth + 1])
            board.line(ends, INK if chosen else SHADED, 3 if chosen else 1.5)
        x, y = node(path)
        sequence = " ".join(outcomes[turn] for turn in path)
        board.label((x + 10, y), sequence, "start", colour=INK if chosen else FAINT)
        if chosen:
            factors = " ".join(("p", "(1 − p)")[turn] for turn in path)
            board.formula((board.width - 12, y), factors, "end", 17)
    board.formula((65, 0.375 * height - 10), "p")
    board.formula((55, 0.625 * height + 32), "1 − p")
    return board.finished(
        tr(
            "A tree of {draws} draws. The paths with {hits} of {outcome} are bold.",
            draws=draws,
            hits=hits,
            outcome=outcomes[0],
        )
    )


def coloured_tokens(documents: Mapping[str, Sequence[tuple[int, str]]]) -> Diagram:
    """Each document's (topic column, word) pairs, with every word marked by its topic."""

    def token(k: int, word: str) -> str:
        style = "display:inline-block;margin:2px;padding:1px 5px;border-radius:4px"
        fill = shade(topic_colour(k), 0.7)
        marked = f"{text(word)}<sub>z{k + 1}</sub>"
        return f'<span style="{style};background-color:{fill}">{marked}</span>'

    rows = (
        f"<div><b>{text(name)}</b> {' '.join(token(*pair) for pair in tokens)}</div>"
        for name, tokens in documents.items()
    )
    return Diagram(f'<div class="{NO_MATHJAX}">{"".join(rows)}</div>')


def generative_model() -> Diagram:
    """Figure 18.2: d → z → w."""
    board = _three_variables()
    board.box((200, 30), 320, 135)
    board.label((510, 150), tr("for each of its n(d) tokens"), "end", 14, FAINT)
    board.label((525, 185), tr("for each of the N documents"), "end", 14, FAINT)
    board.arrow((106, 85), (244, 85))
    board.formula((153, 68), "P(z | d)")
    board.formula((80, 43), "P(d)")
    return board.finished(tr("Arrows run from document d to hidden topic z, and on to word w."))


def cooccurrence_model() -> Diagram:
    """Figure 18.3: d ← z → w."""
    board = _three_variables()
    board.label((525, 185), tr("for each token of the corpus"), "end", 14, FAINT)
    board.arrow((244, 85), (106, 85))
    board.formula((175, 68), "P(d | z)")
    board.formula((270, 43), "P(z)")
    return board.finished(tr("Arrows run from hidden topic z both to document d and to word w."))


def ways_to_a_word(model: Model, word: str, document: str) -> Diagram:
    """One way through each topic from `document` to `word`, with the product along it."""
    if word not in model.words or document not in model.documents:
        raise ValueError(tr("Name one of the model's words, and then one of its documents."))
    to_topic = model.topic_given_document[:, model.documents.index(document)]
    to_word = model.word_given_topic[model.words.index(word)]
    height = 90 * model.n_topics
    board = Canvas(640, height + 85, paper=True)
    start, end = (80, 40 + height / 2), (380, 40 + height / 2)
    ways = zip(_column(230, model.n_topics, 40, height), to_topic, to_word, strict=True)
    for k, (at, first, second) in enumerate(ways):
        beside = (at[1] + start[1]) / 2 + (20 if at[1] > start[1] else -20)
        for x, far, probability in ((142, start, first), (318, end, second)):
            board.line([far, at], topic_colour(k), 3)
            board.label((x, beside), f"{probability:.4g}")
        _topic(board, at, k, model.topics[k], room=84)
        board.label((625, at[1]), f"{first:.4g} × {second:.4g} = {first * second:.4g}", "end")
    board.label((start[0] - 10, start[1]), document, "end", 17, room=66)
    board.label((end[0] + 10, end[1]), word, "start", 17, room=70)
    board.formula((142, 22), "P(z | d)")
    board.formula((318, 22), "P(w | z)")
    board.line([(485, height + 30), (625, height + 30)])
    board.formula((625, height + 55), f"P(w | d) = {to_topic @ to_word:.4g}", "end")
    return board.finished(
        tr("A document reaches a word through each topic. Multiply along each way, then add.")
    )


def bottleneck(M: int, N: int, K: int) -> Diagram:
    """Figure 18.4: a line for each table entry, without topics and with them."""
    if max(M, N, K) > MAX_NODES:
        raise ValueError(tr("This picture has room for M, N and K up to {n}.", n=MAX_NODES))
    height = 20 * max(M, N, K)
    board = Canvas(640, height + 90, paper=True)
    panels = (
        (170, f"MN = {M * N}", [(60, N, "d"), (280, M, "w")]),
        (480, f"NK + MK = {(N + M) * K}", [(370, N, "d"), (480, K, "z"), (590, M, "w")]),
    )
    for middle, total, layers in panels:
        columns = [_column(x, count, 40, height) for x, count, _ in layers]
        for left, right in pairwise(columns):
            for start, end in product(left, right):
                board.line([start, end], FAINT, 0.6)
        for column, (x, _, letter) in zip(columns, layers, strict=True):
            board.formula((x, 22), letter)
            for at in column:
                board.circle(at, 6, PAPER if letter == "z" else SHADED)
        board.formula((middle, height + 65), total)
    return board.finished(
        tr(
            "Joining every document to every word takes {direct} lines. "
            "Going through the topics takes {through}.",
            direct=M * N,
            through=(M + N) * K,
        )
    )


def matrix_form() -> Diagram:
    """Figure 18.6: LSA's three factors above PLSA's."""
    board = Canvas(640, 410, paper=True)
    signed = (tr("orthonormal columns"), tr("singular values"), tr("orthonormal rows"))
    rows = (
        (20, "LSA", "", "≈", SIGNED, ("n(w, d)", *signed)),
        (220, "PLSA", "′", "=", POSITIVE, ("P(w, d)", "P(w | z)", "P(z)", "P(d | z)")),
    )
    for top, method, prime, relation, fill, meanings in rows:
        board.label((14, top + 60), method, "start", 17)
        factors = (
            (75, 100, 120, "X{}", "M × N"),
            (255, 40, 120, "U{}", "M × K"),
            (385, 40, 40, "Σ{}", "K × K"),
            (505, 100, 40, "V{}ᵀ", "K × N"),
        )
        for (x, width, height, name, shape), meaning in zip(factors, meanings, strict=True):
            board.box((x, top + 60 - height / 2), width, height, fill)
            board.formula((x + width / 2, top + 60), name.format(prime), size=20)
            board.formula((x + width / 2, top + 136), shape, size=15)
            board.label((x + width / 2, top + 158), meaning, size=13)
        for x, sign in ((215, relation), (340, "×"), (465, "×")):
            board.label((x, top + 60), sign, size=22)
    return board.finished(
        tr("LSA and PLSA both write an M × N table as a tall, a diagonal and a wide factor.")
    )


def broadcasting() -> Diagram:
    """Two slabs, each stretched along its missing axis, multiply to the M × N × K block."""
    board = Canvas(620, 235, paper=True)
    blocks = (
        (50, 12, 110, "P(w | z)", "M × 1 × K"),
        (185, 110, 12, "P(z | d)", "1 × N × K"),
        (430, 110, 110, "P(w | z) P(z | d)", "M × N × K"),
    )
    for x, width, height, name, shape in blocks:
        _block(board, (x, 55), width, height)
        board.formula((x + width / 2 + 10, 190), name)
        board.formula((x + width / 2 + 10, 215), shape, size=15)
    board.label((145, 100), "×", size=22)
    board.label((375, 100), "=", size=22)
    board.arrow((105, 130), (165, 130))
    board.arrow((240, 80), (240, 140))
    _axes(board, (430, 55))
    return board.finished(
        tr("P(w|z) is repeated for every document and P(z|d) for every word, to fill one block.")
    )


def posterior_block() -> Diagram:
    """The M-step: one block of split counts, added up in two directions."""
    board = Canvas(620, 330, paper=True)
    _block(board, (70, 75), 110, 110)
    _axes(board, (70, 75))
    board.formula((150, 20), "n(w, d) P(z | w, d)")
    board.arrow((230, 115), (390, 115))
    board.label((310, 97), tr("add over documents j"), size=14)
    _block(board, (405, 75), 12, 110)
    board.formula((470, 100), "M × K", "start")
    board.label((470, 128), "→ P(w | z)  (18.12)", "start", 14)
    board.arrow((135, 195), (135, 255))
    board.label((150, 222), tr("add over words i"), "start", 14)
    _block(board, (70, 300), 110, 12)
    board.formula((235, 275), "N × K", "start")
    board.label((235, 303), "→ P(z | d)  (18.13)", "start", 14)
    return board.finished(
        tr("Adding the block over documents gives P(w|z); adding it over words gives P(z|d).")
    )


def _column(x: float, count: int, top: float, height: float) -> list[Point]:
    return [(x, top + height * (row + 0.5) / count) for row in range(count)]


def _topic(board: Canvas, at: Point, k: int, name: str, room: float) -> None:
    """A topic's node: a circle, stretched to hold a name up to `room` pixels wide."""
    width = max(42, min(LETTER * 15 * text_width(name), room) + 18)
    outline = {"fill": PAPER, "stroke": topic_colour(k), "stroke_width": "4"}
    board.add("rect", x=at[0] - width / 2, y=at[1] - 21, width=width, height=42, rx=21, **outline)
    board.label(at, name, room=room)


def _block(board: Canvas, corner: Point, width: float, height: float) -> None:
    """A box with a third side, which runs up and to the right."""
    (x, y), right, bottom, depth = corner, corner[0] + width, corner[1] + height, 35
    far = (right + depth, y - depth)
    board.box(corner, width, height, POSITIVE)
    board.polygon([corner, (x + depth, y - depth), far, (right, y)], POSITIVE)
    board.polygon([(right, y), far, (right + depth, bottom - depth), (right, bottom)], POSITIVE)


def _axes(board: Canvas, corner: Point) -> None:
    x, y = corner
    board.formula((x - 14, y + 55), "i")
    board.formula((x + 55, y + 14), "j")
    board.formula((x + 4, y - 24), "k")


def _three_variables() -> Canvas:
    """What the two graphical models share."""
    board = Canvas(550, 245, paper=True)
    board.box((15, 15), 520, 185)
    variables = (
        (80, "d", tr("document"), SHADED),
        (270, "z", tr("topic"), PAPER),
        (460, "w", tr("word"), SHADED),
    )
    for x, letter, meaning, fill in variables:
        board.circle((x, 85), 25, fill)
        board.formula((x, 84), letter, size=24)
        board.label((x, 125), meaning, size=14)
    board.arrow((296, 85), (434, 85))
    board.formula((365, 68), "P(w | z)")
    for x, meaning, fill in ((170, tr("observed"), SHADED), (310, tr("hidden"), PAPER)):
        board.circle((x, 222), 8, fill)
        board.label((x + 15, 222), meaning, "start", 14)
    return board
