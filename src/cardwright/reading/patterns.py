r"""The notation of the grammar.

| Written | Matches |
|---|---|
| `word`, `one\|other` | that word; `verb*` also takes an s |
| `( a b \| c )`, `[ a b \| c ]` | one of them; one of them or nothing |
| `< a ; b >` | any of them, each at most once, in any order |
| `{kind}`, `{slot:kind}` | a phrase of that kind, whose meaning goes in the slot |
| `LP`, `RP` | a bracket |
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple, TypeAlias


class Words(NamedTuple):
    any_of: frozenset[str]


class Slot(NamedTuple):
    name: str
    kind: str


class Either(NamedTuple):
    options: tuple[Pattern, ...]


class AnyOrder(NamedTuple):
    parts: tuple[Pattern, ...]


Pattern: TypeAlias = "tuple[Words | Slot | Either | AnyOrder, ...]"

_PIECE = re.compile(r"\{[\w:]+\}|[^\s()\[\]<>{}|]+(?:\|[^\s()\[\]<>{}|]+)*|\S")
_CLOSERS = {"(": ")", "[": "]", "<": ">"}
_MARKS = {"LP": "(", "RP": ")"}


def compiled(text: str) -> Pattern:
    return (Either(_options(iter(_PIECE.findall(text)), "")),)


def needs(pattern: Pattern) -> list[frozenset[str]]:
    """Sets of words, of each of which a match must have one. "The" may be understood."""
    found = []
    for part in pattern:
        if isinstance(part, Words) and "the" not in part.any_of:
            found.append(part.any_of)
        elif isinstance(part, Either):
            each = [needs(option) for option in part.options]
            found += (frozenset[str]().union(*sets) for sets in zip(*each, strict=False))
    return found


def _options(pieces: Iterator[str], closer: str) -> tuple[Pattern, ...]:
    options: list[Pattern] = [()]
    for piece in pieces:
        if piece == closer:
            break
        if piece == (";" if closer == ">" else "|"):
            options.append(())
        elif piece in _CLOSERS:
            inner = _options(pieces, _CLOSERS[piece])
            options[-1] += (
                AnyOrder(inner) if piece == "<" else Either(inner + ((),) * (piece == "[")),
            )
        elif piece.startswith("{"):
            name, _, kind = piece[1:-1].partition(":")
            options[-1] += (Slot(name, kind or name),)
        else:
            options[-1] += (Words(frozenset(x for word in piece.split("|") for x in _forms(word))),)
    return tuple(options)


def _forms(word: str) -> list[str]:
    if word.endswith("*") and word[1:]:
        return [word[:-1], f"{word[:-1]}s", f"{word[:-1]}es"]
    return [_MARKS.get(word, word)]
