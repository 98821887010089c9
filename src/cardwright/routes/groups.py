"""How many orders some moves can reach together, and what none of them can change."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import factorial
from typing import Any, Literal, NamedTuple


class Effect(NamedTuple):
    """Where the card at each place goes, from 0; and the places whose cards are turned over."""

    goes: Sequence[int]
    turned: frozenset[int]


class Kept(NamedTuple):
    """Cards stay within each of the `places` ("apart"), or go from one to another as a block."""

    kind: Literal["apart", "mirror", "blocks", "ring", "even"]
    places: tuple[tuple[int, ...], ...] = ()


def group_of(effects: Sequence[Effect]) -> tuple[int, tuple[Kept, ...]]:
    from sympy.combinatorics import Permutation, PermutationGroup

    size = len(effects[0].goes)
    group = PermutationGroup([Permutation(list(effect.goes)) for effect in effects])
    kept = tuple(_kept(group, effects))
    if any(effect.turned for effect in effects):  # a place for each side of each card
        sides = (
            [2 * goes[n] + (side ^ (n in turned)) for n in range(size) for side in (0, 1)]
            for goes, turned in effects
        )
        return int(PermutationGroup([*map(Permutation, sides)]).order()), kept
    # This test is by luck, but its yes is certain, and it spares the longest calculation.
    if size > 8 and group.is_alt_sym():
        return factorial(size) // (1 + (Kept("even") in kept)), kept
    return int(group.order()), kept


def _kept(group: Any, effects: Sequence[Effect]) -> Iterator[Kept]:
    size, moves = group.degree, [effect.goes for effect in effects]
    if len(orbits := group.orbits()) > 1:
        yield Kept("apart", _numbered(orbits))
    if size > 2 and all(goes[n] + goes[-1 - n] == size - 1 for goes in moves for n in range(size)):
        yield Kept("mirror")
    elif len(orbits) == 1 and size > 3:
        systems = (group.minimal_block([0, other]) for other in range(1, size))
        if len(set(finest := max(systems, key=lambda x: len(set(x))))) > 1:
            yield Kept(
                "blocks", _numbered([n for n in range(size) if finest[n] == x] for x in set(finest))
            )
    if size > 3 and all(
        (goes[n] - goes[n - 1]) % size in (1, size - 1) for goes in moves for n in range(size)
    ):
        yield Kept("ring")
    if size > 1 and all(move.is_even for move in group.generators):
        yield Kept("even")


def _numbered(sets: Any) -> tuple[tuple[int, ...], ...]:
    return tuple(sorted(tuple(sorted(place + 1 for place in places)) for places in sets))
