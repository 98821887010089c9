"""What a total over all the piles says about one of them, given their sizes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import TypeAlias

from cardwright.core import syntax as s
from cardwright.explaining.stretches import Stretch, chief
from cardwright.lesson.count_words import OPPOSITES
from cardwright.lesson.voice import Voice
from cardwright.outline.forms import Alike, Count, Groups
from cardwright.outline.outline import Outline
from cardwright.outline.patterns import Pattern
from cardwright.outline.quantities import Size, Trait
from cardwright.table.values import Pile

Sizes: TypeAlias = Mapping[Pile, Sequence[int]]  # of the piles in use, in each state


def implied(stretch: Stretch, outline: Outline, voice: Voice) -> list[str]:
    """At the last of its steps at which there is anything to say."""
    totals = (x for x in chief(stretch.after) if isinstance(x, Count) and x.parts[0][1].is_all)
    if not (total := next(totals, None)) or total.parts[1:]:
        return []
    claims = s.walk(*(x for x in outline.lab.script.parts if isinstance(x, s.Claim)))
    tallies = [x for x in claims if isinstance(x, s.Call) and x.function in ("count", "size")]
    if total.trait.test and len(tallies) < 2:
        return []  # no two counts are compared
    facts = [fact for fact in stretch.after if fact.measures == total.measures]
    steps = stretch.steps[::-1] if {*facts} <= {*stretch.before} else stretch.steps[-1:]
    for point in filter(None, map(outline.explorer.points.get, steps)):
        columns = outline.stories.columns[point].sizes.items()
        sizes = {size.pile: xs for size, xs in columns if isinstance(size, Size) and any(xs)}
        found = (
            _of_kinds(total, facts, sizes, voice)
            if total.trait.test
            else _of_values(total, sizes, outline, voice)
        )
        if text := next(found, None):
            return [text]
    return []


def _of_values(total: Count, sizes: Sizes, outline: Outline, voice: Voice) -> Iterator[str]:
    number, pile = total.formula.constant, voice.names.pile
    for one, other in permutations(sizes) if len(sizes) == 2 else ():
        if {*sizes[one]} == {1}:
            yield (
                f"so {pile(other.name)} falls short of {number}{_in_multiples(number, outline)} by "
                f"just the {total.trait.name} of the card in {pile(one.name)}"
            )


def _of_kinds(total: Count, facts: Sequence[Pattern], sizes: Sizes, voice: Voice) -> Iterator[str]:
    trait, number, pile = total.trait, total.formula.constant, voice.names.pile
    kind, rest = trait.name, OPPOSITES.get(trait.name, "other")
    if len(sizes) == 2 and min(map(max, sizes.values())) > 1:
        one, other = sorted(sizes, key=lambda x: ({*sizes[x]} != {number}, sum(sizes[x])))
        yield _shared_out(trait, number, pile(one.name), pile(other.name), {*sizes[one]})
    counts = set(map(sum, zip(*sizes.values(), strict=True)))
    for balanced in (x.pile for x in facts if isinstance(x, Groups) and x.pile in sizes):
        if len(counts) == 1:
            others = min(counts) - number
            gap = f"stay {abs(others - number)} apart" if others != number else "stay equal"
            yield (
                f"there are {number} {kind} cards and {others} {rest}, and {pile(balanced.name)} "
                f"uses up as many of each, so in the other piles the two counts {gap}"
            )
    plain = {x.cards.piles[0]: x.kind for x in facts if isinstance(x, Alike) and x.cards.piles}
    own, mixed = [x for x in sizes if plain.get(x) == 1], [x for x in sizes if x not in plain]
    for one, other in permutations(mixed) if (len(own), len(mixed)) == (1, 2) else ():
        if {a + b for a, b in zip(sizes[own[0]], sizes[other], strict=True)} == {number}:
            yield (
                f"{pile(own[0].name)} and {pile(other.name)} come to hold {number} cards "
                f"between them, which is just the number of {kind} cards, so each {kind} card in "
                f"{pile(one.name)} leaves room for one {rest} card in {pile(other.name)}"
            )


def _shared_out(trait: Trait, number: int, pile: str, other: str, sizes: set[int]) -> str:
    kind, rest = (x.replace(" ", "-") for x in (trait.name, OPPOSITES.get(trait.name, "other")))
    text = (
        f"if {pile} has x of the {number} {kind} cards, then {other} has the other {number} − x, "
        f"while {pile} is filled up with"
    )
    if len(sizes) > 1:
        return (
            f"{text} {rest} ones, x fewer than its size: both go down as x goes up, so their "
            "difference depends only on that size"
        )
    gap = number - (size := sizes.pop())
    how = f"always {abs(gap)} {'fewer' if gap > 0 else 'more'}" if gap else "the same number"
    return f"{text} {size} − x {rest} ones: {how}"


def _in_multiples(number: int, outline: Outline) -> str:
    """If the script divides by something that goes into it."""
    for part in outline.lab.script.parts:
        match part:
            case s.Arithmetic((*_, s.Literal(int(by))), (*_, "mod")) if by > 1 and not number % by:
                return f", which is {number // by} × {by},"
    return ""
