"""`all`, `any`, `distinct`, `count` and `same`, over lists of any length."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    all_of,
    between,
    either,
    implies,
    no,
)
from cardwright.symbolic.cardinalities import by_origin, piles_in
from cardwright.symbolic.census import Kind
from cardwright.symbolic.face_table import Pack
from cardwright.symbolic.ledger import Ledger
from cardwright.symbolic.queries import Cards
from cardwright.symbolic.results import Declined
from cardwright.symbolic.symbolic_table import Layout, Numbered
from cardwright.symbolic.symbolic_values import Row, test_of, truth_of

# For an item: whether the `if` lets it through, and what is made of it.
Result = Callable[..., tuple[Test, Any]]

SHORT = 6  # a list up to this long is written out


class Tallies:
    def __init__(self, ledger: Ledger, pack: Pack) -> None:
        self.ledger, self.pack = ledger, pack
        self.kinds: list[Kind] = []
        self.by_census = False  # whether a loop has kept count of the cards in each pile
        self.history: list[Kind] = []  # what earlier moves have set apart, which may help
        self.is_closed = False  # to new counts
        self._layouts: list[Layout] = []

    def tally(
        self,
        name: str,
        row: Row,
        result: Result,
        cards: Cards,
        equal: Callable[[Any, Any], Test],
        hoped: bool | None,
    ) -> Any:
        def passes(position: Number, wanted: bool) -> Test:
            is_taken, value = result(row.at(position), hoped if hoped is wanted else None)
            return implies(is_taken, test_of(value) if wanted else no(test_of(value)))

        def is_new(later: Number) -> Test:
            is_taken, value = result(row.at(later))

            def differs(earlier: Number) -> Test:
                was_taken, other = result(row.at(earlier))
                return no(all_of(is_taken, was_taken, equal(value, other)))

            return self.every(later - 1, differs, hoped, stops=True)

        if name == "all":
            return truth_of(self.every(row.length, lambda i: passes(i, True), hoped, stops=True))
        if name == "any":
            none_hoped = None if hoped is None else not hoped
            none = self.every(row.length, lambda i: passes(i, False), none_hoped, stops=True)
            return truth_of(no(none))
        if name == "distinct":
            return truth_of(self.every(row.length, is_new, hoped, stops=True))
        if _is_short(row.longest):
            parts = [self._within(row, position, result) for position in _positions(row)]
            if name == "sum":
                return sum(
                    either(is_taken, self._number(cards, is_taken, x), 0) for is_taken, x in parts
                )
            return sum(either(all_of(is_taken, test_of(x)), 1, 0) for is_taken, x in parts)
        if name == "sum" or not row.holds:
            raise Declined(f"{name}(…) over a long list")
        return self._count(row, result, cards.layout)

    def same(self, xs: Row, ys: Row, cards: Cards, hoped: bool | None) -> Test:
        """Long lists are compared only if one has no repeats, and can say what it holds."""
        alike, fits = cards.look_alike, xs.length == ys.length
        if _is_short(xs.longest) and _is_short(ys.longest):

            def copies(item: Any, row: Row) -> Number:
                tests = (all_of(i <= row.length, alike(item, row.at(i))) for i in _positions(row))
                return sum(either(test, 1, 0) for test in tests)

            pairs = ((i <= xs.length, xs.at(i)) for i in _positions(xs))
            tests = (implies(is_in, copies(x, xs) == copies(x, ys)) for is_in, x in pairs)
            return all_of(fits, *tests)
        for whole, row in (xs, ys), (ys, xs):
            if (is_held := cards.held_once(whole, row.at(1))) is not None:
                break
        else:
            raise Declined("`same` of long lists that may have repeats")

        def is_new(later: Number) -> Test:
            item = row.at(later)
            differs = self.every(later - 1, lambda i: no(alike(item, row.at(i))), hoped, stops=True)
            return all_of(is_held(item), differs)

        return all_of(fits, self.every(row.length, is_new, hoped, stops=True))

    def _within(self, row: Row, position: int, result: Result) -> tuple[Test, Any]:
        with self.ledger.only_if(is_inside := position <= row.length):
            is_taken, value = result(row.at(position))
        return all_of(is_inside, is_taken), value

    def every(
        self, length: Number, holds: Callable[[Number], Test], hoped: bool | None, stops: bool
    ) -> Test:
        """If it is false, one witness shows it. That it is true can only be supposed.

        Unless a real run `stops` at the first that is false, trouble with a later one counts too.
        """
        ledger, so_far = self.ledger, True
        if _is_short(length):
            for position in range(1, length + 1):
                with ledger.only_if(so_far if stops else True):
                    so_far = all_of(so_far, holds(position))
            return so_far
        position = ledger.number("position")
        if hoped:
            ledger.extremes.append([position == 2, position == length])
        else:
            ledger.doubt()
        with ledger.only_if(is_inside := between(1, position, length)):
            test = holds(position)
        return implies(is_inside, test)

    def _number(self, cards: Cards, is_taken: Test, value: Any) -> Number:
        with self.ledger.only_if(is_taken):
            return cards.number(value)

    def _count(self, row: Row, result: Result, layout: Layout) -> Number:
        ledger, is_in_pile, reached = self.ledger, row.holds, self.ledger.reached
        assert is_in_pile
        if self.is_closed:
            raise Declined("a count inside a count")

        def is_counted(card: Number) -> Test:
            with ledger.only_if(is_there := is_in_pile(card)):
                is_taken, value = result(Numbered(card))
            return all_of(is_there, is_taken, test_of(value))

        def again(card: Number) -> Test:
            now, ledger.reached = ledger.reached, reached  # what it notes holds only there
            with ledger.quietly():
                test = is_counted(card)
            ledger.reached = now
            return test

        ledger.doubt()
        is_counted(ledger.number("card"))  # for any card that makes trouble
        if layout not in self._layouts:
            self._layouts.append(layout)
            self.kinds += piles_in(layout) + (by_origin(layout) if self.by_census else [])
        self.kinds.append(Kind(again, ledger.number("count"), ledger.reached))
        return self.kinds[-1].size


def _positions(row: Row) -> range:
    return range(1, (row.longest or 0) + 1)


def _is_short(length: Number) -> bool:
    return isinstance(length, int) and length <= SHORT
