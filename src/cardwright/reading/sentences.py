"""A script as a list of sentences, one for each line, whose numbers and piles can be changed."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.explaining.sample_runs import Rehearsal
from cardwright.language.script import Script
from cardwright.narrator.instructions import Instructor
from cardwright.narrator.naming import Names
from cardwright.narrator.phrases import Phrases
from cardwright.support.errors import Span
from cardwright.support.wording import ordinal

_ROLES = {
    "beforehand": "Beforehand, out of sight:",
    "secret": "While the performer looks away:",
    "performer": "The performer:",
}
# Stand-ins, which are told like any other number or pile and can then be found in the sentence.
_FIRST_NUMBER, _MARKS = (
    90_004,
    re.compile(r"\b(90,?\d\d\d)(st|nd|rd|th)?\b( cards\b)?|\ue000(\d+)\ue001"),
)


class Slot(NamedTuple):
    """Words that stand for the script from `start` to `end`."""

    words: str
    kind: str  # "number", "pile" or "text"
    start: int
    end: int


class Sentence(NamedTuple):
    line: int
    parts: tuple[str | Slot, ...]


def sentences_of(script: Script) -> Iterator[Sentence]:
    """A line that has none, such as one of a definition, is left out."""
    marker = _Marker(script)
    marked = script.with_statements(map(marker.statement, script.statements))
    instructor = Instructor(marked, marker, Rehearsal(script), is_terse=False)
    told = {one.line.id: one.text for one in instructor.instructions()}
    seen: set[int] = set()
    for line in (x for x in script.parts if isinstance(x, s.Line) and not x.span.via):
        if (parts := marker.parts(line, told.get(line.id, ""))) and script.line(line) not in seen:
            seen.add(script.line(line))
            yield Sentence(script.line(line), parts)


class _Marker(Phrases):
    def __init__(self, script: Script) -> None:
        super().__init__(Names(script, by_letters=False), script)
        self._source = script.source
        self._numbers: list[s.Literal] = []
        self._piles: list[s.Name] = []

    def statement(self, line: s.N) -> s.N:
        """Only numbers that stand alone are marked, as a sentence may turn on the others."""

        def visit(part: s.Node, is_alone: bool) -> s.Node:
            if isinstance(part, s.Literal) and type(part.value) is int:
                is_written = self._source[part.span.start : part.span.end].isdecimal()
                if is_alone and is_written and not part.span.via and len(self._numbers) < 900:
                    self._numbers.append(part)
                    return s.changed(part, value=_FIRST_NUMBER + len(self._numbers) - 1)
            counts = isinstance(part, s.Compare) and getattr(part.left, "function", "") in (
                "size",
                "position",
            )
            holds = isinstance(part, s.Line | s.Range | s.Index) or counts
            return s.remade(part, lambda inner: visit(inner, holds))

        return s.remade(line, lambda part: visit(part, True))

    def noun(self, node: s.Expression) -> str:
        is_a_pile = isinstance(node, s.Name) and node.text in self.names.places
        if (
            isinstance(node, s.Name)
            and is_a_pile
            and not node.span.via
            and self.names.sort(node) == "pile"
        ):
            self._piles.append(node)
            return f"\ue000{len(self._piles) - 1}\ue001"
        return super().noun(node)

    def parts(self, line: s.Line, text: str) -> tuple[str | Slot, ...]:
        match line:
            case s.Remark("trick" | "credit" | "effect" as kind):
                return f"{kind.replace('trick', 'title').title()}: ", self._quoted(line.span)
            case s.Remark(kind) if kind in _ROLES:
                return (_ROLES[kind],)
            case s.Say() if not isinstance(line, s.Cue):
                return "Say: ", self._quoted(line.span)
            case s.NewPile("deck", s.Name("standard")):
                return ("Take a full deck.",)
            case s.NewPile(
                "deck",
                s.Index(s.Name("standard"), s.Range(s.Literal(1), s.Literal(int(n)) as last, None)),
            ):
                return "Take ", Slot(str(n), "number", *last.span[:2]), " cards."
            case s.EmptyPile(_, None):
                return ("Make room for new piles.",)
            case s.MustKnow() | s.Learn() | s.Bind():
                return ()
        parts: list[str | Slot] = []
        end = 0
        for mark in _MARKS.finditer(text):
            parts += [text[end : mark.start()], *self._slot(mark)]
            end = mark.end()
        return tuple(filter(None, [*parts, text[end:]]))

    def _quoted(self, span: Span) -> Slot:
        start = span.start + len(re.split('["“„]', self._source[span.start : span.end])[0]) + 1
        return Slot(self._source[start : span.end - 1], "text", start, span.end - 1)

    def _slot(self, mark: re.Match[str]) -> list[str | Slot]:
        if mark[4]:
            pile = self._piles[int(mark[4])]
            return [Slot(self.names.of(pile.text), "pile", *pile.span[:2])]
        if not 0 <= (index := int(mark[1].replace(",", "")) - _FIRST_NUMBER) < len(self._numbers):
            return [mark[0]]
        number = self._numbers[index]
        value = int(str(number.value))
        cards = " card" if value == 1 else " cards"
        words = ordinal(value) if mark[2] else str(value)
        return [Slot(words, "number", *number.span[:2]), cards * bool(mark[3])]
