"""Moving a card that faces have picked out of a hand, such as its lowest, in a single world.

The move is made once for each place at which the card may lie. Wherever the results differ, the
table gets a card whose face is a term that chooses between them.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence, Set

from cardwright.cards.card import Card
from cardwright.lifted.evaluator import Evaluator
from cardwright.lifted.lists import DERIVED, Listed
from cardwright.lifted.terms import ALL, ANY, Lifted, OutOfReach, Term, equality, unshuffled
from cardwright.lifted.worlds import World
from cardwright.support.errors import ScriptError
from cardwright.table.legend import Undrawn
from cardwright.table.table import Table
from cardwright.table.values import FALSE, TRUE, At, Impossible, Named

_LARGEST_HAND = 8


def is_a_card(value: Lifted, read: Evaluator) -> bool:
    """Whether it is an unknown card, which its face alone will find."""
    is_mixed = isinstance(value, Term) and any(source.odds is None for source in read.sources)
    return is_mixed and isinstance(unshuffled(value), Card) and not read.terms.has_twins


def relocate(
    card: Term,
    move: Callable[[At, Table], object],
    world: World,
    read: Evaluator,
    awaited: Set[int],
) -> None:
    """Loops have still to take the cards with the `awaited` tags, so those must not be mixed up."""
    terms, meaning = read.terms, world.table.stage.legend.meaning
    places = _its_hand(card, read)
    tests = [
        terms.among((TRUE, FALSE), terms.choose(equality, card, read.single(x))) for x in places
    ]
    tables = [world.table.copy() for _ in places]
    try:
        for place, table in zip(places, tables, strict=True):
            move(place, table)
    except (Impossible, ScriptError):
        raise OutOfReach from None
    mixed: set[int] = set()
    for slot, piles in enumerate(zip(*(table.piles for table in tables), strict=True)):
        if len({tuple(meaning[x].facing for x in pile) for pile in piles}) > 1:
            raise OutOfReach
        rows = [*zip(*piles, strict=True)]
        mixed.update(meaning[x].tag or 0 for row in rows if len({*row}) > 1 for x in row)
        world.table.piles[slot] = "".join(_one_of(row, tests, read) for row in rows)
    if not mixed.isdisjoint({*awaited, *world.flipped}):
        raise OutOfReach
    world.table.values[:] = [_by_face(value, mixed, read) for value in world.table.values]
    world.is_sound = terms.fold(ALL, [world.is_sound, terms.fold(ANY, tests)])


def _its_hand(card: Term, read: Evaluator) -> Sequence[At]:
    """A guess from one run. If any other has the card elsewhere, the world is not sound."""
    for pile in read.table.stage.piles[: len(read.table.piles)]:
        places = read.table.cards_of(pile) if read.table.size(pile) <= _LARGEST_HAND else ()
        if unshuffled(card) in (unshuffled(read.single(place)) for place in places):
            return places
    raise OutOfReach


def _one_of(symbols: Sequence[str], tests: Sequence[Lifted], read: Evaluator) -> str:
    if len({*symbols}) == 1:
        return symbols[0]
    legend, terms = read.table.stage.legend, read.terms
    faces = [read.face_of(symbol) for symbol in symbols]
    face = faces[-1]
    for test, other in zip(tests[-2::-1], faces[-2::-1], strict=True):
        face = terms.when(test, other, face)
    terms.derived.append(face)
    derived = Undrawn(DERIVED, len(terms.derived) - 1)
    return legend.symbol[legend.meaning[symbols[-1]]._replace(face=derived)]


def _by_face(value: Lifted, tags: Set[int], read: Evaluator) -> Lifted:
    """Names can no longer follow the cards with those tags."""
    if isinstance(value, Named):
        return read.single(value) if value.tag in tags else value
    if not isinstance(value, tuple | Listed):
        return value
    before = value.entries if isinstance(value, Listed) else [(TRUE, x) for x in value]
    entries = [(there, _by_face(item, tags, read)) for there, item in before]
    if all(old is new for (_, old), (_, new) in zip(before, entries, strict=True)):
        return value
    listed = Listed(lambda: entries)
    listed.is_checked = getattr(value, "is_checked", False)
    return listed
