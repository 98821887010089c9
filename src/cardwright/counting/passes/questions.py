"""Spotting what a script really asks about cards.

`value(c) > 10` is one question with two answers, so the prover need not tell a 2 from a 9. And
`count(… for c in hand)` gives the same answer in any order, so `hand` may be kept sorted.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace

from cardwright.core import syntax as s
from cardwright.counting.passes.inventory import Inventory
from cardwright.counting.passes.nodes import (
    CARD,
    Ask,
    Tally,
    is_name,
    reads_only_faces,
    unknowns,
)
from cardwright.counting.passes.searches import Found
from cardwright.counting.passes.shortcuts import Shortcuts
from cardwright.counting.passes.summaries import Column, Summed
from cardwright.engine.expressions import NO_LOCALS, Expressions
from cardwright.language.kinds import Locals, Shapes, is_plain, places
from cardwright.table.legend import Question
from cardwright.table.table import Table
from cardwright.table.values import TRUE, Pile, Value
from cardwright.vocabulary import FUNCTIONS


class QuestionFinder:
    """Puts in the shortcuts for reading cards. Questions written alike are one `Question`."""

    def __init__(
        self, expressions: Expressions, shapes: Shapes, shortcuts: Shortcuts, inventory: Inventory
    ) -> None:
        self.inventory = inventory
        self.expressions = expressions
        self.shapes = shapes
        self.shortcuts = shortcuts
        self.questions: dict[s.Expression, Question] = {}

    def rewritten(self, node: s.Expression, scope: Locals = NO_LOCALS) -> s.Expression:
        # An answer counts as one plain value from here on, so a list is no answer.
        may_ask = self.shortcuts.find_questions and is_plain(self.shapes.of(node, scope))
        if may_ask and (card := self._sole_card(node, scope)):
            return self._ask(node, card, scope)
        if isinstance(node, s.Each):
            each = self._each(node, scope)
            return Found(each, span=each.span) if self._is_search(each, scope) else each
        tally = _as_tally(node)
        if tally and self.shortcuts.pool_tallies and (summed := self._summed(tally, scope)):
            return summed
        may_sort = tally and self.shortcuts.sort_piles and FUNCTIONS[tally.function].tally
        if tally and may_sort and places(self.shapes.of(tally.each.source, scope), "pile", 0):
            return replace(tally, each=self._each(tally.each, scope))
        if isinstance(node, s.Call) and tally and isinstance(given := node.arguments[0], s.Each):
            return replace(node, arguments=(self._each(given, scope),))  # it may be read in part
        return s.rewrite(node, lambda part: self.rewritten(part, scope))

    def _summed(self, tally: Tally, scope: Locals) -> Summed | None:
        """The tally as a running total, if it asks each of its cards only about its face."""
        function, each, span = FUNCTIONS[tally.function], tally.each, tally.span
        if not function.summary:
            return None
        column = Column(function)
        inner = self.shapes.inside(each, scope)
        body = self._question(each.body, each.name, inner)
        test = self._question(each.test, each.name, inner) if each.test else None
        if not body or (each.test and not test):
            return None
        if not self.inventory.all_answer((question := column.question(body, test)).ask):
            return None
        match each.source:
            case s.Index(s.Literal(Pile()) as pile, s.Literal(tuple(positions))):
                if all(type(n) is int and n > 0 for n in positions) and _are_apart(positions):
                    spots = frozenset((n, question) for n in positions)
                    return Summed(pile, column, None, spots, span=span)
            case source if {p[:2] for p in self.shapes.of(source, scope)} == {(0, "pile")}:
                return Summed(
                    self.rewritten(source, scope), column, question, frozenset(), span=span
                )
        return None

    def _question(self, node: s.Expression, name: str, scope: Locals) -> Question | None:
        """What `node` asks about the face of the card called `name`, if that is all it does."""
        if not self.shortcuts.find_questions or unknowns(node) - {s.Name(name, span=node.span)}:
            return None
        if is_name(node, name):
            return self.expressions.stage.whole_face
        is_answer = is_plain(self.shapes.of(node, scope))
        return self._asking(node, s.Name(name, span=node.span))[0] if is_answer else None

    def _is_search(self, each: s.Each, scope: Locals) -> bool:
        """Whether it keeps the cards of a pile by their faces, or by which named card they are."""
        if not (self.shortcuts.search_mixtures and each.test and is_name(each.body, each.name)):
            return False
        fair = 0
        for part in s.walk(each.test):
            match part:
                case Ask(card) if is_name(card, each.name):
                    fair += 1
                case s.Compare(s.Name(left), "is" | "is not", s.Name(right)):
                    fair += (
                        each.name in (left, right)
                        and not {left, right} - {each.name} & scope.keys()
                    )
                case s.Each() | Summed() | Tally():
                    return False
        is_pile = bool(places(self.shapes.of(each.source, scope), "pile", 0))
        return is_pile and fair == sum(is_name(part, each.name) for part in s.walk(each.test))

    def _each(self, each: s.Each, scope: Locals) -> s.Each:
        inner = self.shapes.inside(each, scope)
        return replace(
            each,
            source=self.rewritten(each.source, scope),
            body=self.rewritten(each.body, inner),
            test=each.test and self.rewritten(each.test, inner),
        )

    def _is_card(self, node: s.Expression, scope: Locals) -> bool:
        shape = self.shapes.of(node, scope)
        is_single = all(part.depth == 0 and part.kind != "pile" for part in shape)
        return is_single and bool(places(shape, "card"))

    def _sole_card(self, node: s.Expression, scope: Locals) -> s.Expression | None:
        """The one card whose face decides `node`, all else in it being constant."""
        if self._is_card(node, scope):
            return node
        if not reads_only_faces(node):
            return None
        parts = s.expressions(node)
        cards = [self._sole_card(p, scope) for p in parts if not self._is_plain_constant(p)]
        # The card is read first, so it must be one that was sure to be read.
        surely_read = parts[: 1 if isinstance(node, s.Logic) else 2]
        if all(map(self._is_plain_constant, surely_read)) or len(set(cards)) != 1:
            return None
        return cards[0]

    def _is_plain_constant(self, node: s.Expression) -> bool:
        return isinstance(node, s.Literal) and not places(self.shapes.of(node))

    def _ask(self, node: s.Expression, card: s.Expression, scope: Locals) -> Ask:
        return Ask(self.rewritten(card, scope), *self._asking(node, card), span=node.span)

    def _asking(
        self, node: s.Expression, card: s.Expression
    ) -> tuple[Question, Callable[[Value], Value]]:
        def emptied(part: s.Expression) -> s.Expression:
            return s.Name(CARD, span=part.span) if part == card else s.rewrite(part, emptied)

        cell: list[Value] = [0]
        read = self.expressions.reader(body := emptied(node), {CARD: cell})
        no_table = Table(self.expressions.stage, [], [])

        def alone(face: Value) -> Value:
            cell[0] = face
            return read(no_table)

        return self.questions.setdefault(body, Question(alone)), alone


def _are_apart(positions: tuple[object, ...]) -> bool:
    return 0 < len(set(positions)) == len(positions)


def _takes_a_hand(function: str) -> bool:
    return FUNCTIONS[function].tally or FUNCTIONS[function].summary is not None


def _as_tally(node: s.Expression) -> Tally | None:
    span = node.span
    match node:
        case s.Call(function, (s.Each() as each,)) if _takes_a_hand(function):
            return Tally(function, each, span=span)
        case s.Call(function, (source,)) if _takes_a_hand(function):
            each = s.Each(s.Name(CARD, span=span), CARD, source, None, span=span)
            return Tally(function, each, span=span)
        case s.Call("size", (s.Each(body, name) as each,)) if is_name(body, name):
            return Tally("count", replace(each, body=s.Literal(TRUE, span=span)), span=span)
    return None
