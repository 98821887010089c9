"""The forms of fact about faces and facings. Each is some equations, and a test in the language."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Container, Iterable, Iterator, Set
from dataclasses import dataclass, replace
from typing import ClassVar, TypeGuard, cast

from cardwright.outline.equations import ONE, Equation, Sum, less, total
from cardwright.outline.fitting import Formula
from cardwright.outline.partial_cards import Measure
from cardwright.outline.quantities import Aspect, Cards, Quantity, Trait, written
from cardwright.outline.sketch import Needed, Sketch
from cardwright.table.values import Pile


class Misfit(Exception):
    """The pattern makes no sense on this table."""


class Pattern(ABC):
    is_a_shape: ClassVar[bool] = False  # whether it is about the order of a whole pile

    def equations(self, table: Sketch, wanted: Set[Measure] = frozenset()) -> list[Equation] | None:
        """None if it cannot hold here. Cards said to be alike are so in any measure `wanted`."""
        try:
            return list(self._equations(table, wanted))
        except (Misfit, Needed):
            return None

    def ways(self, table: Sketch, wanted: Set[Measure]) -> list[list[Equation]]:
        """If it holds, then so do all the equations of one of these."""
        return [self.equations(table, wanted) or []]

    def holds(self, table: Sketch, wanted: Set[Measure] = frozenset()) -> bool:
        """Whether that follows from what is known."""
        try:
            return all(map(table.knowledge.implies, self._equations(table, wanted)))
        except (Misfit, Needed):
            return False

    def among(self, piles: Container[Pile]) -> Pattern | None:
        """What it says if all other piles are empty. None if that is nothing."""
        return self if all(pile in piles for pile in self.piles_named) else None

    @property
    def piles_named(self) -> list[Pile]:
        def within(part: object) -> list[Pile]:
            if isinstance(part, Cards | Pile):
                return list(part.piles) if isinstance(part, Cards) else [part]
            return [pile for x in part for pile in within(x)] if type(part) is tuple else []

        return within(tuple(vars(self).values()))

    @abstractmethod
    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]: ...

    @property
    @abstractmethod
    def measures(self) -> list[Measure]: ...

    @property
    @abstractmethod
    def test(self) -> str: ...


def _read(cards: Cards | Pile, table: Sketch) -> str:
    found = (cards if isinstance(cards, Cards) else Cards("all", (cards,))).read(table)
    if found is None:
        raise Misfit
    return found


@dataclass(frozen=True)
class OfAspect(Pattern):
    aspect: Aspect

    @property
    def measures(self) -> list[Measure]:
        return [self.aspect.code.measure]

    def _alike(
        self, table: Sketch, pairs: Iterable[tuple[str, str]], wanted: Set[Measure]
    ) -> Iterator[Equation]:
        amount = table.stage.amount
        measures = [*self.measures, *(x.measure for x in self.aspect.traits if x.measure in wanted)]
        return (Equation(less(amount[b, m], amount[a, m])) for a, b in pairs for m in measures)

    def _number(self, card: str) -> str:
        return self.aspect.code.number.format(card)

    def _same(self, one: str, other: str) -> str:
        word = {"colour": "color({})", "suit": "suit({})", "face": "{}"}.get(self.aspect.name)
        word = (
            word
            or (self.aspect.code.test and f"({self.aspect.code.test})")
            or self.aspect.code.number
        )
        return f"{word.format(one)} is {word.format(other)}"


@dataclass(frozen=True)
class Alike(OfAspect):
    """These cards are all of one `kind`, or of any one kind if that is None."""

    cards: Cards
    kind: int | None

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        cards = _read(self.cards, table)
        if self.kind is None:
            return self._alike(table, ((cards[0], card) for card in cards[1:]), wanted)
        amounts = (table.stage.amount[card, self.measures[0]] for card in cards)
        return (Equation(less(amount, {}, self.kind)) for amount in amounts)

    @property
    def test(self) -> str:
        cards, code = self.cards.text, self.aspect.code
        card = cards if self.cards.is_one else "c"
        if self.kind is None:
            test = self._same(card, f"top({cards})")
        elif code.test:
            test = code.test.format(card) if self.kind else f"not ({code.test.format(card)})"
        else:
            test = f"{self._number(card)} is {self.kind}"
        return test if self.cards.is_one else f"all({test} for c in {cards})"


@dataclass(frozen=True)
class Steps(OfAspect):
    """Each card is `rise` more than the one `gap` places above it, perhaps round the `ring`."""

    is_a_shape = True
    pile: Pile
    gap: int
    rise: int
    ring: bool

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        cards = _read(self.pile, table)
        if self.ring and len(cards) < self.gap:
            raise Misfit
        pairs = zip(cards, cards[self.gap :] + cards[: self.gap * self.ring], strict=False)
        if not self.rise:
            return self._alike(table, pairs, wanted)
        amount, measure, modulus = table.stage.amount, self.measures[0], self.aspect.modulus
        return (
            Equation(less(amount[b, measure], amount[a, measure], self.rise), modulus)
            for a, b in pairs
        )

    @property
    def test(self) -> str:
        pile, size = self.pile.name, f"size({self.pile.name})"
        one = f"{pile}[i]"
        other = (
            f"{pile}[(i + {self.gap - 1}) mod {size} + 1]"
            if self.ring
            else f"{pile}[i + {self.gap}]"
        )
        rise = (
            f"({self._number(other)} - {self._number(one)}) mod {self.aspect.modulus} is "
            f"{self.rise}"
        )
        last = size if self.ring else f"{size} - {self.gap}"
        return f"all({rise if self.rise else self._same(one, other)} for i in 1..{last})"


@dataclass(frozen=True)
class Mirror(OfAspect):
    """Cards equally far from the two ends are alike, or add up to `sum`."""

    is_a_shape = True
    pile: Pile
    sum: int | None

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        cards = _read(self.pile, table)
        pairs = zip(cards[: (len(cards) + 1) // 2], reversed(cards), strict=False)
        if self.sum is None:
            return self._alike(table, pairs, wanted)
        sums = (table.sum(a + b, self.measures[0]) for a, b in pairs)
        return (Equation(less(one, {}, self.sum)) for one in sums)

    @property
    def test(self) -> str:
        pile = self.pile.name
        one, other = f"{pile}[i]", f"{pile}[size({pile}) + 1 - i]"
        adds_up = f"{self._number(one)} + {self._number(other)} is {self.sum}"
        return (
            f"all({self._same(one, other) if self.sum is None else adds_up} for i in "
            f"1..size({pile}))"
        )


@dataclass(frozen=True)
class Match(OfAspect):
    """Two piles are in the same order, or in opposite orders, once `other` is cut at `cut`."""

    is_a_shape = True
    pile: Pile
    other: Pile
    is_reversed: bool
    cut: int

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        cards, others = _read(self.pile, table), _read(self.other, table)
        if len(cards) != len(others) or self.cut >= max(1, len(cards)):
            raise Misfit
        others = others[self.cut :] + others[: self.cut]
        return self._alike(
            table, zip(cards, others[:: -1 if self.is_reversed else 1], strict=True), wanted
        )

    @property
    def test(self) -> str:
        pile, other, size = self.pile.name, self.other.name, f"size({self.pile.name})"
        place = f"{size} + 1 - i" if self.is_reversed else "i"
        place = f"({place} + {self.cut - 1}) mod {size} + 1" if self.cut else place
        same = self._same(f"{pile}[i]", f"{other}[{place}]")
        return f"size({other}) is {size} and all({same} for i in 1..{size})"


@dataclass(frozen=True)
class Groups(OfAspect):
    """Each group of `size` from the top has each kind equally often."""

    pile: Pile
    size: int

    @property
    def traits(self) -> list[Trait]:
        return list(self.aspect.traits or [self.aspect.code])

    @property
    def share(self) -> int:
        return self.size // max(2, len(self.traits))

    @property
    def measures(self) -> list[Measure]:
        return [trait.measure for trait in self.traits]

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        cards = _read(self.pile, table)
        for start in range(0, len(cards) - self.size + 1, self.size):
            for measure in self.measures:
                yield Equation(
                    less(table.sum(cards[start : start + self.size], measure), {}, self.share)
                )

    @property
    def test(self) -> str:
        pile, last = self.pile.name, self.size - 1
        counts = (
            f"count({x.test.format('c')} for c in {pile}[i..i + {last}]) is {self.share}"
            for x in self.traits
        )
        return f"all({' and '.join(counts)} for i in 1..size({pile}) - {last} by {self.size})"


@dataclass(frozen=True)
class Reads(OfAspect):
    """A pile's cards are of just these kinds, from the top."""

    pile: Pile
    kinds: tuple[int, ...]

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        if len(cards := _read(self.pile, table)) != len(self.kinds):
            raise Misfit
        amounts = (table.stage.amount[card, self.measures[0]] for card in cards)
        return (Equation(less(x, {}, kind)) for x, kind in zip(amounts, self.kinds, strict=True))

    @property
    def test(self) -> str:
        return f"[{self._number('c')} for c in {self.pile.name}] is {list(self.kinds)}"


