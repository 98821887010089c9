"""Giving names to the mates that a trick looks for, so that they can be followed like any card."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import cast

from cardwright import syntax as s
from cardwright.explaining.probes import is_proved, probe_value, sights
from cardwright.language.script import Script, numbered

_LETTERS = "MNPQRSUVW"
# Comparing only, with no face written down, lets the prover treat all values alike.
_MATE = "[c for c in p if value(c) is value(x) and color(c) is color(x) and c is not x][1]"


@s.node
class Seek(s.Let):
    """Names the card in `pile` that has this `face`."""

    face: s.Expression
    pile: s.Name


def with_mates_named(script: Script) -> Script | None:
    """A proved trick that makes the same moves, provided that no face is on the table twice."""
    named = script.with_statements(numbered(tuple(_Namer(script).lines())))
    return named if named.has(Seek) and is_proved(named) else None


class _Namer:
    def __init__(self, script: Script) -> None:
        self.script, parts = script, script.parts
        given = (p.name if isinstance(p, s.Each) else s.bound_name(p) for p in parts)
        self._times_set = Counter([*given, *script.implicit_piles])
        self._spare = (letter for letter in _LETTERS if letter not in self._times_set)
        self._laid_out = max(
            (p.id for p in parts if isinstance(p, s.NewPile | s.EmptyPile)), default=0
        )
        self._names: dict[s.Node, s.Name] = {}

    def lines(self) -> Iterator[s.Statement]:
        for line in self.script.statements:
            if line.id > self._laid_out and isinstance(line, s.Move):
                yield from self._sought_by(line)
            seek = None
            if line.id > self._laid_out and isinstance(line, s.Let) and self._is_steady(line.name):
                seek = self._seeking(line, line.name, line.value)
            yield seek or cast("s.Statement", self._with_names(line))

    def _sought_by(self, move: s.Move) -> Iterator[Seek]:
        for face in s.expressions(move):
            match face:
                case s.Call("mate", (s.Name(card),)) if face not in self._names:
                    name = next(self._spare, None) if self._is_steady(card) else None
                    if name and (seek := self._seeking(move, name, face)):
                        self._names[face] = s.Name(name, span=face.span)
                        yield seek

    def _is_steady(self, name: str) -> bool:
        """Whether it is given a value just once in any run."""
        lines = (line for line in self.script.statements if not isinstance(line, s.For))
        return self._times_set[name] == 1 and name in map(s.bound_name, lines)

    def _with_names(self, part: s.Node) -> s.Node:
        return self._names.get(part) or s.remade(part, self._with_names)

    def _seeking(self, line: s.Line, name: str, face: s.Expression) -> Seek | None:
        """The pile is guessed from one run. If that is ever wrong, the trick will not be proved."""
        if not (isinstance(face, s.Call) and face.function == "mate"):
            return None
        made = (part.name for part in self.script.parts if isinstance(part, s.NewPile))
        for pile in (*made, *self.script.implicit_piles):
            is_there = probe_value("face in p", face=face, p=pile)
            if sights(self.script, {line.id: [is_there]}, 1) == [(True,)]:
                card = probe_value(_MATE, p=pile, x=face.arguments[0])
                return Seek(name, card, face, s.Name(pile, span=line.span), span=line.span)
        return None
