"""Small matters of English."""

from __future__ import annotations

import re
from collections.abc import Sequence
from fractions import Fraction
from itertools import accumulate
from typing import NamedTuple

from cardwright.cards.card import Card, Labelled
from cardwright.support.wording import digits, joined, ordinal
from cardwright.table.values import TRUE, Plain, Truth

_MOST_ITEMS = 13
_ASPECT = re.compile(
    "((?:the (?:value|suit|colour|rank|top card|bottom card) of |the (?:row|column) that holds )*)"
    r"(\S+(?: \S+){0,2}?)((?: in the \w+)?)"
)
_SINGULARS = {
    "are": "is",
    "have": "has",
    "go": "goes",
    "match": "matches",
    "undo": "undoes",
    "carry": "carries",
    "multiply": "multiplies",
}


class Who(NamedTuple):
    """One card or several, and the words that must agree with them."""

    name: str
    number: int

    def __str__(self) -> str:
        return self.name

    @property
    def they(self) -> str:
        return "it" if self.number == 1 else "they"

    @property
    def them(self) -> str:
        return "it" if self.number == 1 else "them"

    def do(self, verb: str) -> str:
        return _SINGULARS.get(verb, f"{verb}s") if self.number == 1 else verb

    def own(self, noun: str) -> str:
        return noun if self.number == 1 else f"{noun}s"


def capital(text: str) -> str:
    """A letter that stands for a number keeps its case."""
    return text if re.match(r"\w\b", text) and text[0] != "a" else text[:1].upper() + text[1:]


def shown(value: Plain | Truth, most: int = _MOST_ITEMS) -> str:
    if isinstance(value, tuple):
        items = [f"({shown(x)})" if isinstance(x, tuple) else shown(x) for x in value[:most]]
        is_spaced = all(isinstance(item, Card) and not isinstance(item, Labelled) for item in value)
        rest = f" and {len(value) - most} more" * (len(value) > most)
        return ((" " if is_spaced else ", ").join(items) or "nothing") + rest
    if isinstance(value, bool | Truth):
        return "yes" if value in (True, TRUE) else "no"
    return digits(value).replace("-", "−") if isinstance(value, int | Fraction) else str(value)


def in_the_plural(words: str, one: str, several: str) -> str:
    """As "the top cards of the heaps" for "the top card of `one`", if they are of that form."""
    found = _ASPECT.fullmatch(words)
    if not found or found[2] != one or one in found[3]:
        return ""
    return re.sub(" (of|that) ", r"s \1 ", found[1]).replace("holds", "hold") + several + found[3]


def of_them_all(words: Sequence[str]) -> str:
    """If the same is asked of each."""
    found = [x for x in map(_ASPECT.fullmatch, words) if x and x[1] and "(" not in x[2]]
    if len(found) < len(words) or len({(x[1], x[3]) for x in found}) > 1:
        return ""
    return in_the_plural(words[0], found[0][2], joined([x[2] for x in found]))


def every(number: int) -> str:
    return "every second" if number == 2 else f"every {ordinal(number)}"


def in_brackets(words: str) -> str:
    """Unless it is a name or a single word with no sign, or is in brackets already."""
    depths = accumulate((letter == "(") - (letter == ")") for letter in words[:-1])
    is_enclosed = (words[:1] == "(" and all(depths)) or re.fullmatch(r"“[^“”]*”|the \w+", words)
    return f"({words})" if (" " in words or words[:1] == "−") and not is_enclosed else words
