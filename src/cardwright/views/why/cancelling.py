"""Ideas in which the choices move a card, and the steps make up for them."""

from __future__ import annotations

from collections.abc import Iterator
from functools import reduce
from itertools import groupby, pairwise, takewhile

from cardwright import syntax as s
from cardwright.explaining.findings import Principle
from cardwright.explaining.trails import Leg, Trail, arranged, depth, letters_of
from cardwright.outline.amounts import worked
from cardwright.outline.columns import Columns
from cardwright.outline.fitting import ONE, Formula, TwoCases
from cardwright.outline.letters import Letter
from cardwright.outline.places import After, At
from cardwright.outline.terms import Variable
from cardwright.views.why.followed import Followed, Insights
from cardwright.views.why.legs import deed
from cardwright.views.why.places import place_words, places_words
from cardwright.views.why.voice import Insight, move_noun
from cardwright.views.why.words import capital, in_brackets
from cardwright.wording import counted, ordinal

_LONGEST_PATH = 60  # characters


def _cancels(text: str, by_rounds: bool = False) -> Insight:
    return Insight(text, Principle.CANCELLING, by_rounds)


def in_order(cards: Followed) -> Insights:
    """Something that is read from the chosen card goes with its position."""
    if found := arranged(cards.subjects[-1], cards.stories):
        notes = (edge.now.notes.get(id(found.source)) for edge in found.point.edges)
        rise = found.value.terms[0][1]
        values = sorted({n for n in notes if type(n) is int}, reverse=rise < 0)
        yield _cancels(
            f"The cards are set in order, so that {cards.voice.phrases.noun(found.source)} is "
            f"{values[0]} if it is the first, {values[1]} if it is the second, and so on up to "
            f"{values[-1]}."
        )
        yield Insight("So each card calls for a count that reaches just as far as it lies.")


def all_alike(cards: Followed) -> Insights:
    """The count that reaches the card is read from its own face, and yet is always the same."""
    name, last = cards.subjects[-1].name, cards.trail[-1]
    for one in worked(last.end.point, cards.stories) if last.kind == "last" and last.start else ():
        if not one.value.terms and s.Name(name, span=one.source.span) in s.walk(one.source):
            yield _cancels(
                f"Whichever card is chosen, {cards.voice.phrases.noun(one.source)} is "
                f"{one.value.constant}, and the steps put it just that deep."
            )


def tied_to_a_total(cards: Followed) -> Insights:
    """A running total rises by just what the card's position fails to fall by."""
    ends = {x.end.point.step.turns[0][1]: x.end for x in cards.trail if x.end.point.step.turns}
    ats = [at for stage in ends.values() if (at := depth(stage))]
    tied = [at for at in ats if [(type(x), n) for x, n in at.terms] == [(Variable, 1)]]
    falls = {a.constant - b.constant for a, b in pairwise(tied) if a.terms == b.terms}
    if len(falls) == 1 and (fall := falls.pop()) > 0:
        total = cards.voice.meaning(tied[0].letters[0])
        yield _cancels(
            f"A round that adds x to {total} takes {fall} − x cards from above {cards.who}, so "
            f"each round accounts for {fall} cards, whatever turns up.",
            by_rounds=True,
        )
        last = tied[-1].constant - fall * (len(ends) - len(tied))
        if not last and len(ats) - len(tied) < 2:
            yield Insight(
                f"The {len(ends)} rounds account for {fall * len(ends)}, which is just how deep it "
                f"lay, so counting off {total} cards more arrives at it."
            )


def beside(cards: Followed) -> Insights:
    """A card at the bottom of one pile comes to rest on one at the top of another."""
    for subject, trail in cards.trails.items():
        leg = next(x for x in trail if x.end.place.position == trail[-1].end.place.position)
        at = leg.end.place.position
        if isinstance(at, After) and leg.end.earlier and at.gap in (ONE, -ONE):
            before = Columns.before(leg.end.point, cards.stories.pack)
            upper, lower = (at.other, subject) if at.gap.constant > 0 else (subject, at.other)
            bottoms, tops = before.spots(upper) or [], before.spots(lower) or []
            if {x.from_bottom for x in bottoms} == {x.position for x in tops} == {1}:
                above, below = (cards.voice.who([x]) for x in (upper, lower))
                yield _cancels(
                    f"Whatever has been chosen, {above} is at the bottom of its pile when "
                    f"{cards.voice.step([leg.end.point.step])} drops that on {below}, and nothing "
                    "parts them after that."
                )


def apart(cards: Followed) -> Insights:
    """Two cards whose positions depend on the choices in just the same way."""
    last, voice = cards.trail[-1].end.place.position, cards.voice
    leg = next(x for x in cards.trail if x.end.place.position == last)
    if isinstance(last, After) and not last.gap.terms and abs(last.gap.constant) > 1:
        yield _cancels(
            f"The choices decide where {voice.who([leg.end.subject, last.other])} lie, but once "
            f"{voice.step([leg.end.point.step])} has brought them together, each choice shifts "
            "both by the same amount, and so cannot change the gap between them."
        )


