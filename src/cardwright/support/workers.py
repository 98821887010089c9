"""A pool of worker processes, for searches and for the server.

`multiprocessing` would import the caller's main program again in each worker, cannot stop one in
the middle of a task, and allows only 61 on Windows. These are plain subprocesses.
"""

from __future__ import annotations

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from threading import Lock, Thread
from typing import Any, TypeVar

T = TypeVar("T")

_START = f"import sys; _, pid, *sys.path[:] = sys.argv; from {__name__} import work; work(int(pid))"
_WATCH_SECONDS = 0.2

# Ctrl-C is for the parent, which keeps what has been found and stops the rest.
if sys.platform == "win32":
    _APART: dict[str, Any] = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP}
else:
    _APART: dict[str, Any] = {"start_new_session": True}


class WorkersLost(Exception):
    """A task could not be finished. What earlier ones have done still stands."""


class Pool:
    """A worker that finishes its task is kept for the next. Any other is killed."""

    def __init__(self, size: int) -> None:
        self._threads, self._lock = ThreadPoolExecutor(size), Lock()
        self.is_closed = False
        self._idle: list[subprocess.Popen[bytes]] = []
        self._busy: dict[Future[Any], subprocess.Popen[bytes]] = {}

    def submit(
        self, task: Callable[..., T], *arguments: Any, listen: Callable[[Any], object] = id
    ) -> Future[T]:
        """`listen` is given, on another thread, whatever the task `tell`s while it works."""
        future: Future[T] = Future()
        self._threads.submit(self._ask, pickle.dumps((task, arguments)), future, listen)
        return future

    def stop(self, future: Future[Any]) -> None:
        with self._lock:
            if not future.cancel() and future in self._busy:
                self._busy[future].kill()

    def close(self) -> None:
        with self._lock:
            self._threads.shutdown(wait=False, cancel_futures=True)
            self.is_closed = True
            for worker in self._busy.values():
                worker.kill()
        self._threads.shutdown()
        while self._idle:
            _end(self._idle.pop())

    def _ask(self, request: bytes, future: Future[Any], listen: Callable[[Any], object]) -> None:
        try:
            with self._lock:
                if self.is_closed or not future.set_running_or_notify_cancel():
                    return
                self._idle = [worker for worker in self._idle if worker.poll() is None]
                worker = self._busy[future] = self._idle.pop() if self._idle else _started()
            assert worker.stdin and worker.stdout  # noqa: PT018
            pickle.dump(request, worker.stdin)
            worker.stdin.flush()
            while (message := pickle.load(worker.stdout))[0] == "told":
                listen(message[1])
        except (OSError, EOFError, pickle.UnpicklingError):
            message = "lost", WorkersLost("a worker process died")
        with self._lock:
            if used := self._busy.pop(future, None):
                (_end if message[0] == "lost" else self._idle.append)(used)
        (future.set_result if message[0] == "done" else future.set_exception)(message[1])


def _started() -> subprocess.Popen[bytes]:
    # With -P, files in the current folder cannot stand in for modules.
    command = [sys.executable, "-P", "-c", _START, str(os.getpid()), *sys.path]
    env, pipe = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}, subprocess.PIPE
    return subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env, **_APART)


def _end(worker: subprocess.Popen[bytes]) -> None:
    worker.kill()
    with suppress(OSError), worker:
        pass  # closes its pipes, and waits for it


def tell(news: object, kind: str = "told") -> None:
    """From a task, to whoever gave it."""
    pickle.dump((kind, news), sys.stdout.buffer)
    sys.stdout.buffer.flush()


def work(parent: int) -> None:
    sys.set_int_max_str_digits(0)
    Thread(target=_end_with, args=[parent], daemon=True).start()
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            request = pickle.load(sys.stdin.buffer)
            try:
                task, arguments = pickle.loads(request)
                tell(task(*arguments), "done")
            except Exception as error:
                tell(error, "raised")
    os._exit(0)


def _end_with(parent: int) -> None:
    """A thread that waited for the input to end would hang NumPy's import on Windows."""
    import psutil

    with suppress(psutil.Error):
        process = psutil.Process(parent)
        while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
            time.sleep(_WATCH_SECONDS)
    os._exit(0)
