"""Guessing that a pile has the same size in every run, so that `1..size(deck)` can be unrolled.

A guess comes from one run. It is checked in every state, and a wrong one restarts the proof.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterator
from contextlib import suppress

from cardwright.core import syntax as s
from cardwright.counting.passes.shortcuts import Restart
from cardwright.engine.program import Play, Program
from cardwright.language.script import Script
from cardwright.support.errors import ScriptError
from cardwright.table.table import Table
from cardwright.table.values import Ending, Pile

_MOST_STEPS = 2_000


@s.node
class Expect(s.Assume):
    """Checks a guess. Where it is false, the prover starts again without it."""


def expecting(test: Callable[[Table], bool], wrong: frozenset[int]) -> Callable[[Table], None]:
    def expect(table: Table) -> None:
        with suppress(ScriptError):  # the name may be no pile in this run
            if test(table):
                return
        raise Restart(wrong_sizes=wrong)

    return expect


def size_is(pile: s.Expression, size: int) -> s.Compare:
    at = pile.span
    return s.Compare(s.Call("size", (pile,), span=at), "is", s.Literal(size, span=at), span=at)


class FirstRun:
    """Plays the run that takes every first option, but only as far as it is asked about."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._tables: dict[int, Table] = {}
        self._steps = self._played()

    def table_at(self, statement: int) -> Table | None:
        """The table as the run first comes to the statement with this id, if it does."""
        while statement not in self._tables and next(self._steps, False):
            pass
        return self._tables.get(statement)

    def _played(self) -> Iterator[bool]:
        play = Play(Program.as_written(self._script), lambda fork: 0)
        with suppress(Ending, ScriptError):
            while not play.is_over and play.steps < _MOST_STEPS:
                if (statement := play.program.code[play.index].id) not in self._tables:
                    self._tables[statement] = play.table.copy()
                    yield True
                play.step()


def with_sizes_guessed(script: Script, run: FirstRun, known_wrong: Container[int]) -> s.Block:
    """It pays only where cards are read by position, so other scripts are left alone."""
    block = script.statements
    hopeful = {line.id for line in block if line.id not in known_wrong and _sized(line)}
    if not (hopeful and script.has(s.Index)) or 0 in hopeful:
        return block
    guessed: list[s.Statement] = []
    for statement in block:
        table = run.table_at(statement.id) if statement.id in hopeful else None
        guessed += _guessed(statement, table) if table else (statement,)
    return tuple(guessed)


def _sized(statement: s.Statement) -> list[s.Name]:
    """The names whose size would set the length of a loop or a list here, or be given a name."""
    match statement:
        case s.Let(_, s.Each(source=s.Name() as pile) | s.Call("copy", (s.Name() as pile,))):
            return [pile]
        case s.Loop(str(), head) | s.Let(_, head) if head:
            lengths, parts = [head], list(s.walk(head))
        case s.Claim() | s.Assume() | s.Report() | s.Observe():
            parts = list(s.walk(statement))
            lengths = [part for part in parts if isinstance(part, s.Range)]
        case _:
            return []
    hidden = {part.name for part in parts if isinstance(part, s.Each)}
    calls = (p for p in s.walk(*lengths) if isinstance(p, s.Call) and p.function == "size")
    names = (call.arguments[0] for call in calls)
    return [name for name in names if isinstance(name, s.Name) and name.text not in hidden]


def _guessed(statement: s.Statement, table: Table) -> s.Block:
    """The statement with its sizes filled in, after a check of each."""
    sizes: dict[int, int] = {}
    checks = []
    for name in _sized(statement):
        if isinstance(pile := table.values[table.stage.variables[name.text]], Pile):
            sizes[id(name)] = table.size(pile)
            test = size_is(name, table.size(pile))
            checks.append(Expect(test, span=statement.span, id=statement.id))

    def filled(node: s.Expression) -> s.Expression:
        if isinstance(node, s.Call) and node.function == "size" and id(node.arguments[0]) in sizes:
            return s.Literal(sizes[id(node.arguments[0])], span=node.span)
        if id(node) in sizes:  # a list is made of all its cards
            positions = s.Literal(tuple(range(1, sizes[id(node)] + 1)), span=node.span)
            return s.Index(node, positions, span=node.span)
        return s.rewrite(node, filled)

    return (*checks, s.rewrite(statement, filled))
