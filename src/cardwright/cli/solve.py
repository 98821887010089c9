"""The `solve` and `repair` commands."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path

import click

from cardwright.cli import output
from cardwright.cli.options import Job, takes_a_trick
from cardwright.cli.progress import progress_bar, waiting
from cardwright.support.files import write_file
from cardwright.support.wording import harmless
from cardwright.views.data import repairs_data, solutions_data


@click.command("solve")
@partial(takes_a_trick, seconds=None)
@click.option("--limit", type=click.IntRange(min=1), metavar="N", help="Stop at N solutions.")
@click.option("--write", type=Path, metavar="FILE", help="Save the first as a finished script.")
@click.option("--workers", default=1, metavar="N", help="Search in N local processes.")
@click.option("--scheduler", metavar="ADDRESS", help="Search on this Dask cluster.")
def solve_command(
    job: Job, limit: int | None, write: Path | None, workers: int, scheduler: str | None
) -> int:
    """Find every setting of the unknowns that makes a trick work.

    Ctrl-C stops the search and keeps what it has found.
    """
    from cardwright.inventing.solving import Solution, solve
    from cardwright.views import inventions

    def stream(solution: Solution) -> None:
        print(harmless(f"found {inventions.solution_line(solution)}"), file=sys.stderr)

    with progress_bar() as update:
        found = solve(
            job.trick,
            limit=limit,
            timeout=job.timeout,
            memory=job.memory,
            workers=workers,
            scheduler=scheduler,
            found=None if job.as_json else stream,
            progress=lambda tried: update(f"{tried:,} settings tried", 0),
        )
    if write and found.solutions:
        write_file(write, found.script())
    if job.as_json:
        output.print_json(solutions_data(found))
    else:
        from cardwright.cli.terminal import say

        say(inventions.solve_headline(found), style="bold")
        for line in inventions.solution_lines(found):
            say(f"  {line}")
    if found.solutions:
        return output.DONE
    return output.REFUTED if found.complete else output.UNDECIDED


@click.command("repair")
@takes_a_trick
def repair_command(job: Job) -> int:
    """Find the changes to one number that mend a refuted trick."""
    from cardwright.inventing.repairing import repair
    from cardwright.views import inventions

    with waiting("trying other numbers"):
        found = repair(job.trick, timeout=job.timeout, memory=job.memory)
    if job.as_json:
        output.print_json(repairs_data(found))
    else:
        from cardwright.cli.terminal import say

        say(inventions.repair_headline(found), style="bold")
        for lines in inventions.diffs(found):
            for line, style in zip(lines, ("dim", "red", "green"), strict=True):
                say(line, style=style)
    if found.repairs or found.proof.verdict == "proved":
        return output.DONE
    return output.REFUTED if found.complete else output.UNDECIDED
