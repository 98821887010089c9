"""Working out a claim about cards whose faces are still unknown.

Such a value is a table from what it may be to when it is that. The engine's own operators fill in
the tables, so a claim means here just what it means in a run.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial, reduce
from typing import Any, TypeAlias

from cardwright.core import syntax as s
from cardwright.engine.expressions import NO_LOCALS, Expressions, Scope
from cardwright.inventing.constraints import STUCK, Formulas, OneCard, Several
from cardwright.support.errors import ScriptError
from cardwright.table.coercions import as_list, as_truth
from cardwright.table.legend import Undrawn
from cardwright.table.operators import OPERATORS, item
from cardwright.table.table import Table, Unseen
from cardwright.table.values import FALSE, TRUE, At, Impossible, Named, Pile
from cardwright.vocabulary import FUNCTIONS

# A plain value, a OneCard, a Several, or a tuple of any of these.
Symbolic: TypeAlias = Any


class OutOfReach(Exception):
    def __init__(self, node: s.Node) -> None:
        self.node = node


class Symbols:
    def __init__(self, expressions: Expressions, formulas: Formulas) -> None:
        self.expressions, self.formulas = expressions, formulas
        self.table = Table(expressions.stage, [], [])
        self._cards: dict[int, OneCard] = {}

    def demands(self, test: s.Expression, table: Table) -> Iterator[Symbolic]:
        """The parts of a claim, each of which must be true."""
        self.table = table
        return self._parts(test, NO_LOCALS)

    def _parts(self, test: s.Expression, scope: Scope) -> Iterator[Symbolic]:
        match test:
            case s.Logic("and", operands):
                for operand in operands:
                    yield from self._parts(operand, scope)
            case s.Call("all", (s.Each(body, _, _, None) as each,)):
                for inner in self._scopes(each, scope):
                    yield from self._parts(body, inner)
            case s.Compare(left, "is", right):
                yield from self._equalities(
                    self._value(left, scope), self._value(right, scope), test
                )
            case _:
                yield self._apply(_as_test, self._value(test, scope))

    def _scopes(self, each: s.Each, scope: Scope) -> list[Scope]:
        try:
            source = self.expressions.reader(each.source, scope)(self.table)
        except Unseen:
            raise OutOfReach(each.source) from None
        return [{**scope, each.name: [value]} for value in as_list(self.table, source)]

    def _value(self, node: s.Expression, scope: Scope) -> Symbolic:
        try:
            return self._opened(self.expressions.reader(node, scope)(self.table))
        except Impossible:
            return STUCK
        except Unseen:
            return self._symbolic(node, scope)

    def _opened(self, value: Symbolic) -> Symbolic:
        if isinstance(value, tuple | Pile):
            return tuple(map(self._opened, as_list(self.table, value)))
        if not isinstance(value, At | Named):
            return value
        face = self.table.stage.legend.meaning[self.table.symbol_at(self.table.where(value))].face
        if not isinstance(face, Undrawn):
            return face
        own = {face: face for face in self.formulas.faces}
        return self._cards.setdefault(face.place, OneCard(face.place, own))

    def _symbolic(self, node: s.Expression, scope: Scope) -> Symbolic:
        value = partial(self._value, scope=scope)
        match node:
            case s.ListOf(items):
                return tuple(map(value, items))
            case s.Each(body, _, _, None):
                return tuple(self._value(body, inner) for inner in self._scopes(node, scope))
            case s.Not(operand):
                return self._apply(_negation, value(operand))
            case s.Logic(word, operands):
                return self._fold(word, list(map(value, operands)))
            case s.Compare(left, operator, right):
                return self._compare(operator, value(left), value(right), node)
            case s.Arithmetic(operands, operators):
                total, *others = (self._single(part, scope) for part in operands)
                for sign, other in zip(operators, others, strict=True):
                    total = self._apply(OPERATORS[sign], total, other)
                return total
            case s.Index(source, position) if _is_known(items := value(source)):
                return self._apply(item, items, self._single(position, scope))
            case s.Call(name, arguments) if FUNCTIONS[name].by_faces and not FUNCTIONS[name].tally:
                singles = (self._single(argument, scope) for argument in arguments)
                return self._apply(FUNCTIONS[name].work_out, *singles)
            case s.Call(name, (source,)) if isinstance(items := value(source), tuple):
                return self._tally(name, items, node)
        raise OutOfReach(node)

    def _single(self, node: s.Expression, scope: Scope) -> Symbolic:
        if isinstance(value := self._value(node, scope), tuple):
            raise OutOfReach(node)
        return value

    def _tally(self, name: str, items: tuple[Symbolic, ...], node: s.Node) -> Symbolic:
        if any(isinstance(part, tuple) for part in items):
            raise OutOfReach(node)
        if name in ("all", "any"):
            return self._fold("and" if name == "all" else "or", list(items))
        if name == "distinct":
            return self.formulas.distinct(items)
        if name not in ("count", "sum"):
            raise OutOfReach(node)
        numbers = [self._apply(_as_number, part) for part in items] if name == "count" else items
        return reduce(partial(self._apply, OPERATORS["+"]), numbers, 0)

    def _compare(self, operator: str, left: Symbolic, right: Symbolic, node: s.Node) -> Symbolic:
        if operator in ("is", "is not"):
            result = self._fold("and", list(self._equalities(left, right, node)))
        elif operator in ("in", "not in") and isinstance(right, tuple):
            result = self._fold("or", [self._compare("is", left, other, node) for other in right])
        elif isinstance(left, tuple) or isinstance(right, tuple):
            raise OutOfReach(node)
        else:
            return self._apply(OPERATORS[operator], left, right)
        return self._apply(_negation, result) if "not" in operator else result

    def _equalities(self, left: Symbolic, right: Symbolic, node: s.Node) -> Iterator[Symbolic]:
        if not (isinstance(left, tuple) and isinstance(right, tuple)):
            if any(isinstance(side, tuple) and not _is_known(side) for side in (left, right)):
                raise OutOfReach(node)
            yield self._apply(OPERATORS["is"], left, right)
        elif len(left) != len(right):
            yield FALSE
        else:
            for one, other in zip(left, right, strict=True):
                yield from self._equalities(one, other, node)

    def _fold(self, word: str, tests: list[Symbolic]) -> Symbolic:
        goes_on = TRUE if word == "and" else FALSE

        def step(first: Symbolic, second: Symbolic) -> Symbolic:
            return second if first is goes_on else first

        checked = [self._apply(_as_test, test) for test in tests]
        return reduce(partial(self.formulas.combine, step), checked, goes_on)

    def _apply(self, function: Callable[..., Symbolic], *operands: Symbolic) -> Symbolic:
        mistakes: list[ScriptError] = []
        results: set[Symbolic] = set()

        def once(*values: Symbolic) -> Symbolic:
            try:
                results.add(result := STUCK if STUCK in values else function(self.table, *values))
                return result
            except ScriptError as mistake:
                mistakes.append(mistake)
            except Impossible:
                results.add(STUCK)
            return STUCK

        combined = self.formulas.combine(once, *operands)
        # The suit of a joker only rules out some orders; a mistake with every face is the script's.
        if mistakes and not results:
            raise mistakes[0]
        return combined


def _is_known(value: Symbolic) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_known, value))
    return not isinstance(value, OneCard | Several)


def _as_test(table: Table, value: Symbolic) -> Symbolic:
    return TRUE if as_truth(value) else FALSE


def _negation(table: Table, value: Symbolic) -> Symbolic:
    return FALSE if as_truth(value) else TRUE


def _as_number(table: Table, value: Symbolic) -> Symbolic:
    return int(as_truth(value))
