"""What all pictures share: colours, safe text, numbers, and SVG that survives in any notebook."""

from html import escape
from unicodedata import east_asian_width
from urllib.parse import quote

# Okabe and Ito's colour-blind-safe set, with grey for its black so that it shows on dark pages.
TOPIC_COLOURS = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#c9bd1f",
    "#8c8c8c",
)
RIGHT_COLOUR, WRONG_COLOUR = "#009e73", "#d55e00"
# For whatever is not a topic. Each is clear on a white or a dark page.
NEUTRAL, ACCENT, BOUND_COLOUR = "#808080", "#8a63d2", "#e0475b"
FONT = "system-ui,'Segoe UI','Microsoft YaHei','PingFang SC','Noto Sans CJK SC',sans-serif"
# MathJax 2 and 3 leave "$" alone inside an element of these classes.
NO_MATHJAX = "tex2jax_ignore mathjax_ignore"


def topic_colour(k: int) -> str:
    """The colour of topic column `k`. Colours repeat after eight, so always show the label too."""
    return TOPIC_COLOURS[k % len(TOPIC_COLOURS)]


def shade(colour: str, strength: float) -> str:
    """A see-through `colour`, on which the page's own text stays readable in any theme."""
    red, green, blue = bytes.fromhex(colour[1:])
    return f"rgba({red},{green},{blue},{0.6 * min(max(strength, 0), 1):.2f})"


def text(label: object) -> str:
    """A user's label for the body of an HTML element: shown as typed, never as markup or maths."""
    escaped = escape(str(label))
    # MathJax pairs its delimiters only within a run of text, and an element ends the run.
    for delimiter in "$\\":
        escaped = escaped.replace(delimiter, f"<span>{delimiter}</span>")
    return escaped


def text_width(label: str) -> int:
    """The width of `label` in letters. A Chinese character is two letters wide."""
    return sum(2 if east_asian_width(character) in "WF" else 1 for character in label)


def shortened(label: str, most: int) -> str:
    """A plain `label`, cut if need be to the width of `most` letters."""
    if text_width(label[: most + 1]) <= most:
        return label
    label = label[:most]
    while label and text_width(label) >= most:
        label = label[:-1]
    return label + "…"


def number(value: float, places: int = 3) -> str:
    """`value` with a true minus sign and a true ∞, and never as −0."""
    return f"{value:z,.{places}f}".replace("-", "−").replace("inf", "∞")


def brief(count: float, room: int = 4) -> str:
    """A count with as many digits as fit in `room` characters: 12, 12.5, 0.33, 1234, 2e5."""
    forms = [f"{count:.{digits}g}" for digits in range(room, 0, -1)]
    forms = [form.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-") for form in forms]
    return next((form for form in forms if len(form) <= room), forms[-1])


def svg_image(body: str, width: float, height: float, alt: str) -> str:
    """An <img> of the SVG elements in `body`. Untrusted notebooks drop inline SVG, but not this."""
    svg = (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:g}" height="{height:g}" '
        f'viewBox="0 0 {width:g} {height:g}" font-family="{FONT}">{body}</svg>'
    )
    source = quote(svg, safe=" =/:;,.()-'")
    return (
        f'<img src="data:image/svg+xml;charset=utf-8,{source}" alt="{escape(alt)}" '
        f'width="{width:g}" height="{height:g}" style="max-width:100%;height:auto">'
    )
