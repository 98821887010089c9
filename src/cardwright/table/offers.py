"""The points where runs part ways, and the cases that each one offers.

Cases are numbered from 0, the earliest, so a list of numbers pins down a whole run.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import compress
from math import comb, factorial
from random import Random
from typing import Any, NamedTuple

from cardwright.support.budget import budget
from cardwright.table.table import Table
from cardwright.table.values import Pile


class Offer:
    """By default all cases are equally likely."""

    @property
    def cases(self) -> int:
        raise NotImplementedError

    def outcome(self, case: int) -> Any:
        raise NotImplementedError

    def probability(self, case: int) -> Fraction:
        return Fraction(1, self.cases)

    def random_case(self, random: Random) -> int:
        return random.randrange(self.cases)

    def draw(self, random: Random) -> tuple[Any, Any]:
        """A random outcome, and a note from which `case_drawn` can tell its case.

        Where cases are huge numbers, it is far quicker not to go through one.
        """
        case = self.random_case(random)
        return self.outcome(case), case

    def case_drawn(self, note: Any) -> int:
        return int(note)


class Fork(NamedTuple):
    """A free choice. `take` carries on with one outcome of the offer, and may return a jump.

    A mixing lays its cards, or the first `laid` of them, `onto` a pile.
    """

    offer: Offer
    take: Callable[[Table, Any], int | None]
    onto: Pile | None = None
    laid: int | None = None


class Options(Offer):
    def __init__(self, items: Sequence[object]) -> None:
        self.items = items

    @property
    def cases(self) -> int:
        return len(self.items)

    def outcome(self, case: int) -> object:
        return self.items[case]


class Gamble(Options):
    """Whether a `chance` comes off. An outcome that cannot happen is no case."""

    def __init__(self, likelihood: Fraction) -> None:
        self._shares = {True: likelihood, False: 1 - likelihood}
        super().__init__([outcome for outcome, share in self._shares.items() if share])

    def probability(self, case: int) -> Fraction:
        return self._shares[bool(self.items[case])]

    def random_case(self, random: Random) -> int:
        first = self.probability(0)
        return int(random.randrange(first.denominator) >= first.numerator)


class AnotherTurn(Options):
    """Whether the spectator goes round again. Nothing says how likely that is."""

    def __init__(self) -> None:
        super().__init__((False, True))

    def random_case(self, random: Random) -> int:
        return int(random.randrange(4) > 0)


class Mixing(Offer):
    """An offer whose outcome is a new order for `cards`."""

    cards: str

    def branches(self) -> Iterator[tuple[str, Mixing]]:
        """This offer split by its first decision, in the order of the cases.

        Each branch is the cards that the decision puts on top, and the offer for the rest.
        """
        raise NotImplementedError

    def orders(self) -> Counter[str]:
        """Each different outcome, with its number of cases. Alike cards make them few."""
        orders: Counter[str] = Counter()
        for case in range(self.cases):
            budget.check(5)
            orders[self.outcome(case)] += 1
        return orders


class Shuffle(Mixing):
    """Every order, in dictionary order of the positions that the cards came from."""

    def __init__(self, cards: str) -> None:
        self.cards = cards

    @property
    def cases(self) -> int:
        return factorial(len(self.cards))

    def outcome(self, case: int) -> str:
        picks = []
        for options in range(1, len(self.cards) + 1):
            case, pick = divmod(case, options)
            picks.append(pick)
        left = list(self.cards)
        return "".join([left.pop(pick) for pick in reversed(picks)])

    def draw(self, random: Random) -> tuple[str, str]:
        order = _shuffled(self.cards, random)
        return order, order

    def case_drawn(self, note: str) -> int:
        case, left = 0, self.cards
        for card in note:
            case, left = case * len(left) + left.index(card), left.replace(card, "", 1)
        return case

    def branches(self) -> Iterator[tuple[str, Mixing]]:
        for i, card in enumerate(self.cards):
            yield card, Shuffle(self.cards[:i] + self.cards[i + 1 :])


class Interleaving(Mixing):
    """Every way to weave two packets, those that favour the left one first."""

    def __init__(self, left: str, right: str) -> None:
        self.left, self.right, self.cards = left, right, left + right

    @property
    def cases(self) -> int:
        return comb(len(self.cards), len(self.left))

    def outcome(self, case: int) -> str:
        order, left, right, ways = "", self.left, self.right, self.cases
        while left and right:
            left_first = ways * len(left) // (len(left) + len(right))
            if case < left_first:
                order, left, ways = order + left[0], left[1:], left_first
            else:
                order, right, ways = order + right[0], right[1:], ways - left_first
                case -= left_first
        return order + left + right

    def draw(self, random: Random) -> tuple[str, str]:
        sides = _shuffled("0" * len(self.left) + "1" * len(self.right), random)
        return _woven(self.left, self.right, sides), sides

    def case_drawn(self, note: str) -> int:
        return _rank(note)

    def branches(self) -> Iterator[tuple[str, Mixing]]:
        if self.left:
            yield self.left[0], Interleaving(self.left[1:], self.right)
        if self.right:
            yield self.right[0], Interleaving(self.left, self.right[1:])


class Riffle(Mixing):
    """Gilbert-Shannon-Reeds: each cut in turn, with every interleaving of its two packets."""

    def __init__(self, cards: str) -> None:
        self.cards = cards

    @property
    def cases(self) -> int:
        return 1 << len(self.cards)

    def branches(self) -> Iterator[tuple[str, Interleaving]]:
        for cut in range(len(self.cards) + 1):
            yield "", Interleaving(self.cards[:cut], self.cards[cut:])

    def outcome(self, case: int) -> str:
        cut, ways = 0, 1
        while case >= ways:
            case, ways, cut = case - ways, ways * (len(self.cards) - cut) // (cut + 1), cut + 1
        return Interleaving(self.cards[:cut], self.cards[cut:]).outcome(case)

    def draw(self, random: Random) -> tuple[str, str]:
        size = len(self.cards)
        sides = bin(random.getrandbits(size) | 1 << size)[3:]
        cut = sides.count("0")
        return _woven(self.cards[:cut], self.cards[cut:], sides), sides

    def case_drawn(self, note: str) -> int:
        case, ways = 0, 1
        for cut in range(note.count("0")):
            case, ways = case + ways, ways * (len(note) - cut) // (cut + 1)
        return case + _rank(note)


class Overhand(Mixing):
    """Each gap is cut or not, and the packets pile up in reverse order."""

    def __init__(self, cards: str) -> None:
        self.cards = cards

    @property
    def cases(self) -> int:
        return 1 << max(0, len(self.cards) - 1)

    def outcome(self, case: int) -> str:
        # Bit i is the gap under card i + 1, so the highest marks off the packet that ends on top.
        order, left = "", self.cards
        while left:
            start = case.bit_length()
            order, left, case = order + left[start:], left[:start], case ^ (1 << start >> 1)
        return order

    def branches(self) -> Iterator[tuple[str, Mixing]]:
        for start in range(len(self.cards)):
            yield self.cards[start:], Overhand(self.cards[:start])

    def orders(self) -> Counter[str]:
        so_far = [Counter([""])]
        for end in range(1, len(self.cards) + 1):
            orders: Counter[str] = Counter()
            for start, below in enumerate(so_far):
                for order, ways in below.items():
                    budget.check()
                    orders[self.cards[start:end] + order] += ways
            so_far.append(orders)
        return so_far[-1]


class Selection(Mixing):
    """Every set of `count` cards, highest first, above those `passed` and then the rest."""

    def __init__(self, among: str, count: int, passed: str = "") -> None:
        self.among, self.count, self.passed, self.cards = among, count, passed, passed + among

    @property
    def cases(self) -> int:
        return comb(len(self.among), self.count)

    def outcome(self, case: int) -> str:
        taken, left = "", self.passed
        for place, card in enumerate(self.among, 1):
            wanted = self.count - len(taken)
            with_it = wanted and comb(len(self.among) - place, wanted - 1)
            if case < with_it:
                taken += card
            else:
                left, case = left + card, case - with_it
        return taken + left

    def draw(self, random: Random) -> tuple[str, str]:
        sides = _shuffled("0" * self.count + "1" * (len(self.among) - self.count), random)
        taken, left = (compress(self.among, map(side.__eq__, sides)) for side in "01")
        return "".join([*taken, self.passed, *left]), sides

    def case_drawn(self, note: str) -> int:
        return _rank(note)

    def branches(self) -> Iterator[tuple[str, Mixing]]:
        among = self.among
        for i in range(len(among) - self.count + 1):
            yield among[i], Selection(among[i + 1 :], self.count - 1, self.passed + among[:i])

    def orders(self) -> Counter[str]:
        so_far = Counter([("", self.passed)])
        for card in self.among:
            so_far, before = Counter[tuple[str, str]](), so_far
            for (taken, left), ways in before.items():
                budget.check(4)
                if len(taken) < self.count:
                    so_far[taken + card, left] += ways
                if len(left) < len(self.cards) - self.count:
                    so_far[taken, left + card] += ways
        return Counter({taken + left: ways for (taken, left), ways in so_far.items()})


def _shuffled(cards: str, random: Random) -> str:
    """Sorting by random keys never leaves C, so it is four times as quick as `random.shuffle`."""
    return "".join(sorted(cards, key=partial(next, iter(random.random, None))))


def _woven(left: str, right: str, sides: str) -> str:
    """`sides` has a 0 for each card that falls from the left, and a 1 for the right."""
    packets = {"0": iter(left), "1": iter(right)}
    return "".join(map(next, map(packets.__getitem__, sides)))


def _rank(sides: str) -> int:
    """The place of `sides` among the orders of its 0s and 1s, in dictionary order."""
    rank, zeros = 0, sides.count("0")
    ways = comb(len(sides), zeros)
    for done, side in enumerate(sides):
        zero_first = ways * zeros // (len(sides) - done)
        if side == "0":
            ways, zeros = zero_first, zeros - 1
        else:
            ways, rank = ways - zero_first, rank + zero_first
    return rank
