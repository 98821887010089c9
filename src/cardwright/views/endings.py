"""Endings in words, each with the script that has it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.inventing.endings import endings, instead, is_soon_proved
from cardwright.language.script import Script, read
from cardwright.narrator.english import capital, in_brackets
from cardwright.narrator.naming import Names
from cardwright.narrator.phrases import Phrases
from cardwright.reading.finishing import finished
from cardwright.reading.rows import Edits
from cardwright.support.wording import counted, ordinal


class Ending(NamedTuple):
    words: str
    source: str


def offered(script: Script) -> Iterator[Ending]:
    for test in endings(script):
        source, line = Edits(script.source, 0).appended(f"claim {test}")
        words, longer = _in_words(read(source, "", script.settings), line), finished(source)
        # One order stood for any, which will not do for an ending that looks at faces.
        if longer == source or is_soon_proved(read(longer, "", script.settings)):
            yield Ending(words, longer)


def true_instead(script: Script, line: int) -> Iterator[Ending]:
    for test in instead(script, line):
        start, end, _ = _claim(script, line).test.span
        source = script.source[:start] + test + script.source[end:]
        yield Ending(_in_words(read(source, "", script.settings), line), source)


def _claim(script: Script, line: int) -> s.Claim:
    return next(x for x in script.statements if type(x) is s.Claim and script.line(x) == line)


def _in_words(script: Script, line: int) -> str:
    phrases = Phrases(Names(script, by_letters=False), script)
    match test := _claim(script, line).test:
        case s.Compare(s.Call("position", (card, pile)), "is", s.Literal(int(n))):
            where = "on top" if n == 1 else f"{ordinal(n)} from the top"
            return capital(f"{phrases.noun(card)} is always {where} of {phrases.noun(pile)}.")
        case s.Compare(s.Call("position", (card, pile)), "is", place):
            where = f"at position {in_brackets(phrases.noun(place))} of {phrases.noun(pile)}"
            return capital(f"{phrases.noun(card)} is always {where}.")
        case s.Compare(s.Call("size", (pile,)), "is", s.Literal(int(n))):
            return capital(f"{phrases.noun(pile)} always holds {counted(n, 'card')}.")
    return f"Always, {phrases.clause(test)}."
