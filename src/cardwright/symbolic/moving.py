"""Carrying out a move on a layout, from what the move declares."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, cast

from cardwright.dealing.formulas import closed_form
from cardwright.dealing.rhythm import Rhythm
from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    Whole,
    all_of,
    any_of,
    between,
    implies,
    same,
    slot_of,
)
from cardwright.symbolic.ledger import Ledger
from cardwright.symbolic.results import Declined
from cardwright.symbolic.symbolic_table import Layout
from cardwright.table.table import Table
from cardwright.table.values import At, Pile
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.deals import DEAL
from cardwright.vocabulary.moves import Declared
from cardwright.vocabulary.operands import COUNT, LETTERS, RHYTHM, TARGETS
from cardwright.vocabulary.places import Between, Mixes, Place, when
from cardwright.vocabulary.traffic import Inserts, Lifts, Names, Pours


def moved(layout: Layout, declared: Declared, given: list[Any]) -> tuple[Layout, set[Pile]]:
    """The layout after a move whose piles are all known, and the piles that it stirs."""
    ledger, table = layout.ledger, cast("Table", layout)
    if RHYTHM in declared.kinds.values():
        return _dealt_in_pattern(layout, *given)
    ledger.need(all_of(*declared.fits(table, *given)))
    outcome = [_outcome(ledger, declared.offers(table, *given))] if declared.offers else []

    def sent(place: Place) -> Place:
        return declared.sends(table, place, *given, *outcome)

    ledger.offers += [(ledger.reached, n) for n in given if outcome and isinstance(n, Whole)]
    sizes = _sizes(layout, declared, given, outcome, sent)
    stirred = {*sizes, *_piles_in(given)}

    def place(card: Number) -> Place:
        result = before = layout.place(card)
        for test, pile in layout.piles_for(before.pile):
            if pile in stirred:
                result = when(test, sent(before._replace(pile=pile)), result)
        return result

    return layout.then(sizes, place), stirred


def _dealt_in_pattern(
    layout: Layout, rhythm: Rhythm, facing: Any, source: Pile, targets: Any, leaving: Number | None
) -> tuple[Layout, set[Pile]]:
    """As if the last card went to the bottom and the others anywhere, and they were then dealt."""
    ledger, size, left = layout.ledger, layout.size(source), 0 if leaving is None else leaving
    if not ((closed := closed_form(rhythm)) and isinstance(left, int) and left <= 1):
        raise Declined(
            "a dealing pattern that leaves several cards, or puts several under each round"
        )
    ledger.need(size >= left)
    ledger.doubt()
    (base, shift, starts, lead), laps, last = closed, ledger.number("laps"), ledger.number("last")
    power, reach = ledger.power(base, laps), size + shift
    for rest, start in enumerate(starts):
        is_first = any_of(laps == 0, start * power < base * reach)
        facts = laps >= 0, start * power >= reach, is_first
        fits = all_of(*facts, (base - 1) * last == base * size + shift - start * power)
        ledger.note(implies(all_of(size > lead, size % (base - 1) == rest), fits))
    ledger.note(implies(size <= lead, last == size))
    lands = _Mixing(ledger, size, None)
    ledger.note(implies(size > 0, lands(last) == size))

    def place(card: Number) -> Place:
        was = layout.place(card)
        return when(
            slot_of(was.pile) == source.slot, was._replace(position=lands(was.position)), was
        )

    return moved(layout.then({}, place), MOVES[DEAL], [size - left, facing, source, targets])


def _piles_in(value: Any) -> list[Pile]:
    if isinstance(value, list | tuple):
        return [pile for part in value for pile in _piles_in(part)]
    return [value] if isinstance(value, Pile) else [value.pile] if isinstance(value, At) else []


def _sizes(
    layout: Layout,
    declared: Declared,
    given: list[Any],
    outcome: list[Any],
    sent: Callable[[Place], Place],
) -> dict[Pile, Number]:
    """The new sizes. The run fails if there are too few cards, or a pile goes onto itself."""
    ledger, operands = layout.ledger, dict(zip(declared.kinds, given, strict=False))
    taken: dict[Pile, Number]
    match declared.traffic:
        case Lifts(source, target):
            counts = (operands[n] for n, kind in declared.kinds.items() if kind in (COUNT, LETTERS))
            taken = {operands[source]: next(iter([*counts, *outcome]))}
            may_return = False
        case Pours(sources, target):
            piles = _piles_in([operands[source] for source in sources])
            taken, may_return = (
                {p: layout.size(p) for p in piles},
                declared.kinds[target] is not TARGETS,
            )
            ledger.need(len(taken) == len(piles))
        case Inserts(thing, target):
            may_return = isinstance(what := operands[thing], At)
            taken = {what.pile: 1} if may_return else {what: layout.size(what)}
        case Names(source, holds=True):
            pile, held = operands[source], layout.stage.held
            return {pile: layout.size(pile) - 1, held: layout.size(held) + 1}
        case _:
            return {}
    targets = _piles_in(operands[target])
    ledger.need(bool(targets) and (may_return or taken.keys().isdisjoint(targets)))
    ledger.need(all_of(*(count <= layout.size(pile) for pile, count in taken.items())))
    sizes = {pile: layout.size(pile) - count for pile, count in taken.items()}
    if len(set(targets)) == 1:
        pile = targets[0]
        return sizes | {pile: layout.size(pile) - taken.get(pile, 0) + sum(taken.values())}
    # A pile grows by as much as its cards sink.
    return sizes | {
        p: layout.size(p) + sent(Place(p, 0, 0)).position for p in targets if p not in taken
    }


def _outcome(ledger: Ledger, offer: Between | Mixes) -> Any:
    if isinstance(offer, Between):
        return chosen(ledger, *offer)
    ledger.offers += [(ledger.reached, n) for n in (offer.size, offer.upper) if n is not None]
    if offer.is_loose:
        ledger.doubt()
    upper = offer.upper
    if offer.is_riffle and upper is None:
        ledger.note(between(0, upper := ledger.number("cut"), offer.size))
    return _Mixing(ledger, offer.size, upper)


def chosen(ledger: Ledger, least: Number, most: Number) -> Number:
    ledger.need(least <= most)
    ledger.offers.append((ledger.reached, most - least))
    ledger.note(between(least, number := ledger.number("choice"), most))
    ledger.extremes.append([implies(ledger.reached, number == end) for end in (least, most)])
    return number


class _Mixing:
    """Where each witness lands. Any places that agree with these facts can be filled out."""

    def __init__(self, ledger: Ledger, size: Number, upper: Number | None) -> None:
        self.ledger, self.size, self.upper, self.reached = ledger, size, upper, ledger.reached
        self._met: list[tuple[Number, Number, Test]] = []

    def __call__(self, rank: Number) -> Number:
        lands, is_card = self.ledger.number("lands"), between(1, rank, self.size)
        facts = [between(1, lands, self.size), self._may_land(rank, lands)]
        facts += [
            implies(is_other, self._agree(rank, lands, *other)) for *other, is_other in self._met
        ]
        self.ledger.note(implies(is_card, all_of(*facts)), self.reached)
        self._met.append((rank, lands, is_card))
        return lands

    def _passed(self, rank: Number, lands: Number) -> Number:
        """In a riffle, how many cards of the other packet end above this one."""
        return lands - when(rank <= self.upper, rank, rank - self.upper)

    def _may_land(self, rank: Number, lands: Number) -> Test:
        if self.upper is None:
            return True
        others = when(rank <= self.upper, self.size - self.upper, self.upper)
        return between(0, self._passed(rank, lands), others)

    def _agree(self, rank: Number, lands: Number, other: Number, other_lands: Number) -> Test:
        tests = [same(rank == other, lands == other_lands)]
        pairs = ((rank, lands), (other, other_lands))
        for (a, a_lands), (b, b_lands) in (pairs, pairs[::-1]) if self.upper is not None else ():
            x, y = self._passed(a, a_lands), self._passed(b, b_lands)
            are_apart = all_of(a <= self.upper, b > self.upper)
            in_step = all_of(
                implies(are_apart, same(x >= b - self.upper, y < a)), any_of(are_apart, x <= y)
            )
            tests.append(implies(a < b, in_step))
        return all_of(*tests)
