"""Telling what happened in a run, in the trick's own terms."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from typing import Any

from cardwright.cards.card import Card
from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.expressions import Scope
from cardwright.engine.program import Play
from cardwright.engine.record import Choice
from cardwright.engine.reports import natural_order
from cardwright.language.script import Script
from cardwright.support.errors import ScriptError
from cardwright.table.coercions import as_list, plain, snapshot, written
from cardwright.table.offers import Fork
from cardwright.table.table import Table
from cardwright.table.values import FALSE, At, Impossible, Named, Pile, Plain, Value
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.card_functions import phrase
from cardwright.vocabulary.moves import worded

_MOST_ITEMS = 60
_MOST_FACTS = 6


def spoken(value: Plain) -> str:
    """A value for people: like the language, but with suit symbols and cut short if long."""
    if isinstance(value, Card):
        return str(value)
    if isinstance(value, tuple):
        more = [f"… {len(value) - _MOST_ITEMS} more"] if len(value) > _MOST_ITEMS else []
        return f"[{', '.join([*map(spoken, value[:_MOST_ITEMS]), *more])}]"
    return written(value)


def noted(table: Table, value: Value) -> Plain:
    """A snapshot in which a pile goes by its name."""
    if isinstance(value, tuple):
        return tuple(noted(table, item) for item in value)
    return value.name if isinstance(value, Pile) else plain(snapshot(table, value))


def told(table: Table, value: Value) -> str:
    if isinstance(value, tuple) and any(isinstance(item, Pile) for item in value):
        return f"[{', '.join(told(table, item) for item in value)}]"
    return value.name if isinstance(value, Pile) else spoken(noted(table, value))


def is_unseen(line: flow.Instruction) -> bool:
    """Whether it is only bookkeeping, which no account of a run shows."""
    match line:
        case s.Remark(kind):
            return kind != "use"
        case flow.Knows(is_implied):
            return is_implied
    unseen = flow.Jump, flow.StartLoop, flow.Divine, s.Bind, s.Note, s.Release, s.Learn
    return isinstance(line, unseen)


class StepNotes:
    def __init__(self, script: Script, play: Play) -> None:
        self.script, self.play = script, play
        self.table = play.table
        self.expressions = play.program.expressions

    def choice(self, line: flow.Instruction, fork: Fork, outcome: Any) -> Choice:
        """Call it after the choice has been carried out."""
        table, number = self.table, self.script.line(line)
        if isinstance(line, flow.Again):
            return Choice(number, "repeat", outcome, "another turn" if outcome else "no more turns")
        if not isinstance(line, s.Move):
            words = "the chance comes off" if outcome else "the chance does not come off"
            return Choice(number, "chance", outcome, words)
        if line.name:
            value, name = self._variable(line.name), s.as_written(line.name)
            words = f"{name} = {told(table, value)}"
            if isinstance(outcome, At):
                words += f", from position {outcome.index + 1} of {outcome.pile.name}"
            return Choice(number, name, noted(table, value), words)
        verb, freedom = MOVES[line.form].verb, MOVES[line.form].freedom
        if fork.onto:
            order = noted(table, table.cards_of(fork.onto)[: len(outcome[: fork.laid])])
            return Choice(number, verb, order, f"the {verb} gives {spoken(order)}")
        assert freedom
        return Choice(number, verb, outcome, worded(freedom.told, {"outcome": str(outcome)}))

    def note(self, line: flow.Instruction, jumped: bool, laps_run: int) -> str | None:
        """What an instruction found or decided, where the piles do not show it."""
        match line:
            case s.Let(name) | flow.NextLap(str(name)):
                return f"{s.as_written(name)} = {told(self.table, self._variable(name))}"
            case flow.NextLap():
                return f"round {laps_run} of {laps_run + self.table.laps[-1]}"
            case flow.Unless():
                return "no" if jumped else "yes"
            case s.Claim() | s.Assume() | flow.Knows():
                return "holds"
            case s.Report(_, value) | s.Observe(value):
                return spoken(plain(snapshot(self.table, self._value(value, {}))))
        return None

    def patter(self, say: s.Say) -> str:
        """A value that cannot be had is shown with the reason, since patter fails no run."""
        words = []
        for part in say.parts:
            try:
                words.append(str(phrase(self.table, self._value(part, {}))))
            except (Impossible, ScriptError) as trouble:
                words.append(f"{{{self.script.text(part)}: {trouble.args[0]}}}")
        return "".join(words)

    def facts(self, test: s.Expression) -> tuple[str, ...]:
        """What lay on the table when `test` turned out false."""
        return tuple(dict.fromkeys(self._against(test, {})))[:_MOST_FACTS]

    def doubts(self, knows: s.Line) -> tuple[str, ...]:
        """Why what the performer has seen does not settle the answer."""
        stage = self.table.stage
        observed, value = (
            self.table.values[stage.variable(flow.OBSERVED)] or (),
            self._variable(flow.DIVINED),
        )
        others = sorted(map(plain, stage.answers[knows.id][observed] - {value}), key=natural_order)
        sights = tuple(plain(x) for x in as_list(self.table, observed) if x not in flow.MARKERS)
        kinds = {getattr(part, "kind", "") for part in self.script.parts}
        is_uncounted = "reveal" in kinds and not ("performer" in kinds or self.script.has_beliefs)
        hint = " (with no `performer:` block, `observe` counts and `reveal` does not)"
        return (
            f"the performer sees {spoken(sights) if sights else 'nothing'}{hint * is_uncounted}",
            f"the answer here is {spoken(plain(value))}",
            f"but in a run that looks the same it is {spoken(others[0])}",
        )

    def _against(self, test: s.Expression, scope: Scope) -> Iterator[str]:
        match test:
            case s.Logic("and", operands):
                culprit = next(part for part in operands if self._value(part, scope) is FALSE)
                yield f"`{self.script.text(culprit)}` is false"
                yield from self._against(culprit, scope)
            case s.Call("all", (s.Each(body, name, source) as each,)):
                result_for = self.expressions.for_one(each, scope)
                items = as_list(self.table, self._value(source, scope))
                item = next(item for item in items if result_for(self.table, item) is FALSE)
                yield f"it fails for {s.as_written(name)} = {told(self.table, item)}"
                yield from self._against(body, {**scope, name: [item]})
            case s.Call("hides", (_, leak)):
                yield f"what has been seen changes the odds: {self._value(leak, scope)}"
            case s.Call("any", (s.Each(_, name, source),)):
                yield f"it is false for every {s.as_written(name)}"
                yield from self._sights(s.ListOf((source,), span=test.span), scope)
            case _:
                yield from self._sights(test, scope)

    def _sights(self, test: s.Expression, scope: Scope) -> Iterator[str]:
        """The value of each part of `test` that the script does not make plain, outermost first."""
        via = self.play.program.code[self.play.index].span.via
        queue, shown = deque([(test, True)]), set[str]()
        while queue:
            node, is_test = queue.popleft()
            # All of a function of one's own goes by the call that it stands for.
            at = next((at for at in (node.span, *node.span.uses()) if at.via == via), node.span)
            try:
                value = self._value(node, scope)
            except (Impossible, ScriptError):
                pass  # the culprit, or a part that `and` or `or` never reached
            else:
                text, seen = self.script.text(at), spoken(plain(snapshot(self.table, value)))
                is_plain = self._is_constant(node) or text in (seen, *map(s.as_written, scope))
                if not (is_test or is_plain or text in shown):
                    yield from self._sight(node, text, value, seen)
                shown.add(text)
            parts = [node.source] if isinstance(node, s.Each) else s.children(node)
            are_tests = isinstance(node, s.Logic | s.Not)
            queue += [(part, are_tests) for part in parts if isinstance(part, s.Expression)]

    def _sight(self, node: s.Expression, text: str, value: Value, seen: str) -> Iterator[str]:
        yield f"{text} is {seen}{self._whereabouts(node, value)}"

    def named_cards(self, statement: s.Line) -> Iterator[str]:
        """Where the cards are that a statement calls by name."""
        slots = self.table.stage.variables
        for name in dict.fromkeys(p for p in s.walk(statement) if isinstance(p, s.Name)):
            if name.text in slots and isinstance(
                value := self.table.values[slots[name.text]], Named
            ):
                where = self._whereabouts(name, value)
                yield f"{s.as_written(name.text)} is {told(self.table, value)}{where}"

    def _is_constant(self, node: s.Expression) -> bool:
        own_names = {*s.bound_names(*self.script.statements), *self.script.implicit_piles}
        return not isinstance(node, s.Call | s.Index | s.Each) and not any(
            isinstance(part, s.Name)
            and (part.text in own_names or self.table.stage.first_value(part.text) is None)
            for part in s.walk(node)
        )

    def _whereabouts(self, node: s.Expression, value: Value) -> str:
        if not (isinstance(node, s.Name) and isinstance(value, Named)):
            return ""
        place, stage = self.table.where(value), self.table.stage
        if place.pile in (stage.held, stage.away):
            return ", which is in no pile"
        return f", at position {place.index + 1} of {self._pile_name(place.pile)}"

    def _pile_name(self, pile: Pile) -> str:
        return pile.name

    def _value(self, node: s.Expression, scope: Scope) -> Value:
        return self.expressions.reader(node, scope)(self.table)

    def _variable(self, name: str) -> Value:
        value = self.table.values[self.table.stage.variable(name)]
        assert value is not None
        return value
