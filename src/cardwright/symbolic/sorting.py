"""A pile in sorted order, which is the sorted pack with the other cards taken out."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from itertools import permutations
from typing import Any

from cardwright.symbolic.arithmetic import Number, Test, all_of, between, either, implies, slot_of
from cardwright.symbolic.face_table import Pack
from cardwright.symbolic.results import Declined
from cardwright.symbolic.symbolic_table import Layout
from cardwright.symbolic.symbolic_values import item_of
from cardwright.table.values import Pile
from cardwright.vocabulary.places import Place, when

Sort = Callable[[tuple[Any, ...]], Sequence[Any]]


def sorted_out(pack: Pack, layout: Layout, pile: Pile, sort: Sort) -> Layout:
    """Two witnesses lie as they do in the sorted pack, and no further apart."""
    ledger, reached, rank_of = layout.ledger, layout.reached, _ranks(pack, sort)
    ends = (0, 0), (pack.size + 1, layout.size(pile) + 1)
    met: list[tuple[tuple[Number, Number], Test]] = [(end, True) for end in ends]
    ledger.doubt()

    def place(card: Number) -> Place:
        was, this = layout.place(card), (rank_of(card), ledger.number("lands"))
        is_sorted = slot_of(was.pile) == pile.slot
        for other, is_too in met:
            for (a, a_lands), (b, b_lands) in permutations([this, other]):
                in_step = between(either(a < b, 1, 0), b_lands - a_lands, b - a)
                ledger.note(implies(all_of(is_sorted, is_too, a <= b), in_step), reached)
        met.append((this, is_sorted))
        return when(is_sorted, was._replace(position=this[1]), was)

    return layout.then({}, place)


def _ranks(pack: Pack, sort: Sort) -> Callable[[Number], Number]:
    """Where each card, by its number, comes in the sorted pack."""
    if pack.may_have_twins:
        raise Declined("sorting cards that may be alike")
    if pack.faces is None:  # they are one range of numbers
        rises, last = pack.face(1).value < pack.face(2).value, pack.size
        return lambda card: either(rises, card, last + 1 - card)
    order = sort(tuple(pack.faces))
    ranks = [order.index(face) + 1 for face in pack.faces]
    return lambda card: item_of(ranks, card)
