"""Reading expressions on a sketch. A count or a total is added up as a sum of unknowns."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import partial
from typing import cast

from cardwright.core import syntax as s
from cardwright.engine.expressions import NO_LOCALS, Expressions, Reader, Scope
from cardwright.outline.equations import NOTHING_KNOWN, ONE, Equation, Sum, constant_of, less, total
from cardwright.outline.partial_cards import FACE_UP, Pack, TooHard
from cardwright.outline.sketch import Sketch, Split, bounds
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.table.coercions import as_list, as_number, as_truth
from cardwright.table.table import Table
from cardwright.table.values import FALSE, TRUE, At, Impossible, Value
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.list_functions import JOINED

_MOST_VALUES = 1_000


class SketchExpressions(Expressions):
    """It also notes each number that a line works out in some way other than adding up."""

    def __init__(self, pack: Pack) -> None:
        super().__init__(pack)
        self._filters: dict[int, s.Expression] = {}
        self._unsaid: set[int] = set()  # the workings of a card's row or column
        self.noted: dict[int, s.Expression] = {}

    def reader(self, node: s.Expression, scope: Scope = NO_LOCALS) -> Reader:
        if isinstance(node, s.Each) and node.test:
            self._filters[id(node.test)] = node.test
        if _is_a_part_of_a_position(node):
            self._unsaid |= {*map(id, s.walk(*s.children(node)))}
        read = (
            self._tally(node, scope)
            or self._conjunction(node, scope)
            or super().reader(node, scope)
        )
        if id(node) in self._filters:
            return partial(_whichever, read, False)
        if _asks_a_kind(node):
            return partial(_whichever, read, True)
        if (
            scope
            or id(node) in self._unsaid
            or not (_is_opaque(node) or _is_a_part_of_a_position(node))
        ):
            return read
        self.noted[key := id(node)] = node

        def noting(table: Table) -> Value:
            cast(Sketch, table).notes[key] = value = read(table)
            return value

        return noting

    def _conjunction(self, node: s.Expression, scope: Scope) -> Reader | None:
        """A part that is true in every case splits nothing, so the parts' cases do not multiply."""
        match node:
            case s.Logic("and", operands):
                tests = [self.reader(operand, scope) for operand in operands]
                return lambda table: _all(table, tests)
            case s.Call("all", (s.Call(name, (s.Each() as outer,)),)) if name == JOINED:
                inner = s.changed(node, arguments=(outer.body,))
                return self._conjunction(
                    s.changed(node, arguments=(s.changed(outer, body=inner),)), scope
                )
            case s.Call("all", (s.Each() as each,)):
                source, result = self.reader(each.source, scope), self.for_one(each, scope)
                return lambda table: _all(
                    table,
                    (partial(_result, result, item) for item in as_list(table, source(table))),
                )
        return None

    def _tally(self, node: s.Expression, scope: Scope, modulus: int = 0) -> Reader | None:
        match node:
            case s.Arithmetic((tally, s.Literal(int(by))), ("mod",)) if by > 1 and not modulus:
                return self._tally(tally, scope, by)
            case s.Call("count" | "sum" as word, (s.Each() as each,)):
                source, result = self.reader(each.source, scope), self.for_one(each, scope)
            case _:
                return None

        def number(table: Sketch, item: Value) -> int:
            if (value := result(table, item)) is None:
                return 0
            if not isinstance(
                n := as_truth(value) if word == "count" else as_number(table, value), int
            ):
                raise TooHard
            return int(n)

        sums: dict[object, Sum] = {}  # each case of a split asks again
        # Filters, inner lists and `and` answer from what is known, which differs from case to case.
        inner = s.walk(each.source, each.body)
        is_nested = each.test is not None or any(isinstance(x, s.Each | s.Logic) for x in inner)

        def adding(table: Table) -> Value:
            assert isinstance(table, Sketch)
            cells = (cell[0] for cell in scope.values())
            key = *table.piles, *table.values, *cells, is_nested and table.knowledge
            if key not in sums or table.looks is not None:
                budget.check(4 * len(items := as_list(table, source(table))))
                sums[key] = total([(1, _amount(table, number, item)) for item in items])
            return _settled(table, sums[key], modulus)

        return adding


def _result(result: Callable[[Table, Value], Value | None], item: Value, table: Table) -> Value:
    return TRUE if (value := result(table, item)) is None else value


def _all(table: Table, tests: Iterable[Reader]) -> Value:
    for test in tests:
        try:
            if not as_truth(test(table)):
                return FALSE
        except Split as look:
            if not _is_sure(look, test):
                raise
    return TRUE


