"""One end of the search for moves, over sets of states, which any move maps one to one.

Going forward, a node is every state that the runs may be in. Going back, it is every state from
which the moves to come will do. They meet where the first set lies within the second.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from cardwright.support.bidirectional import trail
from cardwright.support.budget import budget
from cardwright.support.memo import Memo

Node = tuple[tuple[int, ...], int]  # the states by their numbers; and a bit for each amount used
_SPARSE, _MOST_EACH_NODE = 64, 3


class Step(NamedTuple):
    to: Mapping[int, int]
    uses: int


class Reach:
    """Holds every node met so far. Its `rim` has the place of each that takes the most steps."""

    def __init__(self, states: Iterable[int], steps: Sequence[Step], all_used: int) -> None:
        self.rim: dict[Node, int] = {(tuple(sorted(states)), 0): 0}
        self._steps, self._all_used = steps, all_used
        self._seen = set(self.rim)
        self._came_from: list[list[int]] = []

    @property
    def cost(self) -> int:
        return len(self.rim) * (len(next(iter(self.rim), ((), 0))[0]) + 8)

    def grow(self) -> None:
        seen, rim = self._seen, {}
        steps = [(step.to.__getitem__, step.uses) for step in self._steps]
        for parent, (states, used) in enumerate(self.rim):
            budget.check(len(steps) * (1 + len(states) // 8))
            for place, (to, uses) in enumerate(steps, parent * len(steps)):
                if (child := (tuple(sorted(map(to, states))), used | uses)) not in seen:
                    seen.add(child)
                    rim[child] = place
        self._came_from.append(list(self.rim.values()))
        self.rim = rim

    def meetings(self, other: Reach) -> Iterator[tuple[list[int], list[int]]]:
        around = _within(list(other.rim), self._all_used)
        for mine in self.rim:
            for theirs in islice(around(mine), _MOST_EACH_NODE):
                yield self.trail(mine), other.trail(theirs)

    def trail(self, node: Node) -> list[int]:
        return trail(self.rim[node], self._came_from, len(self._steps))


def _within(nodes: Sequence[Node], all_used: int) -> Callable[[Node], Iterator[Node]]:
    """What gives those of the nodes that hold all of another, and use what it has not."""
    holding: dict[int, list[int]] = defaultdict(list)
    for number, (states, _) in enumerate(nodes):
        budget.check(1 + len(states) // 8)
        for state in states:
            holding[state].append(number)

    def as_bits(state: int) -> int:
        bits = bytearray(len(nodes) // 8 + 1)
        for number in holding[state]:
            bits[number >> 3] |= 1 << (number & 7)
        return int.from_bytes(bits, "little")

    bitsets = Memo(as_bits, 5_000)

    def around(node: Node) -> Iterator[Node]:
        states, used = node
        budget.check(2)
        rarest = min((holding.get(state, ()) for state in states), key=len)
        if len(rarest) <= _SPARSE:
            numbers: Iterable[int] = (n for n in rarest if set(states).issubset(nodes[n][0]))
        else:
            numbers = _ones(_common(map(bitsets.__getitem__, states)))
        return (nodes[n] for n in numbers if used | nodes[n][1] == all_used)

    return around


def _common(bitsets: Iterator[int]) -> int:
    common = next(bitsets)
    while common and (bits := next(bitsets, None)) is not None:
        common &= bits
    return common


def _ones(bits: int) -> Iterator[int]:
    while bits:
        budget.check(2)
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest
