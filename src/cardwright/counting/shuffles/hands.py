"""Drawing a whole hand from a shuffle at once, when only some totals of it matter.

The hand is taken as a count of each kind of card, and never as a sequence of draws.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from math import comb, perm

from cardwright.counting.passes.summaries import NIL, Column, Contribution, LookAtAll
from cardwright.counting.shuffles.draws import Draw, replace_mixture
from cardwright.lifted.rooks import ways_by_hits
from cardwright.support.budget import budget
from cardwright.support.memo import Memo
from cardwright.table.legend import CardState, Mixture, Undrawn
from cardwright.table.table import Table
from cardwright.table.values import At, Value

Questions = tuple[Contribution, ...]


def whole_hands(table: Table, look: LookAtAll, asked: Sequence[Questions]) -> list[Draw] | None:
    """Each way that the places can add to their totals; None if they cannot be drawn together.

    `asked` is all that is still to be asked of each place, and all of that is pooled.
    """
    meaning = table.stage.legend.meaning
    place, *others = {table.symbol_at(at) for at in look.places}
    face, _, tag = meaning[place]
    assert isinstance(face, Undrawn)
    if others or tag is not None or table.mixtures[face.mixture].starts:
        return None
    rows = [*table.piles, *(row for mixture in table.mixtures for row in mixture.rows)]
    lying = Counter("".join(rows))
    of_the_mixture = sum(n for card, n in lying.items() if meaning[card].face == face)
    pool = Counter(table.mixtures[face.mixture].rows[0])
    is_plain = all(isinstance(meaning[c].face, frozenset) and meaning[c].tag is None for c in pool)
    # What the hand leaves for any other place would depend on just which cards it took.
    if of_the_mixture > len(look.places) or not is_plain:
        return None
    hand = _Hand(table, face.mixture, pool, look.places, asked)
    if len(set(asked)) == 1:
        return list(hand.by_kinds(look.column))
    columns = {tuple(question.column for question in questions) for questions in asked}
    return hand.by_hits() if len(columns) == 1 else None


class _Hand:
    def __init__(
        self,
        table: Table,
        mixture: int,
        pool: Counter[str],
        places: Sequence[At],
        asked: Sequence[Questions],
    ) -> None:
        self.table, self.mixture, self.pool, self.places, self.asked = (
            table,
            mixture,
            pool,
            places,
            asked,
        )
        self.legend = table.stage.legend

    def by_kinds(self, column: Column) -> Iterator[Draw]:
        """Settles how many come of each kind that adds to `column`, and leaves the rest undrawn."""
        questions, size = self.asked[0], len(self.places)
        mine = next(i for i, question in enumerate(questions) if question.column is column)
        adding = (card for card in self.pool if self._part(card, questions[mine]) != NIL)
        parts = {card: tuple([self._part(card, q) for q in questions]) for card in adding}
        kinds = sorted(parts, key=lambda card: repr(parts[card]))
        rest = "".join([card * n for card, n in self.pool.items() if card not in parts])
        merges = [question.column.merge for question in questions]

        def merged(one: tuple[Value, ...], other: tuple[Value, ...]) -> tuple[Value, ...]:
            return tuple([merge(a, b) for merge, a, b in zip(merges, one, other, strict=True)])

        # By the number of cards taken: each list of totals, with its number of ways.
        taken: list[dict[tuple[Value, ...], int]] = [{(NIL,) * len(questions): 1}]
        taken += [{} for _ in range(size)]
        for card in kinds:
            copies, added = self.pool[card], Memo(partial(merged, parts[card]))
            for count in reversed(range(size)):
                budget.check(len(taken[count]))
                for totals, ways in taken[count].items():
                    for more in range(1, min(copies, size - count) + 1):
                        totals, into = added[totals], taken[count + more]
                        into[totals] = into.get(totals, 0) + ways * comb(copies, more)
        among = comb(self.pool.total(), size)
        for count in range(max(0, size - len(rest)), size + 1):
            for totals, ways in taken[count].items():
                answers = [totals, *[(NIL,) * len(questions)] * (count - 1)][:count]
                yield self._drawn(answers, rest), ways * comb(len(rest), size - count), among

    def by_hits(self) -> list[Draw] | None:
        """Where each place asks questions of its own, and every hit adds the same."""
        parts = [
            {card: tuple([self._part(card, q) for q in questions]) for card in self.pool}
            for questions in self.asked
        ]
        miss = (NIL,) * len(self.asked[0])
        hit, *others = {part for row in parts for part in row.values()} - {miss} or [miss]
        if others:
            return None
        boards = [frozenset(card for card in row if row[card] != miss) for row in parts]
        size, among = len(boards), perm(self.pool.total(), len(boards))
        return [
            (self._drawn([hit] * hits + [miss] * (size - hits), ""), ways, among)
            for hits, ways in enumerate(ways_by_hits(boards, self.pool))
            if ways
        ]

    def _part(self, card: str, question: Contribution) -> Value:
        part = self.legend.answer(card, question)
        assert part is not None
        return part

    def _drawn(self, answers: Sequence[tuple[Value, ...]], rest: str) -> Table:
        """The table with the first places answering so, and only `rest` left in the mixture."""
        after, slot = self.table.copy(), self.places[0].pile.slot
        cards = list(after.piles[slot])
        for place, questions, parts in zip(self.places, self.asked, answers, strict=False):
            face = frozenset(zip(questions, parts, strict=True))
            cards[place.index] = self.legend.symbol[CardState(face, None, None)]
        after.piles[slot] = "".join(cards)
        replace_mixture(after, self.mixture, Mixture((rest,) if rest else ()))
        return after
