"""A chain of patterns in *stretches*: steps that keep some facts, or lead from some to others."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, compress, count, groupby
from typing import NamedTuple

from cardwright.core import syntax as s
from cardwright.outline.chain import Facts, Link
from cardwright.outline.columns import Subject
from cardwright.outline.exploring import Point
from cardwright.outline.forms import Alike, Count, Groups, Match, Reads, Score, Steps, is_parity
from cardwright.outline.motions import Habit
from cardwright.outline.outline import Outline
from cardwright.outline.patterns import Pattern
from cardwright.outline.quantities import FACING, Cards, Size
from cardwright.outline.steps import Step


class Stretch(NamedTuple):
    """`moves` are those of its steps that move cards, each with what it does."""

    before: Facts
    steps: tuple[Step, ...]
    after: Facts
    moves: tuple[tuple[Step, Habit], ...]

    @property
    def habits(self) -> list[Habit]:
        return [*dict.fromkeys(habit for _, habit in self.moves)]

    @property
    def kept(self) -> list[Pattern]:
        return [fact for fact in self.before if any(_agree(fact, x) for x in self.after)]

    @property
    def news(self) -> list[Pattern]:
        return [fact for fact in self.after if not any(_agree(fact, x) for x in self.before)]

    @property
    def freedoms(self) -> int:
        """How many of its lines and loops are free choices, if it moves any card."""
        loops = {loop.id for step, _ in self.moves for loop, _ in step.turns if loop.is_free}
        return len(loops) + len({id(x.line) for x in self.steps if x.is_free and self.moves})

    @property
    def is_gilbreath(self) -> bool:
        is_stacked = any(isinstance(fact, Steps | Reads | Match) for fact in self.before)
        is_grouped = any(isinstance(fact, Groups) for fact in self.after)
        return is_stacked and is_grouped and "riffle" in self.habits


def stretches(links: Sequence[Link], outline: Outline) -> list[Stretch]:
    short: list[Stretch] = []
    for one in _from_links(links, outline):
        start = _first_of_its_kind(short, one)
        short[start:] = [joined_up([*short[start:], one])]
    is_free = [x.before and (x.freedoms or (x.moves and x.steps[-1].is_cyclic)) for x in short]
    first = next(compress(count(), is_free), 0)
    early = groupby(short[:first], lambda one: ({*one.before}, {*one.after}))
    checked = {x.outermost.id for one in short for x in one.steps if x.claims and x.turns}
    checked -= {x.outermost.id for one in short for x in one.steps if x.is_free}

    def kind(one: Stretch) -> object:
        """A last loop that only shows the cards is no part of the mixing."""
        was, now = ({*map(_likeness, chief(facts))} for facts in (one.before, one.after))
        return was, now, one.steps[-1].outermost.id in checked

    late = groupby(short[first:], kind)
    return [joined_up(list(same)) for _, same in chain(early, late)]


def in_rounds(every: Sequence[Stretch]) -> list[Stretch]:
    """Of a loop's later rounds, only the end is told."""

    def is_late(one: Stretch) -> int:
        loops = (loop.id for loop, turn in one.steps[-1].turns[:1] if turn > 1)
        return next(loops, 0) * bool(one.news or not one.freedoms)

    groups = ((late, [*some]) for late, some in groupby(every, is_late))
    return [*chain.from_iterable([joined_up(some)] if late else some for late, some in groups)]


def _trimmed(facts: Facts, point: Point | None, outline: Outline) -> Facts:
    """A card that is never in a pattern's piles is no exception to it."""

    def may_be_in(card: Cards, fact: Score) -> bool:
        spots = point and card.name and outline.stories.columns[point].spots(Subject(card.name))
        return not spots or not {x.slot for x in spots}.isdisjoint(x.slot for x, _ in fact.piles)

    def trimmed(fact: Score, team: tuple[Cards, ...]) -> Score:
        if point and fact.by_position:  # and one card does not lie by turns
            sizes = outline.stories.columns[point].size
            fact = fact.among([x for x, _ in fact.piles if {*(sizes(x) or ())} != {1}]) or fact
        return replace(fact, team=tuple(card for card in team if may_be_in(card, fact)))

    return tuple(
        trimmed(x, x.team) if isinstance(x, Score) and isinstance(x.team, tuple) else x
        for x in facts
    )


def _agree(fact: Pattern, other: Pattern) -> bool:
    if isinstance(fact, Score) and isinstance(other, Score) and _likeness(fact) == _likeness(other):
        sides = dict(other.piles)
        flips = [n ^ sides[pile] for pile, n in fact.piles if pile in sides]
        return len(set(flips)) == 1
    return fact == other


def _likeness(fact: Pattern) -> object:
    """Two sets of piles that face opposite ways are one fact, whichever piles are in use."""
    is_sided = isinstance(fact, Score) and not fact.by_position and any(n for _, n in fact.piles)
    return (Score, fact.aspect, fact.team) if isinstance(fact, Score) and is_sided else fact


