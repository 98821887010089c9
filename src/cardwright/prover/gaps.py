"""A script with gaps for moves: the states that come to each gap, and what becomes of them.

A state holds only what the rest of the script reads, so only the cards that matter are followed.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, TypeAlias, cast

from cardwright.core import syntax as s
from cardwright.counting.liveness.needs import Needs
from cardwright.counting.liveness.needs import State as State
from cardwright.counting.passes.shortcuts import Restart as Restart
from cardwright.counting.passes.shortcuts import Shortcuts as Shortcuts
from cardwright.counting.state_sets import StateSets
from cardwright.engine.program import past
from cardwright.language.kinds import Shapes
from cardwright.language.script import Script
from cardwright.support.budget import budget
from cardwright.table.coercions import as_count, as_pile
from cardwright.table.legend import AS_DRAWN, CardState, Undrawn
from cardwright.table.offers import Fork
from cardwright.table.table import LookAt, Table
from cardwright.table.values import Dropped

_NOTHING_DONE = "turn over {count} of {pile}"  # which promises no more than any moves could


_Ending: TypeAlias = Literal["fails", "passes", "may pass"]


class Hope(NamedTuple):
    """Some cards in their places, with the rest anywhere. It `is_sure` if there is no other run."""

    placed: list[str | None]
    rest: str
    is_sure: bool


def _amount(gap: s.FindMoves, number: int) -> str:
    return s.own_name(gap.name, f"amount {number}")


class Gaps(StateSets):
    def __init__(self, script: Script, shortcuts: Shortcuts) -> None:
        self.gaps = script.gaps
        lines = (new for line in script.statements for new in _left_open(line))
        super().__init__(script.with_statements(lines), shortcuts)
        moves = {line.id: n for n, line in enumerate(self.code) if isinstance(line, s.Move)}
        self._stops = [moves.get(gap.id, len(self.code)) for gap in self.gaps] + [len(self.code)]
        self.meetings.update(self._stops)

    def always_needed(self, shapes: Shapes) -> Needs:
        needs = super().always_needed(shapes)
        for gap in self.gaps:
            for number in range(len(gap.amounts)):
                needs.ask(_amount(gap, number), frozenset([self.stage.whole_face]))
        return needs

    def first(self) -> set[State] | None:
        """The states at the first gap, or None if a run fails before it."""
        return self.played(0, [self.start], self._stops[0])

    def onward(self, gap: int, states: Iterable[State]) -> set[State] | None:
        """From just after a gap to the next one, or to the end."""
        return self.played(self._stops[gap], states, self._stops[gap + 1])

    def opened(self, gap: int, state: State) -> tuple[int, tuple[int, ...]]:
        """The slot of the pile that the moves are for, and the amounts that they must use."""
        table, line = self._table(state), self.gaps[gap]
        pile = s.expressions(self.code[self._stops[gap]])[-1]
        names = (_amount(line, number) for number in range(len(line.amounts)))
        values = (table.values[self.stage.variable(name)] or 0 for name in names)
        slot = as_pile(self.program.expressions.reader(pile)(table)).slot
        return slot, tuple(as_count(table, value) for value in values)

    def hopes(self, state: State, slot: int) -> Iterator[Hope]:
        """The orders of a pile under which the first run from the last gap does not fail.

        Places are filled only as the run looks at them, so a wrong card rules out many at once.
        """
        legend, cards = self.stage.legend, state.piles[slot]
        blanks = [
            legend.symbol[CardState(Undrawn(0, n), AS_DRAWN, None)] for n in range(len(cards))
        ]
        waiting = [("".join(blanks), cards)]
        while waiting:
            budget.check(20)
            order, left = waiting.pop()
            if named := next((x for x in left if legend.meaning[x].tag is not None), None):
                choices = [(blank, named) for blank in order if blank in blanks]
            elif isinstance(found := self._first_run(state, slot, order), int):
                choices = [(blanks[found], card) for card in dict.fromkeys(left)]
            else:
                if found != "fails":
                    placed = [None if card in blanks else card for card in order]
                    yield Hope(placed, left, found == "passes")
                continue
            for blank, card in choices:
                rest, ways_up = left.replace(card, "", 1), {card: 0, legend.turned_over(card): 0}
                waiting += [(order.replace(blank, way_up), rest) for way_up in ways_up]

    def _first_run(self, state: State, slot: int, order: str) -> int | _Ending:
        """The place of the first blank that it looks at, or else how it ends."""
        table, index = self._table(state), self._stops[-2]
        table.piles[slot], table.last_tag = order, len(state.values) + sum(map(len, table.piles))
        ending: _Ending = "passes"
        while index < len(self.code):
            budget.check(5)
            index, obstacle = self.program.advance(table, index)
            if isinstance(obstacle, Fork):
                index, ending = past(obstacle, table, index, obstacle.offer.outcome(0)), "may pass"
            elif isinstance(obstacle, LookAt):
                face = self.stage.legend.meaning[table.symbol_at(obstacle.place)].face
                return cast("Undrawn", face).place
            elif obstacle:
                return ending if isinstance(obstacle, Dropped) else "fails"
        return ending

    def _table(self, state: State) -> Table:
        return Table(self.stage, list(state.piles), list(state.values), state.mixtures)


def _left_open(line: s.Statement) -> list[s.Statement]:
    if not isinstance(line, s.FindMoves):
        return [line]
    span, number = line.span, line.id
    lets = [s.Note(_amount(line, n), x, span=span, id=number) for n, x in enumerate(line.amounts)]
    nothing = s.Move(
        _NOTHING_DONE, (s.Literal(0, span=span), line.pile), None, span=span, id=number
    )
    return [*lets, nothing]
