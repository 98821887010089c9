"""Numbers that are always multiples of what a claim divides by, as in casting out nines."""

from __future__ import annotations

from collections.abc import Iterator
from math import gcd
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.explaining.side_questions import holds, probe_value, sights
from cardwright.language.script import Script
from cardwright.outline.steps import sight_of
from cardwright.vocabulary import FUNCTIONS

_GLANCES, _MOST_TRIES = 30, 12


class Multiples(NamedTuple):
    """Each of the `numbers` is one of `by`, which is more than can be seen from the sum."""

    by: int
    numbers: list[s.Expression]


def multiples(script: Script) -> Multiples | None:
    lines = [x for x in script.statements if isinstance(x, s.Let | s.Claim) and not sight_of(x)]
    for part in s.walk(*lines[-2:]):
        match part:
            case s.Arithmetic((_, s.Literal(int(by))), ("mod",)) if by > 2:
                numbers = [*_multiples_of(by, lines, script)]
                return Multiples(by, numbers) if numbers else None
    return None


def _multiples_of(by: int, lines: list[s.Let | s.Claim], script: Script) -> Iterator[s.Expression]:
    """The results of functions, such as a difference or a total."""
    calls = [(line, x) for line in lines for x in _calls(line)]
    for line, call in calls[-_MOST_TRIES:]:
        seen = {n for (n,) in sights(script, {line.id: [call]}, _GLANCES)}
        is_likely = {*map(type, seen)} == {int} and any(seen) and not gcd(*seen) % by
        if is_likely and holds(script, {line.id: [probe_value("n mod m is 0", n=call, m=by)]}):
            yield call


def _calls(part: s.Node) -> Iterator[s.Call]:
    """None from inside a list that is made item by item, where names are not the script's."""
    for child in () if isinstance(part, s.Each) else s.children(part):
        yield from _calls(child)
    yield from [part] if isinstance(part, s.Call) and part.function in FUNCTIONS else ()