def key_stretch(some: Sequence[Stretch]) -> Stretch:
    """The one whose facts stand up to most freedom. Failing that, the last."""
    told = [one for one in some if one.after]
    best = max(told, key=lambda x: (x.is_gilbreath, x.freedoms * any(map(is_a_secret, x.kept))))
    is_built = (
        best.steps[-1].turns
        and all(map(is_parity, filter(is_a_secret, best.kept)))
        and told[-1].after[2:]
    )
    is_kept = best.freedoms and any(map(is_a_secret, best.kept)) and not is_built
    return best if best.is_gilbreath or is_kept else told[-1]


def is_a_secret(fact: Pattern) -> bool:
    """That a pile lies face down is none."""
    return not (isinstance(fact, Alike) and fact.aspect is FACING and fact.cards.which == "all")


def chief(facts: Sequence[Pattern]) -> list[Pattern]:
    """Totals only bear out a pattern in the order of the cards, or the total of all the piles."""
    counts = [fact for fact in facts if isinstance(fact, Count)]
    if scores := [fact for fact in facts if isinstance(fact, Score)]:
        return [*scores]
    if any(isinstance(x, Alike) and x.kind is None and x.aspect is not FACING for x in facts):
        return [x for x in facts if x not in counts]
    if any(fact.is_a_shape for fact in facts):
        is_ring = any(isinstance(fact, Steps) and fact.rise for fact in facts)
        idle = [x for x in counts if is_ring or not x.formula.terms]
        is_ordered = any(isinstance(fact, Steps | Match) for fact in facts)
        return [x for x in facts if x not in idle and not (is_ordered and isinstance(x, Groups))]
    idle = [
        x
        for x in counts
        if any(isinstance(term, Size) for term in x.formula.letters)
        and any(isinstance(one, Groups) for one in facts)
    ]
    return [fact for fact in facts if fact not in idle]


def _is_free(link: Link, links: Sequence[Link]) -> bool:
    """Whether there is any choice from there on."""
    return any(step.is_free for one in links[links.index(link) :] for step in one.steps)


def _from_links(links: Sequence[Link], outline: Outline) -> Iterator[Stretch]:
    points, habits = outline.explorer.points, outline.stories.habits
    for link in links:
        if (
            any(step.claims and step.turns for step in link.steps)
            and link.before
            and not _is_free(link, links)
        ):
            yield Stretch(link.before, link.steps, (), ())  # the later rounds only check the same
            return
        if link.before or link.after:
            known = (step for step in link.steps if step in points)
            moves = tuple((step, habit) for step in known if (habit := habits[points[step]]))
            before = _trimmed(link.before, link.start, outline)
            after = _trimmed(link.after, points.get(link.steps[-1]), outline)
            yield Stretch(before, link.steps, after, moves)


def _first_of_its_kind(earlier: Sequence[Stretch], one: Stretch) -> int:
    """From where it is best told together with what comes before it."""
    if not (earlier and one.after and (last := earlier[-1]).before):
        return len(earlier)
    turn = one.steps[-1].turns[:1]
    for at, other in enumerate(earlier):
        is_near = other.steps[-1].turns[:1] == turn and (turn or other is last)
        if is_near and other.news and {*other.before} == {*one.after}:
            return at
    is_first_kept = one.steps[-1].is_cyclic and not last.steps[0].is_cyclic and not one.news
    if last.news and is_first_kept:
        return len(earlier)  # that a free loop keeps a fact is worth saying by itself
    inner = [[loop for loop, _ in x.steps[-1].turns[1:2]] for x in (last, one)]
    is_set_up = last.news and one.moves and any(isinstance(x.line, s.NewPile) for x in last.steps)
    is_repeated = last.steps[-1].turns[:1] == turn and inner[0] == inner[1] != []
    return len(earlier) - (is_repeated or not (last.moves or is_set_up))


def joined_up(some: Sequence[Stretch]) -> Stretch:
    steps = tuple(step for one in some for step in one.steps)
    moves = tuple(move for one in some for move in one.moves)
    return Stretch(some[0].before, steps, some[-1].after, moves)


def is_kept_after(step: Step, stretch: Stretch, links: Sequence[Link], outline: Outline) -> bool:
    """Whether the facts at both ends of the stretch are proved to hold after that step too."""

    def proves(link: Link) -> bool:
        steps = link.steps[: link.steps.index(step) + 1]
        known = _trimmed(link.after, outline.explorer.points.get(step), outline)
        facts = chief(stretch.kept)
        if steps == link.steps:
            facts = [fact for fact in facts if not any(_agree(fact, x) for x in known)]
        return not facts or outline.prover.leads(link.start, link.before, steps, facts)

    through = [link for link in links if step in link.steps]
    return bool(through) and all(map(proves, through))
