"""The odds of a term, found by going through the cards kind by kind, as icepool does.

Slots that every fold treats alike are one *hand*, and all that matters is how many of each kind
each hand gets. A state holds the folds' totals so far. Its weight is a polynomial in the hands'
sizes, packed into one integer, so that a step is a single multiplication.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from fractions import Fraction
from math import comb, log2, prod
from typing import Any, NamedTuple, TypeAlias

from cardwright.lifted.schedule import Circuit, Registers, Schedule, monoid_of
from cardwright.lifted.terms import (
    Row,
    Slot,
    Source,
    Term,
)
from cardwright.support.budget import budget

Odds: TypeAlias = dict[Any, Fraction]

_MOST_BITS, _FEW_STATES = 400_000, 12


class Hand(NamedTuple):
    size: int
    rows: Sequence[tuple[Term, Row]]  # what each of its cards gives to each fold


class Kind(NamedTuple):
    item: int  # one of the source's domain
    copies: int


def copies_in(source: Source, by_cases: bool) -> Counter[Hashable]:
    if source.odds is None or by_cases:
        return Counter(source.items)
    wins = source.odds.numerator
    return Counter(dict(zip(source.domain, (wins, source.odds.denominator - wins), strict=True)))


def kinds_of(source: Source, rows: Sequence[Row], by_cases: bool) -> list[Kind]:
    """Items that no row tells apart are one kind. Those of one value come together."""
    copies, kinds = copies_in(source, by_cases), dict[Hashable, Kind]()
    columns = zip(*(row.values for row in rows), strict=True)
    for place, (item, column) in enumerate(zip(source.domain, columns, strict=True)):
        kind = kinds.get(column, Kind(place, 0))
        kinds[column] = Kind(kind.item, kind.copies + copies[item])
    return sorted(
        kinds.values(), key=lambda kind: getattr(source.domain[kind.item], "value", 0) or 0
    )


class ByKinds(Circuit):
    def __init__(self, root: Term) -> None:
        super().__init__(root)
        given: dict[Slot, list[tuple[Term, Row]]] = defaultdict(list)
        for term, leaves in self.leaves.items():
            for lookup in leaves:
                given[lookup.slot].append((term, lookup.row))
        self._places: dict[Source, dict[tuple[Any, ...], list[int]]] = defaultdict(dict)
        for (source, place), rows in given.items():
            self._places[source].setdefault(tuple(rows), []).append(place)
        self.hands = {
            source: [Hand(len(places), rows) for rows, places in alike.items()]
            for source, alike in self._places.items()
        }

    @property
    def is_practical(self) -> bool:
        if not self.has_whole_hands:
            return False
        return all(
            prod(2 * hand.size + 1 for hand in hands) * _digit_bits(len(source.items), hands)
            <= _MOST_BITS
            for source, hands in self.hands.items()
        )

    @property
    def lone_cards(self) -> int:
        """How many it must tell apart, and so remember one by one."""
        return sum(
            hand.size == 1
            for source, hands in self.hands.items()
            for hand in hands
            if source.odds is None
        )

    @property
    def lists_kept(self) -> int:
        """How many of its totals are lists, each of which multiplies the states."""
        return sum(monoid_of(term).unit == () for term in self.leaves)

    @property
    def has_whole_hands(self) -> bool:
        """Cards that are picked keep their order, so it matters which of them are read."""
        return all(
            sorted(places) in ([*range(source.taken)], [*range(source.taken, len(source.items))])
            for source, alike in self._places.items()
            if source.taken is not None
            for places in alike.values()
        )

    def odds(self, by_cases: bool) -> Odds:
        kinds = {
            source: kinds_of(
                source, list({row: 0 for hand in hands for _, row in hand.rows}), by_cases
            )
            for source, hands in self.hands.items()
        }
        gifts = {(x, kind): self._gifts(x, kind) for x, some in kinds.items() for kind in some}
        for source, some in kinds.items():
            # By value, or as the cards lay, which in a new deck is by suit.
            if (as_laid := sorted(some)) != some:
                kinds[source] = min(some, as_laid, key=lambda x: _open(gifts, source, x))
        schedule = Schedule(self, [gifts[x, kind] for x, some in kinds.items() for kind in some])
        states, whole = dict[Registers, int]({(): 1}), 1
        for source, hands in self.hands.items():
            cards = sum(kind.copies for kind in kinds[source])
            bits = _digit_bits(cards, hands) + whole.bit_length()
            shifts = [bits * prod(2 * x.size + 1 for x in hands[:n]) for n in range(len(hands))]
            mask = (1 << bits) - 1
            for hand, shift in zip(hands, shifts, strict=True):
                mask = sum(mask << shift * n for n in range(hand.size + 1))
            sizes, unread = [hand.size for hand in hands], cards - sum(hand.size for hand in hands)
            full = sum(map(int.__mul__, sizes, shifts))
            known: dict[Hashable, list[tuple[Registers, int]]] = {}
            for kind in kinds[source]:
                mask = mask >> full << full if kind is kinds[source][-1] else mask
                effect_of, advance = schedule.next_level()
                effects: dict[tuple[Any, ...], int] = defaultdict(int)
                given = tuple((monoid_of(x), *some) for x, some in gifts[source, kind].items())
                if (key := (kind.copies, given)) not in known:
                    known[key] = [
                        (_totals(given, counts), ways << sum(map(int.__mul__, counts, shifts)))
                        for counts, ways in _shares(kind.copies, sizes, unread)
                    ]
                for totals, ways in known[key]:
                    effects[effect_of(totals)] += ways
                factors = [(x, *_odd_part(ways)) for x, ways in effects.items()]
                states, before = defaultdict(int), states
                effort = len(effects) * (1 + mask.bit_length() // 3_000)
                for state, weight in before.items():
                    budget.check(effort)
                    for effect, ways, shift in factors:
                        if product := weight * ways << shift & mask:
                            states[advance(state + effect)] += product
                if len(states) > _FEW_STATES:
                    states = schedule.with_settled_joined(states)
            states = {state: weight >> full for state, weight in states.items()}
            whole = sum(states.values())
        return {state[0]: Fraction(ways, whole) for state, ways in states.items()}

    def _gifts(self, source: Source, kind: Kind) -> dict[Term, list[tuple[int, Any]]]:
        """For each term, what a card of this kind gives it in each hand."""
        gifts = defaultdict(list)
        for number, hand in enumerate(self.hands[source]):
            for term, row in hand.rows:
                if row.values[kind.item] != monoid_of(term).unit:
                    gifts[term].append((number, row.values[kind.item]))
        return gifts


def _open(gifts: Mapping[Any, Collection[Term]], source: Source, kinds: Sequence[Kind]) -> int:
    """For how many levels in all the totals are begun but not finished."""
    given = [(term, level) for level, kind in enumerate(kinds) for term in gifts[source, kind]]
    return sum(dict(given).values()) - sum(dict(reversed(given)).values())


def _totals(gifts: Sequence[tuple[Any, ...]], counts: Sequence[int]) -> Registers:
    """What each term is given, if the hands have so many cards of the kind."""
    totals = []
    for monoid, *some in gifts:
        total = monoid.unit
        for hand, value in some:
            total = monoid.anyhow[total, monoid.repeated(counts[hand], value)]
        totals.append(total)
    return tuple(totals)


def _odd_part(number: int) -> tuple[int, int]:
    """With its power of two, since shifting is far quicker than multiplying by many zeros."""
    shift = (number & -number).bit_length() - 1
    return number >> shift, shift


def _digit_bits(cards: int, hands: Sequence[Hand]) -> int:
    """Enough for the number of ways to fill the hands, even twice over."""
    dealt = 2 * sum(hand.size for hand in hands)
    return 2 + int(min(cards * log2(len(hands) + 1), dealt * log2(cards + 1)))


def _shares(
    copies: int, sizes: Sequence[int], unread: int
) -> Iterator[tuple[tuple[int, ...], int]]:
    """How many copies each hand may get, and in how many ways."""
    budget.check(3)
    if not sizes:
        yield from [((), 1)] * (copies <= unread)
        return
    for taken in range(min(copies, sizes[0]) + 1):
        for others, ways in _shares(copies - taken, sizes[1:], unread):
            yield (taken, *others), comb(copies, taken) * ways
