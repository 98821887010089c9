"""Text that a pile is made of stands for a card with that name, wherever it is written."""

from __future__ import annotations

from collections import defaultdict

from cardwright.core import syntax as s
from cardwright.table.coercions import named_card
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.functions import Gives

_PASSED_ON = (Gives.ITEM, Gives.ITEMS, Gives.LISTS, Gives.JOINED)


def with_named_cards(block: s.Block) -> s.Block:
    """Such a card also works as its text, so nothing else changes its meaning."""
    parts = list(s.walk(*block))
    sources: defaultdict[str, list[s.Node]] = defaultdict(list)
    for part in parts:
        match part:
            case s.Let(name, value) | s.Each(_, name, value) | s.Loop(str(name), s.Node() as value):
                sources[name].append(value)
            case s.Move(name=str(name)):
                sources[name] += s.expressions(part)
    waiting: list[s.Node] = [part.faces for part in parts if isinstance(part, s.NewPile)]
    cards = {}
    while waiting:
        match waiting.pop():
            case s.Literal(str(text)) as literal:
                cards[text] = named_card(text, literal.span)
            case s.Name(text):
                waiting += sources.pop(text, [])
            case s.ListOf(items) | s.Arithmetic(items):
                waiting += items
            case s.Each(item) | s.Index(item):
                waiting.append(item)
            case s.Call(name, (item, *_)) if (
                name != "knows" and FUNCTIONS[name].gives in _PASSED_ON
            ):
                waiting.append(item)

    def visit(part: s.Node) -> s.Node:
        is_one = isinstance(part, s.Literal) and part.value in cards
        return (
            s.changed(part, value=cards[vars(part)["value"]]) if is_one else s.remade(part, visit)
        )

    return tuple(s.remade(line, visit) for line in block) if cards else block
