"""Laying out the values of a `report`."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from operator import itemgetter

from cardwright.cards.card import Card
from cardwright.support.budget import budget
from cardwright.table.coercions import plain, written
from cardwright.table.values import TERMS, Plain, Value

_TEXT_ORDER = {text: place for place, text in enumerate(TERMS)}


class Reported(str):
    """A reported value as the language writes it, which also holds the `value` itself."""

    value: Plain | None = None


def value_behind(text: str) -> Plain | None:
    return text.value if isinstance(text, Reported) else None


def tabulated(shares: Iterable[tuple[Value | None, Fraction]]) -> dict[str, Fraction]:
    """Values as the language writes them, in their natural order."""
    rows = []
    for value, share in shares:
        noted = None if value is None else plain(value)
        text = Reported("(none)" if noted is None else written(noted))
        text.value = noted
        budget.check_output(len(text))
        rows.append((natural_order(noted), text, share))
    return {text: share for _, text, share in sorted(rows, key=itemgetter(0))}


def natural_order(value: Plain | None) -> tuple[object, ...]:
    match value:
        case bool():
            return 1, value
        case int() | Fraction():
            return 0, value
        case str():
            return 2, _TEXT_ORDER.get(value, len(_TEXT_ORDER)), value
        case Card():
            return 3, _TEXT_ORDER.get(value.suit or "", len(_TEXT_ORDER)), value.value or 0
        case tuple():
            return 4, len(value), *map(natural_order, value)
    return (5,)


def mean_of(shares: Mapping[str, Fraction]) -> Fraction | None:
    """The mean of a report, if all its values are numbers."""
    total = Fraction(0)
    for text, share in shares.items():
        if isinstance(value := value_behind(text), bool) or not isinstance(value, int | Fraction):
            return None
        total += value * share
    return total
