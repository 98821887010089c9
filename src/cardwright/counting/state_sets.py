"""Carrying a set of states from one instruction to another, where only what is possible counts."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

from cardwright.core import flow
from cardwright.counting.basic_blocks import FAILED
from cardwright.counting.edges import Edges
from cardwright.counting.liveness.needs import State
from cardwright.counting.passes.shortcuts import Shortcuts
from cardwright.counting.plan import Plan, Point
from cardwright.counting.sweep import divination
from cardwright.language.script import Script
from cardwright.support.budget import budget
from cardwright.table.table import Table
from cardwright.table.values import Value


class StateSets(Plan):
    """Wherever a set is to stop must be among the `meetings`, and in no loop that counts laps."""

    def __init__(self, script: Script, shortcuts: Shortcuts) -> None:
        plainer = replace(shortcuts, guess_sizes=False, count_rising=False, rename=False)
        super().__init__(script, plainer)
        self.start = self.forgetting.state(Table.bare(self.stage), 0)
        self.is_in_doubt = False  # whether a run has failed at a `knows`
        self._edges = Edges(self)
        self.safe: set[tuple[Point, State]] = set()  # from which no run need be played again

    def played(self, index: int, states: Iterable[State], until: int) -> set[State] | None:
        """The states that get as far as `until`, or None if a run fails first."""
        waiting: list[tuple[Point, State]] = [((index, ()), state) for state in states]
        met, arrived = set(waiting), set()
        secrets: dict[tuple[int, Value], Value] = {}
        while waiting:
            budget.check(15)
            (at, laps), state = node = waiting.pop()
            if at == until:
                arrived.add(state)
            elif at == FAILED:
                return None
            elif 0 <= at < len(self.code) and node not in self.safe:
                if isinstance(line := self.code[at], flow.Knows):
                    seen, secret = divination(self, state)
                    if secrets.setdefault((line.id, seen), secret) != secret:
                        self.is_in_doubt = True
                        return None
                edges = self._edges.at(at, laps)(state)
                later = {((to, laps if new is None else new), x) for (to, new), x, _ in edges} - met
                met |= later
                waiting += later
        if until == len(self.code) and not secrets:
            self.safe |= met
        return arrived
