"""Gather what runs in the browser: Pyodide and the editor through npm, the wheels through pip."""

import shutil
import subprocess
import sys
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from tools.site.errors import SiteError

HERE = Path(__file__).parent
ROOT = HERE.parents[1]
RUNTIME = HERE / "runtime"
CACHE = ROOT / "build" / "site-cache"
FOLDER = "_python"  # in the site, beside the editions, which share it

PINS = ("package.json", "package-lock.json", "wheels.txt", "editor.js", "repack.mjs")
PLATFORM = ["--platform=pyemscripten_2026_0_wasm32", "--python-version=3.14"]
# Some servers do not know that .mjs is JavaScript, and browsers then refuse it.
PYODIDE = {
    "pyodide.mjs": "pyodide.js",
    "pyodide.asm.mjs": "pyodide.asm.js",
    "pyodide.asm.wasm": "pyodide.asm.wasm",
    "pyodide-lock.json": "pyodide-lock.json",
}
FETCHED_BY_PYODIDE = ("pyodide.asm.wasm", "pyodide-lock.json", "python_stdlib.zip")
NOTICE = """Pyodide, under the Mozilla Public License 2.0: https://github.com/pyodide/pyodide
CPython, under the Python Software Foundation License.
CodeMirror, copyright Marijn Haverbeke and others, under the MIT License.
Each archive holds its own licence.
"""


def gathered(cache: Path = CACHE) -> Path | None:
    """The folder of pinned files, fetched if they are not cached. None if that needs npm."""
    recipe = [Path(__file__), *(RUNTIME / name for name in PINS)]
    folder = cache / _digest(path.read_bytes() for path in recipe)
    if folder.exists():
        return folder
    if not (npm := shutil.which("npm")):
        return None
    cache.mkdir(parents=True, exist_ok=True)
    with TemporaryDirectory(dir=cache) as scratch:
        fetched = _fetch(npm, Path(scratch))
        with suppress(OSError):  # another build got there first
            fetched.rename(folder)
    return folder


def write_python(pinned: Path, site: Path) -> dict[str, Any]:
    """Put the pinned files and the package in `site`, and return what python.js must know."""
    # The names change with the contents, so that a browser's cache never mixes two builds.
    folder = shutil.copytree(pinned, site / FOLDER / pinned.name)
    sources = [*(ROOT / "plsa_teach").rglob("*.p[yo]"), HERE / "cells.py", HERE / "session.py"]
    files = {path.relative_to(ROOT).as_posix(): path.read_bytes() for path in sorted(sources)}
    package = folder / f"plsa_teach-{_digest(files.values())}.zip"
    _write_zip(package, files)
    script = (RUNTIME / "worker.js").read_bytes()
    worker = folder / f"worker-{_digest([script])}.js"
    worker.write_bytes(script)

    def part(*archives: str, also: Iterable[str] = ()) -> dict[str, Any]:
        size = sum((folder / name).stat().st_size for name in (*archives, *also))
        return {"archives": archives, "bytes": size}

    return {
        "worker": worker.relative_to(site).as_posix(),
        "editor": (folder / "editor.js").relative_to(site).as_posix(),
        "parts": {
            "python": part("numpy.zip", "polib.zip", package.name, also=FETCHED_BY_PYODIDE),
            "sympy": part("sympy.zip", "mpmath.zip"),
        },
    }


def _fetch(npm: str, scratch: Path) -> Path:
    print("Fetching Python for the browser. Later builds will reuse it.", flush=True)
    for name in PINS:
        shutil.copy(RUNTIME / name, scratch)
    bundle = ["editor.js", "--bundle", "--minify", "--log-level=error", "--outdir=out"]
    wheels = ["--no-deps", "--only-binary=:all:", "--requirement=wheels.txt", "--dest=wheels"]
    for command in (
        [npm, "ci", "--no-audit", "--no-fund"],
        [npm, "exec", "--no", "--", "esbuild", *bundle],
        [sys.executable, "-m", "pip", "download", *PLATFORM, *wheels],
        ["node", "repack.mjs"],
    ):
        done = subprocess.run(command, cwd=scratch, capture_output=True)
        if done.returncode:
            raise SiteError(
                f"{done.stderr.decode(errors='replace')}\nThis failed: {' '.join(command)}\n"
                "Try again, or build with --frames-only."
            )
    out = scratch / "out"
    for name, served_as in PYODIDE.items():
        shutil.copy(scratch / "node_modules" / "pyodide" / name, out / served_as)
    (out / "NOTICE.txt").write_text(NOTICE, encoding="utf-8")
    return out


def _write_zip(path: Path, files: dict[str, bytes]) -> None:
    with ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)


def _digest(contents: Iterable[bytes]) -> str:
    return sha256(b"\0".join(contents)).hexdigest()[:12]
