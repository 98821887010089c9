"""Lists made from a pile, whose items are worked out only when they are read.

`let seen = [color(c) for c in deck]` would look at every card at once. Here `seen[3]` becomes
`color(deck[3])` or, if cards move before it is read, the colour of a card named for the purpose.
"""

from __future__ import annotations

from collections import Counter
from functools import partial
from itertools import count

from cardwright.core import syntax as s
from cardwright.counting.passes.inventory import Inventory
from cardwright.counting.passes.nodes import Unrolled, is_name, unknowns
from cardwright.engine.expressions import Expressions
from cardwright.table.table import Table
from cardwright.table.values import Pile
from cardwright.vocabulary import FUNCTIONS


class View(s.Each):
    """A list of answers about faces that cannot go wrong, whichever cards they are asked of."""


class Lists:
    """Holds the names that are safe to put off: each is given once, outside every block."""

    def __init__(self, block: s.Block, expressions: Expressions, inventory: Inventory) -> None:
        self.expressions, self.inventory = expressions, inventory
        self._names = (f"listed card {number}" for number in count(1))
        self._outlasts_a_move: dict[str, bool] = {}
        bindings = Counter(map(s.bound_name, s.walk(*block)))
        moved: set[str] = set()
        for line in block:
            parts = list(s.walk(line))
            if any(isinstance(part, s.Move | s.NewPile | s.EmptyPile) for part in parts):
                moved.update(self._outlasts_a_move)
            for part in parts:
                if isinstance(part, s.Name) and part.text in moved:
                    self._outlasts_a_move[part.text] = True
            if type(line) is s.Let and bindings[line.name] == 1:
                self._outlasts_a_move[line.name] = False

    def put_off(self, let: s.Let) -> tuple[s.Block, View] | None:
        """What to do in place of `let`, and what its name then stands for."""
        if let.name not in self._outlasts_a_move or not (view := self._view(let.value)):
            return None
        span, source, spots = let.span, view.source, _spots(view.source)
        if isinstance(source, s.ListOf):
            return (), view
        if not self._outlasts_a_move[let.name]:
            return (_long_enough(source, max(spots), let) if spots else ()), view
        if not (spots and isinstance(source, s.Index)):
            return None
        cards = {
            next(self._names): s.changed(source, position=s.Literal(n, span=span)) for n in spots
        }
        lets = tuple(s.Let(name, card, span=span, id=let.id) for name, card in cards.items())
        names = s.ListOf(tuple(s.Name(name, span=span) for name in cards), span=span)
        return lets, s.changed(view, source=names)

    def through(self, loop: s.Loop) -> s.Loop:
        """A loop over such a list goes through its cards, and asks each in its turn."""
        view = loop.over and self._view(loop.over)
        if not (view and loop.name) or view.test or is_name(view.body, view.name):
            return loop
        asking = s.Let(loop.name, view.body, span=loop.span, id=loop.id)
        return s.changed(loop, name=view.name, over=view.source, body=(asking, *loop.body))

    def _view(self, node: s.Expression) -> View | None:
        if isinstance(node, View):
            return node
        each = _as_each(node)
        if not (each and (_is_pile(each.source) or _spots(each.source))):
            return None
        parts = filter(None, [each.body, each.test])
        if any(unknowns(part) - {s.Name(each.name, span=each.span)} for part in parts):
            return None
        if not _is_sure_to_read(each.body, each.name):
            return None  # an item that is not there would go unnoticed
        no_table = Table(self.expressions.stage, [], [])
        if not self.inventory.all_answer(partial(self.expressions.for_one(each, {}), no_table)):
            return None
        card = s.Name(next(self._names), span=each.span)
        test = each.test and _with(each.test, each.name, card)
        return View(_with(each.body, each.name, card), card.text, each.source, test, span=each.span)


