"""Patterns of faces and facings in words: one teller for each form."""

from __future__ import annotations

from collections.abc import Sequence
from math import isqrt

from cardwright import syntax as s
from cardwright.cards.card import RANKS, SUITS
from cardwright.outline.columns import Subject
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
from cardwright.outline.terms import Aspect, Cards, Size, Trait
from cardwright.views.why.voice import Voice
from cardwright.views.why.words import spans
from cardwright.wording import counted, joined

_ASPECTS = {"face": "card", "mate": "value and colour", "special": "kind"}
OPPOSITES = {"red": "black", "face up": "face down", "odd": "even", "even": "odd"}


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
        lines = joined([*([f"each of {_piles(piles, voice)}"] if piles else []), *columns])
        return (
            f"{lines} has an {'odd' if first.formula.constant else 'even'} number of "
            f"{_those(first.trait)}"
        )
    if isinstance(first, Match):
        every = Cards("all", tuple(dict.fromkeys(pile for x in facts for pile in x.piles_named)))
        return (
            f"{_piles([every], voice)} all have their {aspect_noun(first.aspect)}s in the same "
            "order"
        )
    assert isinstance(first, Alike)
    piles = [fact.cards for fact in facts if isinstance(fact, Alike)]
    if first.kind is None:
        return (
            f"within each of {_piles(piles, voice)}, all the cards have the same "
            f"{aspect_noun(first.aspect)}"
        )
    return (
        f"all the cards in {_piles(piles, voice)} are "
        f"{_kind(first.aspect, first.kind, True, voice)}"
    )


def _piles(some: Sequence[Cards], voice: Voice) -> str:
    piles = [pile for cards in some for pile in cards.piles]
    if (
        len(piles) > 2
        and len(families := {pile.family for pile in piles}) == 1
        and (family := families.pop())
    ):
        numbers = sorted(int(pile.name.rpartition("[")[2][:-1]) for pile in piles)
        return voice.names.one_of(family, spans(numbers, "and")).replace(" ", "s ", 1)
    return joined([voice.names.pile(pile.name) for pile in piles])


def aspect_noun(aspect: Aspect) -> str:
    return _ASPECTS.get(aspect.name, aspect.name)


def fact_words(fact: Pattern, voice: Voice) -> str:
    pile = voice.names.pile
    match fact:
        case Alike(aspect, cards, None):
            return f"all {_cards(cards, voice)} have the same {aspect_noun(aspect)}"
        case Alike(aspect, cards, int(kind)) if cards.is_one:
            return f"{_cards(cards, voice)} is {_kind(aspect, kind, False, voice)}"
        case Alike(aspect, cards, int(kind)):
            return f"all {_cards(cards, voice)} are {_kind(aspect, kind, True, voice)}"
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
    return _count(fact, voice)


def kind_defined(source: s.Each, voice: Voice) -> str:
    with voice.phrases.calling(source.name, "the card"):
        return (
            f"Call a card special if {voice.phrases.clause(source.body)}, and otherwise ordinary."
        )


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


def _cards(cards: Cards, voice: Voice) -> str:
    pile, card = (
        _piles([cards], voice) if cards.piles else "",
        voice.who([Subject(cards.name)]).name if cards.name else "",
    )
    return {
        "all": f"the cards in {pile}",
        "odd": f"the cards at odd positions in {pile}",
        "even": f"the cards at even positions in {pile}",
        "top": f"the top card of {pile}",
        "bottom": f"the bottom card of {pile}",
        "named": card,
        "above": f"the cards above {card}",
        "below": f"the cards below {card}",
        "column": f"column {cards.place} across {pile}",
    }[cards.which]


def _steps(fact: Steps, voice: Voice) -> str:
    aspect, pile = fact.aspect, voice.names.pile(fact.pile.name)
    ring = ", right round the ring" * fact.ring
    if not fact.rise:
        what = "cards" if aspect.name in ("face", "mate") else f"{aspect_noun(aspect)}s"
        verb = "match" if what == "cards" else "repeat"
        return f"the {what} in {pile} {verb} every {fact.gap} places{ring}"
    if aspect.modulus == 2:
        return (
            f"the cards in {pile} are {kind_word(aspect, 1)} and {kind_word(aspect, 0)} by "
            f"turns{ring}"
        )
    if aspect.name == "suit":
        order = [*dict.fromkeys(SUITS[n * fact.rise % 4] for n in range(4))]
        listed = f" ({', '.join(order)})" * (len(order) == 4)
        return f"the suits in {pile} keep to one cycle{listed}{ring}"
    is_falling = 2 * fact.rise > aspect.modulus + 1
    step = f"down by {aspect.modulus - fact.rise}" if is_falling else f"up by {fact.rise}"
    return (
        f"the {_numbers(aspect)} in {pile} go {step} from card to card (counting round "
        f"{aspect.modulus}){ring}"
    )


