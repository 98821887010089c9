"""Filling the gaps of a script with moves, and putting first those that would fool best."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, count, islice
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.engine.expressions import Expressions
from cardwright.inventing.repertoire import HEAP_NAMES, LONGEST_COUNT
from cardwright.inventing.workspace import Context, Workspace, sorted_out
from cardwright.language.script import Script
from cardwright.prover.gaps import Gaps, Restart, Shortcuts, State
from cardwright.support import limits
from cardwright.support.budget import budget, rare_garbage_collection
from cardwright.support.errors import ScriptError
from cardwright.support.limits import LimitReached
from cardwright.table.stage import Stage
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.functions import Reads

_MOST_RANKED, _RANKING_EFFORT, _MOST_EACH_START = 5_000, 2_000_000, 30
_MOST_CANCELLING = 4


class Filling(NamedTuple):
    """The moves for one gap, and the states that come to it."""

    space: Workspace
    start: Sequence[int]
    steps: Sequence[int]

    def along(self) -> list[Sequence[int]]:
        """Each run's state before every step, and at the end."""
        states = [self.start]
        for step in self.steps:
            states.append([*map(self.space.steps[step].to.__getitem__, states[-1])])
        return states


Way = tuple[Filling, ...]


class MoveSearch:
    """Yields the lines for each gap. With no `doubt`, it has yielded some if there are any."""

    def __init__(self, script: Script) -> None:
        if script.has_beliefs:
            message = "moves cannot be found for a script with `decide` or `hides`"
            raise ScriptError(message, span=script.gaps[0].span)
        self.script = script
        self.doubt: str | None = None
        self._most = [_most_moves(script, gap) for gap in script.gaps]
        self._spaces: dict[tuple[int, frozenset[Context]], Workspace] = {}
        self._met: set[tuple[int, frozenset[State]]] = set()
        self._why_none: list[str] = []
        taken = s.bound_names(*script.statements).union(script.implicit_piles)
        suffixes = ("_heap" * n for n in count())
        self._suffix = next(x for x in suffixes if taken.isdisjoint(n + x for n in HEAP_NAMES))

    def why_none(self) -> list[str]:
        return self._why_none

    def __iter__(self) -> Iterator[tuple[tuple[str, ...], ...]]:
        ways = self._ways()
        for first in ways:
            pool = [first]
            with (
                suppress(LimitReached),
                budget.allowing(_RANKING_EFFORT),
                rare_garbage_collection(),
            ):
                pool += islice(ways, _MOST_RANKED)
            scores = {n: score for n, way in enumerate(pool) if (score := _bafflement(way))}
            ranked = [pool[n] for n in sorted(scores, key=scores.__getitem__, reverse=True)]
            self.doubt = "it found only moves that cancel, or never touch the cards"
            for way in _varied(ranked):
                self.doubt = "other moves may work too"
                yield self._lines(way)

    def _ways(self) -> Iterator[Way]:
        shortcuts = Shortcuts()
        while True:
            try:
                self._spaces, self._met = {}, set()
                self._gaps = Gaps(self.script, shortcuts)
                if (states := self._gaps.first()) is None:
                    self._why_none = ["A run fails before the moves begin."]
                yield from self._from(0, states) if states else ()
                return
            except Restart as restart:
                shortcuts = replace(shortcuts, **restart.lower)

    def _from(self, gap: int, states: set[State]) -> Iterator[Way]:
        parts = sorted((sorted_out(self._gaps, gap, state) for state in states), key=repr)
        contexts = dict.fromkeys(context for context, _ in parts)
        if (key := (gap, frozenset(contexts))) not in self._spaces:
            self._spaces[key] = Workspace(self._gaps, gap, contexts, self.script.reads_minds)
        space, most = self._spaces[key], self._most[gap]
        start = space.numbered(parts)
        if gap == len(self._most) - 1:
            if not gap and (short := space.shortfall(start)):
                self._why_none = [_no_room(*short)]
            elif len({len(context.pack) for context in contexts}) > 1:
                self._why_none = [
                    f"Counts that go round the packet were tried up to {LONGEST_COUNT}."
                ]
            ways = islice(space.ways_that_work(start, most), _MOST_EACH_START if gap else None)
            yield from ((Filling(space, start, steps),) for steps in ways)
            return
        for steps, reached in space.every_way(start, most):
            later = self._gaps.onward(gap, space.spelt_out(reached))
            if later and (seen := (gap, frozenset(later))) not in self._met:
                self._met.add(seen)
                yield from ((Filling(space, start, steps), *x) for x in self._from(gap + 1, later))

    def _lines(self, way: Way) -> tuple[tuple[str, ...], ...]:
        filled = []
        for gap, (space, _, steps) in zip(self.script.gaps, way, strict=True):
            pile, *amounts = (_as_operand(self.script.text(x)) for x in (gap.pile, *gap.amounts))
            moves = (space.moves[step].lines(pile, self._suffix, amounts) for step in steps)
            filled.append(tuple(line for lines in moves for line in lines))
        return tuple(filled)


