"""A claim that can tell only a few cases apart, so that each can be shown."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from itertools import chain
from typing import Any, NamedTuple

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.outline.columns import Columns
from cardwright.outline.exploring import Point
from cardwright.outline.outline import Outline
from cardwright.outline.place_facts import is_function
from cardwright.outline.quantities import Cards, Variable
from cardwright.table.values import Pile

_MOST_CASES, _MOST_CARDS = 14, 13


class Cases(NamedTuple):
    """Each row has the values of the `numbers`, choices first, and the cards in the `piles`."""

    numbers: list[Hashable]
    piles: list[str]
    rows: list[tuple[tuple[int, ...], tuple[tuple[Card, ...], ...]]]
    claim: s.Expression | None  # if the numbers are only the choices
    is_a_ring: bool  # whether cards are only ever cut

    @property
    def doubling(self) -> list[int]:
        """The values 1, 2, 4 …, if the one pile holds only those, and they make the last number."""
        hands = [[card.value or 0 for card in chain(*piles)] for _, piles in self.rows]
        values = sorted({*chain(*hands)})
        is_made = [*map(sum, hands)] == [numbers[-1] for numbers, _ in self.rows]
        return values * (is_made and values == [2**n for n in range(max(3, len(values)))])


def cases(outline: Outline) -> Cases | None:
    """For the claim that has most."""
    claims = (x for x in outline.stories.points if x.step.claims and not x.step.turns)
    found = filter(None, (_at(x, outline) for x in claims if outline.explorer.is_a_proof))
    return max(found, key=lambda one: len(one.rows), default=None)


def _at(point: Point, outline: Outline) -> Cases | None:
    pack, reads = outline.lab.pack, point.step.reads
    before = Columns.before(point, pack)
    noted: dict[Hashable, Sequence[Any]] = {
        side: [edge.now.notes.get(id(side)) for edge in point.edges]
        for part in s.walk(*point.step.block)
        if isinstance(part, s.Compare)
        for side in s.children(part)
    }
    read = {x: xs for x, xs in before.variables.items() if x in {*map(Variable, reads)}}
    sides = {x: xs for x, xs in noted.items() if all(type(n) is int for n in xs)}
    # The two sides of a claim agree, so one column does for both.
    varied = {tuple(xs): x for x, xs in (sides | read).items() if len({*xs}) > 1}
    numbers: dict[Hashable, Sequence[int]] = {x: xs for xs, x in varied.items()}
    names = sorted(reads & pack.variables.keys(), key=pack.variable)
    piles = {x: hands for x in names if (hands := _hands(x, point))}
    choices = {
        x: xs
        for x, xs in before.letters.items()
        if getattr(x, "source", None) is None
        and tuple(xs) not in varied
        and is_function(xs, numbers.values(), piles.values())
    }
    if not (numbers := choices | numbers):
        return None
    held = [*zip(*piles.values(), strict=True)] or [()] * len(point.edges)
    rows = [*dict.fromkeys(zip(zip(*numbers.values(), strict=True), held, strict=True))]
    habits = {outline.stories.habits[x] for x in outline.stories.points} - {None}
    claim = None if varied else getattr(point.step.line, "test", None)
    rows.sort(key=lambda row: row[0])
    found = Cases([*numbers], [*piles], rows, claim, habits == {"cut"})
    return found if len(rows) <= _MOST_CASES else None


def _hands(name: str, point: Point) -> list[tuple[Card, ...]]:
    """The cards on each way to the point, if it names a small pile of which all are known."""
    hands = []
    for table in (edge.was for edge in point.edges):
        pile = table.values[table.stage.variables[name]]
        cards = Cards("all", (pile,)).read(table) if isinstance(pile, Pile) else None
        faces = [*map(table.stage.possible, cards or "")]
        if cards is None or faces[_MOST_CARDS:] or any(some[1:] for some in faces):
            return []
        hands.append(tuple(some[0] for some in faces))
    return hands
