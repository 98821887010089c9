"""Local worker processes.

`multiprocessing` would import the caller's main program again in each worker, cannot stop one in
the middle of a task, and allows only 61 on Windows. These are plain subprocesses.
"""

from __future__ import annotations

import os
import pickle
import sys
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from subprocess import PIPE, Popen
from typing import Any, TypeVar

from cardwright.inventing.executors import Executor, WorkersLost, on_behalf
from cardwright.support.budget import budget
from cardwright.support.workers import APART, end_with
from cardwright.version import VERSION

T = TypeVar("T")

_START = f"import sys; _, pid, *sys.path[:] = sys.argv; from {__name__} import work; work(int(pid))"


class Processes(Executor):
    def __init__(self, workers: int, megabytes: int | None) -> None:
        self.in_hand, self._megabytes = 2 * workers, megabytes
        self._threads = ThreadPoolExecutor(workers)
        self._idle: SimpleQueue[Popen[bytes]] = SimpleQueue()
        self._all: list[Popen[bytes]] = []

    def submit(self, task: Callable[..., T], *arguments: Any) -> Future[T]:
        request = pickle.dumps((VERSION, budget.seconds_left, self._megabytes, task, *arguments))
        if 2 * len(self._all) < self.in_hand:
            self._start_one()
        return self._threads.submit(self._ask, request)

    def close(self) -> None:
        for worker in self._all:
            worker.kill()
        self._threads.shutdown(cancel_futures=True)
        for worker in self._all:
            with suppress(OSError), worker:
                pass  # closes its pipes, and waits for it

    def _start_one(self) -> None:
        try:
            command = [sys.executable, "-P", "-c", _START, str(os.getpid()), *sys.path]
            worker = Popen(command, stdin=PIPE, stdout=PIPE, **APART)
        except OSError as error:
            raise WorkersLost(f"a worker process could not start: {error.strerror}") from None
        self._all.append(worker)
        self._idle.put(worker)

    def _ask(self, request: bytes) -> Any:
        worker = self._idle.get()
        assert worker.stdin
        assert worker.stdout
        try:
            pickle.dump(request, worker.stdin)
            worker.stdin.flush()
            answer = pickle.load(worker.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            raise WorkersLost("a worker process died") from None
        finally:
            self._idle.put(worker)
        if isinstance(answer, Exception):
            raise answer
        return answer


def work(parent: int) -> None:
    end_with(parent)
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            request = pickle.load(sys.stdin.buffer)
            try:
                answer = on_behalf(*pickle.loads(request))
            except Exception as error:
                answer = error
            pickle.dump(answer, sys.stdout.buffer)
            sys.stdout.buffer.flush()
    os._exit(0)
