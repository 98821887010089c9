"""Some of the tables that a trick can come to, for when there are too many to explore."""

from __future__ import annotations

from random import Random

from cardwright.outline.canonical import Layout
from cardwright.outline.experiments import Lab
from cardwright.outline.exploring import Explorer, Point, Way
from cardwright.outline.letters import Lettering
from cardwright.outline.sketch import Sketch
from cardwright.support.errors import ScriptError
from cardwright.table.values import Dropped, Ending

_RUNS = 150


class SampleExplorer(Explorer):
    """It plays with real cards, so the facts that fit its states have still to be proved."""

    is_sampled = True

    def __init__(self, lab: Lab, lettering: Lettering, effort: int) -> None:
        self._random = Random(4)
        super().__init__(lab, {}, lettering, effort)

    def _ways(self, point: Point, layout: Layout) -> list[Way]:
        was, ways = self.layouts.table(layout), []
        share = _RUNS // len(point.before.states) if point.before and point.step.is_free else 1
        for _ in range(max(1, share)):
            try:
                self.lab.player.once(point.step, now := was.copy(), self._random)
            except Dropped:
                continue
            except (Ending, ScriptError):
                ways.append(Way(was, now, True))
            else:
                ways.append(Way(was, now, False))
        return ways

    def _layouts(self, point: Point, tables: list[Sketch], in_cycle: bool) -> list[Layout]:
        return [self.layouts.layout(table, point.step) for table in tables]
