"""Gilbreath's principle in words."""

from __future__ import annotations

from itertools import takewhile

from cardwright.core import syntax as s
from cardwright.explaining.example import Example
from cardwright.explaining.stretches import Stretch
from cardwright.lesson.voice import Told, Voice
from cardwright.outline.forms import Groups, Match
from cardwright.outline.steps import Step


def after_the_riffle(stretch: Stretch) -> list[Step]:
    """The moves that the groups wait for."""
    later = takewhile(lambda move: move[1] != "riffle", reversed(stretch.moves))
    return [step for step, _ in later][::-1]


def gilbreath(stretch: Stretch, earlier: Stretch | None, voice: Voice) -> Told:
    groups = next(fact for fact in stretch.after if isinstance(fact, Groups))
    noun, later = groups.aspect.noun, after_the_riffle(stretch)
    pairing = (
        f"whichever the riffle takes first, both packets then offer the other {noun}, and after "
        "that card they differ again"
    )
    if groups.size == 2 and later:
        yield f"if the two top cards differ in {noun}, then {pairing}"
        is_mended = any(isinstance(step.line, s.Branch) for step in later)
        yield (
            "if they are alike, they differ once one has gone, so the pairs only begin one card "
            "later" + f", and {voice.step(later)} makes up for that" * is_mended
        )
        return
    if groups.size == 2:
        is_dealt = "reverse" in [*stretch.habits, *(earlier.habits[-1:] if earlier else ())]
        why = "dealing reverses a packet, so the two top cards were neighbours, and differ"
        yield f"{why if is_dealt else 'the two top cards differ'} in {noun}"
        yield pairing
        return
    if later:
        return  # the groups may not be there until then
    if "reverse" in stretch.habits and not any(isinstance(x, Match) for x in stretch.before):
        yield ("dealing cards off reverses them")
    yield (
        f"so the two packets work through the same list of {groups.size} {noun}s, from opposite "
        "ends"
    )
    yield (
        f"the top {groups.size} cards after the riffle are some from one end of that list and the "
        f"rest from the other, so they meet with no gap and no overlap"
    )
    yield "what is left of the two packets is in just the same state, and so on down"


def riffle_example(stretch: Stretch, example: Example) -> Told:
    groups = next(fact for fact in stretch.after if isinstance(fact, Groups))
    step = [step for step, habit in stretch.moves if habit == "riffle"][-1]
    if step not in example.after or after_the_riffle(stretch):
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
    yield f"for instance, {case}"
