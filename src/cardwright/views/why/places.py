"""Where cards are, in words: one teller for each form of that fact."""

from __future__ import annotations

import re
from collections.abc import Sequence

from cardwright.felt.values import Pile
from cardwright.outline.fitting import ONE, Divided, Formula, TwoCases
from cardwright.outline.places import After, Among, At, ByCases, InBlock, InFamily, Multiple, Place
from cardwright.views.why.voice import Voice
from cardwright.views.why.words import in_brackets, spans
from cardwright.wording import counted, joined, ordinal


def pile_words(place: Place, voice: Voice, in_words: bool = False) -> str:
    match place.pile:
        case Pile() as pile:
            return voice.names.pile(pile.name)
        case InFamily(family, Formula() as number):
            return voice.names.one_of(family, in_brackets(voice.sum(number, in_words)))
    return "its pile"


def places_words(places: Sequence[Place], voice: Voice, in_words: bool = False) -> str:
    """To follow "they are"."""
    ats = [
        x.position.formula
        for x in places
        if isinstance(x.position, At) and not x.position.from_bottom
    ]
    if len({*places}) == 1:
        words = place_words(places[0], voice, in_words)
        return f"each {words}".replace("each anywhere", "all") if places[1:] else words
    if len(ats) == len(places) and len({place.pile for place in places}) == 1:
        numbers, pile = [at.constant for at in ats], pile_words(places[0], voice, in_words)
        if any(at.terms for at in ats):
            return f"at positions {joined([voice.sum(at, in_words) for at in ats])} of {pile}"
        if len(ats) > 2 and max(numbers) - min(numbers) < len(ats):
            return f"together at positions {spans(sorted(numbers))} of {pile}"
        return f"{joined(list(map(ordinal, numbers)))} from the top of {pile}"
    if {place.from_bottom for place in places} == {1} and all(
        isinstance(x.pile, Pile) for x in places
    ):
        return f"at the bottom of {joined([pile_words(place, voice) for place in places])}"
    if set(ats) == {ONE} and len(ats) == len(places):
        return f"on top of {joined([pile_words(place, voice, in_words) for place in places])}"
    if (
        all(isinstance(x.position, After) and x.position.gap in (ONE, -ONE) for x in places[1:])
        and len(places) > 3
    ):
        return "still together, and in the same order round the ring"
    return joined([place_words(place, voice, in_words) for place in places])


def place_words(place: Place, voice: Voice, in_words: bool = False, working: str = "") -> str:
    """To follow "it is". The `working` is a sum that comes to its position."""
    pile = pile_words(place, voice, in_words)
    match place.position:
        case At(Formula((), 1), from_bottom) if not working:
            return f"at the bottom of {pile}" if from_bottom else f"on top of {pile}"
        case At(Formula((), n), from_bottom) if not working:
            if place.from_bottom == 1:
                return f"at the bottom of {pile}, at position {n}"
            return f"{ordinal(n)} from the {'bottom' if from_bottom else 'top'} of {pile}"
        case At(formula, from_bottom):
            at = f"at position {working and f'{working} = '}{voice.sum(formula, in_words)}"
            if not from_bottom and place.from_bottom == 1 and not working:
                return f"at the bottom of {pile}, {at}"
            return f"{at} {'from the bottom ' * from_bottom}of {pile}"
        case After(other, gap, ring):
            return _after(voice.who([other]).name, gap, ring, voice, in_words)
        case InBlock(width, above):
            block = f"in one block of {width} cards in {pile}"
            return f"{block}, {_blocks_above(above, voice, in_words)}" if above else block
        case Multiple(of, times, plus, modulus):
            about = voice.sum(
                Formula(((of, times),), plus if plus < modulus / 2 else plus - modulus), in_words
            )
            return f"at position {about} of {pile} (counting round {modulus})"
        case ByCases() as fact:
            ends, when = voice.by_cases(fact, in_words)
            return f"at position {ends} of {pile}{when}"
        case TwoCases(test, then, otherwise, is_on_the_edge):
            usual, rare = (voice.sum(x, in_words) for x in (otherwise, then))
            when = at_most_nothing(test, voice, in_words)
            when = re.sub(" at (most|least)", "", when) if is_on_the_edge else when
            return f"at position {usual} of {pile} (or {rare}, if {when})"
        case Among(positions, is_anywhere):
            if is_anywhere:
                return f"anywhere in {pile}"
            if positions[0] == 2 and len(positions) == positions[-1] - 1 > 4:
                return f"never on top of {pile}"
            if positions[5:] and positions == tuple(range(positions[0], positions[-1] + 1, 2)):
                return (
                    f"at one of positions {positions[0]}, {positions[1]} … {positions[-1]} of "
                    f"{pile}"
                )
            which = "one of positions" if " to " in spans(positions) else "position"
            return f"at {which} {spans(positions)} of {pile}"
    raise TypeError(place)


def at_most_nothing(test: Formula, voice: Voice, in_words: bool = False) -> str:
    left = Formula(tuple((term, n) for term, n in test.terms if n > 0))
    right = left.plus(test, -1)
    if not left.terms:
        return f"{voice.sum(Formula(right.terms), in_words)} is at least {-right.constant}"
    return f"{voice.sum(left, in_words)} is at most {voice.sum(right, in_words)}"


def _after(other: str, gap: Formula, ring: bool, voice: Voice, in_words: bool) -> str:
    if gap == Formula():
        return f"the very same card as {other}"
    is_before = all(n < 0 for _, n in gap.terms) if gap.terms else gap.constant < 0
    gap = -gap if is_before else gap
    far = (
        f"{in_brackets(voice.sum(gap, in_words))} places"
        if gap.terms
        else counted(gap.constant, "place")
    )
    side = ("before" if is_before else "after") if ring else ("above" if is_before else "below")
    return f"{'just' if far == '1 place' else far} {side} {other}{', round the ring' * ring}"


def _blocks_above(above: Formula, voice: Voice, in_words: bool) -> str:
    if len(above.terms) == 1 and isinstance(above.terms[0][0], Divided):
        return f"and the number of such blocks above it is {voice.sum(above, in_words)}"
    return f"with {in_brackets(voice.sum(above, in_words))} such blocks above it"
