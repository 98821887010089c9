"""Carrying out a move on a layout, from what the move declares."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from typing import Any, cast

from cardwright.dealing.formulas import Closed, closed_form
from cardwright.dealing.rhythm import Repeating, Rhythm
from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    Whole,
    all_of,
    any_of,
    between,
    either,
    implies,
    same,
    slot_of,
    tidy,
)
from cardwright.symbolic.census import Census
from cardwright.symbolic.ledger import Ledger
from cardwright.symbolic.results import Declined
from cardwright.symbolic.symbolic_table import Layout
from cardwright.table.table import Table
from cardwright.table.values import At, Pile
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.deals import DEAL
from cardwright.vocabulary.moves import Declared
from cardwright.vocabulary.operands import COUNT, LETTERS, RHYTHM, TARGETS
from cardwright.vocabulary.places import Between, Mixes, Place, least, when
from cardwright.vocabulary.traffic import Inserts, Lifts, Names, Pours

_FEW_CARDS, _MOST_MOVES = 4, 60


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

    sizes = {pile: layout.size(pile) for pile in stirred if len(stirred) > 1} | sizes
    falls = {pile: tidy(layout.size(pile) - size) for pile, size in sizes.items()}
    few = [(p, n) for p, n in falls.items() if isinstance(n, int) and 0 < n <= _FEW_CARDS]
    if not (few and isinstance(declared.traffic, Lifts | Inserts | Names)):
        return layout.then(sizes, place), stirred
    after: Layout = layout.then(sizes, place, lambda: _card_by_card(layout, after, *few[0]))
    return after, stirred


def _card_by_card(before: Layout, after: Layout, source: Pile, count: int) -> Census:
    """The census when just so many cards have left one pile, and no other has changed piles."""
    ledger, census = before.ledger, before.census()
    cards = [ledger.number("card") for _ in range(count)]
    ledger.note(all_of(*(a < b for a, b in pairwise(cards))), after.reached)
    for card in cards:
        was, now = (slot_of(layout.place(card).pile) for layout in (before, after))
        ledger.note(all_of(was == source.slot, now != source.slot), after.reached)
        ends = {pile: now == pile.slot for pile in after.sizes if pile is not source}
        census = census.having_moved(card, source, ends)
    return census


def _dealt_in_pattern(
    layout: Layout, rhythm: Rhythm, facing: Any, source: Pile, targets: Any, leaving: Number | None
) -> tuple[Layout, set[Pile]]:
    """As if the cards were put in the order of their deals, and then dealt.

    That order is known for those dealt in the first lap, and for the last if it has a closed form.
    """
    ledger, size, left = layout.ledger, layout.size(source), 0 if leaving is None else leaving
    if not (isinstance(rhythm, Repeating) and rhythm.lead.moves + rhythm.loop.moves <= _MOST_MOVES):
        raise Declined("a dealing pattern that does not soon repeat")
    ledger.need(between(0, left, size))
    ledger.doubt()
    lands, reached = _Mixing(ledger, size, None), ledger.reached
    if closed := closed_form(rhythm):
        is_last = lands(last_card(ledger, closed, size)) == size
        ledger.note(implies(all_of(size > 0, left <= 1), is_last))
    early = least(_deals_in(rhythm, size), size - left)

    def place(card: Number) -> Place:
        was = layout.place(card)
        turn, deal = lands(was.position), _deals_in(rhythm, was.position)
        is_early = all_of(deal > _deals_in(rhythm, was.position - 1), deal <= early)
        is_there = slot_of(was.pile) == source.slot
        ledger.note(
            implies(
                is_there, all_of(implies(is_early, turn == deal), any_of(is_early, turn > early))
            ),
            reached,
        )
        return when(is_there, was._replace(position=turn), was)

    return moved(layout.then({}, place), MOVES[DEAL], [size - left, facing, source, targets])


def _deals_in(rhythm: Repeating, moves: Number) -> Number:
    """How many of the first so many moves are deals."""

    def within(skips: Sequence[int], moves: Number) -> Number:
        return sum(either(moves >= end, 1, 0) for end in accumulate(skip + 1 for skip in skips))

    lead, loop = rhythm.lead, rhythm.loop
    later = either(moves > lead.moves, moves - lead.moves, 0)
    rounds = later // loop.moves * loop.deals
    return within(lead.skips, moves) + rounds + within(loop.skips, later % loop.moves)


def last_card(ledger: Ledger, closed: Closed, size: Number) -> Number:
    """Where the card that is dealt last starts."""
    (base, shift, starts, lead), laps, last = closed, ledger.number("laps"), ledger.number("last")
    power, reach = ledger.power(base, laps), size + shift
    for rest, start in enumerate(starts):
        is_first = any_of(laps == 0, start * power < base * reach)
        facts = laps >= 0, start * power >= reach, is_first
        fits = all_of(*facts, (base - 1) * last == base * size + shift - start * power)
        ledger.note(implies(all_of(size > lead, size % (base - 1) == rest), fits), True)
    ledger.note(implies(size <= lead, last == size), True)
    return last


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


def chosen(ledger: Ledger, low: Number, high: Number) -> Number:
    ledger.need(low <= high)
    ledger.offers.append((ledger.reached, high - low))
    ledger.note(between(low, number := ledger.number("choice"), high))
    ledger.extremes.append([implies(ledger.reached, number == end) for end in (low, high)])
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
