"""The idea behind a trail: what seems free to move the cards, and why it cannot."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from cardwright.explaining.findings import Principle
from cardwright.explaining.secrets import Secret
from cardwright.explaining.trails import (
    base_written,
    depth,
    is_in_a_ring,
    letters_of,
    narrowing,
    spots,
)
from cardwright.felt.values import Pile
from cardwright.outline.places import After, Multiple
from cardwright.views.why import cancelling
from cardwright.views.why.followed import Followed, Insights
from cardwright.views.why.places import place_words, places_words
from cardwright.views.why.voice import Insight, Voice
from cardwright.views.why.words import capital, every, shown


def ideas(secret: Secret, voice: Voice) -> list[Insight]:
    """The first that the trails bear out, with the principle that it earns."""
    cards = Followed(secret, voice)

    def first(*ways: Callable[[Followed], Insights]) -> list[Insight]:
        return next(filter(None, ([*way(cards)] for way in ways)), [])

    if secret.is_by_pile and (found := first(_kept_apart)):
        return found
    if not (found := first(_narrowing, _digits, _multiplied, _ring, _dealt_together)):
        found = first(
            cancelling.in_order,
            cancelling.all_alike,
            cancelling.tied_to_a_total,
            cancelling.beside,
            cancelling.apart,
            cancelling.in_all,
            cancelling.undone,
            cancelling.worked_to,
        )
        found = [*found[:2], *first(_halving, _left)] or first(
            _spared, cancelling.steered, cancelling.fixed
        )
    is_still = not any(leg.moves for leg in cards.trail) and len(found) > 1
    ending = _ending(cards)
    is_said = f"leaves it {ending.text.partition(' up ')[2][:-1]}," in found[-1].text
    return found if is_still or is_said else [*found, ending]


def _ending(cards: Followed) -> Insight:
    who, voice, trail = cards.who, cards.voice, cards.trail
    places = [cards.trails[x][-1].end.place for x in cards.subjects]
    where = places_words(places, voice, in_words=True)
    if cards.is_any_card and depth(trail[-1].end) == depth(trail[0].end) is not None:
        where = "just where it began"
    if isinstance(at := places[-1].position, After):
        who, where = voice.who(cards.subjects[-1:]), place_words(places[-1], voice, True)
        if at.ring and not at.gap.terms:
            return Insight(
                f"So {who} stays {where}, and whoever knows {voice.who([at.other])} can find it."
            )
    is_checked_in_rounds = any(step.claims and step.turns for step in cards.stories.lab.steps)
    if is_checked_in_rounds and all(subject.face for subject in cards.subjects):
        return Insight("So each of them comes up just when it is wanted.")
    return Insight(f"So {who} always {who.do('end')} up {where}.")


def _narrowing(cards: Followed) -> Insights:
    spreads, last, who = narrowing(cards.trail), cards.trail[-1].end, cards.who
    if len(spreads) < 2 or len(cards.subjects) > 1:
        return
    deals = [leg for leg in cards.trail if leg.kind == "dealt"]
    fewer = f"so {spreads[0]} possible places become {', then '.join(map(str, spreads[1:]))}."
    if not deals:
        text = (
            f"Each round finds out which part of the pile holds {who}, and moves that part to a "
            f"known place, {fewer}"
        )
        yield Insight(text, Principle.NARROWING)
    elif len(spreads) == 2 and not isinstance(last.place.pile, Pile):
        yield Insight(
            f"The {spreads[0]} cards that {who} could be lie together, like a row of a square, and "
            f"{cards.voice.doer([deals[-1].end.point.step])} spreads them over the piles, which "
            "are the columns.",
            Principle.NARROWING,
        )
        yield Insight("Only one card lies in both that row and that column.")
    else:
        text = (
            f"Each deal shares out the cards that {who} could be, and only its own pile still "
            f"counts, {fewer}"
        )
        yield Insight(text, Principle.NARROWING)
        base = spreads[-2]
        if spreads[::-1] == [base**n for n in range(len(spreads))] and [*letters_of(last)]:
            yield Insight(
                f"The number of cards above it is built up in base {base}: the piles put above its "
                "own at each pick-up give one digit, first the "
                f"{', then the '.join(f'{n}s' for n in spreads[:0:-1])}.",
                Principle.DIGITS,
                covers_rounds=True,
            )


def _digits(cards: Followed) -> Insights:
    if base := base_written(cards.trail):
        yield Insight(
            f"Each round multiplies the number of cards above {cards.who} by {base}, and may add "
            f"{'one' if base == 2 else 'a few'} more, which writes one more digit of that number "
            f"in base {base}.",
            Principle.DIGITS,
        )
        yield Insight("The rounds spell out the number that is wanted, from its left-hand digit.")


def _multiplied(cards: Followed) -> Insights:
    places = [leg.end.place for leg in cards.trail if isinstance(leg.end.place.pile, Pile)]
    ats = [at for place in places if isinstance(at := place.position, Multiple)]
    end = depth(cards.trail[-1].end)
    is_back = bool(ats and end and end.terms == ((ats[0].of, 1),))
    if len({at.modulus for at in ats}) == 1 and (is_back or ats[-1] == places[-1].position):
        factors = [*(shown(at.times) for at in ats), *["1"] * is_back]
        yield Insight(
            f"Count positions round a ring of {ats[-1].modulus}: the moves then only multiply them "
            f"and shift them, and the factor so far goes {', '.join(factors)}.",
            Principle.MODULAR,
        )


def _ring(cards: Followed) -> Insights:
    voice = cards.voice
    for subject, trail in reversed([*cards.trails.items()]):
        marked = [leg for leg in trail if isinstance(leg.end.place.position, After)]
        cuts = [
            x.point.step
            for leg in marked
            for x in leg.moves
            if x.motion and x.motion.kind == "turned"
        ]
        if cuts and (any(is_in_a_ring(x.end) for x in marked) or marked[0].kind == "turned"):
            who, doer = voice.who([subject]), voice.doer(cuts)
            where = place_words(marked[0].end.place, voice, True).removesuffix(", round the ring")
            yield Insight(
                f"Picture the cards as a ring, bottom next to top: {who} goes in {where}.",
                Principle.CYCLIC,
            )
            yield Insight(
                f"{capital(doer.name)} only {doer.do('turn')} the ring, and cannot change how far "
                "apart two cards are."
            )
            if len(faces := [x for x in cards.trails if x.face]) > 2:
                yield Insight(
                    f"So {voice.who(faces)} keep their order too, and any one of them tells how "
                    f"far it is to {who}."
                )
            return


def _dealt_together(cards: Followed) -> Insights:
    """Several cards that lie evenly spaced, and are dealt to one pile."""
    legs = [cards.trails[subject][-1] for subject in cards.subjects]
    dealt = [leg.motion for leg in legs if leg.motion and leg.kind == "dealt"]
    if not legs[2:] or len({(x.end.place.pile, x.end.point) for x in legs}) > 1 or not dealt:
        return
    if (gap := dealt[0].amount) and not legs[0].end.point.step.turns:
        with cards.voice.aside() as letters:
            where = places_words([x.start.place for x in legs if x.start], cards.voice)
            far = cards.voice.sum(gap)
        yield Insight(
            f"The steps before {cards.doer(legs)} leave {cards.who} {where}{letters.where}.",
            Principle.MODULAR,
        )
        yield Insight(f"Dealing round gives one pile all the cards that lie {far} places apart.")


def _halving(cards: Followed) -> Insights:
    deals = [
        (leg, at)
        for leg in cards.trail
        if leg.kind == "dealt" and leg.start and (at := depth(leg.start))
    ]
    amounts = {leg.motion.amount for leg, _ in deals if leg.motion}
    if not (deals[1:] and len(amounts) == 1 and (amount := amounts.pop()) and not amount.terms):
        return
    who, path = cards.who, [at.constant for _, at in deals]
    stages = (leg.end for leg in cards.trail if leg.end.point.step.turns)
    rounds = {x.point.step.turns[0]: at.constant for x in stages if (at := depth(x))}
    route = f" (it goes {', '.join(map(str, [path[0], *rounds.values()] if rounds else path))})"
    is_halved = who.number == 1 and all(a == 2 * b for a, b in pairwise(path))
    firsts = (
        [x.start.place for x in cards.trails[one] if x.kind == "dealt" and x.start]
        for one in cards.subjects
    )
    where = places_words([some[0] for some in firsts if some], cards.voice, True)
    yield Insight(
        f"Each deal keeps only {every(amount.constant)} "
        f"card{', and halves its position' * is_halved}, and {who} {who.do('start')} the dealing "
        f"{where}: just the {who.own('place')} that will be kept every "
        f"time{route * (who.number == 1)}.",
        Principle.NARROWING,
    )


def _left(cards: Followed) -> Insights:
    legs = (leg for trail in cards.trails.values() for leg in trail)
    if leg := next((x for x in legs if x.survivors and x.kind != "dealt"), None):
        steps = cards.voice.step([x.point.step for x in leg.moves or [leg.end]], False)
        yield Insight(
            f"Which card is left by the dealing in {steps} depends only on the size of the pile, "
            f"and the steps before it bring {cards.voice.who([leg.end.subject])} to just that "
            "position.",
            Principle.MODULAR,
        )


def _spared(cards: Followed) -> Insights:
    """It stays in its pile, and free choices take away all the others."""
    stories, last = cards.stories, cards.trail[-1].end
    stages = stories.cards[last.subject]
    steps = [*last.since(stages[0])]
    is_alone = {spot.size for spot in spots(last)} == {1} and len(cards.subjects) == 1
    if is_alone and len({x.place.pile for x in stages}) == 1 and any(x.is_free for x in steps):
        moves = [x.step for x in stories.points if x.step in steps and stories.habits[x]]
        yield Insight(
            "The choices only settle the order in which the other cards go: the rules for "
            f"{cards.voice.step(moves)} never let {cards.who} be the one that is taken away.",
            Principle.NARROWING,
        )


def _kept_apart(cards: Followed) -> Insights:
    piles = {cards.trails[x][-1].end.place.pile for x in cards.subjects}
    if not (len(piles) == 1 and isinstance(pile := piles.pop(), Pile)):
        return
    who, where = cards.who, cards.voice.names.pile(pile.name)
    yield Insight(
        f"The other cards may go anywhere, but whatever is chosen, {who} always {who.do('end')} in "
        f"{where}.",
        Principle.COUNTING,
    )
    values = Counter(face.value for face in cards.stories.pack.faces)
    singles = [value for value, count in values.items() if count == 1]
    if singles == [face.value for subject in cards.subjects for face in subject.face]:
        yield Insight(
            f"Every other card has others of its own value, and {who} {who.do('have')} none, so "
            f"{who.they} can never help to make a pair, and {where} is left with fewer cards that "
            "can."
        )
