"""Where one state can go in one statement, and what share of its cases goes each way."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, TypeAlias, cast

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.basic_blocks import COUNTERS, BasicBlocks, is_for
from cardwright.counting.liveness.needs import Cards, State, Values
from cardwright.counting.looks import Looks, Share
from cardwright.counting.plan import Laps, Plan
from cardwright.counting.shuffles import mixtures
from cardwright.counting.shuffles.draws import draws
from cardwright.counting.shuffles.rising import by_rising
from cardwright.engine.program import past
from cardwright.support.budget import budget
from cardwright.support.memo import Memo
from cardwright.table.offers import Fork, Gamble, Mixing, Offer, Riffle, Shuffle
from cardwright.table.table import LookAt, LookFor, Table, Unseen
from cardwright.table.values import Pile
from cardwright.vocabulary import MOVES

# The next statement, the laps left if they have changed, the state, and its share if not all.
Edge: TypeAlias = "tuple[tuple[int, Laps | None], State, Share | None]"

_Drawn: TypeAlias = "tuple[int, Laps, tuple[str, ...], Values]"  # a state, but for its mixtures
# Where a draw leads, with the piles and the live values there, and what slices the cards.
_Onward: TypeAlias = "tuple[tuple[int, Laps | None], tuple[str, ...], Values, Memo[Cards, Cards]]"

_NOWHERE = State((), (), ())
_MOST_REMEMBERED = 4_096
_MOST_SHARED = 50_000
_MOST_FOLLOWED = 3
_MOST_SPELLED = 5_040


class Edges:
    """Gives the edges out of a state, and promises that their shares cover all its cases once."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.stage = plan.stage
        self.blocks = BasicBlocks(plan)
        self.state = plan.forgetting.state
        self._remembered: Memo[int, Memo[State, list[Edge]]] = Memo(
            lambda index: Memo(partial(self._edges, index, ()), _MOST_REMEMBERED)
        )
        self._shared = Memo(self.blocks.play_with_any_mixtures, _MOST_SHARED)
        self._onward = Memo(self._play_on, _MOST_SHARED)
        self._looks = Looks(plan)

    def at(self, index: int, laps: Laps) -> Callable[[State], list[Edge]]:
        """In a `repeat` or `while`, the same states tend to come round, so their edges are kept."""
        code, loops = self.plan.code, self.plan.loops[index]
        if self._only_counts_a_lap(index, laps):
            to = index + 1, (*laps[:-1], laps[-1] - 1)
            return lambda state: [(to, state, None)]
        comes_round = loops and not is_for(code[loops[-1]]) and self.plan.shortcuts.share_work
        if comes_round and not isinstance(code[index], COUNTERS):
            return self._remembered[index].__getitem__
        return partial(self._edges, index, laps)

    def may_be_pooled(self, index: int, state: State) -> bool:
        """Whether it has one open shuffle, and no labels whose renaming would change its pool."""
        renamings, _ = self.plan.forgetting.symmetry[index, state.values, len(state.piles)]
        return len(state.mixtures) == 1 and not (state.mixtures[0].starts or renamings)

    def draws_from_any_pool(self, index: int, laps: Laps, state: State) -> bool | None:
        """Whether its edges draw one card. None if they could be different for another pool."""
        shared = (
            self.may_be_pooled(index, state)
            and self._shared[index, laps, state.piles, state.values]
        )
        if not shared or not (isinstance(shared[0], int) or type(shared[0]) is LookAt):
            return None
        return isinstance(shared[0], LookAt)

    def _only_counts_a_lap(self, index: int, laps: Laps) -> bool:
        line, needs = self.plan.code[index], self.plan.needs
        is_a_repeat = isinstance(line, flow.NextLap) and not is_for(line)
        return is_a_repeat and laps[-1] > 0 and needs[index] == needs[index + 1]

    def _edges(self, start: int, laps: Laps, state: State) -> list[Edge]:
        piles, open_mixtures, values = state
        may_share = open_mixtures and self.plan.shortcuts.share_work
        if shared := may_share and self._shared[start, laps, piles, values]:
            outcome, table = shared
            table.mixtures = open_mixtures
        else:
            table = Table(self.stage, list(piles), list(values), open_mixtures, laps)
            outcome = self.blocks.play(start, table)
        if isinstance(outcome, Fork):
            try:
                return list(self._fork(start, table, outcome))
            except Unseen as look:
                outcome = look
        if isinstance(outcome, Unseen):
            return self._after_look(start, laps, state, self._as_in(state, outcome))
        if outcome < 0:
            return [self._ended(outcome, table)]
        to = outcome, None if table.laps == laps else table.laps
        return [(to, self.state(table, outcome), None)]

    def _after_look(self, start: int, laps: Laps, state: State, look: Unseen) -> list[Edge]:
        values, renamed = state.values, self.plan.forgetting.renamed
        edges: list[Edge] = []
        for (piles, open_mixtures), share in self._looks.drawn(start, state, look):
            budget.check(0)  # one draw from a large pile can have thousands of outcomes
            to, piles, kept, sliced = self._onward[start, laps, piles, values]
            edges.append((to, renamed(State(*sliced[piles, open_mixtures], kept), to[0]), share))
        return edges

    def _play_on(self, drawn: _Drawn) -> _Onward:
        """Going on at once, if the mixtures make no difference, spares a round of forgetting."""
        budget.check(30)
        index, laps, piles, values = drawn
        new_laps = None
        shared = self._shared[drawn] if self.plan.shortcuts.share_work else None
        if shared and isinstance(shared[0], int) and shared[0] >= 0:
            index, table = shared[0], shared[1]
            new_laps = None if table.laps == laps else table.laps
            piles, values = tuple(table.piles), tuple(table.values)
        return (index, new_laps), piles, *self.plan.forgetting.views[index, values, len(piles)]

    def _as_in(self, state: State, look: Unseen) -> Unseen:
        """The statement may have named the card in its mixture, but starts again from `state`."""
        if not isinstance(look, LookFor) or look.symbol in "".join(
            state.mixtures[look.mixture].rows
        ):
            return look
        legend = self.stage.legend
        return LookFor(look.mixture, legend.symbol[legend.meaning[look.symbol]._replace(tag=None)])

    def _ended(self, outcome: int, table: Table) -> Edge:
        if not self.plan.with_failures:
            return (outcome, ()), _NOWHERE, None
        reported = self.plan.program.report_slots.values()
        values = (value if slot in reported else None for slot, value in enumerate(table.values))
        return (outcome, ()), State((), (), tuple(values)), None

    def _in_a_row(self, index: int) -> int:
        """How many times this very move is made, to this very pile."""
        code, end = self.plan.code, index + 1
        is_same_pile = all(isinstance(part, s.Literal) for part in s.expressions(code[index]))
        may_join = is_same_pile and self.plan.shortcuts.join_riffles
        while may_join and end < len(code) and code[end] == code[index]:
            end += 1
        return end - index

    def _riffles_to_follow(self, index: int, table: Table, offer: Offer) -> int:
        """How many to take as one, which needs only a few of their cards to matter."""
        if not isinstance(offer, Riffle) or (riffles := self._in_a_row(index)) == 1:
            return 1
        if table.mixtures and (
            look := mixtures.odd_card_in_riffle(table, offer.cards, _MOST_FOLLOWED)
        ):
            raise look
        return riffles if 0 < mixtures.odd_cards(offer.cards) <= _MOST_FOLLOWED else 1

    def _by_rising(self, index: int, table: Table, fork: Fork, pile: Pile) -> Iterator[Edge]:
        riffles = self._in_a_row(index) if isinstance(fork.offer, Riffle) else None
        to, spread = index + (riffles or 1), fork.offer.cases ** (riffles or 1)
        for order, ways, among in by_rising(table, pile, riffles):
            fork.take(after := table.copy(), order)
            yield (to, None), self.state(after, to), (ways, ways, among, spread)

    def _keeps_order(self, pile: Pile, index: int, table: Table) -> bool:
        return pile.slot not in self._looks.unordered[index + 1, len(table.piles)]

    def _fork(self, index: int, table: Table, fork: Fork) -> Iterator[Edge]:
        offer, cases, pile = fork.offer, fork.offer.cases, fork.onto
        if pile and self.plan.counts_rising and table.size(pile) > 1:
            if self._keeps_order(pile, index, table):
                yield from self._by_rising(index, table, fork, pile)
                return
        elif (riffles := self._riffles_to_follow(index, table, offer)) > 1:
            from cardwright.counting.shuffles.repeated_riffles import riffled  # which needs NumPy

            to, spread = index + riffles, cases**riffles
            for order, ways in riffled(cast("Riffle", offer).cards, riffles).items():
                budget.check(10)
                fork.take(after := table.copy(), order)
                yield (to, None), self.state(after, to), (ways, ways, 1, spread)
            return
        if isinstance(offer, Mixing):
            for after, order, ways in self.mixings(index, table, fork, offer):
                budget.check(10)
                fork.take(after, order)
                yield (index + 1, None), self.state(after, index + 1), (ways, ways, 1, cases)
            return
        share, line = (1, 1, 1, cases), self.plan.code[index]
        is_a_pick = isinstance(line, s.Move) and getattr(MOVES[line.form].traffic, "holds", False)
        if is_a_pick and len({*table.piles[offer.outcome(0).pile.slot]}) == 1:
            share, cases = (cases, cases, 1, cases), 1  # any one of them stands for all
        for case in range(cases):
            if isinstance(offer, Gamble):
                odds = offer.probability(case)
                share = (1, odds.numerator, 1, odds.denominator)
            yield from self._taken(index, table, fork, offer.outcome(case), share)

    def _taken(
        self, index: int, table: Table, fork: Fork, outcome: Any, share: Share
    ) -> list[Edge]:
        budget.check(10)
        after = table.copy()
        try:
            to = past(fork, after, index, outcome)
        except Unseen as look:
            # These draws are not merged first: sorting a pile would change what was chosen.
            ways, odds, among, spread = share
            return [
                edge
                for drawn, n, of in draws(table, look)
                for edge in self._taken(
                    index, drawn, fork, outcome, (ways * n, odds * n, among * of, spread)
                )
            ]
        return [((to, None), self.state(after, to), share)]

    def mixings(
        self, index: int, table: Table, fork: Fork, offer: Mixing
    ) -> Iterator[tuple[Table, str, int]]:
        assert fork.onto
        if fork.laid is None and not self._keeps_order(fork.onto, index, table):
            return iter([(table.copy(), offer.cards, offer.cases)])
        if not self.plan.shortcuts.leave_open or self._gains_nothing_open(index, table, offer):
            return mixtures.spelled_out(table, offer)
        may_pile_up = table.mixtures and not isinstance(offer, Shuffle)
        if may_pile_up and (look := mixtures.odd_card_in_riffle(table, offer.cards, 1)):
            raise look
        return mixtures.leave_open(table, offer)

    def _gains_nothing_open(self, index: int, table: Table, offer: Mixing) -> bool:
        """Mixtures opened inside one another, turn after turn, would make every state a new one.

        And where whole piles are shown, a small riffle would only be drawn out card by card.
        """
        is_shuffle = isinstance(offer, Shuffle)
        if offer.cases > _MOST_SPELLED:
            return False
        if index in self.plan.open_ended:
            return not is_shuffle or mixtures.would_nest(table, offer.cards)
        return self.plan.shows_piles and not is_shuffle
