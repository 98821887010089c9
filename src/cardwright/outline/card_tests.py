"""A script's own way of sorting cards into two kinds, found by trying its tests on each face."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import NamedTuple, cast

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.engine.expressions import Expressions
from cardwright.language.names import free_names
from cardwright.language.script import Script
from cardwright.support.errors import ScriptError
from cardwright.table.stage import Stage
from cardwright.table.table import NO_TABLE, NotConstant
from cardwright.table.values import CONSTANTS, FALSE, TRUE, Impossible, Value

_ON_THE_TABLE = ("face_up", "pile_of", "position")


class CardTest(NamedTuple):
    """The `body` of `each` is true of just the faces `passing`."""

    each: s.Each
    passing: set[Card]


def card_test(script: Script, faces: Collection[Card]) -> CardTest | None:
    """The last that is not just for one value or colour."""
    for line in reversed([x for x in script.parts if isinstance(x, s.Line)]):
        for test in () if isinstance(line, s.NewPile) else _tests(*s.expressions(line)):
            card = _the_card(test)
            name = card.text if isinstance(card, s.Name) else s.own_name("the test", "card")
            every = s.Literal(tuple(faces), span=test.span)
            each = s.Each(_with(test, card, name), name, every, None, span=test.span)
            passing = _passing(each, faces) if card else set()
            values, colours = {x.value for x in passing}, {x.color or x for x in passing}
            if min(len(values), len(colours)) > 1 and len(passing) < len(faces):
                return CardTest(each, passing)
    return None


def _tests(*parts: s.Node) -> Iterator[s.Expression]:
    """The widest first."""
    return (x for x in s.walk(*parts) if isinstance(x, s.Compare | s.Logic | s.Not))


def _the_card(test: s.Expression) -> s.Expression | None:
    """If it asks of the face of one card, and of nothing else."""
    calls = [x for x in s.walk(test) if isinstance(x, s.Call)]
    asked = {
        x.arguments[0] for x in calls if x.function in ("value", "points", "suit", "color", "rank")
    }
    names = {*free_names(test, CONSTANTS.keys())}
    cards = asked or names
    is_of_faces = not any(x.function in _ON_THE_TABLE for x in calls)
    return cards.pop() if len(cards) == 1 and is_of_faces else None


def _with(test: s.Expression, card: s.Expression | None, name: str) -> s.Expression:
    def named(part: s.Node) -> s.Node:
        return s.Name(name, span=part.span) if part == card else s.remade(part, named)

    return cast("s.Expression", named(test))


def _passing(each: s.Each, faces: Collection[Card]) -> set[Card]:
    """Nothing, unless the test is true or false of every face on its own."""
    if {x.text for x in free_names(each)} - CONSTANTS.keys():
        return set()
    with suppress(ScriptError, Impossible, NotConstant):
        answers = cast("tuple[Value, ...]", Expressions(Stage(())).reader(each)(NO_TABLE))
        if set(answers) <= {TRUE, FALSE}:
            return {face for face, answer in zip(faces, answers, strict=True) if answer is TRUE}
    return set()
