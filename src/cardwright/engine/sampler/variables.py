"""A script's variables as Python's, each with the sort of all the values that it is ever given."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from cardwright.core import syntax as s
from cardwright.engine.sampler.sorts import ANY, Sort, either, sort_of
from cardwright.engine.sampler.source import Code, Source
from cardwright.table.table import Table


class Variables:
    """`sorts` only widens. Source is right only if it was written without any widening."""

    def __init__(self, source: Source, start: Table, sorts: dict[str, Sort]) -> None:
        self._source, self._start, self._sorts = source, start, sorts
        self._slots = start.stage.variables
        self._set = {name for name, slot in self._slots.items() if start.values[slot] is not None}
        self._read: set[str] = set()
        self.changed: set[str] = set()
        self.have_widened = False

    def python_name(self, name: str) -> str:
        return f"v{self._slots[name]:d}"

    def place(self, name: str) -> str:
        """Where the engine looks for it."""
        return f"values[{self._slots[name]:d}]"

    def read(self, name: str) -> Code:
        self._read.add(name)
        text, sort = self.python_name(name), self._sort(name) or ANY
        if name in self._set:
            return Code(text, sort)
        return Code(f"({text} if {text} is not None else unsure())", sort.varying)

    def give(self, name: str, text: str, sort: Sort | None) -> None:
        """With no `sort`, it loses its value."""
        self.changed.add(name)
        self._source.add(f"{self.python_name(name)} = {text}")
        if sort is None:
            self._set.discard(name)
            return
        self._set.add(name)
        old = self._sort(name)
        self._sorts[name] = either(old, sort) if old else sort
        self.have_widened |= name in self._read and self._sorts[name] != old

    @contextmanager
    def perhaps(self, block: s.Block) -> Iterator[None]:
        """For a block that may be played any number of times, or left part of the way through."""
        self._set -= {n for p in s.walk(*block) if isinstance(p, s.Release) for n in p.names}
        before = set(self._set)
        yield
        self._set &= before

    def _sort(self, name: str) -> Sort | None:
        if name not in self._sorts and (first := self._start.values[self._slots[name]]) is not None:
            self._sorts[name] = sort_of(first)
        return self._sorts.get(name)
