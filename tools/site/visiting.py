"""Open a page of the built site in a browser, for the site's tests and its benchmark."""

import gzip
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname

from playwright.sync_api import Page

from tools.browser import TIMEOUT_MS

UNFOLD = "document.querySelectorAll('details').forEach((fold) => { fold.open = true })"
TYPESET = "async () => { await window.MathJax?.startup?.promise; await document.fonts.ready }"


@dataclass
class Visit:
    """What a page asked for, and what went wrong in it."""

    requests: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)

    @property
    def compressed_size(self) -> int:
        """Bytes of a page opened from a folder, with all that it loads, each file gzipped."""
        return sum(map(_gzipped_size, {file_of(url) for url in self.requests}))


def visit(page: Page, url: str) -> Visit:
    """Go to `url` in a new `page`, and wait until its formulas are drawn."""
    seen = Visit()
    page.set_default_timeout(TIMEOUT_MS)
    page.on("request", lambda request: seen.requests.append(request.url))
    page.on("pageerror", lambda error: seen.errors.append(str(error)))
    page.on("console", lambda line: seen.errors.append(line.text) if line.type == "error" else None)
    page.goto(url)
    page.evaluate(TYPESET)
    return seen


def file_of(url: str) -> Path:
    return Path(url2pathname(urlsplit(url).path))


@cache
def _gzipped_size(path: Path) -> int:
    return len(gzip.compress(path.read_bytes(), compresslevel=6))
