"""Trying settings one by one with the counting prover."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from functools import cached_property
from typing import Literal

from cardwright.core import syntax as s
from cardwright.counting.passes.shortcuts import Shortcuts
from cardwright.engine.program import Play, Program
from cardwright.language.checks import is_free_choice
from cardwright.language.script import Script
from cardwright.prover.attempt import Attempt, NothingLeft
from cardwright.prover.theorems.ranges import Ranges, Setting
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError, TooLarge
from cardwright.support.limits import LimitReached
from cardwright.symbolic.results import Unsure
from cardwright.table.values import Dropped, Ending

Verdict = Literal["proved", "refuted", "undecided", "no run"]

_A_SECOND = 3_000_000  # of effort, and some to spare
_PLANNING = 3_000  # the effort of getting a script ready


class Table:
    """A setting whose runs an `assume` all drops has "no run", and does not work."""

    def __init__(self, script: Script, ranges: Ranges) -> None:
        self.script, self.ranges = script, ranges
        self.verdicts: dict[Setting, Verdict] = {}
        self.is_whole = False  # whether every setting has been tried
        self._is_outgrown = (
            False  # whether the next is too large for the table, if not for formulas
        )
        self._to_come: Iterator[Setting] = iter(ranges)
        self.in_turn: list[Setting] = []

    @property
    def works(self) -> dict[Setting, bool]:
        return {x: v == "proved" for x, v in self.verdicts.items() if v != "undecided"}

    @property
    def failing(self) -> list[Setting]:
        return self.having("refuted")

    def having(self, *verdicts: Verdict) -> list[Setting]:
        return sorted(x for x, verdict in self.verdicts.items() if verdict in verdicts)

    def script_for(self, setting: Setting) -> Script:
        values = dict(zip(self.ranges.names, setting, strict=True))
        return self.script.with_statements(
            s.changed(p, value=s.Literal(values[p.name], span=p.value.span))
            if isinstance(p, s.Param) and p.name in values
            else p
            for p in self.script.statements
        )

    def extend(self, most: float, effort: float, effort_each: int) -> None:
        """Goes on until there are `most` settings, or the effort or the time is spent."""
        end = budget.spent + effort
        with suppress(LimitReached):
            while len(self.in_turn) < most and budget.spent < end and not self._is_outgrown:
                with budget.allowing(effort_each):
                    setting = next(self._to_come, None)
                if setting is None:
                    self.is_whole = self.ranges.is_finite
                    return
                self.in_turn.append(setting)
                try:
                    self.verdict(setting, effort_each)
                except TooLarge:
                    if len(self.in_turn) == 1:
                        raise
                    del self.verdicts[self.in_turn.pop()]
                    self._is_outgrown = True

    def verdict(self, setting: Setting, effort: int) -> Verdict:
        if setting not in self.ranges:  # which the solver may offer, if it is unsure of a power
            raise Unsure
        if self.verdicts.setdefault(setting, "undecided") == "undecided":
            self.verdicts[setting] = self._tried(setting, effort)
        return self.verdicts[setting]

    def settled(self) -> list[Setting]:
        """Those tried. One is undecided only once it has had all that `prove` does in a second."""
        left = set(self.having("undecided"))
        with suppress(LimitReached), budget.share(0.8):
            for setting in sorted(left):
                with suppress(ScriptError):  # it was offered by the solver, and is past a limit
                    self.verdicts[setting] = self._tried(setting, _A_SECOND, use_formulas=True)
                    left.remove(setting)
        return sorted(self.verdicts.keys() - left)

    @cached_property
    def _program(self) -> Program:
        unknowns = (
            s.Find(p.name, p.value, span=p.span, id=p.id)
            if isinstance(p, s.Param) and p.name in self.ranges.names
            else p
            for p in self.script.statements
        )
        return Program.as_written(self.script.with_statements(unknowns), settings={})

    def _by_one_run(self, setting: Setting) -> Verdict:
        """With no free choice there is nothing to count, so no plan need be made."""
        self._program.stage.settings = dict(zip(self.ranges.names, setting, strict=True))
        try:
            Play(self._program, lambda fork: 0).to_the_end()
        except Ending as ending:
            return "no run" if isinstance(ending, Dropped) else "refuted"
        return "proved"

    def _tried(self, setting: Setting, effort: int, use_formulas: bool = False) -> Verdict:
        attempt = Attempt(self.script_for(setting), shortcuts=Shortcuts(use_formulas=use_formulas))
        budget.check(_PLANNING)
        try:
            with budget.allowing(effort):
                if not (self.script.has_beliefs or any(map(is_free_choice, self.script.parts))):
                    return self._by_one_run(setting)
                return "refuted" if attempt.fails() else "proved"
        except NothingLeft:
            return "no run"
        except ScriptError as error:
            error.message += f", when {worded(self.ranges.names, setting)}"
            raise
        except LimitReached as reached:
            if reached.limit == "time":
                raise
            return "refuted" if attempt.has_failed else "undecided"


def worded(names: tuple[str, ...], setting: Setting) -> str:
    return ", ".join(f"{name} = {value}" for name, value in zip(names, setting, strict=True))
