"""Work on the built pages of an edition: link the equation numbers, and index the text."""

from pathlib import Path

from bs4 import BeautifulSoup

from tools.site.equations import link_equations
from tools.site.search import write_index


def finish(html: Path) -> None:
    paths = [*html.glob("*.html"), *html.glob("exercises/*.html")]
    pages = {
        path.relative_to(html).as_posix(): BeautifulSoup(path.read_bytes(), "html.parser")
        for path in sorted(paths, key=lambda path: (path.parent != html, path.name))
        if path.name != "search.html"
    }
    link_equations(pages)
    write_index(pages, html / "searchindex.js")
    for name, page in pages.items():
        (html / name).write_bytes(page.encode())
