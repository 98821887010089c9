"""A progress bar that appears only on a terminal, and only once the work proves long."""

from __future__ import annotations

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from cardwright.cli.options import Job
from cardwright.support.wording import counted

_PATIENCE = 0.5

Update = Callable[[str, float], None]


@contextmanager
def progress_bar() -> Iterator[Update]:
    """Yields a function to call with a description and the share that is done."""
    started = time.monotonic()
    with ExitStack() as stack:

        @cache
        def shown() -> Update:
            from rich.console import Console
            from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn

            columns = SpinnerColumn(), BarColumn(), TextColumn("{task.description}", markup=False)
            bar = Progress(*columns, console=Console(stderr=True), transient=True)
            task = stack.enter_context(bar).add_task("", total=1)
            return lambda text, done: bar.update(task, description=text, completed=done)

        def update(text: str, done: float) -> None:
            if (seconds := time.monotonic() - started) > _PATIENCE and sys.stderr.isatty():
                shown()(f"{text}, {seconds:.0f} s", done)

        yield update


def proof_progress(job: Job, update: Update) -> Callable[[int, int], None]:
    """For the prover, which reports a line and the number of states there."""
    lines = job.trick.source.count("\n") + 2
    return lambda line, states: update(f"line {line}, {counted(states, 'state')}", line / lines)


@contextmanager
def waiting(description: str) -> Iterator[None]:
    """A spinner, for work that cannot say how far it has got."""
    if not sys.stderr.isatty():
        yield
        return
    from threading import Timer

    from rich.console import Console

    spinner = Console(stderr=True).status(description)
    timer = Timer(_PATIENCE, spinner.start)
    timer.start()
    try:
        yield
    finally:
        timer.cancel()
        timer.join()
        spinner.stop()
