"""The odds of a term, found by going through the cards kind by kind, as icepool does.

Slots that every fold treats alike are one *hand*, and all that matters is how many of each kind
each hand gets. A state holds the folds' totals so far. Its weight is a polynomial in the hands'
sizes, packed into one integer, so that a step is a single multiplication.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from math import comb, log2, perm, prod
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

from cardwright.lifted.rooks import ways_by_hits
from cardwright.lifted.terms import (
    Fold,
    Gate,
    Lookup,
    Monoid,
    Poison,
    Row,
    Slot,
    Source,
    Term,
    below,
)
from cardwright.support.budget import budget
from cardwright.support.memo import Memo

Odds: TypeAlias = dict[Any, Fraction]

_MOST_BITS = 400_000
_ALONE = Monoid(lambda a, b: a, Poison(), None)  # for a card that is read by itself


class Hand(NamedTuple):
    size: int
    rows: Sequence[tuple[Term, Row]]  # what each of its cards gives to each fold


class Kind(NamedTuple):
    item: int  # one of the source's domain
    copies: int


class _Step(NamedTuple):
    """A look-up in a table, whose result goes in a new register."""

    table: Memo[tuple[Any, ...], Any]
    inputs: Sequence[Hashable]
    output: Hashable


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


class ByKinds:
    def __init__(self, root: Term) -> None:
        self.root, everything = root, below(root)
        self.terms = [term for term in everything if not isinstance(term, Lookup)]
        self.leaves: dict[Term, Sequence[Lookup]] = (
            {root: [root]} if isinstance(root, Lookup) else {}
        )
        for term in self.terms:
            assert isinstance(term, Gate | Fold)
            lookups = [part for part in term.operands if isinstance(part, Lookup)]
            self.leaves |= {term: lookups} if isinstance(term, Fold) else {x: [x] for x in lookups}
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
        if not all(map(self._has_whole_hands, self.hands)):
            return False
        return self._hit is not None or all(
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

    def _has_whole_hands(self, source: Source) -> bool:
        """Cards that are picked keep their order, so it matters which of them are read."""
        if source.taken is None:
            return True
        parts = list(range(source.taken)), list(range(source.taken, len(source.items)))
        return all(sorted(places) in parts for places in self._places[source].values())

    @property
    def _hit(self) -> tuple[Fold, Any] | None:
        """The only fold that reads cards, if each of many hands can give it just one same thing."""
        (fold, *others), ((source, hands), *more) = (
            [x for x in self.leaves if self.leaves[x]],
            self.hands.items(),
        )
        if (
            others
            or more
            or len(hands) < 3
            or not isinstance(fold, Fold)
            or source.taken is not None
        ):
            return None
        hits = {x for hand in hands for _, row in hand.rows for x in row.values} - {
            fold.monoid.unit
        }
        is_flat = len(fold.operands) == len(self.leaves[fold]) and not any(
            x.rows[1:] for x in hands
        )
        return (fold, hits.pop()) if len(hits) == 1 and is_flat else None

    def odds(self, by_cases: bool) -> Odds:
        if self._hit:
            return self._by_hits(*self._hit)
        kinds = {
            source: kinds_of(
                source, list({row: 0 for hand in hands for _, row in hand.rows}), by_cases
            )
            for source, hands in self.hands.items()
        }
        steps, states, whole = _Steps(self, kinds), dict[tuple[Any, ...], int]({(): 1}), 1
        for source, hands in self.hands.items():
            cards = sum(kind.copies for kind in kinds[source])
            bits = _digit_bits(cards, hands) + whole.bit_length()
            shifts = [bits * prod(2 * x.size + 1 for x in hands[:n]) for n in range(len(hands))]
            mask = (1 << bits) - 1
            for hand, shift in zip(hands, shifts, strict=True):
                mask = sum(mask << shift * n for n in range(hand.size + 1))
            sizes, unread = [hand.size for hand in hands], cards - sum(hand.size for hand in hands)
            full = sum(map(int.__mul__, sizes, shifts))
            for kind in kinds[source]:
                mask = mask >> full << full if kind is kinds[source][-1] else mask
                effect_of, advance = steps.at(source, kind)
                effects: dict[tuple[Any, ...], int] = defaultdict(int)
                for counts, ways in _shares(kind.copies, sizes, unread):
                    effects[effect_of(counts)] += ways << sum(map(int.__mul__, counts, shifts))
                factors = [(x, *_odd_part(ways)) for x, ways in effects.items()]
                states, before = defaultdict(int), states
                for state, weight in before.items():
                    budget.check(len(effects) * (1 + mask.bit_length() // 3_000))
                    for effect, ways, shift in factors:
                        if product := weight * ways << shift & mask:
                            states[advance(state + effect)] += product
            states = {state: weight >> full for state, weight in states.items()}
            whole = sum(states.values())
        return {state[0]: Fraction(ways, whole) for state, ways in states.items()}

    def _by_hits(self, fold: Fold, hit: Any) -> Odds:
        ((source, hands),) = self.hands.items()
        pool = Counter(map(source.domain.index, source.items))
        marked = [
            frozenset(item for item in pool if hand.rows[0][1].values[item] == hit)
            for hand in hands
            for _ in range(hand.size)
        ]
        odds: Odds = defaultdict(Fraction)
        for hits, ways in enumerate(ways_by_hits(marked, pool)):
            values: dict[Term, Any] = {}
            for term in self.terms if ways else ():
                if isinstance(term, Gate):
                    values[term] = term.table[tuple(values[part] for part in term.operands)]
                elif isinstance(term, Fold):
                    values[term] = term.rest
                    parts = (
                        [term.monoid.repeated(hits, hit)]
                        if term is fold
                        else map(values.get, term.operands)
                    )
                    for part in parts:
                        values[term] = term.monoid.anyhow[values[term], part]
            if ways:
                odds[values[self.root]] += Fraction(ways, perm(pool.total(), len(marked)))
        return odds


class _Steps:
    """Works out each term at the last kind that bears on it, and keeps it while it is needed."""

    def __init__(self, plan: ByKinds, kinds: dict[Source, list[Kind]]) -> None:
        self.plan, self.level, self.held = plan, -1, list[Hashable]()
        self.done_at: dict[Term, int] = defaultdict(int)
        self.gifts: dict[tuple[Source, Kind], dict[Term, list[tuple[int, Any]]]] = {}
        levels = ((source, kind) for source, some in kinds.items() for kind in some)
        for level, (source, kind) in enumerate(levels):
            gifts = self.gifts[source, kind] = defaultdict(list)
            for number, hand in enumerate(plan.hands[source]):
                for term, row in hand.rows:
                    if row.values[kind.item] != _monoid(term).unit:
                        gifts[term].append((number, row.values[kind.item]))
                        self.done_at[term] = level
        self.due: dict[int, list[Term]] = defaultdict(list)
        self.needed_until: dict[Hashable, float] = {plan.root: float("inf")}
        for term in dict.fromkeys(
            [*(x for x in plan.leaves if isinstance(x, Lookup)), *plan.terms]
        ):
            parts = self._inner(term)
            self.done_at[term] = max([self.done_at[term], *(self.done_at[x] for x in parts)])
            for part in parts if isinstance(term, Gate) else ():
                self.needed_until[part] = max(self.needed_until.get(part, 0), self.done_at[term])
            levels_ = {self.done_at[x] for x in parts} if isinstance(term, Fold) else set()
            levels_ |= {n for n, gifts in enumerate(self.gifts.values()) if term in gifts}
            for level in levels_ | {self.done_at[term]}:
                self.due[level].append(term)

    def _inner(self, term: Term) -> list[Term]:
        parts = getattr(term, "operands", ())
        return [x for x in parts if isinstance(term, Gate) or not isinstance(x, Lookup)]

    def at(self, source: Source, kind: Kind) -> tuple[Callable[..., Any], Callable[..., Any]]:
        """What the hands' shares of this kind come to, and what that makes of a state."""
        self.level += 1
        gifts, steps, fresh = self.gifts[source, kind], list[_Step](), count()
        where: dict[Hashable, Hashable] = {name: ("held", name) for name in self.held}
        old = set(where.values())
        for term in self.due[self.level]:
            is_done = self.done_at[term] == self.level
            if isinstance(term, Gate):
                table, runs = term.table, [[where[part] for part in term.operands]]
            else:
                table = _monoid(term).anyhow
                parts = [where[x] for x in self._inner(term) if self.done_at[x] == self.level]
                parts = sorted([*[("gift", term)] * (term in gifts), *parts], key=old.__contains__)
                parts += [where.pop(("so far", term))] if ("so far", term) in where else []
                parts += [("rest", term)] * (
                    is_done and isinstance(term, Fold) and term.rest != term.monoid.unit
                )
                result, runs = parts[0], [[None, part] for part in parts[1:]]
            for inputs in runs:
                inputs = [result if x is None else x for x in inputs]
                steps.append(_Step(table, inputs, result := next(fresh)))
                old |= {result} if old.intersection(inputs) else set()
            where[term if is_done else ("so far", term)] = result
        before = [("held", name) for name in self.held]
        self.held = [
            x for x in where if isinstance(x, tuple) or self.needed_until.get(x, 0) > self.level
        ]
        kept = [where[name] for name in self.held]
        late = [step for step in steps if step.output in old]
        used = [*(x for step in late for x in step.inputs), *kept]
        effect = [x for x in dict.fromkeys(used) if x not in old]
        rests = [x for x in self.due[self.level] if isinstance(x, Fold)]
        start = [*(("gift", term) for term in gifts), *(("rest", term) for term in rests)]
        early = _compiled(start, [step for step in steps if step.output not in old], effect)

        def effect_of(counts: Sequence[int]) -> Any:
            totals = []
            for term, some in gifts.items():
                total = (monoid := _monoid(term)).unit
                for hand, value in some:
                    total = monoid.anyhow[total, monoid.repeated(counts[hand], value)]
                totals.append(total)
            return early((*totals, *(term.rest for term in rests)))

        return effect_of, _compiled([*before, *effect], late, kept)


def _compiled(
    given: Sequence[Hashable], steps: Sequence[_Step], wanted: Sequence[Hashable]
) -> Callable[[tuple[Any, ...]], tuple[Any, ...]]:
    place = {name: n for n, name in enumerate([*given, *(step.output for step in steps)])}

    def picker(names: Sequence[Hashable]) -> Callable[[Any], Any]:
        places = [place[name] for name in names]
        return (
            itemgetter(*places)
            if places[1:]
            else partial(_at_most_one, slice(places[0], places[0] + 1) if places else slice(0))
        )

    lookups, pick = [(step.table, picker(step.inputs)) for step in steps], picker(wanted)

    def run(values: tuple[Any, ...]) -> Any:
        registers = list(values)
        for table, inputs in lookups:
            registers.append(table[inputs(registers)])
        return pick(registers)

    return run


def _at_most_one(place: slice, registers: list[Any]) -> tuple[Any, ...]:
    return tuple(registers[place])


def _monoid(term: Term) -> Monoid:
    return term.monoid if isinstance(term, Fold) else _ALONE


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
