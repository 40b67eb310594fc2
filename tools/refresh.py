"""Run notebooks from a fresh kernel and save them as they are committed, without widget state."""

import argparse
import os
import time
from pathlib import Path

import nbformat
from nbclient import NotebookClient

NOTEBOOKS = Path(__file__).parents[1] / "notebooks"
WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def refresh(path: Path) -> None:
    """Execute the notebook at `path` in its own folder, and write it back."""
    notebook = nbformat.read(path, as_version=4)
    NotebookClient(
        notebook,
        kernel_name="python3",
        resources={"metadata": {"path": path.parent}},
        record_timing=False,
        store_widget_state=False,
        coalesce_streams=True,
    ).execute(env=os.environ | {"TQDM_DISABLE": "1"})  # a slow run would save its progress bars
    notebook.metadata.pop("widgets", None)
    notebook.metadata.pop("jupytext", None)
    notebook.metadata.update(METADATA)
    for cell in notebook.cells:
        if cell.cell_type == "code":
            # A saved widget reopens as "model not found". Its picture stays, as HTML.
            for output in cell.outputs:
                output.get("data", {}).pop(WIDGET_VIEW, None)
    path.write_text(nbformat.writes(notebook) + "\n", encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="*", type=Path, default=[NOTEBOOKS], help="files or folders")
    for given in parser.parse_args().paths:
        for path in sorted(given.rglob("*.ipynb")) if given.is_dir() else [given]:
            if ".ipynb_checkpoints" not in path.parts:
                began = time.perf_counter()
                refresh(path)
                print(f"{time.perf_counter() - began:5.1f} s  {path}")


if __name__ == "__main__":
    main()
