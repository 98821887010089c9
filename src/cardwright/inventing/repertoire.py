"""The moves that may fill a gap. Each is written in, and done by, lines of the language."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from cardwright.engine.program import Play, Program
from cardwright.language.script import read
from cardwright.support.budget import budget
from cardwright.table.values import Impossible

Effect = tuple[int, ...]  # for each place, where its card was; plus the size, if it has turned over

LONGEST_COUNT = 26  # where sizes vary, a count that goes round the packet is a move of its own
HEAP_NAMES = "first", "second", "third", "fourth", "fifth"
_HEAPS = [f"{word}{{suffix}}" for word in HEAP_NAMES]
_PATTERNS = "UD", "DU", "UUD", "DUU", "UDD", "DDU"


class Sleight(NamedTuple):
    """`effort` is roughly in seconds, with so much more `for_each` card that it counts."""

    kind: str
    text: str
    effort: float
    for_each: float = 0


def _dealings() -> Iterator[Sleight]:
    for count in range(2, len(_HEAPS) + 1):
        heaps = _HEAPS[:count]
        for order in heaps, heaps[::-1]:
            text = f"deal all from {{pile}} to {', '.join(heaps)}\n"
            text += f"gather {', '.join(order)} to {{pile}}"
            yield Sleight("deal", text, 6 + count)
    for pattern in _PATTERNS:
        text = f'deal pattern "{pattern}" from {{pile}} to {_HEAPS[0]}\nput {_HEAPS[0]} on {{pile}}'
        yield Sleight("pattern", text, 6 + 2 * len(pattern))


SLEIGHTS = (
    Sleight("cut", "duck {n} in {pile}", 1, 0.5),
    Sleight("cut", "cut {pile} at {n}", 3, 0.01),
    Sleight("cut", "bring {n} in {pile}", 1.2, 0.6),
    Sleight("run", "run {n} in {pile}", 3, 0.5),
    Sleight("run", "run {n} under {pile}", 3, 0.5),
    Sleight("run", "reverse {pile}", 5),
    Sleight("turn", "turn over {n} of {pile}", 2, 0.3),
    Sleight("turn", "turn over {pile}", 2),
    Sleight("milk", "milk {pile}", 8),
    Sleight("monge", "monge {pile}", 8),
    *(Sleight("faro", f"{x}faro {{pile}} {y}", 14) for x in ("", "anti") for y in ("out", "in")),
    *_dealings(),
)


class Move(NamedTuple):
    """A sleight with its count: a number or, if it `uses` one, that of the gap's amounts."""

    sleight: Sleight
    number: int = 0
    uses: int | None = None

    @property
    def effort(self) -> float:
        return self.sleight.effort + self.sleight.for_each * (self.number or 5)

    def effect(self, size: int, amounts: Sequence[int]) -> Effect | None:
        """None if it cannot be done."""
        return _effect(self.sleight, size, self.number if self.uses is None else amounts[self.uses])

    def lines(self, pile: str, suffix: str, amounts: Sequence[str]) -> list[str]:
        count = self.number if self.uses is None else amounts[self.uses]
        return self.sleight.text.format(pile=pile, suffix=suffix, n=count).split("\n")


def repertoire(settings: Sequence[tuple[int, tuple[int, ...]]], has_faces_up: bool) -> list[Move]:
    """The moves that suit each of these sizes and amounts. Of those alike, only the easiest."""
    sizes, amounts = {size for size, _ in settings}, len(settings[0][1])
    most = max(*sizes, LONGEST_COUNT * (len(sizes) > 1))
    moves = []
    for sleight in (x for x in SLEIGHTS if has_faces_up or x.kind != "turn"):
        moves += [Move(sleight, n) for n in (range(1, most + 1) if sleight.for_each else [0])]
        moves += [Move(sleight, uses=n) for n in range(amounts) if sleight.for_each]
    idle = tuple(tuple(range(size)) for size, _ in settings), None
    easiest: dict[object, Move | None] = {idle: None}
    for move in sorted(moves, key=lambda move: move.effort):
        effects = tuple(move.effect(*setting) for setting in settings)
        if None not in effects:
            easiest.setdefault((effects, move.uses), move)
    return list(filter(None, easiest.values()))


@lru_cache(maxsize=50_000)
def _effect(sleight: Sleight, size: int, count: int) -> Effect | None:
    budget.check(size)
    program = _program(sleight)
    program.stage.settings = {"cards": size, "n": count}
    play = Play(program, lambda fork: 0)
    try:
        play.to_the_end()
    except Impossible:
        return None
    table = play.table
    cards = table.cards_of(table.stage.pile("p"))
    return tuple((table.face(x).number or 0) - 1 + size * table.is_face_up(x) for x in cards)


@cache
def _program(sleight: Sleight) -> Program:
    start = "find cards from [1]\nfind n from [1]\npile p = 1..cards\n"
    return Program.as_written(
        read(start + sleight.text.format(pile="p", suffix="", n="n"), ""), settings={}
    )
