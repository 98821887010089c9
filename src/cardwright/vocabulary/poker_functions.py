"""Functions of a poker hand."""

from __future__ import annotations

from itertools import combinations, cycle
from operator import attrgetter
from typing import Any

from cardwright.cards import poker
from cardwright.cards.card import SUITS, Card
from cardwright.support.wording import joined
from cardwright.table.coercions import (
    as_face,
    as_list,
)
from cardwright.table.table import NO_TABLE, Table
from cardwright.table.values import (
    FALSE,
    TERMS,
    TRUE,
    Impossible,
    Value,
)
from cardwright.vocabulary.algebra import Algebra
from cardwright.vocabulary.card_functions import lacking
from cardwright.vocabulary.functions import Gives, PastSummary, Ranking, Reads, Summary, function

_KINDS = tuple(TERMS[kind] for kind in poker.HANDS)
_BY_PAIRS = {
    1: "pair", 2: "two pair", 3: "three of a kind", 4: "full house",
    6: "four of a kind",
}  # fmt: skip
_BAND = 2**17  # more than any five cards can score in one band


def _score(algebra: Algebra, hand: Any) -> tuple[Any, Any]:
    """The place of its kind in HANDS, and a number that is greater for a better hand."""
    cards = algebra.each_of(hand)
    algebra.need(5 <= len(cards) <= 7)
    twins = sum(algebra.when(algebra.equal(a, b), 1, 0) for a, b in combinations(cards[:7], 2))
    algebra.limit(twins == 0, "a poker hand that may have one card twice")
    faces = [(algebra.attribute("value", x), algebra.attribute("suit", x)) for x in cards[:7]]
    kind = score = 0
    for five in combinations(faces, 5):
        its_kind, its_score = _score_of_five(algebra, *zip(*five, strict=True))
        is_better = its_score > score
        kind, score = (algebra.when(is_better, *x) for x in ((its_kind, kind), (its_score, score)))
    return kind, score


def _score_of_five(algebra: Algebra, values: Any, suits: Any) -> tuple[Any, Any]:
    """Each card scores a bit for its value, in a band for its number of copies."""
    when, place = algebra.when, poker.HANDS.index

    def count(tests: Any) -> Any:
        return sum(when(test, 1, 0) for test in tests)

    bits = algebra.row((2**13, *(2**n for n in range(1, 13))))
    ties = kind = 0
    for value in values:
        bit, copies = bits.at(value), count(value == other for other in values)
        ties += sum(when(copies == n + 1, bit * _BAND**n, 0) for n in range(4))
    pairs = count(a == b for a, b in combinations(values, 2))
    for number, name in _BY_PAIRS.items():
        kind = when(pairs == number, place(name), kind)
    ties = when(ties == 2**13 + 0b11110, 0b11111, ties)  # the ace counts low
    runs = count(ties == 0b11111 << low for low in range(10))
    flushes = when(count(algebra.equal(suits[0], suit) for suit in suits[1:]) == 4, 1, 0)
    made = {"straight": runs > 0, "flush": flushes > 0, "straight flush": runs + flushes > 1}
    for name, holds in made.items():
        kind = when(holds, when(kind > place(name), kind, place(name)), kind)
    return kind, kind * _BAND**5 + ties


def _strength(table: Table, hand: Value) -> tuple[int, list[int]]:
    if not 5 <= len(cards := as_list(table, hand)) <= 7:
        raise Impossible(f"a poker hand has five to seven cards, and this one has {len(cards)}")
    faces = [_playing(card, table) for card in cards]
    return poker.best(tuple(sorted(faces, key=attrgetter("value", "suit"))))


def _playing(card: Value, table: Table = NO_TABLE) -> Card:
    if (face := as_face(table, card)).suit is None:
        raise lacking(face, "place in a poker hand")
    return face


# The kind of five cards depends only on their values, and on their suit if they have just one.
_Held = tuple[tuple[int, ...], str | None]


def _held_together(one: _Held, other: _Held) -> _Held:
    values = _sorted_together(one[0], other[0])
    return (
        (values, one[1] if one[1] == other[1] else None) if len(values) <= 5 else ((1,) * 6, None)
    )


def _kind_of(held: _Held) -> Value:
    values, suit = held
    if len(values) > 5:
        raise PastSummary
    hand = tuple(Card(value, suit or SUITS[n > 0]) for n, value in enumerate(values))
    return poker_hand(NO_TABLE, hand)


def _by_values(values: tuple[int, ...]) -> Any:
    """As if there were no flush."""
    kind, ties = _strength(NO_TABLE, tuple(map(Card, values, cycle(SUITS))))
    return kind, *ties


def _in_suit(suit: str) -> Summary:
    def as_a_flush(values: tuple[int, ...]) -> Any:
        kind, ties = poker.best(tuple(Card(x, suit) for x in values)) if values[4:] else (0, [])
        return kind, *ties

    def of(card: Value) -> tuple[int | None, ...]:
        return (face.value,) if (face := _playing(card)).suit == suit else ()

    return Summary(of, _sorted_together, as_a_flush)


def _sorted_together(one: tuple[int, ...], other: tuple[int, ...]) -> tuple[int, ...]:
    return tuple(sorted(one + other))


_STRENGTHS = (
    Summary(lambda face: (_playing(face).value,), _sorted_together, _by_values),
    *map(_in_suit, SUITS),
)


@function(
    "poker(HAND)",
    rule=lambda algebra, hand: algebra.row(_KINDS).at(_score(algebra, hand)[0] + 1),
    phrase="the poker hand made by {0}",
    help="of the best five of up to seven cards: "
    + joined([f'"{kind}"' for kind in poker.HANDS], "or"),
    example=("poker(p + [3D, KS])", '"two pair"'),
    summary=Summary(lambda face: ((_playing(face).value,), face.suit), _held_together, _kind_of),
    ranking=Ranking(_STRENGTHS, lambda table, strength: _KINDS[strength[0]], past=5),
    reads=(Reads.HAND,),
    gives=Gives.PLAIN,
)
def poker_hand(table: Table, hand: Value) -> Value:
    return TERMS[poker.HANDS[_strength(table, hand)[0]]]


@function(
    "beats(HAND, HAND)",
    rule=lambda algebra, a, b: algebra.truth(_score(algebra, a)[1] > _score(algebra, b)[1]),
    phrase="{0} is [not ]a better poker hand than {1}",
    help="whether the first wins at poker; suits break no tie",
    example=("beats(p + [3D, 4S], p + [3H, 2S])", "true"),
    ranking=Ranking(_STRENGTHS, lambda table, one, other: TRUE if one > other else FALSE),
    reads=(Reads.HAND,),
    gives=Gives.PLAIN,
)
def beats(table: Table, hand: Value, other: Value) -> Value:
    return TRUE if _strength(table, hand) > _strength(table, other) else FALSE
