"""The site: how soon Python is ready and a click is painted, and how large the pages are."""

import argparse
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import Browser, Locator, Page

from plsa_teach.language import LANGUAGES
from tools.browser import chromium
from tools.site.serving import served
from tools.site.visiting import UNFOLD, visit

CLICKS = 14
REFRESH_MS = 1000 / 60
DESKTOP = {"width": 1366, "height": 768}
# A page, its widget, and what to use in turn: buttons, or a slider to click along.
WIDGETS = [
    ("08-exercise-18-3", 0, ["E-step", "M-step"]),
    ("02-multinomial", 0, ["Draw 100", "Clear"]),
    ("03-the-model", 0, ["Step"]),
    ("05-e-step", 0, ["E-step", "M-step"]),
    ("08-exercise-18-3", 1, ["Rank"]),
]
# From the event's own time stamp until the new picture is loaded and its frame is drawn.
TIME_NEXT_CLICK = """(widget) => {
  const stage = widget.querySelector(".plsa-stage");
  let start;
  const note = (event) => { start = event.timeStamp };
  for (const kind of ["click", "keydown"]) widget.addEventListener(kind, note, true);
  window.painted = new Promise((resolve) => new MutationObserver(async (_, observer) => {
    observer.disconnect();
    const loading = [...stage.querySelectorAll("img")].filter((image) => !image.complete);
    await Promise.all(loading.map((image) => image.decode()));
    requestAnimationFrame(() => {
      const afterPaint = new MessageChannel();
      afterPaint.port1.onmessage = () => resolve(performance.now() - start);
      afterPaint.port2.postMessage(null);
    });
  }).observe(stage, { childList: true }));
}"""


def click_time(widget: Locator, label: str, wait: float = 0) -> float:
    """Milliseconds for one press of a button, or of the right arrow on a slider."""
    page, button = widget.page, widget.get_by_role("button", name=label, exact=True)
    if is_button := button.count():
        button.hover()
        page.mouse.down()
    else:
        widget.get_by_label(label, exact=True).focus()
    widget.evaluate(TIME_NEXT_CLICK)
    page.wait_for_timeout(wait)
    page.mouse.up() if is_button else page.keyboard.press("ArrowRight")
    return page.evaluate("window.painted")


def click_times(widget: Locator, labels: list[str]) -> str:
    # A reader's clicks fall anywhere between two refreshes of the screen.
    waits = [100 + REFRESH_MS * n / CLICKS for n in range(CLICKS)]
    times = [click_time(widget, labels[n % len(labels)], wait) for n, wait in enumerate(waits)]
    return f"{median(times):.0f} | {max(times):.0f}"


def until_quiet(page: Page) -> None:
    """Wait for the line that says that Python is at work to come and go."""
    page.wait_for_function("document.querySelector('.plsa-status')?.hidden")


def measure_widgets(browser: Browser, address: str) -> None:
    print("| Widget | First click, stored (ms) | Python ready (s) | Click, median (ms) | Slowest |")
    print("|---|---|---|---|---|")
    for name, number, labels in WIDGETS:
        with browser.new_page(viewport=DESKTOP) as page:
            visit(page, f"{address}/en/{name}.html")
            page.evaluate(UNFOLD)
            widget = page.locator(".plsa-live").nth(number)
            widget.evaluate("(widget) => widget.scrollIntoView({ behavior: 'instant' })")
            first = click_time(widget, labels[0], 300)
            start = perf_counter()
            until_quiet(page)
            ready = perf_counter() - start
            page.wait_for_timeout(1000)
            times = click_times(widget, labels[::-1])
            print(f"| {name}: {labels[0]} | {first:.0f} | {ready:.1f} | {times} |")


def measure_checks(browser: Browser, address: str, site: Path) -> None:
    print("\n| Sheet | First check (s) | Next check (s) | Fetched for it (MB, compressed) |")
    print("|---|---|---|---|")
    for name, answer in [
        ("A-counts-and-likelihood", "def count_matrix(documents, words): return [[0]]"),
        ("C-derivations", "bayes = p_wz[i, k] * p_zd[k, j]"),
    ]:
        with browser.new_page(viewport=DESKTOP) as page:
            seen = visit(page, f"{address}/en/exercises/{name}.html")
            form, seconds = page.locator("form.plsa-answer").first, []
            form.locator(".cm-content").wait_for()
            seen.requests.clear()
            for _ in range(2):
                start = perf_counter()
                form.locator(".cm-content").fill(answer)
                form.get_by_role("button", name="Check").click()
                page.wait_for_function("!document.querySelector('[name=check]').disabled")
                seconds.append(perf_counter() - start)
            seen.requests[:] = [url.replace(address, site.as_uri()) for url in seen.requests]
            size = seen.compressed_size / 1e6
            print(f"| {name} | {seconds[0]:.1f} | {seconds[1]:.2f} | {size:.1f} |")


def measure_sizes(browser: Browser, site: Path) -> None:
    sizes = {}
    for path in sorted(path for name in LANGUAGES for path in (site / name).rglob("*.html")):
        with browser.new_page(viewport=DESKTOP) as page:
            sizes[path.relative_to(site).as_posix()] = visit(page, path.as_uri()).compressed_size
    print("\n| Page, with all that it loads before Python | Compressed (MB) |\n|---|---|")
    for name in sorted(sizes, key=sizes.__getitem__, reverse=True)[:5]:
        print(f"| {name} | {sizes[name] / 1e6:.2f} |")
    print(f"| Median of all {len(sizes)} pages | {median(sizes.values()) / 1e6:.2f} |")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.site", description=__doc__)
    parser.add_argument("site", nargs="?", type=Path, default=Path("build/site"))
    parser.add_argument("--only", choices=["widgets", "checks", "sizes"])
    args = parser.parse_args()
    site = args.site.resolve()
    if not (site / "en" / "index.html").exists():
        parser.error(f"There is no site in {site}. Build it with python -m tools.site.")
    with chromium() as browser, served(site) as address:
        if args.only in (None, "widgets"):
            measure_widgets(browser, address)
        if args.only in (None, "checks"):
            measure_checks(browser, address, site)
        if args.only in (None, "sizes"):
            measure_sizes(browser, site)


if __name__ == "__main__":
    main()
