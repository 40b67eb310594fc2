"""Write live.js and live.css, which give any page of an edition its widgets and exercises."""

import json
from pathlib import Path
from typing import Any

from plsa_teach.language import get_language, tr
from tools.site.gathering import HERE, ROOT

FRONT = ROOT / "plsa_teach" / "widgets" / "front"  # shared with the notebooks
LIVE = HERE / "live"


def write_scripts(static: Path, python: dict[str, Any] | None) -> None:
    """`python` is what `write_python` returned, or None in a site that has only frames."""
    settings = {"language": get_language(), "python": python, "words": _words()}
    # One plain script, since a page opened from a folder may not load modules.
    parts = [
        f"const settings = {json.dumps(settings)};",
        _read(FRONT / "controls.js").replace("export function", "function"),
        *(_read(LIVE / name) for name in ("python.js", "widget.js", "outputs.js", "sheet.js")),
        "window.plsa = { startWidget };",
    ]
    static.mkdir(parents=True, exist_ok=True)
    script = '(() => {\n"use strict";\n' + "\n".join(parts) + "\n})();\n"
    (static / "live.js").write_text(script, encoding="utf-8")
    style = _read(FRONT / "controls.css") + _read(LIVE / "live.css")
    (static / "live.css").write_text(style, encoding="utf-8")


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8")


def _words() -> dict[str, str]:
    return {
        "python": tr("Loading Python in your browser"),
        "sympy": tr("Loading sympy, for formulas"),
        "running": tr("Running…"),
        "stop": tr("Stop"),
        "stopped": tr("Stopped. Does every loop end? Your answers are kept."),
        "failed": tr("Python could not run. Check your connection, and try again."),
        "crashed": tr("Python ran out of memory. Does every call end? Your answers are kept."),
        "fromFolder": tr(
            "From a folder, only the first steps work. For the rest, and for checks, run "
            "“python -m http.server” in the site's folder and open localhost:8000."
        ),
        "framesOnly": tr(
            "This copy of the site has only the first steps. For the rest, and for checks, "
            "use the notebook."
        ),
        "storedOnly": tr("This page stores some of the views. The notebook has them all."),
        "score": tr("{right} of {all} right. Your answers are saved in this browser."),
        "discard": tr("Discard this answer, and start again?"),
        "unsaved": tr("This browser cannot save your answers. Download them before you leave."),
    }
