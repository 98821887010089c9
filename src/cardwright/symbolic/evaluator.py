"""Working out an expression as a formula. What is known is left to the real engine."""

from __future__ import annotations

import math
import operator
from collections.abc import Callable, Mapping
from functools import partial
from inspect import CO_VARARGS
from typing import Any, assert_never

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.engine.expressions import list_from
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    Whole,
    all_of,
    any_of,
    between,
    either,
    is_zero,
    no,
    same,
    tidy,
)
from cardwright.symbolic.quantifiers import SHORT, Tallies
from cardwright.symbolic.queries import Cards
from cardwright.symbolic.results import Declined
from cardwright.symbolic.symbolic_table import Layout, OnTable
from cardwright.symbolic.symbolic_values import (
    NAMED_SUIT,
    Face,
    Row,
    SomePile,
    is_known,
    is_truth,
    merged,
    named_face,
    test_of,
    truth_of,
    word_of,
)
from cardwright.table.operators import OPERATORS, from_to, item
from cardwright.table.table import NO_TABLE, NotConstant
from cardwright.table.values import Impossible, Pile
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.algebra import Algebra
from cardwright.vocabulary.functions import Reads

_ORDERINGS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
_SUMS = {"+": operator.add, "-": operator.sub, "*": operator.mul}
_HIGHEST_POWER = 4
_LISTS = (tuple, Row, Pile, SomePile)


