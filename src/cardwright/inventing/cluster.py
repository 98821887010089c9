"""The workers of a Dask cluster."""

from __future__ import annotations

import logging
from asyncio import run_coroutine_threadsafe
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from pkgutil import resolve_name
from time import monotonic
from typing import Any, TypeVar

from cardwright.inventing.executors import Executor, on_behalf
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError
from cardwright.support.extras import require
from cardwright.support.limits import LimitReached
from cardwright.support.workers import WorkersLost
from cardwright.version import VERSION

T = TypeVar("T")

_CONNECT_SECONDS = 5
_ROLL_CALL_SECONDS = 1


class Cluster(Executor):
    def __init__(self, address: str, workers: int, megabytes: int | None) -> None:
        distributed = require("distributed", "cluster", "--scheduler")
        self._address, self._megabytes = address, megabytes
        self._vetted: set[str] = set()
        self._is_empty = False
        self._next_roll_call = 0.0
        try:
            patience = max(0.1, min(_CONNECT_SECONDS, budget.seconds_left))
            self._client = distributed.Client(address, timeout=patience, set_as_default=False)
        except (OSError, ValueError) as error:
            raise CardwrightError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self._executor = self._client.get_executor(pure=False)
        self.in_hand = 2 * workers

    def submit(self, task: Callable[..., T], *arguments: Any) -> Future[T]:
        self._roll_call()
        terms = VERSION, budget.seconds_left, self._megabytes
        try:
            future: Future[T] = self._executor.submit(on_behalf, *terms, task, *arguments)
        except Exception as error:
            raise self._lost(error) from None
        return future

    def result(self, future: Future[T]) -> T:
        try:
            return budget.wait_for(future, self._roll_call)
        except LimitReached as reached:
            if self._is_empty:
                raise WorkersLost(f"{reached}, with no workers in the cluster") from None
            raise
        except (CardwrightError, WorkersLost):
            raise
        except Exception as error:  # Dask has many ways to say that a task will never finish
            self._next_roll_call = 0
            self._roll_call()
            raise self._lost(error) from None

    def close(self) -> None:
        with suppress(Exception):
            self._client.close(timeout=1)

    def _roll_call(self) -> None:
        """Checks that the scheduler is there, and that any new workers can do the job."""
        if monotonic() < self._next_roll_call:
            return
        threads: dict[str, int] = self._ask(self._client.scheduler, "ncores")
        if new := [worker for worker in threads if worker not in self._vetted]:
            self._vet(new)
        if not (threads or self._is_empty):
            # A cluster may start its workers only once there are tasks.
            logging.getLogger("cardwright").warning("The cluster has no workers; waiting for one.")
        self._is_empty = not threads
        self.in_hand = max(self.in_hand, 2 * sum(threads.values()))
        self._next_roll_call = monotonic() + _ROLL_CALL_SECONDS

    def _vet(self, workers: list[str]) -> None:
        # The question is one of Python's own functions, so any worker can answer it.
        question = resolve_name, "cardwright.version:VERSION"
        answers = self._ask(self._client, "run", *question, workers=workers, on_error="return")
        for worker, answer in answers.items():
            if answer == VERSION:
                self._vetted.add(worker)
            elif not isinstance(answer, OSError):  # which comes from one that has just left
                has = f"Cardwright {answer}" if isinstance(answer, str) else "no such Cardwright"
                raise CardwrightError(
                    f"this is Cardwright {VERSION}, but the worker at {worker} has {has}",
                    "Install the same version on the scheduler and on every worker.",
                )

    def _ask(self, whom: Any, question: str, *arguments: Any, **options: Any) -> Any:
        """Puts a question on the client's own thread, so that silence cannot outlast the limits."""

        async def ask() -> Any:
            return await getattr(whom, question)(*arguments, **options)

        try:
            if self._client.status != "running":
                raise ConnectionError("it has stopped")
            asking = run_coroutine_threadsafe(ask(), self._client.loop.asyncio_loop)
            return budget.wait_for(asking)
        except LimitReached:
            raise
        except Exception as error:
            raise self._lost(error) from None

    def _lost(self, error: Exception) -> WorkersLost:
        if self._client.status != "running" or isinstance(error, OSError):
            return WorkersLost(f"the scheduler at {self._address} has stopped")
        cause = str(error).strip().partition("\n")[0] or type(error).__name__
        return WorkersLost(f"the cluster could not go on: {cause}")
