"""A loop of any length: guesses at what it keeps, and the table at some unknown turn.

Each guess compares the table at a turn with the table when the loop began. The solver keeps those
that hold at the start and that one turn cannot break.
"""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator
from itertools import product
from typing import Any, NamedTuple

from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    Whole,
    all_of,
    any_of,
    between,
    implies,
    no,
    same,
    slot_of,
    tidy,
)
from cardwright.symbolic.ledger import Guess
from cardwright.symbolic.results import Invariant
from cardwright.symbolic.symbolic_table import Layout
from cardwright.table.values import Pile
from cardwright.vocabulary.places import Place, when

Kept = Iterator[tuple[tuple[Any, ...], Test]]  # the fields of an `Invariant`, and whether it holds


class Turn(NamedTuple):
    layout: Layout
    names: dict[str, Any]
    number: Number  # of turns taken


class Loop:
    def __init__(
        self, line: int, start: Turn, piles: list[Pile], changing: set[str], keeps_count: bool
    ) -> None:
        """Only these `piles` are stirred by the loop, and only these names are `changing`."""
        self.line, self.start, self.piles, self.changing = line, start, piles, changing
        self.ledger, self._keeps_count = start.layout.ledger, keeps_count
        self.more: list[Callable[[Turn], Kept]] = []  # further guesses about amounts
        self.counters = sorted(n for n in changing if isinstance(start.names.get(n), int | Whole))
        self._amounts: list[Pile | str] = [*piles, *self.counters]
        self.steps: dict[Pile | str, Number] = {}
        self._guesses: dict[tuple[Any, ...], Guess] = {}

    def at_turn(self, number: Number) -> Turn:
        """Any table at all, but for what is noted of the guesses as witnesses are asked about."""
        ledger, first = self.ledger, self.start.layout
        met: list[Number] = []
        places: list[Place] = []

        def place(card: Number) -> Place:
            was = first.place(card)
            now = Place(*(ledger.number(part) for part in ("pile", "position", "facing")))
            is_stirred = any_of(*(slot_of(was.pile) == pile.slot for pile in self.piles))
            lies = (
                all_of(slot_of(now.pile) == p.slot, between(1, now.position, layout.size(p)))
                for p in self.piles
            )
            facts = [
                any_of(*lies),
                between(0, now.face_up, 1),
                *self._trusted(self._of_one(was, now, layout, number)),
            ]
            for pile in self.piles if self._keeps_count else ():
                marks = layout.census().marks(card, slot_of(now.pile) == pile.slot)
                facts += map(operator.le, marks, layout.census().row(pile))
            for other, there in zip(met, places, strict=True):
                before = first.place(other)
                are_one = same(
                    card == other, all_of(now.pile == there.pile, now.position == there.position)
                )
                pair = [are_one, implies(card == other, now.face_up == there.face_up)]
                pair += self._trusted(self._of_two((was, before), (now, there), layout))
                is_too = any_of(*(slot_of(before.pile) == pile.slot for pile in self.piles))
                facts.append(implies(is_too, all_of(*pair)))
            ledger.note(implies(is_stirred, all_of(*facts)), layout.reached)
            met.append(card)
            places.append(now)
            return when(is_stirred, now, was)

        trading = self.piles if len(self.piles) > 1 else []
        layout = first.then({pile: ledger.number("size") for pile in trading}, place)
        ledger.note(all_of(*(layout.size(pile) >= 0 for pile in self.piles)))
        ledger.note(sum(map(layout.size, self.piles)) == sum(map(first.size, self.piles)))
        names = {n: None if n in self.changing else v for n, v in self.start.names.items()}
        return Turn(layout, names | {n: ledger.number("counter") for n in self.counters}, number)

    def learn_steps(self, before: Turn, after: Turn) -> None:
        """By how much a turn changes each size and counter, where that is plain to see."""
        for what in self._amounts:
            was, now = _amount(before, what), _amount(after, what)
            if now is not None and isinstance(step := tidy(now - was), int) and step:
                self.steps[what] = step

    def trust_amounts(self, turn: Turn) -> None:
        self.ledger.note(all_of(*self._trusted(self._of_amounts(turn))), turn.layout.reached)

    def check(self, turn: Turn, where: Test) -> None:
        """Notes how each guess could be false at this turn, for any two cards."""
        cards = [self.ledger.number("card") for _ in range(2)]
        was, now = ([t.layout.place(card) for card in cards] for t in (self.start, turn))
        kept = *self._of_amounts(turn), *self._of_one(was[0], now[0], turn.layout, turn.number)
        for name, holds in (*kept, *self._of_two(was, now, turn.layout)):
            self.guess(name, all_of(where, no(holds)))

    def guess(self, name: tuple[Any, ...], breach: Test) -> Test:
        """Whether it is trusted, which it is not if it can be breached."""
        (guess := self._guess(name)).breaches.append(breach)
        return guess.trusted

    def _guess(self, name: tuple[Any, ...]) -> Guess:
        if name not in self._guesses:
            self._guesses[name] = Guess(Invariant(self.line, *name), self.ledger.truth("trusted"))
            self.ledger.guesses.append(self._guesses[name])
        return self._guesses[name]

    def _trusted(self, kept: Kept) -> list[Test]:
        return [implies(self._guess(name).trusted, holds) for name, holds in kept]

    def _of_amounts(self, turn: Turn) -> Kept:
        for what in self._amounts:
            was, now = _amount(self.start, what), _amount(turn, what)
            kind, name = ("size", what.name) if isinstance(what, Pile) else ("counter", what)
            for step in {0, self.steps.get(what, 0)}:
                holds = False if now is None else now == was + step * turn.number
                yield (kind, (name,), step), holds
        for more in self.more:
            yield from more(turn)

    def _of_one(self, was: Place, now: Place, layout: Layout, turns: Number) -> Kept:
        for source, target in product(self.piles, repeat=2):
            if source not in self.start.layout.sizes:
                continue
            went = all_of(slot_of(was.pile) == source.slot, slot_of(now.pile) == target.slot)
            about = source.name, target.name
            yield ("faces as it did", about), implies(went, now.face_up == was.face_up)
            yield ("is turned over", about), implies(went, now.face_up != was.face_up)
            gone = self.start.layout.size(source) - layout.size(source)
            if source is not target:
                tests = {
                    "came from the top": was.position <= gone,
                    "is dealt in reverse": now.position == gone + 1 - was.position,
                }
            else:
                risen, size = was.position - now.position, layout.size(source)
                is_turned = now.face_up != was.face_up
                tests = {
                    "keeps its depth": risen == gone,
                    "keeps its parity": same(_parity(now), _parity(was)),
                    "rises one each turn": any_of(risen == turns, risen == turns - size),
                    "is turned in its turn": same(is_turned, was.position <= turns),
                }
            yield from (((kind, about), implies(went, test)) for kind, test in tests.items())

    def _of_two(self, was: Any, now: Any, layout: Layout) -> Kept:
        gap, old_gap = (a.position - b.position for a, b in (now, was))
        parity = same(same(*map(_parity, now)), same(*map(_parity, was)))
        for pile in self.piles:
            if pile in self.start.layout.sizes:
                stayed, size = (
                    all_of(*(p.pile == pile.slot for p in (*was, *now))),
                    layout.size(pile),
                )
                in_ring = any_of(*(gap == old_gap + turns * size for turns in (0, 1, -1)))
                yield ("keep their gap round the ring", (pile.name,)), implies(stayed, in_ring)
                yield ("keep their parity", (pile.name,)), implies(stayed, parity)


def _parity(place: Place) -> Test:
    """Bob Hummer's: position and facing together."""
    return same(place.position % 2 == 1, place.face_up == 1)


def _amount(turn: Turn, what: Pile | str) -> Number | None:
    amount = turn.layout.size(what) if isinstance(what, Pile) else turn.names.get(what)
    return amount if isinstance(amount, int | Whole) else None
