"""The `solve` and `repair` commands."""

from __future__ import annotations

import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardwright.cli import output
from cardwright.cli.options import Job, takes_a_trick
from cardwright.cli.progress import progress_bar, waiting
from cardwright.language.trick import script_of
from cardwright.support.files import write_file
from cardwright.support.wording import harmless
from cardwright.views.data import repairs_data, solutions_data

if TYPE_CHECKING:
    from cardwright.inventing.solving import Solutions

_MOST_IDEAS = 8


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
    from cardwright.inventing.solving import Solution, Solutions, solve
    from cardwright.views import inventions

    def stream(solution: Solution) -> None:
        (line,) = inventions.solution_lines(Solutions((solution,), False, 0, None, job.trick))
        print(harmless(f"found {line.removeprefix('works for ')}"), file=sys.stderr)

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
        if script_of(job.trick).gaps and found.solutions:
            _show_ways(found)
        else:
            for line in inventions.solution_lines(found):
                say(f"  {line}")
    if found.solutions:
        return output.DONE
    return output.REFUTED if found.complete else output.UNDECIDED


def _show_ways(found: Solutions) -> None:
    from cardwright.cli.terminal import say, say_hanging, text
    from cardwright.lesson.explain import idea_of
    from cardwright.views.inventions import way_lines

    for number in range(len(found.solutions)):
        say()
        for place, line in enumerate(way_lines(found, number)):
            say_hanging(text(f"{'' if place else f'{number + 1}.':>3} "), text(line))
        if number < _MOST_IDEAS and (idea := idea_of(found.script(number))):
            say_hanging(text("    "), text(idea, "dim"))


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