def team_words(fact: Score, voice: Voice) -> str:
    if isinstance(fact.team, Trait):
        return (
            fact.team.name if fact.team.name.startswith("the ") else f"the {fact.team.name} cards"
        )
    return voice.who([Subject(fact.team)]).name if fact.team else ""


def _score(fact: Score, voice: Voice) -> str:
    piles = _piles([Cards("all", tuple(fact.piles_named))], voice)
    team = team_words(fact, voice)
    is_one = isinstance(fact.team, str)
    sets = [tuple(pile for pile, n in fact.piles if n == side) for side in (0, 1)]
    sides = [_piles([Cards("all", some)], voice) if some else "" for some in sets]
    if fact.by_position:
        rule = "the cards at odd positions face one way and those at even positions the other"
        rule = f"in {piles}, {rule}" + f" (the other way round in {sides[1]})" * bool(sides[1])
    elif sides[1]:
        rule = f"the cards in {sides[0]} face one way and those in {sides[1]} the other"
        rule += ", like the squares of a chessboard" * _is_chequered([n for _, n in fact.piles])
    else:
        rule = f"the cards in {sides[0]} all face the same way"
    return (
        f"{rule}, except that {team} {'is' if is_one else 'are'} the opposite way up"
        if team
        else rule
    )


def _is_chequered(sides: Sequence[int]) -> bool:
    width = isqrt(len(sides))
    return width > 2 and [*sides] == [sum(divmod(at, width)) % 2 for at in range(width * width)]


def _those(trait: Trait) -> str:
    if trait.name in SUITS:
        return trait.name
    return (
        f"of {trait.name}"
        if trait.name.startswith("the ")
        else f"{trait.name.replace(' ', '-')} cards"
    )


def _total(trait: Trait, cards: Cards, voice: Voice) -> str:
    where = _cards(cards, voice)
    if cards.is_all:
        where = "the cards in all the piles together"
    if cards.is_one:
        return (
            f"the {trait.name} of {where}"
            if not trait.test
            else f"(1 if {where} is {trait.name}, else 0)"
        )
    where = where.removeprefix("the cards ") if where.startswith("the cards") else f"in {where}"
    return (
        f"the number of {_those(trait)} {where}".replace("of of", "of")
        if trait.test
        else f"the total of the {trait.name}s {where}"
    )


def _count(fact: Count, voice: Voice) -> str:
    trait, formula, signs = fact.trait, fact.formula, [n for n, _ in fact.parts]
    some = [cards for _, cards in fact.parts]
    totals = [_total(trait, cards, voice) for cards in some]
    opposite = Trait(trait.measure, "", OPPOSITES.get(trait.name, "other"), "?")
    more = f"{'plus' if formula.constant > 0 else 'minus'} {abs(formula.constant)}"
    more = f", {more}" * bool(formula.constant)
    if some[0].is_one and trait.test and signs == [1] and not formula.terms:
        return (
            f"{_cards(some[0], voice)} is "
            f"{trait.name if formula.constant else OPPOSITES.get(trait.name, f'not {trait.name}')}"
        )
    if is_parity(fact) and not some[0].is_one:
        return f"{totals[0]} is {'odd' if formula.constant else 'even'}"
    if (
        some[0].is_one
        and not formula.terms
        and (
            (signs == [1, -1] and (trait.test or not formula.constant))
            or (signs == [1, 1] and trait.test and formula.constant == 1)
        )
    ):
        same = "the same" if not formula.constant else "a different"
        if trait.name in ("place in the stack", "mate"):
            return f"{_cards(some[0], voice)} matches {_cards(some[1], voice)}"
        noun = {"red": "colour", "face up": "facing"}.get(trait.name, trait.name)
        return (
            f"{_cards(some[0], voice)} has {same} {noun} {'from' if formula.constant else 'as'} "
            f"{_cards(some[1], voice)}"
        )
    if some[0].is_one and signs == [1, -1] and not formula.terms and fact.modulus:
        one, other = (_cards(cards, voice) for cards in some)
        if trait.name == "suit":
            return (
                f"the suit of {one} comes {formula.constant} after that of {other} in the cycle "
                f"{', '.join(SUITS)}"
            )
        return (
            f"{totals[0]} is {formula.constant} more than that of {other} (counting round "
            f"{fact.modulus})"
        )
    for at, cards in enumerate(some if trait.test and not fact.modulus else ()):
        if (
            len(cards.piles) == 1
            and formula.terms == ((Size(cards.piles[0]), 1),)
            and cards.which == "all"
        ) and signs in ([2], [1, 1]):
            return f"{totals[at - 1]} equals {_total(opposite, cards, voice)}{more}"
    if signs == [1, -1] and not formula.terms:
        text = f"{totals[0]} equals {totals[1]}{more}"
    else:
        terms = [
            f"{'minus' if n < 0 else 'plus'} {'twice ' * (abs(n) == 2)}{x}"
            for n, x in zip(signs, totals, strict=True)
        ]
        text = f"{' '.join(terms).removeprefix('plus ')} is {voice.sum(formula)}"
    return text + f" (counting round {fact.modulus})" * bool(fact.modulus)
