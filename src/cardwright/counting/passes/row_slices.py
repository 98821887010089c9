"""Going through `rows(deck, 4)` a slice at a time, so that each row can be forgotten once read."""

from __future__ import annotations

from cardwright.core import syntax as s
from cardwright.language.templates import recognised
from cardwright.vocabulary.shorthands import SHORTHANDS


def by_slices(line: s.Statement) -> s.Statement:
    """To make a row cannot fail, so it does not matter when that is done."""

    def visit(node: s.Expression) -> s.Expression:
        node = s.rewrite(node, visit)
        found = recognised(node.source) if isinstance(node, s.Each) else None
        if isinstance(node, s.Each) and found and found.shorthand is SHORTHANDS["rows"]:
            match found.operands["list"], found.operands["n"]:
                case s.Name() as cards, s.Literal(int(width)) if width > 0:
                    return _sliced(node, cards, width)
        return node

    return s.rewrite(line, visit) if isinstance(line, s.Claim | s.Assume | s.Report) else line


def _sliced(each: s.Each, cards: s.Name, width: int) -> s.Each:
    inner = {part.name for part in s.walk(*s.children(each)) if isinstance(part, s.Each)}
    if each.name == cards.text or not inner.isdisjoint((each.name, cards.text)):
        return each  # one name would hide another
    at = each.span

    def number(n: int) -> s.Literal:
        return s.Literal(n, span=at)

    def size() -> s.Call:
        return s.Call("size", (s.changed(cards),), span=at)

    def filled(part: s.Expression) -> s.Expression:
        if not (isinstance(part, s.Name) and part.text == each.name):
            return s.rewrite(part, filled)
        end = s.Arithmetic((part, number(width - 1)), ("+",), span=at)
        places = s.Range(part, s.Call("min", (end, size()), span=at), None, span=at)
        return s.Index(s.changed(cards), places, span=at)

    starts = s.Range(number(1), size(), number(width), span=at)
    return s.changed(
        each, body=filled(each.body), source=starts, test=each.test and filled(each.test)
    )
