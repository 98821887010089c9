"""A line of a script that reads like English gets its readings, in place of a guess at a word."""

from __future__ import annotations

from contextlib import suppress

from cardwright.reading.drafting import Draft
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError, Unparsed
from cardwright.support.limits import LimitReached

_EFFORT = 300_000


def add_readings(error: CardwrightError) -> None:
    if not (isinstance(error, Unparsed) and error.line):
        return
    *earlier, line = error._source.splitlines()[: error.line] or [""]
    with suppress(CardwrightError, LimitReached), budget.allowing(_EFFORT):
        draft = Draft("\n".join(earlier))
        offers, question = draft.readings(
            len(earlier) if line[:1].isspace() else draft.last_step, line.strip()
        )
        if offers and (offers[1:] or not question):
            ways = ("\n".join(x for x in one.lines.splitlines() if x[:1] != "#") for one in offers)
            ways_ = [way.replace("\n", "\n    ") for way in ways if way]
            error.hint = (
                "In the language, that is:\n    " + "\nor:\n    ".join(ways_)
                if ways_
                else error.hint
            )
