"""Compiling the nodes that the passes put in."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from cardwright.core import syntax as s
from cardwright.counting.passes.nodes import Ask, Tally, Unrolled, is_name
from cardwright.counting.passes.searches import Finder, Found
from cardwright.counting.passes.summaries import Summed, Summer
from cardwright.counting.passes.tallies import FaceTallier, Tallier
from cardwright.engine.expressions import NO_LOCALS, Expressions, Reader, Scope
from cardwright.support.errors import ScriptError
from cardwright.table.coercions import checked_list
from cardwright.table.table import Table
from cardwright.table.values import At, Named, Value


class ProofExpressions(Expressions):
    """Also compiles the shortcuts, each to give just what the expression behind it would."""

    def items(self, node: s.Expression, scope: Scope) -> Callable[[Table], Iterable[Value]]:
        if isinstance(node, Unrolled):
            readers = [self.reader(item, scope) for item in node.items]
            return lambda table: (read(table) for read in readers)
        return super().items(node, scope)

    def reader(self, node: s.Expression, scope: Scope = NO_LOCALS) -> Reader:
        if isinstance(node, Unrolled):
            items = self.items(node, scope)
            return lambda table: checked_list(tuple(items(table)))
        return super().reader(node, scope)

    def shortcut(self, node: s.Shortcut, scope: Scope) -> Reader:
        if isinstance(node, Ask):
            return _ask_reader(self.reader(node.card, scope), node)
        if isinstance(node, Tally):
            each = node.each
            parts = [each.body, *filter(None, [each.test])]
            asked = [p.question for p in parts if isinstance(p, Ask) and is_name(p.card, each.name)]
            if len(asked) == len(parts):
                return FaceTallier(self, node.function, each, scope, *asked)
            return Tallier(self, node.function, each, scope)
        if isinstance(node, Summed):
            return Summer(node, self.reader(node.pile, scope), self.stage)
        if isinstance(node, Found):
            return Finder(self, node.each, scope)
        return super().shortcut(node, scope)


def _ask_reader(card: Reader, node: Ask) -> Reader:
    question, alone = node.question, node.alone

    def ask(table: Table) -> Value:
        value = card(table)
        if not isinstance(value, (At, Named)):
            return alone(value)
        try:
            return table.answer(value, question)
        except ScriptError:
            return alone(table.face(value))

    return ask
