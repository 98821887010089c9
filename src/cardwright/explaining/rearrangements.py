"""Moves that are the same in every run, and so only send each position to another."""

from __future__ import annotations

from itertools import groupby
from typing import NamedTuple

from cardwright.explaining.example import Example
from cardwright.outline.outline import Outline
from cardwright.outline.steps import Step


class Rearrangement(NamedTuple):
    """The chief pile at the end, from its top: its `cards`, and where each lay before the `moves`.

    If it is a new pile, `filling` has the moves that made it.
    """

    moves: list[Step]
    filling: list[Step]
    cards: list[str]
    origins: list[int]


def rearrangement(outline: Outline, example: Example) -> Rearrangement | None:
    """From when the cards last lay in one pile, or if they end in one, first did."""
    lab, stories, pack = outline.lab, outline.stories, example.pack
    if outline.is_blank or not outline.explorer.is_a_proof:
        return None
    moves, end = [x.step for x in stories.points if stories.habits[x]], example.rows[-1][1].piles
    firsts = [next(xs) for _, xs in groupby(moves, lambda x: id(x.turns[0][0] if x.turns else x))]
    free = [n for n, step in enumerate(lab.steps) if step.is_free]

    def sources(step: Step) -> list[int]:
        """The piles that have cards before it, and do not keep them as they are."""
        piles = zip(example.before[step].piles, end, strict=False)
        return [n for n, (was, now) in enumerate(piles) if was and was != now]

    points = (x for x in stories.points if len({state.layout for state in x.states}) > 1)
    varied = [lab.steps.index(x.step) + 1 for x in points]
    later = (x for x in firsts if lab.steps.index(x) > max([*free, *varied], default=-1))
    if not (starts := [x for x in later if len(sources(x)) == 1]):
        return None
    is_parted = sum(map(bool, end)) > sum(map(bool, example.before[starts[0]].piles))
    moves = moves[moves.index(starts[-1] if is_parted or free else starts[0]) :]
    if not lab.looking.isdisjoint(moves):
        return None
    cards = example.before[moves[0]].piles[source := sources(moves[0])[0]]
    places = {pack.label(card): at for at, card in enumerate(cards, 1)}
    shares = [sum(pack.label(card) in places for card in pile) for pile in end]
    slot = max(range(len(end)), key=lambda n: (bool(shares[n]), n != source, shares[n]))
    filling = [x for x in moves if example.before[x].piles[slot] != example.after[x].piles[slot]]
    order = [card for card in end[slot] if pack.label(card) in places]
    faces, origins = [pack.possible(x)[0] for x in order], [places[pack.label(x)] for x in order]
    cards_called = [f"the {face}" for face in faces]
    if free:  # so only their kinds are the same in every run
        if not any(x.name == "colour" for x in outline.aspects):
            return None
        cards_called = [f"a {face.color} card" for face in faces]
    is_moved = order[2:] and origins != [*range(1, len(cards) + 1)]
    return (
        Rearrangement(moves, filling * (slot != source), cards_called, origins)
        if is_moved
        else None
    )
