"""Flattening blocks into a list of instructions with jumps.

A run is then just a table and a place in that list, which the prover can store and compare.
"""

from __future__ import annotations

from typing import Any, TypeAlias, assert_never

from cardwright.core import syntax as s


@s.node
class Jump(s.Line):
    to: int


@s.node
class Leave(s.Line):
    """A `break`. It `closes` a loop that counts its laps."""

    closes: bool
    to: int


@s.node
class Unless(s.Line):
    """Jumps unless the test holds or, if `by_chance`, unless that chance comes off."""

    test: s.Expression
    by_chance: bool
    to: int


@s.node
class Again(s.Line):
    """Jumps unless the spectator wants another turn."""

    to: int


@s.node
class StartLoop(s.Line):
    """Opens a loop over a count, or over a list that it keeps in the variable `store`."""

    over: s.Expression
    store: str | None


@s.node
class NextLap(s.Line):
    """Starts a lap, giving the next item to `name`, or closes the loop and jumps."""

    name: str | None
    store: str | None
    to: int


@s.node
class Divine(s.Line):
    """The first half of `claim knows(value)`: it notes the value."""

    value: s.Expression


@s.node
class Knows(s.Line):
    """The second half: it fails if other runs with the same observations noted another."""

    is_implied: bool


Instruction: TypeAlias = (
    s.Simple | Jump | Leave | Unless | Again | StartLoop | NextLap | Divine | Knows
)
Code: TypeAlias = list[Instruction]

OBSERVED, DIVINED = "what was observed", "what must be known"
# These go among what was observed, to tell the performer's turns apart. They are not shown.
TURN, STEP = MARKERS = "a turn", "a step"


def report_variable(name: str) -> str:
    return f"report {name}"


def flatten(block: s.Block) -> Code:
    code: Code = []
    _add_block(code, block)
    return code


def successors(code: Code, index: int) -> list[int]:
    match code[index]:
        case Jump(to=to) | Leave(to=to):
            return [to]
        case Unless(to=to) | NextLap(to=to) | Again(to=to):
            return [index + 1, to]
    return [index + 1]


def names_set(line: Instruction) -> tuple[str, ...]:
    if isinstance(line, s.Release):
        return line.names
    name = line.name if isinstance(line, NextLap) else s.bound_name(line)
    return (name,) if name else ()


def _origin(statement: s.Line) -> dict[str, Any]:
    return {"span": statement.span, "id": statement.id}


def _add_block(code: Code, block: s.Block) -> None:
    for statement in block:
        at = _origin(statement)
        match statement:
            case s.Once(body=body):
                _add_loop(code, None, body)
            case s.Loop(name, over, _, body) if over:
                store = name and f"items at {len(code)}"
                code.append(StartLoop(over, store, **at))
                _add_loop(code, NextLap(name, store, 0, **at), body)
            case s.Loop(test=test, body=body):
                _add_loop(code, Unless(test, False, 0, **at) if test else Again(0, **at), body)
            case s.Break():
                code.append(Leave(False, 0, **at))
            case s.Branch(arms):
                _add_arms(code, arms)
            case s.Claim(s.Call("knows", (value,))):
                code += [Divine(value, **at), Knows(isinstance(statement, s.MustKnow), **at)]
            case _ if isinstance(statement, s.Simple):
                code.append(statement)
            case _:
                assert_never(statement)


def _add_loop(code: Code, head: Unless | NextLap | Again | None, body: s.Block) -> None:
    start = len(code)
    code += [head] if head else []
    _add_block(code, body)
    if head:
        code.append(Jump(start, **_origin(head)))
        code[start] = s.changed(head, to=len(code))
    for index in range(start, len(code)):
        if isinstance(leave := code[index], Leave) and not leave.to:
            code[index] = s.changed(leave, closes=isinstance(head, NextLap), to=len(code))


def _add_arms(code: Code, arms: tuple[s.Arm, ...]) -> None:
    exits = []
    for arm in arms:
        if arm.test is None:
            _add_block(code, arm.body)
            continue
        start = len(code)
        code.append(arm_head := Unless(arm.test, arm.by_chance, 0, **_origin(arm)))
        _add_block(code, arm.body)
        if arm is not arms[-1]:
            exits.append(len(code))
            code.append(Jump(0, **_origin(arm)))
        code[start] = s.changed(arm_head, to=len(code))
    for index in exits:
        code[index] = s.changed(code[index], to=len(code))
