"""What a chart writes, and a font that can write it."""

import re
from functools import cache

from matplotlib.font_manager import findSystemFonts, fontManager, get_font

from plsa_teach.language import tr, tr_later

CHINESE = re.compile("[\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef]")
# In order of preference. Any other font with Chinese characters comes after them.
FONTS = ("Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", "Hiragino Sans GB", "SimHei")
# Both editions of a lesson run the same code, so its axes are named here to be translated.
PHRASES = (
    tr_later("accuracy on the test set"),
    tr_later("counts (n1, n2, n3)"),
    tr_later("decade"),
    tr_later("density"),
    tr_later("exact"),
    tr_later("expected count y"),
    tr_later("held-out"),
    tr_later("iteration t"),
    tr_later("KL divergence"),
    tr_later("labelled documents m"),
    tr_later("likelihood"),
    tr_later("log-likelihood L"),
    tr_later("loss"),
    tr_later("lower bound B"),
    tr_later("number of topics K"),
    tr_later("observed share"),
    tr_later("perplexity"),
    tr_later("probability"),
    tr_later("probability of the word in the topic"),
    tr_later("share of the group's tokens, %"),
    tr_later("share of the tokens"),
    tr_later("share of the topic"),
    tr_later("squared error"),
    tr_later("stability score"),
    tr_later("step along the path s"),
    tr_later("tempering β"),
    tr_later("tokens n"),
    tr_later("topic shares"),
    tr_later("training"),
    tr_later("word counts"),
    tr_later("word i"),
)


def written(label: str) -> str:
    """Words if `label` has Chinese, or three letters in a row and no \\ or {. Else notation."""
    if label in PHRASES:
        # English is better than boxes.
        return tr(label) if tr(label) == label or chinese_font() else label
    if CHINESE.search(label) or (re.search(r"[^\W\d_]{3}", label) and not set(label) & set("\\{")):
        return as_typed(label)
    return label and f"${label}$"


def as_typed(label: object) -> str:
    """A user's label, which matplotlib must not take for mathematics."""
    return str(label).replace("$", r"\$")


@cache
def chinese_font() -> str | None:
    """The name of an installed font that has Chinese characters, if there is one."""
    # matplotlib lists the fonts once, and so misses those that were installed after it.
    for path in set(findSystemFonts()) - {font.fname for font in fontManager.ttflist}:
        try:
            fontManager.addfont(path)
        except (OSError, RuntimeError):  # a kind of font that it cannot draw
            continue
    fonts = sorted(
        (FONTS.index(font.name) if font.name in FONTS else len(FONTS), font.name, font.fname)
        for font in fontManager.ttflist
        if not font.name.replace(" ", "").lstrip(".").startswith("LastResort")  # all boxes
    )
    return next((name for _, name, path in fonts if _has_chinese(path)), None)


def _has_chinese(path: str) -> bool:
    try:
        return bool(get_font(path).get_char_index(ord("题")))
    except (OSError, RuntimeError):  # removed since it was listed
        return False
