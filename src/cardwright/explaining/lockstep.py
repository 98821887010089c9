"""Following all runs a statement at a time, each with the choices that led to it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.prover.survey import FAILED, Point, State, Survey
from cardwright.support.budget import budget

# Counted in steps, not seconds, so that an explanation is the same on every machine.
MOST_WORK = 45_000
MOST_STATES = 6_000


class TooMuch(Exception):
    pass


@dataclass
class Stride:
    """One statement, or all that happens between runs parting ways and meeting again."""

    start: Point
    end: Point | None  # None if no run gets through
    is_block: bool
    origins: dict[State, set[State]]  # for each state reached, those that lead to it
    failing: set[State]  # the states from which some run fails on the way
    claims: dict[int, bool]  # the index of each that some run comes to, and whether any fails it


class Follower:
    def __init__(self, survey: Survey) -> None:
        self.survey = survey
        self.work = 0
        self._steady: set[int] = set()  # loops with a `break` that all runs take alike

    def stride(self, start: Point, states: set[State]) -> Stride:
        """Runs that part ways in a loop with a `break` may not meet until after it."""
        if loop := self._loop_with_a_break(start[0]):
            whole = self._stride(start, states, loop)
            if whole.is_block:
                return whole
            self._steady.add(start[0])
        stride, code = self._stride(start, states, range(0)), self.survey.code
        if stride.is_block and isinstance(code[start[0]], flow.StartLoop):
            # Runs with different numbers of turns would meet in the middle, each at its own turn.
            head = code[start[0] + 1]
            assert isinstance(head, flow.NextLap)
            return self._stride(start, states, range(start[0], head.to))
        return stride

    def _loop_with_a_break(self, index: int) -> range:
        code, loops = self.survey.code, self.survey.loops
        head = index + isinstance(code[index], flow.StartLoop)
        line = code[head]
        opens = head != index or isinstance(line, flow.Unless | flow.Again)
        if not opens or loops[head][-1:] != [head] or index in self._steady:
            return range(0)
        assert isinstance(line, flow.NextLap | flow.Unless | flow.Again)
        leaves = any(isinstance(p, flow.Leave) and p.to == line.to for p in code[head : line.to])
        return range(index, line.to) if leaves else range(0)

    def _stride(self, start: Point, states: set[State], throughout: range) -> Stride:
        waiting = {start: {state: {state} for state in states}}
        failing: set[State] = set()
        claims: dict[int, bool] = {}
        gone_round: dict[tuple[Point, State], set[State]] = {}
        point, is_block, draws = start, False, 0
        while True:
            here = waiting.pop(point)
            if is_block and self.survey.is_turn(point[0]):
                here = _not_yet_round(gone_round, point, here)
            for to, after, origins in self._onward(point, here, draws):
                if isinstance(self.survey.code[point[0]], s.Claim | flow.Knows):
                    claims[point[0]] = claims.get(point[0], False) or to[0] == FAILED
                if to[0] == FAILED:
                    failing |= origins
                elif to[0] >= 0:
                    waiting.setdefault(to, {}).setdefault(after, set()).update(origins)
            if not waiting:
                return Stride(start, None, is_block, {}, failing, claims)
            last, point = point, min(waiting, key=self.survey.how_far)
            draws = draws + 1 if point == last else 0
            is_drawing = point == (last if throughout else start) and not is_block
            if len(waiting) == 1 and not is_drawing and point[0] not in throughout:
                return Stride(start, point, is_block, waiting[point], failing, claims)
            is_block |= len(waiting) > 1 and not is_drawing

    def _onward(
        self, point: Point, states: dict[State, set[State]], draws: int
    ) -> Iterator[tuple[Point, State, set[State]]]:
        """A statement starts afresh after each of its `draws`, so the later ones cost more."""
        line = self.survey.code[point[0]]
        if isinstance(line, s.Say | s.Remark):
            yield from (((point[0] + 1, point[1]), *entry) for entry in states.items())
            return
        is_idle = isinstance(line, s.Bind | s.Release)
        for state, origins in states.items():
            found = self.survey.onward(point, state)
            budget.check(8 + 12 * len(found))
            self.work += (
                0 if is_idle else 1 + len(found) // (2 if draws else 4) + max(draws, draws**2 // 2)
            )
            if self.work > MOST_WORK:
                raise TooMuch
            for to, after in found:
                yield to, after, origins


def _not_yet_round(
    gone_round: dict[tuple[Point, State], set[State]], point: Point, here: dict[State, set[State]]
) -> dict[State, set[State]]:
    """A loop with no fixed end is done when nothing new comes round."""
    new = {}
    for state, origins in here.items():
        earlier = gone_round.setdefault((point, state), set())
        if fresh := origins - earlier:
            new[state] = fresh
            earlier |= fresh
    return new
