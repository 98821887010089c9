"""Telling a run to its audience, who can see the table and have not read the script."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from cardwright.cards.card import Card
from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.expressions import Scope
from cardwright.engine.program import Play
from cardwright.engine.step_notes import StepNotes, noted, told
from cardwright.language.script import Script
from cardwright.narrator.captions import Captions, aloud
from cardwright.narrator.english import capital
from cardwright.narrator.move_words import move_words
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.table.coercions import as_list
from cardwright.table.values import FALSE, At, Impossible, Named, Pile, Value
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.card_functions import phrase
from cardwright.vocabulary.operands import COUNT, LETTERS, NAME, POSITION, SOURCES, TARGETS

_MOST_ITEMS, _MOST_ANNOUNCED = 120, 3


class RunWords(StepNotes):
    """It quotes no script, and lists no pile, as the table is there to be seen."""

    def __init__(self, script: Script, play: Play, captions: Captions) -> None:
        super().__init__(script, play)
        self._names, self._phrases = captions.names, captions.phrases

    def note(self, line: flow.Instruction, jumped: bool, laps_run: int) -> str | None:
        match line:
            case s.Claim() | flow.Knows():
                return "✓"
            case s.Report(_, value) | s.Observe(value):
                return aloud(noted(self.table, self._value(value, {})))
            case s.Let(name) | flow.NextLap(str(name)):
                value_now = self._variable(name)
                if isinstance(value_now, Pile):
                    return f"now it is {self._pile_name(value_now)}"
                return f"now it is {aloud(noted(self.table, value_now))}"
        return super().note(line, jumped, laps_run)

    def doubts(self, knows: s.Line) -> tuple[str, ...]:
        return ("the performer cannot tell this run from another that needs a different answer",)

    def _against(self, test: s.Expression, scope: Scope) -> Iterator[str]:
        match test:
            case s.Logic("and", operands):
                culprit = next(part for part in operands if self._value(part, scope) is FALSE)
                yield from self._against(culprit, scope)
            case s.Call("all", (s.Each(body, name, source) as each,)):
                result_for = self.expressions.for_one(each, scope)
                items = as_list(self.table, self._value(source, scope))
                item = next(item for item in items if result_for(self.table, item) is FALSE)
                with self._phrases.calling(name, told(self.table, item)):
                    facts = list(self._against(body, {**scope, name: [item]}))
                yield from facts
            case _:
                yield self._phrases.clause(test, False)
                yield from self._sights(test, scope)

    def _sight(self, node: s.Expression, text: str, value: Value, seen: str) -> Iterator[str]:
        if not isinstance(value, Pile | tuple):
            yield f"{self._phrases.noun(node)} is {seen}{self._whereabouts(node, value)}"

    def _pile_name(self, pile: Pile) -> str:
        return self._names.pile(pile.name)

    def as_seen(self, move: s.Move, operands: list[Any]) -> str:
        """A move with this run's numbers and piles, and none of the reasons for them."""
        declared, words = MOVES[move.form], {}
        written = declared.operands(move)
        if written.get("moved"):  # which pile goes where is often the whole secret
            return f"Gather the piles to make {self._pile_name(operands[1])}."
        for (name, kind), value in zip(declared.kinds.items(), operands, strict=True):
            if kind is NAME:
                return ""
            if isinstance(value, Pile):
                words[name] = self._pile_name(value)
            elif isinstance(value, At) and isinstance(written[name][0], s.Index):
                words[name] = f"card {value.index + 1} of {self._pile_name(value.pile)}"
            elif kind in (COUNT, POSITION) and value is not None:
                if getattr(written[name][0], "function", "") != "letters":  # which is spelt aloud
                    words[name] = str(value)
            elif kind is LETTERS:
                words[name] = f"“{aloud(noted(self.table, self._value(written[name][0], {})))}”"
            elif kind in (SOURCES, TARGETS) and len(value) == 1:
                words[name] = self._pile_name(value[0] if kind is SOURCES else value[0][0])
        return f"{move_words(move, self._phrases, words)[0]}."

    def value(self, node: s.Expression) -> Value:
        return self._value(node, {})

    def as_announced(self, node: s.Expression, cards: int) -> str:
        """A value that is shown. If it is many `cards`, they speak for themselves."""
        with suppress(Impossible, ScriptError):
            words = str(phrase(self.table, value := self.value(node)))
            if value == ():
                return "There are none."
            is_card = bool(cards) or isinstance(value, Card | At | Named)
            return "" if cards > _MOST_ANNOUNCED else capital(f"{'the ' * is_card}{words}.")
        return ""

    def cards_named(self, node: s.Expression, scope: Scope) -> list[int]:
        """The ids of the cards on the table that a value is made of."""
        with suppress(Impossible, ScriptError):
            return list(self._ids(self._value(node, scope)))
        return []

    def cards_read(self, node: s.Expression, scope: Scope) -> Iterator[int]:
        """The ids of the cards that one must look at to work a value out."""
        match node:
            case s.Call("size", _):
                pass
            case s.Each(body, name, source):
                with suppress(Impossible, ScriptError):
                    for item in as_list(self.table, self._value(source, scope))[:_MOST_ITEMS]:
                        yield from self.cards_read(body, {**scope, name: [item]})
            case _ if cards := self.cards_named(node, scope):
                yield from cards
            case _:
                for part in s.expressions(node):
                    yield from self.cards_read(part, scope)

    def _ids(self, value: Value) -> Iterator[int]:
        budget.check()
        if isinstance(value, Pile | tuple):
            for item in as_list(self.table, value):
                yield from self._ids(item)
        elif isinstance(value, Named):
            yield value.tag
        elif isinstance(value, At):
            yield self.table.stage.legend.meaning[self.table.symbol_at(value)].tag or 0
