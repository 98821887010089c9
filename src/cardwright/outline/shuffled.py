"""What is left of a sketch's knowledge after a shuffle."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import accumulate, combinations, permutations
from math import perm

from cardwright.cards.card import Card
from cardwright.outline.equations import Equation, Sum, less, total
from cardwright.outline.partial_cards import FACE_UP, Measure, TooHard
from cardwright.outline.sketch import Sketch
from cardwright.support.budget import budget
from cardwright.table.offers import Interleaving, Mixing

BLURRED = -1  # the key that notes a shuffle of cards which were known to differ

_MOST_SPELLED_OUT, _MOST_PLACINGS = 120, 3_000


def orders(
    table: Sketch, offer: Mixing, kept: Sequence[Measure], fetched: Sequence[Card]
) -> Iterator[tuple[Sketch, str]]:
    """Named cards land anywhere. Of the others, only totals of the measures `kept` are known.

    It makes no difference where those land that are `fetched` at once, so they go to the bottom.
    """
    if offer.cases <= _MOST_SPELLED_OUT:
        yield from ((table.copy(), offer.outcome(case)) for case in range(offer.cases))
        return
    table, meaning = table.copy(), table.stage.legend.meaning
    wanted = [(face,) for face in fetched if table.stage.twin is None]
    spared = "".join(card for card in offer.cards if table.stage.possible(card) in wanted)
    cards = [card for card in offer.cards if card not in spared]
    named = [card for card in cards if meaning[card].tag is not None]
    if perm(len(cards), len(named)) > _MOST_PLACINGS:
        raise TooHard
    others = "".join(card for card in cards if card not in named)
    mixed = table.mixed(others)
    if len({(table.stage.set_of(card), meaning[card].facing) for card in others}) > 1:
        table.notes[BLURRED] = True
    equations = [Equation(less(table.sum(mixed, m), table.sum(others, m))) for m in kept]
    pairs = ({a: 1, b: sign} for a, b in combinations(kept, 2) for sign in (1, -1))
    for weights in *({measure: 1} for measure in kept), *(pairs if FACE_UP in kept else ()):
        equations += _still_alike(table, others, mixed, weights)
    if isinstance(offer, Interleaving) and not named:
        equations += [one for measure in kept for one in _gilbreath(table, offer, mixed, measure)]
    after = table.assuming(equations) if equations else table
    for places in permutations(range(len(cards)), len(named)) if after else ():
        budget.check(10)
        order = list(mixed)
        for place, card in sorted(zip(places, named, strict=True)):
            order.insert(place, card)
        yield (after or table).copy(), "".join(order) + spared


def _still_alike(
    table: Sketch, cards: str, mixed: str, weights: dict[Measure, int]
) -> list[Equation]:
    """Cards that all have one amount of a measure, or of a sum of two, have it after mixing."""

    def amount(card: str) -> Sum:
        return total([(n, table.stage.amount[card, measure]) for measure, n in weights.items()])

    amounts = (table.knowledge.reduced(amount(card)) for card in cards)
    first = next(amounts, {})
    is_alike = all(one == first for one in amounts)
    return [Equation(less(amount(card), first)) for card in mixed] if is_alike else []


def _gilbreath(
    table: Sketch, offer: Interleaving, mixed: str, measure: Measure
) -> Iterator[Equation]:
    """The top cards of a riffle are the tops of its two packets, so many from each.

    Wherever it makes no difference how many, their total is known.
    """

    def running_totals(cards: str) -> list[Sum]:
        amounts = (table.knowledge.reduced(table.stage.amount[card, measure]) for card in cards)
        nothing: Sum = {}
        return list(accumulate(amounts, lambda a, b: total([(1, a), (1, b)]), initial=nothing))

    left, right = running_totals(offer.left), running_totals(offer.right)
    done: tuple[int, Sum] = 0, {}
    for top in range(1, len(mixed)):
        takes = range(max(0, top - len(offer.right)), min(top, len(offer.left)) + 1)
        ways = (total([(1, left[n]), (1, right[top - n])]) for n in takes)
        first = next(ways)
        if all(way == first for way in ways):
            budget.check(2 * len(takes))
            yield Equation(less(table.sum(mixed[done[0] : top], measure), less(first, done[1])))
            done = top, first
