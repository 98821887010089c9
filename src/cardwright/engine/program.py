"""A script compiled for the table, and one run of it with real cards."""

from __future__ import annotations

from collections.abc import Callable, Container, Sequence
from typing import Any, TypeAlias

from cardwright.core import syntax as s
from cardwright.core.flow import Code, flatten, report_variable
from cardwright.engine.actions import Actions
from cardwright.engine.expressions import Expressions
from cardwright.language.script import Script
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.table.offers import Fork
from cardwright.table.stage import Answers, Stage
from cardwright.table.table import Table, Unseen
from cardwright.table.values import Ending, Value

Obstacle: TypeAlias = Fork | Unseen | Ending


class Program:
    def __init__(self, script: Script, code: Code, compiler: Actions) -> None:
        self.code = code
        self.expressions = compiler.expressions
        self.stage = compiler.stage
        self.actions = [compiler.action(instruction) for instruction in code]
        self.report_slots = {
            part.name: self.stage.variable(report_variable(part.name))
            for part in script.parts
            if isinstance(part, s.Report)
        }

    @classmethod
    def as_written(
        cls,
        script: Script,
        answers: Answers | None = None,
        settings: dict[str, Value] | None = None,
    ) -> Program:
        stage = Stage(script.implicit_piles)
        stage.answers, stage.settings = answers or {}, settings
        return cls(script, flatten(script.statements), Actions(Expressions(stage)))

    def advance(
        self, table: Table, index: int, onward: Container[int] = ()
    ) -> tuple[int, Obstacle | None]:
        """Carries out the instruction at `index`, and goes on while the next is in `onward`.

        Runs, proofs and samples all step through this one loop. It returns the index reached, and
        whatever has stopped the instruction there from being carried out.
        """
        actions = self.actions
        try:
            while True:
                jump = actions[index](table)
                if jump is None:
                    index += 1
                elif isinstance(jump, int):
                    index = jump
                else:
                    return index, jump
                if index not in onward:
                    return index, None
        except (Unseen, Ending) as obstacle:
            return index, obstacle.with_traceback(None)
        except ScriptError as error:
            raise error._at(self.code[index].span) from None

    def reports(self, values: Sequence[Value | None]) -> dict[str, Value | None]:
        return {name: values[slot] for name, slot in self.report_slots.items()}


def past(fork: Fork, table: Table, index: int, outcome: object) -> int:
    """Takes one outcome of the fork at `index`, and returns the index that comes next."""
    jump = fork.take(table, outcome)
    return index + 1 if jump is None else jump


class Play:
    """One run with real cards. `decide` picks a case at each free choice."""

    def __init__(self, program: Program, decide: Callable[[Fork], int]) -> None:
        self.program = program
        self.decide = decide
        self.table = Table.bare(program.stage)
        self.index = 0
        self.steps = 0
        self.cases: list[int] = []

    @property
    def is_over(self) -> bool:
        return self.index == len(self.program.code)

    def step(self) -> tuple[Fork, Any] | None:
        """Carries out one instruction, and returns the free choice made in it, if any.

        If the run fails or is dropped, the exception leaves `index` at the instruction to blame.
        """
        self.steps += 1
        if self.steps > limits.STEPS:
            raise limits.too_many_steps()
        budget.check(5)
        self.index, obstacle = self.program.advance(self.table, self.index)
        if obstacle is None:
            return None
        if not isinstance(obstacle, Fork):
            raise obstacle
        self.cases.append(case := self.decide(obstacle))
        outcome = obstacle.offer.outcome(case)
        self.index = past(obstacle, self.table, self.index, outcome)
        return obstacle, outcome

    def branch(self, decide: Callable[[Fork], int]) -> Play:
        """A copy that goes on from here with other choices."""
        twin = Play(self.program, decide)
        twin.table, twin.index, twin.cases = self.table.copy(), self.index, self.cases[:]
        twin.steps = self.steps
        return twin

    def to_the_end(self) -> None:
        while not self.is_over:
            self.step()
