"""Patterns of faces and facings in words: one teller for each form."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from math import isqrt

from cardwright.cards.card import RANKS, SUITS
from cardwright.core import syntax as s
from cardwright.lesson.count_words import cards_words, count_words, piles_words, those
from cardwright.lesson.voice import Voice
from cardwright.narrator.english import Who, spans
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
    is_parity,
)
from cardwright.outline.quantities import FACING, Aspect, Cards, Trait
from cardwright.support.wording import counted, joined

_ASPECTS = {"face": "card", "mate": "value and colour", "special": "kind"}
_ENDS = {"top": "the top card (which is all that shows)", "bottom": "the bottom card"}


def facts_words(facts: Sequence[Pattern], voice: Voice) -> str:
    """Facts that differ only in their piles are one clause."""
    if odd_one := _odd_one_out(facts, voice):
        return odd_one
    alike: dict[object, list[Pattern]] = {}
    for fact in facts:
        if isinstance(fact, Alike) and fact.cards.which == "all":
            alike.setdefault((fact.aspect, fact.kind), []).append(fact)
        elif (
            isinstance(fact, Match)
            and not (fact.cut or fact.is_reversed)
            and _are_linked(fact, facts)
        ):
            alike.setdefault((Match, fact.aspect), []).append(fact)
        else:
            alike.setdefault((fact.trait, fact.formula) if is_parity(fact) else fact, []).append(
                fact
            )
    clauses = [
        _together(some, voice) if some[1:] else fact_words(some[0], voice)
        for some in alike.values()
    ]
    return (
        ", and ".join(clauses)
        if len(clauses) < 3
        else f"{'; '.join(clauses[:-1])}; and {clauses[-1]}"
    )


def _odd_one_out(facts: Sequence[Pattern], voice: Voice) -> str:
    sides = {x.cards.which: x for x in facts if isinstance(x, Alike) and x.cards.name}
    if (
        len(facts) != 3
        or len(sides) != 3
        or len({(x.aspect, x.cards.name) for x in sides.values()}) > 1
    ):
        return ""
    own, above, below = (sides[which] for which in ("named", "above", "below"))
    if own.kind is None or above.kind is None or not own.kind != above.kind == below.kind:
        return ""
    return (
        f"{fact_words(own, voice)}, and all the other cards in its pile are "
        f"{_kind(own.aspect, above.kind, True, voice)}"
    )


def _are_linked(fact: Match, facts: Sequence[Pattern]) -> bool:
    """Whether the piles that are said to be in the same order are all so with one another."""
    pairs = [
        {x.pile, x.other}
        for x in facts
        if isinstance(x, Match) and x.aspect is fact.aspect and not (x.cut or x.is_reversed)
    ]
    linked = {fact.pile}
    for pair in pairs * len(pairs):
        linked |= pair if pair & linked else set()
    return all(pair <= linked for pair in pairs)


def _together(facts: Sequence[Pattern], voice: Voice) -> str:
    if is_parity(first := facts[0]):
        parts = [fact.parts[0][1] for fact in facts if isinstance(fact, Count)]
        piles = [cards for cards in parts if cards.which == "all"]
        places = [cards.place for cards in parts if cards.which == "column"]
        columns = [f"each column ({spans(sorted(places), 'and')}) across them"] if places else []
        lines = joined([*([f"each of {piles_words(piles, voice)}"] if piles else []), *columns])
        return (
            f"{lines} has an {'odd' if first.formula.constant else 'even'} number of "
            f"{those(first.trait)}"
        )
    if isinstance(first, Match):
        every = Cards("all", tuple(dict.fromkeys(pile for x in facts for pile in x.piles_named)))
        return (
            f"{piles_words([every], voice)} all have their {aspect_noun(first.aspect)}s in the "
            "same order"
        )
    assert isinstance(first, Alike)
    piles = [fact.cards for fact in facts if isinstance(fact, Alike)]
    if first.kind is None:
        return (
            f"within each of {piles_words(piles, voice)}, all the cards have the same "
            f"{aspect_noun(first.aspect)}"
        )
    return (
        f"all the cards in {piles_words(piles, voice)} are "
        f"{_kind(first.aspect, first.kind, True, voice)}"
    )


def aspect_noun(aspect: Aspect) -> str:
    return _ASPECTS.get(aspect.name, aspect.name)


def fact_words(fact: Pattern, voice: Voice) -> str:
    pile = voice.names.pile
    match fact:
        case Alike(aspect, cards, None):
            return f"all {cards_words(cards, voice)} have the same {aspect_noun(aspect)}"
        case Alike(aspect, cards, int(kind)) if cards.is_one:
            return f"{cards_words(cards, voice)} is {_kind(aspect, kind, False, voice)}"
        case Alike(aspect, cards, int(kind)):
            return f"all {cards_words(cards, voice)} are {_kind(aspect, kind, True, voice)}"
        case Steps():
            return _steps(fact, voice)
        case Mirror(aspect, where, total):
            how = (
                f"have the same {aspect_noun(aspect)}"
                if total is None
                else f"have {_numbers(aspect)} that add up to {total}"
            )
            return f"any two cards equally far from the two ends of {pile(where.name)} {how}"
        case Match(aspect, one, other, is_reversed, cut):
            order = "opposite orders" if is_reversed else "the same order"
            shift = (
                f", once {counted(cut, 'card')} of {pile(other.name)} "
                f"{'go' if cut > 1 else 'goes'} under"
            ) * bool(cut)
            shift += " (so their top cards match)" * (is_reversed and cut == 1)
            if aspect.name in ("face", "mate"):
                return (
                    f"{pile(one.name)} and {pile(other.name)} hold matching cards in {order}{shift}"
                )
            return (
                f"{pile(one.name)} and {pile(other.name)} have their {aspect_noun(aspect)}s in "
                f"{order}{shift}"
            )
        case Groups(aspect, where, size):
            each = f"{'one' if fact.share == 1 else fact.share} of each {aspect_noun(aspect)}"
            return (
                f"each {'pair' if size == 2 else f'group of {size}'} from the top of "
                f"{pile(where.name)} holds {each}"
            )
        case Reads(aspect, where, kinds) if aspect.name == "special":
            places = spans([at for at, kind in enumerate(kinds, 1) if kind], "and")
            return f"{aspect.code.name} are at positions {places} of {pile(where.name)}"
        case Reads(aspect, where, kinds):
            return (
                f"from the top, {pile(where.name)} runs "
                f"{', '.join(_short(aspect, n, voice) for n in kinds)}"
            )
        case Score():
            return _score(fact, voice)
    assert isinstance(fact, Count)
    return count_words(fact, voice)


def kind_defined(source: s.Each, voice: Voice) -> str:
    with voice.phrases.calling(source.name, "the card"):
        return f"call a card special if {voice.phrases.clause(source.body)}, and otherwise ordinary"


def kind_word(aspect: Aspect, kind: int) -> str:
    return aspect.kinds.get(kind, str(kind))


def _short(aspect: Aspect, kind: int, voice: Voice) -> str:
    is_court = aspect.name == "value" and voice.names.has_suits and kind in (1, 11, 12, 13)
    return RANKS[kind - 1] if is_court else kind_word(aspect, kind)


def _kind(aspect: Aspect, kind: int, is_plural: bool, voice: Voice) -> str:
    word = kind_word(aspect, kind)
    if aspect.name == "special":
        return f"{'not ' * (not kind)}{'among' if is_plural else 'one of'} {aspect.code.name}"
    if aspect.name == "value":
        word = (
            f"{RANKS[kind - 1]}s"
            if voice.names.has_suits and 0 < kind <= len(RANKS)
            else f"{kind}s"
        )
    if aspect.name in ("suit", "value") and not is_plural:
        return f"{'an' if word[0] in 'ae8' else 'a'} {word[:-1]}"
    return f"the {word}" if aspect.name == "face" else word


def _numbers(aspect: Aspect) -> str:
    return "values" if aspect.name == "value" else "places in the starting order"


def _steps(fact: Steps, voice: Voice) -> str:
    aspect, pile = fact.aspect, voice.names.pile(fact.pile.name)
    if not fact.rise:
        what = "cards" if aspect.name in ("face", "mate") else f"{aspect_noun(aspect)}s"
        if fact.gap == 2 and aspect.modulus == 2:
            return _steps(replace(fact, gap=1, rise=1), voice)
        verb = "match" if what == "cards" else "repeat"
        return f"the {what} in {pile} {verb} every {fact.gap} places"
    if aspect.modulus == 2:
        return f"the cards in {pile} are {kind_word(aspect, 1)} and {kind_word(aspect, 0)} by turns"
    if aspect.name == "suit":
        order = [*dict.fromkeys(SUITS[n * fact.rise % 4] for n in range(4))]
        listed = f" ({', '.join(order)})" * (len(order) == 4)
        return f"the suits in {pile} keep to one cycle{listed}"
    is_falling = 2 * fact.rise > aspect.modulus + 1
    step = f"down by {aspect.modulus - fact.rise}" if is_falling else f"up by {fact.rise}"
    return (
        f"the {_numbers(aspect)} in {pile} go {step} from card to card (counting round "
        f"{aspect.modulus})"
    )


def _trait_words(trait: Trait) -> str:
    return trait.name if trait.name.startswith("the ") else f"the {trait.name} cards"


def team_words(fact: Score, voice: Voice) -> Who:
    if isinstance(team := fact.team, Trait):
        return Who(_trait_words(team), 2)
    words = [cards_words(card, voice) if card.name else _ENDS[card.which] for card in team]
    return Who(joined(words) if words else "", len(words))


def _score(fact: Score, voice: Voice) -> str:
    sets = [tuple(pile for pile, n in fact.piles if n == side) for side in (0, 1)]
    piles, one, other = (
        piles_words([Cards("all", some)], voice) if some else ""
        for some in (tuple(dict(fact.piles)), *sets)
    )
    noun, is_facing = aspect_noun(fact.aspect), fact.aspect is FACING
    alike = "face one way" if is_facing else f"are of one {noun}"
    if fact.by_position and isinstance(fact.team, Trait):
        return (
            f"in {piles}, the cards at odd positions face one way and those at even positions the "
            f"other, {f'the other way round in {other}, ' * bool(other)}except that "
            f"{team_words(fact, voice)} follow the opposite rule"
        )
    if fact.by_position:
        turns = " and ".join(reversed(fact.aspect.kinds.values()))
        rule = f"the cards in {piles} are {turns} by turns"
        rule += f" (starting the other way round in {other})" * bool(other)
    elif _is_chequered([n for _, n in fact.piles]):
        rule = (
            f"the piles, laid out in a square, {alike} and the other like the squares of a "
            "chessboard"
        )
    elif other:
        rule = f"the cards in {one} {alike} and those in {other} the other"
    elif is_facing:
        rule = f"the cards in {one} all face the same way"
    elif fact.aspect.name == "special":
        kind = _trait_words(fact.aspect.code)
        rule = f"the cards in {one} are all among {kind}, or none of them is"
    else:
        rule = f"the cards in {one} are all of one {noun}"
    team = team_words(fact, voice)
    if fact.by_position or other:
        breach = "the wrong way up" if is_facing else f"of the wrong {noun}"
        return rule + f", except that {team} {team.do('are')} {breach}" * bool(team.name)
    return rule + f", except {team}" * bool(team.name)


def _is_chequered(sides: Sequence[int]) -> bool:
    width = isqrt(len(sides))
    return width > 2 and [*sides] == [sum(divmod(at, width)) % 2 for at in range(width * width)]
