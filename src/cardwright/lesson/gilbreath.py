"""Gilbreath's principle in words."""

from __future__ import annotations

from cardwright.explaining.example import Example
from cardwright.explaining.stretches import Stretch
from cardwright.lesson.voice import Told
from cardwright.outline.forms import Groups, Match


def gilbreath(stretch: Stretch, earlier: Stretch | None) -> Told:
    groups = next(fact for fact in stretch.after if isinstance(fact, Groups))
    noun = groups.aspect.noun
    if groups.size == 2:
        is_dealt = "reverse" in [*stretch.habits, *(earlier.habits[-1:] if earlier else ())]
        why = (
            "dealing reverses a packet, so the two top cards were neighbours, and differ"
            if is_dealt
            else "the two top cards differ"
        )
        yield (
            f"{why} in {noun}: whichever the riffle takes first, both packets then offer the other "
            f"{noun}, and after that card they differ again"
        )
        return
    if "reverse" in stretch.habits and not any(isinstance(x, Match) for x in stretch.before):
        yield (
            "dealing cards off reverses them, so the two packets run through that cycle in "
            "opposite directions"
        )
    yield (
        f"however they are riffled, the top {groups.size} cards are some from the top of one "
        "packet and the rest from the top of the other, which are just those that the first did "
        "not give, and the same goes for the cards that are left"
    )


def riffle_example(stretch: Stretch, example: Example) -> Told:
    groups = next(fact for fact in stretch.after if isinstance(fact, Groups))
    step = [step for step, habit in stretch.moves if habit == "riffle"][-1]
    if step not in example.after:
        return
    pack = example.pack
    mixed = {*map(pack.label, example.after[step].piles[groups.pile.slot])}
    packets = [x for x in example.before[step].piles if x and pack.label(x[0]) in mixed]
    counts = (first := (groups.size - 1) // 2 or 1), groups.size - first
    if len(packets) != 2 or any(len(x) <= n for x, n in zip(packets, counts, strict=True)):
        return
    one, other = ([str(pack.possible(card)[0]) for card in cards] for cards in packets)
    if groups.size == 2:
        case = f"if the {one[0]} comes first, the next card is the {one[1]} or the {other[0]}"
    else:
        case = (
            f"if one packet gives just {' '.join(one[: counts[0]])} to the top {groups.size}, the "
            f"other gives {' '.join(other[: counts[1]])}"
        )
    yield f"for instance, {case} (this is Gilbreath's principle)"
