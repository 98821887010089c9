"""Numbers and lists as they are written for people."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import groupby

from cardwright.support.errors import ScriptError

_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_RAISED = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def digits(number: int | Fraction) -> str:
    """A number in full. Unlike `str`, this has no limit on its length."""
    if number.denominator == 1:
        return str(Decimal(number.numerator))
    return f"{digits(number.numerator)}/{digits(number.denominator)}"


def grouped(number: int) -> str:
    """A count with commas, or rounded once it is too long to read.

    >>> grouped(33945600), grouped(2**100)
    ('33,945,600', 'about 1.27 × 10³⁰')
    """
    if abs(number) < 10**21:
        return f"{number:,}"
    mantissa, exponent = f"{Decimal(number):.2e}".split("e+")
    about = "about " * is_rounded(number)
    return f"{about}{mantissa} × {ten_to_the(int(exponent))}".removeprefix("1.00 × ")


def ten_to_the(power: int) -> str:
    """
    >>> ten_to_the(68)
    '10⁶⁸'
    """
    return "10" + str(power).translate(_RAISED)


def is_rounded(number: int) -> bool:
    """Whether `grouped` loses any of its digits."""
    return abs(number) >= 10**21 and Decimal(f"{Decimal(number):.2e}") != number


def percent(share: Fraction) -> str:
    """A share as a percentage that never rounds to 0% or 100%.

    >>> percent(Fraction(3, 7)), percent(Fraction(1, 10**9))
    ('42.86%', 'under 0.01%')
    """
    if 0 < share < Fraction(1, 10_000):
        return "under 0.01%"
    if 0 < 1 - share < Fraction(1, 10_000):
        return "over 99.99%"
    return f"{float(share * 100):.2f}".rstrip("0").rstrip(".") + "%"


def probability(share: Fraction) -> str:
    """The fraction with its percentage, or only the latter if the fraction is unreadable."""
    if share.denominator == 1:
        return digits(share)
    return f"{share} ({percent(share)})" if share.denominator < 10**15 else percent(share)


def counted(number: int, noun: str) -> str:
    return f"{grouped(number)} {noun}{'' if number == 1 else 's'}"


def joined(words: Sequence[str], conjunction: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def shortened(text: str, width: int = 60) -> str:
    return text if len(text) <= width else text[: width - 1] + "…"


def harmless(text: str) -> str:
    """A script's text must not be able to drive a terminal, or to damage a page."""
    return _CONTROL.sub("\N{REPLACEMENT CHARACTER}", text)


def count_letters(text: str) -> int:
    """How many letters it takes to spell `text`. An accent is part of its letter."""
    if any(map(str.isnumeric, text)):
        message = f'"{shortened(text)}" has a figure in it, which cannot be spelled'
        raise ScriptError(message, 'Write each number in words, as in "ten of hearts".')
    return sum(character.isalpha() for character in unicodedata.normalize("NFC", text))


def ordinal(number: int) -> str:
    """
    >>> [ordinal(n) for n in (1, 3, 12, 22)]
    ['1st', '3rd', '12th', '22nd']
    """
    endings = {} if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}
    return f"{number:,}{endings.get(number % 10, 'th')}"


def ranges(numbers: Sequence[int]) -> str:
    """Ascending numbers, with runs written as the language writes them.

    >>> ranges([1, 2, 3, 4, 7, 9, 10])
    '1..4, 7, 9, 10'
    """
    parts = []
    for _, group in groupby(enumerate(numbers), lambda entry: entry[1] - entry[0]):
        run = [digits(number) for _, number in group]
        parts += [f"{run[0]}..{run[-1]}"] if len(run) > 2 else run
    return ", ".join(parts)


def spans(numbers: Sequence[int], conjunction: str = "or") -> str:
    """Ascending numbers, with runs closed up.

    >>> spans([1, 2, 3, 4, 7, 9])
    '1 to 4, 7 or 9'
    """
    parts: list[str] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        run = [str(number).replace("-", "−") for _, number in pairs]
        parts += [f"{run[0]} to {run[-1]}"] if len(run) > 2 else run
    return joined(parts, conjunction)
