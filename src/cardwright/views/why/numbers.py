"""What a number is, and how a step changes it, in words."""

from __future__ import annotations

from math import gcd

from cardwright.outline.amounts import Amount, Gap
from cardwright.outline.fitting import Formula
from cardwright.outline.places import Among, ByCases, Multiple
from cardwright.outline.terms import Size
from cardwright.views.why.voice import Voice
from cardwright.views.why.words import in_brackets, spans
from cardwright.wording import joined


def amount_words(amount: Amount, voice: Voice, in_words: bool = False) -> str:
    match amount.value:
        case ByCases() as fact:
            number, cases = voice.by_cases(fact, in_words)
        case Multiple(of, times, plus, modulus):
            nearest = plus - modulus * (2 * plus > modulus)
            number = voice.sum(Formula(((of, times),), nearest), in_words)
            cases = f", counting round {modulus}"
        case Gap(times, one, other):
            both = joined([voice.sum(Formula(((x, 1),)), in_words) for x in (one, other)])
            number, cases = f"{times} × the difference between {both}", ""
        case Among(possible):
            factor = gcd(*possible)
            number, cases = spans(possible), f", and so a multiple of {factor}" * (factor > 1)
        case formula:
            number, cases = voice.sum(formula or Formula(), in_words), ""
    if isinstance(size := amount.quantity, Size):
        cards = "1 card" if number == "1" else f"{number if cases else in_brackets(number)} cards"
        return f"{voice.names.pile(size.pile.name)} holds {cards}{cases}"
    return f"{voice.meaning(size)} is {number}{cases}"


def change_words(amount: Amount, voice: Voice) -> str:
    change = amount.change or Formula()
    size = -change if amount.is_a_loss else change
    words = voice.cards(size) if isinstance(amount.quantity, Size) else voice.sum(size)
    return f"{'takes away' if amount.is_a_loss else 'adds'} {words}"
