"""Following a card that has once been found by its face.

After `put mate(X) on p`, a later search for `mate(X)` must end at the same card. Giving that card a
name lets every face be forgotten, where the search would have kept them all.
"""

from __future__ import annotations

from collections import Counter
from functools import cached_property

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.passes.nodes import unknowns
from cardwright.language.kinds import Shapes, is_plain, places
from cardwright.table.stage import Stage
from cardwright.vocabulary import FUNCTIONS, MOVES
from cardwright.vocabulary.functions import Reads
from cardwright.vocabulary.traffic import Flips, Inserts

_FINDING = (Reads.PLACE, Reads.FACING, Reads.SOUGHT)


class Follower:
    """Promises the same runs. A search that succeeds shows that no other card has that face."""

    def __init__(self, block: s.Block, stage: Stage) -> None:
        self.block, self.stage = block, stage
        self._names: dict[s.Expression, s.Name] = {}

    def rewritten(self) -> s.Block:
        lines: list[s.Statement] = []
        for number, line in enumerate(self.block):
            lines.append(line := self._with_names(line) if self._names else line)
            if (put := _put_on_top(line)) and self._stays_the_same(put[0], number):
                (card, pile), span = put, line.span
                name = self._names[card] = s.Name(f"found card {number}", span=span)
                top = s.Call("top", (pile,), span=span)
                lines.append(s.Let(name.text, top, span=span, id=line.id))
        return tuple(lines)

    @cached_property
    def _shapes(self) -> Shapes:
        return Shapes(flow.flatten(self.block), self.stage)

    @cached_property
    def _settled_at(self) -> dict[str | None, int]:
        """For each name that is given once and outside every block, where that is."""
        bindings = Counter(map(s.bound_name, s.walk(*self.block)))
        lines = ((n, line) for n, line in enumerate(self.block) if not isinstance(line, s.Loop))
        return {name: n for n, line in lines if bindings[name := s.bound_name(line)] == 1}

    @cached_property
    def _last_new_pile(self) -> int:
        parts = ((n, part) for n, line in enumerate(self.block) for part in s.walk(line))
        return max((n for n, part in parts if isinstance(part, s.NewPile | s.EmptyPile)), default=0)

    def _stays_the_same(self, card: s.Expression, number: int) -> bool:
        """Whether it is a written card, and from here on stands for the same one on the table."""
        parts = unknowns(card)
        if not parts or card in self._names.values() or number < self._last_new_pile:
            return False
        for part in parts:
            if not isinstance(part, s.Name) or self._settled_at.get(part.text, number) >= number:
                return False
        has_a_pile = any(places(self._shapes.of(part), "pile") for part in parts)
        return not has_a_pile and is_plain(self._shapes.of(card))

    def _with_names(self, node: s.N) -> s.N:
        sought: list[s.Expression] = []
        match node:
            case s.Each():
                return node  # which may hide a name
            case s.Move(form) if isinstance(traffic := MOVES[form].traffic, Inserts | Flips):
                sought = MOVES[form].operands(node)[traffic.thing]
            case s.Call("knows"):
                pass
            case s.Call(function, arguments) if reads := FUNCTIONS[function].reads:
                given = list(zip(reads, arguments, strict=False))
                if all(self._is_a_pile(part) for how, part in given if how not in _FINDING):
                    sought = [part for how, part in given if how in _FINDING]
        found = {id(part): self._names[part] for part in sought if part in self._names}
        return s.remade(node, lambda part: found.get(id(part)) or self._with_names(part))

    def _is_a_pile(self, node: s.Expression) -> bool:
        return {part[:2] for part in self._shapes.of(node)} == {(0, "pile")}


def _put_on_top(line: s.Statement) -> tuple[s.Expression, s.Name] | None:
    if isinstance(line, s.Move) and isinstance(how := MOVES[line.form].traffic, Inserts):
        given = MOVES[line.form].operands(line)
        (thing,), (pile,) = given[how.thing], given[how.target]
        if how.on_top and isinstance(pile, s.Name):
            return thing, pile
    return None
