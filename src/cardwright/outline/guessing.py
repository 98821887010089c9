"""What the forms of fact are guessed from."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterator, Sequence
from typing import Literal, TypeAlias, cast

from cardwright.outline.patterns import Pattern
from cardwright.outline.quantities import (
    Aspect,
    Cards,
    Quantity,
    Size,
    Trait,
    Variable,
    piles_of,
)
from cardwright.outline.sketch import Sketch
from cardwright.outline.steps import Step
from cardwright.support.budget import budget
from cardwright.table.values import Pile

_MOST_TABLES, MOST_PAIRED, LONGEST_READ = 30, 6, 16
ENDS: tuple[Literal["top", "bottom"], ...] = "top", "bottom"


class Evidence:
    """The sample tables after a step, and what there is on them to speak of."""

    def __init__(self, step: Step, tables: Sequence[Sketch], aspects: Sequence[Aspect]) -> None:
        self.tables, self.aspects = tables[:: 1 + len(tables) // _MOST_TABLES], aspects
        self.pack = pack = tables[0].stage
        self.piles = [p for p in piles_of(pack) if any(map(Size(p).read, self.tables))]
        names = sorted(step.live & pack.variables.keys(), key=pack.variable)
        self.named = [x for x in names if all(Cards("named", name=x).read(t) for t in self.tables)]
        variables = [Variable(name) for name in names if " " not in name]
        self.variables = self._columns(variables)
        self.numbers = self.variables | self._columns([Size(pile) for pile in self.piles])

    def _columns(self, quantities: Sequence[Quantity]) -> dict[Hashable, list[int]]:
        columns = {one: [one.read(table) for table in self.tables] for one in quantities}
        return {
            one: cast("list[int]", column)
            for one, column in columns.items()
            if None not in column and len(set(column)) > 1
        }

    def codes(self, cards: Cards | Pile, trait: Trait) -> list[list[int]] | None:
        """For each table, the trait of each of these cards."""
        some, amount = (
            cards if isinstance(cards, Cards) else Cards("all", (cards,)),
            self.pack.amount,
        )
        found = [some.read(table) for table in self.tables]
        if None in found:
            return None
        budget.check(sum(len(x or "") for x in found) // 4)
        return [[amount[card, trait.measure].get(None, 0) for card in x or ""] for x in found]

    def longest(self, pile: Pile, aspect: Aspect) -> list[int]:
        return max(self.codes(pile, aspect.code) or [[]], key=len)

    def totals(self, trait: Trait, parts: Sequence[tuple[int, Cards]]) -> list[int] | None:
        columns = []
        for times, cards in parts:
            if (codes := self.codes(cards, trait)) is None:
                return None
            columns.append([times * sum(row) for row in codes])
        return list(map(sum, zip(*columns, strict=True))) or None


Guess: TypeAlias = Callable[[Evidence, Aspect], Iterator[Pattern]]
GUESSERS: dict[Guess, int] = {}


def guesser(rank: int) -> Callable[[Guess], Guess]:
    """Declares a way to guess patterns. Those of lower rank are simpler, and are preferred."""

    def declare(guess: Guess) -> Guess:
        GUESSERS[guess] = rank
        return guess

    return declare
