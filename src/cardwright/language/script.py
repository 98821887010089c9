"""A checked script, as the rest of Cardwright sees it. Users hold it inside a `Trick`."""

from __future__ import annotations

import re
import sys
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import count, pairwise
from typing import cast

from cardwright.core import syntax as s
from cardwright.language import checks
from cardwright.language.definitions import written_out
from cardwright.language.knowledge import roles, with_checks, without_checks
from cardwright.language.layout import Line, outline
from cardwright.language.named_cards import with_named_cards
from cardwright.language.names import implicit_piles
from cardwright.language.own_words import Written
from cardwright.language.parser import parse_script, parse_value
from cardwright.support import limits
from cardwright.support.errors import ScriptError, Span
from cardwright.table.coercions import value_of
from cardwright.table.values import Plain

Settings = tuple[tuple[str, str], ...]  # names, and their values as a script would write them
Settable = s.Param | s.Find | s.FindOrder


@dataclass(frozen=True)
class Script:
    """`statements` have every setting filled in and every definition written out."""

    source: str
    path: str
    settings: Settings
    statements: s.Block

    def __reduce__(self) -> tuple[object, ...]:
        """It travels as text, since a syntax tree can be too deep to pickle."""
        return read, (self.source, self.path, self.settings)

    @cached_property
    def implicit_piles(self) -> list[str]:
        return implicit_piles(self.statements)

    @cached_property
    def parts(self) -> list[s.Node]:
        return list(s.walk(*self.statements))

    @cached_property
    def lines_by_id(self) -> dict[int, s.Line]:
        """A line added after another shares its id, and must not stand for it."""
        return {part.id: part for part in reversed(self.parts) if isinstance(part, s.Line)}

    @cached_property
    def unknowns(self) -> dict[str, s.Find | s.FindOrder]:
        return {p.name: p for p in self.statements if isinstance(p, s.Find | s.FindOrder)}

    @cached_property
    def gaps(self) -> list[s.FindMoves]:
        return [line for line in self.statements if isinstance(line, s.FindMoves)]

    @cached_property
    def labels(self) -> dict[str, str]:
        """What the params that have a label are called."""
        return {
            param.name: remark.text
            for param, remark in pairwise(self.statements)
            if isinstance(param, s.Param | s.Find)
            and isinstance(remark, s.Remark)
            and remark.kind == "label"
        }

    @cached_property
    def roles(self) -> dict[int, s.Role]:
        """Who plays each line, by its id, where the script says."""
        return {line.id: role for line, role in roles(self.statements) if role}

    @cached_property
    def is_staged(self) -> bool:
        """Whether it says anything of who acts or who sees."""
        return bool(self.roles) or any(isinstance(p, s.Cue) and p.is_a_sight for p in self.parts)

    @cached_property
    def is_open_ended(self) -> bool:
        """Whether the spectator may repeat something any number of times."""
        return any(isinstance(part, s.Loop) and part.is_free for part in self.parts)

    @cached_property
    def reads_minds(self) -> bool:
        return any(isinstance(part, s.Call) and part.function == "knows" for part in self.parts)

    @cached_property
    def is_a_game(self) -> bool:
        return any(map(checks.is_decision, self.parts))

    @cached_property
    def has_beliefs(self) -> bool:
        """Whether it cannot be played until it is known what each sight would tell."""
        return self.is_a_game or any(map(checks.is_secrecy, self.parts))

    @cached_property
    def goal(self) -> s.Goal | None:
        return next((line for line in self.statements if isinstance(line, s.Goal)), None)

    def has(self, kind: type[s.Node]) -> bool:
        return any(issubclass(one, kind) for one in self._kinds)

    @cached_property
    def _kinds(self) -> set[type[s.Node]]:
        return set(map(type, self.parts))

    def with_statements(self, statements: Iterable[s.Statement]) -> Script:
        """A variation for the prover, which is not checked and cannot be sent to a worker."""
        return replace(self, statements=tuple(statements))

    def unchecked(self) -> Script:
        """Without the lines that check what the performer knows."""
        return self.with_statements(without_checks(self.statements)) if self.roles else self

    def solved(self, setting: Sequence[Plain]) -> Script:
        """This script with values for its first unknowns, in order."""
        values = dict(zip(self.unknowns, setting, strict=False))
        if values.keys() & {gap.name for gap in self.gaps}:
            script = read(self.with_moves(values), self.path, self.settings)
            return script.solved([values[name] for name in script.unknowns])
        return self.with_statements(
            _settled(p, s.Literal(value_of(values[p.name]), span=p.span))
            if isinstance(p, s.Find | s.FindOrder) and p.name in values
            else p
            for p in self.statements
        )

    def with_moves(self, values: Mapping[str, Plain]) -> str:
        """The source, with the lines for each gap in its place."""
        source = self.source
        for gap in reversed(self.gaps):
            start, end, _ = gap.span
            margin = source[source.rfind("\n", 0, start) + 1 : start]
            lines = cast("Sequence[str]", values[gap.name]) or [
                'say "Nothing need be done."'
            ] * bool(margin)
            source = source[:start] + f"\n{margin}".join(lines) + source[end:]
        return source

    def finished_source(self) -> str:
        """The source, with whatever has been set written in."""
        source, settings = self.source, dict(self.settings)
        for part in reversed(as_parsed(source)):
            if isinstance(part, Settable) and part.name in settings:
                word = "pile" if isinstance(part, s.FindOrder) else "param"
                line = f"{word} {part.name} = {settings[part.name]}"
                line += f' as "{self.labels[part.name]}"' if part.name in self.labels else ""
                source = source[: part.span.start] + line + source[part.span.end :]
        return source

    def line(self, part: s.Node | Span) -> int:
        start = part.start if isinstance(part, Span) else part.span.start
        return bisect_left(self._line_ends, start) + 1

    def used_at(self, part: s.Node) -> tuple[int, ...]:
        """For a line of a definition, the lines that led to it, the nearest first."""
        return tuple(map(self.line, part.span.uses()))

    def text(self, part: s.Node | Span) -> str:
        """What the script says there, on one line."""
        start, end, _ = part if isinstance(part, Span) else part.span
        return re.sub(r'\s*(#[^\n"]*)?\n\s*', " ", self.source[start:end])

    @contextmanager
    def locating_errors(self) -> Iterator[None]:
        try:
            yield
        except ScriptError as error:
            raise error._within(self.source, self.path) from None

    @cached_property
    def _line_ends(self) -> list[int]:
        return [match.start() for match in re.finditer("\n", self.source)]


