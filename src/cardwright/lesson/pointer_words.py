"""The argument from a number that follows one card."""

from __future__ import annotations

from cardwright.explaining.findings import Principle
from cardwright.explaining.pointers import Pointer
from cardwright.lesson.cases import brought
from cardwright.lesson.pictures import Table
from cardwright.lesson.tellings import Telling
from cardwright.lesson.voice import Voice
from cardwright.narrator.english import shown
from cardwright.outline.outline import Outline
from cardwright.support.wording import joined


def told_by_pointer(found: Pointer, outline: Outline, voice: Voice) -> Telling:
    name, steps = voice.names.of(found.name), voice.step(found.steps[:1])
    card = f"the {found.face}" if found.face else f"one card of {voice.names.pile(found.pile.name)}"
    idea = [f"{name} keeps track of {card}: after each round of {steps} it says where that lies"]
    if found.arrivals[3:] and not (found.cases and found.chosen):
        place = f"where {card if found.face else 'that card'} was"
        idea += brought(found.arrivals, f"to {place}", outline)
        rows = [["chosen", f"the card {place}"], *([*map(shown, x)] for x in found.arrivals)]
        return Telling(idea, (), [Table("Every case.", rows)], [Principle.CODE])
    if not (found.cases and found.chosen):
        return Telling(idea, (), (), [Principle.CODE])
    who = voice.who(found.chosen)
    if len({pointed for _, pointed, *_ in found.cases}) == len(found.cases):
        cases = [
            f"the {pointed} means {joined([f'the {x}' for x in cards])}"
            for _, pointed, *cards in found.cases
        ]
        idea += [
            f"the steps before that can leave the cards in only {len(cases)} ways, each with a "
            "different card at that place",
            f"so one look at it gives away {who}: {joined(cases)}",
        ]
    head = [f"before {steps}", f"{name} points to", *(voice.who([x]).name for x in found.chosen)]
    table = Table("Every case.", [head, *([*map(shown, row)] for row in found.cases)])
    return Telling(idea, (), [table], [Principle.CODE])
