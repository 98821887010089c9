"""The settings that `--every` asks about."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from itertools import count
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.engine.expressions import Expressions
from cardwright.language.checks import check
from cardwright.language.definitions import written_out
from cardwright.language.parser import parse_value
from cardwright.language.script import Script
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError, ScriptError, did_you_mean
from cardwright.support.wording import joined, shortened
from cardwright.table.coercions import as_whole
from cardwright.table.stage import Stage
from cardwright.table.table import NO_TABLE
from cardwright.table.values import Impossible, Value

Setting = tuple[int, ...]

_FORMS = "Write it as n=1.. or k=1..n. A range may use the names before it."


class _Range(NamedTuple):
    first: s.Expression
    last: s.Expression | None


class Ranges:
    def __init__(self, script: Script, every: Mapping[str, str | range]) -> None:
        params = [p.name for p in script.statements if isinstance(p, s.Param)]
        if not every:
            raise CardwrightError("there is no param to try every value of", _FORMS)
        self.names, self.texts = tuple(every), {n: _text(given) for n, given in every.items()}
        self._ranges: list[_Range] = []
        for place, (name, text) in enumerate(self.texts.items()):
            if name not in params:
                hint = did_you_mean(name, params) or (
                    f"It has {joined(params)}." if params else None
                )
                raise CardwrightError(f"this trick has no param called '{name}'", hint)
            try:
                self._ranges.append(_read(text, self.names[:place]))
            except ScriptError as error:
                message = f"'{shortened(text)}' is no range for {name}: {error.message}"
                raise CardwrightError(message, _FORMS) from None
        self.is_finite = all(last for _, last in self._ranges)
        # With a later range open, the first name would never get past its first value.
        self.are_in_order = all(last for _, last in self._ranges[1:])

    @property
    def within(self) -> s.Expression:
        at, tests = self._ranges[0].first.span, []
        for name, ends in zip(self.names, self._ranges, strict=True):
            for sign, end in zip((">=", "<="), ends, strict=True):
                tests += [s.Compare(s.Name(name, span=at), sign, end, span=at)] if end else []
        return s.Logic("and", tuple(tests), span=at)

    def __iter__(self) -> Iterator[Setting]:
        """In order of how far along the open ranges they lie, all told."""
        for distance in [0] if self.is_finite else count():
            yield from self._going_on((), distance)

    def __contains__(self, setting: Setting) -> bool:
        return all(
            self._value(first, setting[:n]) <= value
            and (not last or value <= self._value(last, setting[:n]))
            for n, (value, (first, last)) in enumerate(zip(setting, self._ranges, strict=True))
        )

    def _going_on(self, chosen: Setting, distance: int) -> Iterator[Setting]:
        budget.check(5)
        if len(chosen) == len(self.names):
            yield chosen
            return
        first, last = (end and self._value(end, chosen) for end in self._ranges[len(chosen)])
        assert isinstance(first, int)
        if isinstance(last, int):
            for number in range(first, last + 1):
                yield from self._going_on((*chosen, number), distance)
            return
        is_last_open = all(end for _, end in self._ranges[len(chosen) + 1 :])
        for step in range(distance if is_last_open else 0, distance + 1):
            yield from self._going_on((*chosen, first + step), distance - step)

    def _value(self, end: s.Expression, chosen: Setting) -> int:
        scope: dict[str, list[Value]] = {n: [v] for n, v in zip(self.names, chosen, strict=False)}
        try:
            return as_whole(NO_TABLE, Expressions(Stage(())).reader(end, scope)(NO_TABLE))
        except (ScriptError, Impossible) as trouble:
            name, why = self.names[len(chosen)], getattr(trouble, "message", trouble)
            raise CardwrightError(f"the range for {name} cannot be worked out: {why}") from None


def _text(given: object) -> str:
    is_plain = isinstance(given, range) and given.step == 1
    return (
        f"{given.start}..{given.stop - 1}"
        if isinstance(given, range) and is_plain
        else str(given).strip()
    )


def _read(text: str, earlier: tuple[str, ...]) -> _Range:
    node = parse_value(text.removesuffix(".."))
    if text.endswith("..") == isinstance(node, s.Range) or getattr(node, "step", None):
        raise ScriptError("it needs a start, two dots and perhaps an end")
    known = (s.Let(name, s.Literal(0, span=node.span), span=node.span) for name in earlier)
    check(written_out((*known, s.Let("the range", node, span=node.span))))
    return _Range(node.first, node.last) if isinstance(node, s.Range) else _Range(node, None)
