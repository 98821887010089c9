"""The crib sheet of a mind-reading trick: from what the performer sees to what they know."""

from __future__ import annotations

from collections.abc import Mapping, Set
from dataclasses import dataclass

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.reports import natural_order
from cardwright.language.script import Script
from cardwright.support.budget import budget
from cardwright.table.coercions import plain
from cardwright.table.values import Plain, Value


@dataclass(frozen=True)
class Crib:
    """For the `knows` at `line`: each row is some observed values and the value that they fix.

    `headings` name the observations that make a difference, and then the value.
    """

    line: int
    headings: tuple[str, ...]
    rows: tuple[tuple[tuple[Plain, ...], Plain], ...]
    places: tuple[int, ...] = ()  # of those observations among all that are made, from 0


def crib(script: Script, claim: s.Claim, answers: Mapping[Value, Set[Value]]) -> Crib:
    """`answers` holds the values met with each list of observations."""
    assert isinstance(claim.test, s.Call)
    seen = {key: frozenset(values) for key, values in answers.items() if isinstance(key, tuple)}
    observes = [p for p in script.parts if isinstance(p, s.Observe)]
    observes = [p for p in observes if p.id < claim.id]
    are_in_line = all(any(p is top for top in script.statements) for p in observes)
    if not are_in_line:
        bare = {(tuple(x for x in key if x not in flow.MARKERS), y) for key, y in seen.items()}
        seen = dict(bare) if len(dict(bare)) == len(bare) else seen  # unless they tell something
    width = max(map(len, seen), default=0)
    kept = list(range(width))
    for place in range(width) if all(len(key) == width for key in seen) else ():
        budget.check(len(seen))
        at = kept.index(place)
        fewer = {(key[:at] + key[at + 1 :], values) for key, values in seen.items()}
        # One of a loop's answers may follow from the others, but is heard with them.
        is_idle = are_in_line or len(fewer) < len(seen) or len({key[at] for key in seen}) == 1
        if len(shorter := dict(fewer)) == len(fewer) and is_idle:
            seen = shorter
            kept.remove(place)
    headings = [script.text(observes[n].value) if are_in_line else f"seen {n + 1}" for n in kept]
    rows = [
        (tuple(map(plain, key)), plain(*values)) for key, values in seen.items() if len(values) == 1
    ]
    rows.sort(key=lambda row: natural_order(row[0]))
    headings.append(script.text(claim.test.arguments[0]))
    return Crib(script.line(claim), tuple(headings), tuple(rows), tuple(kept))
