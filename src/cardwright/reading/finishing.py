"""What a script needs that no one step could have known of."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import count

from cardwright.cards.card import Card
from cardwright.core import syntax as s
from cardwright.language.script import read
from cardwright.language.trick import parse
from cardwright.prover import can_fail
from cardwright.reading.scene import OPENING, Scene
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.support.limits import LimitReached
from cardwright.vocabulary import FUNCTIONS
from cardwright.vocabulary.functions import Reads

_EFFORT, _ANY_CUT = 500_000, re.compile(r"(?m)^( *)cut (\w+) anywhere$")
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
    return _with_true_cuts(source)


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


def _looks_at_a_face(part: s.Node) -> bool:
    if isinstance(part, s.Call) and (function := FUNCTIONS.get(part.function)):
        is_of_a_card = function.reads == (Reads.FACES,) and "(CARD" in function.form
        return is_of_a_card or function.reads in ((Reads.SORTED,), (Reads.HAND,))
    return isinstance(part, s.Literal) and isinstance(part.value, Card)
