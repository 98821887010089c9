"""A *world* stands for all the runs in which the cards have moved alike."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, NamedTuple

from cardwright.core import syntax as s
from cardwright.lifted.evaluator import Evaluator
from cardwright.lifted.lists import Listed
from cardwright.lifted.term_builder import Terms
from cardwright.lifted.terms import MISTAKE, Lifted, Source, Term
from cardwright.table.table import Table
from cardwright.table.values import FALSE, TRUE, At, Named, Pile

_SHORT = 4


class Given(NamedTuple):
    """One of so many `ways` in which runs have parted. A free choice has no `test`."""

    test: Lifted
    way: int
    ways: int


class Sight(NamedTuple):
    """What is observed: the `parts` of a list, or one value."""

    parts: tuple[Lifted, ...]
    is_a_list: bool


class Divination(NamedTuple):
    claim: s.Claim
    sights: tuple[Sight, ...]
    secret: Lifted


@dataclass
class World:
    """Its runs have so many `cases`, and this `share` of the probability, before what is `given`.

    Terms say whether its claims hold, whether it `counts`, and whether nothing else has ended it.
    """

    table: Table
    sources: tuple[Source, ...] = ()
    given: tuple[Given, ...] = ()
    known: dict[Term, Any] = field(default_factory=dict)
    flipped: dict[int, Lifted] = field(default_factory=dict)
    choices: int = 0
    cases: int = 1
    share: Fraction = Fraction(1)
    holds: Lifted = TRUE
    counts: Lifted = TRUE
    is_sound: Lifted = TRUE
    is_stuck: bool = False  # at a move that is impossible
    observed: tuple[Sight, ...] = ()
    divinations: tuple[Divination, ...] = ()

    def copy(self, **changes: Any) -> World:
        return replace(self, table=self.table.copy(), **changes)

    def evaluator(self, terms: Terms) -> Evaluator:
        return Evaluator(terms, self.table.copy(), self.sources, self.known, self.flipped)


class Joiner:
    """Makes one world of those that parted at a test. With `reports`, nothing else is kept."""

    def __init__(self, terms: Terms, reports: Sequence[int], is_the_end: bool = False) -> None:
        self.terms, self.reports, self.is_the_end = terms, reports, is_the_end
        self._unfaced: dict[str, Hashable] = {}  # each pile, but for which way up its cards lie

    def joined(self, worlds: Sequence[World], depth: int = 0) -> list[World]:
        if len(worlds) < 2:
            return list(worlds)
        ways: dict[int, list[World]] = {}
        for world in worlds:
            ways.setdefault(world.given[depth].way, []).append(world)
        parts = [one for way in sorted(ways) for one in self.joined(ways[way], depth + 1)]
        *others, whole = parts
        test, _, count = whole.given[depth]
        is_whole = len(parts) == count and all(len(one.given) == depth + 1 for one in parts)
        if test is None or not is_whole or len({self._likeness(one) for one in parts}) > 1:
            return parts
        for world in reversed(others):
            whole = self._either(world.given[depth].test, world, whole)
        return [replace(whole, given=whole.given[:depth])]

    def _likeness(self, world: World) -> Hashable:
        table = world.table
        if self.is_the_end:
            return world.sources, world.cases, world.divinations
        meaning = table.stage.legend.meaning
        for cards in {*table.piles} - self._unfaced.keys():
            self._unfaced[cards] = tuple((meaning[x].tag, meaning[x].face) for x in cards)
        story = world.sources, world.choices, world.cases, world.observed
        return story, *map(self._unfaced.__getitem__, table.piles), *map(_outline, table.values)

    def _either(self, test: Lifted, one: World, other: World) -> World:
        when, both = self.terms.when, other.copy()
        yes, no = one.evaluator(self.terms), other.evaluator(self.terms)
        for slot, (a, b) in enumerate(zip(one.table.values, other.table.values, strict=True)):
            if a is not b and a != b and (slot in self.reports or not self.is_the_end):
                unset = None if slot in self.reports else MISTAKE
                a, b = (unset if x is None else x for x in (a, b))  # type: ignore[assignment]
                both.table.values[slot] = when(test, yes.single(a), no.single(b))
        both.known = {term: x for term, x in one.known.items() if other.known.get(term) == x}
        both.flipped = {} if self.is_the_end else self._flipped(test, one, other)
        both.holds, both.counts = (
            when(test, one.holds, other.holds),
            when(test, one.counts, other.counts),
        )
        both.is_sound = when(test, one.is_sound, other.is_sound)
        return both

    def _flipped(self, test: Lifted, one: World, other: World) -> dict[int, Lifted]:
        mine, theirs = ("".join(world.table.piles) for world in (one, other))
        meaning, terms = one.table.stage.legend.meaning, self.terms
        turned = {meaning[a].tag or 0 for a, b in zip(mine, theirs, strict=True) if a != b}
        flipped = {}
        for tag in turned.union(one.flipped, other.flipped):
            a, b = one.flipped.get(tag, FALSE), other.flipped.get(tag, FALSE)
            flipped[tag] = (
                a
                if a is b and tag not in turned
                else terms.when(test, terms.negated(a) if tag in turned else a, b)
            )
        return flipped


def _outline(value: object) -> Hashable:
    """Piles, and lists with cards from the table in them, cannot be chosen between."""
    items = [x for _, x in value.entries] if isinstance(value, Listed) else value
    if not isinstance(items, tuple | list):
        return value if isinstance(value, Pile) else None
    is_flat = not any(isinstance(x, At | Named | Pile | tuple | Listed) for x in items)
    return None if is_flat and len(items) <= _SHORT else value
