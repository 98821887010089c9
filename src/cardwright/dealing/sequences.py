"""One quantity of a pattern, for packets of 1, 2, 3 … cards."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, count

from cardwright.dealing import oeis, survivors
from cardwright.dealing.pattern import Pattern
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError, did_you_mean
from cardwright.support.limits import LimitReached
from cardwright.support.notebook import Drawable
from cardwright.support.wording import grouped, joined, shortened

QUANTITIES = {
    "stack": "the stack that deals 1..N in order, by rows",
    "order": "the starting positions in the order dealt, by rows",
    "first": "which deal takes the top card",
    "last": "where the last card dealt started",
    "moves": "the number of unders and deals",
    "period": "how many times the packet is dealt before its order returns",
    "top-last": "the sizes in which the top card is dealt last",
    "bottom-last": "the sizes in which the bottom card is dealt last",
}
TRIANGLES = ("stack", "order")


@dataclass(frozen=True)
class Terms(Drawable):
    """The start of a sequence. If there are fewer terms than were asked for, `ending` says why.

    `complete` is false if a limit of time or memory was the reason.
    """

    pattern: Pattern
    quantity: str
    terms: tuple[int, ...]
    offset: int
    oeis: str | None
    complete: bool = True
    ending: str | None = None

    @property
    def title(self) -> str:
        about = "the stack of one suit" if self.oeis in oeis.ONE_SUIT else QUANTITIES[self.quantity]
        number = f" ({self.oeis})" if self.oeis else ""
        return f"{shortened(str(self.pattern), 40)}: {about}{number}"

    def rows(self) -> list[tuple[int, ...]]:
        """The terms as the rows of a triangle, or as one row if they do not form one."""
        if self.quantity not in TRIANGLES or self.oeis in oeis.ONE_SUIT:
            return [self.terms]
        rows: list[tuple[int, ...]] = []
        start = 0
        while start < len(self.terms):
            rows.append(self.terms[start : start + len(rows) + 1])
            start += len(rows)
        return rows


def sequence(
    pattern: Pattern | str,
    quantity: str | None = None,
    *,
    terms: int | None = None,
    timeout: float | None = limits.SECONDS,
    as_listed: bool = False,
) -> Terms:
    """A quantity of a pattern from one card on, or the OEIS entry with this A-number.

    By default it gives 20 terms, or 10 rows of a triangle. With `as_listed`, a quantity that is in
    the OEIS starts where its entry does, which may be at no cards.
    """
    if terms is not None and not 1 <= terms <= limits.TERMS:
        raise CardwrightError(f"terms must be from 1 to {limits.TERMS:,}, not {grouped(terms)}")
    offset = 1
    ending = f"there are no more below {grouped(survivors.LARGEST_SIZE)}"
    if isinstance(pattern, str) and re.fullmatch(r"[Aa]\d{1,7}", pattern := pattern.strip()):
        if quantity:
            raise CardwrightError("an A-number takes no quantity: it has its own")
        number: str | None
        number, (text, quantity, offset, has_zero) = oeis.look_up(pattern)
        pattern = Pattern(text)
        source = chain([0] * has_zero, _terms_of(pattern, quantity))
        if number in oeis.ONE_SUIT:
            source, ending = chain(pattern.stack(13)), "a suit has only 13 cards"
    else:
        pattern = pattern if isinstance(pattern, Pattern) else Pattern(pattern)
        quantity = _known(quantity)
        number = oeis.number_of(pattern, quantity)
        source = chain(_terms_of(pattern, quantity))
        if number and as_listed:
            return sequence(number, terms=terms, timeout=timeout)
        if number:
            offset = oeis.ENTRIES[number].offset + oeis.ENTRIES[number].has_zero
    found: list[int] = []
    terms = terms or (13 if number in oeis.ONE_SUIT else 55 if quantity in TRIANGLES else 20)
    try:
        with budget.limited(timeout, limits.MEGABYTES):
            for term in source:
                found.append(term)
                if len(found) == terms:
                    return Terms(pattern, quantity, tuple(found), offset, number)
                budget.check()
    except LimitReached as reached:
        return Terms(pattern, quantity, tuple(found), offset, number, False, str(reached))
    return Terms(pattern, quantity, tuple(found), offset, number, True, ending)


def _known(quantity: str | None) -> str:
    choices = f"The quantities are {joined(list(QUANTITIES))}."
    if quantity is None:
        raise CardwrightError("a pattern needs a quantity", choices)
    if quantity.lower() not in QUANTITIES:
        hint = did_you_mean(quantity, QUANTITIES) or choices
        raise CardwrightError(f"there is no quantity '{shortened(quantity)}'", hint)
    return quantity.lower()


def _terms_of(pattern: Pattern, quantity: str) -> Iterator[int]:
    sizes = count(1)
    match quantity:
        case "stack":
            return chain.from_iterable(map(pattern.stack, sizes))
        case "order":
            return chain.from_iterable(map(pattern.order, sizes))
        case "first":
            return (pattern.when(n, 1) for n in sizes)
        case "last":
            return map(pattern.last, sizes)
        case "moves":
            return accumulate(skip + 1 for skip in pattern.skips())
        case "period":
            return (_period(pattern.order(n).tolist()) for n in sizes)
    return survivors.sizes(pattern._rhythm, quantity == "top-last")


def _period(permutation: list[int]) -> int:
    """The least common multiple of the lengths of its cycles. The list is used up."""
    lengths = set()
    for index in range(len(permutation)):
        length = 0
        while following := permutation[index]:
            permutation[index], index, length = 0, following - 1, length + 1
        lengths.add(length)
    return math.lcm(*lengths - {0})
