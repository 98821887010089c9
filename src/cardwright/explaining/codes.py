"""Mind reading: what the performer sees is a code for the answer."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile
from math import prod
from typing import NamedTuple, cast

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.explaining.decoding import Rule, ring_of, rules
from cardwright.explaining.sample_runs import changes
from cardwright.explaining.signals import Signal, orders_of, signal
from cardwright.language.script import Script
from cardwright.prover import Crib
from cardwright.support.budget import budget
from cardwright.table.values import Plain

_FEW_ROWS, _FEW_CHANGES = 24, 6


class Digit(NamedTuple):
    """A sight that tells the remainder by `base` of the answer's number, counted in `unit`s."""

    unit: int
    base: int


class Digits(NamedTuple):
    """The answers are numbered from `first`: by their own numbers, or by place in the stack."""

    digits: Sequence[Digit]
    first: int
    by_place: bool


@dataclass(frozen=True)
class Code:
    """`left` is the most answers that can still fit, before any sight and after each."""

    secret: s.Expression
    sights: Sequence[s.Expression | None]
    places: Sequence[int]  # of the sights among all that is seen, from 0
    rows: Sequence[tuple[tuple[Plain, ...], Plain]]
    left: Sequence[int]
    digits: Digits | None
    rules: Sequence[Rule]
    ring: Sequence[Card]  # whose places the rules go by
    orders: tuple[int, int] | None
    signal: Signal | None
    modulus: int  # if only numbers are seen, and the remainder of their total by this is enough
    runs: int  # if a pile is seen that is that many runs of the stack, but for the answer
    tens: int | None  # if one number's last digit tells the suit, its tens less the value
    is_left_out: bool  # whether the answer is the one of a set that the last sight lacks
    coins: Sequence[int]  # if it is a total, which taking the largest of these that fits undoes
    workings: Mapping[Plain, Sequence[int]]  # if one number is seen: how it comes to each value

    @property
    def goes_by_places(self) -> bool:
        clues = (x for rule in self.rules for x in (rule.part, *rule.formula.letters))
        return any(getattr(clue, "by", "") == "place" for clue in clues)


def coded(script: Script, crib: Crib, stacks: Iterable[Sequence[Card]]) -> Code:
    claim = next(p for p in script.parts if isinstance(p, s.Claim) and script.line(p) == crib.line)
    assert isinstance(claim.test, s.Call)
    observed = {script.text(p.value): p.value for p in script.parts if isinstance(p, s.Observe)}
    headings = crib.headings[:-1]
    sights = [observed.get(h) if headings.count(h) == 1 else None for h in headings]
    left = []
    for count in range(max((len(seen) for seen, _ in crib.rows), default=0) + 1):
        budget.check(len(crib.rows))
        fitting = Counter(
            seen for seen, _ in {(seen[:count], answer) for seen, answer in crib.rows}
        )
        left.append(max(fitting.values(), default=0))
    ring, modulus = ring_of(max(stacks, key=len, default=())), _modulus(crib)
    runs = _runs(crib, stacks)
    return Code(
        claim.test.arguments[0],
        sights,
        crib.places,
        crib.rows,
        left,
        _digits(crib, stacks),
        [] if runs else rules(crib.rows, ring, modulus),
        ring,
        orders := orders_of(crib.rows),
        orders and signal(crib.rows),
        modulus,
        runs,
        _tens(crib),
        _is_left_out(crib),
        _coins(crib),
        _workings(script, crib, sights),
    )


def _workings(
    script: Script, crib: Crib, sights: Sequence[s.Expression | None]
) -> Mapping[Plain, Sequence[int]]:
    """From where the runs part, if each then changes it just a few times."""
    if sights[1:] or not any(sights) or crib.rows[_FEW_ROWS:]:
        return {}
    found = changes(script, next(filter(None, sights)))
    if {(x,) for x in found} != {seen for seen, _ in crib.rows}:
        return {}
    shared = len([*takewhile(lambda some: len({*some}) == 1, zip(*found.values(), strict=False))])
    start = max(0, shared - 1)
    workings: dict[Plain, list[int]] = {seen: values[start:] for seen, values in found.items()}
    return workings if 2 < max(map(len, workings.values())) <= _FEW_CHANGES else {}


def total(numbers: Iterable[Plain]) -> int:
    return sum(cast("Iterable[int]", numbers))


