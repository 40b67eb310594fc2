"""A kernel for one submission, run by nbgrader, within limits of time and memory."""

import logging
import os
import subprocess
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from tempfile import TemporaryDirectory
from threading import Event, Thread

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop
from nbformat import NotebookNode
from nbformat.v4 import new_code_cell, new_notebook
from nbgrader.preprocessors import Execute

MAX_GIGABYTES = 2
Run = Callable[[str, int], list[NotebookNode]]

_QUIET = logging.Logger(__name__, logging.CRITICAL)


@contextmanager
def kernel() -> Iterator[Run]:
    """Start this very Python in an empty folder. `run(code, seconds)` gives a cell's outputs.

    A cell that overruns is interrupted. `run` raises if the kernel does not survive its cell.
    """
    loop = ensure_event_loop(prefer_selector_loop=True)  # the only kind for ZeroMQ on Windows
    specs = KernelSpecManager(kernel_dirs=[])
    manager = AsyncKernelManager(kernel_spec_manager=specs, log=_QUIET)
    client = Execute(shutdown_kernel="immediate", log=_QUIET)
    client.km, client.nb = manager, new_notebook(cells=[new_code_cell()])
    client.extra_arguments = ["--HistoryManager.enabled=False", "--IPKernelApp.capture_fd_output=0"]
    client.reset_execution_trackers()

    def run(source: str, seconds: int) -> list[NotebookNode]:
        client.timeout = client.iopub_timeout = seconds  # 4 s for outputs fails a busy machine
        cell = NotebookNode(cell_type="code", source=source, metadata={})
        return client.execute_cell(cell, 0).get("outputs", [])

    with closing(loop), TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        # Each core has a kernel of its own, so more threads would only get in each other's way.
        threads = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
        environment = os.environ | threads | {"IPYTHONDIR": folder, "MPLBACKEND": "Agg"}
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with (
            client.setup_kernel(cwd=folder, env=environment, cleanup_kc=True, **silent),
            _watched(psutil.Process(manager.provisioner.pid)),  # type: ignore[union-attr]
        ):
            yield run


@contextmanager
def _watched(process: psutil.Process) -> Iterator[None]:
    """End the process and its children on leaving, or as soon as they hold too much memory."""
    leaving = Event()

    def family() -> list[psutil.Process]:
        return [*process.children(recursive=True), process]

    def megabytes(member: psutil.Process) -> float:
        with suppress(psutil.Error):
            return member.memory_info().rss / 2**20
        return 0

    def watch() -> None:
        with suppress(psutil.Error):  # it has ended by itself
            while not leaving.wait(0.5) and sum(map(megabytes, family())) < 1024 * MAX_GIGABYTES:
                pass
            for member in family():
                with suppress(psutil.Error):
                    member.kill()

    watcher = Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield
    finally:
        leaving.set()
        watcher.join()
