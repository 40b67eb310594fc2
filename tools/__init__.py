"""Commands for maintainers. Run each as `python -m tools.NAME`."""

import os
from pathlib import Path

# The kernels that these commands start must run this source, not the copy installed in .venv.
_paths = [str(Path(__file__).resolve().parents[1]), os.environ.get("PYTHONPATH", "")]
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, _paths))
