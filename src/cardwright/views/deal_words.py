"""Answers about dealing, in a magician's words and in those of the Josephus problem."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import cycle, islice

from cardwright.cards.card import RANKS, Card
from cardwright.dealing import Pattern
from cardwright.dealing.notation import pattern_form
from cardwright.dealing.spelling import below_a_thousand
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import count_letters, counted, digits

# For each question: how it is answered of cards, and of people. "The cards" are in the hand.
_ANSWERS = {
    "last": (
        "Of {n} cards, the last to be dealt starts at position {answer}, counting from the top.",
        "In a circle of {n}, number {answer} survives.",
    ),
    "nth": (
        "Of {n} cards, deal number {number} takes the one that starts at position {answer}.",
        "In a circle of {n}, number {answer} goes at turn {number}.",
    ),
    "when": (
        "Of {n} cards, the one that starts at position {number} is taken by deal number {answer}.",
        "In a circle of {n}, number {number} goes at turn {answer}.",
    ),
}


def answer(pattern: Pattern, size: int, question: str, number: int) -> dict[str, str]:
    """`number` is the turn or the position that is asked about."""
    if question not in _ANSWERS:
        raise CardwrightError("there is no such question")
    if question != "last" and size > 0 and not 1 <= number <= size:
        raise CardwrightError(f"Ask about a number from 1 to {_in_full(size)}.")
    found = pattern.last(size) if question == "last" else getattr(pattern, question)(size, number)
    of_cards, of_people = (
        words.format(n=_in_full(size), number=_in_full(number), answer=_in_full(found))
        for words in _ANSWERS[question]
    )
    if question != "last" and size == (number if question == "nth" else found):
        survivor = _in_full(found if question == "nth" else number)
        of_people = f"In a circle of {_in_full(size)}, number {survivor} survives."
    return {"stack": of_cards.replace("Of 1 cards", "Of 1 card"), "circle": of_people}


def spelt(pattern: Pattern, cards: Sequence[Card], size: int) -> list[str]:
    """What is spelt before each deal, if the pattern spells."""
    form, rest = pattern_form(str(pattern))
    match form:
        case "spell-rank" | "spell-name" if cards and cards[0].name:
            words = [
                str(card.name if form == "spell-name" else card.rank or card.name) for card in cards
            ]
        case "spell-rank":
            words = list(RANKS)
        case "spell-down" | "down-spell":
            words = [below_a_thousand(n + (form == "spell-down")) for n in range(size)]
        case "words":
            words = [word.strip() for word in re.split("[,;]", str(rest).strip(" ;"))]
        case _:
            return []
    words = list(islice(cycle(words), size))
    return words if [*map(count_letters, words)] == [*islice(pattern.skips(), size)] else []


def how(pattern: Pattern, size: int, words: Sequence[str] = ()) -> dict[str, str]:
    skips = list(islice(pattern.skips(), size))
    return {"stack": _how_to_spell(words) or _how_to_deal(skips), "circle": _how_to_count(skips)}


def _how_to_spell(words: Sequence[str]) -> str:
    if not (spoken := [word.upper() for word in words if word]):
        return ""
    start = "Spell" if words[0] else "Deal the top card. Then spell"
    later = f" Do the same with {', '.join(spoken[1:4])}{', and so on' * bool(spoken[4:])}."
    return (
        f"{start} {spoken[0]}, moving a card from top to bottom for each letter, and deal the next."
        + later * bool(spoken[1:])
    )


def _how_to_deal(skips: Sequence[int]) -> str:
    first, rest = skips[0], set(skips[1:])
    if set(skips) == {0}:
        return "Deal the cards straight off the top."
    if len(rest) > 1 or rest == {0}:
        listed = ", ".join(map(str, skips))
        return f"Before each deal, move this many cards from top to bottom, one by one: {listed}."
    words = [
        f"move {counted(n, 'card')} from top to bottom{', one by one,' * (n > 1)} and " * bool(n)
        + "deal the top card"
        for n in (first, *rest - {first})
    ]
    if words[1:]:
        return f"First {words[0]}. Then {words[1]}, again and again."
    return f"Again and again, {words[0]}."


def _how_to_count(skips: Sequence[int]) -> str:
    start = "Go round the circle from number 1"
    if set(skips) == {0}:
        return f"{start}, and each person goes in turn."
    if len(set(skips)) == 1:
        return f"{start}: pass over {skips[0]}, and the next one goes, again and again."
    return f"{start}. Before each person goes, pass over this many: {', '.join(map(str, skips))}."


def _in_full(number: int) -> str:
    text = digits(number)
    return ",".join(text[max(0, end - 3) : end] for end in reversed(range(len(text), 0, -3)))
