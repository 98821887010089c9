"""Looking on as the prover goes an instruction at a time, with sizes and named cards in sight."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any, TypeVar, cast

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.basic_blocks import FAILED as FAILED
from cardwright.counting.edges import Edges
from cardwright.counting.liveness.needs import IDENTITY, NOTHING, Needs, in_order
from cardwright.counting.liveness.needs import State as State
from cardwright.counting.passes.nodes import Ask
from cardwright.counting.passes.shortcuts import Shortcuts, with_enough_kept
from cardwright.counting.plan import Plan
from cardwright.counting.plan import Point as Point
from cardwright.counting.shuffles.draws import draws
from cardwright.engine.actions import Action
from cardwright.language.kinds import Shapes, places
from cardwright.language.script import Script
from cardwright.prover.attempt import answers_for
from cardwright.support.budget import budget
from cardwright.table.offers import Fork
from cardwright.table.table import Table, Unseen
from cardwright.table.values import At, Named, Pile, Term, Value
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.traffic import Names

T = TypeVar("T")

_CHOICES, _OPERANDS = "the choices so far", "the latest operands"
_REWRITES = (
    "guess_sizes unroll_loops split_claims scan lazy_lists rename join_riffles play_on"
    " follow_found count_rising"
)
_AS_WRITTEN = replace(Shortcuts(), **cast("Any", dict.fromkeys(_REWRITES.split(), False)))


def surveyed(script: Script, look: Callable[[Survey], T]) -> T:
    """What `look` makes of a survey. It may be called again, with one that keeps more."""
    return with_enough_kept(lambda shortcuts: look(Survey(script, shortcuts)), _AS_WRITTEN)


def is_pick(line: flow.Instruction) -> bool:
    """Where a picked card came from seldom matters, and noting it would multiply the states."""
    traffic = MOVES[line.form].traffic if isinstance(line, s.Move) else None
    return isinstance(traffic, Names) and traffic.holds


def _is_a_glance(line: s.Node) -> bool:
    return isinstance(line, s.Observe) and isinstance(line.value, s.Name)


def operands(line: flow.Instruction) -> list[s.Expression]:
    """The parts of an instruction whose values are noted."""
    match line:
        case s.Claim(s.Compare(left, _, right)):
            return [left, right]
        case s.Claim() | s.Assume() | s.NewPile() | s.EmptyPile() | s.Say() | flow.Unless():
            return []
        case s.Move(name=str()) if not is_pick(line):
            return []
    return s.expressions(line)


class Survey(Plan):
    """A plan whose states also hold the onlooker's own `choices`, and the latest `operands`.

    Those end with the outcome of the instruction, if it was a free choice of a number.
    """

    def __init__(self, script: Script, shortcuts: Shortcuts) -> None:
        if not script.reads_minds:  # to look at a named card would only multiply the states
            script = script.with_statements(s.without(_is_a_glance, script.statements))
        super().__init__(script, shortcuts)
        self.stage.answers = answers_for(script)
        self._choices, self._operands = map(self.stage.variable, (_CHOICES, _OPERANDS))
        self.program.actions[:] = map(self._noting, self.code, self.program.actions)
        self._edges = Edges(self)
        self.start = self.with_choices(self.forgetting.state(Table.bare(self.stage), 0), ())

    def always_needed(self, shapes: Shapes) -> Needs:
        namings = (
            p for p in self.code if isinstance(p, s.Let | s.Move) and not isinstance(p, s.Bind)
        )
        names = dict.fromkeys(filter(None, map(s.bound_name, namings)))
        self.card_names = [name for name in names if places(shapes.variables[name], "card", 0)]
        need = in_order(frozenset([IDENTITY]) if self.card_names else NOTHING)
        variables = dict.fromkeys([*self.card_names, _CHOICES, _OPERANDS], NOTHING)
        return Needs(dict.fromkeys(shapes.all_places, need), variables)

    def onward(self, point: Point, state: State) -> list[tuple[Point, State]]:
        edges = self._edges.at(*point)(state)
        return [((to, point[1] if laps is None else laps), after) for (to, laps), after, _ in edges]

    def choices(self, state: State) -> tuple[int, ...]:
        return cast("tuple[int, ...]", state.values[self._choices])

    def operands(self, state: State) -> tuple[Value, ...]:
        return cast("tuple[Value, ...]", state.values[self._operands] or ())

    def with_choices(self, state: State, choices: tuple[int, ...]) -> State:
        values = list(state.values)
        values[self._choices], values[self._operands] = choices, None
        return state._replace(values=tuple(values))

    def table(self, state: State) -> Table:
        piles, mixtures, values = state
        return Table(self.stage, list(piles), list(values), mixtures)

    def live_slots(self, index: int) -> list[int]:
        return [self.stage.variable(name) for name in self.needs[index].variables]

    def places(self, table: Table, card: Named) -> Iterator[At]:
        """Everywhere that a card may turn out to lie."""
        budget.check(5)
        try:
            yield table.where(card)
        except Unseen as look:
            for after, _, _ in draws(table, look):
                yield from self.places(after, card)

    def questions(self) -> list[s.Node]:
        """What the script asks about single faces."""
        return [part for part in s.walk(*self.code) if isinstance(part, Ask)]

    def _noting(self, line: flow.Instruction, action: Action) -> Action:
        readers = [self.program.expressions.reader(part) for part in operands(line)]
        slot = self._operands
        is_noted = not is_pick(line)

        def noting(table: Table) -> int | Fork | None:
            noted = tuple([_quotable(read(table)) for read in readers])
            result = action(table)
            if isinstance(result, Fork) and is_noted and not result.onto:
                return result._replace(take=_noting_choice(result.take, slot, noted))
            table.values[slot] = noted
            return result

        return noting


def _noting_choice(
    take: Callable[[Table, Any], int | None], slot: int, noted: tuple[Value, ...]
) -> Callable[[Table, Any], int | None]:
    def noting(table: Table, outcome: Any) -> int | None:
        chosen = outcome.index + 1 if isinstance(outcome, At) else _quotable(outcome)
        table.values[slot] = (*noted, chosen)
        return take(table, outcome)

    return noting


def _quotable(value: object) -> Value:
    if isinstance(value, Term):
        return value.text
    return value if isinstance(value, int | str | Pile) and not isinstance(value, bool) else ()
