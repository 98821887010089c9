"""Choosing a subcommand, whose module is imported only then, and settling its exit status."""

from __future__ import annotations

import errno
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib import import_module

import click

from cardwright.cli import output
from cardwright.support.errors import CardwrightError, did_you_mean
from cardwright.support.limits import LimitReached
from cardwright.version import VERSION

_MODULES = {
    **dict.fromkeys(["list", "show", "prove", "run"], "tricks"),
    "read": "read",
    "explain": "explain",
    "odds": "odds",
    **dict.fromkeys(["solve", "repair"], "solve"),
    "monte": "monte",
    "deal": "deal",
    "route": "route",
    "mix": "mix",
    "cycles": "cycles",
    "deck": "deck",
    "serve": "serve",
}


class _ClosedPipe(Exception):
    """Click would answer a BrokenPipeError with status 1, which here means "refuted"."""


@contextmanager
def _past_click() -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise _ClosedPipe from None


class _Commands(click.Group):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _past_click():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        with _past_click():
            return super().invoke(ctx)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _MODULES:
            if ctx.resilient_parsing:
                return None
            hint = did_you_mean(cmd_name, _MODULES) or "`cardwright --help` lists the commands."
            raise CardwrightError(f"there is no command '{cmd_name}'", hint)
        module = import_module(f"cardwright.cli.{_MODULES[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(VERSION, prog_name="cardwright")
def cardwright() -> None:
    """A workbench for the mathematics of card tricks.

    Start with `cardwright prove final-three`.

    \b
    Exit status: 0 done or proved, 1 refuted or nothing found, 2 bad input, 3 undecided.
    """


def carry_out(arguments: list[str] | None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        output.prepare_streams()
        with _terminating_gently():
            status = _dispatch(arguments)
        sys.stdout.flush()
    except OSError as error:
        return _unwritten(error)
    except Exception:
        import traceback

        # Python's own status for this is 1, which would read as "refuted".
        traceback.print_exc()
        return output.OWN_FAULT
    return status


def _unwritten(error: OSError) -> int:
    is_closed_pipe = error.errno in (errno.EPIPE, os.name == "nt" and errno.EINVAL)
    if not is_closed_pipe:
        with suppress(OSError):
            output.bad_input(CardwrightError(f"cannot write: {error.strerror}"), as_json=False)
    # Python flushes once more on leaving, and would complain again.
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
    return output.CLOSED_PIPE if is_closed_pipe else output.BAD_INPUT


class _Terminated(KeyboardInterrupt):
    pass


@contextmanager
def _terminating_gently() -> Iterator[None]:
    """SIGTERM acts as Ctrl-C does, so that a search stops its workers and keeps its finds."""

    def terminate(*_: object) -> None:
        raise _Terminated

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    before = signal.signal(signal.SIGTERM, terminate)
    try:
        yield
    finally:
        signal.signal(signal.SIGTERM, before)


def _dispatch(arguments: list[str]) -> int:
    as_json = "--json" in arguments
    try:
        status = cardwright.main(arguments, "cardwright", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return output.DONE
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "cardwright"
        mistake = CardwrightError(error.format_message(), f"See `{command} --help`.")
        return output.bad_input(mistake, as_json)
    except CardwrightError as error:
        return output.bad_input(error, as_json)
    except LimitReached as reached:
        return output.undecided(reached, as_json)
    except MemoryError:
        return output.undecided(LimitReached("memory", "the machine ran out of memory"), as_json)
    except click.Abort as abort:
        return output.TERMINATED if isinstance(abort.__cause__, _Terminated) else output.INTERRUPTED
    except _ClosedPipe:
        raise BrokenPipeError(errno.EPIPE, "closed pipe") from None
    return status or output.DONE
