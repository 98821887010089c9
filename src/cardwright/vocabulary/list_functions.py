"""Functions of lists and numbers. A pile serves as the list of its cards."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial, reduce
from itertools import pairwise, product
from operator import add
from typing import Any, TypeVar

from cardwright.cards.card import SUITS, Card, Labelled
from cardwright.support.wording import digits
from cardwright.table.coercions import (
    as_count,
    as_list,
    as_number,
    as_truth,
    checked_length,
    checked_list,
    snapshot,
    wrong_kind,
)
from cardwright.table.operators import equal, equal_faces, tidy_number
from cardwright.table.table import NO_TABLE, Table
from cardwright.table.values import FALSE, TRUE, At, Impossible, Named, Number, Pile, Value
from cardwright.vocabulary.algebra import Algebra
from cardwright.vocabulary.functions import Gives, Reads, Summary, function

T = TypeVar("T")

JOINED, WHICH = "several fors", "which pile"

_MOST_DIGITS = 6  # in a theorem
_LISTS = (tuple, Pile)
_TALLY = {"reads": (Reads.FACES,), "tally": True}


def _truth(item: Value) -> Value:
    return TRUE if as_truth(item) else FALSE


def _number(item: Value) -> Value:
    return as_number(NO_TABLE, item)


@function(
    "size(PILE)",
    rule=lambda algebra, items: algebra.row(items).length,
    phrase="the number of cards in {0}",
    help="the number of cards, or of items in a list",
    example=("size(p)", "3"),
    reads=(Reads.SIZE,),
    gives=Gives.WHOLE,
)
def size(table: Table, source: Value) -> Value:
    return table.size(source) if isinstance(source, Pile) else len(as_list(table, source))


def _declare_end(name: str, index: int, reads: Reads, card: str) -> None:
    about = f"the {name} card, or the {'last' if index else 'first'} item of a list"

    def rule(algebra: Algebra, items: Any) -> Any:
        algebra.need((row := algebra.row(items)).length > 0)
        return row.at(row.length if index else 1)

    @function(
        f"{name}(PILE)",
        rule=rule,
        help=about,
        example=(f"{name}(p)", card),
        reads=(reads,),
        gives=Gives.ITEM,
    )
    def end(table: Table, source: Value) -> Value:
        if items := as_list(table, source):
            return items[index]
        empty = source.name if isinstance(source, Pile) else "the list"
        raise Impossible(f"{empty} is empty, so it has no {name}")


_declare_end("top", 0, Reads.TOP, "KD")
_declare_end("bottom", -1, Reads.BOTTOM, "AC")


@function(
    "copy(PILE)",
    rule=lambda algebra, items: algebra.row(items),
    phrase="the cards of {0} in their order",
    help="the list of its cards as they lie now",
    example=("copy(p)", "[KD, 3S, AC]"),
    reads=(Reads.PASSED,),
    gives=Gives.ITEMS,
)
def copy(table: Table, source: Value) -> Value:
    return as_list(table, source)


def _backwards(algebra: Algebra, items: Any) -> Any:
    row = algebra.row(items)
    return algebra.listed(row.length, lambda i: row.at(row.length + 1 - i), like=row)


@function(
    "reversed(LIST)",
    rule=_backwards,
    phrase="{0} in reverse order",
    help="the same items, last first",
    example=("reversed(p)", "[AC, 3S, KD]"),
    reads=(Reads.PASSED,),
    gives=Gives.ITEMS,
)
def backwards(table: Table, source: Value) -> Value:
    return as_list(table, source)[::-1]


def _sorted_pile(algebra: Algebra, pile: Any) -> Any:
    return algebra.in_order(pile, partial(in_order, NO_TABLE))


@function(
    "sorted(LIST)",
    rule=_sorted_pile,
    phrase="{0} in sorted order",
    help="numbers ascending, then cards as in `standard`, then jokers, then named cards",
    example=("sorted(p)", "[AC, 3S, KD]"),
    reads=(Reads.SORTED,),
    gives=Gives.ITEMS,
)
def in_order(table: Table, source: Value) -> Value:
    def rank(item: Value) -> tuple[int, Any]:
        face = table.face(item) if isinstance(item, At | Named) else item
        if isinstance(face, Labelled):
            return len(SUITS) + 2, face.label
        if isinstance(face, Card) and face.number is None:
            return 1 + (SUITS.index(face.suit) if face.suit else len(SUITS)), face.value or 0
        if not isinstance(face, Card | Number):
            raise wrong_kind("a number or a card", face)
        return 0, as_number(table, face)

    return tuple(sorted(as_list(table, source), key=rank))


@function(
    "rising(LIST)",
    rule=None,
    phrase="the number of rising sequences in {0}",
    help="the number of rising sequences, for cards with different numbers",
    example=("rising([1, 4, 2, 5, 3])", "2"),
    reads=(Reads.FACES,),
    gives=Gives.WHOLE,
)
def rising(table: Table, source: Value) -> Value:
    numbers = [as_number(table, item) for item in as_list(table, source)]
    if len(set(numbers)) < len(numbers):
        raise Impossible("a number comes twice, so there are no rising sequences to count")
    places = sorted(range(len(numbers)), key=numbers.__getitem__)
    return sum(later < earlier for earlier, later in pairwise([len(numbers), *places]))


@function(f"{JOINED}(LIST)", rule=None, reads=(Reads.PASSED,), gives=Gives.JOINED)
def joined_lists(table: Table, lists: Value) -> Value:
    return checked_list(
        tuple([x for inner in as_list(table, lists) for x in as_list(table, inner)])
    )


@function(
    "all(LIST)",
    rule=lambda algebra, items: algebra.tally("all", items),
    phrase="[not ]all of these are true: {0}",
    help="whether every item is true",
    example=("all(value(c) > 2 for c in p)", "false"),
    final=FALSE,
    summary=Summary(_truth, lambda a, b: b if a is TRUE else a),
    gives=Gives.PLAIN,
    **_TALLY,
)
def every(table: Table, items: Iterable[Value]) -> Value:
    return TRUE if all(map(as_truth, items)) else FALSE


@function(
    "any(LIST)",
    rule=lambda algebra, items: algebra.tally("any", items),
    phrase="at least one of {0} is true",
    help="whether some item is true",
    example=("any(value(c) > 2 for c in p)", "true"),
    final=TRUE,
    summary=Summary(_truth, lambda a, b: b if a is FALSE else a),
    gives=Gives.PLAIN,
    **_TALLY,
)
def some(table: Table, items: Iterable[Value]) -> Value:
    return TRUE if any(map(as_truth, items)) else FALSE


@function(
    "count(LIST)",
    rule=lambda algebra, items: algebra.tally("count", items),
    phrase="the number of true ones among {0}",
    help="how many items are true",
    example=("count(color(c) is black for c in p)", "2"),
    summary=Summary(lambda item: int(as_truth(item)), add),
    gives=Gives.WHOLE,
    **_TALLY,
)
def count(table: Table, items: Iterable[Value]) -> Value:
    return sum(map(as_truth, items))


@function(
    "sum(LIST)",
    rule=lambda algebra, items: algebra.tally("sum", items),
    phrase="the total of {0}",
    help="the total",
    example=("sum(value(c) for c in p)", "17"),
    summary=Summary(_number, lambda a, b: tidy_number(a + b)),
    gives=Gives.NUMBER,
    **_TALLY,
)
def total(table: Table, items: Iterable[Value]) -> Value:
    number: Number = 0
    for item in items:
        number = tidy_number(number + as_number(table, item))
    return number


@function(
    "distinct(LIST)",
    rule=lambda algebra, items: algebra.tally("distinct", items),
    phrase="{0} are [not ]all different",
    help="whether no two items are alike",
    example=("distinct(suit(c) for c in p)", "true"),
    final=FALSE,
    gives=Gives.PLAIN,
    **_TALLY,
)
def distinct(table: Table, items: Iterable[Value]) -> Value:
    seen: set[Value] = set()
    first: Value | None = None
    for item in items:
        item = table.face(item) if isinstance(item, (At, Named)) else item
        first = item if first is None else first
        if not (isinstance(first, _LISTS) and isinstance(item, _LISTS)):
            equal_faces(first, item)  # refuses unlike kinds
        if (noted := snapshot(table, item)) in seen:
            return FALSE
        seen.add(noted)
    return TRUE


def _declare_extreme(pick: Callable[[list[Number]], Number], word: str, shows: str) -> None:
    name = pick.__name__
    about, example = f"the {word} of a list, or of several values", (f"{name}(4, 2, 7)", shows)

    def rule(algebra: Algebra, *values: Any) -> Any:
        def better(a: Any, b: Any) -> Any:
            return algebra.when(a <= b if pick is min else a >= b, a, b)

        return reduce(better, map(algebra.number, values))

    @function(
        f"{name}(LIST[, …])",
        rule=rule,
        help=about,
        example=example,
        by_faces=True,
        summary=Summary(_number, lambda a, b: pick([a, b])),
        gives=Gives.NUMBER,
        **_TALLY,
    )
    def extreme(table: Table, items: Iterable[Value]) -> Value:
        if numbers := [as_number(table, item) for item in items]:
            return pick(numbers)
        raise Impossible(f"an empty list has no {name}")


_declare_extreme(min, "least", "2")
_declare_extreme(max, "greatest", "7")


@function(
    "abs(NUMBER)",
    rule=lambda algebra, x: algebra.when((n := algebra.number(x)) < 0, -n, n),
    phrase="the size of {0}, ignoring its sign",
    help="the number without its sign",
    example=("abs(2 - 5)", "3"),
    reads=(Reads.FACES,),
    gives=Gives.NUMBER,
    by_faces=True,
)
def absolute(table: Table, number: Value) -> Value:
    signed = as_number(table, number)
    return -signed if signed < 0 else signed


def _few_digits(algebra: Algebra, number: Any) -> Any:
    algebra.need((whole := algebra.number(number)) >= 0)
    algebra.limit(whole < 10**_MOST_DIGITS, f"a number of more than {_MOST_DIGITS} digits")
    powers = [10**place for place in range(_MOST_DIGITS)]
    length = 1 + sum(algebra.when(whole >= power, 1, 0) for power in powers[1:])
    return _backwards(algebra, algebra.first_of(length, tuple(whole // n % 10 for n in powers)))


@function(
    "digits(NUMBER)",
    rule=_few_digits,
    phrase="the digits of {0}",
    help="a list, the highest first",
    example=("digits(1089)", "[1, 0, 8, 9]"),
    reads=(Reads.FACES,),
    gives=Gives.WHOLES,
    by_faces=True,
)
def digits_of(table: Table, number: Value) -> Value:
    return tuple(map(int, digits(as_count(table, number))))


@function(
    "same(LIST, LIST)",
    rule=lambda algebra, one, other: algebra.truth(algebra.same(one, other)),
    phrase="{0} are [not ]{1}, in some order",
    help="whether they hold the same items, in any order",
    example=("same(p, [AC, KD, 3S])", "true"),
    reads=(Reads.HAND,),
    gives=Gives.PLAIN,
)
def same(table: Table, *lists: Value) -> Value:
    if _are_the_very_cards(table, *(as_list(table, x) for x in lists)):
        return TRUE
    one, other = ([snapshot(table, item) for item in as_list(table, x)] for x in lists)
    kinds = ({type(item) for item in items} for items in (one, other))
    if one and other and set.isdisjoint(*kinds):
        equal(table, *(as_list(table, x)[0] for x in lists))  # refuses unlike kinds
    return TRUE if Counter(one) == Counter(other) else FALSE


def _are_the_very_cards(table: Table, *lists: Sequence[Value]) -> bool:
    """If so, no face need be looked at."""
    cards = [[x for x in items if isinstance(x, At | Named)] for items in lists]
    if len({*map(len, (*lists, *cards))}) > 1:
        return False
    one, other = (Counter(map(table.where, some)) for some in cards)
    return one == other


@function(f"{WHICH}(PILE)", rule=None, reads=(Reads.SIZE,), gives=Gives.PLAIN)
def which(table: Table, piles: Value) -> Value:
    """Piles by their names, and not by their cards."""
    if isinstance(piles, tuple):
        return ", ".join(str(which(table, pile)) for pile in piles)
    return piles.name if isinstance(piles, Pile) else ""


def each_sequence(items: Sequence[T], longest: int) -> Iterator[tuple[T, ...]]:
    lengths = range(longest + 1 if items else 1)
    return (sequence for n in lengths for sequence in product(items, repeat=n))


def each_pattern(longest: int) -> Iterator[str]:
    return ("".join(word) for word in each_sequence("DU", longest) if "D" in word)


@function(
    "sequences(LIST, LENGTH)",
    rule=None,
    phrase="the lists of up to {1} of {0}",
    help="the lists of up to that many of its items; shorter first, then in its order",
    example=("sequences([1, 2], 1)", "[[], [1], [2]]"),
    reads=(Reads.PASSED, Reads.FACES),
    gives=Gives.LISTS,
)
def sequences(table: Table, source: Value, length: Value) -> Value:
    items, longest = as_list(table, source), as_count(table, length)
    total = 0
    for n in range(longest + 1 if items else 1):
        total += (n + 1) * len(items) ** n
        checked_length(total)
    return tuple(each_sequence(items, longest))


@function(
    "patterns(LENGTH)",
    rule=None,
    phrase="the dealing patterns of up to {0} letters",
    help="the words of up to that many Us and Ds that have a D; shorter first, then alphabetical",
    example=("patterns(2)", '["D", "DD", "DU", "UD"]'),
    reads=(Reads.FACES,),
    gives=Gives.PLAINS,
)
def patterns(table: Table, length: Value) -> Value:
    longest = as_count(table, length)
    checked_length(2 ** min(longest + 1, 64))
    return tuple(each_pattern(longest))
