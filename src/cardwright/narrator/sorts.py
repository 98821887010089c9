"""What a name or an expression stands for, in one word, where its shape is plain enough."""

from __future__ import annotations

from typing import Literal, TypeAlias

from cardwright.core import syntax as s
from cardwright.core.flow import flatten
from cardwright.language.kinds import Shape, Shapes, items_of
from cardwright.language.script import Script
from cardwright.table.stage import Stage

Sort: TypeAlias = Literal["card", "cards", "pile", "piles", "number", "numbers", "other"]

_SORTS: dict[tuple[int, str], Sort] = {
    (0, "card"): "card", (0, "face"): "card", (0, "pile"): "pile", (0, "number"): "number",
    (1, "card"): "cards", (1, "face"): "cards", (1, "pile"): "piles", (1, "number"): "numbers",
}  # fmt: skip


class Sorts:
    def __init__(self, script: Script) -> None:
        families = {p.name for p in script.parts if isinstance(p, s.EmptyPile) and p.count}
        stage = Stage(name for name in script.implicit_piles if name not in families)
        self._shapes = shapes = Shapes(flatten(script.statements), stage)
        self._scope: dict[str, Shape] = {}
        self.sorts: dict[str, Sort] = dict.fromkeys(script.implicit_piles, "pile")
        for part in script.parts:
            if name := s.bound_name(part):
                self._scope[name] = shapes.variables[name]
                self.sorts[name] = _sort(shapes.variables[name])
            elif isinstance(part, s.Each) and part.name not in self.sorts:
                self._scope[part.name] = items_of(shapes.of(part.source, self._scope))
                self.sorts[part.name] = _sort(self._scope[part.name])
        faces = (p.faces for p in script.parts if isinstance(p, s.NewPile))
        self.has_suits = not any(self.sort(one) == "numbers" for one in faces)

    def sort(self, node: s.Expression) -> Sort:
        return _sort(self._shapes.of(node, self._scope))

    def is_a_list(self, name: str) -> bool:
        return {part.depth > 0 for part in self._scope.get(name, ())} == {True}

    def item_of(self, source: s.Expression) -> Sort:
        return _sort(items_of(self._shapes.of(source, self._scope)))


def _sort(shape: Shape) -> Sort:
    kinds = {(part.depth, part.place if part.kind == "plain" else part.kind) for part in shape}
    sorts = {_SORTS.get(kind, "other") for kind in kinds}
    return sorts.pop() if len(sorts) == 1 else "other"
