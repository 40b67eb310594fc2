"""The language of labels and messages. English is in the code, Chinese in locale/zh/."""

from functools import cache
from pathlib import Path

LANGUAGES = ("en", "zh")
_current = "en"


def set_language(language: str) -> None:
    """Show labels and messages in English ("en") or Chinese ("zh") from now on."""
    global _current
    if language not in LANGUAGES:
        raise ValueError(tr('language is {value!r}. Choose "en" or "zh".', value=language))
    _current = language


def get_language() -> str:
    """The language now in use: "en" or "zh"."""
    return _current


def tr(message: str, /, **values: object) -> str:
    """`message` in the current language, with its {fields} filled in from `values`."""
    if _current != "en":
        message = _catalogue(_current).get(message) or message
    return message.format(**values) if values else message


def tr_later(message: str) -> str:
    """Mark a constant for the catalogue. Pass it through `tr` when it is shown."""
    return message


@cache
def _catalogue(language: str) -> dict[str, str]:
    from polib import pofile

    paths = (Path(__file__).parent / "locale" / language).glob("*.po")
    return {entry.msgid: entry.msgstr for path in paths for entry in pofile(str(path))}
