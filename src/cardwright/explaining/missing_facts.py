"""The fact that a failing trick would have needed, and the step at which it does not hold."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeAlias

from cardwright.core import syntax as s
from cardwright.explaining.findings import Finding
from cardwright.explaining.secrets import outlined
from cardwright.language.script import Script
from cardwright.outline.chain import Facts
from cardwright.outline.columns import Columns, Spot, Subject
from cardwright.outline.exploring import Point, State
from cardwright.outline.outline import Outline
from cardwright.outline.partial_cards import TooHard
from cardwright.outline.place_facts import Among, Place, place_of
from cardwright.outline.sketch import FORGOTTEN
from cardwright.outline.steps import Step
from cardwright.outline.stories import moves

_MOST_TABLES = 150

Needed: TypeAlias = dict[State, frozenset[Spot]]


@dataclass(frozen=True)
class Misplaced(Finding):
    """From `needed` after that step, the card would be brought to where the claim looks."""

    subject: Subject
    point: Point
    needed: Place
    actual: Place


@dataclass(frozen=True)
class Lacks(Finding):
    """If these held after that step, no run would fail from there on."""

    point: Point
    facts: Facts


def wanted(script: Script) -> Finding | None:
    if not (outline := outlined(script)):
        return None
    points = outline.stories.points
    every = list(outline.explorer.points.values())
    failing = next((point for point in every if point.failing), None)
    if not failing or not failing.step.claims or failing.step.is_cyclic:
        return None
    named = (subject for subject in reversed(outline.stories.cards) if subject.name)
    if found := next(filter(None, (_misplaced(outline, x, failing) for x in named)), None):
        return found
    links = outline.chain.links if outline.chain and points else []
    first = next((link for link in links if link.before), None)
    is_sound = first is not None and first is links[0] and not first.start.step.is_cyclic
    return Lacks(first.start, first.before) if first and is_sound else None


def _misplaced(outline: Outline, subject: Subject, claim: Point) -> Misplaced | None:
    """Finds the places that would satisfy the claim, and follows those back through the moves."""
    point, stories = claim.before, outline.stories
    tables = {state.layout: state for state in point.states} if point else {}
    if not point or len(tables) > _MOST_TABLES or not stories.columns[point].spots(subject):
        return None
    asked = _about(subject, claim.step)
    places = {k: frozenset(_satisfying(outline, subject, asked, x)) for k, x in tables.items()}
    needed = {state: places[state.layout] for state in point.states}
    found = None
    while point.before and not point.step.is_cyclic:
        columns = stories.columns[point]
        if not (actual := columns.spots(subject)) or not point.states.keys() <= needed.keys():
            break
        wanted = [needed[state] for state in point.states]
        is_first = subject.name in s.bound_names(*point.step.block)
        is_amiss = any(spot not in some for spot, some in zip(actual, wanted, strict=True))
        if is_amiss and (moves(point) or is_first) and (place := _described(wanted, columns)):
            found = Misplaced(subject, point, place, place_of(actual, columns))
        if is_first or _steers(point, subject) or not (earlier := _pulled_back(point, needed)):
            break
        point, needed = point.before, earlier
    return found


def _about(subject: Subject, step: Step) -> Step:
    """With only those parts of its claim that name the card."""
    match step.line:
        case s.Claim(s.Logic("and", parts)):
            named = (x for x in parts if s.Name(subject.name, span=x.span) in s.walk(x))
            if claims := tuple(s.Claim(x, span=x.span) for x in named):
                return Step(step.line, claims, step.turns)
    return step


def _described(wanted: list[frozenset[Spot]], columns: Columns) -> Place | None:
    """One place for each state, or the same few in one pile for them all."""
    if all(len(some) == 1 for some in wanted):
        place = place_of([min(some) for some in wanted], columns)
        return place if place.spread == 1 else None
    if len(set(wanted)) > 1 or len(slots := {spot.slot for spot in wanted[0]}) != 1:
        return None
    positions = tuple(sorted(spot.position for spot in wanted[0]))
    return Place(columns.pack.piles[slots.pop()], Among(positions))


def _steers(point: Point, subject: Subject) -> bool:
    """Whether the step looks for the card, and so would go differently if that lay elsewhere."""
    return any(isinstance(p, s.Name) and p.text == subject.name for p in s.walk(*point.step.block))


def _satisfying(outline: Outline, subject: Subject, claim: Step, state: State) -> Iterator[Spot]:
    table, pack = outline.explorer.layouts.table(state.layout), outline.lab.pack
    for pile in pack.piles:
        with suppress(TooHard):
            for at in range(size := len("".join(table.piles[pile.slot : pile.slot + 1]))):
                other = table.copy()
                other.values[pack.variable(subject.name)] = other.keep(pile.at(at))
                if not any(x.trouble for x in outline.lab.player.outcomes(claim, other)):
                    yield Spot(pile.slot, at + 1, size)


def _pulled_back(point: Point, needed: Needed) -> Needed | None:
    """None if the cards that come there depend on a choice in this step."""
    earlier: Needed = {}
    for edge in point.edges:
        labels = edge.now.stage.labels
        cards = {
            edge.now.piles[x.slot][x.position - 1].translate(labels) for x in needed[edge.after]
        }
        spots = frozenset(
            Spot(slot, position, len(pile))
            for slot, pile in enumerate(edge.was.piles)
            if pile is not FORGOTTEN
            for position, card in enumerate(pile.translate(labels), 1)
            if card in cards
        )
        if earlier.setdefault(edge.before, spots) != spots:
            return None
    return earlier
