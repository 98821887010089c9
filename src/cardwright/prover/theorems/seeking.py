"""Guessing a condition from a table of small settings, and mending it until it can be proved."""

from __future__ import annotations

import math
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from cardwright.core import syntax as s
from cardwright.language.parser import parse_value
from cardwright.language.script import Script, numbered
from cardwright.prover.attempt import Attempt, NothingLeft
from cardwright.prover.claim_probes import Probes, claimed
from cardwright.prover.theorems.conditions import fitting
from cardwright.prover.theorems.guesses import guess
from cardwright.prover.theorems.orbits import by_orbit
from cardwright.prover.theorems.ranges import Ranges, Setting
from cardwright.prover.theorems.theorem import Theorem
from cardwright.prover.theorems.trial_table import Table, Verdict, worded
from cardwright.prover.vacuity import claims_of, idle_claims, nothing_checked
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError, ScriptError, TooLarge
from cardwright.support.limits import LimitReached
from cardwright.symbolic.results import Declined, Unsure
from cardwright.symbolic.theory import Theory
from cardwright.table.values import FALSE

_FIRST_SETTINGS, _SETTINGS_EACH_NAME = 24, 100
_EFFORT_SMALL, _EFFORT_FIRST, _EFFORT_LARGE = 150_000, 500_000, 5_000_000
_EFFORT_TO_GUESS = 1_500_000
_MOST_MENDS = 30
# Sizes up to which all can be tried, and the share of the time to ask about those past each.
_BOUNDS = {_FIRST_SETTINGS: 0.02, 128: 0.06, 1024: 0.5}


class _Unproved(Exception):
    """The message says why there is no condition."""


def theorem(script: Script, every: Mapping[str, str | range]) -> Theorem:
    table = Table(script, ranges := Ranges(script, every))
    with script.locating_errors():
        with budget.share(0.25):
            _begin(table)
        if not table.verdicts:
            raise CardwrightError("no setting was found in those ranges", "Check their ends.")
        found = _by_table(table) or _by_orbit(table) or _by_formulas(table)
        found = _with_claims(table, found)
        tried = (
            table.settled()
            if found.condition is None
            else table.having("proved", "refuted", "no run")
        )
    checked = tuple((_named(table, x), table.verdicts[x]) for x in tried)
    return replace(found, checked=checked, ranges=ranges.texts)


def _with_claims(table: Table, found: Theorem) -> Theorem:
    """Some setting must have a run, and one that works must put a claim to the test."""
    script, places = table.script, claimed(*table.script.statements).keys()
    if found.condition == "false" and not found.counterexample:
        assume = next(part for part in script.parts if isinstance(part, s.Assume))
        message = "`assume` drops every run of every setting, so there is nothing to prove"
        raise NothingLeft(message, "Weaken the assumption.", assume.span)
    if not found.condition or not (working := table.having("proved")):
        return replace(found, claims=claims_of(script))
    try:
        idle = set(places)
        for setting in reversed(working):
            idle = idle and idle & idle_claims(table.script_for(setting))
        for place in () if table.is_whole else sorted(idle):
            probed = Theory(
                Probes(script).failing_at(place), table.ranges.names, table.ranges.within
            )
            if (reaching := probed.may_fail()) is None:
                continue
            if place in idle_claims(table.script_for(reaching)):
                raise Unsure
            idle.remove(place)
    except (Declined, Unsure, LimitReached):
        reason = "no setting was seen to put each claim to the test"
        verdict: Literal["refuted", "undecided"] = (
            "refuted" if found.counterexample else "undecided"
        )
        return replace(found, verdict=verdict, condition=None, guess=found.condition, reason=reason)
    if idle and idle == places and not table.failing:
        raise nothing_checked(script)
    return replace(found, claims=claims_of(script, set() if table.failing else idle))


