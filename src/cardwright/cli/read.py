"""The `read` command."""

from __future__ import annotations

from dataclasses import asdict
from pathlib import Path

import click

from cardwright.cli import output
from cardwright.cli.options import json_option
from cardwright.reading.reader import Reading, read_steps
from cardwright.support import limits
from cardwright.support.files import read_text, write_file


@click.command("read")
@click.argument("file", type=Path)
@click.option("--write", "path", type=Path, metavar="FILE", help="Save the script here.")
@json_option
def read_command(file: Path, path: Path | None, as_json: bool) -> int:
    """Turn a list of plain steps into a script, or ask what they mean."""
    if path and path.exists() and path.samefile(file):
        raise click.UsageError("the script would be written over the steps")
    reading = read_steps(read_text(file, limits.SCRIPT_CHARACTERS))
    if reading.script and path:
        write_file(path, reading.script)
    if as_json:
        output.print_json(asdict(reading))
    else:
        _show(reading, path)
    return output.DONE if reading.script else output.UNDECIDED


def _show(reading: Reading, path: Path | None) -> None:
    from cardwright.cli.terminal import say, say_hanging, text
    from cardwright.support.wording import counted, harmless, joined

    if reading.script:
        print(
            f"Saved. To check it: cardwright prove {path}"
            if path
            else harmless(reading.script).rstrip()
        )
        return
    open_ = [
        (n, step)
        for n, step in enumerate(reading.steps, 1)
        if step.question and not step.is_waiting
    ]
    say(f"There is no script yet: {counted(len(open_), 'step')} must be made clear.", style="bold")
    for number, step in open_:
        say()
        say_hanging(text(f"{number:>3}  ", "dim"), text(step.text))
        say_hanging(text("     "), text(step.question or "", "yellow"))
        for words in step.meanings:
            say_hanging(text("     - "), text(words))
    if waiting := [str(n) for n, step in enumerate(reading.steps, 1) if step.is_waiting]:
        say()
        steps = f"Steps {joined(waiting)} were" if waiting[1:] else f"Step {waiting[0]} was"
        say(f"{steps} followed, but may read differently once that is settled.")
