"""Set up plsa_teach in the folder .venv beside this file, then run it.

python start.py [FOLDER] [--lang zh] ...   open the notebooks in JupyterLab
python start.py --course [ARGS]            run plsa-course, the teacher's command
python start.py --test [PYTEST ARGS]       run the tests
python start.py --site [FOLDER] [--serve]  build the static site
"""

import importlib.util
import os
import platform
import shutil
import signal
import subprocess
import sys
import venv
from hashlib import sha256
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PYTHON = ENVIRONMENT / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
OLDEST_PYTHON = (3, 11)
BUILDER = "hatchling>=1.27"  # kept in the environment, so that changed source installs offline


def main(arguments):
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"plsa_teach needs Python 3.11 or newer. This is {platform.python_version()}.")
    sys.stdout.reconfigure(errors="backslashreplace")  # a pipe's code page may lack Chinese
    if arguments[:1] == ["--test"]:
        install(".[test]")
        install_browser()
        os.chdir(ROOT)
        os.environ.setdefault("OMP_NUM_THREADS", "1")  # the cores go to the workers instead
        # loadscope keeps the cells of a notebook together, in one kernel.
        workers = ["-n", "auto", "--maxprocesses=4", "--dist=loadscope"]
        run_from_source("pytest", *workers, *arguments[1:])
    elif arguments[:1] == ["--site"]:
        install(".[site]")
        run_from_source("tools.site", *arguments[1:])
    elif arguments[:1] == ["--course"]:
        install(".[course]")
        hand_over(PYTHON.with_stem("plsa-course"), *arguments[1:])
    else:
        if {"-h", "--help"} & set(arguments):
            print(__doc__, flush=True)
            if not PYTHON.exists():
                return
        install(".")
        # -P keeps a student's own random.py or numpy.py in the current folder from being imported.
        hand_over(PYTHON, "-P", "-m", "plsa_teach", *arguments)


def install(requirement):
    """Bring the environment up to date with pyproject.toml and with the source.

    It gets a copy of the project. An editable install would rest on a .pth file, which Python
    misreads if the folder's name is Chinese, and skips if iCloud has marked the file as hidden.
    """
    if not environment_works():
        create_environment()
    settings = fingerprint([ROOT / "pyproject.toml"])
    source = settings + fingerprint(source_files())
    dependencies_done = ENVIRONMENT / f"dependencies{requirement.lstrip('.')}.txt"
    source_done = ENVIRONMENT / "source.txt"
    if holds(dependencies_done, settings) and holds(source_done, source):
        return
    source_done.unlink(missing_ok=True)  # in case pip is interrupted
    pip = [PYTHON, "-m", "pip", "install"]
    if holds(dependencies_done, settings):
        print(f"The project has changed. Updating {ENVIRONMENT}.", flush=True)
        run(*pip, "--quiet", "--no-deps", "--no-index", "--no-build-isolation", ".")
    else:
        print(f"Installing into {ENVIRONMENT}. The first time takes a few minutes.", flush=True)
        # Older releases are better than compiling, which the newest would need on an Intel Mac.
        if not succeeds(*pip, "--only-binary=:all:", BUILDER, requirement):
            print("Trying again, this time with packages that must be compiled.", flush=True)
            run(*pip, "--prefer-binary", BUILDER, requirement)
    dependencies_done.write_text(settings)
    source_done.write_text(source)


def source_files():
    paths = [path for name in ("plsa_teach", "notebooks") for path in (ROOT / name).rglob("*")]
    caches = {"__pycache__", ".ipynb_checkpoints"}
    return sorted(path for path in paths if path.is_file() and path.parent.name not in caches)


def fingerprint(paths):
    """A text that changes if any of the files is edited, renamed or moved."""
    digest = sha256()
    for path in paths:
        digest.update(os.fsencode(path) + path.read_bytes())
    return digest.hexdigest()


def holds(path, text):
    return path.exists() and path.read_text() == text


def environment_works():
    """False if there is none, or if the Python that it was made with is gone or replaced."""
    check = [PYTHON, "-I", "-c", "import pip"]
    try:
        return subprocess.run(check, capture_output=True).returncode == 0
    except OSError:
        return False


def create_environment():
    print(f"Creating {ENVIRONMENT}.", flush=True)
    # Debian and Ubuntu keep the part of Python that installs pip in a package of its own.
    if not importlib.util.find_spec("ensurepip") and shutil.which("apt-get"):
        apt_install(f"python3.{sys.version_info.minor}-venv")
        importlib.invalidate_caches()
    venv.create(ENVIRONMENT, with_pip=True, symlinks=os.name != "nt", clear=True)


def install_browser():
    """Install Chromium for the tests, if the machine has no Chromium, Chrome or Edge."""
    check = [PYTHON, "-m", "tools.browser"]
    if subprocess.run(check, cwd=ROOT, stderr=subprocess.DEVNULL).returncode == 0:
        return
    if "PLSA_TEACH_BROWSER" in os.environ:
        pass  # the user has chosen one, and the check says what is wrong with it
    elif not shutil.which("apt-get"):
        run(PYTHON, "-m", "playwright", "install", "chromium")
    elif platform.freedesktop_os_release()["ID"] == "debian":
        apt_install("chromium", "fonts-noto-cjk")
    else:  # Ubuntu's own Chromium is a snap, which cannot read the tests' temporary folders
        run(PYTHON, "-m", "playwright", "install", "--with-deps", "chromium")
    run(*check)


def apt_install(*packages):
    print(f"Installing {' and '.join(packages)} with apt, as the administrator.", flush=True)
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    run(*sudo, "apt-get", "update")
    run(*sudo, "apt-get", "install", "--yes", "--no-install-recommends", *packages)


def succeeds(*command):
    if not shutil.which(str(command[0])):
        return False
    tolerant = {"PYTHONIOENCODING": ":backslashreplace", **os.environ}
    return subprocess.run(command, cwd=ROOT, env=tolerant).returncode == 0


def run(*command):
    if not succeeds(*command):
        sys.exit(f"Set-up stopped, because this failed: {' '.join(map(str, command))}")


def run_from_source(module, *arguments):
    """Run a maintainer's module, so that it and its kernels import from this folder."""
    os.environ["PYTHONPATH"] = str(ROOT)
    hand_over(PYTHON, "-P", "-m", module, *arguments)


def hand_over(program, *arguments):
    """Run a program of the environment, and leave Ctrl+C and the exit status to it."""
    # As activating the environment would: nbgrader, for one, looks for its helpers on PATH.
    os.environ["PATH"] = os.pathsep.join([str(PYTHON.parent), *os.get_exec_path()])
    if os.name != "nt":
        os.execv(program, [program, *arguments])
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.run([program, *arguments]).returncode)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except PermissionError as error:
        sys.exit(f"Set-up stopped: {error}\nCopy this folder to a place where you may write.")
