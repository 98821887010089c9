"""Arithmetic that is simpler than it looks."""

from __future__ import annotations

from collections.abc import Iterator

from cardwright import syntax as s
from cardwright.explaining.findings import Principle
from cardwright.outline.amounts import Worked, remainders, worked
from cardwright.outline.exploring import Point
from cardwright.outline.letters import Letter
from cardwright.outline.stories import Stories
from cardwright.views.why.voice import Telling, Voice
from cardwright.wording import joined

_LONGEST = 90


def worked_out(
    stories: Stories, point: Point, voice: Voice, in_claims: bool = True
) -> Iterator[str]:
    if point.step.turns[1:] or any(turn > 1 for _, turn in point.step.turns):
        return
    found = (one for one in worked(point, stories) if _is_news(one, in_claims))
    nouns = {voice.phrases.noun(one.source): one.value for one in found}
    parts = [
        f"{noun} is always {voice.sum(x)}" for noun, x in nouns.items() if len(noun) < _LONGEST
    ]
    if parts:
        yield f"In {voice.when(point.step)}, {', and '.join(parts[:2])}."


def _is_news(one: Worked, in_claims: bool) -> bool:
    letters, step = one.value.letters, one.point.step
    if any(isinstance(x, s.Name) and " " in x.text for x in s.walk(one.source)):
        return False  # it is the outline's own bookkeeping
    if any(isinstance(x, Letter) and x.source == one.source for x in letters):
        return False
    if isinstance(one.source, s.Arithmetic):
        is_varied = bool(letters) or not step.turns
        return is_varied and any(isinstance(part, s.Name) for part in s.walk(one.source))
    if step.claims:
        return (
            in_claims
            and bool(letters)
            and getattr(one.source, "function", "") not in ("size", "position")
        )
    is_a_count = not (isinstance(step.line, s.Let) or step.is_free) and isinstance(
        one.source, s.Call
    )
    is_of_a_card = any(isinstance(x, s.Call) and x.function == "name" for x in s.walk(one.source))
    return (
        is_a_count and bool(letters or is_of_a_card) and all(isinstance(x, Letter) for x in letters)
    )


def told_by_sums(stories: Stories, voice: Voice) -> Iterator[Telling]:
    """For a trick that is all arithmetic: what its last sum really comes to."""
    found = (one for point in stories.points[-3:] for one in worked(point, stories))
    if not (sums := [x for x in found if isinstance(x.source, s.Arithmetic) and x.value.terms]):
        return
    last, idea = sums[-1], []
    if known := remainders(last.point, stories):
        idea.append(
            f"No two values of {voice.meaning(known[0])} leave the same remainders when divided by "
            f"{joined([*map(str, known[1])])}, so those remainders give it away."
        )
        idea += _weights(last.source, known[1])
    idea.append(
        f"The arithmetic is a disguise: {voice.phrases.noun(last.source)} always comes to "
        f"{voice.sum(last.value, True)}."
    )
    sentences = voice.said(x for point in stories.points for x in worked_out(stories, point, voice))
    yield Telling(idea, sentences, (), [Principle.MODULAR if known else Principle.CANCELLING])


def _weights(sum_: s.Expression, divisors: list[int]) -> list[str]:
    """If it has, for each divisor, a number that leaves 1 by that and nothing by the others."""
    numbers = [x.value for x in s.walk(sum_) if isinstance(x, s.Literal) and type(x.value) is int]
    weights = [
        next((n for n in numbers if all(n % other == (other == by) for other in divisors)), 0)
        for by in divisors
    ]
    text = (
        f"Each of {joined([*map(str, weights)])} leaves 1 when divided by its own one of those, "
        "and "
        "nothing by the others, so the sum has just the right remainders."
    )
    return [text] * all(weights)
