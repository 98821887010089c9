"""The one way to Z3. Each thread has its own context, and every question answers to the limits."""

from __future__ import annotations

import math
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import partial
from typing import Any

import z3

from cardwright.support.budget import budget

_GRACE = 0.05  # seconds, so that the limit has passed by the time that Z3 gives up
_UNITS = 3  # of its work, to one of effort


def new_context() -> Any:
    made = z3.Context()
    # Python may collect a formula in any thread, even while this one is solving.
    z3.Z3_enable_concurrent_dec_ref(made.ref())
    return made


class _PerThread(threading.local):
    def __init__(self) -> None:
        self.context = new_context()


_own = _PerThread()


def context() -> Any:
    """Every unknown and solver must be made in this, since threads cannot share Z3's default."""
    return _own.context


def satisfiable(
    solver: Any, seconds: float = math.inf, assuming: Sequence[Any] = ()
) -> bool | None:
    """None if Z3 gives up, or has not finished in so many seconds."""
    budget.check(0)
    if (seconds := min(seconds, budget.seconds_left + _GRACE)) < math.inf:
        solver.set(timeout=max(1, int(1_000 * seconds)))
    if is_held := budget.effort_left < math.inf:
        solver.set(rlimit=max(1, int(_UNITS * budget.effort_left)))
    start = _work_done(solver) if is_held else 0
    solver.set(ctrl_c=False)  # or Z3 would take the signal, and say only "canceled"
    check = partial(solver.check, *assuming)
    answer = check() if sys.platform == "emscripten" else _in_a_thread(solver, check)
    budget.check(-((start - _work_done(solver)) // _UNITS) if is_held else 0)
    return None if answer == z3.unknown else bool(answer == z3.sat)


def _work_done(solver: Any) -> int:
    """By all solvers of its context, in Z3's own units, which are the same on every machine."""
    return int(next((n for name, n in solver.statistics() if name == "rlimit count"), 0))


def _in_a_thread(solver: Any, check: Callable[[], Any]) -> Any:
    """The asking thread stays free for the limits and for Ctrl-C."""
    with ThreadPoolExecutor(1) as thread:
        checking = thread.submit(check)
        try:
            return budget.wait_for(checking)
        finally:
            while not checking.done():
                solver.interrupt()
                wait([checking], timeout=0.05)