def in_all(cards: Followed) -> Insights:
    """Moves that only take cards from above it, to a total that no choice changes."""
    trail, voice = cards.trail, cards.voice
    fixed = [at for at, x in enumerate(trail) if (end := depth(x.end)) and not end.terms]
    runs = [trail[a + 1 : b + 1] for a, b in pairwise(fixed) if b - a > 1]
    if len(cards.trails) > 1 or not runs or not all(map(_taken, (x for run in runs for x in run))):
        return
    amounts = [[_taken(leg) or Formula() for leg in run] for run in runs]
    (total, *others), start = {reduce(Formula.plus, x).constant for x in amounts}, runs[0][0].start
    by_rounds = [x.end.point.step.turns[0][1] for x, *_ in runs if x.end.point.step.turns]
    if others or not start or (runs[1:] and by_rounds != [*range(1, len(runs) + 1)]):
        return
    with voice.aside() as letters:
        parts = " + ".join(in_brackets(voice.sum(x)) for x in amounts[0])
    doer = voice.step([leg.end.point.step for leg in runs[0]], False)
    rounds = f" in each round, which makes {total * len(runs)}" if runs[1:] else ""
    yield _cancels(
        f"Whatever is chosen, {doer} take off {parts} = "
        f"{counted(total, 'card')}{rounds}{letters.where}.",
        by_rounds=bool(runs[1:]),
    )
    yield Insight(f"And {cards.who} was {place_words(start.place, voice)} before that.")


def _taken(leg: Leg) -> Formula | None:
    is_counted = leg.kind in ("taken", "last")
    return -leg.gain + (leg.kind == "last") if leg.gain and is_counted else None


def undone(cards: Followed) -> Insights:
    """The move at which a number that was chosen drops out of a card's position."""
    found = [pair for trail in cards.trails.values() for pair in _dropping_out(trail)]
    if not found or any(isinstance(x.end.place.position, TwoCases) for x in cards.trail):
        return
    (letter, leg), voice = min(found, key=lambda x: bool([*letters_of(x[1].end)])), cards.voice
    assert leg.start
    who, trail = voice.who([leg.end.subject]), cards.trails[leg.end.subject]
    earlier = trail[trail.index(leg) - 1]
    start = earlier.start and depth(earlier.start)
    if (
        (earlier.kind, leg.kind) == ("reversed", "added")
        and start
        and start == Formula((), leg.end.place.from_bottom or 0)
    ):
        yield _cancels(
            "Dealing cards off reverses them, so however many are dealt in "
            f"{voice.step([earlier.end.point.step])}, as long as {who} is among them, it goes from "
            f"{ordinal(start.constant)} from the top to {ordinal(start.constant)} from the bottom, "
            "and stays there when the rest go on top."
        )
        return
    with voice.aside() as letters:
        was, now = (place_words(x.place, voice) for x in (leg.start, leg.end))
        doer = cards.doer([leg])
        how = deed(leg, doer, who.them, who, voice)
    others = [x.step for x, _ in found if x.step.line is not letter.step.line]
    others = [step for step in others if voice.step([step]) not in letters.where]
    rest = f", and so does the number in {voice.step(others)}" * bool(others)
    then = f"{doer} {how}, which leaves it" if how else f"after {doer} it is"
    is_dealt = earlier.kind == "reversed" and move_noun(earlier.moves[0].point.step) == "deal"
    opening = "Dealing one at a time reverses the cards, so after" if is_dealt else "After"
    yield _cancels(
        f"{opening} {voice.when(leg.start.point.step)}, {who} is {was}{letters.where}; but {then} "
        f"{now}, so the choice cancels out{rest}."
    )


def _dropping_out(trail: Trail) -> Iterator[tuple[Letter, Leg]]:
    """Each letter that moves take out of its place for good, and not just by renaming it."""
    last = {*letters_of(trail[-1].end)}
    for leg in trail:
        now = {*letters_of(leg.end)}
        is_moved = leg.moves and leg.end.place.spread == 1 and not leg.survivors
        if leg.start and is_moved and not any(isinstance(x, Variable) for x in now):
            gone = (x for x in letters_of(leg.start) if x not in now | last)
            yield from ((x, leg) for x in gone if isinstance(x, Letter))


def worked_to(cards: Followed) -> Insights:
    """The card is found by a sum that looks as if it could come to anything."""
    first = cards.trail[0].end
    if isinstance(line := first.point.step.line, s.Let) and isinstance(line.value, s.Index):
        numbers = Columns.before(first.point, cards.stories.pack).variables
        names = (Variable(x.text) for x in s.walk(line.value.position) if isinstance(x, s.Name))
        is_varied = any(len({*numbers.get(name, ())}) > 1 for name in names)
        if is_varied and (at := depth(first)) and not at.terms:
            yield _cancels(
                f"Whatever is chosen, {cards.voice.phrases.noun(line.value.position)} always comes "
                f"to {at.constant}, so {cards.who} starts {place_words(first.place, cards.voice)}."
            )