@dataclass(frozen=True)
class Score(OfAspect):
    """A point each for a card's kind and for being of a `team`, with its pile's, and position's.

    Every card's score is even, or every card's is odd. So the cards keep to a pattern of two
    kinds, and the team, which is a trait or a few cards, are the odd ones out.
    """

    is_a_shape = True
    piles: tuple[tuple[Pile, int], ...]
    team: Trait | tuple[Cards, ...]
    by_position: bool

    @property
    def measures(self) -> list[Measure]:
        return [*super().measures, *([self.team.measure] if isinstance(self.team, Trait) else [])]

    def ways(self, table: Sketch, wanted: Set[Measure]) -> list[list[Equation]]:
        """Once it is known whether the scores are even, a card's team says just what kind it is."""
        try:
            scores = [score for _, score in self.scores(table)]
        except (Misfit, Needed):
            return [[]]
        return [[_exactly(less(score, {}, parity)) for score in scores] for parity in (0, 1)]

    def among(self, piles: Container[Pile]) -> Pattern | None:
        kept = tuple(pair for pair in self.piles if pair[0] in piles)
        return replace(self, piles=kept) if kept else None

    def scores(self, table: Sketch) -> Iterator[tuple[Pile, Sum]]:
        amount, measures = table.stage.amount, self.measures
        odd = {_read(x, table) for x in self.team} if isinstance(self.team, tuple) else set()
        for pile, points in self.piles:
            for at, card in enumerate(_read(pile, table)):
                known = points + at * self.by_position + (card in odd)
                yield pile, total([(known, ONE), *((1, amount[card, m]) for m in measures)], 2)

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        scores = [score for _, score in self.scores(table)]
        return (Equation(less(score, scores[0]), 2) for score in scores[1:])

    @property
    def test(self) -> str:
        (first, _), *others = self.piles
        pile, team = "p" if others else first.name, self.team
        odd = (
            team.test
            if isinstance(team, Trait)
            else " or ".join(f"{{0}} is {x.text}" for x in team)
        )
        tests = (test.format(f"{pile}[i]") for test in (self.aspect.code.test, odd) if test)
        score = f"count([{', '.join(tests)}]){' + n' * bool(others)}{' + i' * self.by_position}"
        points = ", ".join(f"[{one.name}, {n}]" for one, n in self.piles)
        piles = f" for q in [{points}] for p in [q[1]] for n in [q[2]]" * bool(others)
        each = f"({score}) mod 2{piles} for i in 1..size({pile})"
        return f"min({each}) is max({each})"


