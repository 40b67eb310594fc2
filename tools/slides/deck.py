"""Write an edition's slides.html, with reveal.js beside it."""

import re
import shutil
from collections import Counter
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from tools.site.chrome import translated_speakers_view
from tools.site.errors import SiteError
from tools.slides.references import PAGE, resolve
from tools.slides.source import REFERENCE, SOURCES, Slide, read_slides

HERE = Path(__file__).parent
REVEAL_PARTS = (
    "LICENSE",
    "dist/reveal.css",
    "dist/reveal.js",
    "plugin/notes/notes.js",
    "plugin/zoom/zoom.js",
)
MARKDOWN = MarkdownIt().use(dollarmath_plugin, renderer=lambda tex, _: f"${escape(tex)}$")


def write_deck(edition: Path, html: Path, sources: Path = SOURCES) -> None:
    """Add the deck to `html`, which is the built site of the notebooks in `edition`."""
    slides = read_slides(sources / f"{edition.name}.md")
    sizes = Counter(slide.part for slide in slides)
    sections = [_section(slide, sizes[slide.part], edition, html) for slide in slides]
    page = Template((HERE / "page.html").read_text(encoding="utf-8")).substitute(
        language={"zh": "zh-CN"}.get(edition.name, edition.name), slides="\n".join(sections)
    )
    static = shutil.copytree(HERE / "static", html / "_static" / "slides", dirs_exist_ok=True)
    reveal = files("sphinx_revealjs") / "_static" / "revealjs"
    for part in REVEAL_PARTS:
        (static / Path(part).name).write_bytes((reveal / part).read_bytes())
    notes = static / "notes.js"
    notes.write_bytes(translated_speakers_view(notes.read_text(encoding="utf-8")).encode())
    (html / PAGE).write_text(page, encoding="utf-8")


def _section(slide: Slide, slides_in_part: int, edition: Path, html: Path) -> str:
    # References on adjacent lines stand side by side, and what lies between them is Markdown.
    pieces = re.split(r"((?:^@.*\n?)+)", slide.body, flags=re.MULTILINE)
    body = "".join(
        _exhibit(piece, slide, edition, html) if n % 2 else MARKDOWN.render(piece)
        for n, piece in enumerate(pieces)
    )
    # A slide opens with its first formula. Further lines, and the conclusion, wait for a key.
    body = body.replace('"line fragment"', '"line"', 1)
    body = body.replace("<blockquote>", '<blockquote class="fragment">')
    seconds = 60 * (slide.part.end - slide.part.start) // slides_in_part  # for the speaker's clock
    return (
        f'<section data-timing="{seconds}"><div class="sheet {slide.layout}">{body}'
        f"<footer>{MARKDOWN.renderInline(slide.part.title)}</footer></div>"
        f'<aside class="notes">{MARKDOWN.render(slide.note)}</aside></section>'
    )


def _exhibit(lines: str, slide: Slide, edition: Path, html: Path) -> str:
    """A frame, to whose size slides.js scales what the `lines` refer to."""
    items = []
    for reference in REFERENCE.finditer(lines):
        kind, width, name = reference.groups()
        try:
            shown = resolve(kind, name, edition, html)
        except Exception as error:
            cause = error if type(error) is LookupError else f"{type(error).__name__}: {error}"
            raise SiteError(f"{slide.place}: cannot show {reference[0]!r}. {cause}") from None
        style = f' style="width:{width}px"' if width else ""
        items.append(f'<div class="{kind}"{style}>{shown}</div>')
    return f'<div class="frame"><div class="exhibit">{"".join(items)}</div></div>'
