"""Translate the words that the theme and the speaker's view bring with them."""

import re

from bs4 import BeautifulSoup

from plsa_teach.language import tr, tr_later

# Furo has no translations, and most of these are out of the reach of Sphinx's own.
THEME_WORDS = {
    tr_later("On this page"),
    tr_later("Next"),
    tr_later("Previous"),
    tr_later("Home"),
    tr_later("Back to top"),
    tr_later("Skip to content"),
    tr_later("Made with"),
    tr_later("Logo"),
    tr_later("Contents"),
    tr_later("Menu"),
    tr_later("Expand"),
    tr_later("Light mode"),
    tr_later("Dark mode"),
    tr_later("Auto light/dark, in light mode"),
    tr_later("Auto light/dark, in dark mode"),
    tr_later("Toggle Light / Dark / Auto color theme"),
    tr_later("Toggle site navigation sidebar"),
    tr_later("Toggle table of contents sidebar"),
}
SPEAKERS_WORDS = (
    tr_later("Upcoming"),
    tr_later("Time"),
    tr_later("Click to Reset"),
    tr_later("Pacing – Time to finish current slide"),
    tr_later("Notes"),
    tr_later("Layout"),
    tr_later("Default"),
    tr_later("Wide"),
    tr_later("Tall"),
    tr_later("Notes only"),
)


def translate_theme(page: BeautifulSoup) -> None:
    for text in page.find_all(string=lambda text: text.strip() in THEME_WORDS):
        if not text.find_parent("article"):
            text.replace_with(text.replace(text.strip(), tr(text.strip())))
    for attribute in ("aria-label", "alt"):
        for tag in page.find_all(None, {attribute: list(THEME_WORDS)}):
            tag[attribute] = tr(str(tag[attribute]))


def translated_speakers_view(script: str) -> str:
    """reveal.js's notes.js, which has the view's page and its labels inside it."""
    label = f"(?<=[>'])(?:{'|'.join(SPEAKERS_WORDS)})(?= ?[<'])"
    return re.sub(label, lambda found: tr(found[0]), script)
