"""A fact about faces or facings: some equations, a test in the language, and its words."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Set
from dataclasses import dataclass
from typing import Any, ClassVar, Protocol

from cardwright.outline.equations import Equation, less
from cardwright.outline.partial_cards import Measure
from cardwright.outline.quantities import Aspect, Cards
from cardwright.outline.sketch import Needed, Sketch
from cardwright.table.values import Pile


class Misfit(Exception):
    """The pattern makes no sense on this table."""


class Wording(Protocol):
    """How a lesson names things, for a pattern to say itself with."""

    def pile(self, pile: Pile) -> str: ...
    def piles(self, piles: tuple[Pile, ...]) -> str: ...
    def cards(self, cards: Cards) -> str: ...
    def kind(self, aspect: Aspect, kind: int, is_plural: bool) -> str: ...
    def short(self, aspect: Aspect, kind: int) -> str: ...
    def total(self, count: Any) -> str: ...


class Pattern(ABC):
    is_a_shape: ClassVar[bool] = False  # whether it is about the order of a whole pile

    def equations(self, table: Sketch, wanted: Set[Measure] = frozenset()) -> list[Equation] | None:
        """None if it cannot hold here. Cards said to be alike are so in any measure `wanted`."""
        try:
            return list(self._equations(table, wanted))
        except (Misfit, Needed):
            return None

    def ways(self, table: Sketch, wanted: Set[Measure]) -> list[list[Equation]]:
        """If it holds, then so do all the equations of one of these."""
        return [self.equations(table, wanted) or []]

    def holds(self, table: Sketch, wanted: Set[Measure] = frozenset()) -> bool:
        """Whether that follows from what is known."""
        try:
            return all(map(table.implies, self._equations(table, wanted)))
        except (Misfit, Needed):
            return False

    def among(self, piles: Container[Pile]) -> Pattern | None:
        """What it says if all other piles are empty. None if that is nothing."""
        return self if all(pile in piles for pile in self.piles_named) else None

    @property
    def piles_named(self) -> list[Pile]:
        def within(part: object) -> list[Pile]:
            if isinstance(part, Cards | Pile):
                return list(part.piles) if isinstance(part, Cards) else [part]
            return [pile for x in part for pile in within(x)] if type(part) is tuple else []

        return within(tuple(vars(self).values()))

    @abstractmethod
    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]: ...

    @property
    @abstractmethod
    def measures(self) -> list[Measure]: ...

    @property
    @abstractmethod
    def test(self) -> str: ...

    @abstractmethod
    def words(self, say: Wording) -> str: ...


def read(cards: Cards | Pile, table: Sketch) -> str:
    found = (cards if isinstance(cards, Cards) else Cards("all", (cards,))).read(table)
    if found is None:
        raise Misfit
    return found


@dataclass(frozen=True)
class OfAspect(Pattern):
    aspect: Aspect

    @property
    def measures(self) -> list[Measure]:
        return [self.aspect.code.measure]

    def _alike(
        self, table: Sketch, pairs: Iterable[tuple[str, str]], wanted: Set[Measure]
    ) -> Iterator[Equation]:
        amount = table.stage.amount
        measures = [*self.measures, *(x.measure for x in self.aspect.traits if x.measure in wanted)]
        return (Equation(less(amount[b, m], amount[a, m])) for a, b in pairs for m in measures)

    def _number(self, card: str) -> str:
        return self.aspect.code.number.format(card)

    def _same(self, one: str, other: str) -> str:
        word = {"colour": "color({})", "suit": "suit({})", "face": "{}"}.get(self.aspect.name)
        word = (
            word
            or (self.aspect.code.test and f"({self.aspect.code.test})")
            or self.aspect.code.number
        )
        return f"{word.format(one)} is {word.format(other)}"
