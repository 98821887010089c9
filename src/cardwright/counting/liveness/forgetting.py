"""Boiling a table down to what is still needed, so that runs with the same future merge."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from operator import attrgetter, getitem
from typing import TypeAlias

from cardwright.counting.liveness.needs import (
    IDENTITY,
    NO_NEED,
    NOTHING,
    Asks,
    Cards,
    Need,
    Needs,
    State,
    Values,
)
from cardwright.counting.liveness.slicing import Sliced, Slicer, Tags, Use, tag_at
from cardwright.counting.liveness.symmetry import Renaming
from cardwright.counting.passes.labels import Label
from cardwright.counting.shuffles.mixtures import (
    drawn_in_order,
    filled_in,
    foregone,
    split_unused,
    without_empty_mixtures,
)
from cardwright.language.kinds import place_of
from cardwright.support.budget import budget
from cardwright.support.memo import Memo
from cardwright.table.legend import Mixture
from cardwright.table.stage import Stage
from cardwright.table.table import Table
from cardwright.table.values import Named, Value

_Uses: TypeAlias = tuple[tuple[Use, ...], ...]
_MOST = 20_000
_ROWS, _CARDS = attrgetter("rows"), attrgetter("cards")


class Forgetting:
    """Turns tables into states, and promises one state for all tables that meet the needs alike."""

    def __init__(
        self, stage: Stage, needs: list[Needs], labels: Sequence[Label], all_laid_out: int
    ) -> None:
        self.stage = stage
        self.needs = needs
        self._all_laid_out = all_laid_out  # from this instruction on, no new cards can come
        self._renamings = [Renaming(stage, label) for label in labels]
        self.symmetry = Memo(self._symmetry, _MOST)
        self._slicers: Memo[tuple[Need, Tags], Memo[str, Sliced]] = Memo(
            lambda key: Memo(Slicer(stage, *key).slice, _MOST), most=2_000
        )
        self._table_slicers: Memo[tuple[tuple[Need, ...], Tags], Memo[Cards, Cards]] = Memo(
            lambda key: Memo(_TableSlicer(stage, self._slicers, *key).slice, _MOST), most=200
        )
        self.views: Memo[tuple[int, Values, int], tuple[Values, Memo[Cards, Cards]]] = Memo(
            self._view, _MOST
        )

    def state(self, table: Table, index: int) -> State:
        """`table`, with everything dropped that statement `index` and later ones cannot read."""
        values, sliced = self.views[index, tuple(table.values), len(table.piles)]
        state = State(*sliced[tuple(table.piles), table.mixtures], values)
        return self.renamed(state, index)

    def renamed(self, state: State, index: int) -> State:
        """Only an open shuffle gives labels the chance to lie in many alike ways."""
        if self._renamings and any(mixture.starts is None for mixture in state.mixtures):
            renamings, ordered = self.symmetry[index, state.values, len(state.piles)]
            for renaming in renamings:
                state = renaming.canonical(state, ordered)
        return state

    def _symmetry(self, key: tuple[int, Values, int]) -> tuple[list[Renaming], list[bool]]:
        """The renamings that are safe and of use at an instruction, and which piles keep order."""
        index, values, pile_count = key
        needs, (_, tags) = self.needs[index], self._followed(index, values)
        asked = needs.of(needs.piles).anywhere.union(*(asks for _, asks in tags))
        is_safe = index >= self._all_laid_out and self.stage.whole_face not in asked
        ordered = [needs.of([place_of(pile)]).ordered for pile in self.stage.piles[:pile_count]]
        return [one for one in self._renamings if is_safe and one.label in asked], ordered

    def evened(self, table: Table, index: int) -> Table:
        """`table`, with one symbol for all cards that nothing from `index` on can tell apart."""
        _, tags = self._followed(index, tuple(table.values))
        asks = self.needs[index].of(self.needs[index].piles).anywhere
        slicer = Slicer(self.stage, Need(asks | {IDENTITY}), tags)
        first: dict[str, str] = {}
        alike = {ord(c): first.setdefault(slicer.kept[ord(c)], c) for c in "".join(table.piles)}
        table = table.copy()
        table.piles = [cards.translate(alike) for cards in table.piles]
        return table

    def _view(self, key: tuple[int, Values, int]) -> tuple[Values, Memo[Cards, Cards]]:
        index, values, pile_count = key
        kept, tags = self._followed(index, values)
        needs = self.needs[index].piles
        piles = [needs.get(place_of(pile), NO_NEED) for pile in self.stage.piles[:pile_count]]
        return kept, self._table_slicers[tuple(piles), tags]

    def _followed(self, index: int, values: Values) -> tuple[Values, Tags]:
        """The live values, with their cards tagged afresh in order; and the old tags."""
        needs = self.needs[index]
        asked: dict[int, Asks] = {}
        renamed: dict[int, Named] = {}

        def follow(value: Value, asks: Asks) -> Value:
            if isinstance(value, Named):
                asked[value.tag] = asked.get(value.tag, NOTHING) | asks
                return renamed.setdefault(value.tag, self.stage.named[tag_at(len(renamed))])
            if isinstance(value, tuple) and not {Named, tuple}.isdisjoint(map(type, value)):
                budget.check(len(value))
                return tuple(follow(item, asks) for item in value)
            return value

        slots = self.stage.variables
        kept: list[Value | None] = [None] * len(values)
        for slot, name in sorted((slots[name], name) for name in needs.variables if name in slots):
            if (value := values[slot]) is not None:
                kept[slot] = follow(value, needs.variables[name])
        return tuple(kept), tuple(asked.items())


class _TableSlicer:
    """Puts every pile and every mixture through its slicer."""

    def __init__(
        self,
        stage: Stage,
        slicers: Memo[tuple[Need, Tags], Memo[str, Sliced]],
        needs: tuple[Need, ...],
        tags: Tags,
    ) -> None:
        self.stage = stage
        self.slicers = slicers
        self.tags = tags
        self.for_piles = [slicers[need, tags] for need in needs]
        self.of_piles = Memo(self._of_piles, 500)  # states in a row often differ only in mixtures
        self.filled = Memo(partial(filled_in, stage), _MOST)
        self.for_mixture = Memo(self._for_mixture, _MOST)

    def slice(self, cards: Cards) -> Cards:
        unsliced, mixtures = cards
        # A draw from the middle of a riffle often leaves a stretch that has no choice left.
        if mixtures and len(mixtures[-1].rows) > 2 and (settled := foregone(mixtures[-1])):
            cards = drawn_in_order(self.filled, *cards, len(mixtures) - 1, settled)
            unsliced, mixtures = cards
        piles, strays, uses = self.of_piles[unsliced]
        # Later mixtures may hold undrawn places of earlier ones, so they go first.
        for number in range(len(mixtures) - 1, -1, -1):
            mixture = mixtures[number]
            slicer, places = self.for_mixture[number, mixture.starts is None, uses]
            if not places or len(mixture.rows) > 2:
                used, unused = split_unused(mixture, places)
                if unused or not used.rows:
                    mixture, (_, stray, more) = used, self.slicers[NO_NEED, self.tags][unused]
                    strays, uses = strays + stray, (*uses, more)
            if mixture.rows:
                if number:
                    uses += tuple([slicer[row].uses for row in mixture.rows])
                rows = tuple(map(_CARDS, map(slicer.__getitem__, mixture.rows)))
                if len(rows) == 2 and rows[0] > rows[1]:  # either packet may be the left one
                    rows = rows[::-1]
                if rows != mixture.rows:
                    mixture = Mixture(rows, mixture.starts)
                if settled := foregone(mixture):
                    return self.slice(drawn_in_order(self.filled, *cards, number, settled))
            if mixture is not mixtures[number]:
                mixtures = (*mixtures[:number], mixture, *mixtures[number + 1 :])
        if strays:
            slot = self.stage.away.slot
            piles = (*piles[:slot], "".join(sorted(strays)), *piles[slot + 1 :])
        if all(map(_ROWS, mixtures)):
            return piles, mixtures
        return without_empty_mixtures(self.stage.legend, piles, mixtures)

    def _of_piles(self, piles: tuple[str, ...]) -> tuple[tuple[str, ...], str, _Uses]:
        kept, strays, uses = zip(*map(getitem, self.for_piles, piles), strict=True)
        return kept, "".join(strays), tuple(filter(None, uses))

    def _for_mixture(self, key: tuple[int, bool, _Uses]) -> tuple[Memo[str, Sliced], int]:
        number, is_shuffle, uses = key
        asks, places = NOTHING, 0
        for use in (use for row in uses for use in row if use.mixture == number):
            asks, places = asks | use.asks, places | use.places
        return self.slicers[Need(asks, sized=True, ordered=not is_shuffle), self.tags], places
