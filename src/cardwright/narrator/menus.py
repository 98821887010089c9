"""Choices among words that only say which steps to take."""

from __future__ import annotations

from collections import Counter

from cardwright.core import syntax as s
from cardwright.language.script import Script
from cardwright.vocabulary.choices import CHOOSE


def menus(script: Script) -> set[str]:
    """The names of those whose words are their own, so that "“left” is chosen" leaves no doubt."""
    offered: dict[str, list[object]] = {}
    reads: Counter[str] = Counter()
    for part in script.parts:
        match part:
            case s.Move(form, (_, s.ListOf(items)), str(name)) if form == CHOOSE and items[1:]:
                offered[name] = [getattr(item, "value", None) for item in items]
            case s.Compare(s.Name(name), "is" | "is not", s.Literal(str(word))):
                reads[name] -= word in offered.get(name, ())
            case s.Name(name):
                reads[name] += 1
    times_set = Counter(map(s.bound_name, script.parts))
    uses = Counter(word for words in offered.values() for word in words)
    return {
        name
        for name, words in offered.items()
        if (times_set[name], reads[name]) == (1, 0)
        and all(isinstance(word, str) and uses[word] == 1 for word in words)
    }
