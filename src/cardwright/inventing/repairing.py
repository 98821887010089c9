"""Mending a refuted trick by changing one number."""

from __future__ import annotations

import heapq
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from operator import itemgetter

from cardwright.core import syntax as s
from cardwright.engine.program import Play, Program
from cardwright.inventing.judging import Judge, Ruling
from cardwright.language.script import Script, Settings, read
from cardwright.language.trick import Trick, script_of
from cardwright.prover import Proof, decide, idle_claims, prove
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.support.limits import LimitReached
from cardwright.support.notebook import Drawable
from cardwright.support.wording import digits
from cardwright.table.operators import tidy_number
from cardwright.table.values import Impossible, Number

_Number = tuple[s.Line, s.Expression, Number]  # a statement, a part of it, and its value

_UNKNOWN = "the number"  # no script can use this name
_REACH = 52
_PROOF_SHARE = 0.75  # of the time, leaving some to mend a trick that is too large to count
_EFFORT_EACH = 4_000_000


@dataclass(frozen=True)
class Repair:
    """Changing `old` to `new` turns the line `before` into `after`, and the trick is then proved.

    If it `narrows`, it works by leaving the spectator fewer choices.
    """

    line: int
    old: Number
    new: Number
    narrows: bool
    before: str
    after: str
    _offset: int = field(default=0, repr=False, compare=False)  # tells two numbers on a line apart
    _mended: Callable[[], str] = field(default=str, repr=False, compare=False)  # the whole script


@dataclass(frozen=True)
class Repairs(Drawable):
    """`proof` is the verdict on the trick as it stands; only a refuted one gets repairs."""

    repairs: tuple[Repair, ...]
    complete: bool
    proof: Proof = field(repr=False)


def repair(
    trick: Trick, *, timeout: float | None = limits.SECONDS, memory: int | None = limits.MEGABYTES
) -> Repairs:
    """The changes to one number, outside `claim` and `assume`, that work. Nearest first."""
    with budget.limited(timeout, memory):
        with budget.share(_PROOF_SHARE):
            proof = prove(trick, timeout=None, memory=None)
        if proof.verdict != "refuted":
            return Repairs((), proof.verdict == "proved", proof)
        repairs, complete = [], True
        try:
            for ruling, site, new in _rulings(script_of(trick), proof):
                complete &= ruling != "undecided"
                if ruling == "proved":
                    repairs.append(site.repair(new, proof))
        except (LimitReached, KeyboardInterrupt):
            complete = False
    return Repairs(tuple(repairs), complete, proof)


def _rulings(script: Script, proof: Proof) -> Iterator[tuple[Ruling, _Site, Number]]:
    failure, idle = proof.counterexample, idle_claims(script)
    failing_line = failure.line if failure and failure.kind == "claim" else None
    sites = {
        node.span[:2]: _Site(script, statement, node, old, lambda new: idle_claims(new) - idle)
        for statement, node, old in _numbers(script, failing_line)
    }
    tries = heapq.merge(*(site.alternatives() for site in sites.values()), key=itemgetter(0))
    for _, site, new in tries:
        budget.check()
        with suppress(ScriptError):  # this number makes nonsense of the script
            yield site.judge.rule((new,), _EFFORT_EACH), site, new


