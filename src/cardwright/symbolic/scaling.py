"""Guesses about a loop that multiplies or divides, for the bases whose powers have been met."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from cardwright.dealing.formulas import closed_form
from cardwright.dealing.notation import read_pattern
from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    all_of,
    any_of,
    between,
    either,
    implies,
    no,
    remainder,
    slot_of,
)
from cardwright.symbolic.invariants import Kept, Loop, Turn
from cardwright.symbolic.moving import last_card
from cardwright.symbolic.symbolic_table import Layout, OnTable, Witness
from cardwright.table.values import Pile
from cardwright.vocabulary.places import Place

_HIGHEST_BASE = 13


class Scaling:
    """The loop takes `count` turns in all."""

    def __init__(self, loop: Loop, count: Number, bases: Sequence[int]) -> None:
        self._loop, self._count, self._ledger = loop, count, loop.ledger
        self._bases = bases = [base for base in bases if base <= _HIGHEST_BASE]
        start = loop.start
        self._piles = [pile for pile in loop.piles if pile in start.layout.sizes and bases]
        self._survivors: dict[tuple[Pile, str], Witness] = {}
        self._cards = {
            name: card.number
            for name, card in start.names.items()
            if isinstance(card, OnTable) and name not in loop.changing and bases
        }

    def kept(self, turn: Turn) -> Kept:
        for pile in self._piles:
            yield from self._closing_in(pile, turn)
            yield from self._lap_by_lap(pile, turn)

    def _closing_in(self, pile: Pile, turn: Turn) -> Kept:
        """A distance that starts below a power is below one power less after each turn."""
        start = self._loop.start
        for name, (was_in, was) in self._distances(pile, start).items():
            is_in, now = self._distances(pile, turn)[name]
            yield ("keeps its distance", name), implies(was_in, all_of(is_in, now == was))
            for base in self._bases:
                whole, left = (
                    self._ledger.power(base, self._count - x.number) for x in (start, turn)
                )
                yield (
                    ("closes in", name, base),
                    implies(all_of(was_in, was < whole), all_of(is_in, now < left)),
                )
                yield (
                    ("stays out", name, base),
                    implies(all_of(was_in, was >= whole), all_of(is_in, now >= left)),
                )

    def _distances(self, pile: Pile, turn: Turn) -> dict[tuple[str, str], tuple[Test, Number]]:
        size = turn.layout.size(pile)
        found = {(pile.name, "size"): (True, size), (pile.name, "top to bottom"): (True, size - 1)}
        for name, card in self._cards.items():
            slot, position, _ = turn.layout.place(card)
            off = 2 * position - size - 1
            ends = {
                "top": position - 1,
                "bottom": size - position,
                "middle": either(off < 0, -off, off),
            }
            found |= {
                (pile.name, f"{name} to {end}"): (slot_of(slot) == pile.slot, n)
                for end, n in ends.items()
            }
        return found

    def _lap_by_lap(self, pile: Pile, turn: Turn) -> Kept:
        """If each turn is one round of a dealing pattern, the same card would be dealt last."""
        start, dealt = self._loop.start, -self._loop.steps.get(pile, 0)
        for unders in range(dealt + 1) if dealt + 1 in self._bases else ():
            text = "D" * unders + "U" + "D" * (dealt - unders)
            closed = closed_form(read_pattern(text))
            assert closed
            if (pile, text) not in self._survivors:
                first = last_card(self._ledger, closed, start.layout.size(pile))
                self._survivors[pile, text] = Witness(start.layout, pile, first)
            slot, position, _ = turn.layout.place(self._survivors[pile, text].number)
            now = last_card(self._ledger, closed, turn.layout.size(pile))
            is_there = all_of(slot_of(slot) == pile.slot, position == now)
            yield (
                ("would be dealt last", (pile.name, text)),
                implies(turn.layout.size(pile) > 0, is_there),
            )

    def multiplied(self, before: Turn, after: Turn, is_through: Test, last: Turn) -> Layout:
        """If each turn multiplies every place on a ring by the base, they all do by a power."""
        ledger, start, card = self._ledger, self._loop.start.layout, self._ledger.number("card")
        laws = []
        for pile, base, law in product(self._piles, self._bases, _LAWS):
            size, was, now = start.size(pile), before.layout.place(card), after.layout.place(card)
            is_kept = all_of(after.layout.size(pile) == size, slot_of(now.pile) == pile.slot)
            holds = all_of(is_kept, law.once(base, size, was.position, now.position))
            breach = all_of(is_through, slot_of(was.pile) == pile.slot, no(holds))
            name = "is divided" if law.divides else "is multiplied", (pile.name, law.ring), base
            laws.append(
                (self._loop.guess(name, breach), pile, ledger.power(base, self._count), law)
            )

        def place(card: Number) -> Place:
            was, now = start.place(card), last.layout.place(card)
            for is_trusted, pile, power, law in laws:
                at = law.often(power, self._count, start.size(pile), was.position, now.position)
                applies = all_of(is_trusted, slot_of(was.pile) == pile.slot)
                ledger.note(
                    implies(applies, all_of(slot_of(now.pile) == pile.slot, at)),
                    last.layout.reached,
                )
            return now

        return last.layout.then({}, place)


class _Law(NamedTuple):
    """Places count `from_one` or from 0, on a ring of `more` than the size.

    Each turn multiplies or `divides` them, and `mirrors` the ring or not.
    """

    from_one: bool
    more: int
    divides: bool
    mirrors: bool

    @property
    def ring(self) -> str:
        return f"from {self.from_one:d}, modulo size{self.more:+}" + ", mirrored" * self.mirrors

    def _ends(
        self, size: Number, was: Number, now: Number, is_mirrored: Test
    ) -> tuple[Number, ...]:
        """The size of the ring, a place on it, and that place multiplied."""
        ring, was, now = size + self.more, was - 1 + self.from_one, now - 1 + self.from_one
        now = either(is_mirrored, ring - now, now)
        return (ring, now, was) if self.divides else (ring, was, now)

    def once(self, base: int, size: Number, was: Number, now: Number) -> Test:
        ring, place, multiple = self._ends(size, was, now, self.mirrors)
        is_inside = all_of(*(between(1, x, ring - 1) for x in (place, multiple)))
        fits = any_of(*(multiple == base * place - laps * ring for laps in range(base)))
        return all_of(fits, any_of(is_inside, multiple == place))

    def often(self, power: Number, turns: Number, size: Number, was: Number, now: Number) -> Test:
        """What follows without multiplying two unknowns."""
        ring, place, multiple = self._ends(size, was, now, all_of(self.mirrors, turns % 2 == 1))
        factor, is_inside = remainder(power, either(ring > 0, ring, 1)), between(1, place, ring - 1)
        return all_of(
            implies(any_of(no(is_inside), factor == 1), multiple == place),
            implies(all_of(is_inside, factor == ring - 1), multiple == ring - place),
            implies(all_of(is_inside, place == 1), multiple == factor),
        )


_RINGS = (False, -1), (False, 0), (True, 0), (True, 1)
_LAWS = [_Law(*ring, *how) for ring in _RINGS for how in product((False, True), repeat=2)]
