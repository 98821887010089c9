"""The best play, as it is handed to users."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any, overload

from cardwright.deciding.best_play import BestPlay
from cardwright.deciding.clues import EVERYTHING, Decided, History
from cardwright.deciding.games import Turn
from cardwright.deciding.rules import Rule, Rules, histories, situations
from cardwright.engine.reports import natural_order
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached
from cardwright.table.coercions import plain
from cardwright.table.values import Plain

_EFFORT = 300_000


@dataclass(frozen=True)
class Decision:
    """What to decide at `line` after seeing `observed`, and what the game is then `worth`.

    `second` is the best of the worse options, which is worth `cost` less. A card on the table is
    given by its place among the options.
    """

    line: int
    observed: tuple[Plain, ...]
    decision: Plain
    worth: Fraction | None
    second: Plain | None
    cost: Fraction | None


class Strategy(Sequence[Decision]):
    """Has a decision for each history that the best play can meet.

    Where those are too many it is not `complete`: one history stands for all that leave the
    player believing the same.
    """

    def __init__(self, best: BestPlay) -> None:
        self._best = best

    @property
    def complete(self) -> bool:
        return self._met[1]

    @cached_property
    def _rules(self) -> list[Rule]:
        return list(Rules(self._best))

    @cached_property
    def _met(self) -> tuple[list[Decision], bool]:
        pasts, is_complete = histories(self._best), False
        met = [(turn, _seen(past)) for turn, past in pasts.items()]
        with suppress(LimitReached), budget.allowing(_EFFORT):
            met, is_complete = list(self._every_history(pasts)), True
        rows = (self._decision(*pair) for pair in met)
        return sorted(rows, key=lambda x: (x.line, natural_order(x.observed))), is_complete

    def _every_history(self, pasts: dict[Turn, History]) -> Iterator[tuple[Turn, History]]:
        for move in {turn.move.id: turn.move for turn in pasts}.values():
            for key, turn in situations(self._best, move, [EVERYTHING]):
                yield turn, key[0]

    def _decision(self, turn: Turn, seen: Any) -> Decision:
        best, line = self._best, self._best.game.script.line(turn.move)
        pick = best.pick(turn)
        worth, second, cost = best.worth(turn.after[pick]), None, None
        for other in best.ranked(turn)[:1] if worth is not None else ():
            second = plain(turn.options[other])
            cost = abs((worth or 0) - (best.worth(turn.after[other]) or Fraction(0)))
        return Decision(
            line, tuple(map(plain, seen)), plain(turn.options[pick]), worth, second, cost
        )

    def __len__(self) -> int:
        return len(self._met[0])

    @overload
    def __getitem__(self, index: int) -> Decision: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Decision]: ...
    def __getitem__(self, index: int | slice) -> Decision | Sequence[Decision]:
        return self._met[0][index]


def _seen(past: History) -> History:
    return tuple(event for event in past if not isinstance(event, Decided))
