"""A count or a total over some cards is given by a formula."""

from __future__ import annotations

from collections.abc import Container, Iterator, Set
from dataclasses import dataclass, replace
from itertools import chain, combinations, product
from typing import TypeGuard, cast

from cardwright.outline.equations import ONE, Equation, total
from cardwright.outline.fitting import Formula, linear
from cardwright.outline.guessing import ENDS, MOST_PAIRED, Evidence, guesser
from cardwright.outline.partial_cards import Measure
from cardwright.outline.patterns import Misfit, Pattern, Wording, read
from cardwright.outline.quantities import (
    FACING,
    Aspect,
    Cards,
    Quantity,
    Size,
    Trait,
    piles_of,
    written,
)
from cardwright.outline.sketch import Sketch
from cardwright.table.values import Pile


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
        def kept(cards: Cards) -> Cards:
            return replace(cards, piles=tuple(x for x in cards.piles if x in piles))

        if any(cards.which != "all" for _, cards in self.parts):
            return super().among(piles)
        parts = tuple((n, kept(cards)) for n, cards in self.parts if kept(cards).piles)
        terms = tuple(
            x for x in self.formula.terms if not isinstance(x[0], Size) or x[0].pile in piles
        )
        return (
            replace(self, parts=parts, formula=replace(self.formula, terms=terms))
            if parts
            else None
        )

    def _equations(self, table: Sketch, wanted: Set[Measure]) -> Iterator[Equation]:
        sums = [(n, table.sum(read(cards, table), self.trait.measure)) for n, cards in self.parts]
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

    def words(self, say: Wording) -> str:
        return say.total(self)


def is_parity(fact: Pattern) -> TypeGuard[Count]:
    return (
        isinstance(fact, Count)
        and fact.modulus == 2
        and len(fact.parts) == 1
        and not fact.formula.terms
    )


@guesser(50)
def _counts(seen: Evidence, aspect: Aspect) -> Iterator[Pattern]:
    if aspect.name == "face":
        return
    held = [Cards("named", name=x) for x in seen.named if _is_held(seen, x)]
    wholes = [Cards("all", (pile,)) for pile in seen.piles]
    lines = [*_lines(seen, aspect)]
    for trait in aspect.traits if aspect.name == "suit" else [aspect.code]:
        some = [
            Cards("all", tuple(piles_of(seen.pack)), is_all=len(piles_of(seen.pack)) > 1)
        ] * bool(seen.piles) + held
        yield from _fitted(seen, trait, [(1, cards) for cards in some], 0)
        for cards in wholes:
            if len(set(chain(*seen.codes(cards, trait) or ()))) > 1:
                yield from _fitted(seen, trait, [(1, cards)], 1) or _fitted(
                    seen, trait, [(2, cards)], 1
                )
        for one, other in combinations(wholes if len(wholes) <= MOST_PAIRED else (), 2):
            if not (_fitted(seen, trait, [(1, one)], 1) and _fitted(seen, trait, [(1, other)], 1)):
                yield from (
                    x for n in (1, -1) for x in _fitted(seen, trait, [(1, one), (n, other)], 1)
                )
        for cards, name in product(wholes if aspect is FACING else (), seen.variables):
            yield Count(trait, ((1, cards),), Formula(((name, 1),)), 2)
        for cards, parity in product(lines if trait.test else (), (0, 1)):
            yield Count(trait, ((1, cards),), Formula((), parity), 2)


def _lines(seen: Evidence, aspect: Aspect) -> Iterator[Cards]:
    """The rows and columns of each grid that the piles may be."""
    sizes = {pile: len(seen.longest(pile, aspect)) for pile in seen.piles}
    families = [*filter(None, dict.fromkeys(pile.family for pile in sizes))]
    is_one_row = aspect is FACING and len(sizes) == 1 and max(sizes.values()) < 9  # so no grid
    yield from (Cards("all", (pile,)) for pile in sizes if families or is_one_row)
    for family in families:
        piles = tuple(pile for pile in sizes if pile.family == family)
        width = min(sizes[pile] for pile in piles)
        yield from (Cards("column", piles, place=n + 1) for n in range(width))
    turned = (
        x for x in sizes if aspect is FACING and any(chain(*seen.codes(x, aspect.code) or ()))
    )
    for pile, size in ((pile, sizes[pile]) for pile in turned):
        for width, height in ((n, size // n) for n in range(3, size) if not size % n):
            if height > 2 and max(width, height) <= 2 * min(width, height):
                yield from (Cards("row", (pile,), "", n + 1, width=width) for n in range(height))
                yield from (Cards("column", (pile,), "", n + 1, width=width) for n in range(width))


@guesser(70)
def _sides(seen: Evidence, aspect: Aspect) -> Iterator[Pattern]:
    for pile in seen.piles if aspect.code.test else ():
        sides = [(1, Cards("odd", (pile,))), (-1, Cards("even", (pile,)))]
        if len(set(chain(*seen.codes(pile, aspect.code) or ()))) > 1:
            yield from _fitted(seen, aspect.code, sides, 0)


@guesser(80)
def _anchors(seen: Evidence, aspect: Aspect) -> Iterator[Pattern]:
    """One card against another, or against the script's numbers."""
    ends = seen.piles if len(seen.piles) <= MOST_PAIRED else ()
    cards = [Cards("named", name=name) for name in seen.named]
    cards += [Cards(end, (pile,)) for pile in ends for end in ENDS]
    codes = {one: totals for one in cards if (totals := seen.totals(aspect.code, [(1, one)]))}
    varying = {one: column for one, column in codes.items() if len(set(column)) > 1}
    for one, other in combinations(varying, 2):
        for sign, modulus in product((-1, 1), (0, aspect.modulus)):
            first = varying[one][0] + sign * varying[other][0]
            formula = Formula((), first % modulus if modulus else first)
            yield Count(aspect.code, ((1, one), (sign, other)), formula, modulus)
    names = list(seen.variables)[:3]
    for one, signs in product(codes, product((0, 1, -1), repeat=len(names))):
        terms = tuple((name, sign) for name, sign in zip(names, signs, strict=True) if sign)
        first = codes[one][0] - sum(sign * seen.variables[name][0] for name, sign in terms)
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


def _is_held(seen: Evidence, name: str) -> bool:
    table = seen.tables[0]
    return (Cards("named", name=name).read(table) or " ") in table.piles[seen.pack.held.slot]


def _fitted(
    seen: Evidence, trait: Trait, parts: list[tuple[int, Cards]], most: int
) -> list[Pattern]:
    """With at most so many numbers on the other side, and the sizes of its own piles first."""
    own = [Size(pile) for _, cards in parts for pile in cards.piles]
    numbers = {size: seen.numbers[size] for size in own if size in seen.numbers} | seen.numbers
    totals = seen.totals(trait, parts)
    some = [{name: column} for name, column in numbers.items()][: MOST_PAIRED * most]
    fits = filter(
        None, (linear(totals, columns) for columns in ([{}, *some] if totals else ()) if totals)
    )
    simple = [formula for formula in fits if all(abs(n) == 1 for _, n in formula.terms)]
    simple.sort(key=lambda formula: bool(formula.terms and formula.constant))
    return [Count(trait, tuple(parts), formula) for formula in simple[:1]]