def _as_operand(text: str) -> str:
    return text if re.fullmatch(r"\w+([(\[].*[)\]])?", text) else f"({text})"


def _most_moves(script: Script, gap: s.FindMoves) -> int:
    params = {x.name: x.value for x in script.statements if isinstance(x, s.Param)}
    written = params.get(getattr(gap.options, "text", ""), gap.options)
    most = Expressions(Stage(())).constant(written)
    if type(most) is not int or not 0 <= most <= limits.MOVES_TO_FIND:
        message = f"the number of moves must be a fixed one, up to {limits.MOVES_TO_FIND}"
        raise ScriptError(message, span=gap.options.span)
    for amount in filter(lambda x: _may_change(x, gap.pile), gap.amounts):
        hint = "Give it a name first, with `let`, and use that."
        raise ScriptError("this amount could change as the cards move", hint, amount.span)
    return most


def _may_change(part: s.Node, pile: s.Expression) -> bool:
    reads = FUNCTIONS[part.function].reads if isinstance(part, s.Call) else None
    if {Reads.PLACE, Reads.FACING} & {*(reads or ())}:
        return True
    is_a_size = isinstance(part, s.Call) and part.function == "size" and part.arguments == (pile,)
    return part == pile or (not is_a_size and any(_may_change(x, pile) for x in s.children(part)))


def _no_room(had: int, room: int) -> str:
    if not room:
        return "In some runs, no order of the cards would do."
    return (
        f"When the moves begin, the cards that matter can lie in {had:,} different ways, and only "
        f"{room:,} will do at the end. Fixed moves never bring two of those ways together."
    )


def _bafflement(way: Way) -> tuple[float, ...] | None:
    """The most places that the cards can be in at once; how much choices move them; and ease.

    It is None if an amount makes no difference to the cards that matter.
    """
    spread, freedom, moves = 1, 0, []
    for number, filling in enumerate(way):
        space, along = filling.space, filling.along()
        budget.check(len(along) * len(filling.start))
        places = [[*map(space.places, states)] for states in along]
        spread = max(spread, *(len(set(x)) for x in places))
        freedom += len(set(along[0])) if number else 0
        own = [space.moves[step] for step in filling.steps]
        for at, move in enumerate(own):
            if move.uses is not None:
                if not (outcomes := _outcomes(space, filling.steps[at], along[at])):
                    return None
                freedom += outcomes
        moves += own
    return spread, freedom, -len(moves), -sum(move.effort for move in moves)


def _outcomes(space: Workspace, step: int, before: Sequence[int]) -> int:
    """In how many ways the amounts could change one pile, at most."""
    alike = {(len(x.pack), x.amounts): n for n, x in enumerate(space.contexts)}
    piles = {space.states[state][1] for state in before}
    budget.check(len(piles) * len(alike))
    return max(
        len(
            {space.moved(step, n, cards) for (size, _), n in alike.items() if size == len(cards)}
            - {cards}
        )
        for cards in piles
    )


def _is_padded(filling: Filling) -> bool:
    """Whether some moves cancel or are not needed, or two side by side do the work of one."""
    steps, end = filling.steps, set(filling.along()[-1])
    plain = {n for n, move in enumerate(filling.space.moves) if move.uses is None}
    enough = set(filling.space.goal or end)

    def ends_in(states: set[int], others: list[int]) -> bool:
        budget.check(len(end))
        return states.issuperset(filling._replace(steps=others).along()[-1])

    for how_many in range(1, min(len(steps), _MOST_CANCELLING) + 1):
        for gone in combinations(range(len(steps)), how_many):
            is_free = not plain.issuperset(steps[n] for n in gone)
            if ends_in(
                end if is_free else enough, [x for n, x in enumerate(steps) if n not in gone]
            ):
                return True
    pairs = (n for n in range(len(steps) - 1) if plain.issuperset(steps[n : n + 2]))
    return any(ends_in(end, [*steps[:n], one, *steps[n + 2 :]]) for n in pairs for one in plain)


def _varied(ranked: list[Way]) -> Iterator[Way]:
    """The best of each kind comes before the second best of any."""
    seen: set[frozenset[str]] = set()
    later = []
    for way in ranked:
        kind = frozenset(x.space.moves[step].sleight.kind for x in way for step in x.steps)
        if kind in seen:
            later.append(way)
        elif not any(map(_is_padded, way)):
            seen.add(kind)
            yield way
    yield from (way for way in later if not any(map(_is_padded, way)))