def _modulus(crib: Crib) -> int:
    if any(type(n) is not int for seen, _ in crib.rows for n in seen):
        return 0
    numbers = [(total(seen), answer) for seen, answer in crib.rows]
    for by in range(2, len({n for n, _ in numbers}) // 2 + 1):
        budget.check(len(numbers))
        if len({n % by for n, _ in numbers}) == len({(n % by, answer) for n, answer in numbers}):
            return by
    return 0


def _runs(crib: Crib, stacks: Iterable[Sequence[Card]]) -> int:
    """Going round the stack in its first order, how many times one passes through the pile."""
    stack, most = max(stacks, key=len, default=()), 0
    for seen, answer in crib.rows:
        pile = seen[0] if len(seen) == 1 else None
        if not (
            isinstance(pile, tuple) and len(pile) == len(stack) and {*pile} == {*stack} >= {answer}
        ):
            return 0
        budget.check(len(pile))
        places = [pile.index(card) for card in stack if card != answer]
        most = max(most, sum(a > b for a, b in zip(places, [*places[1:], places[0]], strict=True)))
    return most if 0 < most <= len(stack) // 3 else 0


def _tens(crib: Crib) -> int | None:
    rows = ((seen[0], answer) for seen, answer in crib.rows if len(seen) == 1)
    cards = [(n, card) for n, card in rows if type(n) is int and isinstance(card, Card)]
    if len(cards) < len(crib.rows):
        return None
    digits = {(n % 10, card.suit) for n, card in cards}
    extras = {n // 10 - (card.value or 0) for n, card in cards}
    is_split = 1 < len(digits) == len({*dict(digits)}) == len({suit for _, suit in digits})
    return extras.pop() if is_split and len(extras) == 1 else None


def _is_left_out(crib: Crib) -> bool:
    lasts = [(seen[-1], answer) for seen, answer in crib.rows if seen]
    pairs = [({*x}, answer) for x, answer in lasts if isinstance(x, tuple) and answer not in x]
    wholes = {frozenset({*seen, answer}) for seen, answer in pairs if seen}
    are_apart = sum(map(len, wholes)) == len(frozenset[Plain]().union(*wholes))
    return len(pairs) == len(crib.rows) and bool(wholes) and are_apart


def has_singles(rows: Iterable[tuple[object, Plain]]) -> bool:
    """Whether some answer is a hand of one card, whose total is then its own value."""
    return any(isinstance(answer, tuple) and not answer[1:] for _, answer in rows)


def _coins(crib: Crib) -> list[int]:
    hands: dict[int, list[int]] = {}
    for seen, answer in crib.rows:
        values = [getattr(x, "value", x) for x in answer] if isinstance(answer, tuple) else [None]
        if not all(type(n) is int for n in values) or seen != (
            sum(hand := cast("list[int]", values)),
        ):
            return []
        hands[sum(hand)] = sorted(hand, reverse=True)
    coins = sorted({n for hand in hands.values() for n in hand})
    is_below = not has_singles(crib.rows)
    for total, hand in hands.items():
        for at, coin in enumerate(hand):
            most = total - sum(hand[:at]) - (is_below and at + 1 < len(hand))
            if any(coin < other <= most and other not in hand[:at] for other in coins):
                return []
    return coins


def _digits(crib: Crib, stacks: Iterable[Sequence[Card]]) -> Digits | None:
    answers = [answer for _, answer in crib.rows]
    by_place = all(isinstance(answer, Card) for answer in answers)
    stack = next((one for one in stacks if set(answers) <= set(one)), ()) if by_place else ()
    given = [stack.index(a) + 1 if stack else a for a in answers]
    if len(set(numbers := [n for n in given if type(n) is int])) < len(given):
        return None
    if (
        len({len(seen) for seen, _ in crib.rows}) != 1
        or len(columns := list(zip(*(seen for seen, _ in crib.rows), strict=True))) < 2
    ):
        return None
    for first in (1, 0) if by_place else (0, 1):
        digits = [_digit([n - first for n in numbers], column) for column in columns]
        found = [digit for digit in digits if digit]
        if len(found) == len(columns) and prod(digit.base for digit in found) >= len(numbers):
            return Digits(found, first, by_place)
    return None


def _digit(numbers: Sequence[int], column: Sequence[Plain]) -> Digit | None:
    base = len(set(column))
    for unit in range(1, max(numbers) + 1):
        budget.check(len(numbers))
        digits = [n // unit % base for n in numbers]
        if len(set(digits)) == len(set(zip(digits, column, strict=True))) == base:
            return Digit(unit, base)
    return None
