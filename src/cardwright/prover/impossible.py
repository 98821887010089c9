"""Finding a move that cannot be made, in a run whose claims have all held until then."""

from __future__ import annotations

from contextlib import suppress
from typing import cast

from cardwright.core import syntax as s
from cardwright.engine.performance import replay_run
from cardwright.engine.record import Failure
from cardwright.engine.replay import token_for
from cardwright.language.script import Script, numbered
from cardwright.prover.attempt import Attempt, NothingLeft
from cardwright.prover.refuting import by_luck
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached

_EFFORT, _LUCK_EFFORT = 2_000_000, 100_000


def impossible_move(script: Script, is_by_luck: bool) -> Failure | None:
    """The earliest, or one that a few random runs meet."""
    lines = (x for line in script.statements for x in _unclaimed(line))
    script = script.with_statements(numbered(cast("s.Block", tuple(lines))))
    if not is_by_luck:
        with suppress(LimitReached, NothingLeft), budget.allowing(_EFFORT):
            if (cases := Attempt(script).failing_run()) is None:
                return None
            if cases:  # or else one is known of, but was not found
                return replay_run(script, token_for(cases), {}).failure
    with suppress(LimitReached, NothingLeft), budget.allowing(_LUCK_EFFORT):
        return by_luck(script)[0]
    return None


def _unclaimed(part: s.Node) -> tuple[s.Node, ...]:
    match part:
        case s.Claim(s.Call("knows")):
            return ()
        case s.Claim(test):
            return (s.Assume(test, span=part.span),)
    return (s.remade(part, lambda x: _unclaimed(x) if isinstance(x, s.Line) else x),)
