"""A performance for someone who is watching: each step also has the events that lead up to it."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from cardwright.core import syntax as s
from cardwright.engine.actions import Actions
from cardwright.engine.performance import Performance
from cardwright.engine.program import Play
from cardwright.engine.record import TableCard
from cardwright.language.script import Script
from cardwright.table.table import Table
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.gestures import Event, Hands

# Beyond these, nobody would sit through it, and each move is seen to happen at once.
_MOST_CARDS = 160
_MOST_EVENTS = 5_000


class Acting(Performance):
    def __init__(self, script: Script, play: Play) -> None:
        super().__init__(script, play)
        self.events: dict[int, list[Event]] = {}  # by the index of their step
        self._room = _MOST_EVENTS

    def operands(self, move: s.Move, table: Table) -> list[Any]:
        return [read(table) for read in Actions(self.play.program.expressions).operands(move)]

    def _step(self) -> None:
        line = self.play.program.code[self.play.index]
        gesture = isinstance(line, s.Move) and MOVES[line.form].gesture
        if not gesture or self._room < 0 or sum(map(len, self.table.piles)) > _MOST_CARDS:
            super()._step()
            return
        assert isinstance(line, s.Move)
        table, before = self.table.copy(), self._piles()
        super()._step()
        gesture(hands := Hands(_ids(before), _ids(self._piles())), *self.operands(line, table))
        self.events[len(self.steps) - 1] = hands.events
        self._room -= len(hands.events)


def _ids(piles: Mapping[str, tuple[TableCard, ...]]) -> dict[str, list[int]]:
    return {name: [card.id for card in cards] for name, cards in piles.items()}
