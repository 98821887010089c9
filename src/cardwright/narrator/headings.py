"""The words that open a loop, or one arm of a branch."""

from __future__ import annotations

import re

from cardwright.core import syntax as s
from cardwright.narrator.english import capital, in_brackets
from cardwright.narrator.phrases import Phrases
from cardwright.narrator.sums import all_digits, divided
from cardwright.support.wording import counted

_FEW = 6


def block_heading(line: s.Loop | s.Arm, is_later: bool, phrases: Phrases) -> str:
    if isinstance(line, s.Arm):
        return _arm(line, is_later, phrases)
    if line.test:
        return f"Keep doing this {_as_long_as(line.test, phrases)}"
    if not line.over:
        return "Do this as many times as you like, or not at all"
    return (
        _through(line, line.name, line.over, phrases) if line.name else _times(line.over, phrases)
    )


def _arm(arm: s.Arm, is_later: bool, phrases: Phrases) -> str:
    if not arm.test:
        return "Otherwise" if is_later else "Do this"
    if arm.by_chance:
        chance = re.sub(r"^(\d+) ÷ (\d+)$", r"\1/\2", phrases.noun(arm.test))
        return capital("Otherwise, " * is_later + f"with probability {chance}")
    return capital("Otherwise, " * is_later + f"if {phrases.clause(arm.test)}")


def _as_long_as(test: s.Expression, phrases: Phrases) -> str:
    match test:
        case s.Compare(s.Call("size", (pile,)), ">", s.Literal(int(left))) if (
            phrases.names.sort(pile) == "pile"
        ):
            until = f"holds no more than {counted(left, 'card')}" if left else "is empty"
            return f"until {phrases.noun(pile)} {until}"
        case s.Not(goal):
            return f"until {phrases.clause(goal)}"
    return f"as long as {phrases.clause(test)}"


def _times(count: s.Expression, phrases: Phrases) -> str:
    words = phrases.noun(count)
    if isinstance(count, s.Call) and count.function == "letters":
        return f"Do this once for each letter of {phrases.noun(count.arguments[0])}"
    return f"Do this { {'1': 'once', '2': 'twice'}.get(words) or f'{in_brackets(words)} times' }"


def _through(loop: s.Loop, name: str, items: s.Expression, phrases: Phrases) -> str:
    noun, called = phrases.noun, phrases.names.of(name)
    match items:
        case s.Range(s.Literal(1), last, None) if s.Name(name, span=loop.span) not in s.walk(
            *loop.body
        ):
            return _times(last, phrases)
        case s.Range():
            return f"Do this for each number {called} {phrases.extent(items)}, in turn"
        case _ if phrases.names.sorts[name] == "pile":
            return f"Do this for each of {noun(items)}" + f", as {called}" * (called != "that pile")
        case s.ListOf(several) if found := all_digits(several):
            units = [f"{unit}s" for unit in found[1]]
            whole = found[1][-1] * found[1][1]
            rest = f", less any whole {whole}s," * bool(divided(several[-1], "mod"))
            return (
                f"Split {noun(found[0])}{rest} into as many {units[-1]} as will fit, then "
                f"{', then '.join(units[-2::-1])}. Do this {len(units)} times, with {called} "
                f"standing for the number of {', then of '.join(units)}"
            )
        case s.ListOf(several) if several[_FEW:] and phrases.names.sorts[name] == "number":
            return f"Do this for each of {noun(items)} in turn, calling it {called}"
        case s.ListOf(several) if several[1:]:
            values = (f"({noun(x)})" if isinstance(x, s.ListOf) else noun(x) for x in several)
            return (
                f"Do this {len(several)} times, with {called} standing for {', then '.join(values)}"
            )
    if phrases.names.sort(items) == "pile" or (
        isinstance(items, s.Name) and phrases.names.sort(items) == "cards"
    ):
        return f"Do this for each card in {noun(items)} in turn, calling it {called}"
    return f"Do this for each of {noun(items)} in turn, calling it {called}"
