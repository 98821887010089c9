"""How moves look when hands do them, as events for a table to play one after another.

A gesture is given `Hands` and then its move's operands. It only shows the way to a result that the
move has already settled. A move with no gesture is seen to happen all at once.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import cycle, groupby
from typing import Any, NamedTuple

from cardwright.table.values import Pile
from cardwright.vocabulary.operands import Rhythm, Sources, Targets

LEFT_HAND, RIGHT_HAND = "(left hand)", "(right hand)"


class Event(NamedTuple):
    """The cards with these ids leave wherever they lie, and go on top of a pile or under it."""

    cards: tuple[int, ...]
    pile: str
    under: bool


class Hands:
    def __init__(self, before: Mapping[str, list[int]], after: Mapping[str, list[int]]) -> None:
        self.piles = defaultdict(list, {name: cards[:] for name, cards in before.items()})
        self.after = defaultdict(list, after)
        self.events: list[Event] = []

    def put(self, cards: Sequence[int], pile: str, under: bool = False) -> None:
        if not (block := tuple(cards)):
            return
        moved = set(block)
        for lying in self.piles.values():
            lying[:] = [card for card in lying if card not in moved]
        at = len(self.piles[pile]) if under else 0
        self.piles[pile][at:at] = block
        self.events.append(Event(block, pile, under))

    def duck(self, pile: str, count: int) -> None:
        """Of many laps, which all look alike, one is shown."""
        size = len(self.piles[pile])
        for _ in range(min(count, size + count % size) if size > 1 else 0):
            self.put(self.piles[pile][:1], pile, under=True)

    def drop(self, order: Sequence[int], pile: str) -> None:
        """From the bottom up. Cards that lay together fall together."""
        was = {c: (name, i) for name, cards in self.piles.items() for i, c in enumerate(cards)}
        clumps = groupby(enumerate(order), lambda one: (was[one[1]][0], was[one[1]][1] - one[0]))
        for clump in reversed([[card for _, card in clump] for _, clump in clumps]):
            self.put(clump, pile)


def _deal(hands: Hands, source: Pile, targets: Targets, at: int, rhythm: Rhythm = None) -> None:
    cards, skips = hands.piles[source.name], rhythm and rhythm.skips()
    turns = cycle(targets)
    while len(cards) > len(hands.after[source.name]):
        hands.duck(source.name, next(skips) if skips else 0)
        hands.put([cards[at]], next(turns)[0].name)


def dealt(hands: Hands, *operands: Any) -> None:
    _deal(hands, operands[-2], operands[-1], 0)


def dealt_from_bottom(hands: Hands, *operands: Any) -> None:
    _deal(hands, operands[-2], operands[-1], -1)


def dealt_in_pattern(
    hands: Hands, rhythm: Rhythm, facing: object, source: Pile, targets: Targets, leaving: object
) -> None:
    _deal(hands, source, targets, 0, rhythm)


def ducked(hands: Hands, count: int, pile: Pile) -> None:
    hands.duck(pile.name, count)


def brought(hands: Hands, count: int, pile: Pile) -> None:
    cards = hands.piles[pile.name]
    for _ in range(min(count, len(cards) + count % len(cards)) if cards else 0):
        hands.put(cards[-1:], pile.name)


def cut(hands: Hands, pile: Pile, *count: int) -> None:
    cards = hands.piles[pile.name]
    block = cards[: cards.index(hands.after[pile.name][0])] if cards else []
    hands.put(block, RIGHT_HAND)
    hands.put(block, pile.name, under=True)


def run(hands: Hands, count: int, pile: Pile, under: bool = False) -> None:
    for card in hands.piles[pile.name][:count]:
        hands.put([card], RIGHT_HAND)
    hands.put(hands.piles[RIGHT_HAND], pile.name, under)


def run_under(hands: Hands, count: int, pile: Pile) -> None:
    run(hands, count, pile, under=True)


def drawn_off(hands: Hands, pile: Pile) -> None:
    hands.put(hands.piles[pile.name], RIGHT_HAND)
    hands.drop(hands.after[pile.name], pile.name)


def over_and_under(hands: Hands, pile: Pile) -> None:
    hands.put(hands.piles[pile.name], RIGHT_HAND)
    for turn, card in enumerate(hands.piles[RIGHT_HAND][:]):
        hands.put([card], pile.name, under=turn % 2 == 0)


def _first_rising(cards: list[int], order: list[int]) -> list[int]:
    """As many of the first cards as keep their order in the other."""
    rest = iter(order)
    return [card for card in cards if card in rest]


def woven(hands: Hands, pile: Pile) -> None:
    cards, order = hands.piles[pile.name], hands.after[pile.name]
    hands.put(_first_rising(cards, order), LEFT_HAND)
    hands.put(cards, RIGHT_HAND)
    hands.drop(order, pile.name)


def woven_together(hands: Hands, left: Pile, right: Pile, target: Pile) -> None:
    hands.put(hands.piles[left.name], LEFT_HAND)
    hands.put(hands.piles[right.name], RIGHT_HAND)
    count = len(hands.piles[LEFT_HAND] + hands.piles[RIGHT_HAND])
    hands.drop(hands.after[target.name][:count], target.name)


def stripped_out(hands: Hands, pile: Pile) -> None:
    block = _first_rising(hands.after[pile.name], hands.piles[pile.name])
    hands.put(block, RIGHT_HAND)
    hands.put(block, pile.name)


def gathered(hands: Hands, piles: Sources, target: Pile, *placing: object) -> None:
    order, own = hands.after[target.name], hands.piles[target.name]
    start = order.index(own[0]) if own else len(order)
    below = set(order[start + len(own) :])
    hands.drop(order[:start], target.name)
    blocks = [hands.piles[pile.name] for pile in piles if below & set(hands.piles[pile.name])]
    for block in sorted((b[:] for b in blocks), key=lambda block: order.index(block[0])):
        hands.put(block, target.name, under=True)
