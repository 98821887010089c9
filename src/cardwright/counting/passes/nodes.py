"""The nodes that the passes put into a script, and what can be told of one from its form."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeAlias, cast

from cardwright.core import syntax as s
from cardwright.table.legend import Question
from cardwright.table.values import Pile, Value
from cardwright.vocabulary import FUNCTIONS

CARD = "the card"  # no script can use this name

Known: TypeAlias = dict[str, "Value | s.Each | None"]  # None: it differs from run to run


@s.node
class Ask(s.Shortcut):
    """An expression that depends on nothing but the face of `card`."""

    card: s.Expression
    question: Question
    alone: Callable[[Value], Value]  # the same question, with errors that point at this line


@s.node
class Tally(s.Shortcut):
    """`function(each)`, worked out so that the order of a pile makes no difference."""

    function: str
    each: s.Each


class Unrolled(s.ListOf):
    """A comprehension written out. Like one, it is worked out only as far as it is used."""


def constant(node: s.Expression | None) -> Value | None:
    return cast("Value", node.value) if isinstance(node, s.Literal) else None


def is_name(node: s.Node, name: str) -> bool:
    return isinstance(node, s.Name) and node.text == name


def reads_only_faces(node: s.Expression) -> bool:
    """Whether this node gives the same for a card on the table as for a written one."""
    if isinstance(node, s.Call):
        return node.function in FUNCTIONS and FUNCTIONS[node.function].by_faces
    return isinstance(node, s.Compare | s.Arithmetic | s.Logic | s.Not | s.Index)


def spot_of(node: s.Expression) -> tuple[Pile, int] | None:
    """The pile and position, if this is a card at a fixed distance from the top."""
    match node:
        case s.Index(s.Literal(Pile() as pile), s.Literal(int(position))) if position > 0:
            return pile, position
        case s.Call("top", (s.Literal(Pile() as pile),)):
            return pile, 1
    return None


def unknowns(node: s.Expression) -> set[s.Expression]:
    """The parts that a function of faces would be given: all but constants, and what joins them."""
    if isinstance(node, s.Literal) and not _holds_a_pile(node.value):
        return set()
    if spot_of(node) or not reads_only_faces(node):
        return {node}
    return {found for part in s.expressions(node) for found in unknowns(part)}


def _holds_a_pile(value: object) -> bool:
    return isinstance(value, Pile) or (type(value) is tuple and any(map(_holds_a_pile, value)))


def of_any_card(node: s.Expression) -> s.Expression:
    """`node` with the name `CARD` for each of its unknowns."""
    if unknowns(node) == {node}:
        return s.Name(CARD, span=node.span)
    return s.rewrite(node, of_any_card)
