"""Finding a run that fails, and telling which of its choices play a part."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import count
from random import Random

from cardwright.core import flow
from cardwright.counting.basic_blocks import FAILED
from cardwright.counting.earliest_run import Node, Search, SearchFailed
from cardwright.counting.edges import Edges
from cardwright.counting.passes.shortcuts import Shortcuts, with_enough_kept
from cardwright.counting.plan import Plan
from cardwright.counting.sweep import Sweep, divination
from cardwright.engine.performance import perform, replay_run
from cardwright.engine.program import Play, Program, past
from cardwright.engine.replay import Replay, token_for
from cardwright.language.script import Script
from cardwright.prover.proof import Counterexample
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached
from cardwright.table.offers import Fork, Mixing
from cardwright.table.stage import Answers
from cardwright.table.values import Dropped, Ending, FalseClaim

_IDLE_EFFORT = 200_000


def failing_cases(sweep: Sweep) -> list[int]:
    last = sweep.edges.blocks.last_failing
    return Search(sweep.edges, lambda node: node.at == FAILED, last).cases(sweep.may_be_endless)


def counterexample(script: Script, sweep: Sweep) -> Counterexample:
    """The earliest run that fails, once the sweep has met one."""
    answers = sweep.plan.stage.answers
    found = Counterexample._of(replay_run(script, token_for(failing_cases(sweep)), answers))
    if found.kind != "knows":
        return replace(found, idle=_idle_choices(sweep.edges, found.replay))
    with suppress(SearchFailed):  # the other run may itself be stopped sooner
        cases = _look_alike(sweep, found.replay)
        return replace(found, look_alike=replay_run(script, token_for(cases), answers))
    return found


def first_run_if_it_fails(script: Script, answers: Answers) -> Counterexample | None:
    with suppress(Dropped):
        run = perform(script, Program.as_written(script, answers), lambda fork: 0)
        if run.failure:
            return Counterexample._of(run)
    return None


def by_luck(script: Script) -> tuple[Counterexample | None, int]:
    """A failing run if random ones meet it before a limit runs out, and how many were played."""
    runs = count()
    with suppress(LimitReached):
        return keep_trying(script, None, runs.__next__), next(runs)
    return None, next(runs)


def keep_trying(
    script: Script, answers: Answers | None, after_each: Callable[[], object] = lambda: None
) -> Counterexample:
    """Plays random runs until one fails."""
    from cardwright.engine.sampler import Sampler

    sampler = Sampler(script, answers, Random(0))
    while sampler.run().works is not False:
        budget.check(20)
        after_each()
    return Counterexample._of(replay_run(script, sampler.token(), sampler.answers))


def _look_alike(sweep: Sweep, token: str) -> list[int]:
    """The earliest run that fails at the same `knows`, with the same sights and another value."""
    play, code = Play(sweep.plan.program, Replay(token)), sweep.plan.code
    with suppress(FalseClaim):
        play.to_the_end()
    observed, value = divination(sweep.plan, sweep.edges.state(play.table, play.index))

    # An unrolled loop has a copy for each lap.
    places = [
        i for i, x in enumerate(code) if isinstance(x, flow.Knows) and x.id == code[play.index].id
    ]

    def is_goal(node: Node) -> bool:
        if node.at not in places:
            return False
        seen, other = divination(sweep.plan, node.state)
        return seen == observed and other != value

    return Search(sweep.edges, is_goal, places[-1] - 1).cases(sweep.may_be_endless)


def replayed(script: Script, cases: Sequence[int]) -> Counterexample:
    """A run that is known to fail, though not from a sweep."""

    def idle(shortcuts: Shortcuts) -> frozenset[int]:
        return _idle_choices(Edges(Plan(script, shortcuts)), found.replay)

    found = Counterexample._of(replay_run(script, token_for(cases), {}))
    with suppress(LimitReached):
        return replace(found, idle=with_enough_kept(idle, Shortcuts()))
    return found


def _idle_choices(edges: Edges, token: str) -> frozenset[int]:
    """The numbers of the choices whose outcomes all leave the same state."""
    replay = Replay(token)
    idle: set[int] = set()

    def decide(fork: Fork) -> int:
        outcomes = _outcomes(edges, play, fork)
        first = next(outcomes)
        if fork.offer.cases > 1 and all(other == first for other in outcomes):
            idle.add(len(play.cases))
        return replay(fork)

    play = Play(edges.plan.program, decide)
    with suppress(Ending, LimitReached), budget.allowing(_IDLE_EFFORT):
        play.to_the_end()
    return frozenset(idle)


def _outcomes(edges: Edges, play: Play, fork: Fork) -> Iterator[object]:
    """What is left of one real outcome and then of them all. A mixing may be left open."""
    table, index, offer = play.table, play.index, fork.offer
    is_mixing = isinstance(offer, Mixing)
    for case in range(1 if is_mixing else offer.cases):
        budget.check(20)
        to = past(fork, after := table.copy(), index, offer.outcome(case))
        yield to, edges.state(after, to)
    if isinstance(offer, Mixing):
        for after, order, _ in edges.mixings(index, table, fork, offer):
            budget.check(20)
            fork.take(after, order)
            yield index + 1, edges.state(after, index + 1)
