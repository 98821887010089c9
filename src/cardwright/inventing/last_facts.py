"""What an outline finds at the end of a script, as tests. They are from a sample, and unproved."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

from cardwright.core import syntax as s
from cardwright.language.script import Script
from cardwright.outline.columns import Columns, Subject
from cardwright.outline.fitting import linear
from cardwright.outline.letters import Lettering
from cardwright.outline.outline import outline_of
from cardwright.outline.quantities import Size, Variable, piles_of, written
from cardwright.outline.stories import Stories
from cardwright.table.values import Pile


def last_facts(script: Script) -> Iterator[str]:
    """Where the named cards are, and then the sizes and numbers that the choices leave alone."""
    names = dict.fromkeys(x for x in map(s.bound_name, script.parts) if x and x.isidentifier())
    outline = outline_of(script, Lettering.NOTHING, names.keys(), is_sampled=True)
    if not (outline and outline.explorer.is_whole):
        return
    stories = outline.stories
    end = stories.columns[stories.points[-1]]
    looped = {x.name for x in script.parts if isinstance(x, s.Loop)}
    cards = [x for x in map(Subject, names) if x.name not in looped and end.spots(x)]
    for card in cards:
        yield from _places(card, [other for other in cards if other != card], end)
    yield from () if cards else _sizes(stories, end)
    for line in [x for x in script.statements if isinstance(x, s.Let)][-1:]:
        values = {*end.variables.get(Variable(line.name), ())}
        is_worked_out = isinstance(line.value, s.Arithmetic) and not cards
        yield from [f"{line.name} is {min(values, default=0)}"] * (
            is_worked_out and len(values) == 1
        )
    for (one, xs), (other, ys) in combinations(end.variables.items(), 2):
        if xs == ys and isinstance(one, Variable) and isinstance(other, Variable):
            yield from [f"{one.name} is {other.name}"] * ({one.name, other.name} <= names.keys())


def _formula(column: list[int], end: Columns) -> str:
    numbers = {k: xs for k, xs in end.variables.items() if getattr(k, "name", "").isidentifier()}
    found = linear(column, numbers)
    return written(found, lambda x: getattr(x, "name", "")) if found and not found.terms[2:] else ""


def _places(card: Subject, others: list[Subject], end: Columns) -> Iterator[str]:
    spots, piles = end.spots(card) or [], piles_of(end.pack)
    for pile in (x for x in piles if {spot.slot for spot in spots} == {x.slot}):
        if depth := _formula([spot.position for spot in spots], end):
            yield f"position({card.name}, {pile.name}) is {depth}"
        elif height := _formula([spot.from_bottom for spot in spots], end):
            yield f"from_bottom({pile.name}, {height}) is {card.name}"
        yield from (test for other in others for test in _apart(card, other, pile, end))
        if min(spot.size for spot in spots) > 2:
            yield f"count(face_up(c) is face_up({card.name}) for c in {pile.name}) is 1"


def _apart(card: Subject, other: Subject, pile: Pile, end: Columns) -> Iterator[str]:
    pairs = [*zip(end.spots(card) or (), end.spots(other) or (), strict=True)]
    if {(a.slot == b.slot, (a.position - b.position) % a.size) for a, b in pairs} == {(True, 1)}:
        yield f"after({other.name}, {pile.name}) is {card.name}"
    elif len(gaps := {a.position - b.position for a, b in pairs}) == 1 and min(gaps) > 0:
        positions = (f"position({x.name}, {pile.name})" for x in (card, other))
        yield f"{' - '.join(positions)} is {min(gaps)}"


def _sizes(stories: Stories, end: Columns) -> Iterator[str]:
    """Of piles that have not always been the same size in every run."""
    for pile in piles_of(end.pack):
        was_free = any(len({*(stories.columns[x].size(pile) or ())}) > 1 for x in stories.points)
        sizes = {*(end.size(pile) or ())}
        if was_free and len(sizes) == 1 and 0 < min(sizes) < len(stories.pack.faces):
            yield f"{Size(pile).text} is {min(sizes)}"
