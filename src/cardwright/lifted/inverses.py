"""A shuffle seen from its cards: not which card is at each place, but at which place each card is.

That is the inverse permutation, and it is a shuffle too. So the places of the four aces are a hand
of four, like any other. A term is counted in one view or the other, never in both.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, TypeGuard

from cardwright.cards.card import Card
from cardwright.lifted.lists import DERIVED, UNPICKED, Lists
from cardwright.lifted.rewriting import rewritten
from cardwright.lifted.term_builder import Terms
from cardwright.lifted.terms import (
    STUCK,
    Fold,
    Lifted,
    Lookup,
    Monoid,
    OutOfReach,
    Slot,
    Source,
    Term,
    below,
)
from cardwright.support.memo import Memo
from cardwright.table.legend import Undrawn
from cardwright.table.values import Pile

_NOBODY = object()
_THE_ONE = Monoid(lambda a, b: a, _NOBODY, None)  # of which at most one operand is not the unit


def position_of(card: Card, pile: Pile, read: Lists) -> Lifted:
    """For a card that has no twin."""
    terms, meaning = read.terms, read.table.stage.legend.meaning
    everywhere = [meaning[x].face for x in "".join(read.table.piles)]
    positions = {meaning[x].face: at for at, x in enumerate(read.table.piles[pile.slot], 1)}
    if card in everywhere:
        return positions.get(card, STUCK)
    number = max((n for n, x in enumerate(read.sources) if card in x.domain), default=None)
    is_plain = not any(
        isinstance(x, Undrawn) and (x.mixture == DERIVED or x.place == UNPICKED) for x in everywhere
    )
    if number is None or not is_plain or (source := read.sources[number]).taken is not None:
        raise OutOfReach
    places = range(len(source.items))
    terms.seen.update(Slot(source, place) for place in places)
    if source not in terms.inverses:
        terms.inverses[source] = Source(items := tuple(places), items)
    return terms.looked_up(
        Slot(terms.inverses[source], source.items.index(card)),
        tuple(positions.get(Undrawn(number, place), STUCK) for place in places),
    )


def in_one_view(root: Lifted, terms: Terms) -> Lifted:
    """Where a shuffle is read in both, the view is taken that tells fewer slots apart."""
    for source, inverse in terms.inverses.items():
        if {source, inverse} <= {slot.source for slot in _slots(root)}:
            views = _seen_as(root, inverse, source, terms), _seen_as(root, source, inverse, terms)
            root = min(views, key=lambda view: len(_slots(view)))
    return root


def by_places(root: Lifted, terms: Terms) -> Lifted:
    for source, inverse in terms.inverses.items():
        root = _seen_as(root, inverse, source, terms)
    return root


def _slots(root: Lifted) -> set[Slot]:
    return {
        x.slot for x in (below(root) if isinstance(root, Term) else ()) if isinstance(x, Lookup)
    }


def _seen_as(root: Lifted, old: Source, new: Source, terms: Terms) -> Lifted:
    """The same term, reading the `new` view wherever it read the `old`."""

    def is_old(term: Term) -> TypeGuard[Lookup]:
        return isinstance(term, Lookup) and term.slot.source is old

    def rule(term: Fold | Lookup, made: Memo[Term, Lifted]) -> Lifted | None:
        if isinstance(term, Lookup):
            return _alone(term, new, terms) if is_old(term) else None
        rows = [(x.slot.place, x.row.values) for x in term.operands if is_old(x)]
        if not (rows and term.is_sound):
            return None
        others = (made[x] for x in term.operands if not is_old(x))
        turned = _transposed(term.monoid, rows, new, terms)
        return terms.fold(term.monoid, [*turned, *others, term.rest])

    return rewritten(root, rule, terms)


def _transposed(
    monoid: Monoid, rows: Sequence[tuple[int, Sequence[Any]]], new: Source, terms: Terms
) -> Iterable[Lifted]:
    """Each row is what one slot gives for each item. This is what each item gives for each slot."""
    for item in range(len(new.items)):
        values = [monoid.unit] * len(new.items)
        for place, row in rows:
            values[place] = monoid.anyhow[values[place], row[item]]
        yield terms.looked_up(Slot(new, item), tuple(values))


def _alone(lookup: Lookup, new: Source, terms: Terms) -> Lifted:
    """It has its usual value, unless one of the few items that give another is in its slot."""
    ((usual, _),) = Counter(lookup.row.values).most_common(1)
    row = [_NOBODY if value == usual else (value,) for value in lookup.row.values]
    found = terms.fold(_THE_ONE, _transposed(_THE_ONE, [(lookup.slot.place, row)], new, terms))
    made = terms.choose(_or_else, terms.among([*row, _NOBODY], found), usual)
    return terms.typed(made, lookup.sort, lookup.is_sound)


def _or_else(found: Any, usual: Any) -> Any:
    return usual if found is _NOBODY else found[0]
