"""Whatever depends only on the face of one card is looked up by its symbol."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from typing import cast

from cardwright.cards.card import Card
from cardwright.engine.sampler.sorts import ANY, WHOLE, Sort, sort_of
from cardwright.engine.sampler.source import Code, Source, Unsure
from cardwright.support.errors import ScriptError
from cardwright.support.memo import Memo
from cardwright.table.coercions import as_number
from cardwright.table.table import Table
from cardwright.table.values import At, Impossible, Named, Value


class Faces:
    def __init__(self, source: Source, table: Table) -> None:
        self._source, self._table = source, table
        # A named card keeps its face, so it need be found only once in a run.
        self.found = source.refer(Memo(lambda card: table.symbol_at(table.where(card))))
        numbers: dict[Card, int] = {}
        self._identities = self._by_symbol(lambda face: numbers.setdefault(face, len(numbers)))
        self._numbers = self._by_symbol(lambda face: as_number(table, face))

    def identity(self, card: Code) -> str:
        """Equal for cards with equal faces."""
        return f"{self._identities}[{self._symbol(card)}]"

    def whole(self, code: Code) -> Code | None:
        """`code` as a whole number, if it can be no other kind of number."""
        if code.sort.is_on_table:
            return Code(f"{self._numbers}[{self._symbol(code)}]", WHOLE)
        return code if code.sort.form is int else None

    def asked(self, ask: Callable[[Card], Value], card: Code) -> Code:
        """The sort of the answers is guessed from one face, and checked for each of the others."""
        sort = self._guess(ask)

        def checked(face: Card) -> Value:
            answer = ask(face)
            if sort not in (ANY, sort_of(answer).varying):
                raise Unsure
            return answer

        return Code(f"{self._by_symbol(checked)}[{self._symbol(card)}]", sort)

    def _guess(self, ask: Callable[[Card], Value]) -> Sort:
        for face in Card(1, "spades"), Card(1):
            with suppress(ScriptError, Impossible):
                return sort_of(ask(face)).varying
        return ANY

    def _by_symbol(self, ask: Callable[[Card], Value]) -> str:
        meaning = self._table.stage.legend.meaning
        return self._source.refer(Memo(lambda symbol: ask(cast(Card, meaning[symbol].face))))

    def _symbol(self, card: Code) -> str:
        self._source.weight += 2
        if card.symbol:
            return card.symbol
        if card.sort.form is Named:
            return f"{self.found}[{card.text}]"
        assert card.sort.form is At
        return f"table.symbol_at({card.text})"
