"""Standard output and error, and the exit statuses."""

from __future__ import annotations

import codecs
import errno
import io
import json
import os
import sys
from collections.abc import Iterator

from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError, Unparsed
from cardwright.support.limits import ADVICE, LimitReached
from cardwright.support.wording import harmless
from cardwright.views.data import Data, error_data

DONE, REFUTED, BAD_INPUT, UNDECIDED = range(4)
STATUS = {"proved": DONE, "refuted": REFUTED, "undecided": UNDECIDED}
OWN_FAULT, INTERRUPTED, CLOSED_PIPE, TERMINATED = 70, 130, 141, 143

_STAND_INS = dict(zip("♣♥♠♦×“”‘’−–·█▏", "CHSDx\"\"''--.#|", strict=True))
_STAND_INS |= {"…": "...", "→": "->", "≤": "<=", "≥": ">=", "≈": "~", "┆": ":", "≠": "!="}


def prepare_streams() -> None:
    if sys.stderr is None:
        sys.stderr = open(os.devnull, "w")  # noqa: SIM115 - or `print` would use standard output
    if sys.stdout is None:
        raise OSError(errno.EBADF, "standard output is closed")
    # Exact answers can be longer than Python will print by default.
    sys.set_int_max_str_digits(0)
    codecs.register_error("cardwright", _stand_in)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="cardwright")


def _stand_in(error: UnicodeError) -> tuple[str, int]:
    """On a terminal without them, suit symbols become letters."""
    assert isinstance(error, UnicodeEncodeError)
    missing = error.object[error.start : error.end]
    return "".join(_STAND_INS.get(character, "?") for character in missing), error.end


def print_json(data: Data) -> None:
    """Nothing is printed until all is encoded, so a limit never leaves half an object."""
    pieces = []
    for piece in _encoded(data, depth=2):
        budget.check_output(len(piece))
        pieces.append(piece)
    sys.stdout.writelines([*pieces, "\n"])


def _encoded(value: object, depth: int) -> Iterator[str]:
    """What `json.dumps` gives, a member at a time down to `depth`."""
    if not (depth and value and isinstance(value, dict | list)):
        yield json.dumps(value)
        return
    members = value.items() if isinstance(value, dict) else ((None, item) for item in value)
    opener, closer = "{}" if isinstance(value, dict) else "[]"
    for number, (key, member) in enumerate(members):
        yield (", " if number else opener) + ("" if key is None else f"{json.dumps(key)}: ")
        yield from _encoded(member, depth - 1)
    yield closer


def warn(message: str) -> None:
    print(harmless(f"warning: {message}"), file=sys.stderr)


def bad_input(error: CardwrightError, as_json: bool) -> int:
    if isinstance(error, Unparsed):
        from cardwright.reading.hints import add_readings

        add_readings(error)
    if as_json:
        print(json.dumps(error_data(error)))
    else:
        print(harmless(f"error: {error}"), file=sys.stderr)
    return BAD_INPUT


def undecided(reached: LimitReached, as_json: bool) -> int:
    if as_json:
        print(json.dumps({"verdict": "undecided", "limit": reached.limit, "reason": str(reached)}))
    else:
        print(f"Undecided: {reached}.\n{ADVICE[reached.limit]}")
    return UNDECIDED
