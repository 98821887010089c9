"""Putting first the moves that would fool best, and leaving out those that are padded."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from cardwright.inventing.workspace import Workspace
from cardwright.support.budget import budget

_MOST_CANCELLING = 4


class Filling(NamedTuple):
    """The moves for one gap, and the states that come to it."""

    space: Workspace
    start: Sequence[int]
    steps: Sequence[int]

    def along(self) -> list[Sequence[int]]:
        """Each run's state before every step, and at the end."""
        states = [self.start]
        for step in self.steps:
            states.append([*map(self.space.steps[step].to.__getitem__, states[-1])])
        return states


Way = tuple[Filling, ...]


def best_first(ways: Sequence[Way]) -> Iterator[Way]:
    scores = {n: score for n, way in enumerate(ways) if (score := _bafflement(way))}
    return _varied([ways[n] for n in sorted(scores, key=scores.__getitem__, reverse=True)])


def _bafflement(way: Way) -> tuple[float, ...] | None:
    """The most places that the cards can be in at once; how much choices move them; and ease.

    It is None if an amount makes no difference to the cards that matter.
    """
    spread, freedom, moves = 1, 0, []
    for number, filling in enumerate(way):
        space, along = filling.space, filling.along()
        budget.check(len(along) * len(filling.start))
        places = [[*map(space.places, states)] for states in along]
        spread = max(spread, *(len(set(x)) for x in places))
        freedom += len(set(along[0])) if number else 0
        own = [space.moves[step] for step in filling.steps]
        for at, move in enumerate(own):
            if move.uses is not None:
                if not (outcomes := _outcomes(space, filling.steps[at], along[at])):
                    return None
                freedom += outcomes
        moves += own
    return spread, freedom, -len(moves), -sum(move.effort for move in moves)


def _outcomes(space: Workspace, step: int, before: Sequence[int]) -> int:
    """In how many ways the amounts could change one pile, at most."""
    alike = {(len(x.pack), x.amounts): n for n, x in enumerate(space.contexts)}
    piles = {space.states[state][1] for state in before}
    budget.check(len(piles) * len(alike))
    return max(
        len(
            {space.moved(step, n, cards) for (size, _), n in alike.items() if size == len(cards)}
            - {cards}
        )
        for cards in piles
    )


def _is_padded(filling: Filling) -> bool:
    """Whether some moves cancel or are not needed, or two side by side do the work of one."""
    steps, end = filling.steps, set(filling.along()[-1])
    plain = {n for n, move in enumerate(filling.space.moves) if move.uses is None}
    enough = set(filling.space.goal or end)

    def ends_in(states: set[int], others: list[int]) -> bool:
        budget.check(len(end))
        return states.issuperset(filling._replace(steps=others).along()[-1])

    for how_many in range(1, min(len(steps), _MOST_CANCELLING) + 1):
        for gone in combinations(range(len(steps)), how_many):
            is_free = not plain.issuperset(steps[n] for n in gone)
            if ends_in(
                end if is_free else enough, [x for n, x in enumerate(steps) if n not in gone]
            ):
                return True
    pairs = (n for n in range(len(steps) - 1) if plain.issuperset(steps[n : n + 2]))
    return any(ends_in(end, [*steps[:n], one, *steps[n + 2 :]]) for n in pairs for one in plain)


def _varied(ranked: list[Way]) -> Iterator[Way]:
    """The best of each kind comes before the second best of any."""
    seen: set[frozenset[str]] = set()
    later = []
    for way in ranked:
        kind = frozenset(x.space.moves[step].sleight.kind for x in way for step in x.steps)
        if kind in seen:
            later.append(way)
        elif not any(map(_is_padded, way)):
            seen.add(kind)
            yield way
    yield from (way for way in later if not any(map(_is_padded, way)))
