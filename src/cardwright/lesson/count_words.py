"""Counts and totals in words, and the cards that they are of."""

from __future__ import annotations

from collections.abc import Sequence

from cardwright.cards.card import SUITS
from cardwright.lesson.voice import Voice
from cardwright.outline.columns import Subject
from cardwright.outline.forms import Count, is_parity
from cardwright.outline.quantities import Cards, Size, Trait
from cardwright.support.wording import joined, spans

OPPOSITES = {"red": "black", "face up": "face down", "odd": "even", "even": "odd"}


def piles_words(some: Sequence[Cards], voice: Voice) -> str:
    piles = [pile for cards in some for pile in cards.piles]
    if (
        len(piles) > 2
        and len(families := {pile.family for pile in piles}) == 1
        and (family := families.pop())
    ):
        numbers = sorted(pile.number for pile in piles)
        return voice.names.one_of(family, spans(numbers, "and")).replace(" ", "s ", 1)
    return joined([voice.names.pile(pile.name) for pile in piles])


def cards_words(cards: Cards, voice: Voice) -> str:
    pile, card = (
        piles_words([cards], voice) if cards.piles else "",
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
        "row": f"row {cards.place} of {pile}",
        "column": f"column {cards.place} across {pile}",
    }[cards.which]


def those(trait: Trait) -> str:
    if trait.name in SUITS:
        return trait.name
    return (
        f"of {trait.name}"
        if trait.name.startswith("the ")
        else f"{trait.name.replace(' ', '-')} cards"
    )


def _where(cards: Cards, voice: Voice) -> str:
    words = cards_words(cards, voice)
    return words.removeprefix("the cards ") if words.startswith("the cards") else f"in {words}"


def _total(trait: Trait, cards: Cards, voice: Voice) -> str:
    where = cards_words(cards, voice)
    if cards.is_one:
        return (
            f"the {trait.name} of {where}"
            if not trait.test
            else f"(1 if {where} is {trait.name}, else 0)"
        )
    where = "in all the piles together" if cards.is_all else _where(cards, voice)
    return (
        f"the number of {those(trait)} {where}".replace("of of", "of")
        if trait.test
        else f"the total of the {trait.name}s {where}"
    )


def count_words(fact: Count, voice: Voice) -> str:
    trait, formula, signs = fact.trait, fact.formula, [n for n, _ in fact.parts]
    some = [cards for _, cards in fact.parts]
    totals = [_total(trait, cards, voice) for cards in some]
    opposite = Trait(trait.measure, "", OPPOSITES.get(trait.name, "other"), "?")
    more = f"{'plus' if formula.constant > 0 else 'minus'} {abs(formula.constant)}"
    more = f", {more}" * bool(formula.constant)
    if some[0].is_one and trait.test and signs == [1] and not formula.terms:
        return (
            f"{cards_words(some[0], voice)} is "
            f"{trait.name if formula.constant else OPPOSITES.get(trait.name, f'not {trait.name}')}"
        )
    if signs == [1] and not (formula.terms or fact.modulus or some[0].is_one):
        number, where = formula.constant, "in all" if some[0].is_all else _where(some[0], voice)
        if not trait.test:
            return (
                f"the {trait.name}s {'of all the cards' if some[0].is_all else where} add up to "
                f"{number}"
            )
        many = (
            f"is 1 {those(trait).replace('cards', 'card')}"
            if number == 1
            else f"are {number} {those(trait)}"
        )
        return f"there {many} {where}"
    if fact.modulus == 2 and signs == [1] and formula.terms and trait.test:
        if some[0].is_one:
            card = cards_words(some[0], voice)
            return f"{card} is {trait.name} just when {voice.sum(formula)} is odd"
        return f"{totals[0]} is odd or even just as {voice.sum(formula)} is"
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
            return f"{cards_words(some[0], voice)} matches {cards_words(some[1], voice)}"
        noun = {"red": "colour", "face up": "facing"}.get(trait.name, trait.name)
        return (
            f"{cards_words(some[0], voice)} has {same} {noun} "
            f"{'from' if formula.constant else 'as'} "
            f"{cards_words(some[1], voice)}"
        )
    if some[0].is_one and signs == [1, -1] and not formula.terms and fact.modulus:
        one, other = (cards_words(cards, voice) for cards in some)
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
