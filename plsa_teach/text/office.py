"""The text of Word files and PDFs."""

import unicodedata
from pathlib import Path

from plsa_teach.language import tr
from plsa_teach.messages import some, warn
from plsa_teach.text.files import Unreadable, opened

# Many PDFs hold the radical ⼈ where they show the character 人. Unicode equates the traditional
# radicals with their characters, but not the simplified ones.
_RADICALS = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0x2F00, 0x2FD6)}
_RADICALS |= {
    ord(radical): character
    for radical, character in zip(
        "⼾⺠⻄⻅⻆⻉⻋⻓⻔⻘⻙⻚⻛⻜⻝⻢⻣⻤⻥⻦⻧⻨⻩⻬⻮⻰⻳",
        "户民西见角贝车长门青韦页风飞食马骨鬼鱼鸟卤麦黄齐齿龙龟",
        strict=True,
    )
}


def paragraphs(path: Path) -> list[str]:
    """Those of the body, its tables and text boxes, as they read with tracked changes accepted."""
    import docx

    with opened(path) as file:
        body = docx.Document(file).element.body
        # Word stores a text box twice, the second time as a "Fallback".
        found = body.xpath(".//w:p[not(ancestor::*[local-name() = 'Fallback'])]")
        runs = "(. | * | */*)[not(self::w:moveFrom or self::w:del)]/w:r"
        texts = ["".join(run.text for run in paragraph.xpath(runs)) for paragraph in found]
    return _with_text(path, texts)


def pages(path: Path) -> list[str]:
    import pypdf

    with opened(path) as file:
        texts = [page.extract_text().translate(_RADICALS) for page in pypdf.PdfReader(file).pages]
    if blank := [str(n) for n, text in enumerate(_with_text(path, texts), 1) if not text.strip()]:
        warn(tr("These pages of {file} hold no text: {pages}.", file=path.name, pages=some(blank)))
    return texts


def _with_text(path: Path, texts: list[str]) -> list[str]:
    if not any(map(str.strip, texts)):
        message = tr("{file} holds no text. If it is a scan, run text recognition (OCR) on it.")
        raise Unreadable(message.format(file=path.name))
    return texts
