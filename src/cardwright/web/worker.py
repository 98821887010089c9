"""A worker process: a request on each line of its input, and lines of JSON on its output."""

from __future__ import annotations

import os
import sys
from contextlib import suppress
from queue import SimpleQueue
from threading import Thread

from cardwright import limits
from cardwright.web.jobs import reply


def _listen(requests: SimpleQueue[str]) -> None:
    for line in sys.stdin:
        requests.put(line)
    os._exit(0)  # the server is gone, however it went


def main() -> None:
    sys.set_int_max_str_digits(0)
    # A backstop behind each job's own limit, where the system offers one.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2 * limits.MEGABYTES * 10**6,) * 2)
    requests: SimpleQueue[str] = SimpleQueue()
    Thread(target=_listen, args=[requests], daemon=True).start()
    while True:
        reply(requests.get(), lambda line: print(line, flush=True))


if __name__ == "__main__":
    main()
