"""Use a second core for large arrays. A first reading can take `each` to be `map`."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

LARGE = 500_000  # multiplications; for fewer, a second thread costs more than it saves


def each(function: Callable[[Item], Result], items: Sequence[Item], size: int) -> list[Result]:
    """`function` of each item, in order. The arithmetic is the same on any number of cores."""

    def work(part: Sequence[Item]) -> list[Result]:
        return [function(item) for item in part]

    middle = len(items) // 2
    if size < LARGE or not middle:
        return work(items)
    second = _helper(os.getpid()).submit(work, items[middle:])
    return work(items[:middle]) + second.result()


def without_blas_threads(size: int) -> AbstractContextManager[object]:
    """BLAS's own threads keep spinning after each product, on the core that `each` needs."""
    return nullcontext() if size < LARGE else _libraries().limit(limits=1, user_api="blas")


@cache
def _libraries() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()


@cache
def _helper(process: int) -> ThreadPoolExecutor:
    """One for each process, since a thread does not survive a fork."""
    return ThreadPoolExecutor(1)
