"""Counting, summing or testing the cards of a pile whose order may have been forgotten."""

from __future__ import annotations

from cardwright.core import syntax as s
from cardwright.counting.passes.shortcuts import Restart
from cardwright.engine.expressions import Expressions, Scope
from cardwright.support.errors import ScriptError
from cardwright.support.memo import Memo
from cardwright.table.coercions import as_truth, snapshot
from cardwright.table.legend import Question
from cardwright.table.table import LookAt, Table
from cardwright.table.values import TRUE, At, Impossible, Named, Pile, Value
from cardwright.vocabulary import FUNCTIONS


class Tallier:
    """Reads `function(each)`. It looks at every card, so no trouble can hide behind another."""

    def __init__(self, expressions: Expressions, function: str, each: s.Each, scope: Scope) -> None:
        call = s.Call(function, (each,), span=each.span)
        self.in_order = Expressions.reader(expressions, call, scope)
        self.source = expressions.reader(each.source, scope)
        self.result_for = expressions.for_one(each, scope)
        self.tally = FUNCTIONS[function].work_out
        self.final = FUNCTIONS[function].final
        self.no_table = Table(expressions.stage, [], [])
        self._harmless: set[Value] = set()

    def __call__(self, table: Table) -> Value:
        pile = self.source(table)
        if not isinstance(pile, Pile):
            return self.in_order(table)
        if not table.piles[pile.slot]:
            return self.tally(table, [])
        try:
            return self.over(table, pile)
        except (Impossible, ScriptError):
            # Whether a run meets this trouble depends on the order after all.
            raise Restart(sort_piles=False) from None

    def over(self, table: Table, pile: Pile) -> Value:
        results: list[Value] = []
        unseen: list[At] = []
        for place in table.cards_of(pile):
            try:
                if (result := self.result_for(table, place)) is not None:
                    if isinstance(result, (At, Named)):
                        result = table.face(result)
                    elif isinstance(result, (tuple, Pile)):
                        result = snapshot(table, result)
                    results.append(self.vetted(result))
            except LookAt as look:
                unseen.append(look.place)
        if unseen:
            raise LookAt(unseen[0])
        return self.tally(table, results)

    def vetted(self, result: Value) -> Value:
        """Raises for a result that the tally would refuse, had it not stopped before it."""
        if self.final and result not in self._harmless:
            self.tally(self.no_table, [result, next(iter(self._harmless), result)])
            self._harmless.add(result)
        return result


class FaceTallier(Tallier):
    """A tally that only asks each card about its face, and so may stop drawing early."""

    def __init__(
        self,
        expressions: Expressions,
        function: str,
        each: s.Each,
        scope: Scope,
        body: Question,
        test: Question | None = None,
    ) -> None:
        super().__init__(expressions, function, each, scope)
        self.legend, self.body, self.test = expressions.stage.legend, body, test
        self._results: Memo[str, list[Value] | None] = Memo(self._results_for)
        self._so_far: Memo[tuple[Pile, str], tuple[Value | None, list[At]]] = Memo(
            self._tally_so_far, most=20_000
        )

    def over(self, table: Table, pile: Pile) -> Value:
        cards = table.piles[pile.slot]
        answer, unseen = self._so_far[pile, cards]
        if answer is None:
            raise LookAt(unseen[0])
        if unseen and not all(
            self._results.keys() >= set("".join(mixture.rows)) for mixture in table.mixtures
        ):
            for _, symbol in table.undrawn_behind(cards):
                self._results[symbol]  # raises if a card left undrawn could have made trouble
        return answer

    def _tally_so_far(self, key: tuple[Pile, str]) -> tuple[Value | None, list[At]]:
        """The answer, if the cards already drawn settle it, and the places not drawn."""
        pile, cards = key
        by_card = list(map(self._results.__getitem__, cards))
        unseen = [pile.at(index) for index, results in enumerate(by_card) if results is None]
        if unseen and not self.final:
            return None, unseen
        answer = self.tally(self.no_table, [r for results in by_card if results for r in results])
        return answer if answer is self.final or not unseen else None, unseen

    def _results_for(self, symbol: str) -> list[Value] | None:
        """One result, or none if the test leaves the card out. None if it is not yet drawn."""
        verdict = self.legend.answer(symbol, self.test) if self.test else TRUE
        if verdict is not None and not as_truth(verdict):
            return []
        result = self.legend.answer(symbol, self.body)
        return None if result is None else [self.vetted(result)]
