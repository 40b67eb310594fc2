"""Read a deck's Markdown into slides. docs/site.md describes the format."""

import re
from dataclasses import dataclass
from pathlib import Path

from tools.site.errors import SiteError
from tools.site.gathering import ROOT

SOURCES = ROOT / "slides"
LAYOUTS = ("", "cover", "question", "side", "wide", "widget", "board")

PART = re.compile(r"=== (\d+)-(\d+) (.+)")
REFERENCE = re.compile(r"^@(figure|formula|widget)(?:\[(\d+)\])? +(.+?) *$", re.MULTILINE)


@dataclass(frozen=True)
class Part:
    """A row of the lecture's plan: its minutes, and the Markdown at the foot of its slides."""

    start: int = 0
    end: int = 0
    title: str = ""


@dataclass(frozen=True)
class Slide:
    place: str  # file and line, for errors
    part: Part
    layout: str
    body: str
    note: str


def read_slides(path: Path) -> list[Slide]:
    """A line `--- layout` begins a slide, and a line `=== 0-8 Title` a part."""
    slides, part, line = [], Part(), 1
    text = path.read_text(encoding="utf-8-sig")
    for block in re.split(r"^(?=---|===)", text, flags=re.MULTILINE):
        place, line = f"{path}:{line}", line + block.count("\n")
        first, _, rest = block.partition("\n")
        layout = first.removeprefix("---").strip()
        if (match := PART.fullmatch(first)) and not rest.strip():
            part = Part(int(match[1]), int(match[2]), match[3])
        elif first.startswith("---") and layout in LAYOUTS:
            body, _, note = rest.partition("\nNote:")
            if stray := re.search(r"^@.*", REFERENCE.sub("", body), re.MULTILINE):
                raise SiteError(f"{place}: {stray[0]!r} is no @figure, @formula or @widget.")
            slides.append(Slide(place, part, layout, body.strip(), note.strip()))
        elif block.strip():
            raise SiteError(
                f"{place}: begin a slide with '---', alone or with one of {', '.join(LAYOUTS[1:])}."
                " A part's line, such as '=== 0-8 Title', stands just before a slide."
            )
    return slides
