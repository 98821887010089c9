"""The jobs as a web worker runs them, on Pyodide."""

from __future__ import annotations

import sys
from collections.abc import Callable

from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.web.jobs import reply


def start(
    bytes_in_use: Callable[[], int], send: Callable[[str], None]
) -> Callable[[str], str | None]:
    """Returns what answers a request, or else names a library that must be loaded for it."""
    sys.set_int_max_str_digits(0)
    budget.bytes_in_use = bytes_in_use

    def answer(request: str) -> str | None:
        try:
            reply(request, send, limits.BROWSER_MEGABYTES)
        except ModuleNotFoundError as missing:
            return missing.name
        return None

    return answer