def steered(cards: Followed) -> Insights:
    """The card ends where some choice says."""
    letters, voice = {*letters_of(cards.trail[-1].end)}, cards.voice
    legs = [x for x in cards.trail if x.moves and x.start and letters & {*letters_of(x.end)}]
    legs = [
        x for x in legs if (at := depth(x.end)) and at.terms and at != (x.start and depth(x.start))
    ]
    if not 0 < len(legs) < 3 or cards.is_any_card:
        return
    with voice.aside() as used:
        deeds = [deed(x, cards.doer([x]), cards.who.them, cards.who, voice) for x in legs]
        clauses = [
            f"{cards.doer([x])} {how}, which leaves {cards.who.them} "
            f"{place_words(x.end.place, voice)}"
            for x, how in zip(legs, deeds, strict=True)
        ]
        start = place_words((legs[0].start or legs[0].end).place, voice)
    if all(deeds) and len(cards.subjects) == 1:
        yield _cancels(
            f"The choice moves {cards.who} in a known way: it starts {start}; "
            f"{'; and '.join(clauses)}{used.where}."
        )


def fixed(cards: Followed) -> Insights:
    """For want of a better idea: where the cards start, and that no choice matters after that."""
    voice, who, points, first = cards.voice, cards.who, cards.stories.points, cards.trail[0].end
    later = points[points.index(first.point) :]
    free = [point.step for point in later[1:] if point.step.is_free]
    where = places_words([cards.trails[x][0].end.place for x in cards.subjects], voice, True)
    known = f"After {voice.when(first.point.step)}, {who} {who.do('are')} known to be {where}"
    stages = [x for one in cards.subjects for x in cards.stories.cards[one] if x.point in later]
    if not any(leg.moves for leg in cards.trail) and (stirring := cards.stories.stirring(first)):
        doer = voice.doer([point.step for point in stirring])
        yield Insight(
            f"{known}. {capital(doer.name)} {doer.do('move')} the other cards about, but always "
            f"{doer.do('send')} the card at that position back to the same position.",
            Principle.CYCLIC,
        )
    elif not all((at := depth(stage)) and not at.terms for stage in stages):
        yield _cancels(f"{known}. {_path(cards)}")
    elif forks := [
        x for x in cards.trail if x.start and isinstance(x.end.point.step.line, s.Branch)
    ]:
        steps = voice.step([leg.end.point.step for leg in forks])
        yield _cancels(
            f"{known}, and each choice has its own way of arriving at {who.them}, in {steps}."
        )
    elif not free:
        yield Insight(f"{known}, and nothing after that is left to chance. {_path(cards)}".strip())
    elif buried := _buried(cards):
        yield _cancels(f"{known}, and no choice changes that. {buried}")
    else:
        steps = voice.step(free)
        yield _cancels(
            f"{known}, and what is chosen in {steps} never changes how many cards lie above "
            f"{who.them}."
        )


def _buried(cards: Followed) -> str:
    gains = [
        (x, x.gain.constant)
        for x in cards.trail
        if x.kind != "reversed" and x.gain and x.gain.constant
    ]
    on = [*takewhile(lambda pair: pair[1] > 0, gains)]
    ends = (at for at in range(len(on), len(gains)) if not sum(n for _, n in gains[: at + 1]))
    if not (on and (end := next(ends, None))):
        return ""
    count, off = sum(n for _, n in on), gains[len(on) : end + 1]
    there, back = (
        cards.voice.step(x.point.step for leg, _ in some for x in leg.moves) for some in (on, off)
    )
    return (
        f"Just {counted(count, 'card')} will land above {cards.who.them}, in {there}, and just "
        f"{count} are taken off again, in {back}."
    )


def _path(cards: Followed) -> str:
    """Its positions at the ends of the rounds, in the usual case."""
    ends = {x.end.point.step.turns[:1] or x.end.point: x.end for x in cards.trail}.values()
    ats = [stage.place.position for stage in ends]
    usual = [
        x.otherwise if isinstance(x, TwoCases) else x.formula
        for x in ats
        if isinstance(x, TwoCases) or (isinstance(x, At) and not x.from_bottom)
    ]
    with cards.voice.aside() as letters:
        path = " → ".join(cards.voice.sum(x) for x, _ in groupby(usual))
    if len(cards.subjects) > 1 or len(usual) < max(2, len(ats)) or len(path) > _LONGEST_PATH:
        return f"Each move takes {cards.who.them} to a place that is known."
    but = ", but for a borderline case" * any(isinstance(x, TwoCases) for x in ats)
    return f"Its position then goes {path}{letters.where}{but}."
