"""Sums of what is seen that give the answer, fitted to every row of a code and so exact."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeAlias

from cardwright.cards.card import Card
from cardwright.outline.fitting import Formula, congruent, linear
from cardwright.support.budget import budget
from cardwright.table.values import Plain

Rows: TypeAlias = Sequence[tuple[tuple[Plain, ...], Plain]]
Places: TypeAlias = Mapping[Plain, int]
_MOST_ITEMS, _MOST_ANSWERS, _SPARE_ROWS = 16, 4, 3


class Clue(NamedTuple):
    """A number that is read from a sight, or from one `item` of it, counting from 1."""

    sight: int
    item: int
    by: Literal["number", "yes", "red", "place"]


class Rule(NamedTuple):
    """The `part` of the answer is the `formula` in clues, round the `modulus` if there is one.

    With a `unit`, that only says whether the answer, less `least`, has that digit in base 2.
    """

    part: Clue
    formula: Formula
    modulus: int
    unit: int = 0
    least: int = 0


def ring_of(stack: Sequence[Card]) -> Sequence[Card]:
    """Its cards until it starts again, if those are all different."""
    size = len({*stack})
    return stack[:size] if stack[size:] == stack[: len(stack) - size] else ()


def rules(rows: Rows, ring: Sequence[Card], modulus: int) -> list[Rule]:
    """One for each part of the answer, or none. A `modulus` is one that is worth a try."""
    if len({len(seen) for seen, _ in rows}) != 1:
        return []
    places: dict[Plain, int] = {x: at for at, c in enumerate(ring, 1) for x in (c, c.name or c)}
    sights = enumerate(zip(*(seen for seen, _ in rows), strict=True))
    clues = dict(clue for at, column in sights for clue in _clues(at, column, places))
    parts = [x for x in _clues(0, [y for _, y in rows], places) if x[0].by in ("number", "place")]
    size = len(rows[0][1]) if isinstance(rows[0][1], tuple) else 1
    if len(parts) != size or size > _MOST_ANSWERS:
        return []
    has_places = any(clue.by == "place" for clue in (*clues, parts[0][0]))
    found = []
    for part, numbers in parts:
        moduli = 0, *[2] * (len({*numbers}) == 2), len(ring) * has_places, modulus
        fits = (Rule(part, x, by) for by in moduli if (x := _fitted(numbers, clues, by)))
        if rule := next(fits, None):
            found.append(rule)
    if len(found) == size:
        return found
    return _by_digits(*parts[0], clues) if size == 1 and parts[0][0].by == "number" else []


def _clues(sight: int, column: Sequence[Plain], places: Places) -> Iterator[tuple[Clue, list[int]]]:
    budget.check(len(column))
    lists = [x for x in column if isinstance(x, tuple)]
    is_even = len(lists) == len(column) and len({*map(len, lists)}) == 1
    items = enumerate(zip(*lists, strict=True), 1) if is_even else [(0, tuple(column))]
    for item, values in [*items][:_MOST_ITEMS]:
        numbers = [int(x) for x in values if isinstance(x, int)]
        if len(numbers) == len(values):
            yield Clue(sight, item, "yes" if type(values[0]) is bool else "number"), numbers
        elif all(x in places for x in values):
            if all(colours := [getattr(x, "color", None) for x in values]):
                yield Clue(sight, item, "red"), [int(x == "red") for x in colours]
            yield Clue(sight, item, "place"), [places[x] for x in values]


def _fitted(
    numbers: Sequence[int], clues: Mapping[Clue, list[int]], modulus: int
) -> Formula | None:
    """Clues may only be added or taken away, and so few rows that any would fit are no use."""
    kinds = ("red", "yes", "number", "place") if modulus == 2 else ("number", "place")
    columns: dict[Hashable, list[int]] = {x: clues[x] for by in kinds for x in clues if x.by == by}
    found = congruent(numbers, columns, modulus) if modulus else linear(numbers, columns)
    is_plain = found and found.terms and all(abs(n) == 1 for _, n in found.terms)
    return found if found and is_plain and len(numbers) > len(found.terms) + _SPARE_ROWS else None


def _by_digits(part: Clue, numbers: Sequence[int], clues: Mapping[Clue, list[int]]) -> list[Rule]:
    least, most = min(numbers), max(numbers)
    units = [2**n for n in range((most - least).bit_length())]
    fits = {unit: _fitted([(n - least) // unit % 2 for n in numbers], clues, 2) for unit in units}
    found = [Rule(part, x, 2, unit, least) for unit, x in fits.items() if x and x.terms[1:]]
    return found * (len(found) == len(units) > 1)
