"""The cards whose trails an idea speaks of."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import TypeAlias

from cardwright import syntax as s
from cardwright.explaining.secrets import ANY_CARD, Secret
from cardwright.explaining.trails import Leg, is_in_a_ring
from cardwright.views.why.places import pile_words
from cardwright.views.why.voice import Insight, Voice
from cardwright.views.why.words import Who

Insights: TypeAlias = Iterator[Insight]


class Followed:
    """`subjects` are those that matter most, and `trail` is that of the last of them."""

    def __init__(self, secret: Secret, voice: Voice) -> None:
        self.secret, self.voice, self.stories = secret, voice, secret.outline.stories
        self.trails = trails = secret.trails
        claims = s.walk(*(x for x in secret.outline.lab.script.parts if isinstance(x, s.Claim)))
        claimed = {part.text for part in claims if isinstance(part, s.Name)}
        self.subjects = [*trails]
        for wanted in (
            [x for x in trails if x.name and is_in_a_ring(trails[x][-1].end)],
            [x for x in trails if trails[x][-1].end is self.stories.cards[x][-1]],
            [x for x in trails if x.name],
            [x for x in trails if x.name in claimed],
        ):
            self.subjects = [x for x in self.subjects if x in wanted] or self.subjects
        self.trail = trails[self.subjects[-1]]
        self.is_any_card = self.subjects[0].name == ANY_CARD
        self.who = voice.who(self.subjects)
        if self.is_any_card:
            of = f" from {pile_words(self.trail[0].end.place, voice)}"
            self.who = Who("each card" + of * (len(self.stories.pack.laid_out) > 1), 1)

    def doer(self, legs: Iterable[Leg]) -> Who:
        return self.voice.doer([x.point.step for leg in legs for x in leg.moves or [leg.end]])
