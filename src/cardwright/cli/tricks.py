"""The commands that list, show, prove and run tricks."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

import click

from cardwright.catalogue import load, tricks
from cardwright.cli import output
from cardwright.cli.options import (
    Job,
    json_option,
    one_of,
    ranges_in,
    takes_a_trick,
    takes_every,
    trick_argument,
)
from cardwright.cli.progress import progress_bar, proof_progress, waiting
from cardwright.support.errors import CardwrightError
from cardwright.support.files import write_file
from cardwright.support.wording import harmless
from cardwright.views.data import proof_data, run_data, theorem_data

if TYPE_CHECKING:
    from cardwright.prover import Proof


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
@click.option("--crib", type=Path, metavar="FILE", help="Write the crib sheet, as .csv or .html.")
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
        _write_crib(job, proof, crib)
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


def _write_crib(job: Job, proof: Proof, path: Path) -> None:
    from cardwright.views.cribs import crib_csv, crib_page, cribs_in_words

    if not (proof := proof.with_cribs()).cribs:
        raise CardwrightError("--crib needs a script with `claim knows(…)`")
    if path.suffix.lower() == ".csv":
        # The byte order mark makes Excel read the suit symbols as UTF-8.
        write_file(path, "\ufeff" + crib_csv(proof.cribs))
    elif path.suffix.lower() in (".html", ".htm"):
        write_file(path, crib_page(job.trick.title or job.trick.path, cribs_in_words(proof)))
    else:
        raise CardwrightError(f"--crib writes .csv or .html, and '{path.name}' is neither")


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
