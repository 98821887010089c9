"""Cards dealt into a number of piles that is not known, until they are gathered again.

Each card is in some pile, at some depth. Products of unknowns are hard for the solver, so every
division is handed the few comparisons that will settle it.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple, cast

from cardwright.core import syntax as s
from cardwright.language.names import free_names
from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    Whole,
    all_of,
    between,
    either,
    is_zero,
    key,
    same,
    slot_of,
    tidy,
)
from cardwright.symbolic.evaluator import Reader
from cardwright.symbolic.results import Declined
from cardwright.symbolic.symbolic_table import Layout
from cardwright.symbolic.symbolic_values import Family
from cardwright.table.table import Table
from cardwright.table.values import TRUE, Pile
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.places import Place, when
from cardwright.vocabulary.traffic import Flips, Reorders

_UNFOLLOWED = "this use of piles whose number is not known"


def _divided(family: Family, layout: Layout, number: Number) -> tuple[Number, Number]:
    for hint in family.hints:
        if is_zero(tidy(number - hint * family.count)):
            return hint, 0
    ledger = layout.ledger
    times, rest = ledger.number("quotient"), ledger.number("remainder")
    facts = [number == times * family.count + rest, between(0, rest, family.count - 1)]
    for hint in 0, *family.hints:
        for near in hint, hint + 1:
            facts.append(same(times >= near, number >= tidy(near * family.count)))
    ledger.note(all_of(*facts), family.count > 0)
    return times, rest


class _OnePile(NamedTuple):
    """Stands in for the table, to a move that is made in one pile."""

    height: Number

    def size(self, pile: Pile) -> Number:
        return self.height


class Spread:
    """Holds the deal. A card's place has the number of its pile, from 0, in place of a slot."""

    def __init__(self, family: Family, reader: Reader, move: s.Move) -> None:
        declared, self.family, self.before = MOVES[move.form], family, reader.layout
        given = declared.operands(move)
        targets = cast("s.Listing", move.operands[list(declared.kinds).index("targets")])
        if not declared.form.startswith("deal all") or targets.entries[1:]:
            raise Declined(_UNFOLLOWED)
        if not isinstance(source := reader.value(given["source"][0]), Pile):
            raise Declined(_UNFOLLOWED)
        facings = [targets.entries[0].face_up, *(reader.value(x) is TRUE for x in given["facing"])]
        facing = next((int(up) for up in facings if up is not None), None)
        self.source, self.size = source, self.before.size(source)
        self.before.ledger.need(family.count > 0)
        self.height, self.longer = _divided(family, self.before, self.size)
        family.hints.append(self.height)
        known: dict[object, tuple[Number, Place]] = {}

        def place(card: Number) -> Place:
            if key(card) not in known:
                was = self.before.place(card)
                turn, pile = _divided(family, self.before, was.position - 1)
                face_up = was.face_up if facing is None else facing
                known[key(card)] = card, Place(pile, self._height(pile) - turn, face_up)
            return known[key(card)][1]

        self._place: Callable[[Number], Place] = place

    def _height(self, pile: Number) -> Number:
        return (
            self.height if is_zero(self.longer) else self.height + either(pile < self.longer, 1, 0)
        )

    def _holds(self, card: Number) -> Test:
        return slot_of(self.before.place(card).pile) == self.source.slot

    def played(self, line: s.Statement, reader: Reader) -> Layout | None:
        """The table, if this line gathers the piles."""
        match line:
            case s.Loop(str(name), s.Name(text), _, body) if reader.names.get(text) is self.family:
                for inner in (x for x in body if not isinstance(x, s.Remark | s.Say)):
                    self._in_each(name, inner, reader)
            case s.Move(form) if MOVES[form].verb == "gather":
                return self._gathered(line, reader)
            case s.Observe(s.Call("pile_of")):
                self._pile(line.value, reader)
            case _ if not isinstance(line, s.Remark | s.Say):
                raise Declined(_UNFOLLOWED)
        return None

    def _in_each(self, name: str, move: s.Statement, reader: Reader) -> None:
        each, the_pile = self.source, [s.Name(name, span=move.span)]
        if not isinstance(move, s.Move) or s.expressions(move) != the_pile:
            raise Declined(_UNFOLLOWED)
        declared, before = MOVES[move.form], self._place
        if declared.freedom or not isinstance(declared.traffic, Reorders | Flips):
            raise Declined(_UNFOLLOWED)
        for height in self.height, self.height + either(self.longer > 0, 1, 0):
            reader.ledger.need(all_of(*declared.fits(cast("Table", _OnePile(height)), each)))

        def place(card: Number) -> Place:
            was = before(card)
            table = cast("Table", _OnePile(self._height(was.pile)))
            return declared.sends(table, was._replace(pile=each), each)._replace(pile=was.pile)

        self._place = place

    def _pile(self, node: s.Expression, reader: Reader) -> Number:
        ledger = reader.ledger
        match node:
            case s.Call("pile_of", (s.Name() as card,)):
                number = reader.on_table(reader.value(card)).number
                ledger.limit(self._holds(number), "a card that may not be in those piles")
                return self._place(number).pile
            case s.Index(s.Name(text), position) if reader.names.get(text) is self.family:
                return self._among_them(position, reader)
        raise Declined(_UNFOLLOWED)

    def _among_them(self, node: s.Expression, reader: Reader) -> Number:
        if not all(isinstance(reader.value(x), int | Whole) for x in free_names(node)):
            raise Declined(_UNFOLLOWED)
        reader.ledger.need(
            between(1, number := reader.number(reader.value(node)), self.family.count)
        )
        return tidy(number - 1)

    def _gathered(self, move: s.Move, reader: Reader) -> Layout:
        given, count, inside = MOVES[move.form].operands(move), self.family.count, self._place
        (piles, *others), target = given["piles"], reader.value(given["target"][0])
        is_reversed = isinstance(piles, s.Call) and piles.function == "reversed"
        if (
            others
            or reader.value(s.expressions(piles)[0] if is_reversed else piles) is not self.family
        ):
            raise Declined(_UNFOLLOWED)
        if not isinstance(target, Pile):
            raise Declined(_UNFOLLOWED)

        def rank(pile: Number) -> Number:
            return count - 1 - pile if is_reversed else pile

        moved = self._pile(given["moved"][0], reader) if given["moved"] else None
        at = self._among_them(given["place"][0], reader) if given["moved"] else 0
        self.family.hints.extend([at] * (moved is not None))

        def above(pile: Number) -> Number:
            """The cards in the piles that lie over this one: so many each, and the long ones."""
            over = rank(pile)
            longs = self._longer_before(over, is_reversed)
            if moved is None:
                return over * self.height + longs
            is_long = either(moved < self.longer, 1, 0)
            among_rest = either(over > rank(moved), over - 1, over)
            was_over, is_over = either(over > rank(moved), 1, 0), either(among_rest >= at, 1, 0)
            others = (
                (among_rest + is_over) * self.height
                + longs
                + either(moved < self.longer, is_over - was_over, 0)
            )
            own = self._longer_before(either(at > over, at + 1, at), is_reversed) - either(
                at > over, is_long, 0
            )
            return either(pile == moved, at * self.height + own, others)

        below = 0 if target is self.source else self.before.size(target)

        def place(card: Number) -> Place:
            was, now = self.before.place(card), inside(card)
            sunk = when(slot_of(was.pile) == target.slot, was.down(self.size), was)
            return when(
                self._holds(card), Place(target, above(now.pile) + now.position, now.face_up), sunk
            )

        return self.before.then({self.source: 0, target: self.size + below}, place)

    def _longer_before(self, rank: Number, is_reversed: bool) -> Number:
        """How many of the first so many piles to be picked up have a card more."""
        if is_zero(self.longer):
            return 0
        if is_reversed:
            short = self.family.count - self.longer
            return either(rank > short, rank - short, 0)
        return either(rank < self.longer, rank, self.longer)
