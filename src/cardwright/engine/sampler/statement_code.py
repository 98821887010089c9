"""Statements as one Python function. It mirrors `engine.flow` and `engine.actions`."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, assert_never

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.actions import gamble
from cardwright.engine.program import Program
from cardwright.engine.sampler.expression_code import Terms
from cardwright.engine.sampler.faces import Faces
from cardwright.engine.sampler.move_code import Moves
from cardwright.engine.sampler.sorts import ANY, Sort, list_of, sort_of
from cardwright.engine.sampler.source import MOVE, PER_EFFORT, UNCHECKED, Code, Source, folded
from cardwright.engine.sampler.variables import Variables
from cardwright.support import limits
from cardwright.table.coercions import as_count, as_number, snapshot
from cardwright.table.offers import AnotherTurn, Offer
from cardwright.table.table import Table
from cardwright.table.values import At, Dropped, FalseClaim, Pile
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.traffic import Names


def compiled(
    program: Program, block: s.Block, start: Table, table: Table, draw: Callable[[Offer], Any]
) -> Callable[[int], None]:
    """A function that resets `table` to `start` and plays `block`, given the steps it may take."""
    sorts: dict[str, Sort] = {}
    while True:
        writer = _Writer(program, start, table, sorts)
        writer.write(block)
        if not writer.variables.have_widened:
            break
    names = writer.source.compiled()
    names |= {writer.variables.python_name(n): start.values[i] for n, i in writer.slots.items()}
    names |= {"table": table, "piles": table.piles, "values": table.values}
    names |= {"start": start, "draw": draw}
    play: Callable[[int], None] = names["run"]
    return play


class _Writer:
    def __init__(self, program: Program, start: Table, table: Table, sorts: dict[str, Sort]):
        self.source, self.stage, self.slots = Source(), start.stage, start.stage.variables
        self.variables = Variables(self.source, start, sorts)
        self.faces = Faces(self.source, table)
        self.terms = Terms(self.source, self.faces, self.variables.read)
        self.moves = Moves(self.source, self.terms, table)
        pairs = list(zip(program.code, program.actions, strict=True))
        self._actions = {id(line): action for line, action in pairs}
        self._knows = {line.id: action for line, action in pairs if isinstance(line, flow.Knows)}

    def write(self, block: s.Block) -> None:
        source, variables = self.source, self.variables
        globals_ = f"global {', '.join(['start', *map(variables.python_name, self.slots)])}"
        with source.function("play(steps)"):
            source.add(globals_)
            self._block(block)
        with source.function("run(steps)"):
            source.add(globals_)
            source.add("piles[:], values[:] = start.piles, start.values")
            source.add(f"table.last_tag = start.last_tag; {self.faces.found}.clear()")
            for name in variables.changed:
                source.add(f"{variables.python_name(name)} = {variables.place(name)}")
            source.add(f"check({2 + source.weight // PER_EFFORT}); play(steps)")

    def _block(self, block: s.Block) -> None:
        checked = self.source.weight
        for statement in block:
            self._statement(statement)
            if self.source.weight - checked > UNCHECKED // 2:
                self.source.add("check(0)")
                checked = self.source.weight

    def _statement(self, line: s.Statement) -> None:
        source, variables = self.source, self.variables
        match line:
            case s.Remark() | s.Say():
                pass
            case s.Let(name, value):
                variables.give(name, *self._kept(self._code(value)))
            case s.Move(form, _, name):
                given = self.moves.add(line)
                if name:
                    is_item = isinstance(MOVES[form].traffic, Names) and len(given) == 1
                    sort = given[0].sort.item.kept if is_item else ANY
                    variables.give(name, variables.place(name), sort)
            case s.Claim(s.Call("knows", (value,))):
                source.add(f"{variables.place(flow.DIVINED)} = {self._noted(value)}")
                source.add(source.call(self._knows[line.id]))
            case s.Claim(test) | s.Assume(test):
                ending = source.refer(FalseClaim if isinstance(line, s.Claim) else Dropped)
                source.add(f"if not {self._code(test).as_test}: raise {ending}")
            case s.Report(name, value):
                source.add(f"{variables.place(flow.report_variable(name))} = {self._noted(value)}")
            case s.Observe(value):
                seen = variables.place(flow.OBSERVED)
                source.add(f"{seen} = (*({seen} or ()), {self._noted(value)})")
            case s.Branch(arms):
                self._branch(arms)
            case s.Loop():
                with variables.perhaps(line.body):
                    self._loop(line)
            case s.Break():
                source.add("break")
            case s.NewPile() | s.EmptyPile() | s.Release() | s.Find() | s.FindOrder():
                self._by_engine(line)
            case _:
                assert_never(line)

    def _branch(self, arms: tuple[s.Arm, ...]) -> None:
        source = self.source
        for number, arm in enumerate(arms):
            head = "else"
            if arm.test:
                test = self._chance(arm.test) if arm.by_chance else self._code(arm.test).as_test
                head = f"{'elif' if number else 'if'} {test}"
            with source.block(head), self.variables.perhaps(arm.body):
                self._block(arm.body)

    def _chance(self, node: s.Expression) -> str:
        def offered(table: Table, likelihood: Any) -> Offer:
            return gamble(as_number(table, likelihood))

        offer = folded(offered, code := self._code(node))
        self.source.weight += MOVE
        text = self.source.refer(offer) if offer else self.source.call(offered, code.text)
        return f"draw({text})"

    def _loop(self, loop: s.Loop) -> None:
        """Steps are overcounted, which is safe: the engine takes over a run that seems too long."""
        source, lap = self.source, len(flow.flatten(loop.body)) + 2
        spend = "if (steps := steps - {}) < 0: unsure()".format
        if loop.over and loop.name:
            code = self._code(loop.over)
            items, sort = self._kept(Code(self.terms.listed(code), list_of(code.sort.item)))
        elif loop.over:
            items = f"range({source.call(as_count, self._code(loop.over).text)})"
        else:
            items = f"range({limits.STEPS + 1})"
        may_stop = not loop.over or any(s.breaks(loop.body))
        if not may_stop:
            source.add(spend(f"{lap} * len(laps := {items})"))
        with source.loop(item := source.fresh(), items if may_stop else "laps"):
            if may_stop:
                source.add(spend(lap))
            if loop.name:
                self.variables.give(loop.name, item, sort.item)
            elif loop.test:
                source.add(f"if not {self._code(loop.test).as_test}: break")
            elif loop.is_free:
                source.add(f"if not draw({source.refer(AnotherTurn())}): break")
            self._block(loop.body)

    def _by_engine(self, line: s.Simple) -> None:
        source, variables = self.source, self.variables
        for name in {part.text for part in s.walk(line) if isinstance(part, s.Name)}:
            if name in self.slots:
                source.add(f"{variables.place(name)} = {variables.python_name(name)}")
        source.add(source.call(self._actions[id(line)], weight=MOVE))
        for name in flow.names_set(line):
            sort: Sort | None = ANY
            if isinstance(line, s.Release):
                first = self.stage.first_value(name)
                sort = None if first is None else sort_of(first)
            elif isinstance(line, s.EmptyPile) and line.count:
                sort = list_of(Sort(Pile))
            elif isinstance(line, s.NewPile | s.EmptyPile):
                sort = sort_of(self.stage.pile(name))
            variables.give(name, variables.place(name), sort)

    def _code(self, node: s.Expression) -> Code:
        return self.terms.code(node, {})

    def _kept(self, code: Code) -> tuple[str, Sort]:
        if code.sort.core.form in (At, object):
            self.source.weight += MOVE
            return f"table.keep({code.text})", code.sort.kept
        return code.text, code.sort

    def _noted(self, node: s.Expression) -> str:
        code = self._code(node)
        return code.text if code.sort.core.form is int else self.source.call(snapshot, code.text)
