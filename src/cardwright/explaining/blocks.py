"""A pile as a few *blocks* that the moves never break up, whatever numbers are chosen."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Sequence
from itertools import accumulate, groupby, pairwise
from typing import Any, NamedTuple, TypeAlias

from cardwright.outline.columns import Subject
from cardwright.outline.exploring import Point
from cardwright.outline.fitting import Formula, linear
from cardwright.outline.letters import Letter, with_new_letters
from cardwright.outline.outline import Outline
from cardwright.outline.sketch import FORGOTTEN, Sketch
from cardwright.outline.steps import Step
from cardwright.outline.stories import moves
from cardwright.support.budget import budget
from cardwright.support.memo import Memo
from cardwright.table.legend import DOWN, UP
from cardwright.table.values import Named, Pile

_MOST_RUNS, _MOST_BLOCKS = 1_500, 5


class Piece(NamedTuple):
    block: int
    is_reversed: bool
    is_face_up: bool


Lying: TypeAlias = tuple[tuple[tuple[int, bool], ...], ...]  # by pile, each card's label and facing
Arrangement: TypeAlias = tuple[tuple[Piece, ...], ...]  # by pile


class Blocks(NamedTuple):
    """They start in order in `pile`. Some are single cards with `names`.

    `example` has the letters and the sizes in one run.
    """

    pile: Pile
    sizes: list[Formula]
    names: dict[int, Subject]
    moments: list[tuple[Step, Arrangement]]
    example: tuple[dict[Letter, int], list[int]]

    @property
    def start(self) -> Arrangement:
        return (tuple(Piece(n, False, False) for n in range(len(self.sizes))),)

    @property
    def is_a_round_trip(self) -> bool:
        return tuple(filter(None, self.moments[-1][1])) == self.start


class _Run(NamedTuple):
    table: Sketch
    history: tuple[Lying, ...]
    names: dict[int, Subject]  # by label

    def sizes(self, total: int) -> list[int]:
        """Of the longest stretches of the first order that stay in one piece."""
        joints = set(range(1, total)) - {at + n for at in self.names for n in (0, 1)}
        for lying in self.history:
            pairs = (pair for pile in lying for pair in pairwise(pile))
            joints &= {max(a, b) for (a, x), (b, y) in pairs if abs(a - b) == 1 and x == y}
        return [b - a for a, b in pairwise(sorted(set(range(total + 1)) - joints))]


def blocks(outline: Outline) -> Blocks | None:
    """From the first free choice, or the one after if that only mixes or cuts the cards."""
    points, habits = outline.stories.points, outline.stories.habits
    free = [x for x in points if x.step.is_free and habits[x] != "mix"]
    starts = free[: 1 + any(habits[x] == "cut" for x in free[:1])]
    return next(filter(None, (_from(x, outline) for x in starts)), None)


def _from(first: Point, outline: Outline) -> Blocks | None:
    """The run with most blocks suggests them, and they are then held against every run."""
    points, habits = outline.stories.points, outline.stories.habits
    if not (outline.explorer.is_whole and (start := first.before)):
        return None
    later = [x for x in points[points.index(first) :] if not x.step.claims]
    (layout, _), *others = start.states
    read, pack = {name for x in later for name in x.step.reads}, outline.lab.pack
    idle = {x.slot for x in pack.piles if (x.family or x.name) not in read}
    filled = {n: x for n, x in enumerate(layout.piles) if x is FORGOTTEN or x}
    slots = [
        n for n, x in filled.items() if x is FORGOTTEN or n not in idle or pack.legend.tags_in[x]
    ]
    wiped = outline.explorer.layouts.wiped
    is_varied = any(wiped(x).piles != wiped(layout).piles for x, _ in others)
    if (
        (others and (is_varied or outline.stories.cards))
        or len(slots) != 1
        or first.is_sampled
        or not any(map(moves, later))
    ):
        return None
    if any(x.step.is_cyclic or habits[x] in ("mix", "riffle") for x in later):
        return None
    if any(pack.legend.meaning[x].facing != DOWN for x in layout.piles[slots[0]]):
        return None
    alone = layout._replace(
        piles=tuple(x if n in slots else "" for n, x in enumerate(layout.piles))
    )
    runs, columns = _every_run(outline, outline.explorer.layouts.table(alone), later)
    total = len(layout.piles[slots[0]])
    every = [run.sizes(total) for run in runs]
    richest = max(every, key=lambda sizes: (len(sizes), sum(n > 1 for n in sizes)), default=[])
    if not 1 < len(richest) <= _MOST_BLOCKS:
        return None
    model = runs[every.index(richest)]
    shape = [_arrangement(lying, richest) for lying in model.history]
    alike = [
        at
        for at, sizes in enumerate(every)
        if len(sizes) == len(richest) and _gives(shape, sizes, runs[at])
    ]
    known: dict[Hashable, list[int]] = {k: [xs[at] for at in alike] for k, xs in columns.items()}
    formulas = [
        *filter(None, (linear(xs, known) for xs in zip(*(every[n] for n in alike), strict=True)))
    ]

    def sizes_in(at: int) -> list[int]:
        return [x.constant + sum(n * columns[k][at] for k, n in x.terms) for x in formulas]

    if len(formulas) < len(richest):
        return None
    if not all(_gives(shape, sizes_in(at), run) for at, run in enumerate(runs)):
        return None
    starts, shown = [0, *accumulate(richest)], alike[len(alike) // 2]
    return Blocks(
        pack.piles[slots[0]],
        formulas,
        {starts.index(label): name for label, name in model.names.items()},
        [*zip((x.step for x in later if moves(x)), shape, strict=True)],
        (
            {k: xs[shown] for k, xs in columns.items() if any(k in x.letters for x in formulas)},
            every[shown],
        ),
    )


def _every_run(
    outline: Outline, table: Sketch, points: Sequence[Point]
) -> tuple[list[_Run], dict[Any, list[int]]]:
    """With a column for each letter. There are none if they would be too many."""
    player, pack = outline.lab.player, outline.lab.pack
    lies = Memo[str, tuple[int, bool]](
        lambda x: (pack.label(x), pack.legend.meaning[x].facing == UP)
    )

    def after(run: _Run, point: Point, now: Sketch) -> _Run:
        budget.check(sum(map(len, now.piles)) // 2)
        lying = tuple(tuple(map(lies.__getitem__, cards)) for cards in now.piles)
        cards = (
            (name, now.values[pack.variable(name)])
            for name in sorted(outline.stories.asked & point.step.live & pack.variables.keys())
        )
        names = {
            pack.label(now.symbol_at(now.where(card))): Subject(name)
            for name, card in cards
            if isinstance(card, Named)
        }
        return _Run(now, run.history + (lying,) * moves(point), names | run.names)

    known = pack.known_in["".join(table.piles)]  # by position, which is also the label
    special = {known[(x,)]: Subject(face=(x,)) for x in outline.special if (x,) in known}
    runs, columns = [_Run(table, (), special)], dict[Letter, list[Any]]()
    for point in points:
        ways: list[tuple[int, _Run]] = []
        for at, run in enumerate(runs):
            run.table.notes = {}
            for now, trouble in player.outcomes(point.step, run.table):
                if trouble or len(ways) >= _MOST_RUNS:
                    return [], {}
                ways.append((at, after(run, point, now)))
        runs, old = (
            [run for _, run in ways],
            {k: [xs[at] for at, _ in ways] for k, xs in columns.items()},
        )
        notes = [run.table.notes for run in runs]
        columns = with_new_letters(old, point.step, notes, player.expressions.noted, True)
    return runs, {letter: xs for letter, xs in columns.items() if type(xs[0]) is int}


def _arrangement(lying: Lying, sizes: Sequence[int]) -> Arrangement:
    block_of = [block for block, size in enumerate(sizes) for _ in range(size)]

    def pieces(pile: Sequence[tuple[int, bool]]) -> Iterator[Piece]:
        for block, some in groupby(pile, lambda card: block_of[card[0]]):
            cards = [*some]
            yield Piece(block, cards[0] > cards[-1], cards[0][1])

    return tuple(tuple(pieces(pile)) for pile in lying)


def _gives(shape: Sequence[Arrangement], sizes: Sequence[int], run: _Run) -> bool:
    """Whether blocks of those sizes, so arranged, are just how the cards lie in the run."""
    budget.check(sum(sizes) * len(shape) // 4)
    labels = [range(a, b) for a, b in pairwise([0, *accumulate(sizes)])]

    def cards(pile: Sequence[Piece]) -> tuple[tuple[int, bool], ...]:
        return tuple(
            (n, x.is_face_up) for x in pile for n in labels[x.block][:: -1 if x.is_reversed else 1]
        )

    return min(sizes) >= 0 and run.history == tuple(tuple(map(cards, x)) for x in shape)
