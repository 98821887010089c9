"""Why two cards are always the same distance apart: what the cards between them are made of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from cardwright.explaining.legs import Leg
from cardwright.outline.columns import Columns, Spot, Subject
from cardwright.outline.fitting import Formula
from cardwright.outline.place_facts import After
from cardwright.outline.sketch import FORGOTTEN
from cardwright.outline.stories import Stage
from cardwright.table.values import Pile


class Part(NamedTuple):
    """The cards that came from one pile. They may be all that lay under or above one of the two."""

    pile: Pile
    size: Formula
    is_under: bool
    is_above: bool


class Joining(NamedTuple):
    """The move that sets the distance."""

    stage: Stage
    upper: Subject
    lower: Subject
    parts: Sequence[Part]


def joining(leg: Leg) -> Joining | None:
    """If the parts vary, and their total stays the same from then to the end of the leg."""
    at = leg.end.place.position
    if not isinstance(at, After) or at.gap.terms:
        return None
    pair = at.other, leg.end.subject
    upper, lower = pair if at.gap.constant > 0 else pair[::-1]
    stage: Stage | None = leg.end
    while stage and (between := _between(upper, lower, abs(at.gap.constant), stage)):
        parts = [*_parts(upper, lower, between, stage)]
        total = Formula()
        for part in parts:
            total = total.plus(part.size)
        if total + 1 == Formula((), abs(at.gap.constant)) and any(x.size.terms for x in parts):
            return Joining(stage, upper, lower, sorted(parts, key=lambda x: not x.is_under))
        stage = stage.earlier
    return None


def _between(upper: Subject, lower: Subject, gap: int, stage: Stage) -> list[set[str]]:
    """For each way through the step, if all leave them so far apart round the ring."""
    pack, after = stage.columns.pack, Columns.after(stage.point, stage.columns.pack)
    ends = after.spots(upper) or (), after.spots(lower) or ()
    found = []
    for edge, top, bottom in zip(stage.point.edges, *ends, strict=False):
        if top.slot != bottom.slot or (bottom.position - top.position) % top.size != gap:
            return []
        ring = edge.now.piles[top.slot].translate(pack.labels) * 2
        found.append({*ring[top.position : top.position + gap - 1]})
    return found


def _parts(upper: Subject, lower: Subject, between: list[set[str]], stage: Stage) -> Iterator[Part]:
    pack, before = stage.columns.pack, Columns.before(stage.point, stage.columns.pack)
    tables = [
        ["" if cards is FORGOTTEN else cards.translate(pack.labels) for cards in edge.was.piles]
        for edge in stage.point.edges
    ]

    def beyond(spots: Sequence[Spot] | None, is_under: bool) -> list[set[str]]:
        return [
            {*(table[x.slot][x.position :] if is_under else table[x.slot][: x.position - 1])}
            for table, x in zip(tables, spots or (), strict=False)
        ]

    ends = beyond(before.spots(upper), True), beyond(before.spots(lower), False)
    for slot in range(min(map(len, tables))):
        cards = [some & {*table[slot]} for some, table in zip(between, tables, strict=True)]
        if any(cards) and (size := before.formula([*map(len, cards)])):
            yield Part(pack.piles[slot], size, cards == ends[0], cards == ends[1])
