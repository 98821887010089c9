"""Choosing how to settle a look at an undrawn card, so that it makes the fewest states."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping

from cardwright.core import syntax as s
from cardwright.counting.liveness.needs import Cards, State
from cardwright.counting.passes.nodes import Ask, spot_of
from cardwright.counting.plan import Plan
from cardwright.counting.shuffles.draws import Draw, draws, draws_to_take_out
from cardwright.language.kinds import place_of
from cardwright.support.budget import budget
from cardwright.support.memo import Memo
from cardwright.table.table import LookFor, Table, Unseen
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.traffic import Inserts

# (ways, odds, among, spread): cases are multiplied by ways/among, and their probability by
# odds/(among·spread). A draw divides by `among`, always exactly; a free choice has a `spread`.
Share = tuple[int, int, int, int]

_MOST_KEPT = 50_000


class Looks:
    """Promises cards from which the instruction goes on as it would from each real draw."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.forgetting = plan, plan.forgetting
        self.unordered = Memo(self._unordered_slots)
        self._known: dict[object, list[tuple[Cards, Share]]] = {}

    def drawn(self, index: int, state: State, look: Unseen) -> list[tuple[Cards, Share]]:
        cards, values = (state.piles, state.mixtures), state.values
        renamings, ordered = self.forgetting.symmetry[index, values, len(state.piles)]
        if renamings and any(mixture.starts is None for mixture in state.mixtures):
            return _shared_out(self._draws(index, cards, look, renamings[0].kinds(state, ordered)))
        key = index, cards, *vars(look).values()
        if (known := self._known.get(key)) is None:
            if len(self._known) == _MOST_KEPT:
                self._known.clear()
            known = self._known[key] = _shared_out(self._draws(index, cards, look, None))
        return known

    def _draws(
        self, index: int, cards: Cards, look: Unseen, kinds: Mapping[str, Hashable] | None
    ) -> Iterable[Draw]:
        piles, mixtures = cards
        table, shortcuts = Table(self.plan.stage, list(piles), [], mixtures), self.plan.shortcuts
        if isinstance(look, LookFor) and shortcuts.search_mixtures and self._takes_out(index, look):
            return draws_to_take_out(table, look)
        return draws(table, look, self.unordered[index, len(piles)], kinds)

    def _takes_out(self, index: int, look: LookFor) -> bool:
        """Whether the card that is looked for must be one that the instruction then takes out."""
        line = self.plan.code[index]
        traffic = MOVES[line.form].traffic if isinstance(line, s.Move) else None
        if not (isinstance(line, s.Move) and isinstance(traffic, Inserts)):
            return False
        given = MOVES[line.form].operands(line)
        (thing,) = given.pop(traffic.thing)
        if not all(isinstance(part, s.Literal) for parts in given.values() for part in parts):
            return False
        match thing:
            case Ask(s.Name()):  # as in mate(X), where X itself may be the one that is looked for
                return self.plan.stage.legend.meaning[look.symbol].tag is None
            case Ask(card):
                return bool(spot_of(card))
        return isinstance(thing, s.Name | s.Literal)

    def _unordered_slots(self, key: tuple[int, int]) -> set[int]:
        index, pile_count = key
        needs, piles = self.plan.needs[index], self.plan.stage.piles[:pile_count]
        return {pile.slot for pile in piles if not needs.of([place_of(pile)]).ordered}


def _shared_out(found: Iterable[Draw]) -> list[tuple[Cards, Share]]:
    drawn = []
    for table, ways, among in found:
        budget.check(10)
        drawn.append(((tuple(table.piles), table.mixtures), (ways, ways, among, 1)))
    return drawn
