"""Worker processes. One that finishes its job is kept for the next; any other is killed."""

from __future__ import annotations

import asyncio
import json
import os
import signal
import sys
from asyncio.subprocess import PIPE, Process
from collections.abc import AsyncIterator
from contextlib import suppress

from cardwright.support import limits
from cardwright.support.workers import APART

_MOST_AT_ONCE = 4
_MOST_LINE_BYTES = 64_000_000
# Jobs keep to their own limits. This is for one that cannot.
_HARD_SECONDS = 2 * limits.SECONDS
_TOO_HEAVY = "the job was stopped: it needed too much time or memory"
_SERVER_STOPPED = "Cardwright was stopped before it had the answer. Start it, and ask again."


class Pool:
    def __init__(self) -> None:
        self._idle: list[Process] = []
        self._all: set[Process] = set()
        self._room = asyncio.Semaphore(_MOST_AT_ONCE)
        self._is_closed = False

    async def warm_up(self) -> None:
        self._idle.append(await self._start())

    async def answer(self, request: str) -> AsyncIterator[bytes]:
        """Lines of progress, then one with the result. Closing it early stops the job."""
        async with self._room:
            if self._is_closed:
                return
            self._all = {worker for worker in self._all if worker.returncode is None}
            self._idle = [worker for worker in self._idle if worker in self._all]
            worker = self._idle.pop() if self._idle else await self._start()
            assert worker.stdin
            assert worker.stdout
            deadline, line = asyncio.get_running_loop().time() + _HARD_SECONDS, b""
            try:
                worker.stdin.write(request.encode() + b"\n")
                while True:
                    async with asyncio.timeout_at(deadline):
                        line = await worker.stdout.readline()
                    if not line.startswith(b'{"progress"'):
                        break
                    yield line
            except (TimeoutError, ValueError):
                line = b""
            finally:
                if line.endswith(b"\n") and not line.startswith(b'{"progress"'):
                    self._idle.append(worker)
                else:
                    _kill(worker)
            message = _SERVER_STOPPED if self._is_closed else _TOO_HEAVY
            yield line or json.dumps({"error": {"message": message}}).encode() + b"\n"

    async def close(self) -> None:
        self._is_closed = True
        for worker in self._all:
            _kill(worker)
        await asyncio.gather(*(worker.wait() for worker in self._all))

    async def _start(self) -> Process:
        worker = await asyncio.create_subprocess_exec(
            sys.executable,
            "-P",  # so that files in the current folder cannot stand in for modules
            "-m",
            "cardwright.web.worker",
            str(os.getpid()),
            stdin=PIPE,
            stdout=PIPE,
            limit=_MOST_LINE_BYTES,
            env={**os.environ, "OPENBLAS_NUM_THREADS": "1"},
            **APART,
        )
        self._all.add(worker)
        return worker


def _kill(worker: Process) -> None:
    # `worker.kill` may reap the process behind the back of asyncio, which then complains.
    with suppress(OSError):
        if worker.returncode is None:
            os.kill(worker.pid, signal.SIGTERM)
