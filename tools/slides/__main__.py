"""Write the slides again in a site that is already built, which is quicker than building it all."""

import argparse
import sys
from pathlib import Path

from plsa_teach.language import LANGUAGES, set_language
from tools.refresh import NOTEBOOKS
from tools.site.errors import SiteError
from tools.slides.deck import write_deck

parser = argparse.ArgumentParser(prog="python -m tools.slides", description=__doc__)
default = NOTEBOOKS.parent / "build" / "site"
parser.add_argument("folder", nargs="?", type=Path, default=default, help="default: build/site")
parser.add_argument("--notebooks", type=Path, default=NOTEBOOKS, help="a folder with en/ and zh/")
args = parser.parse_args()
for language in LANGUAGES:
    html = args.folder / language
    if not (html / "_static" / "live.js").exists():
        sys.exit(f"There is no site in {args.folder}. Build it first, with python -m tools.site.")
    set_language(language)
    try:
        write_deck(args.notebooks / language, html)
    except SiteError as error:
        sys.exit(str(error))
    print(html / "slides.html")
