"""From any order to any other by dealing into piles and picking them up, in the fewest passes.

The goal falls into stretches, each of which lies in order in the deck, though not side by side.
Number the stretches in base K. A pass with K piles sorts the cards by one digit and keeps their
order otherwise, so p passes can sort K^p stretches, and no more. Dealing one of the passes face
down reverses each pile, and then the stretches must lie backwards instead.
"""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, count, pairwise
from typing import NamedTuple, TypeVar

from cardwright.support.budget import budget

T = TypeVar("T")

_MOST_TRIES = 100_000


class Pass(NamedTuple):
    """The pile for each card in turn, from 1. Pile 1 is picked up to lie on top, and so on."""

    table: tuple[int, ...]
    face_up: bool  # then each pile is turned over, so that its first card is on top

    def done_to(self, cards: Sequence[T]) -> tuple[T, ...]:
        """
        >>> "".join(Pass((2, 1, 2, 1), True).done_to("abcd"))
        'bdac'
        """
        places = range(len(cards)) if self.face_up else reversed(range(len(cards)))
        return tuple(cards[place] for place in sorted(places, key=self.table.__getitem__))


class Dealing(NamedTuple):
    passes: list[Pass]
    ruled_out: int  # so many passes are too few. Only repeated faces can leave a doubt


def by_dealing(start: Sequence[Hashable], goal: Sequence[Hashable], piles: int) -> Dealing:
    """The orders must differ. It uses fewer piles than it may, if they will do as well."""
    ways = {True: _Matching(start, goal), False: _Matching(start[::-1], goal)}
    ruled_out = 0
    for passes in count(1):
        found = {up: matching.in_stretches(piles**passes) for up, matching in ways.items()}
        if plans := [
            _sorting(stretches, passes, up) for up, stretches in found.items() if stretches
        ]:
            return Dealing(min(plans, key=_trouble), ruled_out)
        if not any(matching.gave_up for matching in ways.values()):
            ruled_out = passes
    raise AssertionError


def _trouble(passes: list[Pass]) -> int:
    """Face down, a slip goes unnoticed, so that must save half the piles."""
    return max(passes[0].table) * (1 if passes[0].face_up else 2)


def _sorting(stretches: Sequence[int], passes: int, face_up: bool) -> list[Pass]:
    piles = next(piles for piles in count(1) if piles**passes > max(stretches))
    cards, made = stretches if face_up else stretches[::-1], []
    for digit in range(passes):
        table = tuple(stretch // piles**digit % piles + 1 for stretch in cards)
        made.append(Pass(table, face_up or digit > 0))
        cards = made[-1].done_to(cards)
    return made


class _Matching:
    """Which card of the deck shall go to each place of the goal. Repeated faces give a choice."""

    def __init__(self, deck: Sequence[Hashable], goal: Sequence[Hashable]) -> None:
        places: dict[Hashable, list[int]] = {}
        for place, face in enumerate(deck):
            places.setdefault(face, []).append(place)
        self._options = [places[face] for face in goal]
        self.gave_up = False
        # By the place used for each card of the goal: the fewest stretches that must still be
        # begun, even if a card could be used twice.
        self._to_come = [dict.fromkeys(self._options[-1], 0)]
        for options, following in reversed(list(pairwise(self._options))):
            budget.check(len(options))
            after = self._to_come[-1]
            nearest = {
                at: following[bisect_right(following, at) % len(following)] for at in options
            }
            self._to_come.append({at: after[to] + (to <= at) for at, to in nearest.items()})
        self._to_come.reverse()

    def in_stretches(self, most: int) -> list[int] | None:
        """The number of its stretch for each card of the deck, if `most` stretches will do."""
        chosen: dict[int, None] = {}
        untried = [self._choices(0, -1, most - 1, chosen)]
        self.gave_up = False
        for _ in range(_MOST_TRIES):
            budget.check(3)
            if choice := next(untried[-1], None):
                chosen[choice[0]] = None
                if len(chosen) == len(self._options):
                    numbers = accumulate(b < a for a, b in pairwise([-1, *chosen]))
                    return [int(number) for _, number in sorted(zip(chosen, numbers, strict=True))]
                untried.append(self._choices(len(chosen), *choice, chosen))
            elif chosen:
                untried.pop()
                chosen.popitem()
            else:
                return None
        self.gave_up = True
        return None

    def _choices(
        self, number: int, last: int, spare: int, chosen: dict[int, None]
    ) -> Iterator[tuple[int, int]]:
        """The next copies down the deck come first, each with the stretches then to spare."""
        options = self._options[number]
        below = bisect_right(options, last)
        for place in options[below:] + options[:below]:
            if place not in chosen and self._to_come[number][place] <= spare - (place < last):
                yield place, spare - (place < last)
