"""How large a job may be, and what is raised when one runs away."""

from __future__ import annotations

from typing import Literal

SCRIPT_CHARACTERS = 200_000
DECK_CHARACTERS = 1_000_000
WRITTEN_OUT = 100_000
NESTING = 100
CARDS = 10_000
PILES = 1_000
LIST_ITEMS = 1_000_000
NUMBER_DIGITS = 4_000
STEPS = 250_000

QUESTION_DIGITS = 20_000
QUESTION_STEPS = 1_000_000_000
ORDER_CARDS = 100_000_000
IRREGULAR_ORDER_CARDS = 30_000_000
TERMS = 10_000_000

MONTE_CARDS = 100
MONTE_SWAPS = 2_000
MONTE_STEPS = 15_000_000

MOVES_TO_FIND = 12
GROUP_CARDS = 104
ROUTE_CARDS = 1_000
MIX_CARDS = 2_000
MIX_RIFFLES = 100

REQUEST_BYTES = 2_000_000

SECONDS = 20.0
MEGABYTES = 2_000
BROWSER_MEGABYTES = 600

Limit = Literal["time", "memory", "steps"]
ADVICE = {
    "time": "Try a longer --timeout, or the same trick with fewer cards or choices.",
    "memory": "Try a larger --memory, or the same trick with fewer cards or choices.",
    "steps": "Check that every loop comes to an end.",
}


class LimitReached(Exception):
    """Time, memory or steps ran out before the answer was known."""

    def __init__(self, limit: Limit, message: str) -> None:
        super().__init__(message)
        self.limit = limit

    def __reduce__(self) -> tuple[object, ...]:
        return type(self), (self.limit, str(self))


def too_many_steps() -> LimitReached:
    return LimitReached("steps", f"a run went past {STEPS:,} steps")
