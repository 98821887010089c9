"""Where cards are, in words: one teller for each form of that fact."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from cardwright.lesson.voice import Voice
from cardwright.narrator.english import in_brackets
from cardwright.outline.fitting import ONE, Formula, TwoCases
from cardwright.outline.place_facts import (
    After,
    Among,
    At,
    ByCases,
    InBlock,
    InFamily,
    Multiple,
    Place,
)
from cardwright.support.wording import counted, joined, ordinal, spans
from cardwright.table.values import Pile


def pile_words(place: Place, voice: Voice) -> str:
    match place.pile:
        case Pile() as pile:
            return voice.names.pile(pile.name)
        case InFamily(family, Formula() as number):
            return voice.names.one_of(family, in_brackets(voice.sum(number)))
    return "its pile"


def places_words(places: Sequence[Place], voice: Voice, is_known: bool = False) -> str:
    """To follow "they are". Their pile goes without saying if it `is_known`."""
    first, piles, many = places[0], {place.pile for place in places}, len(places)
    if many == 1:
        return place_words(first, voice, is_known)
    ats = [at.formula for x in places if isinstance(at := x.position, At) and not at.from_bottom]
    tops = [at.constant for at in ats if not at.terms]
    bottoms = [place.from_bottom for place in places if place.from_bottom]
    if tops == [1] * many or bottoms == [1] * many:
        names = [pile_words(x, voice) for x in places if isinstance(x.pile, Pile)]
        which = joined(names) if len(names) == many < 3 else f"{many} different piles"
        return f"{'on top' if tops == [1] * many else 'at the bottom'} of {which}"
    if len(piles) > 1 or not first.pile:
        return joined([place_words(place, voice) for place in places])
    pile = pile_words(first, voice)
    of = f" of {pile}" * (not is_known)
    for end, numbers in ("top", tops), ("bottom", bottoms):
        if sorted(numbers) == [*range(1, many + 1)]:
            return f"the {end} {many} cards of {pile}"
    if len(tops) == many > 2 and max(tops) - min(tops) < many:
        return f"together at positions {spans(sorted(tops))}{of}"
    if len(tops) == many:
        return f"{joined([*map(ordinal, tops)])} from the top{of}"
    if len(ats) == many:
        return f"at positions {joined([voice.sum(at) for at in ats])}{of}"
    if len({*places}) == 1:
        return f"each {place_words(first, voice, is_known)}".replace("each anywhere", "all")
    return f"all in {pile}"


def place_words(place: Place, voice: Voice, is_known: bool = False, working: str = "") -> str:
    """To follow "it is". The `working` is a sum that comes to its position."""
    pile = pile_words(place, voice)
    of = f" of {pile}" * (not is_known)
    match place.position:
        case At(Formula((), 1), from_bottom) if not working:
            return f"at the bottom{of}" if from_bottom else f"on top{of}"
        case At(formula) if place.from_bottom == 1 and not working:
            return f"at the bottom{of}" + f", at position {voice.sum(formula)}" * bool(
                formula.terms
            )
        case At(Formula((), n), from_bottom) if not working:
            return f"{ordinal(n)} from the {'bottom' if from_bottom else 'top'}{of}"
        case At(formula, from_bottom):
            at = f"{working and f'{working} = '}{voice.sum(formula)}"
            end = f"{' from the bottom' * from_bottom}{of}"
            return (
                f"at the position{end} that {at} gives"
                if at.startswith("the ")
                else f"at position {at}{end}"
            )
        case After(other, gap, ring):
            return _after(voice.who([other]).name, gap, ring, voice)
        case InBlock(width, above):
            block = f"in one block of {width} cards{f' in {pile}' * (not is_known)}"
            return f"{block}, below {in_brackets(voice.sum(above))} such blocks" if above else block
        case Multiple(term, times, plus, modulus):
            about = voice.sum(Formula(((term, times),), plus - modulus * (2 * plus >= modulus)))
            return f"at position {about}{of} (counting round {modulus})"
        case ByCases() as fact:
            ends, when = voice.by_cases(fact)
            return f"at position {ends}{of}{when}"
        case TwoCases(test, then, otherwise, is_on_the_edge):
            when = _at_most_nothing(test, voice)
            usual = f"at position {voice.sum(otherwise)}{of}"
            if not is_on_the_edge:
                return f"{usual} (or {voice.sum(then)}, if {when})"
            return usual + voice.aside(re.sub(" at (most|least)", "", when), voice.sum(then))
        case Among(_, True):
            return f"anywhere in {pile}"
        case Among(positions) if positions[0] == 2 and len(positions) == positions[-1] - 1 > 4:
            return f"never on top{of}"
        case Among(positions):
            gaps = {b - a for a, b in pairwise(positions)}
            if positions[5:] and len(gaps) == 1 and 1 not in gaps:
                return f"at one of positions {positions[0]}, {positions[1]} … {positions[-1]}{of}"
            which = "one of positions" if " to " in spans(positions) else "position"
            return f"at {which} {spans(positions)}{of}"


def _at_most_nothing(test: Formula, voice: Voice) -> str:
    left = Formula(tuple((term, n) for term, n in test.terms if n > 0))
    right = left.plus(test, -1)
    if not left.terms:
        return f"{voice.sum(Formula(right.terms))} is at least {-right.constant}"
    return f"{voice.sum(left)} is at most {voice.sum(right)}"


def _after(other: str, gap: Formula, ring: bool, voice: Voice) -> str:
    if gap == Formula():
        return f"the very same card as {other}"
    is_before = all(n < 0 for _, n in gap.terms) if gap.terms else gap.constant < 0
    gap = -gap if is_before else gap
    far = f"{voice.sum(gap)} places" if gap.terms else counted(gap.constant, "place")
    side = ("before" if is_before else "after") if ring else ("above" if is_before else "below")
    return f"{'just' if gap == ONE else far} {side} {other}{', round the ring' * ring}"
