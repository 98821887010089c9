"""Which faces a script can ever lay out, worked out before the proof."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from itertools import combinations, product
from math import prod
from typing import cast

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.engine.actions import as_faces
from cardwright.engine.expressions import Expressions
from cardwright.language.script import Script
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.table.coercions import as_list
from cardwright.table.stage import Stage
from cardwright.table.table import NO_TABLE, NotConstant
from cardwright.table.values import FALSE, Impossible, Value
from cardwright.vocabulary.choices import CHOOSE

_MOST_WAYS = 2_000  # of giving values to the names in one expression


class Inventory:
    """Holds the most of each face that each `pile` statement makes, if that can be told of all.

    It may count faces that no run lays out. If it is not `is_known`, it fears the worst.
    """

    def __init__(self, script: Script, is_wanted: bool = True) -> None:
        self._script, self._expressions = script, Expressions(Stage(script.implicit_piles))
        loops = (part for part in script.parts if type(part) is s.Loop)
        self._looped = {id(x) for x in s.walk(*loops) if isinstance(x, s.NewPile)}
        makers = (part for part in script.parts if isinstance(part, s.NewPile))
        self._made: list[tuple[s.NewPile, Counter[Card]]] = []
        self.is_known = False
        with suppress(NotConstant):
            self._made = [(maker, self._most(maker.faces)) for maker in makers if is_wanted]
            self.is_known = is_wanted

    def all_answer(self, ask: Callable[[Card], object]) -> bool:
        """Whether every face has an answer, so that it is safe to ask early, late or never."""
        faces = dict.fromkeys(face for _, made in self._made for face in made)
        budget.check(len(faces))
        try:
            for face in faces:
                ask(face)
        except (Impossible, ScriptError):
            return False
        return self.is_known

    @property
    def may_overflow(self) -> bool:
        """Whether the table could pass the limit on cards."""
        is_looped = any(id(maker) in self._looped for maker, _ in self._made)
        most = sum(made.total() for _, made in self._made)
        return not self.is_known or is_looped or most > limits.CARDS

    def twins(self, circles: Callable[[], Mapping[str, frozenset[str]]]) -> set[Card]:
        """The faces that may be on two cards which can meet, as their piles are in one circle."""
        found = {
            face
            for maker, made in self._made
            for face, copies in made.items()
            if copies > 1 or id(maker) in self._looped
        }
        for (one, ours), (other, theirs) in combinations(self._made, 2):
            if (shared := ours.keys() & theirs.keys() - found) and other.name in circles()[
                one.name
            ]:
                found |= shared
        return found

    def _most(self, faces: s.Expression) -> Counter[Card]:
        most: Counter[Card] = Counter()
        for value in self._values(faces, frozenset()):
            with suppress(Impossible, ScriptError):  # and then no cards are laid out
                most |= Counter(as_faces(NO_TABLE, value))
        return most

    def _values(self, node: s.Expression, asked: frozenset[str]) -> Iterator[Value]:
        """Whatever it can come to, and perhaps more, as its names are taken one by one."""
        names = dict.fromkeys(part.text for part in s.walk(node) if isinstance(part, s.Name))
        # One that only a `for` in a list gives is never read from its cell.
        options = [[*dict.fromkeys(self._given(name, asked))] or [FALSE] for name in names]
        if prod(map(len, options)) > _MOST_WAYS:
            raise NotConstant
        cells: dict[str, list[Value]] = {name: [] for name in names}
        read = self._expressions.reader(node, cells)
        for values in product(*options):
            budget.check()
            for cell, value in zip(cells.values(), values, strict=True):
                cell[:] = [value]
            with suppress(Impossible, ScriptError):
                yield read(NO_TABLE)

    def _given(self, name: str, asked: frozenset[str]) -> Iterator[Value]:
        """A name that is worked out from itself, or from the table, could be anything."""
        if (first := self._expressions.stage.first_value(name)) is not None:
            yield first
        for line in (x for x in self._script.parts if s.bound_name(x) == name):
            match line:
                case s.Let(_, value) if name not in asked:
                    yield from self._values(value, asked | {name})
                case s.Loop(_, s.Node() as items) | s.Move(_, (_, items)) if (
                    name not in asked and getattr(line, "form", CHOOSE) == CHOOSE
                ):
                    for some in self._values(cast("s.Expression", items), asked | {name}):
                        with suppress(ScriptError):
                            yield from as_list(NO_TABLE, some)
                case _:
                    raise NotConstant
