"""Telling what the states differ in, when there are too many to finish."""

from __future__ import annotations

from itertools import islice

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.counting.liveness.needs import State
from cardwright.counting.sweep import Sweep
from cardwright.language.kinds import place_of
from cardwright.language.script import Script
from cardwright.prover.proof import Growth

_SPECIMENS = 1_000
_MOST_NAMED = 3


def what_grows(script: Script, sweep: Sweep) -> tuple[Growth, ...]:
    """The parts of the table that vary most among the latest states, in that order."""
    index, states = _specimens(sweep)
    stage, needs = sweep.plan.stage, sweep.plan.needs[index]
    variety = {Growth("mixing"): len({state.mixtures for state in states})}
    for pile in stage.piles:
        if pile not in (stage.held, stage.away):
            is_ordered = needs.of([place_of(pile)]).ordered
            part = Growth("order" if is_ordered else "cards", s.as_written(pile.name))
            variety[part] = len({state.piles[pile.slot : pile.slot + 1] for state in states})
    names = {flow.OBSERVED: Growth("observed")}
    for line in script.parts:
        if isinstance(line, s.Report):
            names[flow.report_variable(line.name)] = Growth("value", line.name)
        elif name := s.bound_name(line):
            names[name] = Growth("value", s.as_written(name))
    for name, slot in stage.variables.items():
        part = names.get(name, Growth("total"))
        variety[part] = max(variety.get(part, 0), len({x.values[slot : slot + 1] for x in states}))
    enough = max(2, max(variety.values()) // 10)
    ranked = sorted(variety, key=lambda part: -variety[part])
    return tuple(part for part in ranked[:_MOST_NAMED] if variety[part] >= enough)


def _specimens(sweep: Sweep) -> tuple[int, list[State]]:
    """A few states that go round and round differ from turn to turn, not from one another."""
    if sweep.turning and sweep.index in sweep.plan.open_ended and sweep.states < _SPECIMENS:
        last = sweep.turning[-1][0]
        return last, [state for index, state in sweep.turning if index == last]
    stride = 1 + len(sweep.in_hand) // _SPECIMENS
    return sweep.index, list(islice(sweep.in_hand, 0, None, stride))
