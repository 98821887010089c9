"""A trick as users hold it, and the values that they may set in it."""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.language.script import Script, Settable, as_parsed, read
from cardwright.language.slips import refuse_slips
from cardwright.support import limits
from cardwright.support.errors import CardwrightError, ScriptError, did_you_mean
from cardwright.support.wording import digits, joined, shortened
from cardwright.table.values import TEXT_CONSTANTS
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.card_functions import PHRASE


@dataclass(frozen=True)
class Trick:
    """A script that has been read and checked. Get one from `load` or `parse`."""

    path: str
    source: str = field(repr=False)
    title: str | None
    credit: str | None
    warnings: tuple[str, ...] = field(repr=False)
    _script: Script = field(repr=False)
    effect: str | None = field(default=None, repr=False)

    def set(self, /, **values: object) -> Trick:
        """This trick with other values for some of its params or `find` unknowns.

        A string is read as `--set` reads it: as an expression of the language, or as plain
        text where the default is text. Numbers, booleans, cards and lists stand for themselves.
        """
        script = self._script
        names = [p.name for p in as_parsed(self.source) if isinstance(p, Settable)]
        names = [name for name in names if name not in (gap.name for gap in script.gaps)]
        for name, value in values.items():
            if name not in names:
                hint = did_you_mean(name, names) or (f"It has {joined(names)}." if names else None)
                raise CardwrightError(f"this trick has no param called '{name}'", hint)
            olds = {p.name: p for p in script.statements if isinstance(p, Settable)}
            try:
                text = _setting(value, name in olds and _holds_text(olds.pop(name), olds))
                settings = {**dict(script.settings), name: text}
                script = read(self.source, self.path, tuple(settings.items()))
            except ScriptError as error:
                message = f"cannot set {name} to '{shortened(str(value))}': {error.message}"
                raise CardwrightError(message, error.hint) from None
        return replace(self, _script=script)


def script_of(trick: Trick) -> Script:
    return trick._script


def parse(text: str, path: str = "<script>") -> Trick:
    """The trick written in `text`. Error messages call it `path`."""
    if len(text) > limits.SCRIPT_CHARACTERS:
        raise CardwrightError(
            f"{path} is too long: the limit is {limits.SCRIPT_CHARACTERS:,} characters"
        )
    source = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    try:
        script = read(source, path)
        refuse_slips(as_parsed(source), script.statements)
    except ScriptError as error:
        raise error._within(source, path) from None
    said = {p.kind: p.text for p in reversed(script.statements) if isinstance(p, s.Remark)}
    title, credit, effect = said.get("trick"), said.get("credit"), said.get("effect")
    return Trick(path, source, title, credit, tuple(_warnings(script)), script, effect)


def _warnings(script: Script) -> Iterator[str]:
    for part in script.parts:
        match part:
            case s.Call(name, (s.Literal(str(text)),)) if name in FUNCTIONS:
                yield from (
                    f"line {script.line(part)}: {warning}"
                    for warning in FUNCTIONS[name].warnings(text)
                )


def _setting(value: object, is_text: bool) -> str:
    is_expression = isinstance(value, str) and (not is_text or value.startswith(('"', "“")))
    return unicodedata.normalize("NFC", str(value) if is_expression else _written(value))


def _written(value: object) -> str:
    match value:
        case bool():
            return str(value).lower()
        case float() if math.isfinite(value):
            return digits(Fraction(repr(value)))
        case int() | Fraction():
            return digits(value)
        case str():
            if mark := re.search('["{}]', value):
                hint = "Use curly quotes inside it." if mark[0] == '"' else "Leave it out."
                raise ScriptError(f"text cannot hold a {mark[0]}", hint)
            return f'"{value}"'
        case Card():
            return value.code
        case list() | tuple() | range():
            return f"[{', '.join(map(_written, value))}]"
    raise ScriptError(f"the language has no value like {value!r}")


def _holds_text(part: s.Node, others: dict[str, Settable]) -> bool:
    """Whether a param's default, or each option of a `find`, is text."""
    match part:
        case s.Param(_, value):
            return _holds_text(value, others)
        case s.Find(_, s.ListOf(items)):
            return all(_holds_text(item, dict(others)) for item in items)
        case s.Find(_, s.Call("patterns")):
            return True
        case s.Call(function):
            return function in ("rank", "suit", "color", "name", PHRASE)
        case s.Literal(value):
            return isinstance(value, str)
        case s.Name(text) if isinstance(others.get(text), s.Param):
            return _holds_text(others.pop(text), others)
        case s.Name(text):
            return text in TEXT_CONSTANTS
    return False
