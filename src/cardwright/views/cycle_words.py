"""A move's cycles, in words and drawn."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from math import factorial

from cardwright.lesson.pictures import Block, Ring
from cardwright.routes.cycles import Cycles, Rule
from cardwright.routes.groups import Kept
from cardwright.support.wording import counted, digits, grouped, is_rounded, joined, ranges

_MOST_SETS, _MOST_DRAWN, _LARGEST_DRAWN = 6, 24, 60
_KEPT = {
    "mirror": "Two cards that are as far from the top as from the bottom always stay so.",
    "ring": "Read as a ring, the deck always has the same cards next to one another.",
    "even": "Each comes to an even number of swaps, so no two cards alone can ever change places.",
}


def headline(found: Cycles) -> str:
    deck = f"a deck of {found.cards:,}"
    if found.order == 1:
        return f"It leaves {deck} just as it was."
    if found.order:
        return f"Done {grouped(found.order)} times, it restores {deck}."
    facings = ", counting which way each card faces" * found.turns_cards
    if found.orders == factorial(found.cards) and not facings:
        return f"Together they reach every order of {deck}."
    return f"Together they reach {counted(found.orders, 'order')} of {deck}{facings}."


def remarks(found: Cycles) -> Iterator[str]:
    if is_rounded(found.orders):
        yield f"Exactly: {digits(found.orders)}."
    if found.cycles:
        counts = Counter(found.lengths)
        kinds = [f"{counted(n, 'cycle')} of {length:,}" for length, n in counts.items()]
        yield f"The places fall into {joined(kinds)}."
    if found.cycles and found.turns_cards:
        yield "A card that comes home the other way up must go round twice."
    if found.rule and found.order != 1:
        yield _rule(found.rule, found.cards)
    yield from map(_kept, found.kept)


def _rule(rule: Rule, size: int) -> str:
    times, plus, modulus, first, folds, from_bottom, is_backward = rule
    start = f"Count places from {first} at the {'bottom' if from_bottom else 'top'}."
    value = {1: "p", modulus - 1: "-p"}.get(times, f"{times}p")
    value = f"({value} + {plus})" if plus else value
    goes = "that ends at p came from" if is_backward else "at p goes to"
    fold = f"; if that is over {modulus // 2}, take it from {modulus}" * folds
    stays = " The bottom card stays." * (modulus < size)
    return f"{start} The card {goes} {value} mod {modulus}{fold}.{stays}"


def _kept(kept: Kept) -> str:
    if kept.kind in _KEPT:
        return _KEPT[kept.kind]
    sets = "; ".join(
        [
            *(ranges(list(x)) for x in kept.places[:_MOST_SETS]),
            *["…"] * bool(kept.places[_MOST_SETS:]),
        ]
    )
    if kept.kind == "apart":
        return f"No card ever leaves its own set of places: {sets}."
    return f"Cards that share one of these sets of places always share one: {sets}."


def cycle_lines(found: Cycles) -> list[str]:
    return [" → ".join(map(str, (*x, x[0]))) if x[1:] else f"{x[0]} stays" for x in found.cycles]


def rings(found: Cycles) -> list[Ring]:
    """A card moves one step clockwise each time."""
    drawn = [x for x in found.cycles if 1 < len(x) <= _LARGEST_DRAWN][:_MOST_DRAWN]
    return [Ring(f"A cycle of {len(x)}", [Block(str(place)) for place in x]) for x in drawn]
