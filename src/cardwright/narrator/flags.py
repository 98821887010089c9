"""Names that only note whether a loop was left early, which a pair of hands need not keep."""

from __future__ import annotations

from itertools import pairwise

from cardwright.core import syntax as s
from cardwright.language.script import Script


def break_flags(script: Script) -> dict[int, str]:
    """By the id of the loop."""
    blocks = [script.statements, *(x.body for x in script.parts if isinstance(x, s.Loop | s.Arm))]
    pairs = (pair for block in blocks for pair in pairwise(block))
    return {
        loop.id: let.name
        for let, loop in pairs
        if isinstance(let, s.Let) and isinstance(loop, s.Loop) and _is_a_flag(let, loop, script)
    }


def _is_a_flag(let: s.Let, loop: s.Loop, script: Script) -> bool:
    """It starts false, is set with each `break` and nowhere else, and only decides later arms."""
    name, yes, no = (s.Name(x, span=let.span) for x in (let.name, "true", "false"))
    exits, raised = {x.id for x in s.breaks(loop.body)}, s.Let(let.name, yes, span=let.span)
    arms = [x for x in s.walk(loop) if isinstance(x, s.Arm) and x.body and x.body[-1].id in exits]
    tests = [x for x in script.parts if isinstance(x, s.Arm) and x.id > loop.id]
    return (
        let.value == no
        and 0 < len(exits) == sum(raised in x.body for x in arms)
        and [*map(s.bound_name, script.parts)].count(let.name) == len(exits) + 1
        and name not in s.walk(loop)
        and script.parts.count(name)
        == sum(x.test in (name, s.Not(name, span=x.span)) for x in tests)
    )
