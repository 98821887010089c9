"""A *probe* stands in for a claim, and is true just when that claim would look at something."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import TypeAlias, cast

from cardwright.core import syntax as s
from cardwright.language.script import Script, numbered
from cardwright.support.errors import Span
from cardwright.table.values import CONSTANTS, FALSE, TRUE
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.list_functions import JOINED

Place: TypeAlias = tuple[int, int]  # in the source, so that all uses of a definition share it
Instead: TypeAlias = Callable[[Place, s.Expression], s.Statement | None]

YES, _NO = (s.Literal(truth, span=Span(0, 0)) for truth in (TRUE, FALSE))


def claimed(*lines: s.Node) -> dict[Place, s.Expression]:
    """What the claims say, with each side of an `and` on its own."""
    claims = (part for part in s.walk(*lines) if type(part) is s.Claim)
    return {test.span[:2]: test for claim in claims for test in _conjuncts(claim.test)}


def _conjuncts(test: s.Expression) -> Iterator[s.Expression]:
    if isinstance(test, s.Logic) and test.operator == "and":
        yield from (part for operand in test.operands for part in _conjuncts(operand))
    else:
        yield test


class Probes:
    """A variable is *traced* if its value may rest on nothing: a flag before its loop, say."""

    def __init__(self, script: Script) -> None:
        self.script = script
        loops = (part for part in script.parts if isinstance(part, s.Loop) and not part.test)
        self._kept_by_loops = {part.name for part in s.walk(*loops) if isinstance(part, s.Let)}
        others = {s.bound_name(part) for part in script.parts if not isinstance(part, s.Let)}
        self._traced: set[str] = set()
        self._starts: set[int] = set()
        for let in script.statements:
            if isinstance(let, s.Let) and let.name not in others and let.name not in self._traced:
                if let.name in self._kept_by_loops and _is_constant(let.value):
                    self._starts.add(id(let))
                elif self.probe(let.value) == YES:
                    others.add(let.name)
                    continue
                self._traced.add(let.name)

    def certain(self) -> set[Place]:
        """The claims that any run must put to the test, if it gets to the end."""
        outermost = claimed(*(line for line in self.script.statements if isinstance(line, s.Claim)))
        return {place for place, test in outermost.items() if self.probe(test) == YES}

    def failing_at(self, *places: Place) -> Script:
        """A script in which a run fails if it puts one of these claims to the test."""

        def denial(place: Place, probe: s.Expression) -> s.Statement | None:
            span = Span(*place)
            return s.Claim(s.Not(probe, span=span), span=span) if place in places else None

        return self.script_with(denial)

    def script_with(self, instead: Instead) -> Script:
        """Each claim gives way to what `instead` makes of its probe."""

        def visit(part: s.Node, is_inside: bool = True) -> s.Node | tuple[s.Node, ...]:
            probes: dict[Place, s.Expression] = {}
            traces: dict[str, s.Expression] = {}
            match part:
                case s.Claim():
                    probes = {place: self.probe(test) for place, test in claimed(part).items()}
                case s.Branch() | s.Loop(test=s.Node()):
                    # `claim false` says that a block never runs, so its test is what is checked.
                    probes = {at: YES for at, test in claimed(part).items() if _is_false(test)}
                    traces = dict.fromkeys(sorted(s.bound_names(part) & self._traced), YES)
                case s.Let(name, value) if name in self._traced:
                    is_start = id(part) in self._starts
                    traces[name] = _NO if is_start else YES if is_inside else self.probe(value)
                case _ if not isinstance(part, s.Line):
                    return part
            lines: list[s.Node | None] = [instead(*pair) for pair in probes.items()]
            lines += [s.Let(_trace(name), test, span=part.span) for name, test in traces.items()]
            if isinstance(part, s.Arm):
                return s.remade(part, visit)
            if not isinstance(part, s.Claim | s.Report | s.Observe):
                lines.append(s.remade(part, visit))
            return tuple(filter(None, lines))

        blocks = (cast("s.Block", visit(line, False)) for line in self.script.statements)
        return self.script.with_statements(numbered(tuple(x for block in blocks for x in block)))

    def probe(self, value: s.Expression) -> s.Expression:
        return YES if _is_constant(value) else self._reads_something(value)

    def _reads_something(self, value: s.Expression) -> s.Expression:
        match value:
            case s.Name(name) if name in self._traced:
                return s.Name(_trace(name), span=value.span)
            case _ if _is_constant(value):
                return _NO
            case s.Not() | s.Logic() | s.Compare() | s.Arithmetic():
                return _either(map(self._reads_something, s.expressions(value)), value.span)
            case s.Call("top", (s.Each(source=s.ListOf((_,))) as own_function,)):
                return self._has_items(own_function)
            case s.Call(name, (items,)) if name in FUNCTIONS and FUNCTIONS[name].tally:
                return self._has_items(items)
        return YES

    def _has_items(self, items: s.Expression) -> s.Expression:
        span = items.span
        match items:
            case s.Call(name, (s.Each() as each,)) if name == JOINED:
                return s.Call("any", (s.changed(each, body=self._has_items(each.body)),), span=span)
            case s.Each(body, _, source, test):
                # With a constant for its body, the `if` is the thing claimed.
                if _is_constant(body) or (test is None and self.probe(body) == YES):
                    return self._has_items(source)
                return s.Call("any", (s.changed(items, body=self.probe(body)),), span=span)
        size = s.Call("size", (items,), span=span)
        return s.Compare(size, ">", s.Literal(0, span=span), span=span)


def _trace(name: str) -> str:
    return f"whether {name} rests on anything"


def _either(tests: Iterable[s.Expression], span: Span) -> s.Expression:
    open_ = tuple(test for test in tests if test != _NO)
    return YES if YES in open_ else s.Logic("or", open_, span=span) if open_ else _NO


def _is_constant(value: s.Expression) -> bool:
    return not any(
        isinstance(part, s.Call | s.Each)
        or (isinstance(part, s.Name) and s.as_written(part.text).lower() not in CONSTANTS)
        for part in s.walk(value)
    )


def _is_false(test: s.Expression) -> bool:
    return isinstance(test, s.Name) and s.as_written(test.text).lower() == "false"
