"""The commands that list, show, prove and run tricks."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardwright.catalogue import load, tricks
from cardwright.cli import output
from cardwright.cli.options import (
    Job,
    crib_option,
    json_option,
    one_of,
    ranges_in,
    takes_a_trick,
    takes_every,
    trick_argument,
)
from cardwright.cli.progress import progress_bar, proof_progress, waiting
from cardwright.support.wording import harmless
from cardwright.views.data import proof_data, run_data, theorem_data

if TYPE_CHECKING:
    pass


@click.command("list")
@json_option
def list_command(as_json: bool) -> None:
    """List the tricks in the catalogue."""
    entries = [{"name": n, "title": (t := load(n)).title, "credit": t.credit} for n in tricks()]
    if as_json:
        output.print_json({"tricks": entries})
    else:
        from cardwright.cli import terminal

        terminal.show_table([[cell or "" for cell in entry.values()] for entry in entries])


@click.command("show")
@trick_argument
@json_option
def show_command(name: str, as_json: bool) -> None:
    """Print the script of a trick."""
    source = load(name).source
    if as_json:
        output.print_json({"source": source})
    else:
        print(harmless(source.removesuffix("\n")))


@click.command("prove")
@takes_a_trick
@crib_option
@click.option("--failing", is_flag=True, help="Also give each report among the runs that fail.")
@takes_every
def prove_command(job: Job, crib: Path | None, failing: bool, every: tuple[str, ...]) -> int:
    """Prove a trick for every choice, or show a run that fails.

    TRICK is a path or a catalogue name.
    """
    from cardwright.prover import prove

    if every:
        one_of({"every": True, "crib": bool(crib), "failing": failing})
        return _prove_every(job, every)
    with progress_bar() as update:
        progress = proof_progress(job, update)
        proof = prove(
            job.trick, timeout=job.timeout, memory=job.memory, progress=progress, failing=failing
        )
    if crib and proof.verdict == "proved":
        from cardwright.cli.trick_views import write_cribs

        write_cribs(job, proof.with_cribs(), crib)
    if job.as_json:
        output.print_json({**proof_data(proof), "warnings": list(job.trick.warnings)})
    else:
        from cardwright.cli.trick_views import show_proof

        show_proof(job, proof)
    return output.STATUS[proof.verdict]


def _prove_every(job: Job, every: tuple[str, ...]) -> int:
    from cardwright.prover import prove

    ranges = ranges_in(every)
    with waiting("looking for a theorem"):
        theorem = prove(job.trick, timeout=job.timeout, memory=job.memory, every=ranges)
    if job.as_json:
        output.print_json({**theorem_data(theorem), "warnings": list(job.trick.warnings)})
    else:
        from cardwright.cli.trick_views import show_theorem

        show_theorem(job, theorem)
    return output.STATUS[theorem.verdict]


@click.command("run")
@takes_a_trick
@click.option("--seed", type=int, metavar="N", help="Make the same random choices every time.")
@click.option("--replay", metavar="TOKEN", help="Repeat a run that `prove` or `run` printed.")
def run_command(job: Job, seed: int | None, replay: str | None) -> int:
    """Perform a trick once, step by step.

    TRICK is a path or a catalogue name.
    """
    from cardwright.prover.single_run import run

    performance = run(job.trick, seed=seed, replay=replay, timeout=job.timeout, memory=job.memory)
    if job.as_json:
        output.print_json(run_data(performance))
    else:
        from cardwright.cli.trick_views import show_run

        show_run(job, performance)
    return output.DONE if performance.ok else output.REFUTED
