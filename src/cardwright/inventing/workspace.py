"""One gap in a script: its states, numbered, and what each move does to them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from cardwright.inventing.reach import Reach, Step
from cardwright.inventing.repertoire import Move, repertoire
from cardwright.prover.gaps import Gaps, State
from cardwright.support.bidirectional import by_length
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached
from cardwright.support.memo import Memo
from cardwright.table.legend import BLANK, CardState, Forgotten

_GOAL_EFFORT = 1_000_000
_MOST_EACH_LENGTH = 1_500


class Context(NamedTuple):
    """All of a state that no move can change. Its pile is sorted, with every card face down."""

    state: State
    slot: int
    amounts: tuple[int, ...]

    @property
    def pack(self) -> str:
        return self.state.piles[self.slot]

    def holding(self, cards: str) -> State:
        piles = self.state.piles
        return self.state._replace(piles=(*piles[: self.slot], cards, *piles[self.slot + 1 :]))


def sorted_out(gaps: Gaps, gap: int, state: State) -> tuple[Context, str]:
    slot, amounts = gaps.opened(gap, state)
    cards, turned = state.piles[slot], gaps.stage.legend.turned_over
    pack = "".join(sorted(min(card, turned(card)) for card in cards))
    return Context(Context(state, slot, ()).holding(pack), slot, amounts), cards


class Workspace:
    def __init__(
        self, gaps: Gaps, gap: int, contexts: Iterable[Context], reads_minds: bool
    ) -> None:
        self._gaps, self._gap, self._legend = gaps, gap, gaps.stage.legend
        self._reads_minds = reads_minds
        self.contexts = list(contexts)
        self._places = {context: number for number, context in enumerate(self.contexts)}
        self.states: list[tuple[int, str]] = []  # the number of its context, and its pile
        self._numbers: Memo[tuple[int, str], int] = Memo(self._added)
        self._works: Memo[int, bool] = Memo(
            lambda state: gaps.onward(gap, self.spelt_out([state])) is not None
        )
        cards = "".join(x.pack for x in self.contexts)
        has_facings = any(self._legend.meaning[card].facing is not None for card in cards)
        self.moves = repertoire(
            sorted({(len(x.pack), x.amounts) for x in self.contexts}), has_facings
        )
        self.steps = [self._step(move, False) for move in self.moves]
        self.all_used = 2 ** len(self.contexts[0].amounts) - 1
        self._blurs: dict[int, dict[int, str]] = {}
        self.goal = self._goal() if gap == len(gaps.gaps) - 1 else None

    def numbered(self, states: Iterable[tuple[Context, str]]) -> list[int]:
        placed = ((self._places[context], cards) for context, cards in states)
        blurred = ((n, cards.translate(self._blurs.get(n, {}))) for n, cards in placed)
        return [self._numbers[state] for state in dict.fromkeys(blurred)]

    def spelt_out(self, states: Iterable[int]) -> list[State]:
        return [
            self.contexts[n].holding(cards) for n, cards in map(self.states.__getitem__, states)
        ]

    def moved(self, step: int, context: int, cards: str) -> str:
        return self.states[self.steps[step].to[self._numbers[context, cards]]][1]

    def _added(self, state: tuple[int, str]) -> int:
        self.states.append(state)
        return len(self.states) - 1

    def _step(self, move: Move, is_undone: bool) -> Step:
        effects = [move.effect(len(x.pack), x.amounts) or () for x in self.contexts]
        effects = [*map(_undoing, effects)] if is_undone else effects
        turned = self._legend.turned_over

        def moved(state: int) -> int:
            context, cards = self.states[state]
            cards += turned(cards)[::-1] if move.sleight.kind == "turn" else ""
            return self._numbers[context, "".join([cards[n] for n in effects[context]])]

        return Step(Memo(moved), 0 if move.uses is None else 1 << move.uses)

    def _goal(self) -> list[int] | None:
        """The states from which no run fails, if they can be listed.

        Cards that no passing run looks at are made alike, so that they need not be followed.
        """
        if self._reads_minds or any(context.state.mixtures for context in self.contexts):
            return None
        goal, blurs, turned = [], {}, self._legend.turned_over
        any_card = self._legend.symbol[CardState(BLANK, None, None)]
        with suppress(LimitReached, Forgotten), budget.allowing(_GOAL_EFFORT):
            for number, context in enumerate(self.contexts):
                hopes = list(self._gaps.hopes(context.state, context.slot))
                are_sure = all(hope.is_sure for hope in hopes)
                seen = {x for hope in hopes for x in hope.placed if x}
                idle = (x for x in context.pack if are_sure and hopes and not {x, turned(x)} & seen)
                blurs[number] = blur = {ord(y): any_card for x in idle for y in (x, turned(x))}
                for placed, rest, _ in hopes:
                    orders = _completions(placed, rest.translate(blur), turned)
                    states = (self._numbers[number, cards] for cards in orders)
                    goal += [state for state in states if are_sure or self._works[state]]
            self._blurs = blurs
            return list(dict.fromkeys(goal))
        return None

    def shortfall(self, start: Sequence[int]) -> tuple[int, int] | None:
        """More states than the goal has room for, and how many it has. No moves can merge two."""
        had, room = (Counter(self.states[n][0] for n in x) for x in (start, self.goal or ()))
        short = ((had[n], room[n]) for n in had if had[n] > room[n] and self.goal is not None)
        return next(short, None)

    def every_way(
        self, start: Sequence[int], most: int
    ) -> Iterator[tuple[list[int], Sequence[int]]]:
        """One list of steps for each set of states that can be reached, and that set."""
        reach = Reach(start, self.steps, self.all_used)
        for length in range(most + 1):
            if length:
                reach.grow()
            for node in (x for x in reach.rim if x[1] == self.all_used):
                yield reach.trail(node)[::-1], node[0]

    def ways_that_work(self, start: Sequence[int], most: int) -> Iterator[list[int]]:
        """For the last gap, the shortest first."""
        if self.goal is None:
            yield from (
                way for way, states in self.every_way(start, most) if self._all_work(states)
            )
            return
        if self.shortfall(start):
            return
        near = Reach(start, self.steps, self.all_used)
        far = Reach(self.goal, self._undoings, self.all_used)
        for ways in islice(by_length(near, far), most + 1):
            yield from islice(ways, _MOST_EACH_LENGTH)

    @cached_property
    def _undoings(self) -> list[Step]:
        return [self._step(move, True) for move in self.moves]

    def _all_work(self, states: Sequence[int]) -> bool:
        """A state that has already sunk other moves is looked for first."""
        if self._reads_minds:
            return self._gaps.onward(self._gap, self.spelt_out(states)) is not None
        return False not in map(self._works.get, states) and all(
            map(self._works.__getitem__, states)
        )

    def places(self, state: int) -> object:
        """Where the cards that have names lie or, if there are none, how all the cards do."""
        cards, meaning = self.states[state][1], self._legend.meaning
        tags = [
            (n, meaning[card].tag) for n, card in enumerate(cards) if meaning[card].tag is not None
        ]
        return tuple(tags) or cards


def _completions(
    placed: Sequence[str | None], rest: str, turned: Callable[[str], str]
) -> Iterator[str]:
    """Every way to fill the empty places with the rest of the cards, either way up."""
    budget.check(5)
    if len({*rest, *turned(rest)}) <= 1:
        yield "".join([x or rest[0] for x in placed])
        return
    first = placed.index(None)
    for card in dict.fromkeys(rest):
        for way_up in dict.fromkeys([card, turned(card)]):
            filled = [*placed[:first], way_up, *placed[first + 1 :]]
            yield from _completions(filled, rest.replace(card, "", 1), turned)


def _undoing(effect: Sequence[int]) -> tuple[int, ...]:
    size = len(effect)
    undone = {source % size: place + size * (source >= size) for place, source in enumerate(effect)}
    return tuple(undone[place] for place in range(size))
