"""Wording what a lap reads in terms of the cards as they lay before the loop."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice
from typing import Literal, TypeAlias

from cardwright.core import syntax as s
from cardwright.counting.passes.loops.stand_ins import StandIns, Unfit, card_at
from cardwright.counting.passes.nodes import Known, constant
from cardwright.table.values import FALSE, TRUE, Pile, Value

Fold: TypeAlias = Callable[[s.Expression, Known], s.Expression]

_MOST_PARTS = 300


class Lap:
    """Holds each name as a constant, or as `passing`: an expression about cards that it stands for.

    With no `stand_ins`, no position and no size can be read.
    """

    def __init__(self, fold: Fold, known: Known, stand_ins: StandIns | None) -> None:
        self.fold, self.known, self.stand_ins = fold, dict(known), stand_ins
        self.passing: dict[str, s.Expression] = {}

    def name(self, name: str, value: s.Expression) -> None:
        self.known[name] = constant(value)
        self.passing.pop(name, None)
        if not isinstance(value, s.Literal):
            self.passing[name] = value

    def folded(self, node: s.Expression) -> s.Expression:
        node = self.fold(node, self.known)
        while self.stand_ins and (sized := self.stand_ins.with_sizes(node)) != node:
            node = self.fold(sized, self.known)
        return node

    def value(self, node: s.Expression) -> s.Expression:
        found = self._from_before(self.folded(node))
        if any(islice(s.walk(found), _MOST_PARTS, None)):
            raise Unfit
        return found

    def supposing(self, node: s.Expression, name: str, value: Value | None) -> s.Expression:
        return self.fold(node, {**dict.fromkeys(names_in(node)), name: value})

    def items(self, node: s.Expression) -> list[s.Expression]:
        match self.folded(node):
            case s.Literal(tuple(items)):
                return [s.Literal(item, span=node.span) for item in items]
            case s.Literal(Pile() as pile) if self.stand_ins:
                positions = tuple(range(1, self.stand_ins.size(pile) + 1))
            case s.Index(s.Literal(Pile() as pile), s.Literal(tuple(positions))):
                pass
            case _:
                raise Unfit
        return [self._from_before(card_at(pile, position, node)) for position in positions]

    def operand(self, node: s.Expression) -> s.Expression:
        """A move is made on the table as it is now, so a passing card is found there."""
        if self.stand_ins and isinstance(node, s.Name) and node.text in self.passing:
            return self.stand_ins.whereabouts(self.passing[node.text])
        return self.folded(node)

    def _from_before(self, node: s.Expression) -> s.Expression:
        if isinstance(node, s.Each):
            raise Unfit
        if isinstance(node, s.Name):
            return self.passing.get(node.text, node)
        origin = self.stand_ins.origin(node) if self.stand_ins else None
        return origin or s.rewrite(node, self._from_before)


def names_in(node: s.Expression) -> set[str]:
    return {part.text for part in s.walk(node) if isinstance(part, s.Name)}


def denied(test: s.Expression) -> s.Expression:
    return s.Not(test, span=test.span)


def joined(word: Literal["and", "or", "+"], parts: list[s.Expression], at: s.Node) -> s.Expression:
    if len(parts) == 1:
        return parts[0]
    if not parts:
        return s.Literal({"and": TRUE, "or": FALSE, "+": 0}[word], span=at.span)
    if word == "+":
        return s.Arithmetic(tuple(parts), (word,) * (len(parts) - 1), span=at.span)
    return s.Logic(word, tuple(parts), span=at.span)
