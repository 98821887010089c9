"""A run that fails, and the condition on the choices that tells such runs from the others."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.program import Play, Program
from cardwright.engine.record import Choice
from cardwright.engine.replay import Replay
from cardwright.engine.step_notes import noted
from cardwright.explaining.findings import Finding
from cardwright.explaining.fitted_formulas import Rows, as_function, tests_on
from cardwright.explaining.formula_trees import Condition
from cardwright.explaining.tracing import Beat, Variable
from cardwright.language.script import Script
from cardwright.prover import Counterexample
from cardwright.prover.survey import State
from cardwright.support.errors import ScriptError
from cardwright.table.values import CONSTANTS, FALSE, Ending, Impossible, Pile, Plain

# What may become of a state, as bits.
WORKS, FAILS = 1, 2

_MOST_RUNS_OF_VALUES, _MOST_SETTINGS, _MOST_SIGHTS = 6, 3, 3


@dataclass(frozen=True)
class FailsWhen(Finding):
    variables: Mapping[str, Variable]
    condition: Condition


@dataclass(frozen=True)
class FailsFor(Finding):
    variables: Mapping[str, Variable]
    values: Sequence[tuple[int, ...]]


@dataclass(frozen=True)
class OneFailure(Finding):
    """The choices that matter in one run, and either what a claim found or why a move stuck."""

    found: Counterexample
    choices: Sequence[tuple[s.Line, Choice]]
    line: s.Line
    test: s.Expression | None
    sights: Sequence[tuple[s.Expression, Plain]]
    obstacle: str | None


def one_failure(script: Script, found: Counterexample) -> OneFailure:
    play, lines, obstacle = (
        Play(Program.as_written(script), Replay(found.replay)),
        list[s.Line](),
        None,
    )
    code = play.program.code
    try:
        while len(lines) < len(found.choices) or (found.kind != "knows" and not play.is_over):
            line = code[play.index]
            lines += [line] if play.step() else []
    except Ending as ending:
        obstacle = ending.args[0] if isinstance(ending, Impossible) else None
    made = enumerate(zip(lines, found.choices, strict=True))
    choices = [pair for place, pair in made if place not in found.idle]
    if found.kind == "knows":
        line = next(p for p in code if isinstance(p, flow.Divine) and script.line(p) == found.line)
        return OneFailure(found, choices, line, line.value, (), None)
    line = code[play.index]
    test = _false_part(play, line.test) if isinstance(line, s.Claim) and not obstacle else None
    return OneFailure(
        found,
        choices,
        line,
        test,
        list(_sights(play, test))[:_MOST_SIGHTS] if test else (),
        obstacle,
    )


def _false_part(play: Play, test: s.Expression) -> s.Expression:
    if isinstance(test, s.Logic) and test.operator == "and":
        read = play.program.expressions.reader
        return _false_part(play, next(p for p in test.operands if read(p)(play.table) is FALSE))
    return test


def _sights(play: Play, test: s.Expression) -> Iterator[tuple[s.Expression, Plain]]:
    """The values that were compared."""
    queue, seen = deque([test]), set[s.Expression]()
    while queue:
        part = queue.popleft()
        names = [p.text for p in s.walk(part) if isinstance(p, s.Name)]
        if part in seen or all(name.lower() in CONSTANTS for name in names):
            continue
        seen.add(part)
        if isinstance(part, s.Logic | s.Not | s.Compare | s.Arithmetic):
            queue += s.expressions(part)
        elif isinstance(part, s.Each) or (part is test and isinstance(part, s.Call)):
            queue += [part.source] if isinstance(part, s.Each) else part.arguments
        elif not isinstance(part, s.Range):
            with suppress(Impossible, ScriptError):
                value = play.program.expressions.reader(part)(play.table)
                yield (
                    part,
                    noted(
                        play.table, play.table.cards_of(value) if isinstance(value, Pile) else value
                    ),
                )


def failing_condition(
    script: Script, beats: list[Beat], variables: Mapping[str, Variable]
) -> Finding | None:
    """The beats must reach the end of the script."""
    # The prover has its own forms of expression, which have no words.
    written = {
        part.span: part
        for part in reversed(script.parts)
        if not isinstance(part, s.Entry | s.Listing)
    }
    variables = {
        n: v._replace(source=written.get(v.source.span, v.source)) for n, v in variables.items()
    }
    first_failure = next(i for i, beat in enumerate(beats) if beat.stride.failing)
    for beat, fate in zip(beats[:first_failure], _fates(beats), strict=False):
        seen = {(beat.choices[state], fate[state]) for state in fate if fate[state]}
        function = None if WORKS | FAILS in fate.values() else as_function(beat.names, seen)
        if function and (found := _condition({n: variables[n] for n in function[0]}, function[1])):
            return found
    return None


def _fates(beats: list[Beat]) -> list[dict[State, int]]:
    """For each beat, what may become of each state that it reaches."""
    fates = [dict.fromkeys(beats[-1].stride.origins, WORKS)]
    for earlier, later in zip(beats[-2::-1], beats[:0:-1], strict=True):
        ahead = dict.fromkeys(later.stride.failing, FAILS)
        for state, origins in later.stride.origins.items():
            for origin in origins:
                ahead[origin] = ahead.get(origin, 0) | fates[-1][state]
        fates.append({state: ahead.get(merged, 0) for state, merged in earlier.merged.items()})
    return fates[::-1]


def _condition(variables: Mapping[str, Variable], rows: Rows) -> Finding | None:
    failing = {key for key, fate in rows.items() if fate == FAILS}
    for condition, holds in tests_on(list(variables), list(rows)):
        chosen = set(filter(holds, rows))
        if failing in (chosen, rows.keys() - chosen):
            return FailsWhen(variables, condition if failing == chosen else condition.opposite)
    if len(variables) == 1:
        is_short = sum((n - 1,) not in failing for (n,) in failing) <= _MOST_RUNS_OF_VALUES
    else:
        is_short = bool(variables) and len(failing) <= _MOST_SETTINGS
    return FailsFor(variables, sorted(failing)) if is_short else None
