"""Tallies of a pile that are kept as running totals.

Each card answers with its own contribution. Once nothing else asks which card gave what, the slicer
gathers them onto one card, so hands with the same total are one state.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import Any

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.counting.passes.shortcuts import Restart
from cardwright.engine.expressions import Reader
from cardwright.support.memo import Memo
from cardwright.table.coercions import as_pile, as_truth
from cardwright.table.legend import Mixture, Question, Undrawn
from cardwright.table.stage import Stage
from cardwright.table.table import NO_TABLE, LookAt, Table
from cardwright.table.values import At, Impossible, Pile, Value
from cardwright.vocabulary.functions import Function, PastSummary

NIL: Value = ()  # what a card gives that makes no difference

_Shuffled = tuple[str, Question]  # the symbols of some undrawn places, and what is asked of them


class Column:
    """One tally, at one place in the script. It promises the same total in any order."""

    def __init__(self, function: Function) -> None:
        assert function.summary
        self.function, self.summary = function, function.summary
        self.questions: set[Question] = set()
        self._of_none = NIL
        with suppress(Impossible):
            self._of_none = function.work_out(NO_TABLE, ())

    def question(self, body: Question, test: Question | None) -> Contribution:
        def ask(face: Card) -> Value:
            if test and not as_truth(test.ask(face)):
                return NIL
            total: Value = self.summary.of(body.ask(face))
            return NIL if total == self._of_none else total

        self.questions.add(question := Contribution(ask, self))
        return question

    def merge(self, one: Any, other: Any) -> Any:
        return other if one == NIL else one if other == NIL else self.summary.merge(one, other)

    def total(self, parts: Iterable[Value]) -> Value:
        total = NIL
        for part in parts:
            total = self.merge(total, part)
        return total

    def answer(self, total: Value) -> Value:
        if total == NIL:
            return self.function.work_out(NO_TABLE, ())
        try:
            return self.summary.finish(total)
        except PastSummary:
            raise Restart(pool_tallies=False) from None


class Contribution(Question):
    __slots__ = ("column",)

    def __init__(self, ask: Callable[[Card], Value], column: Column) -> None:
        super().__init__(ask)
        self.column = column


@s.node
class Summed(s.Shortcut):
    """A tally of `pile`: of every card with one question, or of some positions with one each."""

    pile: s.Expression
    column: Column
    of_all: Contribution | None
    spots: frozenset[tuple[int, Contribution]]


class Summer:
    """Reads a `Summed`. It draws no card once the total is final, or none left can add to it."""

    def __init__(self, node: Summed, pile: Reader, stage: Stage) -> None:
        self.node, self.pile, self.stage, self.legend = node, pile, stage, stage.legend
        self.spots = sorted(node.spots, key=lambda spot: spot[0])
        self._so_far = Memo(self._total_so_far, most=20_000)
        self._adds_nothing = Memo(self._nothing_to_add, most=20_000)

    def __call__(self, table: Table) -> Value:
        pile, column = as_pile(self.pile(table)), self.node.column
        total, unseen, shuffled = self._so_far[pile, table.piles[pile.slot]]
        is_open = unseen and total is not column.function.final
        if is_open and not (
            shuffled and table.mixtures and self._adds_nothing[shuffled, table.mixtures]
        ):
            raise LookAt(unseen[0])
        return column.answer(total)

    def _total_so_far(
        self, key: tuple[Pile, str]
    ) -> tuple[Value, tuple[At, ...], _Shuffled | None]:
        """With the places still unseen, and what those are if they are shuffled and asked alike."""
        pile, cards = key
        of_all = self.node.of_all
        asked = [(n, of_all) for n in range(1, len(cards) + 1)] if of_all else self.spots
        if asked and asked[-1][0] > len(cards):
            raise Restart(pool_tallies=False)  # whether a run gets that far depends on the order
        parts = {n: self.legend.answer(cards[n - 1], question) for n, question in asked}
        unseen = tuple(pile.at(n - 1) for n, part in parts.items() if part is None)
        faces = (self.legend.meaning[cards[place.index]].face for place in unseen)
        is_shuffled = all(isinstance(face, Undrawn) and not face.place for face in faces)
        total = self.node.column.total(part for part in parts.values() if part is not None)
        questions = {question for n, question in asked if parts[n] is None}
        if not is_shuffled or len(questions) != 1:
            return total, unseen, None
        return total, unseen, ("".join({cards[place.index] for place in unseen}), questions.pop())

    def _nothing_to_add(self, key: tuple[_Shuffled, tuple[Mixture, ...]]) -> bool:
        (symbols, question), mixtures = key
        behind = Table(self.stage, [], [], mixtures).undrawn_behind(symbols)
        return all(self.legend.answer(card, question) == NIL for _, card in set(behind))
