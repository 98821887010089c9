"""Trying settings one by one with the counting prover."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal

from cardwright.core import syntax as s
from cardwright.counting.passes.shortcuts import Shortcuts
from cardwright.language.script import Script
from cardwright.prover.attempt import Attempt, NothingLeft
from cardwright.prover.theorems.ranges import Ranges, Setting
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.support.limits import LimitReached

Verdict = Literal["proved", "refuted", "undecided", "no run"]

_PLANNING = 3_000  # the effort of getting a script ready


class Table:
    """A setting whose runs an `assume` all drops has "no run", and does not work."""

    def __init__(self, script: Script, ranges: Ranges) -> None:
        self.script, self.ranges = script, ranges
        self.verdicts: dict[Setting, Verdict] = {}
        self.is_whole = False  # whether every setting has been tried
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
            while len(self.in_turn) < most and budget.spent < end:
                with budget.allowing(effort_each):
                    setting = next(self._to_come, None)
                if setting is None:
                    self.is_whole = self.ranges.is_finite
                    return
                self.in_turn.append(setting)
                self.verdict(setting, effort_each)

    def verdict(self, setting: Setting, effort: int) -> Verdict:
        if self.verdicts.setdefault(setting, "undecided") == "undecided":
            self.verdicts[setting] = self._tried(setting, effort)
        return self.verdicts[setting]

    def _tried(self, setting: Setting, effort: int) -> Verdict:
        attempt = Attempt(self.script_for(setting), shortcuts=Shortcuts(use_formulas=False))
        budget.check(_PLANNING)
        try:
            with budget.allowing(effort):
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
