"""What one cell of a table of texts says by itself: a known heading, a value, or some words."""

import re
from collections.abc import Sequence

from plsa_teach.text.numerals import is_number
from plsa_teach.text.tokens import HAN, LINK, simplified

_TEXT = (
    r"(?<![a-z])(?:text|content|body|abstract|review|comment|message|feedback|essay|sentence"
    r"|document|answer|response|suggestion|tweet)s?(?![a-z])"
    r"|文本|内容|正文|摘要|评论|评价|评语|短评|留言|弹幕|反馈|建议|意见|回答|文档|句子"
)
# "AB" is Web of Science's abstract.
TEXT = re.compile(rf"(?:your |[你您]的)?(?:(?:{_TEXT}) ?)+|ab")
PARTLY_TEXT = re.compile(f"(?s)(?!.*(?:reply|回复)).*(?:{_TEXT})(?! title|标题).*")
_OTHER = (
    r"(?:user ?|nick|student )?(?:id|name|author|date|time|timestamp|e-?mail|address|type|url|ip"
    r"|link|label|[序编学]号|姓名|昵称|名称|用户名?|作者|日期|时间戳?|班级|类[型别]|链接|地址)s?"
    r"|(?:评论|评价|留言|回答)[者人数]"
)
OTHER = re.compile(_OTHER)
ENDS_AS_OTHER = re.compile(f".{{0,30}}(?<![a-z])(?:{_OTHER})")
QUESTION = re.compile(r"(?is).*[?？]|(?:please|请).{0,100}(?:your|你|您).*")
_DATE = re.compile(r"\d{1,4}[-/.年]\d{1,2}[-/.月]\d{1,4}日?(?:[ T]\d.{0,24})?")
_MISSING = re.compile(r"(?i)#?n/?a|nan|null|none|unknown|\\n|[/?]|暂?无|未[知填]|[(（]空[)）]")


def is_heading(kind: re.Pattern[str], cell: str) -> bool:
    """Compared as "review text", whether it is typed "reviewText" or "Review_text:"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", simplified(cell[:200]))
    spaced = re.sub(f"^[A-Za-z ]+-(?={HAN.pattern})", "", spaced)  # CNKI writes "Summary-摘要".
    return bool(kind.fullmatch(spaced.lower().strip(" :：*")))


def known_headings(cells: Sequence[str]) -> int:
    """How many there are. One cell may end as a heading by chance, as "Waste of time" does."""
    others = [cell for cell in cells if is_heading(ENDS_AS_OTHER, cell) and words(cell) <= 3]
    if len(others) == 1 and not (any(cells[:-1]) and is_heading(OTHER, others[0])):
        others = []
    return len(others) + sum(is_heading(TEXT, cell) for cell in cells)


def is_value(cell: str) -> bool:
    """A number, a date, a link, or a mark in place of a missing one."""
    return is_number(cell) or any(kind.fullmatch(cell) for kind in (_DATE, LINK, _MISSING))


def words(cell: str) -> float:
    """Two Chinese characters count as a word. Links, dates and identifiers count as none."""
    rest, characters = HAN.subn(" ", LINK.sub(" ", _DATE.sub(" ", cell[:200])))
    plain = [word for word in rest.split() if not re.search(r"[\d@]", word)]
    return characters / 2 + sum(any(map(str.isalpha, word)) for word in plain)
