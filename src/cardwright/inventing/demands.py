"""What one claim asks of a stack in one run; and meeting such demands by trying."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import cast

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.engine.program import Play
from cardwright.engine.step_notes import spoken
from cardwright.language.checks import is_free_choice
from cardwright.language.script import Script
from cardwright.lifted.terms import Lifted
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.support.wording import joined
from cardwright.table.legend import Undrawn
from cardwright.table.table import LookAt, Table
from cardwright.table.values import Impossible

_PATIENCE = 600_000  # tries since the last stack


class Demand:
    """`play` stands at the claim, with the stack's cards undrawn. `parts` is it as formulas."""

    def __init__(self, test: s.Node, play: Play, parts: Sequence[Lifted] | None) -> None:
        self.test, self.parts, self._play = test, parts, play
        self.places: dict[int, None] = {}  # those of the stack that it has been seen to look at
        self._blanks: dict[str, int] = {}

    @cached_property
    def _holds(self) -> Callable[[Table], bool]:
        return self._play.program.expressions.test(cast("s.Expression", self.test))

    def holds(self, order: Sequence[Card]) -> bool:
        blank, legend = self._play.table, self._play.table.stage.legend
        while True:
            budget.check(10 + len(self._blanks))
            faces = {
                ord(x): legend.symbol[legend.meaning[x]._replace(face=order[place])]
                for x, place in self._blanks.items()
            }
            table = blank.copy()
            table.piles = [cards.translate(faces) for cards in table.piles]
            try:
                return self._holds(table)
            except LookAt as look:
                symbol = table.symbol_at(look.place)
                self._blanks[symbol] = place = cast("Undrawn", legend.meaning[symbol].face).place
                self.places[place] = None
            except (Impossible, ScriptError):  # such as the suit of a joker
                return False

    def words(self, script: Script) -> str:
        table, names = (
            self._play.table,
            {x.text for x in s.walk(self.test) if isinstance(x, s.Name)},
        )
        settings = []
        for line in script.parts:
            name = s.bound_name(line)
            if name and (is_free_choice(line) or (isinstance(line, s.Loop) and (name in names))):
                value = table.values[table.stage.variable(name)]
                settings += [f"{name} is {spoken(value)}"] if isinstance(value, int | str) else []
        when = f", when {joined([*dict.fromkeys(settings)])}" if settings else ""
        return f"line {script.line(self.test)}: {script.text(self.test)}{when}"


def resampled(start: Sequence[Card], demands: Sequence[Demand]) -> Iterator[list[Card]]:
    """Redraws some of the cards of a demand that is not met, until it is (Moser and Tardos, 2010).

    The change is kept if no more demands are then broken than before, and now and then regardless.
    """
    random, order, given = Random(0), list(start), set()
    tries = 0
    broken = [demand for demand in demands if not demand.holds(order)]
    while (tries := tries + 1) < _PATIENCE:
        if not broken and tuple(order) not in given:
            given.add(tuple(order))
            yield order
            tries = 0
        demand = random.choice(broken or demands)
        places, other = [*demand.places] or [0], order[:]
        for place in random.sample(places, random.randint(1, len(places))):
            with_ = random.randrange(len(order))
            other[place], other[with_] = other[with_], other[place]
        if demand.holds(other):
            after = [one for one in demands if not one.holds(other)]
            if len(after) <= len(broken) + (random.random() < 0.05):
                order, broken = other, after
        elif random.random() < 0.5 and all(x in broken or x.holds(other) for x in demands):
            order, broken = other, [one for one in broken if not one.holds(other)]
