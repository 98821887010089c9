"""Answers about dealing, in a magician's words and in those of the Josephus problem."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from cardwright.dealing import Pattern
from cardwright.support.errors import CardwrightError
from cardwright.support.wording import counted, digits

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
    return {"stack": of_cards.replace("Of 1 cards", "Of 1 card"), "circle": of_people}


def how(pattern: Pattern, size: int) -> dict[str, str]:
    skips = list(islice(pattern.skips(), size))
    return {"stack": _how_to_deal(skips), "circle": _how_to_count(skips)}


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
