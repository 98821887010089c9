"""How many letters a number has in US English, without "and", spaces or hyphens."""

from __future__ import annotations

from functools import lru_cache

_SMALL = [
    "", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven",
    "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen",
]  # fmt: skip
_TENS = ["", "", "twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_SCALES = ["thousand", "million", "billion", "trillion"]


def below_a_thousand(number: int) -> str:
    hundreds, rest = divmod(number, 100)
    words = _SMALL[rest] if rest < 20 else _TENS[rest // 10] + _SMALL[rest % 10]
    return f"{_SMALL[hundreds]}hundred{words}" if hundreds else words


_LETTERS = [len(below_a_thousand(number)) for number in range(1000)]


@lru_cache(maxsize=4)
def _letters_in_thousands(thousands: int) -> int:
    total = 0
    for scale in _SCALES:
        thousands, group = divmod(thousands, 1000)
        total += group and _LETTERS[group] + len(scale)
    return total


def letters_in(number: int) -> int:
    """For a number from 1 to 10^15 - 1, far more cards than can be dealt one by one.

    >>> letters_in(101) == len("one" "hundred" "one")
    True
    """
    return _letters_in_thousands(number // 1000) + _LETTERS[number % 1000]
