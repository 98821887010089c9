"""Pictures of an outline's facts, drawn from one run."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence

from cardwright.explaining.stretches import Stretch, chief
from cardwright.outline.columns import Subject
from cardwright.outline.exploring import Point
from cardwright.outline.finding import Outline
from cardwright.outline.pack import FACE_UP
from cardwright.outline.patterns import OfAspect, Steps
from cardwright.outline.terms import Cards
from cardwright.views.why.pictures import MARKED, PLAIN, Block, Picture, Ring, Strip, colour
from cardwright.views.why.voice import Voice
from cardwright.views.why.words import capital
from cardwright.wording import counted

_MOST_ROWS, _MOST_DRAWN = 6, 16


def trail_picture(
    moved: Mapping[Point, Subject], subjects: Sequence[Subject], outline: Outline, voice: Voice
) -> Picture | None:
    """At each point, the pile of the card that is `moved`, with all the `subjects` marked."""
    pack, rows = outline.lab.pack, []
    tables = {step: table for step, table, _ in outline.lab.samples[0].tables}
    points = [point for point in moved if point.step in tables]
    for point in points if len(points) <= _MOST_ROWS else points[:2] + points[2 - _MOST_ROWS :]:
        table = tables[point.step]
        values = {x: table.values[pack.variable(x.name)] if x.name else None for x in subjects}
        found = {x: x.spot(pack, table.piles, value) for x, value in values.items()}
        if main := found[moved[point]]:
            marks = {at.position: x for x, at in found.items() if at and at.slot == main.slot}
            pile = voice.names.pile(pack.piles[main.slot].name)
            rows.append(
                (f"After {voice.when(point.step)}, {pile}", [*_blocks(marks, main.size, voice)])
            )
    caption = "One way that it can go. The top of each pile is on the left."
    return Strip(caption, rows) if rows[1:] else None


def _blocks(marks: Mapping[int, Subject], size: int, voice: Voice) -> Iterator[Block]:
    done = 0
    for position in [*sorted(marks), size + 1]:
        if gap := position - done - 1:
            yield Block(counted(gap, "card"), length=gap)
        if subject := marks.get(done := position):
            words = voice.who([subject]).name
            yield Block(words.removeprefix("card ").removeprefix("the "), MARKED)


def pattern_picture(stretch: Stretch, outline: Outline, voice: Voice) -> Picture | None:
    pack, facts = outline.lab.pack, chief(stretch.after)
    if not (tables := outline.lab.tables[stretch.steps[-1]]):
        return None
    fact, is_facing = facts[0], facts[0].measures[0] is FACE_UP
    is_counting = isinstance(fact, Steps) and fact.rise and fact.aspect.modulus > 4

    def block(card: str) -> Block:
        kind = pack.amount[card, fact.measures[0]].get(None, 0)
        tone = colour(kind) if isinstance(fact, OfAspect) and not is_counting else PLAIN
        return Block(str(pack.possible(card)[0]), MARKED * kind if is_facing else tone)

    piles = dict.fromkeys(pile for one in facts for pile in one.piles_named)
    rows = [
        (voice.names.pile(x.name), [*map(block, Cards("all", (x,)).read(tables[0]) or "")])
        for x in piles
    ]
    when = f"After {voice.when(stretch.steps[-1])} in one run"
    when += ", with face-up cards marked" * is_facing
    if isinstance(fact, Steps) and fact.ring and 0 < len(rows[0][1]) <= _MOST_DRAWN:
        return Ring(f"{when}, as a ring.", rows[0][1])
    shown = [
        (capital("the top of " * (len(cards) > _MOST_DRAWN) + name), cards[:_MOST_DRAWN])
        for name, cards in rows
        if cards
    ]
    return Strip(f"{when}.", shown[:_MOST_ROWS]) if shown else None
