"""Filling the gaps of a script with moves."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import count, islice

from cardwright.core import syntax as s
from cardwright.engine.expressions import Expressions
from cardwright.inventing.ranking import Filling, Way, best_first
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
            self.doubt = "it found only moves that cancel, or never touch the cards"
            for way in best_first(pool):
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
