"""What a script needs that no one step could have known of."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count
from random import Random

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.language.script import read
from cardwright.language.trick import parse
from cardwright.prover import can_fail
from cardwright.prover.single_run import random_run
from cardwright.reading.scene import OPENING, UNORDERED, Scene
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.support.limits import LimitReached
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.functions import Reads

_EFFORT, _ANY_CUT = 500_000, re.compile(r"(?m)^( *)cut (\w+) anywhere$")
_SAMPLES = 200
_SHUFFLED = "pile deck = standard\nbeforehand:\n    shuffle deck"
_SOME = r"(?m)^pile deck = standard\[1\.\.(\d+)\]  # any cards$"
_ANY = r"""pile spare = standard
beforehand:
    shuffle spare
    deal \1 from spare to deck
# holding: deck"""
_TURNED_AND_MIXED = re.compile(
    r"(?m)^repeat (\d+):\n +choose spot .*\n +turn over (\w+)\[spot\]$(?=\n(#.*\n)*shuffle \2$)"
)
_AS_A_BLOCK = r"pick \1 from \2 to fingers\nturn over fingers\nput fingers on \2"
_MADE_UP = re.compile(rf"(?m)^(pile deck = (.*)){UNORDERED}$(?![\s\S]* is \2$)")
_FETCHED = re.compile(rf"(?m)^( *)for c in (.*):{UNORDERED}$")
_FROM_A_MIX = r"""\1for c in \2:
\1    put c on loose
\1shuffle loose
\1for c in loose:"""
_LAID = re.compile(rf"(?m)^( *)put (\w+)[CHSD] .*{UNORDERED}\n(?:\1put \2[CHSD] .*\n){{1,3}}")


def finished(source: str) -> str:
    turned = _TURNED_AND_MIXED.search(source)
    if turned and not re.search(r"(?m)^[^#\n]*(turn over|face up)", source[: turned.start()]):
        # Where they lie is lost in the shuffle, and this has far fewer cases.
        source = _TURNED_AND_MIXED.sub(_AS_A_BLOCK, source, count=1)
    script = Scene(source).script
    if any(map(_looks_at_a_face, script.parts)):
        # Until then, one order of the cards stands for all.
        source = re.sub(rf"(?m)^{OPENING}$(?!\n(#.*\n)*shuffle deck\b)", _SHUFFLED, source)
        source = re.sub(_SOME, _ANY, source)
    try:
        parse(source)
    except ScriptError as error:  # a pile that is never read may be taken for a misspelling
        if wanted := re.search(r"first write `(piles \w+)`", error.hint or ""):
            return finished(re.sub(r"(?m)^(pile .*)$", rf"\1\n{wanted[1]}", source, count=1))
        return source
    return _in_any_order(_with_true_cuts(source))


def works_with_any(source: str, choices: Iterable[Sequence[str]]) -> bool:
    """Whether it is proved with any one line of each choice, in place of that choice's first."""
    sources = [source]
    for first, *others in choices:
        sources += [x.replace(first, other) for x in sources for other in others]
    with suppress(LimitReached, ScriptError), budget.allowing(_EFFORT * 4):
        return "\nclaim " in source and not any(can_fail(read(x, "")) for x in sources)
    return False


def _with_true_cuts(source: str) -> str:
    """`cut … anywhere` may move no cards, which nobody would call a cut. It stays if harmless."""
    name = next(x for x in (f"cut{n}" for n in count(1)) if x not in source)
    true = _ANY_CUT.sub(rf"\1choose {name} from 1..size(\2) - 1\n\1cut \2 at {name}", source)
    if true == source or "claim" not in source:
        return source
    with suppress(LimitReached, ScriptError), budget.allowing(_EFFORT):
        if can_fail(read(source, "")) and not can_fail(read(true, "")):
            return true
    return source


def _in_any_order(source: str) -> str:
    """A proof should not rest on an order that was never said. It stays if harmless."""
    mixed = _MADE_UP.sub(r"\1\nbeforehand:\n    shuffle deck", source)
    mixed = _LAID.sub(_laid_from_a_mix, _FETCHED.sub(_FROM_A_MIX, mixed))
    if mixed == source or "\nclaim " not in source:
        return source
    return mixed if _is_seen_to_fail(mixed) and not _is_seen_to_fail(source) else source


def _is_seen_to_fail(source: str) -> bool:
    """By counting, or by a sample if there are too many cases."""
    with suppress(LimitReached, ScriptError), budget.allowing(_EFFORT):
        return can_fail(read(source, ""))
    with suppress(LimitReached, ScriptError), budget.allowing(_EFFORT):
        script = read(source, "")
        return any(random_run(script, Random(seed)).failure for seed in range(_SAMPLES))
    return False


def _laid_from_a_mix(found: re.Match[str]) -> str:
    puts = re.findall(r"put (\w+) (.*)", found[0].replace(UNORDERED, ""))
    lines = [f"put {card} on loose" for card, _ in puts]
    lines += ["shuffle loose", *(f"put top(loose) {spot}" for _, spot in puts)]
    return "".join(f"{found[1]}{line}\n" for line in lines)


def _looks_at_a_face(part: s.Node) -> bool:
    if isinstance(part, s.Call) and (function := FUNCTIONS.get(part.function)):
        is_of_a_card = function.reads == (Reads.FACES,) and "(CARD" in function.form
        return is_of_a_card or function.reads in ((Reads.SORTED,), (Reads.HAND,))
    return isinstance(part, s.Literal) and isinstance(part.value, Card)
