"""Patter as it is written down for a performer, with a gap for each value that may differ."""

from __future__ import annotations

import re

from cardwright.core import syntax as s
from cardwright.narrator.phrases import Phrases
from cardwright.support.wording import joined

_LONGEST_GAP = 60


def patter(line: s.Say, phrases: Phrases) -> str:
    text = ""
    for part in line.parts:
        words = _spoken(part, phrases)
        is_gap = words.startswith("[") and not isinstance(part, s.Literal)
        text = (re.sub(r"\b[Tt]he $", "", text) if is_gap else text) + words  # [your card]
    return f"Say: “{text}”"


def _spoken(part: s.Expression, phrases: Phrases) -> str:
    """A value that differs from run to run leaves a gap, which says what fills it."""
    match part:
        case s.Literal(int() | str() as value):
            return str(value)
        case s.ListOf(items) if items and all(isinstance(x, s.Literal) for x in items):
            return joined([_spoken(item, phrases) for item in items])
    words = phrases.noun(part)
    words = f"the cards of {words}" if phrases.names.sort(part) == "pile" else words
    return f"[{words}]" if len(words) <= _LONGEST_GAP else "…"
