"""The outline of a theorem: its params become choices, and so get letters like any other."""

from __future__ import annotations

from collections.abc import Iterator
from typing import cast

from cardwright.core import syntax as s
from cardwright.explaining.routine import routine
from cardwright.language.parser import parse_script, parse_value
from cardwright.language.script import Script
from cardwright.prover import Theorem

_WINDOW = 9  # values of each param


def with_params_chosen(script: Script, theorem: Theorem) -> Script:
    """Each param takes its first few values, and only settings at which the trick works go on."""
    told = routine(script, left_open=theorem.ranges)
    params = [p for p in told.statements if isinstance(p, s.Param) and p.name in theorem.ranges]

    def lines(line: s.Statement) -> Iterator[s.Statement]:
        if not (isinstance(line, s.Param) and line.name in theorem.ranges):
            yield line
            return
        first, dots, last = theorem.ranges[line.name].partition("..")
        end = f"min({last}, {first} + {_WINDOW})" if last.strip() else f"{first} + {_WINDOW}"
        (choice,) = parse_script(f"choose {line.name} from {f'{first}..{end}' if dots else first}")
        yield s.changed(cast("s.Move", choice), span=line.span, id=line.id)
        if line is params[-1] and theorem.condition:
            yield s.Assume(parse_value(theorem.condition), span=line.span, id=line.id)

    return told.with_statements(new for line in told.statements for new in lines(line))
