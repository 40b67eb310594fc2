// Writes each wheel, and Python's own library, to out/ in the form that a phone starts fastest.
// Only Pyodide's Python can compile for itself, so this runs it under Node.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { loadPyodide } from "pyodide";

const pyodide = await loadPyodide();
const archives = { python_stdlib: "node_modules/pyodide/python_stdlib.zip" };
const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
for (const wheel of readdirSync("wheels")) {
  archives[wheel.split("-")[0]] = `wheels/${wheel}`;
  pyodide.unpackArchive(new Uint8Array(readFileSync(`wheels/${wheel}`)), "zip", { extractDir });
}

const repack = pyodide.runPython(`
import py_compile, sys
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo
import fractions, json, numpy.random, polib, sympy

def repack():
    with ZipFile("/in.zip") as given, ZipFile("/out.zip", "w") as out:
        for name in given.namelist():
            if "/tests/" in name or name.endswith(".pyi"):  # a third of the download
                continue
            content = given.read(name)
            module = name.removesuffix(".py").removesuffix("/__init__").replace("/", ".")
            # Compiling is most of an import's time. Compiled files are larger, so the rest stay.
            if name.endswith(".py") and module in sys.modules:
                Path("/one.py").write_bytes(content)
                py_compile.compile("/one.py", "/one.pyc", name, doraise=True)
                name, content = name + "c", Path("/one.pyc").read_bytes()
            out.writestr(ZipInfo(name), content, ZIP_DEFLATED)

repack
`);
for (const [name, path] of Object.entries(archives)) {
  pyodide.FS.writeFile("/in.zip", readFileSync(path));
  repack();
  writeFileSync(`out/${name}.zip`, pyodide.FS.readFile("/out.zip"));
}
