"""A worker process: a request on each line of its input, and lines of JSON on its output."""

from __future__ import annotations

import os
import sys
from contextlib import suppress

from cardwright.support import limits
from cardwright.support.workers import end_with
from cardwright.web.jobs import reply


def main() -> None:
    sys.set_int_max_str_digits(0)
    # A backstop behind each job's own limit, where the system offers one.
    with suppress(ImportError, ValueError, OSError):
        import resource

        resource.setrlimit(resource.RLIMIT_AS, (2 * limits.MEGABYTES * 10**6,) * 2)
    end_with(int(sys.argv[1]))
    with suppress(OSError):  # the server is gone, however it went
        for request in sys.stdin:
            reply(request, lambda line: print(line, flush=True))
    os._exit(0)


if __name__ == "__main__":
    main()
