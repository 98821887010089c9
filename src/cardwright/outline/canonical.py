"""Between steps a table is kept as a `Layout`, which is equal to any that is as good as it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import count
from typing import Any, NamedTuple, cast

from cardwright.core import syntax as s
from cardwright.outline.experiments import Lab
from cardwright.outline.partial_cards import View
from cardwright.outline.sketch import FORGOTTEN, Sketch
from cardwright.outline.steps import Step
from cardwright.support.budget import budget
from cardwright.support.memo import Memo
from cardwright.table.legend import AS_DRAWN, DOWN, UP, CardState, Undrawn
from cardwright.table.values import Named, Value


class Layout(NamedTuple):
    piles: tuple[str, ...]
    values: tuple[tuple[int, Value | None], ...]  # with their slots

    def without(self, slots: set[int]) -> Layout:
        piles = (FORGOTTEN if slot in slots else cards for slot, cards in enumerate(self.piles))
        return Layout(tuple(piles), self.values)


class Layouts:
    """Makes them, with each face taken for what `view` makes of it unless it will be seen again."""

    def __init__(self, lab: Lab, view: View) -> None:
        self.lab, self.pack, self.view = lab, lab.pack, view
        legend, pack = lab.pack.legend, lab.pack
        made = {p.name for p in lab.script.parts if isinstance(p, s.NewPile | s.EmptyPile)}
        set_by_steps = s.bound_names(*(line for step in lab.steps for line in step.block))
        # All other names stand for what they did at first, which a layout need not hold.
        self._live: Memo[Step, list[int]] = Memo(
            lambda step: sorted(map(pack.variable, set_by_steps & {*step.live, *made}))
        )
        self._wider: Memo[int, int] = Memo(
            lambda n: pack.set_number[pack.union({view.get(x, (x,)) for x in pack.sets[n]})]
        )
        self._labelled: Memo[tuple[str, int], str] = Memo(
            lambda key: legend.symbol[
                legend.meaning[key[0]]._replace(face=Undrawn(pack.set_of(key[0]), key[1]))
            ]
        )
        self._closing: Memo[tuple[tuple[int, ...], bool], Memo[int, str]] = Memo(
            lambda key: legend.translation(lambda card: self._closed(card, *key))
        )
        self._widening = legend.translation(self._widened)
        self._wiping = legend.translation(
            lambda card: pack.with_faces(card, tuple(pack.faces))._replace(facing=AS_DRAWN)
        )

    def table(self, layout: Layout) -> Sketch:
        """With a label for each card."""
        labels, labelled = count(), self._labelled.__getitem__
        piles = [
            x if x is FORGOTTEN or not x else "".join(map(labelled, zip(x, labels, strict=False)))
            for x in layout.piles
        ]
        table = Sketch(self.pack, piles, [*self.lab.empty.values])
        for slot, value in layout.values:
            table.values[slot] = value
        # A named card may be in a pile that has been forgotten, and its tag is still taken.
        table.last_tag = max(next(labels), *_tags(layout.values), 0)
        return table

    def layout(self, table: Sketch, step: Step) -> Layout:
        """Without labels or dead variables, and with the tags in one standard order."""
        values, tags = table.values, dict[int, int]()

        def retagged(value: Any) -> Any:
            if isinstance(value, Named):
                return self.pack.named[tags.setdefault(value.tag, len(tags) + 1)]
            return tuple(map(retagged, value)) if isinstance(value, tuple) else value

        budget.check(15 + 3 * len(table.piles))
        kept = tuple([(slot, retagged(values[slot])) for slot in self._live[step]])
        order, again = tuple(tags), self.lab.looked_at_again[step]
        piles = [
            x if x is FORGOTTEN or not x else x.translate(self._closing[order, slot in again])
            for slot, x in enumerate(table.piles)
        ]
        return Layout(tuple(piles), kept)

    def forget_looks(self, step: Step, table: Sketch) -> None:
        for slot, cards in enumerate(table.piles):
            if slot not in self.lab.looked_at_again[step] and cards is not FORGOTTEN:
                table.piles[slot] = cards.translate(self._widening)

    def wiped(self, layout: Layout) -> Layout:
        """With nothing known of any face or facing."""
        piles = (x if x is FORGOTTEN else x.translate(self._wiping) for x in layout.piles)
        return Layout(tuple(piles), layout.values)

    def _closed(self, card: CardState, tags: tuple[int, ...], is_seen_again: bool) -> CardState:
        face = cast(Undrawn, (card if is_seen_again else self._widened(card)).face)
        facing = card.facing if card.facing in (DOWN, UP) else AS_DRAWN
        tag = tags.index(card.tag) + 1 if card.tag in tags else None
        return CardState(Undrawn(face.mixture, 0), facing, tag)

    def _widened(self, card: CardState) -> CardState:
        faces, label = cast(Undrawn, card.face)
        return CardState(Undrawn(self._wider[faces], label), card.facing, card.tag)


def _tags(value: object) -> Iterator[int]:
    if isinstance(value, Named):
        yield value.tag
    elif isinstance(value, tuple):
        yield from (tag for item in value for tag in _tags(item))
