"""Small pieces of HTML from which the labs' pictures are put together.

Arguments are HTML, so pass users' labels through `style.text`. Styles are inline, because an
untrusted notebook drops style sheets.
"""

from html import escape

from plsa_teach.views.style import number, shade, shortened, text, topic_colour


def panel(*blocks: str, width: int, height: int | None = None, name: str = "panel") -> str:
    """A column of the picture. With a `height` it scrolls, so that the page never jumps."""
    size = f"width:{width}px;" + (f"height:{height}px;overflow:auto;" if height else "")
    return (
        f'<div class="plsa-{name}" style="display:inline-block;vertical-align:top;'
        f'{size}max-width:100%;margin-right:12px;font-size:14px;line-height:1.45">'
        f"{''.join(blocks)}</div>"
    )


def heading(content: str) -> str:
    return f'<div style="font-size:16px;font-weight:bold;margin:4px 0">{content}</div>'


def paragraph(content: str, size: int = 14) -> str:
    return f'<div style="font-size:{size}px;margin:6px 0">{content}</div>'


def figure(name: str, value: float, places: int = 3) -> str:
    """A number that a picture is about, in an element of class plsa-`name`."""
    return f'<b class="plsa-{name}">{number(value, places)}</b>'


def bar(share: float, colour: str, width: int, height: int = 12) -> str:
    """A bar that fills `share` of `width` pixels."""
    return (
        f'<span style="display:inline-block;vertical-align:middle;background-color:{colour};'
        f'width:{width * min(share, 1):.1f}px;height:{height}px"></span>'
    )


def mark(symbol: str, colour: str) -> str:
    """The key to a symbol in a drawing."""
    return f'<b style="color:{colour}">{symbol}</b>'


def topic_tag(k: int, name: str, most: int = 24) -> str:
    """The `name` of topic column `k` on its colour, cut to the width of `most` letters."""
    style = f"background-color:{shade(topic_colour(k), 1)};padding:0 4px;border-radius:3px"
    return f'<b title="{escape(name)}" style="{style}">{text(shortened(name, most))}</b>'
