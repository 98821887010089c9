"""What a total over all the piles says about one of them, given their sizes."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice, permutations
from typing import TypeAlias

from cardwright.core import syntax as s
from cardwright.explaining.stretches import Stretch, chief
from cardwright.lesson.count_words import OPPOSITES, those
from cardwright.lesson.voice import Voice
from cardwright.outline.amounts import changes
from cardwright.outline.fitting import Formula
from cardwright.outline.forms import Alike, Count, Groups
from cardwright.outline.outline import Outline
from cardwright.outline.patterns import Pattern
from cardwright.outline.quantities import Cards, Size, Trait
from cardwright.outline.steps import Step
from cardwright.support.wording import joined
from cardwright.table.values import Pile

Sizes: TypeAlias = Mapping[Pile, Sequence[int]]  # of the piles in use, in each state


def implied(stretch: Stretch, outline: Outline, voice: Voice) -> list[str]:
    """At the last of its steps at which there is anything to say."""
    in_use = {*outline.lab.piles_in_use(stretch.steps[-1])}
    totals = (x for x in chief(stretch.after) if isinstance(x, Count) and _is_over(x, in_use))
    if not (total := next(totals, None)):
        return []
    claims = s.walk(*(x for x in outline.lab.script.parts if isinstance(x, s.Claim | s.Let)))
    tallies = [x for x in claims if isinstance(x, s.Call) and x.function in ("count", "size")]
    if not total.trait.test or len(tallies) < 2:
        return []  # no two counts are compared
    facts = [fact for fact in stretch.after if fact.measures == total.measures]
    steps = stretch.steps[::-1] if {*facts} <= {*stretch.before} else stretch.steps[-1:]
    mixed = (x for x in steps if _is_mixed(total.trait, x, outline))  # or there is no x to speak of
    for point in filter(None, map(outline.explorer.points.get, mixed)):
        columns = outline.stories.columns[point].sizes.items()
        sizes = {size.pile: xs for size, xs in columns if isinstance(size, Size) and any(xs)}
        if text := next(_of_kinds(total, facts, sizes, voice), None):
            return [text]
    return []


def _is_mixed(trait: Trait, step: Step, outline: Outline) -> bool:
    """Whether, once there has been a choice, some pile may hold cards of both kinds."""
    lab = outline.lab
    piles = (cards for table in lab.tables[step] for cards in table.piles)
    kinds = ({lab.pack.amount[x, trait.measure].get(None, 0) for x in cards} for cards in piles)
    is_late = any(x.is_free for x in lab.steps[: lab.steps.index(step) + 1])
    return is_late and any(len(some) > 1 for some in kinds)


def _is_over(fact: Count, piles: set[Pile]) -> bool:
    """Whether it counts each card of those piles once."""
    is_plain = all(n == 1 and cards.which == "all" for n, cards in fact.parts) and not fact.modulus
    return is_plain and piles <= {pile for _, cards in fact.parts for pile in cards.piles}


def balance(stretch: Stretch, outline: Outline, voice: Voice) -> list[str]:
    """A pile takes as many cards of each of two kinds, from piles whose total is known."""
    pairs = next((x for x in stretch.kept if isinstance(x, Groups) and x.size == 2), None)
    points = [*filter(None, map(outline.explorer.points.get, stretch.steps))]
    if not (pairs and stretch.freedoms and points and (start := points[0].before)):
        return []
    lab, trait = outline.lab, pairs.aspect.code
    sizes = {
        x: outline.stories.columns[start].size(x) or [0, 1] for x in lab.piles_in_use(start.step)
    }
    drawn_on = [
        x for x in sizes if any(any(changes(Size(x), at, outline.stories) or [1]) for at in points)
    ]
    kinds = {
        x.cards.piles[0]: x.kind
        for x in stretch.kept
        if isinstance(x, Alike) and x.aspect is pairs.aspect and x.cards.which == "all"
        if x.kind is not None
    }
    known = (x.among(sizes) for x in stretch.before if isinstance(x, Count) and x.trait is trait)
    for total in (x for x in known if isinstance(x, Count) and not (x.formula.terms or x.modulus)):
        counted = {*total.piles_named}
        idle = counted - {*drawn_on}
        covers = counted >= {*drawn_on} and {n for n, _ in total.parts} == {1}
        is_fixed = all(len({*sizes[x]}) == 1 for x in counted)
        if covers and is_fixed and idle <= kinds.keys() and pairs.pile not in sizes:
            number = total.formula.constant - sum(sizes[x][0] * kinds[x] for x in idle)
            others = sum(sizes[x][0] for x in drawn_on) - number
            gap = f"stay {abs(others - number)} apart" if others != number else "stay equal"
            homes = [
                f"{voice.names.pile(pile.name)} takes only {pairs.aspect.word(kind)} cards"
                for pile, kind in kinds.items()
                if pile not in sizes
            ]
            one, other = trait.name, pairs.aspect.word(0)
            return [
                f"the cards in play are {number} {one} and {others} {other}",
                f"{voice.names.pile(pairs.pile.name)} takes them in twos, one {one} with one "
                f"{other}, so however many go there, among the rest the two counts {gap}",
                *[f"of those, {' and '.join(homes)}"] * bool(homes),
            ]
    return []


def _of_kinds(total: Count, facts: Sequence[Pattern], sizes: Sizes, voice: Voice) -> Iterator[str]:
    trait, number, pile = total.trait, total.formula.constant, voice.names.pile
    kind, rest = trait.name, OPPOSITES.get(trait.name, "other")
    if total.formula.terms:
        for one, other in permutations(sizes) if len(sizes) == 2 else ():
            if total.formula == Formula(((Size(one), 1),)):
                yield (
                    f"{pile(one.name)} has just as many cards as there are {those(trait)} in all, "
                    f"so each one that it lacks is in {pile(other.name)}, and its place is filled "
                    f"by a {rest.replace(' ', '-')} card"
                )
        return
    if len(sizes) == 2 and min(map(max, sizes.values())) > 1:
        one, other = sorted(sizes, key=lambda x: ({*sizes[x]} != {number}, sum(sizes[x])))
        yield _shared_out(trait, number, pile(one.name), pile(other.name), {*sizes[one]})
    # For a pile, the one whose size is its number of that kind: itself, if it has no other.
    gauges = {
        x.cards.piles[0]: x.cards.piles[0]
        for x in facts
        if isinstance(x, Alike) and x.cards.piles and x.kind == 1
    }
    for fact in facts:
        match fact:
            case Count(_, ((1, Cards("all", (shown,))),), Formula(((Size(gauge), 1),), 0), 0):
                gauges[shown] = gauge
    plain = {x.cards.piles[0] for x in facts if isinstance(x, Alike) and x.cards.piles}
    own, mixed = [x for x in sizes if x in gauges], [x for x in sizes if x not in {*plain, *gauges}]
    for one, other in permutations(mixed) if (len(own), len(mixed)) == (1, 2) else ():
        counts = sizes.get(gauges[own[0]], ())
        if {a + b for a, b in zip(counts, sizes[other], strict=False)} == {number}:
            names = pile(one.name), pile(other.name)
            twins = (x for x in sizes if x not in (other, *mixed) and sizes[x] == sizes[other])
            first = pile(gauges[own[0]].name)
            why = "".join(
                f"{first} and {pile(x.name)} have {number} cards between them, and {names[1]} is "
                f"as big as {pile(x.name)}, so "
                for x in islice(twins, 1)
            )
            if not why and gauges[own[0]] == one:
                why = f"those two hold {number} cards, and {names[0]} holds x, so "
            gauged = f", then x cards have gone to {first}, and" * (gauges[own[0]] != own[0])
            yield (
                f"if {pile(own[0].name)} has x {kind} cards{gauged or ','} the other {number} − x "
                f"{kind} ones are in {joined(names)}; {why}{names[1]} has room for just those "
                f"{number} − x; so each {kind} card that is in {names[0]} instead leaves a place "
                f"there for a {rest} one"
            )


def _shared_out(trait: Trait, number: int, pile: str, other: str, sizes: set[int]) -> str:
    kind, rest = (x.replace(" ", "-") for x in (trait.name, OPPOSITES.get(trait.name, "other")))
    text = (
        f"if {pile} has x of the {number} {kind} cards, then {other} has the other {number} − x, "
        f"while {pile} is filled up with"
    )
    if len(sizes) > 1:
        return (
            f"{text} s − x {rest} ones, s being its size, so whatever x is, the first count less "
            f"the second is ({number} − x) − (s − x) = {number} − s"
        )
    gap = number - (size := sizes.pop())
    how = f"always {abs(gap)} {'fewer' if gap > 0 else 'more'}" if gap else "the same number"
    return f"{text} {size} − x {rest} ones: {how}"
