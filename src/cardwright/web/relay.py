"""A job sent to a worker process, and its lines of JSON sent back as they come."""

from __future__ import annotations

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress

from cardwright.support import limits
from cardwright.support.workers import Pool, tell

# Jobs keep to their own limits. This is for one that cannot.
_HARD_SECONDS = 2 * limits.SECONDS
_TOO_HEAVY = "the job was stopped: it needed too much time or memory"
_SERVER_STOPPED = "Cardwright was stopped before it had the answer. Start it, and ask again."


async def relayed(request: str, pool: Pool) -> AsyncIterator[str]:
    """Lines of progress, then one with the result. Closing it early stops the job."""
    if pool.is_closed:
        return
    loop, lines = asyncio.get_running_loop(), asyncio.Queue[str]()

    def pass_on(line: str) -> None:
        loop.call_soon_threadsafe(lines.put_nowait, line)

    job = pool.submit(in_a_worker, request, listen=pass_on)
    job.add_done_callback(lambda _: pass_on(""))
    deadline = loop.time() + _HARD_SECONDS
    try:
        with suppress(TimeoutError):
            while line := await asyncio.wait_for(lines.get(), deadline - loop.time()):
                yield f"{line}\n"
        if not job.done() or job.exception():
            message = _SERVER_STOPPED if pool.is_closed else _TOO_HEAVY
            yield json.dumps({"error": {"message": message}}) + "\n"
    finally:
        pool.stop(job)


def in_a_worker(request: str | None) -> None:
    """With no request, it only gets ready for one."""
    # A backstop behind each job's own limit, where the system offers one.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2 * limits.MEGABYTES * 10**6,) * 2)
    from cardwright.web.jobs import reply

    if request:
        reply(request, tell)
