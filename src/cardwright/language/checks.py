"""The mistakes that show in a script without running it."""

from __future__ import annotations

from collections.abc import Iterable, Set
from typing import cast

from cardwright.core import syntax as s
from cardwright.language.names import check_names
from cardwright.language.own_words import OwnFunction, OwnMove
from cardwright.support.errors import ScriptError
from cardwright.support.wording import counted
from cardwright.vocabulary import FUNCTIONS, MOVES

_OUTERMOST = s.Param | s.Find | s.FindOrder


def check(block: s.Block) -> None:
    check_names(block)
    for statement in block:
        _check_statement(statement)
    _check_breaks(block)
    _check_unknowns(block)


def check_definition(own: OwnMove | OwnFunction, given: Set[str]) -> None:
    """Its body has been written out, and it sees only the names `given`."""
    check_names(tuple(s.children(own)), given)
    _check_statement(own)
    if isinstance(own, OwnMove):
        _check_breaks(cast("s.Block", own.body))


def is_free_choice(part: s.Node) -> bool:
    return (
        (isinstance(part, s.Move) and MOVES[part.form].freedom is not None)
        or (isinstance(part, s.Arm) and part.by_chance)
        or (isinstance(part, s.Loop) and part.is_free)
    )


def _check_statement(statement: s.Node) -> None:
    for part in s.walk(statement):
        if isinstance(part, _OUTERMOST) and part is not statement:
            word = "param" if isinstance(part, s.Param) else "find"
            raise ScriptError(f"'{word}' cannot be inside a block", "Move it up.", part.span)
        if isinstance(part, s.Call):
            _check_call(part, isinstance(statement, s.Claim) and statement.test is part)


def _check_call(call: s.Call, is_whole_claim: bool) -> None:
    given = len(call.arguments)
    if call.function == "knows":
        if not (is_whole_claim and given == 1):
            raise ScriptError(
                "knows(…) must be a whole claim, outside any block",
                "Write `claim knows(VALUE)` on a line of its own.",
                call.span,
            )
    elif not (function := FUNCTIONS[call.function]).takes(given):
        wanted = next(n for n in range(9) if function.takes(n))
        raise ScriptError(
            f"{call.function} takes {counted(wanted, 'value')}, not {given}",
            f"Write it as {function.form}.",
            call.span,
        )


def _check_breaks(block: s.Block) -> None:
    for stray in s.breaks(block):
        raise ScriptError("this 'break' is in no loop", "Indent it under one.", stray.span)


def _check_unknowns(block: Iterable[s.Statement]) -> None:
    settable: set[str] = set()
    spectator_has_chosen = False
    for statement in block:
        if isinstance(statement, s.Find | s.FindOrder) and spectator_has_chosen:
            message = "'find' must come before any free choice"
            raise ScriptError(message, "Move it up.", statement.span)
        spectator_has_chosen = spectator_has_chosen or any(map(is_free_choice, s.walk(statement)))
        if isinstance(statement, _OUTERMOST):
            if statement.name in settable:
                hint = f"To change it, write `let {statement.name} = …`."
                raise ScriptError(f"'{statement.name}' is declared twice", hint, statement.span)
            settable.add(statement.name)
