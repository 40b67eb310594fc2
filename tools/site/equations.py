"""Make each equation number, such as (18.11), a link to where the lessons introduce it."""

import re
from collections.abc import Iterator

from bs4 import BeautifulSoup, NavigableString, Tag

NUMBER = re.compile(r"(\(18\.\d+\))")
# How the lesson's file name begins, and the equations that it introduces.
LESSONS = {"03": range(1, 9), "05": range(9, 12), "06": range(12, 14)}
NO_LINKS = "a, h1, h2, h3, h4, pre, code, script, textarea, summary, .math, .plsa-live"


def link_equations(pages: dict[str, BeautifulSoup]) -> None:
    homes = {
        f"(18.{n})": (name, _mark_home(page, f"18.{n}"))
        for start, numbers in LESSONS.items()
        for name, page in pages.items()
        if name.startswith(start)
        for n in numbers
    }
    for name, page in pages.items():
        for text in list(_mentions(page)):
            parts: list[Tag | str] = []
            for part in NUMBER.split(text):
                if part in homes:
                    target, anchor = homes[part]
                    path = "" if target == name else "../" * name.count("/") + target
                    link = page.new_tag("a", href=f"{path}#{anchor}", string=part)
                    link["class"] = "equation-link"
                parts.append(link if part in homes else part)
            text.replace_with(*parts)


def _mentions(page: BeautifulSoup) -> Iterator[NavigableString]:
    for text in page.article.find_all(string=NUMBER):
        if not text.parent.css.closest(NO_LINKS):
            yield text


def _mark_home(page: BeautifulSoup, number: str) -> str:
    """The id of the section that has `number` in its heading, or else that first shows it."""
    shown = re.compile(rf"[({{]{re.escape(number)}[)}}]")
    sections = page.article.select("section section")
    # A widget's picture may name an equation before the text comes to it.
    texts = [text for part in sections for text in part.find_all(string=shown)]
    texts = [text for text in texts if not text.parent.css.closest(".plsa-live")]
    first = min(texts, key=lambda text: not text.parent.css.closest("h2, h3"), default=None)
    home = first.find_parent("section") if first else page.article.section
    home["data-equations"] = f"{home.get('data-equations', '')} ({number})".strip()
    return home["id"]
