"""The words that open a loop, or one arm of a branch."""

from __future__ import annotations

from cardwright.core import syntax as s
from cardwright.narrator.english import capital
from cardwright.narrator.phrases import Phrases
from cardwright.support.wording import counted


def block_heading(line: s.Loop | s.Arm, is_later: bool, phrases: Phrases) -> str:
    noun, clause = phrases.noun, phrases.clause
    match line:
        case s.Repeat(None):
            return "Do this as many times as you like, or not at all"
        case s.Repeat(times) if times:
            words = noun(times)
            return (
                "Do this once"
                if words == "1"
                else f"Do this {f'({words})' if ' ' in words else words} times"
            )
        case s.While(s.Compare(s.Call("size", (pile,)), ">", s.Literal(int(left)))) if (
            phrases.names.sort(pile) == "pile"
        ):
            until = f"holds only {counted(left, 'card')}" if left else "is empty"
            return f"Keep doing this until {noun(pile)} {until}"
        case s.For(name, s.Range(s.Literal(1), last, None), body) if s.Name(
            name, span=line.span
        ) not in s.walk(*body):
            return block_heading(s.Repeat(last, body, span=line.span), is_later, phrases)
        case s.While(test):
            return f"Keep doing this as long as {clause(test)}"
        case s.For(name, s.Range() as numbers):
            return (
                f"Do this for each number {phrases.names.of(name)} "
                f"{phrases.extent(numbers)}, in turn"
            )
        case s.For(name, items) if phrases.names.sorts[name] == "pile":
            called = (
                "" if phrases.names.of(name) == "that pile" else f", as {phrases.names.of(name)}"
            )
            return f"Do this for each of {noun(items)}{called}"
        case s.For(name, s.ListOf(items)) if items[1:]:
            values = ", then ".join(
                f"({noun(x)})" if isinstance(x, s.ListOf) else noun(x) for x in items
            )
            return (
                f"Do this {len(items)} times, with {phrases.names.of(name)} standing for {values}"
            )
        case s.For(name, items):
            among = (
                f"the cards in {noun(items)}"
                if phrases.names.sort(items) == "pile"
                else noun(items)
            )
            return f"Do this with {phrases.names.of(name)} standing for each of {among} in turn"
        case s.Arm(test, by_chance) if test:
            start = "Otherwise, " * is_later + (
                f"with probability {noun(test)}" if by_chance else f"if {clause(test)}"
            )
            return capital(start)
    return "Otherwise" if is_later else "Do this"
