"""The mistakes that show in a script without running it."""

from __future__ import annotations

from collections.abc import Iterable, Set
from itertools import dropwhile
from typing import TypeGuard, cast

from cardwright.core import syntax as s
from cardwright.language.names import ABOUT_ALL_RUNS, check_names
from cardwright.language.own_words import OwnFunction, OwnMove
from cardwright.support.errors import ScriptError
from cardwright.support.wording import counted
from cardwright.vocabulary import FUNCTIONS, MOVES
from cardwright.vocabulary.decisions import DECIDE, HIDES

_OUTERMOST = s.Param | s.Find | s.FindOrder


def check(block: s.Block) -> None:
    check_names(block)
    for statement in block:
        _check_statement(statement)
    _check_breaks(block)
    _check_unknowns(block)
    _check_game(block)


def check_definition(own: OwnMove | OwnFunction, given: Set[str]) -> None:
    """Its body has been written out, and it sees only the names `given`."""
    check_names(tuple(s.children(own)), given)
    _check_statement(own)
    if isinstance(own, OwnMove):
        _check_breaks(cast("s.Block", own.body))


def check_calls(value: s.Expression) -> None:
    _check_statement(value)


def is_free_choice(part: s.Node) -> bool:
    return (
        (isinstance(part, s.Move) and MOVES[part.form].freedom is not None)
        or (isinstance(part, s.Arm) and part.by_chance)
        or (isinstance(part, s.Loop) and part.is_free)
    )


def is_decision(part: s.Node) -> TypeGuard[s.Move]:
    return isinstance(part, s.Move) and part.form == DECIDE


def is_secrecy(part: s.Node) -> bool:
    """Whether it is a `hides` that has yet to be worked out."""
    return isinstance(part, s.Call) and part.function == HIDES and len(part.arguments) == 1


def _check_game(block: s.Block) -> None:
    for second in [line for line in block if isinstance(line, s.Goal)][1:]:
        hint = "Keep one, and `report` the other."
        raise ScriptError("only one value can be made best", hint, second.span)
    parts = list(s.walk(*block))
    for secrecy in filter(is_secrecy, parts) if any(map(is_decision, parts)) else ():
        hint = "Say how each decision is made, with `let` or `choose`."
        raise ScriptError("hides(…) cannot go with `decide`", hint, secrecy.span)
    for late in (
        x for x in dropwhile(lambda x: not is_secrecy(x), parts) if isinstance(x, s.Assume)
    ):
        hint = "It could change the odds, so put the claim below it."
        raise ScriptError("`assume` cannot come after hides(…)", hint, late.span)


def _check_statement(statement: s.Node) -> None:
    for part in s.walk(statement):
        if isinstance(part, _OUTERMOST) and part is not statement:
            word = "param" if isinstance(part, s.Param) else "find"
            raise ScriptError(f"'{word}' cannot be inside a block", "Move it up.", part.span)
        if isinstance(part, s.Goal) and part is not statement:
            hint = "Keep the score with `let`, and put this line last."
            raise ScriptError("what to make best cannot be inside a block", hint, part.span)
        if isinstance(part, s.Call):
            _check_call(part, isinstance(statement, s.Claim) and statement.test is part)


def _check_call(call: s.Call, is_whole_claim: bool) -> None:
    given = len(call.arguments)
    if (word := call.function) in ABOUT_ALL_RUNS:
        if not (is_whole_claim and given == 1):
            raise ScriptError(
                f"{word}(…) must be a whole claim, outside any block",
                f"Write `claim {word}(VALUE)` on a line of its own.",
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
    has_begun = False
    for statement in block:
        are_moves = isinstance(statement, s.FindMoves)
        if isinstance(statement, s.Find | s.FindOrder) and has_begun and not are_moves:
            message = "'find' must come before any free choice, and any moves that are to be found"
            raise ScriptError(message, "Move it up.", statement.span)
        has_begun = has_begun or are_moves or any(map(is_free_choice, s.walk(statement)))
        if isinstance(statement, _OUTERMOST):
            if statement.name in settable:
                hint = f"To change it, write `let {statement.name} = …`."
                raise ScriptError(f"'{statement.name}' is declared twice", hint, statement.span)
            settable.add(statement.name)
