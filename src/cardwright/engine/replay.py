"""Replay tokens: `r1`, then the case taken at each free choice, in hexadecimal, after dots."""

from __future__ import annotations

import re
from collections.abc import Iterable

from cardwright.support.errors import CardwrightError
from cardwright.support.wording import shortened
from cardwright.table.offers import Fork


def token_for(cases: Iterable[int]) -> str:
    return ".".join(["r1", *(f"{case:x}" for case in cases)])


class Replay:
    """Makes the choices that a token holds."""

    def __init__(self, token: str) -> None:
        if not re.fullmatch(r"r1(\.[0-9a-f]+)*", token := token.strip()):
            raise CardwrightError(
                f"'{shortened(token)}' is not a replay token",
                "Copy the whole token that `prove` or `run` printed; it starts with r1.",
            )
        self._cases = [int(case, 16) for case in reversed(token.split(".")[1:])]

    def __call__(self, fork: Fork) -> int:
        if not self._cases:
            raise misfit("it runs out of choices")
        if (case := self._cases.pop()) >= fork.offer.cases:
            raise misfit("it makes a choice that is not on offer")
        return case

    @property
    def is_used_up(self) -> bool:
        return not self._cases


def misfit(reason: str) -> CardwrightError:
    return CardwrightError(
        f"the replay token does not fit this trick: {reason}",
        "Use the same script, with the same values for its params, as the run that it came from.",
    )
