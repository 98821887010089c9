"""A search from both ends over sets of states, which any move maps one to one.

Going forward, a node is every state that the runs may be in. Going back, it is every state from
which the moves to come will do. They meet where the first set lies within the second.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from cardwright.support.budget import budget
from cardwright.support.memo import Memo

Node = tuple[tuple[int, ...], int]  # the states by their numbers; and a bit for each amount used
_SPARSE = 64


class Step(NamedTuple):
    to: Mapping[int, int]
    uses: int


class Side:
    """Holds every node met so far. Its `rim` is those that take just `depth` steps."""

    def __init__(self, states: Iterable[int], steps: Sequence[Step]) -> None:
        self.rim: list[Node] = [(tuple(sorted(states)), 0)]
        self.depth, self._steps = 0, steps
        self._came_from: dict[Node, tuple[Node, int] | None] = {self.rim[0]: None}

    @property
    def cost(self) -> int:
        """Of growing it."""
        return len(self.rim) * (len(self.rim[0][0]) + 8)

    def grow(self) -> None:
        came_from, rim = self._came_from, []
        steps = [
            (number, step.to.__getitem__, step.uses) for number, step in enumerate(self._steps)
        ]
        for node in self.rim:
            states, used = node
            budget.check(len(steps) * (1 + len(states) // 8))
            for number, to, uses in steps:
                if (child := (tuple(sorted(map(to, states))), used | uses)) not in came_from:
                    came_from[child] = node, number
                    rim.append(child)
        self.rim, self.depth = rim, self.depth + 1

    def trail(self, node: Node) -> list[int]:
        """The steps that led to it, the last first."""
        steps = []
        while back := self._came_from[node]:
            node, number = back
            steps.append(number)
        return steps


def within(nodes: Sequence[Node], all_used: int) -> Callable[[Node], Iterator[Node]]:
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