def _asks_a_kind(node: s.Expression) -> bool:
    match node:
        case s.Compare(s.Call(function) as call, _, s.Literal()) if function in FUNCTIONS:
            is_one_look = not any(isinstance(x, s.Each) for x in s.walk(call))
            return is_one_look and bool(FUNCTIONS[function].aspects)
        case s.Compare(s.Name() | s.Index(), "in" | "not in", s.Name() | s.ListOf()):
            return True
    return False


def _whichever(test: Reader, is_cheap: bool, table: Table) -> Value:
    """A test that comes out the same in every case splits nothing."""
    try:
        return test(table)
    except Split as look:
        may_be_sure = is_cheap or cast(Sketch, table).knowledge is not NOTHING_KNOWN
        for truth in (TRUE, FALSE) if may_be_sure else ():
            if _is_sure(look, test, truth):
                return truth
        raise


def _is_sure(look: Split, test: Reader, truth: Value = TRUE) -> bool:
    pending = list(look.cases())
    for _ in range(_MOST_VALUES):
        if not pending:
            return True
        budget.check(25)
        try:
            if test(case := pending.pop()) is not truth and case.is_possible():
                return False
        except Split as further:
            pending += further.cases()
        except (Impossible, ScriptError):
            return False
    return False


def _is_a_part_of_a_position(node: s.Expression) -> bool:
    """Like a row's number. To note the position itself would give away which card it is."""
    parts = [*s.walk(node)] if isinstance(node, s.Arithmetic) else []
    is_divided = any({"div", "mod"} & {*getattr(x, "operators", ())} for x in parts)
    return is_divided and [x.function for x in parts if isinstance(x, s.Call)] == ["position"]


def _is_opaque(node: s.Expression) -> bool:
    if isinstance(node, s.Arithmetic):
        is_product = sum(not isinstance(part, s.Literal) for part in node.operands) > 1
        return node.operators[-1] in ("div", "mod", "^") or (
            node.operators[-1] == "*" and is_product
        )
    return isinstance(node, s.Call | s.Index)


def _amount(table: Sketch, number: Callable[[Sketch, Value], int], item: Value) -> Sum:
    """What one item adds. If that depends on more than one look, the table is split after all."""
    try:
        return total([(number(table, item), ONE)])
    except Split as look:
        if look.place is not None:
            knowledge, table.knowledge = table.knowledge, NOTHING_KNOWN
            try:
                with suppress(Split, Impossible, ScriptError):
                    if results := [(case, number(case, item)) for case in look.cases()]:
                        return _as_a_measure(table, look.place, results)
            finally:
                table.knowledge = knowledge
        raise


def _as_a_measure(table: Sketch, place: At, results: list[tuple[Sketch, int]]) -> Sum:
    pack, card = table.stage, table.symbol_at(place)
    budget.check(10 * len(results))
    cases = [(case.symbol_at(place), n) for case, n in results]
    if pack.possible(cases[0][0]) == pack.possible(card):  # so it was the facing that was looked at
        (_, down), (_, up) = cases
        return total([(down, ONE), (up - down, pack.amount[card, FACE_UP])])
    numbers = {face: n for symbol, n in cases for face in pack.possible(symbol)}
    for measure in pack.measures:
        pairs = sorted({(measure.numbers[face], n) for face, n in numbers.items()})
        (x, y), (far_x, far_y) = pairs[0], pairs[-1]
        slope = (far_y - y) // (far_x - x or 1)
        if all(n == y + slope * (m - x) for m, n in pairs):
            return total([(y - slope * x, ONE), (slope, pack.amount[card, measure])])
    return pack.amount[card, pack.measure(lambda face: numbers.get(face, 0))]


def _settled(table: Sketch, number: Sum, modulus: int) -> int:
    """Its value, if the equations give it. Otherwise each possible value is a case."""
    if constant_of(table.knowledge.reduced(number, modulus)) is None:
        number = table.filled_in(number)
    left = table.knowledge.reduced(number, modulus)
    if (value := constant_of(left)) is not None:
        return value
    (least, most), (low, high) = bounds(number), bounds(table.knowledge.reduced(number))
    values = range(modulus) if modulus else range(max(least, low), min(most, high) + 1)
    if len(values) > _MOST_VALUES:
        raise TooHard

    def cases() -> Iterator[Sketch]:
        for value in values:
            budget.check(len(number))
            if case := table.assuming([equation := Equation(less(number, {}, value), modulus)]):
                if not case.knowledge.implies(equation):
                    raise TooHard  # it would be asked again for ever
                yield case

    raise Split(cases)
