"""The index that search.js reads: the text of every section, without its folded answers.

Sphinx's own search cuts "18.11" and "M-step" into pieces, and cannot quote a page from a folder.
This site is small enough to search as it is written, which also suits Chinese.
"""

import json
from copy import copy
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup, Tag

LEFT_OUT = (
    "section, details:not(.prediction), summary, .cell_output, .plsa-answer, .plsa-hand-in, "
    ".toctree-wrapper, .headerlink, div.math, script"
)


def write_index(pages: dict[str, BeautifulSoup], path: Path) -> None:
    sections = [
        _entry(name, section)
        for name, page in pages.items()
        for section in page.article.select("section")
    ]
    index = json.dumps(sections, ensure_ascii=False)
    path.write_text(f"const SECTIONS = {index};\n", encoding="utf-8")


def _entry(name: str, section: Tag) -> dict[str, Any]:
    own = copy(section)
    for part in own.select(LEFT_OUT):
        part.extract()
    lesson = section.find_parent("article").h1
    is_top = section.find_parent("section") is None
    # What follows a Predict can be found, but is not quoted.
    unquoted = [_text(part.extract()) for part in own.select("details, pre")]
    return {
        "url": name if is_top else f"{name}#{section['id']}",
        "page": "" if is_top else _text(lesson).removesuffix("¶"),
        "title": _text(own.select_one("h1, h2, h3, h4, h5, h6")),
        "equations": section.get("data-equations", ""),
        "paragraphs": [_text(part) for part in own.select(":is(p, dt):not(tr *), tr")],
        "unquoted": " ".join(unquoted),
    }


def _text(part: Tag) -> str:
    return " ".join(part.get_text().split())
