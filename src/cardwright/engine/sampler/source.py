"""Python source in the making. Nothing from a script is written into it: all goes by reference."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any, NamedTuple, NoReturn, TypeVar

from cardwright.engine.sampler.sorts import ANY, TRUTH, Sort, sort_of
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.table.coercions import as_truth
from cardwright.table.table import NO_TABLE, NotConstant
from cardwright.table.values import FALSE, TRUE, Impossible, Value

T = TypeVar("T")

# Weight stands for running time: one for a piece of inline code, more for a call to the engine.
PER_EFFORT = 80
CALL, MOVE = 100, 300
UNCHECKED = 16_000  # the most weight between two looks at the budget


class Unsure(Exception):
    """The compiled code leaves this to the plain engine."""


class Code(NamedTuple):
    """An expression. Each text is a way to work it out, and just one of them is to be used, once.

    `text` gives the value; `test` a Python bool; `symbol` a symbol with the face of this card.
    """

    text: str
    sort: Sort = ANY
    test: str | None = None
    symbol: str | None = None

    @property
    def as_test(self) -> str:
        if self.test:
            return self.test
        return f"({self.text} is TRUE)" if self.sort.varying == TRUTH else f"as_truth({self.text})"


def truth(test: str) -> Code:
    return Code(f"(TRUE if {test} else FALSE)", TRUTH, f"({test})")


class Source:
    def __init__(self) -> None:
        self.names: dict[str, Any] = {
            "TRUE": TRUE,
            "FALSE": FALSE,
            "as_truth": as_truth,
            "check": budget.check,
            "paced": _paced,
            "unsure": unsure,
            "impossible": _impossible,
        }
        self.weight = 0
        self._lines: list[str] = []
        self._functions: list[str] = []
        self._depth = 0
        self._numbers = count()

    def fresh(self) -> str:
        return f"n{next(self._numbers)}"

    def refer(self, thing: object) -> str:
        self.names[name := self.fresh()] = thing
        return name

    def constant(self, value: Value) -> Code:
        return Code(self.refer(value), sort_of(value))

    def call(self, function: Callable[..., object], *arguments: str, weight: int = CALL) -> str:
        self.weight += weight
        return f"{self.refer(function)}({', '.join(['table', *arguments])})"

    def add(self, line: str) -> None:
        self._lines.append(" " * self._depth + line)

    @contextmanager
    def block(self, head: str) -> Iterator[None]:
        self.add(f"{head}:")
        self._depth += 1
        self.add("pass")
        yield
        self._depth -= 1

    @contextmanager
    def function(self, call: str) -> Iterator[None]:
        outer, self._lines, self._depth = (self._lines, self._depth), [], 0
        with self.block(f"def {call}"):
            yield
        self._functions += self._lines
        self._lines, self._depth = outer

    @contextmanager
    def loop(self, item: str, items: str, beside: tuple[str, str] | None = None) -> Iterator[None]:
        """A loop that keeps to the budget, with another name going through other items `beside`."""
        each, before = self.fresh(), self.weight
        items = f"paced({items}, {each})"
        if beside:
            item, items = f"{item}, {beside[0]}", f"zip({items}, {beside[1]})"
        with self.block(f"for {item} in {items}"):
            yield
        self.names[each], self.weight = self.weight - before + 2, before + PER_EFFORT

    def compiled(self) -> dict[str, Any]:
        exec(compile("\n".join(self._functions), "<sampler>", "exec"), self.names)
        return self.names


def folded(function: Callable[..., T], *arguments: Code) -> T | None:
    """The result, if it is the same in every run. Trouble is left for the runs that meet it."""
    if all(argument.sort.value is not None for argument in arguments):
        with suppress(NotConstant, Impossible, ScriptError):
            return function(NO_TABLE, *[argument.sort.value for argument in arguments])
    return None


def unsure() -> NoReturn:
    raise Unsure


def _impossible() -> NoReturn:
    raise Impossible


def _paced(items: Sequence[T], each: int) -> Iterable[T]:
    """A short loop is paid for at the start, and a long one as it goes."""
    if (weight := len(items) * each) > UNCHECKED:
        return _checking(items, 1 + each // PER_EFFORT)
    budget.check(weight // PER_EFFORT)
    return items


def _checking(items: Iterable[T], effort: int) -> Iterator[T]:
    check = budget.check
    for item in items:
        check(effort)
        yield item
