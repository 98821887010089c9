"""Turning the runs at each stride into formulas in the choices that still matter."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import count
from typing import Any, NamedTuple

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.explaining import fitted_formulas
from cardwright.explaining.findings import When
from cardwright.explaining.fitted_formulas import Choices
from cardwright.explaining.formula_trees import Amount, Formula, Location, alone
from cardwright.explaining.lockstep import MOST_STATES, Follower, Stride, TooMuch
from cardwright.language.checks import is_free_choice
from cardwright.language.script import Script
from cardwright.prover.survey import Point, State, Survey, is_pick, operands
from cardwright.support.budget import budget
from cardwright.support.errors import Span
from cardwright.table.values import At, Named, Pile

_MOST_STRIDES = 3_000
_NO_VARIABLE = (s.Claim, s.Report, s.Observe, s.Let, flow.StartLoop, flow.Divine)


class Variable(NamedTuple):
    """What a letter stands for: the outcome of a move, or else the value of an operand."""

    source: s.Node
    is_position: bool  # of the card that was chosen
    when: When
    possible: tuple[int, ...]


@dataclass
class Beat:
    """A stride, with all that is known after it."""

    stride: Stride
    statement: flow.Instruction
    when: When
    lap: int  # of the outermost loop, or 0
    names: list[str]  # of the choices, in the order that `merged` states hold them
    said: dict[Span, Formula | Pile | str] = field(default_factory=dict)  # values of operands
    new: list[str] = field(default_factory=list)
    sizes: dict[str, Amount] = field(default_factory=dict)
    cards: dict[str, Location] = field(default_factory=dict)
    uses: dict[str, list[str]] = field(default_factory=dict)  # by card, or "pile " and a name
    choices: dict[State, Choices] = field(default_factory=dict)
    merged: dict[State, State] = field(default_factory=dict)  # what each state goes on as

    @property
    def is_free(self) -> bool:
        return self.stride.is_block or is_free_choice(self.statement)


class Tracer:
    def __init__(self, script: Script, plan: Survey) -> None:
        self.script, self.plan = script, plan
        self.follower = Follower(plan)
        self.beats: list[Beat] = []
        self.variables: dict[str, Variable] = {}
        self.is_complete = False
        self._taken = {*plan.stage.variables, *s.bound_names(*plan.code)}
        self._taken |= {pile.name for pile in plan.stage.piles}
        self._in_play: set[str] = set()
        self._describe = lru_cache(maxsize=500)(fitted_formulas.describe)

    def trace(self) -> None:
        point: Point = (0, ())
        states, names, lap = {self.plan.start}, list[str](), 0
        while point[0] < len(self.plan.code):
            try:
                stride = self.follower.stride(point, states)
            except TooMuch:
                return
            heads = self.plan.loops[point[0]]
            lap = lap + self._starts_a_lap(point, stride) if heads else 0
            statement = self.plan.code[point[0]]
            is_whole_loop = heads and stride.is_block and point[0] == heads[0]
            when = When(self.script.line(statement), 0 if is_whole_loop else lap)
            beat = Beat(stride, statement, when, lap, names[:])
            self.beats.append(beat)
            if stride.end is None:
                break
            if len(self.beats) > _MOST_STRIDES:
                return
            self._note_operands(beat)
            self._measure(beat)
            names = self._let_go(beat)
            point, states = stride.end, set(beat.merged.values())
        self.is_complete = True

    def _starts_a_lap(self, point: Point, stride: Stride) -> bool:
        """The test that ends a loop is at its head too, but starts nothing."""
        loops, head = self.plan.loops, self.plan.loops[point[0]][0]
        after = loops[stride.end[0] :][:1] if stride.end else [[head]]
        return point[0] == head and (stride.is_block or any(head in some for some in after))

    def _quantity(
        self, beat: Beat, seen: Iterable[tuple[Choices, int]]
    ) -> tuple[Amount, list[str]]:
        budget.check(len(beat.choices))
        return self._describe(tuple(beat.names), frozenset(seen))

    def _note_operands(self, beat: Beat) -> None:
        """An operand that the choices so far do not settle becomes a variable of its own."""
        plan, statement = self.plan, beat.statement
        beat.choices = {state: plan.choices(state) for state in beat.stride.origins}
        if beat.stride.is_block:
            return
        parts: list[s.Node] = [*operands(statement), statement]
        columns = zip(*map(plan.operands, beat.choices), strict=True)
        for part, column in zip(parts, columns, strict=False):
            if not all(isinstance(value, int) for value in column):
                if len(set(column)) == 1 and isinstance(one := column[0], Pile | str):
                    beat.said[part.span] = one
                continue
            quantity, _ = self._quantity(beat, zip(beat.choices.values(), column, strict=True))
            if quantity.formula:
                # Where runs fail, it would fit only the others, and so hide the cause.
                if not beat.stride.failing:
                    beat.said[part.span] = quantity.formula
            elif not (isinstance(statement, _NO_VARIABLE) or beat.stride.failing):
                name = self._new_variable(beat, part, quantity)
                beat.said[part.span] = alone(name)
                beat.names.append(name)
                beat.new.append(name)
                for state, value in zip(beat.choices, column, strict=True):
                    beat.choices[state] += (value,)

    def _new_variable(self, beat: Beat, part: s.Node, quantity: Amount) -> str:
        wishes = list("abcdefghjkmnpqrstuvwyz")
        named = part.name if isinstance(part, s.Move) else None
        if named in self.plan.card_names:
            wishes = [s.as_written(named or "").lower()]
        elif named:
            wishes = [s.as_written(named)]
            # A name that the script gives a new value would mean two things in one formula.
            if sum(s.bound_name(other) == named for other in self.plan.code) == 1:
                self._taken -= {named} - set(self.variables)
        elif isinstance(part, s.Move):
            wishes = [f"{part.form[0]}1"]
        numbered = (f"{wishes[0].rstrip('0123456789')}{n}" for n in count(2))
        name = next(
            name for names in (wishes, numbered) for name in names if name not in self._taken
        )
        self._taken.add(name)
        self.variables[name] = Variable(
            part, named in self.plan.card_names, beat.when, quantity.possible
        )
        return name

    def _measure(self, beat: Beat) -> None:
        stage, tables = (
            self.plan.stage,
            {state: self.plan.table(state) for state in beat.choices},
        )
        for pile in stage.piles:
            if pile in (stage.held, stage.away):
                continue
            seen = {
                (beat.choices[state], len("".join(table.piles[pile.slot : pile.slot + 1])))
                for state, table in tables.items()
            }
            if pile.name in self._in_play or any(size for _, size in seen):
                self._in_play.add(pile.name)
                beat.sizes[pile.name], beat.uses[f"pile {pile.name}"] = self._quantity(beat, seen)
        for name in self.plan.card_names:
            slot = stage.variable(name)
            cards: dict[State, Any] = {state: table.values[slot] for state, table in tables.items()}
            if all(isinstance(card, Named) for card in cards.values()):
                places = [
                    (beat.choices[state], at)
                    for state, card in cards.items()
                    for at in self.plan.places(tables[state], card)
                ]
                self._locate(beat, name, places)

    def _locate(self, beat: Beat, name: str, places: list[tuple[Choices, At]]) -> None:
        stage = self.plan.stage
        piles = sorted({place.pile for _, place in places}, key=lambda pile: pile.slot)
        if piles == [stage.held]:
            beat.cards[name] = Location((), Amount(()))
        elif not {stage.held, stage.away} & set(piles):
            position, uses = self._quantity(beat, ((key, at.index + 1) for key, at in places))
            beat.cards[name] = Location(tuple(pile.name for pile in piles), position)
            _, pile_uses = self._quantity(beat, ((key, at.pile.slot) for key, at in places))
            beat.uses[name] = [*uses, *pile_uses]

    def _let_go(self, beat: Beat) -> list[str]:
        """Drops the choices that nothing depends on, and the oldest if states are too many."""
        used = {name for names in beat.uses.values() for name in names}
        assert beat.stride.end
        for slot in self.plan.live_slots(beat.stride.end[0]):
            column: list[Any] = [state.values[slot] for state in beat.choices]
            if all(isinstance(value, int) for value in column):
                used.update(
                    self._quantity(beat, zip(beat.choices.values(), column, strict=True))[1]
                )
        kept = [i for i, name in enumerate(beat.names) if name in used]
        while True:
            beat.merged = {
                state: self.plan.with_choices(state, tuple(choices[i] for i in kept))
                for state, choices in beat.choices.items()
            }
            if not kept or len(set(beat.merged.values())) * self._breadth(beat) <= MOST_STATES:
                return [beat.names[i] for i in kept]
            del kept[0]

    def _breadth(self, beat: Beat) -> int:
        """Roughly how many ways the next statement will split each state."""
        assert beat.stride.end
        following = self.plan.code[beat.stride.end[0] :][:1]
        if following and is_free_choice(following[0]) and not is_pick(following[0]):
            return len(self.plan.onward(beat.stride.end, next(iter(beat.merged.values()))))
        return 1
