"""Arguments for tricks with so few cases that each can be looked at."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from cardwright.core import syntax as s
from cardwright.explaining.few_cases import cases
from cardwright.explaining.findings import Principle
from cardwright.lesson.pictures import Table
from cardwright.lesson.tellings import Telling
from cardwright.lesson.voice import Voice
from cardwright.outline.outline import Outline
from cardwright.outline.partial_cards import TooHard
from cardwright.outline.steps import Step
from cardwright.support.wording import joined


def told_by_cases(outline: Outline, voice: Voice) -> Iterator[Telling]:
    """With only a few cases that a claim can tell apart, what it looks at in each."""
    if not (found := cases(outline)):
        return
    nouns = [
        voice.phrases.noun(x) if isinstance(x, s.Expression) else voice.meaning(x)
        for x in found.numbers
    ]
    head = [*nouns, *map(voice.names.pile, found.piles)]
    rows = [
        [*map(str, numbers), *(" ".join(map(str, cards)) for cards in piles)]
        for numbers, piles in found.rows
    ]
    last = joined([*dict.fromkeys(row[len(nouns) - 1] for row in rows)], "or")
    fact = voice.phrases.claim(found.claim) if found.claim else f"{nouns[-1]} is {last}"
    idea = [
        *["the moves only turn the cards round like a ring, so they keep their order round it"]
        * found.is_a_ring,
        f"only {len(rows)} cases matter, and the set-up suits each: {fact}",
    ]
    if doubling := found.doubling:
        idea = [
            f"the cards used are worth {joined([*map(str, doubling)])}, each twice the last",
            f"every number up to {sum(doubling)} is a sum of different ones of those, as its "
            "digits in base 2 show",
            f"so they can always make {nouns[-1]}",
        ]
    principles = [Principle.CYCLIC] * found.is_a_ring + [Principle.DIGITS] * bool(doubling)
    yield Telling(idea, (), [Table("Every case.", [head, *rows])], principles)


def told_by_outs(outline: Outline, voice: Voice) -> Iterator[Telling]:
    """A claim with several meanings, of which none would do alone."""
    point = outline.stories.points[-1]
    if not (outline.explorer.is_a_proof and isinstance(claim := point.step.line, s.Claim)):
        return
    if not (isinstance(claim.test, s.Logic) and claim.test.operator == "or" and point.before):
        return
    tables = [outline.explorer.layouts.table(state.layout) for state in point.before.states]
    for out in claim.test.operands:
        step = Step(claim, (s.Claim(out, span=out.span),))
        with suppress(TooHard):
            if not any(
                x.trouble for table in tables for x in outline.lab.player.outcomes(step, table)
            ):
                return
    meanings = "; or that ".join(map(voice.phrases.clause, claim.test.operands))
    idea = [
        f"the prediction has {len(claim.test.operands)} meanings, and whatever is chosen, one of "
        "them fits",
        "only that one is shown, so it seems to be the only one",
    ]
    yield Telling(idea, [f"it can mean that {meanings}."], (), [Principle.CODE])
