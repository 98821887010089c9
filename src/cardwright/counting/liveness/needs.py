"""What the rest of a script can still ask of each pile and each variable."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import compress
from operator import is_not
from typing import NamedTuple, TypeAlias, TypeVar

from cardwright.counting.passes.summaries import Column, Contribution
from cardwright.table.legend import Mixture, Question
from cardwright.table.values import Value

T = TypeVar("T")
Asks: TypeAlias = frozenset[Question]

Values: TypeAlias = "tuple[Value | None, ...]"
Cards: TypeAlias = tuple[tuple[str, ...], tuple[Mixture, ...]]  # the piles and the open mixtures


class State(NamedTuple):
    """A table, with all that does not matter forgotten."""

    piles: tuple[str, ...]
    mixtures: tuple[Mixture, ...]
    values: Values


# Two things that can be asked of a card besides its face.
FACING = Question(lambda face: face)
IDENTITY = Question(lambda face: face)  # which named card it is, if any

NOTHING: Asks = frozenset()

_MOST_SPOTS = 200


class Need(NamedTuple):
    """What matters about a pile.

    Every card is asked `asks`, and those at `spots` (negative from the bottom) more besides.
    A card that is asked nothing need not even be the right card. Of a `pooled` tally only the
    total matters, and not which card adds what.
    """

    asks: Asks = NOTHING
    spots: frozenset[tuple[int, Question]] = frozenset()
    sized: bool = False
    ordered: bool = False
    pooled: frozenset[Column] = frozenset()

    @property
    def anywhere(self) -> Asks:
        return self.asks.union(question for _, question in self.spots) if self.spots else self.asks

    def join(self, other: Need) -> Need:
        if self is NO_NEED and not other.spots:
            return other
        asks = self.asks | other.asks
        spots = frozenset(spot for spot in self.spots | other.spots if spot[1] not in asks)
        pooled = frozenset(c for c in self.pooled | other.pooled if self._pools_with(other, c))
        return Need(asks, spots, self.sized or other.sized, self.ordered or other.ordered, pooled)

    def _pools_with(self, other: Need, column: Column) -> bool:
        mine, theirs = self._footprint(column), other._footprint(column)
        return not (mine and theirs) or (mine == theirs and column in self.pooled & other.pooled)

    def _footprint(self, column: Column) -> set[tuple[int, Question]]:
        spots = {(n, q) for n, q in self.spots if q in column.questions}
        return spots.union((0, q) for q in self.asks & column.questions)

    def at(self, position: int, size: int) -> Asks:
        here = [q for n, q in self.spots if n in (position, position - size - 1)]
        return self.asks.union(here) if here else self.asks

    def unplaced(self) -> Need:
        """The need before cards change position in a way that is not followed exactly."""
        return Need(self.anywhere, frozenset(), self.sized, self.ordered, self._pooled_anywhere)

    def loosened(self) -> Need:
        """The need before some card may be taken out."""
        return Need(self.anywhere, frozenset(), self.sized, self.ordered)

    def under(self, count: int | None) -> Need:
        """The need before `count` cards are laid on top, or with None, any number of them."""
        if count is None:
            spots = {(m, q) for n, q in self.spots for m in (range(1, n + 1) if n > 0 else [n])}
            if len(spots) > _MOST_SPOTS:
                return self.unplaced()
            return self._replace(spots=frozenset(spots), pooled=self._pooled_anywhere)
        spots = {(n - count if n > 0 else n, q) for n, q in self.spots if not 0 < n <= count}
        return self._replace(spots=frozenset(spots))

    @property
    def _pooled_anywhere(self) -> frozenset[Column]:
        return self.pooled - {q.column for _, q in self.spots if isinstance(q, Contribution)}


NO_NEED = Need()
SIZE = Need(sized=True)


def in_order(asks: Asks) -> Need:
    return Need(asks, sized=True, ordered=bool(asks))


def in_any_order(asks: Asks) -> Need:
    return Need(asks, sized=True)


def at_spot(position: int, asks: Asks) -> Need:
    return Need(NOTHING, frozenset((position, question) for question in asks), True, bool(asks))


@dataclass
class Needs:
    """A variable that is missing from `variables` is never read again."""

    piles: dict[str, Need] = field(default_factory=dict)
    variables: dict[str, Asks] = field(default_factory=dict)

    def of(self, places: Iterable[str]) -> Need:
        need = NO_NEED
        for place in places:
            need = need.join(self.piles.get(place, NO_NEED))
        return need

    def add(self, places: Iterable[str], need: Need) -> None:
        for place in places:
            self.piles[place] = self.piles.get(place, NO_NEED).join(need)

    def change(self, places: Iterable[str], change: Callable[[Need], Need]) -> None:
        for place in places:
            if place in self.piles:
                self.piles[place] = change(self.piles[place])

    def ask(self, variable: str, asks: Asks) -> None:
        self.variables[variable] = self.variables.get(variable, NOTHING) | asks

    def copy(self) -> Needs:
        return Needs(dict(self.piles), dict(self.variables))

    def joined(self, other: Needs) -> Needs:
        """All that either needs. It goes through only what `self` has and `other` has not."""
        both = other.copy()
        for place, need in _changed(self.piles, other.piles):
            both.add([place], need)
        for variable, asks in _changed(self.variables, other.variables):
            both.ask(variable, asks)
        return both


def _changed(mine: dict[str, T], theirs: dict[str, T]) -> Iterator[tuple[str, T]]:
    # Long scripts have many names, and this keeps the loop over them out of Python.
    return compress(mine.items(), map(is_not, mine.values(), map(theirs.get, mine)))
