"""Showing that an expression about a few cards has an answer whichever cards they are.

Only then may it be worked out sooner than written, or not at all.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from math import prod
from typing import TypeAlias

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.counting.passes.nodes import CARD, of_any_card, unknowns
from cardwright.counting.passes.shortcuts import Vetting
from cardwright.engine.expressions import Expressions
from cardwright.support.budget import budget
from cardwright.table.coercions import as_truth
from cardwright.table.table import Table
from cardwright.table.values import Impossible, Value

# Raises unless a value is of the kind wanted.
Check: TypeAlias = Callable[[Table, Value], object]

_MOST_MIXES = 5_000


def as_test(table: Table, value: Value) -> None:
    as_truth(value)


class Trials:
    def __init__(self, expressions: Expressions, vetting: Vetting) -> None:
        self.expressions, self.vetting = expressions, vetting
        self._begun: set[object] = set()

    def hope(self, node: s.Expression, check: Check, shortcut: str) -> None:
        """Gives up `shortcut` if some faces would make `node` fail, or give the wrong kind."""
        if (trial := (*_taken_apart(node), check)) not in self._begun:
            self._begun.add(trial)
            self.vetting.hope(_Trial(self.expressions, *trial).meet, shortcut)


def _taken_apart(node: s.Expression) -> tuple[s.Expression, tuple[s.Expression, ...]]:
    """What joins its questions about single cards, and those questions, each asked of `CARD`."""
    questions: list[s.Expression] = []

    def joint(part: s.Expression) -> s.Expression:
        if len(unknowns(part)) != 1:
            return s.rewrite(part, joint)
        questions.append(of_any_card(part))
        return s.Name(str(len(questions) - 1), span=part.span)

    return joint(node), tuple(questions)


class _Trial:
    """Meets one face after another, and tries every mix of the answers that they have given."""

    def __init__(
        self,
        expressions: Expressions,
        joint: s.Expression,
        questions: tuple[s.Expression, ...],
        check: Check,
    ) -> None:
        self._table, self._check = Table(expressions.stage, [], []), check
        self._card: list[Value] = [0]
        self._cells: dict[str, list[Value]] = {str(n): [0] for n in range(len(questions))}
        self._questions = [expressions.reader(part, {CARD: self._card}) for part in questions]
        self._joint = expressions.reader(joint, self._cells)
        self._answers: list[set[Value]] = [set() for _ in questions]

    def meet(self, face: Card) -> None:
        self._card[0], answers = face, self._answers
        for number, ask in enumerate(self._questions):
            if (answer := ask(self._table)) not in answers[number]:
                answers[number].add(answer)
                if prod(map(len, answers)) > _MOST_MIXES:
                    raise Impossible
                for mix in product(*answers[:number], [answer], *answers[number + 1 :]):
                    self._try(mix)
        if not answers:
            self._try(())

    def _try(self, mix: tuple[Value, ...]) -> None:
        budget.check(2)
        for cell, answer in zip(self._cells.values(), mix, strict=True):
            cell[0] = answer
        self._check(self._table, self._joint(self._table))