def _begin(table: Table) -> None:
    """Every theorem is held against these. Where some work and some fail, more are needed."""
    table.extend(_FIRST_SETTINGS, _EFFORT_FIRST, _EFFORT_SMALL)
    if not all(table.works.values()):
        most = _SETTINGS_EACH_NAME * (len(table.ranges.names) - 1) + _FIRST_SETTINGS
        table.extend(most, 2 * _EFFORT_FIRST, _EFFORT_SMALL)


def _by_table(table: Table) -> Theorem | None:
    if not table.is_whole or len(table.works) < len(table.verdicts):
        return None
    condition = fitting(table.ranges.names, table.works)
    return _concluded(table, Theorem("proved", condition), _first_failure(table))


def _by_orbit(table: Table) -> Theorem | None:
    with suppress(LimitReached), budget.share(0.4), budget.allowing(_EFFORT_TO_GUESS):
        if found := by_orbit(table.script, table.ranges):
            condition, first = found
            return _concluded(
                table, Theorem("proved", condition), None if first is None else (first,)
            )
    return None


def _first_failure(table: Table) -> Setting | None:
    return min(table.failing or table.having("no run"), default=None)


def _by_formulas(table: Table) -> Theorem:
    try:
        with budget.share(0.75):
            theory = Theory(table.script, table.ranges.names, table.ranges.within)
            condition = _proved_condition(theory, table)
            first = theory.least(outside := parse_value(f"not ({condition})"))
            if first is not None and table.verdict(first, _EFFORT_LARGE) == "no run":
                first = _least_with_a_run(theory, table, outside) or first
        return _concluded(table, Theorem("proved", condition, invariants=theory.invariants), first)
    except Declined as declined:
        reason = f"{declined}, for which there is no formula"
    except (Unsure, LimitReached):
        reason = "the formulas for it were too hard to settle in time"
    except _Unproved as unproved:
        reason = str(unproved)
    return _by_trying(table, reason)


def _least_with_a_run(theory: Theory, table: Table, where: s.Expression) -> Setting | None:
    first = theory.may_fail(where, least=True)
    if first is not None and not _is_a_surprise(table, first, "refuted"):
        raise _Unproved("the formulas are too rough to tell which settings have a run")
    return first


def _proved_condition(theory: Theory, table: Table) -> str:
    ending = _failing_at_the_end(table)
    if (
        " in [" in (rough := fitting(table.ranges.names, table.works))
        and "not" not in rough
        and _is_bounded(theory, table)
    ):
        return f"{table.ranges.names[0]} in {[n for (n,) in table.having('proved')]}"
    for _ in range(_MOST_MENDS):
        condition = fitting(table.ranges.names, table.works)
        working = [setting for setting, works in table.works.items() if works]
        if (doubtful := theory.may_fail(parse_value(condition), working)) is not None:
            if _is_a_surprise(table, doubtful, "refuted"):
                continue
        elif ending and (doubtful := _doubt_of_a_run(table, ending, condition)) is not None:
            if table.works.get(doubtful) is False:
                continue
        elif condition == "true":
            return condition
        else:
            ask = partial(theory.may_work, parse_value(f"not ({condition})"), table.failing)
            if (doubtful := _doubt(table, ask, "proved")) is None:
                return condition
            if table.works.get(doubtful):
                continue
        setting = worded(table.ranges.names, doubtful)
        raise _Unproved(f"the formulas are too rough to tell what happens when {setting}")
    raise _Unproved("no short condition was found that holds for every setting")


