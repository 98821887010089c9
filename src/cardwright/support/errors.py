"""The errors that bad input raises. Anything else that escapes is a bug in Cardwright."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, Self


class Span(NamedTuple):
    """Offsets into the text of a script. In a definition, `via` is where that is used."""

    start: int
    end: int
    via: Span | None = None

    def uses(self) -> list[Span]:
        """The places that led here, the nearest first."""
        return [self.via, *self.via.uses()] if self.via else []


class CardwrightError(Exception):
    """Bad input, with the cause in plain words and perhaps a likely fix."""

    line: int | None = None
    column: int | None = None
    _page_hint: str | None = None

    def __init__(self, message: str, hint: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.hint = hint

    def _on_the_page(self, hint: str) -> Self:
        """What the card table says instead of a hint that speaks of the command line."""
        self._page_hint = hint
        return self

    def __reduce__(self) -> tuple[object, ...]:
        """So that an error comes back from a worker process whole."""
        return type(self), (self.message,), vars(self)

    def __str__(self) -> str:
        return f"{self.message}\n{self.hint}" if self.hint else self.message


class ScriptError(CardwrightError):
    """A mistake in a script. It prints with file, line and caret once those are known."""

    def __init__(self, message: str, hint: str | None = None, span: Span | None = None) -> None:
        super().__init__(message, hint)
        self._span = span
        self._excerpt = self._source = ""
        self.path: str | None = None

    def _at(self, span: Span) -> ScriptError:
        """Point at `span`, unless something nearer the cause already has."""
        self._span = self._span or span
        return self

    def _within(self, source: str, path: str) -> ScriptError:
        self.path, self._source = path, source
        if self._span and self.line is None:
            start, end, _ = self._span
            line_start = source.rfind("\n", 0, start) + 1
            self.line = source.count("\n", 0, start) + 1
            self.column = start - line_start + 1
            text = source[line_start:].partition("\n")[0]
            self._excerpt = _excerpt(text, start - line_start, end - start)
            for use in self._span.uses():
                self.message += f", as used at line {source.count(chr(10), 0, use.start) + 1}"
        return self

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.path, self.line, self.column) if part)
        heading = f"{place}: {self.message}" if place else self.message
        return "\n".join(filter(None, [heading, self._excerpt, self.hint]))


class Unparsed(ScriptError):
    """A line that is not in the language at all."""


def _excerpt(line: str, offset: int, length: int, reach: int = 70) -> str:
    """The line with carets under the culprit, cut to a width that can be read."""
    before = line[max(0, offset - reach) : offset].replace("\t", " ").lstrip()
    after = line[offset : offset + reach].replace("\t", " ")
    carets = "^" * max(1, min(length, len(after)))
    return f"    {before}{after}\n    {' ' * len(before)}{carets}"


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a slip for, if any."""
    from difflib import get_close_matches

    by_lower = {name.lower(): name for name in known}
    matches = get_close_matches(word[:100].lower(), by_lower, n=1, cutoff=0.6)
    return by_lower[matches[0]] if matches else None


def did_you_mean(word: str, known: Iterable[str]) -> str | None:
    match = nearest(word, known)
    return f"Did you mean '{match}'?" if match else None


class TooLarge(ScriptError):
    """A run has gone past a limit on cards, piles, items or digits."""
