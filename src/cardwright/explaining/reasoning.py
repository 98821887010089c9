"""Choosing the argument that fits a trick."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeVar

from cardwright import syntax as s
from cardwright.budget import budget
from cardwright.errors import CardwrightError
from cardwright.explaining.findings import Assumes, Finding, NoArgument, NoClaim, Undecided
from cardwright.explaining.mates import with_mates_named
from cardwright.explaining.principles import luck
from cardwright.explaining.principles.balances import balanced
from cardwright.explaining.principles.bars import Bars
from cardwright.explaining.principles.codes import coded
from cardwright.explaining.principles.counting import counted
from cardwright.explaining.principles.gilbreath import gilbreath
from cardwright.explaining.principles.goals import Likewise, Upshot, followed
from cardwright.explaining.principles.links import Linked
from cardwright.explaining.principles.parity import parity
from cardwright.explaining.principles.stacks import Stacked
from cardwright.explaining.principles.stretches import Awaited, Checked
from cardwright.explaining.principles.trades import trades
from cardwright.explaining.principles.trails import Starts
from cardwright.explaining.principles.visits import visits
from cardwright.explaining.walk.cases import Cases
from cardwright.explaining.walk.claims import Goal
from cardwright.explaining.walk.letters import UNKNOWN, Lost
from cardwright.explaining.walk.walking import Walk
from cardwright.felt.values import TRUE
from cardwright.language.script import Script
from cardwright.limits import LimitReached
from cardwright.prover import Proof

T = TypeVar("T")

# Efforts, not seconds, so that an explanation is the same on every machine.
_WALKING, _ARGUING = 1_000_000, 3_000_000


def tried(work: Callable[[], T], effort: int = _ARGUING) -> T | None:
    """What `work` gives, unless it loses its way or needs more than its effort."""
    try:
        with suppress(Lost, CardwrightError), budget.allowing(effort):
            return work()
    except LimitReached as reached:
        if reached.limit != "steps":
            raise
    return None


def walked(script: Script) -> Walk:
    walk = Walk(script, Cases())
    tried(walk.go, _WALKING)
    return walk


def walked_with_mates(walk: Walk) -> Walk:
    """A walk loses its way at a card that is looked for by a face which differs between runs."""
    if walk.is_complete or not (named := with_mates_named(walk.script)):
        return walk
    again = walked(named)
    return again if again.is_complete and tried(again.reader.faces.has_twins) is False else walk


def reasons(walk: Walk, proof: Proof) -> Iterator[Finding]:
    script = walk.script
    claims = [part for part in script.parts if isinstance(part, s.Claim)]
    if assumptions := [part for part in script.parts if isinstance(part, s.Assume)]:
        yield Assumes(assumptions)
    if proof.verdict == "undecided":
        yield Undecided()
    elif proof.counterexample and proof.counterexample.kind == "move":
        return  # no claim is to blame
    elif not claims:
        yield from _without_a_claim(walk, proof)
    elif proof.verdict == "refuted":
        odds = tried(partial(luck.luck, script, claims)) if proof.probability != 0 else None
        yield from odds or _why_not(walk, claims)
    else:
        yield from _why(walk, proof, claims)


def _story(walk: Walk, goals: Sequence[Goal], as_one: bool = False) -> list[Finding]:
    """It is kept only if it gives some reason, and loses no card on the way."""
    story = tried(lambda: list(followed(walk, goals, as_one))) or []
    says_why = any(
        not isinstance(one, Starts | Awaited | Upshot | Checked | Likewise | Bars)
        or getattr(one, "tracker", None)
        for one in story
    )
    is_adrift = any(isinstance(one, Checked) and one.is_adrift for one in story)
    return story if says_why and not is_adrift else []


def _has_gaps(story: Sequence[Finding]) -> bool:
    return any(isinstance(one, Checked) and not one.tracker for one in story)


def _is_ungrounded(story: Sequence[Finding]) -> bool:
    """Whether cards are followed back to a stack, and nothing is found there."""
    is_traced = any(isinstance(one, Linked) and one.ends for one in story)
    is_lost = any(isinstance(one, Checked) and not one.subject.name for one in story)
    return is_lost or (is_traced and not any(isinstance(one, Stacked) for one in story))


def _is_knowing(line: s.Line) -> bool:
    return (
        isinstance(line, s.Claim)
        and isinstance(line.test, s.Call)
        and line.test.function == "knows"
    )


def _why(walk: Walk, proof: Proof, claims: Sequence[s.Claim]) -> Iterator[Finding]:
    for crib in proof.cribs[-1:]:
        yield from (story := _behind_the_code(walk))
        yield from tried(partial(coded, walk, crib, story)) or [NoArgument()]
    if not (claims := [claim for claim in claims if not _is_knowing(claim)]):
        return
    patterns = (
        partial(parity, walk, claims),
        partial(visits, walk, claims),
        partial(trades, walk, claims[-1]),
        partial(gilbreath, walk, is_proved=True),
    )
    if pattern := _first(*patterns):
        yield from (pattern, Upshot(claims[-2:]))
        return
    story, left = _followed(walk, claims)
    counts = [found for claim in left for found in _counts(walk.script, claim)]
    if (
        left
        and not (story or counts)
        and (story := tried(lambda: _by_a_balance(walk, claims)) or [])
    ):
        left = []
    yield from (*story, *counts)
    if left and not counts:
        yield NoArgument(left if story else ())


def _followed(walk: Walk, claims: Sequence[s.Claim]) -> tuple[list[Finding], list[s.Claim]]:
    """The story of the claims that the walk settles, and the claims that are left."""
    ids = {claim.id for claim in claims}
    goals = [goal for goal in walk.goals if goal.line.id in ids]
    is_reached = walk.is_complete or any(g.line.id == claims[-1].id and not g.laps for g in goals)
    unsettled = {goal.line.id for goal in goals if goal.value is not TRUE}
    story = _story(walk, [g for g in goals if g.line.id not in unsettled]) if is_reached else []
    if _is_ungrounded(story):
        story = []
    return story, [claim for claim in claims if claim.id in unsettled or not story]


def _by_a_balance(walk: Walk, claims: Sequence[s.Claim]) -> list[Finding]:
    if not (found := balanced(walk.script)):
        return []
    balance, shorter = found[0], walked(found[1])
    story, left = _followed(shorter, claims)
    total, _ = shorter.reader.variables[balance.name]
    return [] if left else [replace(balance, total=total), *story]


def _behind_the_code(walk: Walk) -> list[Finding]:
    """How the cards that are seen go with the secret, if there is a plain reason."""
    sights = [goal for goal in walk.goals if isinstance(goal.line, s.Observe)]
    for goals in [*sights, *(goal for goal in walk.goals if _is_knowing(goal.line))], sights:
        is_known = all(goal.value is not UNKNOWN for goal in goals)
        story = _story(walk, goals, as_one=True) if is_known else []
        legs = [leg for one in story if isinstance(one, Linked) for leg in one.legs]
        is_telling = any(
            isinstance(x, Checked) or (isinstance(x, Linked) and x.ends) for x in story
        )
        if is_telling and not _has_gaps(story) and all(leg.is_general for leg in legs):
            return [one for one in story if not isinstance(one, Upshot | Bars | Stacked)]
    return []


def _counts(script: Script, claim: s.Claim) -> list[Finding]:
    is_several = isinstance(claim.test, s.Logic) and claim.test.operator == "and"
    parts = s.expressions(claim.test) if is_several else [claim.test]
    found = [tried(partial(counted, script, claim, part)) for part in parts[:2]]
    return [one for one in found if one]


def _why_not(walk: Walk, claims: Sequence[s.Claim]) -> list[Finding]:
    if pattern := tried(lambda: gilbreath(walk, False)):
        return [pattern]
    doubtful = [g for g in walk.goals if isinstance(g.line, s.Claim) and g.value is not TRUE]
    first = [(goal.line.id, goal.laps) for goal in doubtful[:1] if not _is_knowing(goal.line)]
    goals = [g for g in doubtful if (g.line.id, g.laps) in first and g.value is not UNKNOWN]
    story = _story(walk, goals)
    return story if story and not _has_gaps(story) else _counts(walk.script, claims[-1])


def _without_a_claim(walk: Walk, proof: Proof) -> Iterator[Finding]:
    reports = [g for g in walk.goals if isinstance(g.line, s.Report) and g.value is not UNKNOWN]
    if not _has_gaps(story := _story(walk, reports)):
        yield from (one for one in story if not isinstance(one, Upshot))
    lines = [part for part in walk.script.parts if isinstance(part, s.Report)]
    for line in lines:
        is_always = (
            walk.statement_of(line) is line and [x.name for x in lines].count(line.name) == 1
        )
        if is_always and proof.reports.get(line.name):
            yield luck.Spread(line.value, proof.reports[line.name])
    yield NoClaim()


def _first(*ways: Callable[[], Finding | None]) -> Finding | None:
    found: Iterable[Finding | None] = map(tried, ways)
    return next(filter(None, found), None)
