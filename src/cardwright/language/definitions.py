"""Writing out each use of a move or function of one's own, so that later stages meet none.

The names in a definition are made its own by `syntax.own_name`. No definition can use itself, so
one set of them serves every use.
"""

from __future__ import annotations

from collections.abc import Container, Mapping
from typing import TypeVar, cast

from cardwright.core import syntax as s
from cardwright.language import checks, names
from cardwright.language.own_words import OwnFunction, OwnMove, Use, Written
from cardwright.language.parser import check_depth
from cardwright.language.statements import forms
from cardwright.language.templates import written_in_full
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError, Span, did_you_mean
from cardwright.support.wording import counted
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.shorthands import SHORTHANDS

N = TypeVar("N", bound=s.Node)

# Blocks take two levels of the tree each, and values one.
_DEEPEST = 3 * limits.NESTING + 10
_HABITS = {"len": "size", "length": "size", "sort": "sorted", "reverse": "reversed"}


def written_out(script: Written) -> s.Block:
    writer = _Writer(script)
    block: list[s.Node] = []
    for statement in script:
        if isinstance(statement, OwnMove | OwnFunction):
            writer.define(statement)
        else:
            made = writer.expanded(statement)
            block += made if isinstance(made, tuple) else [made]
    for made in block if writer.defined else ():
        check_depth(made, _DEEPEST)
    return cast("s.Block", tuple(block))


