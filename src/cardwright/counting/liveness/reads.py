"""What working out an expression asks of the piles and variables."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import assert_never

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.counting.liveness.needs import (
    FACING,
    IDENTITY,
    NOTHING,
    SIZE,
    Asks,
    Need,
    Needs,
    at_spot,
    in_any_order,
    in_order,
)
from cardwright.counting.passes.nodes import Ask, Tally
from cardwright.counting.passes.searches import Found
from cardwright.counting.passes.summaries import Summed
from cardwright.language.kinds import Shape, Shapes, items_of, places
from cardwright.table.legend import Question
from cardwright.table.operators import equals_question
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.functions import Reads

# Asked of a card that has to be found, wherever it is. It never reaches a pile as such.
_WHERE = Question(lambda face: face)


@dataclass
class _Local:
    shape: Shape
    asks: Asks = NOTHING


class Reading:
    """Adds to `needs`. Throughout, `asks` is what is later asked of the cards in a value."""

    def __init__(
        self,
        needs: Needs,
        shapes: Shapes,
        meet: Callable[[set[str]], None],
        scope: Mapping[str, _Local] = {},
    ) -> None:
        self.needs = needs
        self.shapes = shapes
        self.meet = meet  # told of places whose cards may be compared with one another
        self.scope = scope
        self.stage = shapes.stage
        self.face: Asks = frozenset([self.stage.whole_face])
        self.whole_card = self.face | {FACING, IDENTITY}

    def shape(self, node: s.Expression) -> Shape:
        return self.shapes.of(node, {name: local.shape for name, local in self.scope.items()})

    def value(self, node: s.Expression, asks: Asks = NOTHING) -> None:
        match node:
            case s.Literal():
                pass
            case s.Name(text):
                self._name(text, asks)
            case Ask(card, question):
                self.value(card, frozenset([question]))
            case Tally(_, each):
                self._each(each, lambda inner: inner.deep(each.body, self.face), in_any_order)
            case Summed(pile, column, of_all, spots):
                asked = frozenset([of_all] if of_all else [])
                need = Need(asked, spots, bool(spots), bool(spots), frozenset([column]))
                self.items(pile, NOTHING, lambda _: need)
            case Found(each):
                self.value(each, asks)
            case s.Each(body):
                self._each(node, lambda inner: inner.value(body, asks), in_order)
            case s.ListOf(items):
                for item in items:
                    self.value(item, asks)
            case s.Index(source, s.Literal(int(spot))) if spot > 0:
                self.items(source, asks, lambda asked: at_spot(spot, asked))
            case s.Index(source, s.Literal(tuple(spots))) if all(type(n) is int for n in spots):
                self.items(source, NOTHING)
                for spot in spots:
                    self.value(
                        s.Index(source, s.Literal(spot, span=node.span), span=node.span), asks
                    )
            case s.Index(source, position):
                self.items(source, asks)
                self.deep(position, self.face)
            case s.Compare(left, "is" | "is not", right):
                self._compare(left, right)
            case s.Compare(left, "in" | "not in", right):
                self._search(left, right, in_any_order)
            case s.Arithmetic(operands):
                for operand in operands:
                    may_be_number = places(self.shape(operand), "card", 0)
                    self.items(operand, asks | self.face if may_be_number else asks)
            case s.Call():
                self._call(node, asks)
            case s.Compare() | s.Logic() | s.Not() | s.Range():
                self.faces(node)
            case s.Shortcut():
                self.everything(node)
            case _:
                assert_never(node)

    def everything(self, parent: s.Node) -> None:
        """For what has made no promise: it may read anything of any card, wherever that lies."""
        self.meet(self.shapes.all_places)
        self.needs.add(self.shapes.all_places, in_order(self.whole_card))
        for part in s.expressions(parent):
            self.value(part, self.whole_card)

    def faces(self, parent: s.Node) -> None:
        """The faces in every expression directly under `parent` are read."""
        for part in s.expressions(parent):
            self.deep(part, self.face)

    def items(
        self, node: s.Expression, asks: Asks, need: Callable[[Asks], Need] = in_order
    ) -> None:
        """The value is taken as a list, so a pile gives up its cards."""
        self.value(node, asks)
        self.needs.add(places(self.shape(node), "pile", 0), need(asks - {_WHERE}))

    def deep(self, node: s.Expression, asks: Asks) -> None:
        """Piles give up their cards, however deep in the value they lie."""
        self.value(node, asks)
        self.needs.add(places(self.shape(node), "pile"), in_order(asks))

    def found(self, node: s.Expression, asks: Asks = NOTHING) -> None:
        """The value is a card that is looked for all over the table."""
        self.value(node, asks | {IDENTITY, _WHERE})
        if search := self._written(node):
            self.needs.add(self.shapes.all_places, Need(asks | search))

    def _name(self, text: str, asks: Asks) -> None:
        if text in self.scope:
            self.scope[text].asks |= asks
            return
        self.needs.ask(text, asks - {_WHERE})
        if _WHERE in asks and places(self.shapes.variables[text], "card"):
            self.needs.add(self.shapes.all_places, Need(frozenset([IDENTITY])))

    def _each(
        self, each: s.Each, read_body: Callable[[Reading], None], need: Callable[[Asks], Need]
    ) -> None:
        local = _Local(items_of(self.shape(each.source)))
        inner = Reading(self.needs, self.shapes, self.meet, {**self.scope, each.name: local})
        read_body(inner)
        if each.test:
            inner.value(each.test)
        self.items(each.source, local.asks, need)

    def _call(self, call: s.Call, asks: Asks) -> None:
        reads = FUNCTIONS[call.function].reads
        if reads is None:
            self.everything(call)
            return
        given = dict(zip(reads, call.arguments, strict=False))
        for place, argument in enumerate(call.arguments):
            match how := reads[min(place, len(reads) - 1)]:
                case Reads.FACES:
                    self.deep(argument, self.face)
                case Reads.HAND:
                    self.items(argument, self.face, in_any_order)
                case Reads.SIZE:
                    self.items(argument, NOTHING, lambda asked: SIZE)
                case Reads.TOP | Reads.BOTTOM:
                    self.items(argument, asks, partial(at_spot, 1 if how is Reads.TOP else -1))
                case Reads.PASSED:
                    self.items(argument, asks)
                case Reads.SORTED:
                    # Cards with the same face stay in their old order.
                    ties_show = self.stage.twin and asks & {FACING, IDENTITY}
                    self.items(argument, asks | self.face, in_order if ties_show else in_any_order)
                case Reads.PLACE | Reads.FACING:
                    self.found(argument, frozenset([FACING] if how is Reads.FACING else []))
                case Reads.AMONG | Reads.ALONG:
                    need = in_order if how is Reads.ALONG else in_any_order
                    self._search(given[Reads.SOUGHT], argument, need, by_identity=True)
                case Reads.SOUGHT:
                    pass
                case _:
                    assert_never(how)

    def _compare(self, left: s.Expression, right: s.Expression) -> None:
        self.meet(places(self.shape(left) | self.shape(right)))
        self.deep(left, self._to_compare_with(self.shape(right)))
        self.deep(right, self._to_compare_with(self.shape(left)))

    def _search(
        self,
        wanted: s.Expression,
        source: s.Expression,
        need: Callable[[Asks], Need],
        by_identity: bool = False,
    ) -> None:
        sought, among = self.shape(wanted), self.shape(source)
        self.meet(places(sought | among))
        is_pile = all(part[:2] == (0, "pile") for part in among)
        by_identity = by_identity and is_pile
        self.deep(wanted, self._to_compare_with(among, by_identity))
        asks = self._to_compare_with(sought, by_identity)
        if not is_pile:
            self.deep(source, asks)
        elif isinstance(wanted, s.Literal) and isinstance(wanted.value, Card | int):
            value = wanted.value
            face = Card(value) if by_identity and isinstance(value, int) else value
            self.items(source, frozenset([equals_question(self.stage, face)]), need)
        else:
            self.items(source, asks, need)

    def _to_compare_with(self, other: Shape, by_identity: bool = False) -> Asks:
        asks = {IDENTITY}
        if any(part.kind == "plain" for part in other):
            asks |= self.face
        if self.stage.twin and not by_identity:
            asks.add(self.stage.twin)
        return frozenset(asks)

    def _written(self, node: s.Expression) -> Asks:
        """What picks out the card that `node` stands for, if it may be a written one."""
        if isinstance(node, s.Literal) and isinstance(value := node.value, Card | int):
            face = value if isinstance(value, Card) else Card(value)
            return frozenset([equals_question(self.stage, face)])
        may_be_written = any(part[:2] == (0, "plain") for part in self.shape(node))
        return self.face if may_be_written else NOTHING
