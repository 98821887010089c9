"""Writing a tally of many looks as statements, so that each can forget what it has read.

`claim any(a[i] is b[i] for i in 1..52)` then costs just what the same test in a loop does.
"""

from __future__ import annotations

from itertools import count
from typing import Any, TypeVar

from cardwright.core import syntax as s
from cardwright.counting.passes.nodes import Unrolled, constant, is_name
from cardwright.table.values import FALSE, TRUE
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.list_functions import JOINED

L = TypeVar("L", bound=s.Line)

_OF_PARTS = {"all": "all", "any": "any", "count": "sum", "sum": "sum"}


def plainer(node: s.Expression) -> s.Expression:
    """The same tally without a filter or a second `for`, where there is such a wording."""
    at = node.span
    match node:
        case s.Call(name, (s.Call(function, (s.Each() as outer,)),)):
            if function == JOINED and name in _OF_PARTS:
                inner = s.Call(name, (outer.body,), span=at)
                return plainer(s.Call(_OF_PARTS[name], (s.changed(outer, body=inner),), span=at))
        case s.Call("size", (s.Each(body, name, _, test) as each,)) if test and is_name(body, name):
            return s.Call("count", (s.changed(each, body=test, test=None),), span=at)
        case s.Call("all", (s.Each(body, _, _, test) as each,)) if test:
            either = s.Logic("or", (s.Not(test, span=test.span), body), span=body.span)
            return s.changed(node, arguments=(s.changed(each, body=either, test=None),))
        case s.Call("any" | "count", (s.Each(body, _, _, test) as each,)) if test:
            both = s.Logic("and", (test, body), span=body.span)
            return s.changed(node, arguments=(s.changed(each, body=both, test=None),))
    return node


def trimmed(node: s.Expression) -> s.Expression:
    """An `and` or `or` without the constants that play no part, so that its card is read first."""
    if not isinstance(node, s.Logic):
        return node
    idle, deciding = (TRUE, FALSE) if node.operator == "and" else (FALSE, TRUE)
    operands = tuple(part for part in node.operands if constant(part) is not idle)
    if operands and constant(operands[0]) is deciding:
        operands = operands[:1]
    return s.changed(node, operands=operands or node.operands)


class Scanner:
    """Promises that everything is worked out in the same order as before, and no more of it."""

    def __init__(self) -> None:
        self._names = (f"the total of scan {number}" for number in count(1))

    def lines(self, line: L) -> tuple[s.Statement | L, ...]:
        """The statement, after any that work out the tallies at its head."""
        before: list[s.Statement] = []
        at = {"span": line.span, "id": line.id}
        match line:
            case s.Let(value=head) | s.Report(value=head) | s.Observe(value=head):
                line = s.changed(line, value=self._lifted(head, before, at))
            case s.Claim(test=head) | s.Assume(test=head):
                line = s.changed(line, test=self._lifted(head, before, at))
            case s.Branch((s.Arm(test) as first, *others)) if test:
                first = s.changed(first, test=self._lifted(test, before, at))
                line = s.changed(line, arms=(first, *others))
        return (*before, line)

    def _lifted(self, node: s.Expression, before: list[s.Statement], at: Any) -> s.Expression:
        if scan := _as_scan(node):
            before += self._scanning(name := next(self._names), *scan, at)
            return s.Name(name, span=node.span)
        if not _is_strict(node):
            return node
        is_first = True
        names: list[s.Name] = []

        def visit(part: s.Expression) -> s.Expression:
            nonlocal is_first
            start = len(before)
            part = self._lifted(part, before, at) if is_first else part
            if len(before) > start:
                # These are read first, so one that is not set is a mistake even if the scan fails.
                before[start:start] = [s.Let(next(self._names), name, **at) for name in names]
                names.clear()
            elif isinstance(part, s.Name):
                names.append(part)
            is_first &= isinstance(part, s.Name | s.Literal)
            return part

        return s.rewrite(node, visit)

    def _scanning(
        self, name: str, tally: str, items: tuple[s.Expression, ...], at: Any
    ) -> list[s.Statement]:
        span = at["span"]

        def setting(value: object) -> s.Let:
            return s.Let(name, s.Literal(value, span=span), **at)

        def when(test: s.Expression, then: s.Statement) -> tuple[s.Statement, ...]:
            return self.lines(s.Branch((s.Arm(test, False, (then,), **at),), **at))

        if (final := FUNCTIONS[tally].final) is not None:
            tests = (item if final is TRUE else s.Not(item, span=item.span) for item in items)
            steps = [step for test in tests for step in when(test, s.Break(**at))]
            otherwise = setting(FALSE if final is TRUE else TRUE)
            return [setting(final), s.once((*steps, otherwise), otherwise)]
        total = s.Name(name, span=span)
        if tally == "count":
            more = s.Arithmetic((total, s.Literal(1, span=span)), ("+",), span=span)
            add = s.Let(name, more, **at)
            return [setting(0), *(step for item in items for step in when(item, add))]
        steps = []
        for number, item in enumerate(items):
            pair = s.ListOf((total, item) if number else (item,), span=span)
            steps += self.lines(s.Let(name, s.Call(tally, (pair,), span=span), **at))
        return steps


def _as_scan(node: s.Expression) -> tuple[str, tuple[s.Expression, ...]] | None:
    match node:
        case s.Call(name, (Unrolled(items),)) if name in FUNCTIONS and FUNCTIONS[name].tally:
            if FUNCTIONS[name].summary and len(items) > 1:
                return name, items
        case s.Logic(operator, operands):
            if any(isinstance(part, s.Call) and _as_scan(part) for part in s.walk(*operands)):
                return "any" if operator == "or" else "all", operands
    return None


def _is_strict(node: s.Expression) -> bool:
    """Whether all its parts are sure to be worked out, in the order written."""
    if isinstance(node, s.ListOf):
        return not isinstance(node, Unrolled)
    return isinstance(node, s.Compare | s.Arithmetic | s.Not | s.Index | s.Range | s.Call)
