"""Counts that are only ever compared with zero, and so can stop at the first card that counts.

`count(…) > 0` becomes `any(…)`, which keeps no totals apart and draws no more than it must.
"""

from __future__ import annotations

from collections.abc import Container
from typing import Any

from cardwright.core import syntax as s
from cardwright.counting.passes.guessed_sizes import Expect
from cardwright.counting.passes.nodes import Unrolled, is_name, spot_of, unknowns
from cardwright.counting.passes.trials import Trials, as_test
from cardwright.table.values import Pile

# For each way of comparing a count with a number, whether it then asks for some or for none.
_ASKS_FOR_SOME: dict[tuple[str, object], bool] = {
    **dict.fromkeys([(">", 0), (">=", 1), ("is not", 0)], True),
    **dict.fromkeys([("<=", 0), ("<", 1), ("is", 0)], False),
}
_MIRRORED = {">": "<", "<": ">", ">=": "<=", "<=": ">="}


class Zeros:
    """Promises the same runs, so long as every item of such a count has an answer."""

    def __init__(self, block: s.Block, trials: Trials, left_alone: Container[int]) -> None:
        self.trials, self.left_alone = trials, left_alone
        self._read_in_full = {name for line in block for name in _read_in_full(line)}

    def lines(self, line: s.Statement) -> s.Block:
        """The statement, after a check that each pile has the cards that it may now not come to."""
        if line.id in self.left_alone:
            return (line,)
        at: Any = {"span": line.span, "id": line.id}
        deepest: dict[Pile, int] = {}

        def visit(node: s.Expression) -> s.Expression:
            if (test := _zero_test(node)) and (some := self._as_any(test[0], deepest)):
                return some if test[1] else s.Not(some, span=node.span)
            return s.rewrite(node, visit)

        lines: s.Block = (line,)
        match line:
            case s.Let(name) if name not in self._read_in_full and _is_a_step_up(line):
                total, least = s.Name(name, span=line.span), s.Literal(1, span=line.span)
                is_none = s.Compare(total, "<", least, span=line.span)
                lines = (s.Branch((s.Arm(is_none, False, (line,), **at),), **at),)
            case s.Let(name, value) if name not in self._read_in_full:
                if some := self._as_any(value, deepest):
                    none, one = (s.Let(name, s.Literal(n, span=line.span), **at) for n in (0, 1))
                    lines = none, s.Branch((s.Arm(some, False, (one,), **at),), **at)
            case s.Let() | s.Claim() | s.Assume() | s.Report() | s.Observe():
                lines = (s.rewrite(line, visit),)
            case s.Branch((s.Arm(test) as first, *others)) if test:
                lines = (s.changed(line, arms=(s.changed(first, test=visit(test)), *others)),)
        checks = (Expect(_has(pile, n, line), "left_alone", **at) for pile, n in deepest.items())
        return (*checks, *lines)

    def _as_any(self, node: s.Expression, deepest: dict[Pile, int]) -> s.Call | None:
        match node:
            case s.Call("count", (Unrolled(items),)):
                spots = [spot_of(part) for item in items for part in unknowns(item)]
                if not (spots and all(spots)):
                    return None
                for pile, position in filter(None, spots):
                    deepest[pile] = max(position, deepest.get(pile, 0))
                for item in items:
                    self.trials.hope(item, as_test, "stop_counts")
                return s.changed(node, function="any")
        return None


def _has(pile: Pile, cards: int, near: s.Node) -> s.Compare:
    span = near.span
    size = s.Call("size", (s.Literal(pile, span=span),), span=span)
    return s.Compare(size, ">=", s.Literal(cards, span=span), span=span)


def _zero_test(node: s.Node) -> tuple[s.Expression, bool] | None:
    """What is compared with zero, and whether the test holds when it is more."""
    match node:
        case s.Compare(count, sign, s.Literal(int(number))):
            pass
        case s.Compare(s.Literal(int(number)), sign, count):
            sign = _MIRRORED.get(sign, sign)
        case _:
            return None
    return (count, _ASKS_FOR_SOME[sign, number]) if (sign, number) in _ASKS_FOR_SOME else None


def _read_in_full(node: s.Node) -> set[str]:
    """The names of which more is read than whether they are zero, or were before they grew."""
    match node:
        case s.Name(text):
            return {text}
        case s.Say():
            return set()
        case s.Let() if _is_a_step_up(node):
            return set()
        case s.Compare() if (test := _zero_test(node)) and isinstance(test[0], s.Name):
            return set()
    return {name for part in s.children(node) for name in _read_in_full(part)}


def _is_a_step_up(let: s.Node) -> bool:
    match let:
        case s.Let(name, s.Arithmetic((total, s.Literal(int(step))), ("+",))):
            return is_name(total, name) and step >= 0
    return False
