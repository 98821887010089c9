"""Arguments for tricks with so few cases that each can be looked at."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress

from cardwright.core import syntax as s
from cardwright.explaining.findings import Principle
from cardwright.lesson.pictures import Table
from cardwright.lesson.tellings import Telling
from cardwright.lesson.voice import Voice
from cardwright.outline.columns import Columns
from cardwright.outline.outline import Outline
from cardwright.outline.partial_cards import TooHard
from cardwright.outline.steps import Step
from cardwright.support.wording import joined

_MOST_ROWS = 14


def told_by_cases(outline: Outline, voice: Voice) -> Iterator[Telling]:
    """With only a few cases, the numbers that the last claim compares in each."""
    claims = [point for point in outline.stories.points if point.step.claims]
    if not (claims and outline.explorer.is_a_proof and 1 < len(claims[-1].edges) <= _MOST_ROWS):
        return
    point, sources = claims[-1], outline.lab.player.expressions.noted
    letters = Columns.before(point, outline.lab.pack).all_letters
    columns = {voice.meaning(x): values for x, values in letters.items() if not x.source}
    if len(set(zip(*columns.values(), strict=True))) < len(point.edges):
        return
    for key in (x for x in point.edges[0].now.notes if x in sources):
        values = [edge.now.notes.get(key) for edge in point.edges]
        is_side = any(
            sources[key] is x
            for part in s.walk(*point.step.block)
            if isinstance(part, s.Compare)
            for x in s.children(part)
        )
        if is_side and all(type(n) is int for n in values) and len(set(values)) > 1:
            columns[noun := voice.phrases.noun(sources[key])] = values
            habits = {outline.stories.habits[x] for x in outline.stories.points} - {None}
            idea = [
                "the moves only turn the cards round like a ring, so they keep their order round it"
            ] * (habits == {"cut"})
            idea.append(
                f"there are just {len(values)} cases, and the set-up suits each: {noun} comes to "
                f"{joined([*map(str, values)], 'or')}"
            )
            rows = [[*columns], *([*map(str, row)] for row in zip(*columns.values(), strict=True))]
            yield Telling(
                idea,
                ["the table shows every case."],
                [Table("", rows)],
                [Principle.CYCLIC] * (habits == {"cut"}),
            )
            return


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
