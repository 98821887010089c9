"""What all the runs of one script share: its piles, its variables and the legend of its cards."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TypeAlias

from cardwright.cards.card import Card
from cardwright.core.syntax import NewPile, as_written
from cardwright.support import limits
from cardwright.support.errors import TooLarge
from cardwright.support.memo import Memo
from cardwright.table.legend import DOWN, CardState, Legend, Question
from cardwright.table.values import CONSTANTS, Named, Number, Pile, Reel, Value

Answers: TypeAlias = "dict[int, dict[Value, set[Value]]]"  # by the id of a `knows`


class Stage:
    def __init__(self, implicit_piles: Iterable[str]) -> None:
        self.legend = Legend()
        self.named: Memo[int, Named] = Memo(Named)
        self.reels: Memo[tuple[Value, ...], Reel] = Memo(Reel, most=100)
        self.piles: list[Pile] = []
        self._piles_by_name: dict[str, Pile] = {}
        self.variables: dict[str, int] = {}

        self.held = self.pile("(held)")
        self.away = self.pile("(away)")  # named cards that have left the table
        self.implicit = {name: self.pile(name) for name in implicit_piles}

        self.settings: dict[str, Value] | None = None  # of the unknowns, while solving
        # For each `knows`, the values met with each list of observations. Only the prover, which
        # sees all runs, can fill this in; a run fails there if its list has several.
        self.answers: Answers = {}

        self.whole_face = Question(lambda face: face)
        self.searches: dict[Card | Number, Question] = {}
        # Two different cards are equal when both give the same face as their answer to this.
        # None means that no face is on the table twice.
        self.twin: Question | None = self.whole_face

    def pile(self, name: str, family: str | None = None) -> Pile:
        if name not in self._piles_by_name:
            if len(self.piles) >= limits.PILES + 2:
                raise TooLarge(f"a script may have at most {limits.PILES:,} piles")
            self._piles_by_name[name] = Pile(name, len(self.piles), family)
            self.piles.append(self._piles_by_name[name])
        return self._piles_by_name[name]

    def family(self, name: str, count: int) -> tuple[Pile, ...]:
        return tuple(self.pile(f"{name}[{i + 1}]", name) for i in range(count))

    def variable(self, name: str) -> int:
        return self.variables.setdefault(name, len(self.variables))

    def first_value(self, name: str) -> Value | None:
        """What a name stands for until the script says otherwise."""
        return self.implicit.get(name) or CONSTANTS.get(as_written(name).lower())

    def lay_out(self, maker: NewPile, faces: tuple[Card, ...], last_tag: int) -> str:
        """New cards, face down, for the `pile` statement `maker`. In a real run all are tagged."""
        symbol = self.legend.symbol
        return "".join(
            [symbol[CardState(f, DOWN, tag)] for tag, f in enumerate(faces, last_tag + 1)]
        )
