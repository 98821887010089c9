"""Why a kind of move keeps a form of fact or turns it into another."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from cardwright.explaining.stretches import Stretch, chief
from cardwright.outline.finding import Outline
from cardwright.outline.motions import Habit
from cardwright.outline.patterns import (
    Alike,
    Count,
    Groups,
    Match,
    Mirror,
    Pattern,
    Reads,
    Score,
    Steps,
)
from cardwright.outline.steps import Step
from cardwright.outline.terms import FACING
from cardwright.views.why.patterns import team_words
from cardwright.views.why.voice import Voice
from cardwright.views.why.words import capital
from cardwright.wording import joined

_GILBREATH = (
    "A riffle keeps the order within each packet, so its top cards are always some from the top of "
    "one packet and the rest from the top of the other. As the two packets run in opposite orders, "
    "whatever one has given is just what the other has not (Gilbreath's principle)."
)
_BOTH_CHANGE = (
    "a card that is turned over also moves between an odd and an even position, and the two "
    "changes cancel"
)
_KEEPS_COUNT = (
    "each card that is moved turns the ring by one step, and the card at any one position keeps "
    "count of them"
)
_REVERSES = "dealing cards off reverses them"
_KEEPS: dict[tuple[Habit, type[Pattern]], str] = {
    ("cut", Steps): "a cut only changes where the ring starts",
    ("cut", Score): "a cut shifts all the positions alike",
    ("flip", Score): _BOTH_CHANGE,
    ("over", Score): "turning the whole pile changes all the cards alike",
    ("mix", Alike): "mixing changes no card's kind",
    ("mix", Count): "mixing changes no totals",
    ("flip", Count): _BOTH_CHANGE,
}
_ALWAYS: dict[type[Pattern], str] = {
    Mirror: "these moves treat the bottom of the pile as a mirror image of the top",
    Score: (
        "turning a card over, and moving it to a pile of the other set, are two changes that cancel"
    ),
}
_MAKES: dict[tuple[Habit, type[Pattern], type[Pattern]], str] = {
    ("block", Alike, Alike): "turning a block over reverses it, and turns every card in it",
    (
        "cut",
        Match,
        Match,
    ): "a card that goes under, in either pile, shifts one order against the other by one place",
    (
        "cut",
        Steps,
        Count,
    ): _KEEPS_COUNT,
    ("over", Count, Count): "turning a pile over makes its face-down cards the face-up ones",
    ("reverse", Match, Match): _REVERSES,
    ("reverse", Mirror, Match): _REVERSES,
    ("reverse", Steps, Match): _REVERSES,
    ("reverse", Steps, Steps): _REVERSES,
    (
        "share",
        Count,
        Count,
    ): "the cards at odd positions go to one pile and those at even positions to the other",
    ("share", Groups, Count): "each group gives one card to each pile",
    ("share", Reads, Match): "each pile gets one card from each group",
    (
        "share",
        Steps,
        Alike,
    ): "dealing round gives each pile cards that lay just that many places apart",
    ("weave", Steps, Steps): "a faro doubles the distance round the ring between any two cards",
}


def _is_in_pairs(stretch: Stretch) -> bool:
    return all(fact.size == 2 for fact in stretch.after if isinstance(fact, Groups))


def gilbreath_in_short(stretch: Stretch) -> str:
    if _is_in_pairs(stretch):
        return (
            "The two packets alternate, and have different kinds on top, so whichever card comes "
            "first in the riffle, both packets then offer the other kind."
        )
    return (
        "The two packets run through the same cycle in opposite directions, so whatever part of it "
        "one gives to the riffle, the other gives the rest."
    )


def gilbreath(stretch: Stretch) -> str:
    if _is_in_pairs(stretch):
        return (
            "A riffle keeps the order within each packet. Its first card leaves the other kind on "
            "top of both, so the second card completes a pair, and then the tops differ again "
            "(Gilbreath's principle)."
        )
    return _GILBREATH


def keeping(stretch: Stretch, facts: Sequence[Pattern]) -> list[str]:
    found = (
        _KEEPS.get((habit, type(fact)))
        for habit in stretch.habits
        for fact in facts
        if _is_by_sides(fact) == (habit == "flip") or not isinstance(fact, Count)
    )
    always = (_ALWAYS.get(type(fact)) for fact in facts if stretch.moves and _is_general(fact))
    return [*dict.fromkeys(filter(None, always))] or [*dict.fromkeys(filter(None, found))]


def making(stretch: Stretch) -> list[str]:
    found = (
        _MAKES.get((habit, type(old), type(new)))
        for habit in stretch.habits
        for new in stretch.news
        for old in stretch.before
        if old.measures[0] is new.measures[0] or not isinstance(new, Count)
        if (habit, type(old)) != ("share", Count) or _is_by_sides(old)
        if (habit, type(old)) != ("cut", Steps) or (isinstance(new, Count) and new.formula.terms)
    )
    was, now = (
        {x.by_position for x in some if isinstance(x, Score) and len(x.piles) == 1}
        for some in (stretch.before, stretch.after)
    )
    if (was, now) == ({True}, {False}):
        return ["the last moves come to turning over every second card"]
    return [*dict.fromkeys(filter(None, found))]


def lining_up(some: Sequence[Stretch], outline: Outline) -> Iterator[str]:
    """Two piles in opposite orders, from which cards go under one at a time, round after round."""
    moves: dict[int, list[Step]] = defaultdict(list)
    for step, habit in (move for one in some for move in one.moves):
        if habit == "cut" and step.turns[1:]:
            moves[step.turns[0][1]].append(step)
    mirrored = next(
        (x for one in some for x in one.before if isinstance(x, Match) and x.is_reversed), None
    )
    if not (moves and mirrored):
        return
    sizes = [
        {len(x.piles[mirrored.pile.slot]) for x in outline.lab.tables[steps[0]]}
        for steps in moves.values()
    ]
    pairs = [(len(steps), min(size)) for steps, size in zip(moves.values(), sizes, strict=True)]
    if all(len(size) == 1 for size in sizes) and all(
        (count + 1) % size == 0 for count, size in pairs
    ):
        rounds = joined([f"{count} with {size} in each" for count, size in pairs])
        yield (
            "So with n cards in each pile, the top cards match once n − 1 have gone under, from "
            f"whichever piles, or n more than that; and the rounds move {rounds}."
        )


def disguise(stretch: Stretch, outline: Outline, voice: Voice) -> Iterator[str]:
    """A pile that is face up, but for its top card and a named one that is put in."""
    tables = outline.lab.tables[stretch.steps[-1]]
    counts = [
        x
        for x in stretch.kept
        if isinstance(x, Count) and x.trait is FACING.code and not x.formula.terms
    ]
    tops = [
        x.parts[0][1] for x in counts if x.parts[0][1].which == "top" and not x.formula.constant
    ]
    named = [
        x.cards.name
        for x in stretch.kept
        if isinstance(x, Alike) and x.cards.is_one and x.kind == 0
    ]
    named += [
        x.parts[0][1].name
        for x in counts
        if x.parts[0][1].which == "named" and not x.formula.constant
    ]
    size = max((len("".join(table.piles)) for table in tables), default=0)
    if tops and named and size > 4 and any(x.formula.constant == size - 2 for x in counts):
        pile, card = voice.names.pile(tops[0].piles[0].name), voice.names.of(named[0])
        yield (
            f"{capital(pile)} only looks face down: under its top card it is face up, so {card} "
            "goes in facing the other way from the rest."
        )


def ending(some: Sequence[Stretch], outline: Outline, voice: Voice) -> Iterator[str]:
    """What the last facts come to."""
    stretch, facts = some[-1], chief(some[-1].after or some[-1].before)
    last = outline.stories.points[-1]
    is_gathered = outline.explorer.is_whole and all(
        sum(cards != "" for cards in x.layout.piles) == 1 for x in last.states
    )
    if (
        is_gathered
        and isinstance(score := facts[0], Score)
        and score.team
        and not score.by_position
        and any(n for _, n in score.piles)
    ):
        yield (
            "In the end all the cards are in one pile, and so face one way, but for "
            f"{team_words(score, voice)}."
        )
    rings = [x for one in some for x in one.kept if isinstance(x, Steps) and x.ring and x.rise]
    if (
        rings
        and all(isinstance(x, Count) and x.parts[1:] for one in some[1:] for x in one.news)
        and any(x.news for x in some[1:])
    ):
        yield "So one card that is seen tells which card lies next to it round the ring, and so on."
    are_parities = all(isinstance(fact, Count) and fact.modulus == 2 for fact in stretch.before)
    if stretch.habits == ["one"] and are_parities and stretch.before[1:]:
        step = capital(voice.step(step for step, _ in stretch.moves))
        yield (
            f"{step} turns just one card, which spoils only the counts that include it, and they "
            "point to it."
        )


def _is_by_sides(fact: Pattern) -> bool:
    return isinstance(fact, Count) and fact.parts[0][1].which == "odd"


def _is_general(fact: Pattern) -> bool:
    return not isinstance(fact, Score) or (not fact.by_position and any(n for _, n in fact.piles))
