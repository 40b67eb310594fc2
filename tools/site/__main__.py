"""Build both editions into a static site."""

import argparse
import sys
import time
from contextlib import suppress
from pathlib import Path

from tools.refresh import NOTEBOOKS
from tools.site.build import build_site
from tools.site.errors import SiteError
from tools.site.serving import served

parser = argparse.ArgumentParser(prog="python -m tools.site", description=__doc__)
default = NOTEBOOKS.parent / "build" / "site"
parser.add_argument("folder", nargs="?", type=Path, default=default, help="default: build/site")
parser.add_argument("--no-solutions", action="store_true", help="leave out the solutions")
parser.add_argument("--no-slides", action="store_true", help="leave out the lecture's slides")
parser.add_argument("--notebooks", type=Path, default=NOTEBOOKS, help="a folder with en/ and zh/")
parser.add_argument("--frames-only", action="store_true", help="leave out Python, and skip npm")
parser.add_argument("--serve", action="store_true", help="then serve it to this machine")
args = parser.parse_args()
try:
    build_site(
        args.folder,
        args.notebooks,
        solutions=not args.no_solutions,
        live=not args.frames_only,
        slides=not args.no_slides,
    )
except SiteError as error:
    sys.exit(str(error))
if args.serve:
    with served(args.folder) as address, suppress(KeyboardInterrupt):
        print(f"Open {address}/ and press Ctrl+C here when you are done.", flush=True)
        while True:
            time.sleep(60)
else:
    print(f"The site is in {args.folder.resolve()}. Put it on any web server, or add --serve.")