@lru_cache(maxsize=4)
def as_parsed(source: str) -> Written:
    # Each level of nesting, of blocks and of expressions, takes several of Python's frames.
    sys.setrecursionlimit(max(sys.getrecursionlimit(), 50 * limits.NESTING))
    return parse_script(source)


def read(source: str, path: str, settings: Settings = ()) -> Script:
    values = {name: parse_value(text) for name, text in settings}
    written = tuple(
        _settled(p, values[p.name]) if isinstance(p, Settable) and p.name in values else p
        for p in as_parsed(source)
    )
    if not written:
        raise ScriptError("this script is empty", "Start with a line like: pile deck = standard")
    checks.check(block := written_out(written))
    return Script(source, path, settings, numbered(with_checks(with_named_cards(block))))


def value_within(script: Script, text: str, span: Span) -> s.Expression:
    """A value that comes from outside, which may use the script's own functions."""
    line = s.Let("", _placed_at(parse_value(text), span), span=span)
    value = cast("s.Let", written_out((*as_parsed(script.source), line))[-1]).value
    checks.check_calls(value)
    return value


def numbered(block: s.Block) -> s.Block:
    """With an id for each line, in the order written."""
    ids = count(1)

    def with_id(part: s.Node) -> s.Node:
        is_line = isinstance(part, s.Line)
        return s.remade(s.changed(part, id=next(ids)), with_id) if is_line else part

    return cast("s.Block", tuple(map(with_id, block)))


def _settled(old: Settable, value: s.Expression) -> s.Statement:
    kind = s.NewPile if isinstance(old, s.FindOrder) else s.Param
    return kind(old.name, _placed_at(value, old.span), span=old.span, id=old.id)


def _placed_at(value: s.Expression, span: Span) -> s.Expression:
    """`value`, so that an error in it points at the param that it was set for."""
    return s.changed(s.rewrite(value, lambda part: _placed_at(part, span)), span=span)


def logical_lines(source: str) -> Iterator[tuple[range, int]]:
    """The numbers of the lines that each statement takes up, from 1, and how deep it lies."""

    def under(lines: list[Line], depth: int) -> Iterator[tuple[range, int]]:
        for line in lines:
            first, last = (source.count("\n", 0, end) + 1 for end in line.span[:2])
            yield range(first, last + 1), depth
            yield from under(line.body, depth + 1)

    return under(outline(source), 0)
