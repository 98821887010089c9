"""What the sights of a run give away about a value that should stay hidden."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import cast

from cardwright.core import syntax as s
from cardwright.deciding.beliefs import Belief, beliefs
from cardwright.deciding.rewriting import MIND, believing, chart, in_mind
from cardwright.engine.reports import natural_order
from cardwright.engine.step_notes import spoken
from cardwright.language.checks import is_secrecy
from cardwright.language.script import Script
from cardwright.support.wording import probability
from cardwright.table.coercions import plain
from cardwright.table.values import Plain, Value

_Shares = dict[Plain, Fraction]


@dataclass(frozen=True)
class Leak:
    """The observations that tell most about a hidden value, and its odds before and after."""

    line: int
    secret: str
    observed: tuple[Plain, ...]
    before: _Shares
    after: _Shares


@lru_cache(maxsize=2)
def with_leaks(script: Script) -> tuple[Script, Leak | None]:
    """The script with each `hides` worked out, and the leak at the first one that fails."""
    first = None
    while claims := [x for x in script.statements if any(map(is_secrecy, s.walk(x)))]:
        with script.locating_errors():
            script, leak = _worked_out(script, cast("s.Claim", claims[0]))
        first = first or leak
    return script, first


def _worked_out(script: Script, claim: s.Claim) -> tuple[Script, Leak | None]:
    """A claim that fails ends its run, but the odds are those of all that might get here."""
    at, span = next(n for n, x in enumerate(script.statements) if x is claim), claim.span
    (secret,) = s.expressions(claim.test)
    before = s.without(lambda x: isinstance(x, s.Report | s.Claim), script.statements[:at])
    found = beliefs(script.with_statements((*before, s.Report("", secret, span=span))))
    reach, routes = _routes(found)
    odds = {belief: _shares((belief, Fraction(1))) for belief in found}
    prior = _shares(*reach.items())
    leaks = {belief: after for belief, after in odds.items() if after and after != prior}
    told = chart({(x.number,): change(script.text(secret), prior, odds[x]) for x in leaks})
    answered = s.changed(claim.test, arguments=(secret, in_mind(span, told)))
    own = s.own_name(f"line {claim.id}", MIND)

    def visit(part: s.Node) -> s.Node:
        if isinstance(part, s.Name) and part.text == MIND:
            return s.changed(part, text=own)
        part = s.changed(claim, test=answered) if part is claim else part
        is_mind = isinstance(part, s.Note) and part.name == MIND
        return s.remade(s.changed(part, name=own) if is_mind else part, visit)

    lines = cast("s.Block", tuple(map(visit, believing(script, found, at))))
    if not leaks:
        return script.with_statements(lines), None
    most = max(leaks, key=lambda x: (_distance(prior, odds[x]), reach[x]))
    leak = Leak(
        script.line(claim), script.text(secret), tuple(map(plain, routes[most])), prior, odds[most]
    )
    return script.with_statements(lines), leak


def _routes(found: list[Belief]) -> tuple[dict[Belief, Fraction], dict[Belief, tuple[Value, ...]]]:
    """How likely each belief is to be met, and some sights that lead to it."""
    reach = {found[0]: Fraction(1)}
    routes: dict[Belief, tuple[Value, ...]] = {found[0]: ()}
    for belief in found:
        for sight, (chance, after) in belief.sights.items():
            reach[after] = reach.get(after, 0) + reach[belief] * chance
            routes.setdefault(after, (*routes[belief], sight))
    return reach, routes


def _shares(*weighted: tuple[Belief, Fraction]) -> _Shares:
    masses: dict[Value, Fraction] = defaultdict(Fraction)
    for belief, weight in weighted:
        for end, chance in belief.ends.items():
            if end.value is not None:
                masses[end.value] += weight * chance
    whole = sum(masses.values())
    shares = ((plain(value), mass / whole) for value, mass in masses.items())
    return dict(sorted(shares, key=lambda pair: natural_order(pair[0])))


def _distance(before: _Shares, after: _Shares) -> Fraction:
    """Total variation."""
    return sum((abs(p - after.get(value, 0)) for value, p in before.items()), Fraction(0)) / 2


def change(name: str, before: _Shares, after: _Shares) -> str:
    value = max(after, key=lambda x: after[x] - before[x])
    now = "for certain" if after[value] == 1 else f"with probability {probability(after[value])}"
    return f"{name} is {spoken(value)} {now}, where it was {probability(before[value])}"
