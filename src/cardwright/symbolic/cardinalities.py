"""Counting cards by kind, without knowing how many there are.

The cards fall into the regions of a Venn diagram: by where they came from, which pile they are in
and which of the counts they belong to. Each region has an unknown size, and a witness unless it is
empty. So whatever can be shown of one or two cards rules regions out, and the sizes must add up.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

import z3

from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    all_of,
    between,
    implies,
    key,
    no,
    same,
    slot_of,
)
from cardwright.symbolic.asking_z3 import Reasoner
from cardwright.symbolic.census import Kind
from cardwright.symbolic.face_table import Pack
from cardwright.symbolic.ledger import Ledger
from cardwright.symbolic.results import Declined
from cardwright.symbolic.symbolic_table import Layout
from cardwright.vocabulary.moves import Declared
from cardwright.vocabulary.places import least
from cardwright.vocabulary.traffic import Reorders

_MOST_REGIONS = 24


def piles_in(layout: Layout) -> list[Kind]:
    def lying_in(slot: int) -> Callable[[Number], Test]:
        return lambda card: slot_of(layout.place(card).pile) == slot

    return [Kind(lying_in(pile.slot), n, layout.reached) for pile, n in layout.sizes.items()]


def set_apart(before: Layout, after: Layout, declared: Declared, given: list[Any]) -> list[Kind]:
    """The piles whose size a move has changed, or the block on top that it has turned."""
    operands, traffic = dict(zip(declared.kinds, given, strict=False)), declared.traffic
    if isinstance(traffic, Reorders) and traffic.turns_some and "count" in operands:
        pile = operands[traffic.pile]
        count = least(operands["count"], after.size(pile))

        def is_in_block(card: Number) -> Test:
            place = after.place(card)
            return all_of(slot_of(place.pile) == pile.slot, place.position <= count)

        return [Kind(is_in_block, count, after.reached)]
    pairs = zip(after.sizes.items(), piles_in(after), strict=True)
    return [kind for (pile, size), kind in pairs if key(size) != key(before.size(pile))]


def by_origin(layout: Layout) -> list[Kind]:
    """The cards of each origin in each pile."""

    def both(pile: Kind, origin: Kind) -> Callable[[Number], Test]:
        return lambda card: all_of(pile.holds(card), origin.holds(card))

    census = layout.census()
    return [
        Kind(both(lying, origin), count, layout.reached)
        for pile, lying in zip(layout.sizes, piles_in(layout), strict=True)
        for origin, count in zip(census.origins, census.row(pile), strict=True)
    ]


def add_up(ledger: Ledger, reasoner: Reasoner, pack: Pack, kinds: list[Kind]) -> None:
    def sorts(card: Number) -> list[Test]:
        return [kind.holds(card) for kind in kinds]

    probe = ledger.number("probe")
    tests, regions = sorts(probe), []
    others: list[Test] = [between(1, probe, pack.size)]
    while (model := reasoner.example(*others)) is not None:
        region = [t if isinstance(t, bool) else z3.is_true(model.eval(t, True)) for t in tests]
        regions.append(region)
        others.append(no(all_of(*map(same, tests, region))))
        if len(regions) > _MOST_REGIONS:
            raise Declined("a count of so many kinds of card")
    sizes = [ledger.number("region") for _ in regions]
    for region, size in zip(regions, sizes, strict=True):
        card = ledger.number("card")
        is_in = all_of(between(1, card, pack.size), *map(same, sorts(card), region))
        ledger.note(all_of(size >= 0, implies(size > 0, is_in)), True)
    for number, kind in enumerate(kinds):
        total = sum(size for region, size in zip(regions, sizes, strict=True) if region[number])
        ledger.note(kind.size == total, kind.reached)
