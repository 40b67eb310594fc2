"""A page that needs no network, for the screen and for paper."""

from html import escape

from plsa_teach.language import get_language
from plsa_teach.views.style import FONT

_STYLE = f"""
body {{ font: 11pt/1.5 {FONT}; max-width: 175mm; margin: 2em auto; padding: 0 1em }}
h1 {{ font-size: 1.4em }} h2 {{ font-size: 1.15em }} h3 {{ font-size: 1em }}
h2, h3 {{ margin: 1em 0 .3em }} p {{ margin: .5em 0 }} span.marks {{ float: right }}
pre {{ background: #f4f4f4; padding: .6em; white-space: pre-wrap; overflow-wrap: anywhere }}
.tables {{ display: flex; flex-wrap: wrap; gap: .5em 2.5em; align-items: start }}
.exam td, .exam th {{ border: 1px solid #888 }} .exam + .exam {{ break-before: page }}
sub {{ line-height: 0 }}
@media screen {{ .exam + .exam {{ border-top: 1px dashed; margin-top: 3em }} }}
@media print {{ body {{ margin: 0 auto; font-size: 10.5pt }} }}
@page {{ size: A4; margin: 15mm }}
"""


def page(title: str, body: str) -> bytes:
    return (
        f'<!doctype html><html lang="{get_language()}"><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width">'
        f"<title>{escape(title)}</title><style>{_STYLE}</style>{body}</html>"
    ).encode(errors="replace")
