"""The entries that an argument about numbers is told by."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from cardwright.explaining.legs import Leg
from cardwright.explaining.secrets import Secret
from cardwright.outline.amounts import Amount, story_of
from cardwright.outline.fitting import Formula
from cardwright.outline.quantities import Quantity, Size
from cardwright.outline.stories import Stories


class Entry(NamedTuple):
    """From one amount to a later one, by the amounts `between`, which end with that."""

    was: Amount | None
    between: Sequence[Amount]

    @property
    def now(self) -> Amount:
        return self.between[-1]

    @property
    def change(self) -> Formula | None:
        """If each of its steps adds or takes away some formula."""
        changes = [one.change for one in self.between if one.change]
        return sum_of(changes) if self.was and len(changes) == len(self.between) else None

    @property
    def factor(self) -> int:
        """What it is multiplied by, if that is all that happens to it."""
        was, now = self.was and self.was.value, self.now.value
        if not (isinstance(was, Formula) and isinstance(now, Formula) and was.terms and now.terms):
            return 0
        times = now.terms[0][1] // was.terms[0][1]
        return times * (times > 1 and Formula().plus(was, times) == now)

    @property
    def dropped(self) -> list[Hashable]:
        now = self.now.letters
        return [x for x in self.was.letters if x not in now] if self.was else []

    @property
    def rounds(self) -> list[Entry]:
        """Its parts, one for each turn of the outermost loop."""
        turns = [one.point.step.turns[:1] for one in self.between]
        cuts = [0, *(at for at in range(1, len(turns)) if turns[at] != turns[at - 1]), len(turns)]
        every = [self.was, *self.between]
        return [Entry(every[a], self.between[a:b]) for a, b in pairwise(cuts)]


def sum_of(formulas: Sequence[Formula]) -> Formula:
    return reduce(Formula.plus, formulas, Formula())


class Ledger:
    """`stories` are those that can be put plainly, and `main` matters most."""

    def __init__(self, secret: Secret) -> None:
        self.points = points = secret.outline.stories.points
        plain = map(_as_far_as_plain, secret.amounts.values())
        self.stories = stories = [*filter(None, plain)] or [*map(list, secret.amounts.values())]
        first, last = (points.index(stories[at][-1].point) for at in (0, -1))
        is_fed = isinstance(stories[0][0].quantity, Size) and last < first  # by another pile
        self.main = stories[0] if is_fed else max(stories, key=len)

    def entries(self, room: int) -> list[Entry]:
        """In order. While there are too many, the dullest is left out, or joined to the next."""
        found = [entry for story in self.stories for entry in _entries(story)]
        found = [x for x in found if x.was or x.now.value != Formula() or not found[1:]]
        found.sort(key=lambda entry: self.points.index(entry.now.point))
        while len(found) > room:
            dull = found.pop(at := min(range(len(found)), key=lambda n: self._weight(found[n])))
            later = (n for n in range(at, len(found)) if found[n].was is dull.now)
            if (n := next(later, None)) is not None and not found[n].rounds[1:]:
                found[n] = Entry(dull.was, [*dull.between, *found[n].between])
            elif n is not None and dull.was:  # the rounds must start from a number that is told
                found = [dull._replace(was=None) if x.now is dull.was else x for x in found]
        return found

    def _weight(self, entry: Entry) -> int:
        is_main = entry.now.quantity == self.main[0].quantity
        is_next_to_last = entry.now is self.main[-2:][0]
        brings_in = {*entry.now.letters} - {*(entry.was.letters if entry.was else ())}
        weight = 2 * bool(entry.dropped or brings_in) + bool(entry.now.letters) + is_next_to_last
        return (
            weight
            + is_main
            + (is_main and not entry.was)
            + 9 * (entry.now is self.main[-1] or bool(entry.rounds[1:]))
        )


def _entries(story: Sequence[Amount]) -> Iterator[Entry]:
    """A whole loop is one, and none ends on an amount that has no value."""
    was, waiting = None, list[Amount]()
    for one, following in zip(story, [*story[1:], None], strict=True):
        waiting.append(one)
        loops = [[id(at[0]) for at in x.point.step.turns[:1]] for x in (one, following) if x]
        if one.value is not None and not (was and loops[0] and loops[1:] == loops[:1]):
            yield Entry(was, waiting)
            was, waiting = one, []


def _as_far_as_plain(story: Sequence[Amount]) -> list[Amount]:
    """A value in terms of sizes would only raise the question of what those are."""
    found = [
        x._replace(value=None) if any(isinstance(n, Size) for n in x.letters) else x for x in story
    ]
    while found and found[-1].value is None:
        found.pop()
    return found


def fixed_by_cancelling(
    stories: Stories, followed: Iterable[Sequence[Leg]]
) -> Iterator[tuple[Quantity, list[Amount]]]:
    """Piles whose sizes owe nothing to the choices by the time that they move a followed card."""
    moves = [stage for legs in followed for leg in legs for stage in leg.moves]
    moves = [stage for stage in moves if not stage.point.step.turns]  # one round tells the others
    for pile in stories.pack.piles:
        under = [x.point for x in moves if x.earlier and x.earlier.place.pile not in (pile, None)]
        story = [*story_of(Size(pile), stories)]
        for end, (was, now, used) in enumerate(zip(story, story[1:], story[2:], strict=False), 2):
            is_fixed = isinstance(now.value, Formula) and now.value.constant and not now.letters
            if is_fixed and was.letters and used.value == Formula() and used.point in under:
                yield Size(pile), story[:end]
