"""Doing earlier steps again."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from textwrap import dedent, indent
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.reading.scene import Scene
from cardwright.support.errors import ScriptError
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.traffic import Names

# What the grammar gives: which steps, other words or piles to do them with, and the loop's heading.
REPEAT = re.compile(r"@(?P<steps>[^|]*)\|(?P<others>[^|]*)\|(?P<heading>.*)")

_FURTHEST_BACK = 6
_CHOICE = re.compile(r"(?m)^choose \w+ from .*\.\..*\n")  # of a number
_HOLDING, _HANDLED = r"# holding: (\w+)", r"\b(?:from|cut|in) ([a-z]\w+)"
# Such a card is kept in mind when the cards are dealt again.
_THOUGHT_OF_AS_DEALT = re.compile(r"(?m)^(deal .*)\nchoose \w+ from \w+ \+ .*")


class Done(NamedTuple):
    """A step that has been read, or as much of it as has."""

    number: str
    text: str
    before: Scene
    lines: str


def repeated(order: re.Match[str], history: Sequence[Done], scene: Scene) -> Iterator[str]:
    for steps in _stretches(order["steps"].split(), history, scene):
        steps = _as_far_as_named(steps, order)
        lines = dedent("\n".join(step.lines for step in steps if step.lines))
        if not order["others"] and _moves_on(steps, lines):
            continue
        lines = _THOUGHT_OF_AS_DEALT.sub(r"\1", lines)
        if order["steps"] == "only spell":
            lines = "\n".join(re.findall(r"(?m)^spell .*", lines)[:1])
        lines = "\n".join(filter(None, [_back_in_hand(steps, scene), lines]))
        if order["others"].startswith("="):
            if order["others"] == "=new" and not _CHOICE.search(lines):
                continue
            lines = _CHOICE.sub("", lines) if order["others"] == "=same" else lines
        elif order["others"]:
            found = (_with_other(lines, other) for other in order["others"].split(", "))
            if not all(laps := list(found)):
                continue
            lines = "\n".join(laps)
        is_once = order["heading"] == "repeat 1:"
        last = re.fullmatch(r"until size\((\w+)\) is ([1-9]\d*):", order["heading"])
        left = last and (f"card: top({last[1]})" if last[2] == "1" else f"pile: {last[1]}")
        ending = f"\n# that {left}" if left else ""
        yield lines if is_once else _looped(order["heading"], lines, scene) + ending


def _as_far_as_named(steps: Sequence[Done], order: re.Match[str]) -> Sequence[Done]:
    """To "deal and ask again", just once, is not also to do what came after the asking."""
    verbs = order["steps"].split()[2:] if order["steps"].startswith("since") else []
    if not verbs or order["heading"] != "repeat 1:":
        return steps
    named = [n for n, x in enumerate(steps, 1) if re.search(rf"(?m)^\s*{verbs[-1]}\b", x.lines)]
    return steps[: named[0]] if named else steps


def _looped(heading: str, lines: str, scene: Scene) -> str:
    """If the cards run out in the middle of a lap, a person stops there."""
    loop = f"{heading}\n{indent(lines, '    ')}"
    test = re.fullmatch(r"until (size\(\w+\) is \d+):", heading)
    with suppress(ScriptError):
        if test and not scene.then(loop).runs:
            lines = re.sub(r"\n(?=\w)(?!else)", f"\nif {test[1]}:\n    break\n", lines)
            return f"{heading}\n{indent(lines, '    ')}"
    return loop


def _moves_on(steps: Sequence[Done], lines: str) -> bool:
    """Whether each lap would need a new pile, or the card after the last, and not the same one."""
    filled = {*re.findall(r"(?m)^(?:deal|cut) .* to (\w+)$", lines)}
    is_kept = filled - {*re.findall(r"\b(?:put|from|gather) (\w+)", lines)}
    is_new = any(
        re.search(r"(?i)\b(new|another|separate) (pile|heap|packet)", x.text) for x in steps
    )
    return bool((is_new and is_kept) or re.search(r"(?m)^turn over .*\) \+ 1\]$", lines))


def _with_other(lines: str, other: str) -> str:
    """The same for another pile than the one first handled, or for another word or number."""
    if counted := re.match(r'repeat letters\(("\w+")\):', lines):
        return lines.replace(counted[1], other, 1)
    if other.isdecimal():
        is_one_count = re.fullmatch(r"\D+ \d+\b\D*", re.sub(r"[a-z]\d+", "", lines))
        return re.sub(r"\b\d+\b", other, lines) if is_one_count else ""
    if other.isidentifier() and not re.search(r"(?m)^\s*spell ", lines):
        first = re.search(rf"{_HOLDING}|{_HANDLED}", lines)
        return _exchanged(lines, first[1] or first[2], other) if first else ""
    if re.fullmatch(r"(spell .*\n)+spell .*", lines):  # of several words in a row, one will do
        lines = lines.splitlines()[-1]
    spelt = {*re.findall(r"(?m)^\s*spell (.+?) (?:in|from|face) ", lines)}
    return lines.replace(f"spell {spelt.pop()} ", f"spell {other} ") if len(spelt) == 1 else ""


def _exchanged(lines: str, one: str, other: str) -> str:
    swapped = {one: other, other: one}
    return re.sub(r"\w+", lambda word: swapped.get(word[0], word[0]), lines)


def _stretches(which: list[str], history: Sequence[Done], scene: Scene) -> Iterator[Sequence[Done]]:
    earlier, numbers = history[:-1], [step.number for step in history[:-1]]
    match which:
        case ["steps", first, last] if first in numbers and last in numbers:
            end = max(n for n, x in enumerate(numbers, 1) if f"{x}.".startswith(f"{last}."))
            yield from filter(None, [earlier[numbers.index(first) : end]])
        case ["from", first] if first in numbers:
            yield earlier[numbers.index(first) :]
        case ["last", many] if 0 < int(many) <= len(earlier):
            yield earlier[-int(many) :]
        case ["since" | "all" | "only", verb, *_]:
            starts = [n for n, x in enumerate(history) if re.search(rf"(?im)^\s*{verb}\b", x.lines)]
            yield from (history[n:] for n in starts[-1:] if _is_a_lap(history[n:], scene))
        case ["piles"]:
            starts = [n for n, step in enumerate(history) if re.search(_HOLDING, step.lines)]
            starts = starts or _run_on_one_pile(history[:-1])
            yield from (history[n:] for n in starts[-1:])
        case ["pair"]:
            yield from (x for x in _last_laps(history, scene) if _moves(x, scene)[1:])
        case ["that"]:
            yield from _last_laps(history, scene)


def _run_on_one_pile(history: Sequence[Done]) -> list[int]:
    """Where the last steps begin that all handle the same pile."""
    handled = [re.findall(_HANDLED, step.lines)[:1] for step in history]
    run = [*takewhile(lambda n: handled[n] == handled[-1] != [], reversed(range(len(history))))]
    return run[-1:]


def _last_laps(history: Sequence[Done], scene: Scene) -> Iterator[Sequence[Done]]:
    """One fixed move may be all that is meant, or only the end of it."""
    for start in reversed(range(max(0, len(history) - _FURTHEST_BACK), len(history))):
        steps = history[start:]
        moves = _moves(steps, scene)
        if moves and moves != _moves(steps[1:], scene) and _is_a_lap(steps, scene):
            yield steps
            if moves[1:] or MOVES[moves[0].form].freedom or start == len(history) - 1:
                return


def _moves(steps: Sequence[Done], scene: Scene) -> list[s.Move]:
    if not steps:
        return []
    start = len(steps[0].before.source)
    end = start + sum(len(step.lines) + 1 for step in steps if step.lines)
    moves = (x for x in scene.script.parts if isinstance(x, s.Move) and start <= x.span.start < end)
    return [move for move in moves if not isinstance(MOVES[move.form].traffic, Names)]


def _back_in_hand(steps: Sequence[Done], scene: Scene) -> str:
    """Cards that have all ended on the table are picked up, to be handled as before."""
    home = steps[0].before.focus.home
    is_emptied = steps[0].before.has_cards(home) and not scene.has_cards(home)
    is_needed = any(re.search(rf"\b{re.escape(home)}\b", step.lines) for step in steps)
    is_whole = steps[0].before.values(f"size({home})") == scene.values(f"size({scene.focus.pile})")
    return f"put {scene.focus.pile} on {home}" if is_emptied and is_needed and is_whole else ""


def _is_a_lap(steps: Sequence[Done], scene: Scene) -> bool:
    """Whether each pile that they draw on has cards now just if it had them then."""
    now, then = scene.then(_back_in_hand(steps, scene)), steps[0].before
    drawn_on = (
        scene.script.text(part)
        for move in _moves(steps, scene)
        for name, parts in MOVES[move.form].operands(move).items()
        if not MOVES[move.form].kinds[name].is_destination
        for part in parts
    )
    piles = [name for name in drawn_on if scene.sorts.get(name) == "pile" and name != "heap"]
    return all(now.has_cards(pile) == then.has_cards(pile) for pile in piles)
