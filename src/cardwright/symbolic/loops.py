"""Loops in formulas: written out if they are short, and otherwise by induction."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from itertools import product

from cardwright.core import syntax as s
from cardwright.language.checks import is_free_choice
from cardwright.language.script import Script
from cardwright.symbolic.arithmetic import (
    Number,
    Test,
    Whole,
    all_of,
    any_of,
    between,
    implies,
    no,
)
from cardwright.symbolic.evaluator import Reader
from cardwright.symbolic.executor import Executor
from cardwright.symbolic.invariants import Kept, Loop, Turn
from cardwright.symbolic.ledger import Powers
from cardwright.symbolic.results import Declined
from cardwright.symbolic.running_counts import RunningCounts
from cardwright.symbolic.scaling import Scaling
from cardwright.symbolic.symbolic_table import Layout
from cardwright.table.values import Pile
from cardwright.vocabulary.placings import PUT_UNDER

_MOST_LAPS = 64  # that are written out
_FEW_LAPS = 3  # that are written out even if they hold free choices


class Player(Executor):
    """With `unrolls`, more loops are written out."""

    def __init__(
        self,
        script: Script,
        unknown: Mapping[str, Number],
        stirs: dict[int, set[str]],
        unrolls: bool,
        powers: Powers | None = None,
    ) -> None:
        super().__init__(script, unknown, stirs, powers)
        self.unrolls, self.could_unroll = unrolls, False
        self.running_counts: list[RunningCounts] = []

    def _loop(self, loop: s.Loop) -> None:
        if any(s.breaks(loop.body)):
            raise Declined("a loop with a `break`")
        if loop.test:
            self._while(loop, loop.test)
            return
        reader, ledger, row = self.reader, self.ledger, None
        over = reader.value(loop.over) if loop.over else None
        if loop.name:
            count = (row := reader.row(over)).length
        elif loop.over:
            ledger.need((count := reader.number(over)) >= 0)
        else:
            ledger.note((count := ledger.number("turns")) >= 0)
        if row and row.laid and loop.name and self._rearranges(loop, *row.laid[:2]):
            pile, _, self.layout = row.laid
            self.names[loop.name] = None
            self._stir(pile)
            return

        def lap(done: Number) -> None:
            if loop.name and row:
                self.names[loop.name] = row.at(done + 1)
            self.play(loop.body)

        is_free = any(map(is_free_choice, s.walk(loop)))
        ledger.is_uneven |= is_free and not isinstance(count, int)
        if row and row.bound and not isinstance(count, int):
            for done in range(row.bound):
                self._either([(done < count, partial(lap, done)), (done >= count, lambda: None)])
            return
        if isinstance(count, int) and count <= _MOST_LAPS:
            is_plain = count <= _FEW_LAPS or not (is_free or (not loop.name and count > 16))
            if self.unrolls or is_plain:
                for done in range(count):
                    lap(done)
                return
            self.could_unroll = True
        self._by_induction(loop, count, lap, over if isinstance(over, Pile) else None)

    def _rearranges(self, loop: s.Loop, pile: Pile, layout: Layout) -> bool:
        """Whether it puts each card under this pile, and none has moved since they were listed."""
        match loop.body:
            case (s.Move(form, (s.Name(card), s.Name() as target)),) if layout is self.layout:
                return (form, card) == (PUT_UNDER, loop.name) and self.reader.value(target) is pile
        return False

    def _while(self, loop: s.Loop, test: s.Expression) -> None:
        """It must be shown to end, by something that falls at every turn and has a floor."""
        ledger, where = self.ledger, self.ledger.where
        for _ in range(_MOST_LAPS):
            if not isinstance(goes_on := self.reader.test(test), bool):
                break
            if not goes_on:
                return
            self.play(loop.body)
        ledger.is_uneven |= any(map(is_free_choice, s.walk(loop)))
        ledger.note((count := ledger.number("turns")) >= 0)
        reached, piles = ledger.reached, sorted(self.stirs.get(loop.id, ()))
        breaches: dict[str, Test] = {}

        def measures(turn: Turn) -> dict[str, Number]:
            sizes = {name: turn.layout.size(self.stage.pile(name)) for name in piles}
            return sizes | self._leads(test, turn)

        def lap(done: Number) -> None:
            goes_on = self.reader.test(test)
            ledger.reached = all_of(ledger.reached, goes_on)
            before = measures(Turn(self.layout, dict(self.names), done))
            self.play(loop.body)
            for name, after in measures(Turn(self.layout, self.names, done + 1)).items():
                falls = all_of(before[name] >= 0, after < before[name])
                breaches[name] = all_of(ledger.reached, no(falls))

        def floors(turn: Turn) -> Kept:
            for (name, lead), floor in product(self._leads(test, turn).items(), (0, -1)):
                yield ("has a floor", (name,), floor), implies(first[name] >= floor, lead >= floor)

        first = self._leads(test, Turn(self.layout, self.names, 0))
        guesser = self._by_induction(loop, count, lap, more=floors)
        ends = any_of(*(guesser.guess(("falls", (name,)), x) for name, x in breaches.items()))
        ledger.limits.append((all_of(reached, no(ends)), f"{where} has a loop not seen to end"))
        goes_on = self.reader.test(test)
        ledger.reached = all_of(ledger.reached, no(goes_on))

    def _leads(self, test: s.Expression, turn: Turn) -> dict[str, Number]:
        """How far each side of a comparison of numbers is above the other."""
        match test:
            case s.Compare(a, _, b) | s.Not(s.Compare(a, _, b)):
                with self.ledger.quietly():
                    x, y = map(Reader(self.tallies, turn.layout, dict(turn.names)).value, (a, b))
                if isinstance(x, int | Whole) and isinstance(y, int | Whole):
                    return {"the left side's lead": x - y, "the right side's lead": y - x}
        return {}

    def _by_induction(
        self,
        loop: s.Loop,
        count: Number,
        lap: Callable[[Number], None],
        over: Pile | None = None,
        more: Callable[[Turn], Kept] | None = None,
    ) -> Loop:
        """A run stops to check the guesses at the start, or takes one turn, or skips to the end."""
        ledger, start = self.ledger, Turn(self.layout, self.names, 0)
        piles = [self.stage.pile(name) for name in sorted(self.stirs.setdefault(loop.id, set()))]
        changing = s.bound_names(loop)
        names = {name: self.stage.first_value(name) for name in changing} | self.names
        keeps_count = any(isinstance(part, s.Branch) for part in s.walk(loop))
        guesser = Loop(
            self.script.line(loop), start._replace(names=names), piles, changing, keeps_count
        )
        ledger.doubt()
        reached, stage, done = ledger.reached, ledger.number("stage"), ledger.number("turn")

        ledger.reached = all_of(reached, stage == 1, between(0, done, count - 1))
        before = guesser.at_turn(done)
        self.layout, self.names = before.layout, dict(before.names)
        self._loops.append(loop.id)
        self._branches += 1
        lap(done)
        self._branches -= 1
        self._loops.pop()
        after, is_through = Turn(self.layout, self.names, done + 1), ledger.reached
        if not all(isinstance(self.names.get(name), int | Whole) for name in guesser.counters):
            raise Declined("a name that holds a number only in some turns")
        guesser.learn_steps(before, after)
        scaling = Scaling(guesser, count, list(ledger.powers))
        guesser.more += filter(None, [scaling.kept, more])
        guesser.check(after, is_through)
        guesser.check(guesser.start, all_of(reached, stage == 0))

        ledger.reached = all_of(reached, stage == 2)
        last = guesser.at_turn(count)
        guesser.trust_amounts(before)
        guesser.trust_amounts(last)
        if keeps_count:
            self.tallies.by_census = True
            self.running_counts.append(
                RunningCounts(guesser, before, after, is_through, last, over)
            )
        self.layout, self.names = scaling.multiplied(before, after, is_through, last), last.names
        return guesser
