"""A table that finds its cards quickly, because every card on it is whole and tagged."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from itertools import compress
from typing import cast

from cardwright.support.memo import Memo
from cardwright.table.legend import Question
from cardwright.table.table import Table
from cardwright.table.values import TRUE, At, Named, OnTable, Pile, Value


class RealTable(Table):
    """It is used for run after run, so what it learns of each symbol soon pays."""

    def __init__(self, start: Table) -> None:
        super().__init__(stage := start.stage, start.piles[:], start.values[:])
        legend = stage.legend
        self._seen_as: defaultdict[Named, list[str]] = defaultdict(list)
        self._named: Memo[str, Named] = Memo(
            lambda symbol: stage.named[cast(int, legend.meaning[symbol].tag)]
        )
        self._says_yes: Memo[Question, Memo[str, bool]] = Memo(
            lambda question: Memo(lambda symbol: legend.answer(symbol, question) is TRUE)
        )

    def where(self, card: OnTable) -> At:
        if isinstance(card, At):
            return card
        for symbol in (symbols := self._seen_as[card]):
            for slot, cards in enumerate(self.piles):
                if symbol in cards:
                    return self.stage.piles[slot].at(cards.index(symbol))
        place = super().where(card)
        # One for each facing: a pile that is made afresh may give the tag to any face.
        symbols[:] = [self.symbol_at(place), *symbols[:1]]
        return place

    def matches(self, pile: Pile, question: Question) -> Iterator[At]:
        says_yes = self._says_yes[question].__getitem__
        return compress(self.cards_of(pile), map(says_yes, self.piles[pile.slot]))

    def keep(self, value: Value) -> Value:
        if isinstance(value, At):
            return self._named[self.piles[value.pile.slot][value.index]]
        return super().keep(value)
