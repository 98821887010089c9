"""The patterns that fit every sample table at a point, the simplest first."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations, product
from typing import Literal, cast

from cardwright.outline.fitting import Formula, linear
from cardwright.outline.patterns import (
    Alike,
    Count,
    Groups,
    Match,
    Mirror,
    Pattern,
    Reads,
    Score,
    Steps,
)
from cardwright.outline.quantities import (
    FACING,
    Aspect,
    Cards,
    Quantity,
    Size,
    Trait,
    Variable,
    piles_of,
)
from cardwright.outline.sketch import Sketch
from cardwright.outline.steps import Step
from cardwright.support.budget import budget
from cardwright.table.values import Pile

_MOST_TABLES, _MOST_PAIRED, _LONGEST_READ = 30, 6, 16
_ENDS: tuple[Literal["top", "bottom"], ...] = "top", "bottom"


class Guesser:
    def __init__(self, step: Step, tables: Sequence[Sketch], aspects: Sequence[Aspect]) -> None:
        self.tables, self.aspects = tables[:: 1 + len(tables) // _MOST_TABLES], aspects
        self.pack = pack = tables[0].stage
        self.piles = [p for p in piles_of(pack) if any(map(Size(p).read, self.tables))]
        names = sorted(step.live & pack.variables.keys(), key=pack.variable)
        self.named = [x for x in names if all(Cards("named", name=x).read(t) for t in self.tables)]
        variables = [Variable(name) for name in names if " " not in name]
        self.variables = self._columns(variables)
        self.numbers = self.variables | self._columns([Size(pile) for pile in self.piles])

    def _columns(self, quantities: Sequence[Quantity]) -> dict[Hashable, list[int]]:
        columns = {one: [one.read(table) for table in self.tables] for one in quantities}
        return {
            one: cast("list[int]", column)
            for one, column in columns.items()
            if None not in column and len(set(column)) > 1
        }

    def patterns(self) -> list[Pattern]:
        forms = (
            self._alike,
            self._scores,
            self._steps,
            self._shapes,
            self._counts,
            self._reads,
            self._sides,
            self._anchors,
        )
        guesses = dict.fromkeys(
            chain.from_iterable(form(x) for form in forms for x in self.aspects)
        )
        budget.check(60 * len(guesses))
        found = [guess for guess in guesses if all(map(guess.holds, self.tables))]
        regular = {(x.aspect, x.pile) for x in found if isinstance(x, Steps) and x.rise}
        return [x for x in found if not (isinstance(x, Reads) and (x.aspect, x.pile) in regular)]

    def _codes(self, cards: Cards | Pile, trait: Trait) -> list[list[int]] | None:
        """For each table, the trait of each of these cards."""
        some, amount = (
            cards if isinstance(cards, Cards) else Cards("all", (cards,)),
            self.pack.amount,
        )
        found = [some.read(table) for table in self.tables]
        if None in found:
            return None
        budget.check(sum(len(x or "") for x in found) // 4)
        return [[amount[card, trait.measure].get(None, 0) for card in x or ""] for x in found]

    def _longest(self, pile: Pile, aspect: Aspect) -> list[int]:
        return max(self._codes(pile, aspect.code) or [[]], key=len)

    def _alike(self, aspect: Aspect) -> Iterator[Pattern]:
        beside = (Cards(which, name=x) for x in self.named for which in ("named", "above", "below"))
        for cards in *(Cards("all", (pile,)) for pile in self.piles), *beside:
            rows = self._codes(cards, aspect.code) or []
            if len(kinds := set(chain(*rows))) == 1:
                yield Alike(aspect, cards, kinds.pop())
            elif kinds and not cards.name and max(map(len, rows)) > 1:
                yield Alike(aspect, cards, None)

    def _scores(self, aspect: Aspect) -> Iterator[Pattern]:
        if not (aspect.code.test and self.piles):
            return
        named = tuple(Cards("named", name=name) for name in self.named)
        teams: list[Trait | tuple[Cards, ...]] = [*combinations(named, 1), *combinations(named, 2)]
        if aspect is FACING:
            traits = (one.code for one in self.aspects if one.code.test and one is not FACING)
            teams = [(), *traits, *teams]
        are_few = len(self.piles) <= _MOST_PAIRED
        for team, by_position in product(teams, (are_few, not are_few)):
            if team or (by_position and aspect is FACING):
                some = (Score(aspect, ((pile, 0),), team, by_position) for pile in self.piles)
                yield from some if are_few else ()
                yield from [self._across(aspect, team, by_position)] if self.piles[1:] else ()
        for pile, end in product(self.piles if are_few and aspect is FACING else (), _ENDS):
            covers = dict.fromkeys((Cards(end, (pile,)), *others) for others in ((), *zip(named)))
            yield from (Score(aspect, ((pile, 0),), team, False) for team in covers)

    def _across(self, aspect: Aspect, team: Trait | tuple[Cards, ...], by_position: bool) -> Score:
        """Each pile's own points are learnt from the tables in which it has cards."""
        points: dict[Pile, int] = {}
        bare = Score(aspect, tuple((pile, 0) for pile in self.piles), team, by_position)
        rows = [{p: x.get(None, 0) for p, x in bare.scores(table)} for table in self.tables]
        for row in sorted(rows, key=len, reverse=True):
            shift = next((points[p] - n for p, n in row.items() if p in points), 0)
            points = {p: (n + shift) % 2 for p, n in row.items()} | points
        first = points.get(self.piles[0], 0)
        return replace(bare, piles=tuple((p, points.get(p, 0) ^ first) for p in self.piles))

    def _steps(self, aspect: Aspect) -> Iterator[Pattern]:
        for pile in self.piles:
            if len(codes := self._longest(pile, aspect)) < 3 or len(set(codes)) < 2:
                continue
            rise = (codes[1] - codes[0]) % aspect.modulus
            gaps = (n for n in range(2, len(codes) // 2 + 1) if codes[n:] == codes[:-n])
            period = next(gaps, None)
            for ring in True, False:
                yield from [Steps(aspect, pile, period, 0, ring)] if period else ()
                yield from [Steps(aspect, pile, 1, rise, ring)] * (rise > 0)

    def _shapes(self, aspect: Aspect) -> Iterator[Pattern]:
        varied = [pile for pile in self.piles if len(set(self._longest(pile, aspect))) > 1]
        for pile in varied:
            if len(codes := self._longest(pile, aspect)) > 3:
                yield from (Mirror(aspect, pile, n) for n in (None, codes[0] + codes[-1]))
            if (aspect.traits or aspect.code.test) and len(codes) >= (
                size := max(2, len(aspect.traits))
            ):
                yield Groups(aspect, pile, size)
        for pile, other in combinations(self.piles if len(self.piles) <= _MOST_PAIRED else (), 2):
            codes, others = self._longest(pile, aspect), self._longest(other, aspect)
            if len(codes) == len(others):
                ways = product(
                    range(len(codes)) if len(codes) <= _LONGEST_READ else [0], (False, True)
                )
                yield from (
                    Match(aspect, pile, other, is_reversed, cut) for cut, is_reversed in ways
                )

    def _counts(self, aspect: Aspect) -> Iterator[Pattern]:
        if aspect.name == "face":
            return
        held = [Cards("named", name=x) for x in self.named if self._is_held(x)]
        wholes = [Cards("all", (pile,)) for pile in self.piles]
        families = [
            [p for p in self.piles if p.family == name]
            for name in dict.fromkeys(p.family for p in self.piles)
            if name
        ]
        lines = [
            Cards("column", tuple(piles), place=n + 1)
            for piles in families
            for n in range(min(len(self._longest(pile, aspect)) for pile in piles))
        ]
        for trait in aspect.traits if aspect.name == "suit" else [aspect.code]:
            some = [
                Cards("all", tuple(piles_of(self.pack)), is_all=len(piles_of(self.pack)) > 1)
            ] * bool(self.piles) + held
            yield from self._fitted(trait, [(1, cards) for cards in some], 0)
            for cards in wholes:
                if len(set(chain(*self._codes(cards, trait) or ()))) > 1:
                    yield from self._fitted(trait, [(1, cards)], 1) or self._fitted(
                        trait, [(2, cards)], 1
                    )
            for one, other in combinations(wholes if len(wholes) <= _MOST_PAIRED else (), 2):
                if not (
                    self._fitted(trait, [(1, one)], 1) and self._fitted(trait, [(1, other)], 1)
                ):
                    yield from (
                        x for n in (1, -1) for x in self._fitted(trait, [(1, one), (n, other)], 1)
                    )
            for cards, parity in product(wholes + lines if trait.test and families else (), (0, 1)):
                yield Count(trait, ((1, cards),), Formula((), parity), 2)

    def _sides(self, aspect: Aspect) -> Iterator[Pattern]:
        for pile in self.piles if aspect.code.test else ():
            sides = [(1, Cards("odd", (pile,))), (-1, Cards("even", (pile,)))]
            yield from self._fitted(aspect.code, sides, 0)

    def _is_held(self, name: str) -> bool:
        table = self.tables[0]
        return (Cards("named", name=name).read(table) or " ") in table.piles[self.pack.held.slot]

    def _totals(self, trait: Trait, parts: Sequence[tuple[int, Cards]]) -> list[int] | None:
        columns = []
        for times, cards in parts:
            if (codes := self._codes(cards, trait)) is None:
                return None
            columns.append([times * sum(row) for row in codes])
        return list(map(sum, zip(*columns, strict=True))) or None

    def _fitted(self, trait: Trait, parts: list[tuple[int, Cards]], most: int) -> list[Pattern]:
        """With at most so many numbers on the other side, and the sizes of its own piles first."""
        own = [Size(pile) for _, cards in parts for pile in cards.piles]
        numbers = {size: self.numbers[size] for size in own if size in self.numbers} | self.numbers
        totals = self._totals(trait, parts)
        some = [{name: column} for name, column in numbers.items()][: _MOST_PAIRED * most]
        fits = filter(
            None, (linear(totals, columns) for columns in ([{}, *some] if totals else ()) if totals)
        )
        simple = [formula for formula in fits if all(abs(n) == 1 for _, n in formula.terms)]
        simple.sort(key=lambda formula: bool(formula.terms and formula.constant))
        return [Count(trait, tuple(parts), formula) for formula in simple[:1]]

    def _anchors(self, aspect: Aspect) -> Iterator[Pattern]:
        """One card against another, or against the script's numbers."""
        ends = self.piles if len(self.piles) <= _MOST_PAIRED else ()
        cards = [Cards("named", name=name) for name in self.named]
        cards += [Cards(end, (pile,)) for pile in ends for end in _ENDS]
        codes = {one: totals for one in cards if (totals := self._totals(aspect.code, [(1, one)]))}
        varying = {one: column for one, column in codes.items() if len(set(column)) > 1}
        for one, other in combinations(varying, 2):
            for sign, modulus in product((-1, 1), (0, aspect.modulus)):
                first = varying[one][0] + sign * varying[other][0]
                formula = Formula((), first % modulus if modulus else first)
                yield Count(aspect.code, ((1, one), (sign, other)), formula, modulus)
        names = list(self.variables)[:3]
        for one, signs in product(codes, product((0, 1, -1), repeat=len(names))):
            terms = tuple((name, sign) for name, sign in zip(names, signs, strict=True) if sign)
            first = codes[one][0] - sum(sign * self.variables[name][0] for name, sign in terms)
            if bool(terms) == (one in varying):
                yield Count(aspect.code, ((1, one),), Formula(terms, first))
                yield from [
                    Count(
                        aspect.code,
                        ((1, one),),
                        Formula(terms, first % aspect.modulus),
                        aspect.modulus,
                    )
                ] * bool(terms)

    def _reads(self, aspect: Aspect) -> Iterator[Pattern]:
        for pile in self.piles:
            if len(set(codes := self._longest(pile, aspect))) > 1 and len(codes) <= _LONGEST_READ:
                yield Reads(aspect, pile, tuple(codes))
