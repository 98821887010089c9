"""The plain twin for endless loops: meet every real table, those with the fewest turns first."""

from collections import defaultdict, deque
from contextlib import suppress
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.program import Play, Program, past
from cardwright.engine.replay import Replay
from cardwright.table.offers import Fork
from cardwright.table.values import Dropped, FalseClaim, Impossible
from tests.prover.enumeration import TooManyCases


@dataclass
class Roaming:
    fewest_turns: dict = field(default_factory=dict)  # for each ending that some run has
    sources: dict = field(default_factory=lambda: defaultdict(set))
    passed: list = field(default_factory=list)  # the variables of each table that gets to the end

    @property
    def is_endless(self):
        try:
            TopologicalSorter(self.sources).prepare()
        except CycleError:
            return True
        return False

    @property
    def has_a_trap(self):
        free, pending = set(), list(self.fewest_turns)
        while pending:
            if (node := pending.pop()) not in free:
                free.add(node)
                pending += self.sources.get(node, ())
        return not free.issuperset(self.sources)


def _is_turn(code, index):
    jump = code[index]
    is_back = isinstance(jump, flow.Jump) and jump.to <= index
    return is_back and not isinstance(code[jump.to], flow.NextLap)


def _onward(program, table, index):
    to, obstacle = program.advance(table := table.copy(), index)
    if isinstance(obstacle, Fork):
        for case in range(obstacle.offer.cases):
            to = past(obstacle, after := table.copy(), index, obstacle.offer.outcome(case))
            yield to, after
    elif obstacle:
        yield "dropped" if isinstance(obstacle, Dropped) else "failed", None
    else:
        yield to, table


def _node(index, table):
    return (index, table.laps, tuple(table.piles), tuple(table.values)) if table else index


def roam(script, answers, most):
    program, found, met = Program.as_written(script, answers), Roaming(), set()
    pending = deque([(0, 0, Play(program, None).table)])
    while pending:
        turns, index, table = pending.popleft()
        if (node := _node(index, table)) in met:
            continue
        met.add(node)
        if len(met) > most:
            raise TooManyCases
        if table is None:
            found.fewest_turns[index] = turns
        elif index == len(program.code):
            found.passed.append(dict(zip(program.stage.variables, table.values, strict=True)))
            found.sources["passed"].add(node)
            pending.appendleft((turns, "passed", None))
        else:
            is_turn = _is_turn(program.code, index)
            for onward in _onward(program, table, index):
                found.sources[_node(*onward)].add(node)
                (pending.append if is_turn else pending.appendleft)((turns + is_turn, *onward))
    return found


def answers_by_roaming(script, most):
    answers = {}
    for place, claim in enumerate(script.statements):
        if isinstance(claim, s.Claim) and getattr(claim.test, "function", None) == "knows":
            met, so_far = defaultdict(set), script.with_statements(script.statements[: place + 1])
            for values in roam(so_far, answers, most).passed:
                met[values[flow.OBSERVED] or ()].add(values[flow.DIVINED])
            answers = {**answers, claim.id: met}
    return answers


def turns_of(script, answers, token):
    play, turns = Play(Program.as_written(script, answers), Replay(token)), 0
    with suppress(FalseClaim, Impossible):
        while not play.is_over:
            turns += _is_turn(play.program.code, play.index)
            play.step()
    return turns
