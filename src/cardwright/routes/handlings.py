"""The steps that a route may take. Each is written in, and done by, moves of the language."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar

from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError, did_you_mean
from cardwright.support.wording import joined, shortened
from cardwright.table.stage import Stage
from cardwright.table.table import Table
from cardwright.vocabulary import MOVES

T = TypeVar("T")

USUAL = ("cut", "run", "weave", "faro")
KINDS = (*USUAL, "antifaro")

_MOST_IN_A_ROW = 8
_CUT_OFF = "cut {count} from {source} to {target}", {"source": "deck", "target": "packet"}
_WEAVE = "faro {left} with {right} to {target}"
_DECK = {"pile": "deck"}

# For each kind and way: the form of each move, and the piles that it is given.
_MOVES: dict[tuple[str, str], list[tuple[str, dict[str, str]]]] = {
    ("cut", ""): [("cut {pile} at {count}", _DECK)],
    ("run", "on top"): [("run {count} in {pile}", _DECK)],
    ("run", "under"): [("run {count} under {pile}", _DECK)],
    ("faro", "out"): [("faro {pile} out", _DECK)],
    ("faro", "in"): [("faro {pile} in", _DECK)],
    ("weave", "out"): [_CUT_OFF, (_WEAVE, {"left": "packet", "right": "deck", "target": "deck"})],
    ("weave", "in"): [_CUT_OFF, (_WEAVE, {"left": "deck", "right": "packet", "target": "deck"})],
    ("antifaro", "out"): [("antifaro {pile} out", _DECK)],
    ("antifaro", "in"): [("antifaro {pile} in", _DECK)],
}
_STAGE = Stage(["deck", "packet"])


class Handling(NamedTuple):
    """One step. Its `number` counts the cards, or the shuffles if it `is_repeated`."""

    kind: str
    way: str
    number: int

    @property
    def is_repeated(self) -> bool:
        return self.kind in ("faro", "antifaro")

    @property
    def effort(self) -> float:
        """Roughly in seconds, to choose between routes that are equally short."""
        if self.is_repeated:
            return 10 * self.number
        return {"cut": 3, "run": 3 + self.number / 2, "weave": 12}[self.kind]

    def lines(self) -> list[str]:
        """
        >>> Handling("faro", "out", 4).lines()
        ['repeat 4:', '    faro deck out']
        """
        lines = [form.format(count=self.number, **piles) for form, piles in _MOVES[self[:2]]]
        if self.is_repeated and self.number > 1:
            return [f"repeat {self.number}:", *(f"    {line}" for line in lines)]
        return lines

    def sources(self, size: int) -> list[int]:
        """For each position afterwards, counting from 0, where its card was before."""
        table, deck = Table.bare(_STAGE), _STAGE.pile("deck").slot
        table.piles[deck] = "".join(map(chr, range(size)))
        for form, piles in _MOVES[self[:2]] * (self.number if self.is_repeated else 1):
            given = {"count": self.number} | {key: _STAGE.pile(name) for key, name in piles.items()}
            MOVES[form].perform(table, *(given[operand] for operand in MOVES[form].kinds))
        return list(map(ord, table.piles[deck]))

    def done_to(self, cards: Sequence[T]) -> tuple[T, ...]:
        """
        >>> Handling("weave", "in", 2).done_to([1, 2, 3, 4, 5, 6])
        (3, 1, 4, 2, 5, 6)
        """
        return tuple(cards[source] for source in self.sources(len(cards)))


def kinds_in(moves: str | Iterable[str]) -> tuple[str, ...]:
    """
    >>> kinds_in("Faros, cut")
    ('cut', 'faro')
    """
    words = (moves if isinstance(moves, str) else " ".join(moves)).replace(",", " ").split()
    named = {word.lower().replace("-", "").removesuffix("s"): word for word in words}
    choice = f"The moves are {joined(KINDS)}."
    for kind, word in named.items():
        if kind not in KINDS:
            raise CardwrightError(
                f"a route has no move '{shortened(word)}'", did_you_mean(kind, KINDS) or choice
            )
    if not named:
        raise CardwrightError("a route needs at least one kind of move", choice)
    return tuple(kind for kind in KINDS if kind in named)


def repertoire(kinds: Sequence[str], size: int) -> dict[Handling, list[int]]:
    """Each step that changes the order, with its `sources`. Of those alike, only the easiest."""
    easiest: dict[tuple[int, ...], Handling | None] = {tuple(range(size)): None}
    for handling in sorted(_handlings(kinds, size), key=lambda handling: handling.effort):
        budget.check(size)
        easiest.setdefault(tuple(handling.sources(size)), handling)
    return {handling: list(sources) for sources, handling in easiest.items() if handling}


def _handlings(kinds: Sequence[str], size: int) -> Iterator[Handling]:
    for kind, way in _MOVES:
        most = _MOST_IN_A_ROW if Handling(kind, way, 1).is_repeated else size
        yield from (Handling(kind, way, number) for number in range(1, most + 1) if kind in kinds)