class _Writer:
    def __init__(self, script: Written) -> None:
        self.params = {p.name for p in script if isinstance(p, s.Param | s.Find)}
        self.to_come = {p.name for p in script if isinstance(p, OwnMove | OwnFunction)}
        self.defined: dict[str, OwnMove | OwnFunction] = {}
        self.room = limits.WRITTEN_OUT
        self._chains: dict[tuple[int, int], tuple[Span, ...]] = {}  # with what keeps each id alive

    def define(self, own: OwnMove | OwnFunction) -> None:
        if own.name in self.defined or len(set(own.parameters)) < len(own.parameters):
            twice = (
                own.name
                if own.name in self.defined
                else max(own.parameters, key=own.parameters.count)
            )
            raise ScriptError(f"'{twice}' is declared twice", "Pick another name.", own.span)
        shared = self.params - s.bound_names(own) - set(own.parameters)
        parameters = tuple(s.own_name(own.name, name) for name in own.parameters)
        made = s.remade(own, lambda part: _renamed(part, own.name, shared))
        made = s.changed(s.remade(made, self.expanded), parameters=parameters)
        if isinstance(made, OwnMove):
            # It may change a param for itself, and then starts from the script's value.
            span, changed = own.span, sorted(self.params - shared - set(own.parameters))
            copies = [
                s.Bind(s.own_name(own.name, name), s.Name(name, span=span), False, span=span)
                for name in changed
            ]
            made = s.changed(made, body=(*copies, *made.body))
        checks.check_definition(made, {*self.params, *parameters})
        check_depth(made, _DEEPEST)
        self.defined[own.name] = made

    def expanded(self, part: s.Node) -> s.Node | tuple[s.Node, ...]:
        if isinstance(part, OwnMove | OwnFunction):
            raise ScriptError("'define' cannot be inside a block", "Move it up.", part.span)
        if isinstance(part, s.Each) and part.name in self.params and self.to_come:
            # Or it would hide that param from a function used inside it.
            part = _each_renamed(part, s.own_name("for", part.name))
        part = s.remade(part, self.expanded)
        if isinstance(part, Use | s.Call):
            name = part.name if isinstance(part, Use) else part.function
            short = None if name in self.defined else SHORTHANDS.get(name.lower())
            if short and short.is_a_move == isinstance(part, Use):
                made = written_in_full(short, part.arguments, part.span)
                self._take_room(sum(1 for _ in s.walk(made)), part.span)
                return made
        if isinstance(part, Use):
            return self._move(self._look_up(OwnMove, part.name, part.arguments, part.span), part)
        if not isinstance(part, s.Call):
            return part
        built_in = part.function.lower().replace("colour", "color")
        if part.function not in self.defined and built_in in (*FUNCTIONS, "knows"):
            return s.changed(part, function=built_in)
        own = self._look_up(OwnFunction, part.function, part.arguments, part.span)
        return self._function(own, part)

    def _look_up(self, kind: type[N], name: str, given: tuple[s.Expression, ...], at: Span) -> N:
        noun, own = "move" if kind is OwnMove else "function", self.defined.get(name)
        if own is None:
            if name in self.to_come:
                hint = "A definition must stand above every use of it, and cannot use itself."
                raise ScriptError(f"'{name}' is not defined yet", hint, at)
            known = [*self.defined, *(forms() if kind is OwnMove else names.functions())]
            hint = did_you_mean(name if kind is OwnMove else _HABITS.get(name, name), known) or ""
            raise ScriptError(f"there is no {noun} '{name}'", hint or None, at)
        form = f"{name}({', '.join(map(s.as_written, own.parameters))})"
        if not isinstance(own, kind):
            how = f"`let x = {form}`" if kind is OwnMove else f"`{form}` on a line of its own"
            raise ScriptError(f"'{name}' is not a {noun}", f"Write {how}.", at)
        if len(given) != len(wanted := own.parameters):
            message = f"{name} takes {counted(len(wanted), 'value')}, not {len(given)}"
            raise ScriptError(message, f"Write it as {form}.", at)
        return own

    def _move(self, own: OwnMove, use: Use) -> tuple[s.Node, ...]:
        span = use.span
        filled = {name.text for part in s.walk(*own.body) for name in names.destinations(part)}
        binds = [
            s.Bind(name, value, name in filled, span=span)
            for name, value in zip(own.parameters, use.arguments, strict=True)
        ]
        bound = s.bound_names(*binds, *own.body)
        mine = tuple(sorted(name for name in bound if s.is_owned(name, own.name)))
        body = [self._used(statement, span, {}) for statement in own.body]
        heading = s.Remark("use", own.name, span=span)
        return (heading, *binds, *body, s.Release(own.name, mine, span=span))

    def _function(self, own: OwnFunction, call: s.Call) -> s.Node:
        """A name or a constant takes its parameter's place. Anything else is worked out once."""
        span, given = call.span, dict(zip(own.parameters, call.arguments, strict=True))
        read = {name.text for name in names.free_names(own.value)}
        simple = {n: v for n, v in given.items() if isinstance(v, s.Name | s.Literal) and n in read}
        value = cast("s.Expression", self._used(own.value, span, simple))
        for name in reversed(given):
            if name not in simple:
                once = s.Each(value, name, s.ListOf((given[name],), span=span), None, span=span)
                value = s.Call("top", (once,), span=span)
        return value

    def _used(self, part: s.Node, use: Span, given: Mapping[str, s.Node]) -> s.Node:
        """A copy of part of a definition, marked with the place that uses it."""
        self._take_room(1, use)
        if isinstance(part, s.Name) and part.text in given:
            return given[part.text]
        source, within = None, given
        if isinstance(part, s.Each):  # its own name hides a parameter, except in its source
            source, within = part.source, {n: v for n, v in given.items() if n != part.name}
        copy = s.remade(part, lambda p: self._used(p, use, given if p is source else within))
        return s.changed(copy, span=self._through(part.span, use))

    def _take_room(self, words: int, use: Span) -> None:
        budget.check(5 * words)
        self.room -= words
        if self.room < 0:
            most = f"{limits.WRITTEN_OUT:,}"
            raise ScriptError(f"written out, the definitions come to over {most} words", span=use)

    def _through(self, span: Span, use: Span) -> Span:
        """Chains of uses share their tails, or a long one would be copied for every word."""
        if span.via is None:
            return Span(span.start, span.end, use)
        if (key := (id(span.via), id(use))) not in self._chains:
            self._chains[key] = self._through(span.via, use), span, use
        return Span(span.start, span.end, self._chains[key][0])


def _renamed(part: s.Node, owner: str, shared: Container[str]) -> s.Node:
    part = s.remade(part, lambda inner: _renamed(inner, owner, shared))
    if isinstance(part, s.Name) and part.text not in shared:
        return s.changed(part, text=s.own_name(owner, part.text))
    if isinstance(part, s.Each) and part.name in shared:
        return _each_renamed(part, s.own_name(owner, part.name))
    name = part.name if isinstance(part, s.Each) else s.bound_name(part)
    return s.changed(part, name=s.own_name(owner, name)) if name and name not in shared else part


def _each_renamed(each: s.Each, name: str) -> s.Each:
    def visit(part: s.Node) -> s.Node:
        if isinstance(part, s.Each) and part.name == each.name:
            return s.changed(part, source=visit(part.source))
        is_it = isinstance(part, s.Name) and part.text == each.name
        return s.changed(part, text=name) if is_it else s.remade(part, visit)

    return s.changed(each, name=name, body=visit(each.body), test=each.test and visit(each.test))
