"""The numbers at a point, or along the ways to it, as columns for formulas to be fitted to."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence
from functools import cached_property
from typing import Any, NamedTuple, cast

from cardwright.outline.exploring import Point, State
from cardwright.outline.fitting import Formula, linear
from cardwright.outline.letters import Letter
from cardwright.outline.partial_cards import Faces, Pack
from cardwright.outline.quantities import Size, Variable, piles_of
from cardwright.outline.sketch import FORGOTTEN, Sketch
from cardwright.support.budget import budget
from cardwright.table.values import Named, Pile

_MOST_SIZES = 5  # more would fit any column, and explain nothing


class Spot(NamedTuple):
    slot: int
    position: int
    size: int

    @property
    def from_bottom(self) -> int:
        return self.size + 1 - self.position


class Subject(NamedTuple):
    """A card to follow: the one with a `name`, or else the one with a `face`."""

    name: str = ""
    face: Faces = ()

    def spot(self, pack: Pack, piles: Sequence[str], value: object) -> Spot | None:
        """`value` is that of its name."""
        tag = value.tag if isinstance(value, Named) else None
        for slot, cards in enumerate(piles):
            if cards is FORGOTTEN or not cards:
                continue
            at = (
                pack.legend.tags_in[cards].get(tag or 0)
                if self.name
                else pack.known_in[cards].get(self.face)
            )
            if at is not None:
                return Spot(slot, at + 1, len(cards))
        return None

    def on(self, table: Sketch) -> Spot | None:
        value = table.values[table.stage.variable(self.name)] if self.name else None
        return self.spot(table.stage, table.piles, value)

    @property
    def text(self) -> str:
        return self.name or self.face[0].code


class Columns:
    """A row for each of some states."""

    def __init__(
        self, pack: Pack, states: Sequence[State], letters: Mapping[Letter, Sequence[Any]]
    ) -> None:
        self.pack, self.states, self.all_letters = pack, states, letters
        self._spots: dict[Subject, list[Spot] | None] = {}
        budget.check(len(states))

    @classmethod
    def at(cls, point: Point, pack: Pack) -> Columns:
        values = zip(*(state.letters for state in point.states), strict=True)
        return cls(pack, list(point.states), dict(zip(point.letters, values, strict=False)))

    @classmethod
    def before(cls, point: Point, pack: Pack) -> Columns:
        """For each way through its step, the state that it starts from, and every letter."""
        return cls._along(point, pack)[0]

    @classmethod
    def after(cls, point: Point, pack: Pack) -> Columns:
        return cls._along(point, pack)[1]

    @classmethod
    def _along(cls, point: Point, pack: Pack) -> tuple[Columns, Columns]:
        if point.columns is None:
            values = zip(*(edge.noted for edge in point.edges), strict=True)
            letters = dict(zip(point.noted, values, strict=False))
            point.columns = (
                cls(pack, [edge.before for edge in point.edges], letters),
                cls(pack, [edge.after for edge in point.edges], {}),
            )
        return cast("tuple[Columns, Columns]", point.columns)

    @cached_property
    def letters(self) -> dict[Hashable, Sequence[int]]:
        return {letter: xs for letter, xs in self.all_letters.items() if type(xs[0]) is int}

    @cached_property
    def values(self) -> dict[str, Sequence[Any]]:
        names, rows = list(self.pack.variables), [state.layout.values for state in self.states]
        columns = zip(*rows, strict=True)
        return {names[column[0][0]]: [value for _, value in column] for column in columns}

    @cached_property
    def variables(self) -> dict[Hashable, Sequence[int]]:
        return {
            Variable(name): column
            for name, column in self.values.items()
            if not name.startswith("items of") and all(type(value) is int for value in column)
        }

    def size(self, pile: Pile) -> list[int] | None:
        piles = [state.layout.piles[pile.slot : pile.slot + 1] or [""] for state in self.states]
        return None if not piles or piles[0][0] is FORGOTTEN else [len(cards) for (cards,) in piles]

    @cached_property
    def sizes(self) -> dict[Hashable, Sequence[int]]:
        return {Size(pile): column for pile in piles_of(self.pack) if (column := self.size(pile))}

    @cached_property
    def numbers(self) -> dict[Hashable, Sequence[int]]:
        sizes = {size: column for size, column in self.sizes.items() if len(set(column)) > 1}
        every = self.letters | self.variables | (sizes if len(sizes) <= _MOST_SIZES else {})
        return {name: column for name, column in every.items() if len(set(column)) > 1}

    def formula(
        self, target: Sequence[int], without: Hashable = None, by_totals: bool = True
    ) -> Formula | None:
        """In letters if it can be, unless a variable says it more shortly."""
        numbers = {name: column for name, column in self.numbers.items() if name != without}
        best = linear(target, self.letters)
        if best is None or len(best.terms) > 1:
            other = linear(target, {k: x for k, x in numbers.items() if not isinstance(k, Size)})
            best = other if best is None or (other and other.weight < best.weight) else best
        if by_totals and best and any(isinstance(x, Letter) and x.step.turns for x in best.letters):
            totals = {
                k: x
                for k, x in self.variables.items()
                if getattr(k, "name", "") in self.pack.totals and k != without
            }
            best = (totals and linear(target, totals)) or best
        if not (best or isinstance(without, Size)):
            best = short if (short := linear(target, numbers)) and len(short.terms) < 3 else None
        return best if best and not self._is_a_fluke(best) else None

    def values_of(self, formula: Formula) -> list[int] | None:
        """None unless its terms are all among the numbers."""
        if not all(term in self.numbers for term, _ in formula.terms):
            return None
        parts = [[n * x for x in self.numbers[term]] for term, n in formula.terms]
        return [*map(sum, zip([formula.constant] * len(self.states), *parts, strict=True))]

    def _is_a_fluke(self, formula: Formula) -> bool:
        """So few cases fit some formula or other, which then explains nothing."""
        if all(abs(n) == 1 for _, n in formula.terms):
            return False
        cases = set(zip(*(self.numbers[term] for term, _ in formula.terms), strict=True))
        return len(cases) <= len(formula.terms) + 1

    def spots(self, subject: Subject) -> list[Spot] | None:
        """None unless it is to be found in every state."""
        if subject not in self._spots:
            budget.check(2 * len(self.states))
            values = self.values.get(subject.name) or [None] * len(self.states)
            found = []
            for state, value in zip(self.states, values, strict=True):
                if (spot := subject.spot(self.pack, state.layout.piles, value)) is None:
                    break
                found.append(spot)
            self._spots[subject] = found if found and len(found) == len(values) else None
        return self._spots[subject]