def _is_bounded(theory: Theory, table: Table) -> bool:
    """Whether every large setting is shown to fail, and all the others have been tried.

    Where a place is multiplied modulo the size, the few that work are divisors, which the solver
    finds slowly. But in a large enough pile a card never goes round, which it sees at once.
    """
    (name,) = table.ranges.names

    def fails_past(size: int, share: float) -> bool:
        with suppress(Unsure, LimitReached), budget.share(share):
            return theory.surely_fails(parse_value(f"{name} > {size}"))
        return False

    largest = max(table.having("proved"), default=(0,))[0]
    bounds = (
        size for size, share in _BOUNDS.items() if size >= largest and fails_past(size, share)
    )
    if (bound := next(bounds, None)) is None:
        return False
    table.extend(bound + 1 - table.in_turn[0][0], math.inf, _EFFORT_LARGE)
    is_tried = table.is_whole or table.in_turn[-1][0] >= bound
    return is_tried and len(table.works) == len(table.verdicts)


def _failing_at_the_end(table: Table) -> Theory | None:
    """Where this surely fails, the script has a run. With no `assume`, it always has."""
    if not table.script.has(s.Assume):
        return None
    span = table.script.statements[-1].span
    unclaimed = Probes(table.script).failing_at()
    ending = s.Claim(s.Literal(FALSE, span=span), span=span)
    script = unclaimed.with_statements(numbered((*unclaimed.statements, ending)))
    return Theory(script, table.ranges.names, table.ranges.within)


def _doubt_of_a_run(table: Table, ending: Theory, condition: str) -> Setting | None:
    ask = partial(ending.may_not_fail, parse_value(condition), table.having("proved"))
    return _doubt(table, ask, "no run")


def _doubt(table: Table, ask: Callable[[bool], Setting | None], fear: Verdict) -> Setting | None:
    for is_thorough in False, True:
        if (doubtful := ask(is_thorough)) is None or _is_a_surprise(table, doubtful, fear):
            break
    return doubtful


def _is_a_surprise(table: Table, setting: Setting, verdict: Verdict) -> bool:
    """Whether a setting that the solver doubts really does go against the condition."""
    try:
        return table.verdict(setting, _EFFORT_LARGE) == verdict
    except TooLarge:
        return False
    except ScriptError as error:
        raise _Unproved(error.message) from None


def _by_trying(table: Table, reason: str) -> Theorem:
    """Once an endless range has a failure, more settings could only firm up the guess."""
    with budget.share(0.8):
        while not (table.is_whole or (table.failing and not table.ranges.is_finite)):
            before = len(table.in_turn)
            table.extend(before + 1, math.inf, _EFFORT_LARGE)
            if len(table.in_turn) == before:
                break
        table.extend(math.inf, _EFFORT_TO_GUESS, _EFFORT_SMALL)
        with suppress(LimitReached):
            for setting in table.in_turn if table.is_whole else ():
                table.verdict(setting, 10 * _EFFORT_LARGE)
    found = Theorem("undecided", reason=reason)
    with suppress(LimitReached), budget.share(0.6):
        if settled := _by_table(table):
            return settled
        found = replace(found, guess=guess(table.ranges.names, table.works))
    if (first := _first_failure(table)) is None or not table.having("proved", "refuted"):
        return found
    earlier = [x for x in table.in_turn if x < first]
    is_first = table.ranges.are_in_order and first in table.in_turn
    is_first = is_first and all(table.verdicts[x] in ("proved", "no run") for x in earlier)
    return _concluded(table, replace(found, is_first=is_first), first)


def _concluded(table: Table, found: Theorem, first: Setting | None) -> Theorem:
    """Only a run with real cards refutes, or else a setting that has no run at all."""
    if first is None:
        return found
    if table.verdicts.get(first) == "no run":
        return replace(found, verdict="refuted")
    run = Attempt(table.script_for(first)).proof().counterexample
    if run is None:
        reason = f"no failing run was found in time for {worded(table.ranges.names, first)}"
        return Theorem("undecided", guess=found.condition or found.guess, reason=reason)
    table.verdicts[first] = "refuted"
    return replace(found, verdict="refuted", first_failure=_named(table, first), counterexample=run)


def _named(table: Table, setting: Setting) -> dict[str, int]:
    return dict(zip(table.ranges.names, setting, strict=True))