class Reader(Cards):
    """Reads expressions on one layout, with one set of `names`. It is the functions' `Algebra`.

    A test is read with the answer that is `hoped` for, if the other answer is sure to fail the run.
    One witness can then stand for all: the run fails if it can be placed so as to dash the hope.
    """

    def __init__(
        self, tallies: Tallies, layout: Layout, names: Mapping[str, Any], hoped: bool | None = None
    ) -> None:
        super().__init__(tallies.pack, layout)
        self.tallies, self.names, self._hoped = tallies, names, hoped

    def with_name(self, name: str, value: Any) -> Reader:
        return Reader(self.tallies, self.layout, {**self.names, name: value})

    def test(self, node: s.Expression, hoped: bool | None = None) -> Test:
        return test_of(self.value(node, hoped))

    def value(self, node: s.Expression, hoped: bool | None = None) -> Any:
        budget.check(10)
        match node:
            case s.Literal(value):
                return value
            case s.Name(text):
                value = self.names.get(text, self.layout.stage.first_value(text))
                if value is None:
                    raise Declined(f"'{s.as_written(text)}', which has no one kind of value here")
                return value
            case s.ListOf(items):
                values = tuple(map(self.value, items))
                return _really(list_from, *values) if is_known(values) else values
            case s.Not(operand):
                return truth_of(no(self.test(operand, None if hoped is None else not hoped)))
            case s.Logic(sign, operands):
                return truth_of(self._logic(sign == "and", operands, hoped))
            case s.Compare(left, sign, right):
                return self._compared(self.value(left), sign, self.value(right), hoped)
            case s.Arithmetic(operands, signs):
                value = self.value(operands[0])
                for sign, other in zip(signs, operands[1:], strict=True):
                    value = self._worked_out(value, sign, self.value(other))
                return value
            case s.Range():
                return self._range(*map(self.value, s.expressions(node)))
            case s.Index(source, position):
                return self._item(self.value(source), self.value(position))
            case s.Each():
                return self._list(node)
            case s.Call(name, arguments):
                return self._called(name, arguments, hoped)
            case s.Shortcut():
                raise Declined("this kind of value")
            case _:
                assert_never(node)

    def _logic(self, is_and: bool, operands: tuple[s.Expression, ...], hoped: bool | None) -> Test:
        going_on: Test = True
        hoped = hoped if hoped is is_and else None
        for operand in operands:
            if going_on is not False:
                with self.ledger.only_if(going_on):
                    test = self.test(operand, hoped)
                going_on = all_of(going_on, test if is_and else no(test))
        return going_on if is_and else no(going_on)

    def _compared(self, a: Any, sign: str, b: Any, hoped: bool | None) -> Any:
        if is_known(a) and is_known(b):
            return _really(OPERATORS[sign], a, b)
        if sign in _ORDERINGS:
            return truth_of(_ORDERINGS[sign](self.number(a), self.number(b)))
        if is_negated := "not" in sign:
            hoped = None if hoped is None else not hoped
        test = self._among(a, b, hoped) if sign.endswith("in") else self.equal(a, b, hoped)
        return truth_of(no(test) if is_negated else test)

    def equal(self, a: Any, b: Any, hoped: bool | None = None) -> Test:
        if is_known(a) and is_known(b):
            return test_of(_really(OPERATORS["is"], a, b))
        if isinstance(a, _LISTS) and isinstance(b, _LISTS):
            xs, ys = self.row(a), self.row(b)
            with self.ledger.only_if(fits := xs.length == ys.length):
                alike = self.tallies.every(
                    xs.length, lambda i: self.equal(xs.at(i), ys.at(i)), hoped, stops=True
                )
            return all_of(fits, alike)
        if is_truth(a) and is_truth(b):
            return same(test_of(a), test_of(b))
        if (one := word_of(a)) and (other := word_of(b)) and one.kind == other.kind:
            return one.index == other.index
        if isinstance(a, int | Whole) or isinstance(b, int | Whole):
            return self.is_number(*((b, a) if isinstance(a, int | Whole) else (a, b)))
        if isinstance(a, OnTable | Face | Card) and isinstance(b, OnTable | Face | Card):
            return self.look_alike(a, b)
        for card, text in (a, b), (b, a):
            if isinstance(card, OnTable | Face) and isinstance(text, str):
                self.ledger.expect(self.face(card).suit == NAMED_SUIT)
                return self.look_alike(card, named_face(text))
        raise Declined("a comparison of such values")

    def _among(self, wanted: Any, source: Any, hoped: bool | None) -> Test:
        if isinstance(source, tuple):
            return any_of(*(self.equal(wanted, other) for other in source))
        row = self.row(source)
        is_plain = isinstance(wanted, int | Whole) or not row.is_range
        if is_plain and (is_held := self.held_once(row, wanted)):
            return is_held(wanted)
        hoped = None if hoped is None else not hoped
        return no(
            self.tallies.every(
                row.length, lambda i: no(self.equal(wanted, row.at(i))), hoped, stops=False
            )
        )

    def _worked_out(self, a: Any, sign: str, b: Any) -> Any:
        if is_known(a) and is_known(b):
            return _really(OPERATORS[sign], a, b)
        if sign == "+" and isinstance(a, _LISTS) and isinstance(b, _LISTS):
            return a + b if isinstance(a, tuple) and isinstance(b, tuple) else self._joined(a, b)
        if sign == "*" and (isinstance(a, _LISTS) or isinstance(b, _LISTS)):
            return self._repeated(*((a, b) if isinstance(a, _LISTS) else (b, a)))
        a, b = self.number(a), self.number(b)
        if sign in _SUMS:
            return tidy(_SUMS[sign](a, b))
        if sign == "^" and isinstance(b, int) and 0 <= b <= _HIGHEST_POWER:
            return tidy(math.prod([a] * b))
        if sign == "^" and isinstance(a, int) and a > 1:
            self.ledger.limit(b >= 0, "a power that may be a fraction")
            return self.ledger.power(a, b)
        if sign == "/" and isinstance(b, int) and b > 0 and is_zero(tidy(a % b)):
            return a // b
        if sign not in ("div", "mod"):
            raise Declined(f"'{sign}' with a number that is not known")
        self.ledger.need(b != 0)
        if isinstance(b, int) and b == 0:
            return 0
        if sign == "div":
            return either(b > 0, a // b, (-a) // (-b))
        return either(b > 0, a % b, -((-a) % (-b)))

    def _joined(self, a: Any, b: Any) -> Row:
        xs, ys = self.row(a), self.row(b)

        def at(i: Number) -> Any:
            return merged(i <= xs.length, xs.at(i), ys.at(i - xs.length))

        stretches = (*(xs.stretches or [(xs.length, 0)]), *(ys.stretches or [(ys.length, 0)]))
        return Row(tidy(xs.length + ys.length), at, None, stretches)

    def _repeated(self, items: Any, times: Any) -> Row:
        row, times = self.row(items), self.number(times)
        if not (isinstance(period := row.length, int) and period):
            raise Declined("copies of a list whose length is not known")
        self.ledger.need(times >= 0)
        length = tidy(period * times)
        return Row(length, lambda i: row.at((i - 1) % period + 1), None, ((length, period),))

    def _range(self, *ends: Any) -> Any:
        if is_known(ends):
            return _really(from_to, *ends)
        first, last, step = (*map(self.number, ends), 1)[:3]
        if not (isinstance(step, int) and step):
            raise Declined("a range whose step is not known")
        length = (last - first if step > 0 else first - last) // abs(step) + 1
        return Row(
            tidy(either(length > 0, length, 0)), lambda i: first + (i - 1) * step, is_range=True
        )

    def _item(self, source: Any, position: Any) -> Any:
        if is_known(source) and is_known(position):
            return _really(item, source, position)
        if isinstance(position, _LISTS):
            self.row(source)  # which declines anything but a list, even with no positions
            positions = self.row(position)
            return self._mapped(positions, lambda n: self._item(source, self.number(n)))
        row, position = self.row(source), self.number(position)
        self.ledger.need(between(1, position, row.length))
        return row.at(position)

    def _list(self, each: s.Each) -> Any:
        source = self.value(each.source)
        if each.test and isinstance(source, tuple):
            tests = [(x, self.with_name(each.name, x).test(each.test)) for x in source]
            if all(isinstance(test, bool) for _, test in tests):
                source = tuple(x for x, test in tests if test)
                each = s.changed(each, test=None)
        if each.test:
            raise Declined("a list with an `if`")

        def made_of(x: Any) -> Any:
            return self.with_name(each.name, x).value(each.body)

        if isinstance(source, tuple):
            # Written out, a long list of cards would take a witness for each.
            is_long = len(source) > SHORT and is_known(source)
            if not (is_long and isinstance(made_of(source[0]), OnTable)):
                return tuple(map(made_of, source))
        return self._mapped(self.row(source), made_of)

    def _mapped(self, row: Row, change: Callable[[Any], Any]) -> Row:
        """Any item that cannot be worked out fails the run now, and not when it is read."""

        def at(position: Number) -> Any:
            with self.ledger.quietly():
                return change(row.at(position))

        position = self.ledger.number("item")
        with self.ledger.only_if(between(1, position, row.length)):
            change(row.at(position))
        return Row(row.length, at, bound=row.bound)

    def tally(self, name: str, items: s.Expression) -> Any:
        """The list is read only as far as the tally goes."""
        each = items if isinstance(items, s.Each) else None
        row, member = self._members(each.source if each else items)

        def result(x: Any, hoped: bool | None = None) -> tuple[Test, Any]:
            is_in, x = member(x)
            if not each:
                return is_in, x
            with self.ledger.only_if(is_in):
                is_taken, value = self._taken(each, x, hoped)
            return all_of(is_in, is_taken), value

        return self.tallies.tally(name, row, result, self, self.equal, self._hoped)

    def _taken(self, each: s.Each, item: Any, hoped: bool | None = None) -> tuple[Test, Any]:
        reader = self.with_name(each.name, item)
        with self.ledger.only_if(is_taken := reader.test(each.test) if each.test else True):
            return is_taken, reader.value(each.body, hoped)

    def _members(self, items: s.Expression) -> tuple[Row, Callable[[Any], tuple[Test, Any]]]:
        """A list with an `if` is the row that it is drawn from, and what each item there gives."""
        if not (isinstance(items, s.Each) and items.test) or is_known(self.value(items.source)):
            return self.row(self.value(items)), lambda x: (True, x)
        row = self.row(self.value(items.source))
        self._mapped(row, partial(self._taken, items))  # which notes any item that fails the run

        def member(x: Any) -> tuple[Test, Any]:
            with self.ledger.quietly():
                return self._taken(items, x)

        return row, member

    def same(self, one: Any, other: Any) -> Test:
        return self.tallies.same(self.row(one), self.row(other), self, self._hoped)

    def position(self, sought: Any, items: Any) -> Number:
        if not (isinstance(items, tuple) and is_known(items)):
            return self.position_in(sought, items)
        position: Number = 0
        for number in range(len(items), 0, -1):
            position = either(self.equal(sought, items[number - 1]), number, position)
        self.ledger.need(position > 0)
        return position

    def _called(self, name: str, nodes: tuple[s.Expression, ...], hoped: bool | None) -> Any:
        algebra: Algebra = Reader(self.tallies, self.layout, self.names, hoped)
        if not (function := FUNCTIONS.get(name)):
            raise Declined(f"{name}(…)")
        if function.tally and function.rule and not (nodes[1:] or function.by_faces):
            return function.rule(algebra, nodes[0])
        arguments = tuple(map(self.value, nodes))
        if is_known(arguments) and {Reads.PLACE, Reads.FACING}.isdisjoint(function.reads or ()):
            given = [arguments] if arguments[1:] and function.tally else arguments
            return _really(function.work_out, *given)
        if not (function.rule and _takes(function.rule, len(arguments))):
            raise Declined(f"{name}(…) of something that is not known")
        return function.rule(algebra, *arguments)


def _takes(rule: Callable[..., Any], arguments: int) -> bool:
    """A rule may leave out a function's optional arguments."""
    code = rule.__code__
    return bool(code.co_flags & CO_VARARGS) or arguments < code.co_argcount


def _really(work_out: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return work_out(NO_TABLE, *arguments)
    except (Impossible, ScriptError, NotConstant) as trouble:
        raise Declined(f"a value that cannot be worked out ({trouble})") from None
