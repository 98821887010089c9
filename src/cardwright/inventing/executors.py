"""Where the judging is done: here, in local processes, or on a Dask cluster."""

from __future__ import annotations

from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, TypeVar

from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError
from cardwright.support.workers import Pool
from cardwright.version import VERSION

T = TypeVar("T")

_LEEWAY = 0.5  # seconds, so that the asker is the first to see its time run out


class Executor:
    """Does tasks in this process, at once. Subclasses send them elsewhere."""

    in_hand = 1  # how many tasks to keep waiting, so that no worker is ever idle

    def submit(self, task: Callable[..., T], *arguments: Any) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(task(*arguments))
        except Exception as error:
            future.set_exception(error)
        return future

    def result(self, future: Future[T]) -> T:
        return budget.wait_for(future)

    def close(self) -> None:
        """Stops whatever is still running."""


class Processes(Executor):
    def __init__(self, workers: int, megabytes: int | None) -> None:
        self.in_hand, self._megabytes, self._pool = 2 * workers, megabytes, Pool(workers)

    def submit(self, task: Callable[..., T], *arguments: Any) -> Future[T]:
        terms = VERSION, budget.seconds_left, self._megabytes
        return self._pool.submit(on_behalf, *terms, task, *arguments)

    def close(self) -> None:
        self._pool.close()


def on_behalf(
    version: str, seconds: float, megabytes: int | None, task: Callable[..., T], *arguments: Any
) -> T:
    """Does a task for another process, within what is left of that one's limits."""
    if version != VERSION:
        raise CardwrightError(f"a worker has Cardwright {VERSION}, and this is {version}")
    with budget.limited(max(seconds, 0) + _LEEWAY, megabytes):
        return task(*arguments)