@dataclass(frozen=True)
class Count(Pattern):
    """So many times the total of a trait over each of some cards comes to `formula`."""

    trait: Trait
    parts: tuple[tuple[int, Cards], ...]
    formula: Formula
    modulus: int = 0

    @property
    def measures(self) -> list[Measure]:
        return [self.trait.measure]

    def among(self, piles: Container[Pile]) -> Pattern | None:
        (times, cards), *others = self.parts
        if cards.which == "all" and (kept := tuple(x for x in cards.piles if x in piles)):
            first = times, replace(cards, piles=kept)
            return Pattern.among(replace(self, parts=(first, *others)), piles)
        return super().among(piles)

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        sums = [(n, table.sum(_read(cards, table), self.trait.measure)) for n, cards in self.parts]
        for quantity, times in self.formula.terms:
            if (value := cast(Quantity, quantity).read(table)) is None:
                raise Misfit
            sums.append((-times * value, ONE))
        yield Equation(total([*sums, (-self.formula.constant, ONE)]), self.modulus)

    @property
    def test(self) -> str:
        def text(term: object) -> str:
            if not isinstance(term, Cards):
                return cast(Quantity, term).text
            if term.is_one:
                return self.trait.number.format(term.text)
            word, each = (
                ("count", self.trait.test) if self.trait.test else ("sum", self.trait.number)
            )
            return f"{word}({each.format('c')} for c in {term.text})"

        left = Formula(tuple((cards, n) for n, cards in self.parts))
        if self.modulus:
            return f"({written(left.plus(self.formula, -1), text)}) mod {self.modulus} is 0"
        return f"{written(left, text)} is {written(self.formula, text)}"


def _exactly(even: Sum) -> Equation:
    """Says that a sum is even. With at most two unknowns, each 0 or 1, it needs no modulus."""
    unknowns, is_odd = [x for x in even if x is not None], even.get(None, 0) % 2
    if not unknowns:
        return Equation(total([(is_odd, ONE)]))
    signs = (1, 1) if is_odd else (1, -1)
    return Equation(less(dict(zip(unknowns, signs, strict=False)), {}, is_odd))


def is_parity(fact: Pattern) -> TypeGuard[Count]:
    return (
        isinstance(fact, Count)
        and fact.modulus == 2
        and len(fact.parts) == 1
        and not fact.formula.terms
    )