def read_in_part(node: s.Expression) -> s.Expression:
    """`node`, whose parts are folded already, reading no more of a `View` than it must."""
    match node:
        case s.Index(View(body, name, source, None) as view, position):
            picked = _picked(source, position, node)
            if isinstance(position, s.Literal) and isinstance(position.value, tuple):
                return s.changed(view, source=picked) if isinstance(picked, s.ListOf) else node
            return _with(body, name, picked) if _is_number(position) else node
        case s.Call("top" | "bottom", (View(body, name, source, None),)):
            return _with(body, name, s.changed(node, arguments=(source,)))
        case s.Call("size", (View(_, _, source, None),)):
            known = len(source.items) if isinstance(source, s.ListOf) else len(_spots(source))
            return (
                s.Literal(known, span=node.span) if known else s.changed(node, arguments=(source,))
            )
        case s.Call(name, (View(body, card, s.ListOf(items), None),)) if (
            name in FUNCTIONS and FUNCTIONS[name].tally
        ):
            parts = Unrolled(tuple(_with(body, card, item) for item in items), span=node.span)
            return s.changed(node, arguments=(parts,))
        case s.Each(body, name, View(inner, card, source, None), test):
            # It keeps its own name, since one inside it may go through the same list.
            inner = _with(inner, card, s.Name(name, span=node.span))
            test = test and _with(test, name, inner)
            return s.Each(_with(body, name, inner), name, source, test, span=node.span)
        case s.Compare(s.Literal() as wanted, "in" | "not in" as sign, s.Each(body) as each):
            is_it = s.Compare(wanted, "is", body, span=node.span)
            asking = s.Each(is_it, each.name, each.source, each.test, span=each.span)
            if isinstance(each, View) or (_is_pile(each.source) and not each.test):
                found, none = (
                    s.Call("count", (asking,), span=node.span),
                    s.Literal(0, span=node.span),
                )
                return s.Compare(found, ">" if sign == "in" else "is", none, span=node.span)
    return node


def _picked(source: s.Expression, position: s.Expression, at: s.Index) -> s.Expression:
    """`source[position]`, as directly as that can be written."""
    items: tuple[s.Expression, ...]
    if isinstance(source, s.Index) and (spots := _spots(source)):
        items = tuple(s.changed(source, position=s.Literal(n, span=at.span)) for n in spots)
    else:
        items = source.items if isinstance(source, s.ListOf) else ()
    match position:
        case s.Literal(int(n)) if 1 <= n <= len(items):
            return items[n - 1]
        case s.Literal(tuple(several)) if isinstance(source, s.ListOf):
            if all(type(n) is int and 1 <= n <= len(items) for n in several):
                return s.ListOf(tuple(items[n - 1] for n in several), span=at.span)
    return s.Index(source, position, span=at.span)


def _is_sure_to_read(node: s.Expression, name: str) -> bool:
    parts = node.operands[:1] if isinstance(node, s.Logic) else s.expressions(node)
    return is_name(node, name) or any(_is_sure_to_read(part, name) for part in parts)


def _is_number(position: s.Expression) -> bool:
    """Whether it is sure not to be a list of positions."""
    if isinstance(position, s.Literal):
        return type(position.value) is int
    return isinstance(position, s.Arithmetic) and not {"+", "*"}.issuperset(position.operators)


def _as_each(node: s.Expression) -> s.Each | None:
    card = s.Name("the card", span=node.span)
    if isinstance(node, s.Call) and node.function == "copy":
        return s.Each(card, card.text, node.arguments[0], None, span=node.span)
    if _spots(node):
        return s.Each(card, card.text, node, None, span=node.span)
    return node if isinstance(node, s.Each) else None


def _is_pile(node: s.Expression) -> bool:
    return isinstance(node, s.Literal) and isinstance(node.value, Pile)


def _spots(node: s.Expression) -> tuple[int, ...]:
    match node:
        case s.Index(pile, s.Literal(tuple(spots))) if _is_pile(pile):
            return spots if all(type(n) is int and n > 0 for n in spots) else ()
    return ()


def _long_enough(cards: s.Expression, deepest: int, let: s.Let) -> s.Block:
    """A run fails here if it would have failed in making the list."""
    span = let.span
    size = s.Call("size", tuple(s.expressions(cards)[:1]), span=span)
    test = s.Compare(size, ">=", s.Literal(deepest, span=span), span=span)
    return (s.Claim(test, span=span, id=let.id),)


def _with(node: s.Expression, name: str, value: s.Expression) -> s.Expression:
    """`node` with `value` in place of `name`."""
    if is_name(node, name):
        return value
    if isinstance(node, s.Each) and node.name == name:
        return s.changed(node, source=_with(node.source, name, value))
    return s.rewrite(node, lambda part: _with(part, name, value))
