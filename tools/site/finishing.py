"""Work on the built pages of an edition: translate the theme, link equations, index the text."""

from pathlib import Path

from bs4 import BeautifulSoup

from tools.site.chrome import translate_theme
from tools.site.equations import link_equations
from tools.site.search import write_index


def finish(html: Path) -> None:
    paths = [*html.glob("*.html"), *html.glob("exercises/*.html")]
    pages = {
        path.relative_to(html).as_posix(): BeautifulSoup(path.read_bytes(), "html.parser")
        for path in sorted(paths, key=lambda path: (path.parent != html, path.name))
    }
    articles = {name: page for name, page in pages.items() if name != "search.html"}
    link_equations(articles)
    write_index(articles, html / "searchindex.js")
    for name, page in pages.items():
        translate_theme(page)
        (html / name).write_bytes(page.encode())