@dataclass
class _Site:
    """A number in the script, or the whole value of a param."""

    script: Script
    statement: s.Line
    node: s.Expression
    old: Number
    newly_idle: Callable[[Script], object]

    def alternatives(self) -> Iterator[tuple[Number, _Site, Number]]:
        """Other numbers to try here, each after its distance, nearest first."""
        near: set[Number] = {self.old + step for step in range(-_REACH, _REACH + 1)}
        if isinstance(self.old, Fraction):
            middles = 0, round(10 * self.old)
            near = {Fraction(middle + step, 10) for middle in middles for step in range(-10, 11)}
        for distance, new in sorted((abs(Fraction(n - self.old)), n) for n in near - {self.old}):
            yield distance, self, tidy_number(new)

    @cached_property
    def judge(self) -> Judge:
        span = self.node.span

        # A number in a definition is changed wherever that is used.
        def opened(node: s.Expression) -> s.Expression:
            return (
                s.Name(_UNKNOWN, span=span)
                if node.span[:2] == span[:2]
                else s.rewrite(node, opened)
            )

        statements = (s.rewrite(statement, opened) for statement in self.script.statements)
        find = s.Find(_UNKNOWN, s.ListOf((), span=span), span=span)
        return Judge(self.script.with_statements((find, *statements)), self.newly_idle)

    def repair(self, new: Number, broken: Proof) -> Repair:
        source, (start, end, _) = self.script.source, self.node.span
        settings = dict(self.script.settings)
        if isinstance(self.statement, s.Param) and self.node is self.statement.value:
            before, after = (
                f"param {self.statement.name} = {_decimal(n)}" for n in (self.old, new)
            )
            settings[self.statement.name] = _decimal(new)
        else:
            head, tail = source[:start].rpartition("\n")[2], source[end:].partition("\n")[0]
            is_raised = new < 0 and tail.lstrip().startswith(("^", "**"))
            number = f"({_decimal(new)})" if is_raised else _decimal(new)
            before, after = (f"{head}{n}{tail}".strip() for n in (source[start:end], number))
            source = source[:start] + number + source[end:]
        # It only drops cases if the trick already worked in as many as it now has.
        worked = (broken.cases or 0) - (broken.failing or 0) if isinstance(self.old, int) else 0
        with budget.allowing(_EFFORT_EACH):
            mended = self.judge.script.solved((new,))
            cases = worked and decide(mended).cases
        narrows = bool(cases and cases <= worked)
        line, path = self.script.line(self.node), self.script.path
        whole = partial(_finished, source, path, tuple(settings.items()))
        return Repair(line, self.old, new, narrows, before, after, start, whole)


def _finished(source: str, path: str, settings: Settings) -> str:
    return read(source, path, settings).finished_source()


def _decimal(number: Number) -> str:
    """Tenths go without a fraction bar, which would bind differently inside a formula."""
    return str(float(number)) if number.denominator in (2, 5, 10) else digits(number)


def _numbers(script: Script, failing_line: int | None) -> Iterator[_Number]:
    def holds_the_claim(part: s.Node) -> bool:
        """The numbers in the heading of such a block say when the claim is made."""
        claims = (line for line in s.walk(part) if isinstance(line, s.Claim))
        return isinstance(part, s.Line) and failing_line in {*map(script.line, claims)}

    def does_something(part: s.Node) -> bool:
        """A value handed to a move of one's own may only be what that move claims."""
        if isinstance(part, s.Bind):
            return any(reads(line, part.name) for line in script.statements)
        return not isinstance(part, s.Claim | s.Assume | s.Report | s.Say)

    def reads(part: s.Node, name: str) -> bool:
        if isinstance(part, s.Name):
            return part.text == name
        return any(reads(child, name) for child in s.children(part)) and does_something(part)

    def numbers(statement: s.Line, part: s.Node) -> Iterator[_Number]:
        if (number := _written_number(script, part)) is not None:
            assert isinstance(part, s.Expression)
            yield statement, part, number
        elif does_something(part):
            for child in s.children(part):
                if isinstance(child, s.Line):
                    yield from numbers(child, child)
                elif not holds_the_claim(part):
                    yield from numbers(statement, child)

    for statement in script.statements:
        if isinstance(statement, s.Param) and (value := _constant(script, statement)) is not None:
            yield statement, statement.value, value
        else:
            yield from numbers(statement, statement)


def _written_number(script: Script, part: s.Node) -> Number | None:
    """The number that stands in the text here, with its minus sign if it has one."""
    if isinstance(part, s.Expression) and re.fullmatch(r"(- *)?[\d.]+", text := script.text(part)):
        return tidy_number(Fraction(text.replace(" ", ""))) if ".." not in text else None
    return None


def _constant(script: Script, param: s.Param) -> Number | None:
    play = Play(Program.as_written(script.with_statements([param])), lambda fork: 0)
    try:
        play.to_the_end()
    except (ScriptError, Impossible):
        return None
    value = play.table.values[play.program.stage.variable(param.name)]
    return value if isinstance(value, int | Fraction) else None
