"""A script with decisions, as beliefs and the turns at which the player is asked.

Each decision is first played as a free choice that is observed. So whatever is decided can depend
on nothing but a belief, and the beliefs of every strategy are found together.
"""

from __future__ import annotations

from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.passes.shortcuts import Shortcuts
from cardwright.deciding.beliefs import Belief, beliefs
from cardwright.deciding.rewriting import listed, with_lines
from cardwright.language.checks import is_decision
from cardwright.language.kinds import Shapes, places
from cardwright.language.knowledge import last_use_of_sights
from cardwright.language.script import Script
from cardwright.support.errors import ScriptError
from cardwright.table.stage import Stage
from cardwright.table.values import Value
from cardwright.vocabulary.choices import CHOOSE
from cardwright.vocabulary.list_functions import WHICH

_ASKED = "{asked}"  # which no script can write
_Asked = tuple[str, int, tuple[Value, ...], Value, int]
_PICK = s.own_name("the player", "pick")


@dataclass(eq=False)
class Turn:
    """A decision, the chance that it comes next, and the belief that each option leads to."""

    move: s.Move
    options: tuple[Value, ...]
    chance: Fraction
    after: list[Belief]


class Game:
    """`goal` is the mean to make best. With none, the claims are what counts."""

    def __init__(
        self, script: Script, goal: s.Goal | None, shortcuts: Shortcuts | None = None
    ) -> None:
        self.script, self.goal = script, goal
        self.last_asking = last_use_of_sights(script.statements)
        self._shapes = Shapes(flow.flatten(script.statements), Stage(script.implicit_piles))
        lines = script.statements
        unseen = s.without(lambda x: isinstance(x, s.Observe), lines[self.last_asking :])
        played = with_lines(lines[: self.last_asking] + unseen, self._freely)
        self.beliefs = beliefs(script.with_statements(played), shortcuts)
        self.turns = {belief: self._turns(belief) for belief in self.beliefs}

    def _freely(self, line: s.Line) -> list[s.Node]:
        span, number = line.span, line.id
        if self.goal and line.id == self.goal.id:
            as_a_number = s.Arithmetic(
                (s.Literal(0, span=span), self.goal.value), ("+",), span=span
            )
            return [s.changed(line, value=as_a_number)]
        if isinstance(line, s.Report) or (self.goal and isinstance(line, s.Claim)):
            return []
        if not is_decision(line):
            return [line]
        pick, (shown, lying) = s.Name(_PICK, span=span), as_offered(line, self._shapes)
        return [
            s.Move(CHOOSE, (None, _positions(*s.expressions(line))), _PICK, span=span, id=number),
            s.Observe(listed(span, _ASKED, number, shown, lying, pick), span=span, id=number),
            taking(line, pick),
        ]

    def _turns(self, belief: Belief) -> dict[int, Turn]:
        """They are taken out of its sights."""
        turns: dict[int, Turn] = {}
        offers: dict[int, object] = {}
        for sight in [x for x in belief.sights if isinstance(x, tuple) and x[:1] == (_ASKED,)]:
            _, line, options, lying, pick = cast("_Asked", sight)
            (chance, after), move = belief.sights.pop(sight), self.script.lines_by_id[line]
            assert isinstance(move, s.Move)
            if line not in turns:
                turns[line] = Turn(move, options, chance * len(options), [after] * len(options))
            if offers.setdefault(line, (options, lying)) != (options, lying):
                raise _unseen_options(self.script, move)
            turns[line].after[pick - 1] = after
        return turns


def as_offered(decision: s.Move, shapes: Shapes) -> tuple[s.Expression, s.Expression]:
    """What the player calls the options; and where they lie, if they are cards on the table.

    Such cards go by their number, unseen. Unless they are listed by name, they must lie in the same
    places in all runs that look alike, or the list would have picked them out by their faces.
    """
    (options,), span = s.expressions(decision), decision.span
    shape, one, nowhere = shapes.of(options), s.Name(_PICK, span=span), s.Literal(0, span=span)

    def call(function: str, *arguments: s.Expression) -> s.Call:
        return s.Call(function, arguments, span=span)

    if places(shape, "pile", 0):
        return _positions(options), call(WHICH, options)
    if places(shape, "card"):
        if isinstance(options, s.ListOf) and all(isinstance(x, s.Name) for x in options.items):
            return _positions(options), nowhere
        pile = call("pile_of", one)
        place = listed(span, call(WHICH, pile), call("position", one, pile))
        return _positions(options), s.Each(place, _PICK, options, None, span=span)
    if places(shape, "pile"):
        return s.Each(call(WHICH, one), _PICK, options, None, span=span), nowhere
    return options, nowhere


def _positions(options: s.Expression) -> s.Range:
    span = options.span
    return s.Range(s.Literal(1, span=span), s.Call("size", (options,), span=span), None, span=span)


def taking(decision: s.Move, position: s.Expression) -> s.Let:
    (options,), span = s.expressions(decision), decision.span
    return s.Let(
        decision.name or "", s.Index(options, position, span=span), span=span, id=decision.id
    )


def _unseen_options(script: Script, move: s.Move) -> ScriptError:
    (options,) = s.expressions(move)
    return ScriptError(
        "what there is to decide from depends on something that the player has not seen",
        f"If the player is shown it, put `observe {script.text(options)}` before this line.",
        options.span,
    )
