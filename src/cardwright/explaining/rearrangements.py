"""Moves that are the same in every run, and so only send each position to another."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from cardwright.cards.card import Card
from cardwright.explaining.example import Example
from cardwright.outline.outline import Outline
from cardwright.outline.steps import Step


class Rearrangement(NamedTuple):
    """The chief pile at the end, from its top: its `cards`, and where each lay before the `moves`.

    If it is a new pile, `filling` has the moves that made it.
    """

    moves: list[Step]
    filling: list[Step]
    cards: list[Card]
    origins: list[int]


def rearrangement(outline: Outline, example: Example) -> Rearrangement | None:
    """From when the cards last lay in one pile, or if they end in one, first did."""
    lab, stories, pack = outline.lab, outline.stories, example.pack
    if any(step.is_free for step in lab.steps) or outline.is_blank or not outline.is_settled:
        return None
    moves, end = [x.step for x in stories.points if stories.habits[x]], example.rows[-1][1].piles
    firsts = [next(xs) for _, xs in groupby(moves, lambda x: id(x.turns[0][0] if x.turns else x))]
    if not (starts := [x for x in firsts if sum(map(bool, example.before[x].piles)) == 1]):
        return None
    moves = moves[moves.index(starts[-1] if sum(map(bool, end)) > 1 else starts[0]) :]
    if not lab.looking.isdisjoint(moves):
        return None
    ((source, cards),) = ((n, x) for n, x in enumerate(example.before[moves[0]].piles) if x)
    places = {pack.label(card): at for at, card in enumerate(cards, 1)}
    slot = max(range(len(end)), key=lambda n: (bool(end[n]), n != source, len(end[n])))
    filling = [x for x in moves if example.before[x].piles[slot] != example.after[x].piles[slot]]
    order = [card for card in end[slot] if pack.label(card) in places]
    faces, origins = [pack.possible(x)[0] for x in order], [places[pack.label(x)] for x in order]
    is_moved = order[2:] and origins != [*range(1, len(cards) + 1)]
    return Rearrangement(moves, filling * (slot != source), faces, origins) if is_moved else None
