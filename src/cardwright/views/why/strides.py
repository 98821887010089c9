"""The argument for a ring that is turned by the same number of places, round after round."""

from __future__ import annotations

from cardwright.explaining.findings import Principle
from cardwright.explaining.trails import Stride, spots
from cardwright.views.why.voice import Telling, Voice
from cardwright.views.why.words import in_brackets


def told_by_stride(stride: Stride, voice: Voice) -> Telling:
    who = voice.who([stride.stages[0].subject])
    doer = voice.doer([stage.point.step for stage in stride.stages])
    amount, size = (in_brackets(voice.sum(x)) for x in (stride.amount, stride.size))
    sizes = {spot.size for spot in spots(stride.stages[0])}
    prime = ", which is prime" * all(n % d for n in sizes for d in range(2, n))
    idea = [
        "Each round only turns the ring of cards, and always by the same number of places.",
        f"That number shares no factor with the number of cards{prime}, so every other card comes "
        "round to a place before the same one comes there twice.",
    ]
    sentences = [
        f"Picture the {size} cards as a ring, with the bottom card next to the top one.",
        f"In each round, {doer} only {doer.do('turn')} the ring, by {amount} places in all.",
        f"So {who} is back where it began only when the number of rounds × {amount} is a multiple "
        f"of {size}.",
        f"As {amount} and {size} share no factor, that takes {size} rounds, and until then each "
        "round brings a different card to that place.",
    ]
    return Telling(idea, voice.said(sentences), (), [Principle.MODULAR, Principle.CYCLIC])
