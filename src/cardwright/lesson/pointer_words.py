"""Arguments from a number that follows one card, or leads back to it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

from cardwright.core import syntax as s
from cardwright.explaining.findings import Principle
from cardwright.explaining.legs import depth
from cardwright.explaining.pointers import Pointer
from cardwright.explaining.secrets import Secret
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


def told_by_position(secret: Secret, voice: Voice) -> Iterator[Telling]:
    """A place that the script works out from a count, if that always ends as the card's own."""
    lab, counts = secret.outline.lab, {x.text: story[-1] for x, story in secret.amounts.items()}
    places = (x.position for x in lab.script.parts if isinstance(x, s.Index))
    followed = () if secret.outline.explorer.is_sampled else secret.trajectories.items()
    for place, (card, legs) in product(places, followed):
        names = [x.text for x in s.walk(place) if isinstance(x, s.Name)]
        if len(names) == 1 and (last := counts.get(names[0])) and (at := depth(legs[-1].end)):
            states = secret.outline.stories.columns[last.point]
            tables = (secret.outline.explorer.layouts.table(x.layout) for x in states.states)
            if [lab.value(place, x) for x in tables] == [x[1] for x in states.spots(card) or ()]:
                sum_, who = voice.phrases.noun(place), voice.who([card])
                yield Telling([f"so {sum_} is then {voice.sum(at)}, which is where {who} lies"])
                return
