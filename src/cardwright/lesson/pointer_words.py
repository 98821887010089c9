"""the argument from a number that follows one card."""

from __future__ import annotations

from cardwright.explaining.findings import Principle
from cardwright.explaining.pointers import Pointer
from cardwright.lesson.tellings import Telling
from cardwright.lesson.voice import Voice
from cardwright.narrator.english import shown
from cardwright.support.wording import joined


def told_by_pointer(found: Pointer, voice: Voice) -> Telling:
    name, steps = voice.names.of(found.name), voice.step(found.steps[:1])
    idea = [
        f"the moves in {steps} hide nothing: {name} is kept in step with them, so after each round "
        f"it points to the same card of {voice.names.pile(found.pile.name)} as it did at first"
    ]
    alike: dict[str, list[str]] = {}
    for value, cards in found.cases.items():
        words = " and also ".join(voice.who([card]).name for card in cards) or "some other card"
        alike.setdefault(words, []).append(shown(value))
    if len(alike) > 1:
        cases = [f"{words} if that is {joined(values, 'or')}" for words, values in alike.items()]
        idea.append(f"which card it is depends on {voice.meaning(found.on)}: {'; '.join(cases)}")
        idea.append("so one look at that card tells which case it is")
    sentences = [
        f"each round of {steps} ends with {name} at the position to which that card has gone"
    ]
    return Telling(idea, sentences, (), [Principle.CODE])
