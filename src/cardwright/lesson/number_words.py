"""What a number is, and how a step changes it, in words."""

from __future__ import annotations

from math import gcd

from cardwright.lesson.voice import Voice
from cardwright.outline.amounts import Amount, Gap
from cardwright.outline.fitting import Formula
from cardwright.outline.place_facts import Among, ByCases, Multiple
from cardwright.outline.quantities import Quantity, Size
from cardwright.support.wording import joined, spans


def quantity_words(quantity: Quantity, voice: Voice) -> str:
    if isinstance(quantity, Size):
        return voice.names.pile(quantity.pile.name)
    return voice.meaning(quantity)


def amount_words(amount: Amount, voice: Voice, subject: str = "", working: str = "") -> str:
    """The `working` is a sum that comes to it."""
    quantity, cases = amount.quantity, ""
    match amount.value:
        case ByCases() as fact:
            number, cases = voice.by_cases(fact)
        case Multiple(of, times, plus, modulus):
            number = voice.sum(Formula(((of, times),), plus - modulus * (2 * plus > modulus)))
            cases = f", counting round {modulus}"
        case Gap(times, one, other):
            both = joined([voice.sum(Formula(((x, 1),))) for x in (one, other)])
            number = f"{times} × the difference between {both}"
        case Among(possible):
            factor = gcd(*possible)
            number, cases = spans(possible), f", and so a multiple of {factor}" * (factor > 1)
        case formula:
            number = voice.sum(formula or Formula())
    subject, number = (
        subject or quantity_words(quantity, voice),
        f"{working and f'{working} = '}{number}",
    )
    if not isinstance(quantity, Size):
        return f"{subject} is {number}{cases}"
    if number == "0":
        return f"{subject} is empty"
    return f"{subject} holds {number} card{'s' * (number != '1')}{cases}"


def change_words(change: Formula, is_a_loss: bool, quantity: Quantity, voice: Voice) -> list[str]:
    """The verb, how many, and the word to go before the pile or number."""
    size = -change if is_a_loss else change
    many = voice.cards(size) if isinstance(quantity, Size) else voice.sum(size)
    return ["take", many, "from"] if is_a_loss else ["add", many, "to"]
