"""The argument that follows a number, or the size of a pile, from step to step."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import pairwise

from cardwright.explaining.secrets import Secret
from cardwright.outline.amounts import Amount
from cardwright.views.why.number_ideas import NumberIdeas
from cardwright.views.why.numbers import amount_words, change_words
from cardwright.views.why.sums import worked_out
from cardwright.views.why.voice import Telling, Voice
from cardwright.views.why.words import capital

_MOST_TOLD = 5


def told_by_amounts(secret: Secret, voice: Voice) -> Telling:
    ideas = NumberIdeas(secret, voice)
    sentences = voice.said(_sentences(secret, [*map(_abridged, ideas.known)], voice))
    insights, table = ideas.told()
    return Telling.of(insights, sentences, table)


def _sentences(secret: Secret, told: Sequence[Sequence[Amount]], voice: Voice) -> Iterator[str]:
    for point in secret.outline.stories.points:
        yield from worked_out(secret.outline.stories, point, voice)
        here = [
            (was, now)
            for story in told
            for was, now in pairwise([None, *story])
            if now and now.point is point
        ]
        facts, when = (
            ", and ".join(amount_words(now, voice) for _, now in here),
            voice.when(point.step),
        )
        if len(here) == 1 and here[0][1].follows(here[0][0]):
            yield f"{capital(when)} {change_words(here[0][1], voice)}, so {facts}."
        elif here:
            yield f"After {when}, {facts}."


def _abridged(story: Sequence[Amount]) -> Sequence[Amount]:
    """After the first round of a loop, only where the loop ends."""

    def is_late(one: Amount | None) -> bool:
        return one is not None and any(turn > 1 for _, turn in one.point.step.turns)

    pairs = zip(story, [*story[1:], None], strict=True)
    short = [one for one, following in pairs if not (is_late(one) and is_late(following))]
    return story if len(story) <= _MOST_TOLD else short
