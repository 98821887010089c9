"""An argument in words, and the shape that all tellers give it."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from cardwright.explaining.example import Example
from cardwright.explaining.findings import Principle
from cardwright.lesson.pictures import Picture
from cardwright.lesson.voice import Voice
from cardwright.narrator.english import capital
from cardwright.support.wording import joined

_RUN_ON = ("so ", "but ", "and ")


class Telling(NamedTuple):
    """Its `idea` and its `argument` are clauses, with no capitals or full stops."""

    idea: Sequence[str] = ()
    argument: Sequence[str] = ()
    pictures: Sequence[Picture] = ()
    principles: Sequence[Principle] = ()


def sentence(clause: str) -> str:
    return capital(clause.removesuffix(".")) + "."


def in_sentences(clauses: Sequence[str]) -> list[str]:
    starts = [at for at, x in enumerate(clauses) if not (at and x.startswith("and "))]
    return [sentence(_run_on(clauses[a:b])) for a, b in pairwise([*starts, len(clauses)])]


def in_three_sentences(clauses: Sequence[str]) -> str:
    """Of about one length, and each with as few consequences in it as can be."""
    breaks = [at for at, x in enumerate(clauses) if at and not x.startswith("and ")]
    cuts = combinations(breaks, min(2, len(breaks)))
    ways = ([_run_on(clauses[a:b]) for a, b in pairwise([0, *at, len(clauses)])] for at in cuts)
    best = min(ways, key=lambda way: sum(len(x) ** 2 * (1 + x.count(", so ")) for x in way))
    return " ".join(map(sentence, best))


def _run_on(clauses: Sequence[str]) -> str:
    first, *rest = clauses
    return first + "".join(f"{',' if x.startswith(_RUN_ON) else ';'} {x}" for x in rest)


def cited(clauses: Iterable[str], voice: Voice) -> list[str]:
    """With the numbers of the steps."""
    voice.cites = True
    try:
        return voice.said(clauses)
    finally:
        voice.cites = False


def worked_example(
    clauses: Iterator[str], example: Example, voice: Voice, is_varied: bool = False
) -> list[str]:
    """The same clauses with one run's numbers, if they have letters or a number `is_varied`."""
    example.used.clear()
    try:
        with voice.by_example(example):
            told = cited(clauses, voice)
    except KeyError:
        return []
    if given := supposing(example, voice):
        return [f"for instance, suppose {given}", *told]
    return [f"for instance, {told[0]}", *told[1:]] if is_varied else []


def supposing(example: Example, voice: Voice) -> str:
    """The numbers that have been taken from it."""
    values: dict[str, list[str]] = {}
    for letter, value in example.used.items():
        values.setdefault(voice.letter(letter), []).append(str(value))
    parts = [f"{name} is {', then '.join(some)}" for name, some in values.items()]
    return joined(parts) if parts else ""
