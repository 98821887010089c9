"""A parser that finds every meaning of a phrase. Equal meanings are kept once."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import accumulate
from typing import NamedTuple, TypeAlias

from cardwright.reading.patterns import AnyOrder, Either, Pattern, Slot, Words
from cardwright.reading.tokens import DETERMINERS, Token
from cardwright.support.budget import budget

Slots: TypeAlias = Mapping[str, str]
LookUp: TypeAlias = Callable[..., Iterable[str]]

SOURCE = "§"  # in a meaning, the pile that the move will draw on
_GAP = re.compile(r"\{(\w+)(?:\(([^()]*)\))?\}")


class Rule(NamedTuple):
    """Its `meaning` is script text, with a gap for each slot.

    A gap that no slot fills is looked up, and may have several values or none. `{f(a, b)}` is
    looked up with those values. A part in «marks» is dropped unless its slots are filled.
    """

    pattern: Pattern
    meaning: str
    needs: Sequence[frozenset[str]]  # which spare the trouble of trying most rules


class Chart:
    def __init__(
        self,
        grammar: Mapping[str, Sequence[Rule]],
        tokens: Sequence[Token],
        look_up: LookUp,
        filler: str,
        understood: tuple[int, frozenset[str]] = (0, frozenset()),
        is_terse: bool = False,
    ) -> None:
        """Phrases of the kind `filler` may stand anywhere, and mean nothing.

        A verb may be `understood` at some place, as in "put one here and two there". If it
        `is_terse`, so may "the", as in notes: "spectator cuts deck".
        """
        (self._gap, self._verb), self._is_terse = understood, is_terse
        self._grammar, self._tokens, self._look_up = grammar, tokens, look_up
        self._found: dict[tuple[str, int], list[tuple[int, str]]] = {}
        words = (token.words for token in reversed(tokens))
        self._ahead = [*accumulate(words, frozenset.union, initial=self._verb)][::-1]
        self._past = [[at] for at in range(len(tokens) + 1)]
        fillers = [[end for end, _ in self.phrases(filler, at)] for at in range(len(tokens))]
        for at in reversed(range(len(tokens))):
            self._past[at] = sorted({at, *(x for end in fillers[at] for x in self._past[end])})
        self._found.clear()

    def past_filler(self, at: int) -> list[int]:
        return self._past[at]

    def phrases(self, kind: str, at: int) -> list[tuple[int, str]]:
        """Where each phrase of this kind that starts here ends, and what it means."""
        if (key := (kind, at)) not in self._found:
            budget.check(20)
            self._found[key] = []  # no rule is left-recursive
            found = [
                (start + 1, self._tokens[start].values[kind])
                for start in self._past[at]
                if start < len(self._tokens) and kind in self._tokens[start].values
            ]
            lacks = self._ahead[at].isdisjoint
            for rule in (x for x in self._grammar.get(kind, ()) if not any(map(lacks, x.needs))):
                for end, slots in self._match(rule.pattern, at, {}):
                    found += [(end, meaning) for meaning in self._meanings(rule.meaning, slots)]
            self._found[key] = [*dict.fromkeys(found)]
        return self._found[key]

    def _match(self, pattern: Pattern, at: int, slots: Slots) -> Iterator[tuple[int, Slots]]:
        if not pattern:
            yield at, slots
            return
        part, rest = pattern[0], pattern[1:]
        if isinstance(part, Words):
            if at == self._gap and self._verb & part.any_of:
                yield from self._match(rest, at, slots)
            if self._is_terse and "the" in part.any_of and self._may_lack_an_article(at):
                yield from self._match(rest, at, slots)
            for start in self._past[at]:
                if start < len(self._tokens) and self._tokens[start].words & part.any_of:
                    yield from self._match(rest, start + 1, slots)
        elif isinstance(part, Slot):
            for end, meaning in self.phrases(part.kind, at):
                if slots.get(part.name, meaning) == meaning:
                    yield from self._match(rest, end, {**slots, part.name: meaning})
        elif isinstance(part, Either):
            for option in part.options:
                yield from self._match(option + rest, at, slots)
        else:
            yield from self._match(rest, at, slots)
            for n, one in enumerate(part.parts):
                others = AnyOrder(part.parts[:n] + part.parts[n + 1 :])
                for end, more in self._match(one, at, slots):
                    if end > at:
                        yield from self._match((others, *rest), end, more)

    def _may_lack_an_article(self, at: int) -> bool:
        """ "Two piles" are not "the two piles"."""
        return any(
            "integer" not in token.values and token.words.isdisjoint(DETERMINERS)
            for token in self._tokens[at : at + 1]
        )

    def _meanings(self, text: str, slots: Slots) -> Iterator[str]:
        text = re.sub(r"«(.*?)»", lambda part: part[1] * _is_filled(part[1], slots), text)
        for gap in _GAP.finditer(text):
            given = [x.strip() for x in gap[2].split(",")] if gap[2] else []
            if missing := [x for x in given if x.isidentifier() and x not in slots]:
                wanted, values = missing[0], self._look_up(missing[0])
            elif (wanted := gap[0][1:-1]) not in slots:
                values = self._look_up(gap[1], *(slots.get(x, x.strip("'")) for x in given))
            else:
                continue
            for value in values:
                yield from self._meanings(text, {**slots, wanted: value})
            return
        filled = _GAP.sub(lambda gap: slots[gap[0][1:-1]], text)
        yield filled.replace(SOURCE, slots.get("source", SOURCE))


def _is_filled(text: str, slots: Slots) -> bool:
    return all((gap[2] or gap[1]) in slots for gap in _GAP.finditer(text))
