"""The arguments and options that several commands share."""

from __future__ import annotations

import functools
import re
import shlex
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from cardwright.cards.card import for_scripts
from cardwright.cards.spellings import unquoted
from cardwright.cli import output
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import joined

if TYPE_CHECKING:
    from cardwright.language.trick import Trick

Command = Callable[..., Any]

json_option = click.option(
    "--json", "as_json", is_flag=True, is_eager=True, help="Print one JSON object."
)


@dataclass(frozen=True)
class Job:
    """A trick as the command line gave it."""

    trick: Trick
    words: tuple[str, ...]  # the arguments that name it and set its params
    timeout: float | None
    memory: int
    as_json: bool

    def command(self, verb: str, *more: str) -> str:
        return " ".join(map(_quoted, ["cardwright", verb, *self.words, *more]))


def _quoted(word: str) -> str:
    """In double quotes where they will do, because cmd.exe knows no others."""
    if sys.platform != "win32":
        is_plain = shlex.quote(word) == word or re.search(r'["$`!\\]', word)
        return shlex.quote(word) if is_plain else f'"{word}"'
    if re.fullmatch(r"[\w@+=:./\\-]+", word):
        return word
    # A backslash counts only before a quote, and a % can be escaped only outside quotes.
    parts = (re.sub(r'(\\+)("|$)', r"\1\1\2", part) for part in word.split("%"))
    return "^%".join('"' + part.replace('"', '""') + '"' if part else "" for part in parts) or '""'


class MendsQuotes(click.Command):
    """cmd.exe cuts 'AS 2S 3S' into three arguments and leaves the quotes on. This joins them."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        mended: list[str] = []
        start = None
        for word in args:
            if re.fullmatch(r"(--[\w-]+=)?'[^']*", word) and start is None:
                start = len(mended)
            elif word.endswith("'") and start is not None:
                mended[start:], word, start = [], " ".join([*mended[start:], word]), None
            mended.append(word)
        return super().parse_args(ctx, list(map(unquoted, mended)))


class QuoteMendingGroup(MendsQuotes, click.Group):
    pass


def _seconds(ctx: click.Context, param: click.Parameter, value: float | None) -> float | None:
    if value is not None and not value > 0:
        raise click.BadParameter("it must be more than 0 seconds.")
    return value


def _picture(ctx: click.Context, param: click.Parameter, path: Path | None) -> Path | None:
    """Checked first, so that no long job ends in a picture that cannot be made."""
    if path:
        from cardwright.views.plotting import check_can_plot

        check_can_plot(path)
    return path


def _catalogue_names(ctx: click.Context, param: click.Parameter, start: str) -> list[Any]:
    from click.shell_completion import CompletionItem

    from cardwright.catalogue import tricks

    names = [name for name in tricks() if name.startswith(start)]
    return names or [CompletionItem(start, type="file")]


def timeout_option(default: float | None = limits.SECONDS) -> Callable[[Command], Command]:
    shown = f"{default:g}" if default else "none"
    about = f"Time limit.  [default: {shown}]"
    return click.option(
        "--timeout", type=float, default=default, callback=_seconds, metavar="SECONDS", help=about
    )


memory_option = click.option(
    "--memory",
    default=limits.MEGABYTES,
    type=click.IntRange(min=1),
    metavar="MB",
    help=f"Memory limit.  [default: {limits.MEGABYTES}]",
)
plot_option = click.option(
    "--plot", type=Path, callback=_picture, metavar="FILE", help="Draw it, as .svg or .png."
)
crib_option = click.option(
    "--crib", type=Path, metavar="FILE", help="Write the crib sheet, as .csv or .html."
)
trick_argument = click.argument("name", metavar="TRICK", shell_complete=_catalogue_names)


def takes_a_trick(command: Command, seconds: float | None = limits.SECONDS) -> Command:
    """Gives a command the TRICK argument and its options, gathered into a `Job`."""

    @trick_argument
    @click.option(
        "--set",
        "settings",
        multiple=True,
        metavar="NAME=VALUE",
        help="Set a param; @FILE is a deck.",
    )
    @timeout_option(seconds)
    @memory_option
    @json_option
    @functools.wraps(command)
    def gathered(
        name: str,
        settings: tuple[str, ...],
        timeout: float | None,
        memory: int,
        as_json: bool,
        **rest: Any,
    ) -> Any:
        from cardwright.catalogue import load

        with budget.limited(timeout, memory):
            trick = load(name).set(**dict(map(_name_and_value, settings)))
            for warning in trick.warnings:
                output.warn(warning)
            words = (name, *(word for setting in settings for word in ("--set", setting)))
            return command(Job(trick, words, timeout, memory, as_json), **rest)

    return gathered


def one_of(flags: dict[str, bool]) -> str | None:
    """Which of these options was given, if any. They exclude one another."""
    chosen = [name for name, is_given in flags.items() if is_given]
    if len(chosen) > 1:
        raise CardwrightError(f"{joined([f'--{name}' for name in chosen])} do not go together")
    return chosen[0] if chosen else None


def reported(warnings: list[str], as_json: bool) -> dict[str, list[str]]:
    """Prints the warnings; or, for JSON, gives the key to add if there are any."""
    for warning in () if as_json else warnings:
        output.warn(warning)
    return {"warnings": warnings} if as_json and warnings else {}


def _name_and_value(setting: str) -> tuple[str, object]:
    name, equals, value = unquoted(setting).partition("=")
    if not equals:
        raise CardwrightError(f"--set takes NAME=VALUE, not '{setting}'", "For example: --set n=40")
    if not value.startswith("@"):
        return name.strip(), value
    from cardwright.deckfiles.loading import read_deck_file

    return name.strip(), for_scripts(read_deck_file(value[1:], output.warn))


takes_every = click.option(
    "--every",
    multiple=True,
    metavar="NAME=RANGE",
    help='For all values of a param, as in "n=1.." or "k=1..n".',
)


def ranges_in(every: tuple[str, ...]) -> dict[str, str]:
    ranges: dict[str, str] = {}
    for name, equals, text in (given.partition("=") for given in every):
        if name.strip() in ranges:
            raise CardwrightError(f"--every names {name.strip()} twice")
        ranges[name.strip()] = text if equals else "1.."
    return ranges
