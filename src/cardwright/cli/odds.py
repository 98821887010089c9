"""The `odds` command."""

from __future__ import annotations

import sys
from contextlib import ExitStack
from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardwright.cli import output
from cardwright.cli.options import Job, crib_option, plot_option, takes_a_trick
from cardwright.cli.progress import progress_bar, proof_progress
from cardwright.views.data import odds_data

if TYPE_CHECKING:
    from cardwright.chances.result import Odds


@click.command("odds")
@takes_a_trick
@click.option(
    "--samples", type=click.IntRange(min=1), metavar="N", help="Sample this many runs instead."
)
@click.option("--seed", default=0, metavar="N", help="The seed for sampling.  [default: 0]")
@click.option("--failing", is_flag=True, help="Also give each report among the runs that fail.")
@click.option(
    "--play",
    multiple=True,
    metavar="NAME=VALUE",
    help="Make this decision so, in place of the best way. `seen` lists what has been observed.",
)
@crib_option
@plot_option
def odds_command(
    job: Job,
    samples: int | None,
    seed: int,
    failing: bool,
    play: tuple[str, ...],
    crib: Path | None,
    plot: Path | None,
) -> None:
    """How often a trick works, and the spread of its reports.

    The answer is exact if that can be had within the time limit, and sampled otherwise.
    """
    stated = {name.strip(): how for name, _, how in (text.partition("=") for text in play)}
    found = _worked_out(job, samples, seed, failing, stated)
    if crib:
        from cardwright.cli.trick_views import write_cribs

        write_cribs(job, found, crib)
    if plot and found.probability is None:
        output.warn("there are no odds to plot")
    elif plot:
        from cardwright.views.odds_plots import plot_odds

        plot_odds(job.trick.title or job.trick.path, found, plot)
    if job.as_json:
        output.print_json(odds_data(found))
        return
    from cardwright.cli.odds_views import show_odds

    show_odds(job.trick, found)


def _worked_out(
    job: Job, samples: int | None, seed: int, failing: bool, play: dict[str, str]
) -> Odds:
    from cardwright.chances.odds import odds

    with ExitStack() as on_screen:
        update = on_screen.enter_context(progress_bar())

        def show_early(found: Odds) -> None:
            from cardwright.cli.odds_views import standing_in
            from cardwright.views.odds_words import early_line

            nonlocal update
            on_screen.close()
            if sys.stdout.isatty():
                update = on_screen.enter_context(standing_in(job.trick, found))
            else:
                print(early_line(found), file=sys.stderr)
                update = on_screen.enter_context(progress_bar())

        return odds(
            job.trick,
            samples=samples,
            seed=seed,
            failing=failing,
            play=play,
            timeout=job.timeout,
            memory=job.memory,
            progress=proof_progress(job, lambda doing, done: update(doing, done)),
            sampling=lambda done, wanted: update(f"sampling, {done:,} runs", done / wanted),
            early=None if job.as_json else show_early,
        )
