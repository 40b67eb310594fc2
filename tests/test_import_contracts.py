import subprocess
import sys
from pathlib import Path


def test_imports_keep_the_contracts_in_pyproject():
    script = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    command = [sys.executable, "-X", "utf8", "-c", script, "--no-cache"]
    linter = subprocess.run(
        command, cwd=Path(__file__).parents[1], capture_output=True, encoding="utf-8"
    )
    assert linter.returncode == 0, linter.stdout + linter.stderr
