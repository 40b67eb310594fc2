"""Read a lab's picture as a browser would."""

from urllib.parse import unquote
from xml.etree import ElementTree

from bs4 import BeautifulSoup

MARKUP = ["<img src=x>", "$a_b$", "R&D 股票"]


def page(html):
    return BeautifulSoup(html, "html.parser")


def shown(lab, name):
    """The number in the element of class plsa-`name`."""
    return to_number(page(lab.html()).select_one(f".plsa-{name}").text)


def to_number(text):
    return float(text.replace("−", "-").replace(",", "").rstrip("%"))


def rows(lab, name):
    """The cells' texts in the table of class plsa-`name`."""
    table = page(lab.html()).select(f"table.plsa-{name} tbody tr")
    return [[cell.get_text().strip() for cell in row.select("th, td")] for row in table]


def drawn(html, tag):
    """The SVG elements called `tag` in the first image."""
    svg = unquote(page(html).img["src"].partition(",")[2])
    return ElementTree.fromstring(svg).findall(f".//{{*}}{tag}")


def setting(lab, label):
    """The value that a control shows."""
    return next(c.value for row in lab.controls() for c in row if c.label == label)
