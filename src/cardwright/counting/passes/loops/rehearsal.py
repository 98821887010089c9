"""Going through a loop once for all runs, and noting what each lap adds to its totals and flags."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, field
from typing import TypeAlias, cast

from cardwright.core import syntax as s
from cardwright.counting.passes.loops.reading import Lap, denied, joined, names_in
from cardwright.counting.passes.loops.stand_ins import Unfit
from cardwright.counting.passes.nodes import CARD, Worth, constant, is_name
from cardwright.counting.passes.trials import Check, as_anything, as_test
from cardwright.table.coercions import as_number
from cardwright.table.values import FALSE, TRUE, Number, Value

Guard: TypeAlias = tuple[s.Expression, ...]  # the tests that hold wherever a line is reached

CLAIMS = "the claims"  # no script can use this name
_MOST_STEPS = 1_000


@dataclass
class Running:
    """A total if `function` is sum, a flag that may be set to `goal` if any, the claims if all."""

    function: str
    start: Value | None
    goal: Value | None = None
    terms: list[s.Expression] = field(default_factory=list)


class _Left(Exception):
    """Every run that is still in the innermost loop leaves it here."""


class Rehearsal:
    """Promises that the loop does just what is noted here, if all that it `read` has an answer."""

    def __init__(self, lap: Lap) -> None:
        self.lap = lap
        self.running: dict[str, Running] = {}
        self.read: list[tuple[s.Expression, Check]] = []
        self.may_leave_early = False  # but only once a flag is set
        self._starts = lap.known
        self._guards_of_flags: set[Guard] = set()
        self._steps = self._depth = 0

    def one_lap(self, loop: s.Loop) -> None:
        """It stands for all the laps through a pile, whatever its size."""
        self._starts, self._depth = dict(self._starts), 1
        self.lap.known.update(dict.fromkeys(s.bound_names(loop)))
        self.lap.name(loop.name or "", s.Name(CARD, span=loop.span))
        self._block(loop.body, ())

    def every_lap(self, loop: s.Loop) -> None:
        self._depth += 1
        with suppress(_Left):
            match loop:
                case s.Loop(str(name), items, _, body) if items:
                    for item in self.lap.items(items):
                        self._name(name, item)
                        self._block(body, ())
                case s.Loop(_, count, _, body) if count:
                    if type(laps := constant(self.lap.folded(count))) is not int or laps < 0:
                        raise Unfit
                    for _ in range(laps):
                        self._block(body, ())
                case s.Loop(_, _, test, body) if test:
                    leave = s.Arm(denied(test), False, (s.Break(span=loop.span),), span=loop.span)
                    while True:
                        self._block((s.Branch((leave,), span=loop.span), *body), ())
                case _:
                    raise Unfit
        self._depth -= 1

    def either_way(self, node: s.Expression) -> list[s.Expression]:
        """`node` before and after the flag that it reads is set; just itself if it reads none."""
        for name in names_in(node) & self.running.keys():
            if (flag := self.running[name]).function == "any":
                return [self.lap.supposing(node, name, value) for value in (flag.start, flag.goal)]
        return [node]

    def _block(self, block: s.Block, guard: Guard) -> None:
        self._steps += 1 + len(block)
        if self._steps > _MOST_STEPS:
            raise Unfit
        stand_ins = None if guard else self.lap.stand_ins
        for line in block:
            match line:
                case s.Say() | s.Remark():
                    pass
                case s.Let(name, value):
                    self._let(name, value, guard)
                case s.Claim(test):
                    holds = joined("or", [*map(denied, guard), self._test(test)], line)
                    self._running(CLAIMS, "all", None, None).terms.append(holds)
                case s.Branch(arms) if not any(arm.by_chance for arm in arms):
                    self._branch(arms, guard)
                case s.Break():
                    self._break(guard)
                    break
                case s.Move() if stand_ins:
                    stand_ins.play(s.rewrite(line, self.lap.operand))
                case s.Loop() if stand_ins:
                    self.every_lap(line)
                case _:
                    raise Unfit

    def _branch(self, arms: tuple[s.Arm, ...], guard: Guard) -> None:
        for arm in arms:
            test = arm.test and self._test(arm.test)
            if test is None or constant(test) is TRUE:
                self._block(arm.body, guard)
                break
            if constant(test) is not FALSE:
                self._block(arm.body, (*guard, test))
                guard = (*guard, denied(test))

    def _break(self, guard: Guard) -> None:
        """The laps that it cuts off could only set the flag again, so they are rehearsed too."""
        if self.lap.stand_ins and not guard:
            raise _Left
        follows_a_flag = any(guard[:n] in self._guards_of_flags for n in range(len(guard) + 1))
        needs_a_flag = any(constant(self.either_way(test)[0]) is FALSE for test in guard)
        if self._depth > 1 or not (follows_a_flag or needs_a_flag):
            raise Unfit
        self.may_leave_early = True

    def _let(self, name: str, value: s.Expression, guard: Guard) -> None:
        folded, running = self.lap.folded(value), self.running.get(name)
        start = running.start if running else cast("Value | None", self._starts.get(name))
        if isinstance(folded, s.Literal) and self.lap.stand_ins and not (guard or running):
            self._name(name, folded)
        elif isinstance(start, Number) and (added := _added_to(name, value)):
            amount = self._value(added, as_number)
            if guard:
                amount = Worth(joined("and", list(guard), value), amount, span=value.span)
            self._running(name, "sum", start, None).terms.append(amount)
        elif start in (TRUE, FALSE) and isinstance(value, s.Logic) and name in names_in(value):
            others = [part for part in value.operands if not is_name(part, name)]
            if len(others) == len(value.operands):
                raise Unfit
            test = self._test(joined(value.operator, others, value))
            goal, test = (TRUE, test) if value.operator == "or" else (FALSE, denied(test))
            self._set(name, start, goal, (*guard, test), value)
        elif isinstance(folded, s.Literal):
            self._set(name, start, cast("Value", folded.value), guard, value)
        elif guard or name in names_in(value):
            raise Unfit
        else:
            self._name(name, self._value(value, as_anything))

    def _name(self, name: str, value: s.Expression) -> None:
        if name in self.running:
            raise Unfit
        self.lap.name(name, value)

    def _set(self, name: str, start: Value | None, goal: Value, guard: Guard, at: s.Node) -> None:
        self._guards_of_flags.add(guard)
        self._running(name, "any", start, goal).terms.append(joined("and", list(guard), at))

    def _running(self, name: str, tally: str, start: Value | None, goal: Value | None) -> Running:
        running = self.running.setdefault(name, Running(tally, start, goal))
        if name in self.lap.passing or (running.function, running.goal) != (tally, goal):
            raise Unfit
        self.lap.known[name] = None
        return running

    def _value(self, node: s.Expression, check: Check) -> s.Expression:
        value = self.lap.value(node)
        # A name that is no flag yet may become one, with another value to start from.
        if self.lap.stand_ins and names_in(value) - self.running.keys():
            raise Unfit
        self.read.append((value, check))
        return value

    def _test(self, node: s.Expression) -> s.Expression:
        first, *others = self.either_way(test := self._value(node, as_test))
        return first if isinstance(first, s.Literal) and others == [first] else test


def _added_to(name: str, value: s.Expression) -> s.Expression | None:
    """What `value` adds to `name`, if that is all it does with it."""
    if not (isinstance(value, s.Arithmetic) and {"+", "-"}.issuperset(value.operators)):
        return None
    terms = list(zip(("+", *value.operators), value.operands, strict=True))
    others = [(sign, part) for sign, part in terms if not (sign == "+" and is_name(part, name))]
    if len(others) != len(terms) - 1:
        return None
    if others[0][0] == "-":
        others.insert(0, ("+", s.Literal(0, span=value.span)))
    signs, parts = zip(*others, strict=True)
    return s.changed(value, operands=parts, operators=signs[1:]) if signs[1:] else others[0][1]
