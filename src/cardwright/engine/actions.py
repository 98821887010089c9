"""Compiling each instruction into an action on the table."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from typing import Any, Generic, TypeAlias, TypeVar, assert_never

from cardwright.cards.card import Card
from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine import laps
from cardwright.engine.expressions import Expressions
from cardwright.support.errors import ScriptError
from cardwright.support.wording import counted, digits
from cardwright.table import handling
from cardwright.table.coercions import (
    as_count,
    as_face,
    as_list,
    as_number,
    as_text,
    named_card,
    snapshot,
)
from cardwright.table.offers import AnotherTurn, Fork, Gamble
from cardwright.table.table import NO_TABLE, NotConstant, Table
from cardwright.table.values import Dropped, FalseClaim, Impossible, Number, Term, Value
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.operands import NAME, TARGETS, Kind

T = TypeVar("T")

# An action reads all that it needs before it moves a card, so that the prover can try it again.
# It returns None to go on, an index to jump to, or a fork, having changed nothing.
Action: TypeAlias = Callable[[Table], int | Fork | None]


class Actions:
    def __init__(self, expressions: Expressions) -> None:
        self.expressions = expressions
        self.stage = expressions.stage

    def action(self, line: flow.Instruction) -> Action:
        variable, test = self.stage.variable, self.expressions.test
        match line:
            case s.Move():
                return _calling(MOVES[line.form].perform, *self.operands(line))
            case s.Let(name, value):
                return self._setting(name, self._as(Table.keep, value))
            case s.NewPile(name, faces):
                read = self._as(as_faces, faces)
                return self._setting(name, _calling(handling.new_pile, _Always(line), read))
            case s.EmptyPile(name, count):
                size = self._as(as_count, count) if count else _Always(None)
                return self._setting(name, _calling(_empty_piles, _Always(name), size))
            case s.Release(owner, names):
                firsts = [(variable(name), self.stage.first_value(name)) for name in names]
                return lambda table: _release(table, owner, firsts)
            case s.Find() | s.FindOrder():
                return self._unknown(line)
            case s.Remark() | s.Say():
                for part in s.expressions(line):
                    self.expressions.reader(part)  # so that its names have places, for a narrator
                return lambda table: None
            case s.Claim(condition):
                return _insisting(test(condition), FalseClaim)
            case s.Assume(condition):
                return _insisting(test(condition), Dropped)
            case s.Report(name, value):
                return self._setting(flow.report_variable(name), self._as(snapshot, value))
            case s.Observe(value):
                slot, seen = variable(flow.OBSERVED), self._as(snapshot, value)
                return self._setting(flow.OBSERVED, lambda t: (*_listed(t.values[slot]), seen(t)))
            case flow.Divine(value):
                return self._setting(flow.DIVINED, self._as(snapshot, value))
            case flow.Knows():
                return _insisting(self._knows(line), FalseClaim)
            case flow.Jump(to):
                return lambda table: to
            case flow.Leave(closes, to):
                return lambda table: laps.leave(table, to) if closes else to
            case flow.Again(to):
                return lambda table: Fork(AnotherTurn(), lambda table, again: None if again else to)
            case flow.Unless(condition, by_chance, to):
                if by_chance:
                    return _calling(_chance, self._as(as_number, condition), _Always(to))
                holds = test(condition)
                return lambda table: None if holds(table) else to
            case flow.StartLoop(over, store):
                if store is None:
                    return _calling(laps.start_laps, self._as(as_count, over))
                return _calling(laps.start_for, _Always(variable(store)), self._as(as_list, over))
            case flow.NextLap(item, store, to):
                if item and store:
                    return laps.next_item(variable(item), variable(store), to)
                return lambda table: None if laps.next_lap(table) else to
            case _:
                assert_never(line)

    def operands(self, move: s.Move) -> list[Callable[[Table], Any]]:
        """What reads each operand of a move, as its kind."""
        declared = MOVES[move.form]
        return [
            _Always(self.stage.variable(move.name or ""))
            if kind is NAME
            else self._operand(kind, part)
            for kind, part in zip(declared.kinds.values(), move.operands, strict=True)
        ]

    def _operand(self, kind: Kind, part: s.Expression | s.Listing | None) -> Callable[[Table], Any]:
        if not isinstance(part, s.Listing):
            return self._as(kind.convert, part) if part else _Always(None)
        entries: list[tuple[Callable[[Table], Any], bool | None]] = [
            (self._as(kind.convert, entry.pile), entry.face_up) for entry in part.entries
        ]

        def listed(table: Table) -> object:
            piles = [(pile, face_up) for read, face_up in entries for pile in read(table)]
            return tuple(piles if kind is TARGETS else [pile for pile, _ in piles])

        is_constant = all(isinstance(read, _Always) for read, _ in entries)
        return _Always(listed(NO_TABLE)) if is_constant else listed

    def _knows(self, knows: flow.Knows) -> Callable[[Table], bool]:
        slot, stage = self.stage.variable(flow.OBSERVED), self.stage
        return lambda t: len(stage.answers.get(knows.id, {}).get(t.values[slot] or (), ())) < 2

    def _unknown(self, find: s.Find | s.FindOrder) -> Action:
        if isinstance(find, s.FindMoves) and self.stage.settings is not None:
            return lambda table: None  # as if none were made
        if isinstance(find, s.FindMoves):
            error = ScriptError(
                f"the moves '{find.name}' are still to be found", "Use `solve`.", find.span
            )
            raise error._on_the_page("Press Solve to find them.")
        if self.stage.settings is None:
            hint = f"Use `solve`, or give it one with --set {find.name}=VALUE."
            error = ScriptError(f"the unknown '{find.name}' has no value", hint, find.span)
            raise error._on_the_page("Press Solve to find one.")

        def given(table: Table) -> Value:
            if (value := (table.stage.settings or {}).get(find.name)) is None:
                raise ScriptError(f"the unknown '{find.name}' has no value", span=find.span)
            return value

        if isinstance(find, s.Find):
            return self._setting(find.name, given)
        maker = s.NewPile(find.name, find.pile, span=find.span)
        return self._setting(
            find.name, lambda t: handling.new_pile(t, maker, as_faces(t, given(t)))
        )

    def _setting(self, name: str, read: Callable[[Table], Value]) -> Action:
        slot = self.stage.variable(name)

        def set_variable(table: Table) -> None:
            table.values[slot] = read(table)

        return set_variable

    def _as(self, kind: Callable[[Table, Value], T], node: s.Expression) -> Callable[[Table], T]:
        read = self.expressions.reader(node)

        def converted(table: Table) -> T:
            try:
                return kind(table, read(table))
            except ScriptError as error:
                raise error._at(node.span) from None

        if isinstance(node, s.Literal):
            # Any trouble counts only in the runs that get this far.
            with suppress(NotConstant, Impossible, ScriptError):
                return _Always(converted(NO_TABLE))
        return converted


class _Always(Generic[T]):
    def __init__(self, value: T) -> None:
        self.value = value

    def __call__(self, table: Table) -> T:
        return self.value


def _calling(move: Callable[..., T], *readers: Callable[[Table], object]) -> Callable[[Table], T]:
    constants = [read.value for read in readers if isinstance(read, _Always)]
    if len(constants) == len(readers):
        return lambda table: move(table, *constants)
    return lambda table: move(table, *[read(table) for read in readers])


def _insisting(test: Callable[[Table], bool], otherwise: type[Exception]) -> Action:
    def insist(table: Table) -> None:
        if not test(table):
            raise otherwise

    return insist


def gamble(likelihood: Number) -> Gamble:
    if not 0 <= likelihood <= 1:
        raise Impossible(f"a chance lies between 0 and 1, and this one is {digits(likelihood)}")
    return Gamble(Fraction(likelihood))


def _chance(table: Table, likelihood: Number, otherwise: int) -> Fork:
    return Fork(gamble(likelihood), lambda table, won: None if won else otherwise)


def _listed(value: Value | None) -> tuple[Value, ...]:
    return value if isinstance(value, tuple) else ()


def as_faces(table: Table, value: Value) -> tuple[Card, ...]:
    items = (
        named_card(as_text(table, item)) if isinstance(item, str | Term) else item
        for item in as_list(table, value)
    )
    return tuple([as_face(table, item) for item in items])


def _empty_piles(table: Table, name: str, count: int | None) -> Value:
    stage = table.stage
    if count is None:
        handling.clear(table, stage.pile(name))
        return stage.pile(name)
    family = stage.family(name, count)
    for pile in stage.piles:
        if pile.family == name:
            handling.clear(table, pile)
    return family


def _release(table: Table, owner: str, firsts: list[tuple[int, Value | None]]) -> None:
    for pile, cards in zip(table.stage.piles, table.piles, strict=False):
        if cards and s.is_owned(pile.name, owner):
            left = f"{counted(len(cards), 'card')} in its own pile '{s.as_written(pile.name)}'"
            raise Impossible(f"{owner} cannot end with {left}")
    for slot, value in firsts:
        table.values[slot] = value
