"""`knows`, where the runs are too many for the sweep."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

from cardwright.lifted.by_kinds import Odds
from cardwright.lifted.columns import Columns
from cardwright.lifted.terms import Lifted, OutOfReach, Term
from cardwright.lifted.worlds import Divination
from cardwright.support.budget import budget
from cardwright.table.values import Value

_FEW_ROWS = 20_000  # the sweep makes the crib sheet of so many as it goes


class Minds:
    """Finds the `odds` of an outcome, if in each divination the sights settle the secret.

    A few rows are left to the sweep, unless the terms `are_abridged`: it would read more cards.
    """

    def __init__(
        self, outcome: Lifted, divinations: Sequence[Divination], are_abridged: bool
    ) -> None:
        self.divinations = divinations
        kept = [
            term
            for one in divinations
            for term in (*_seen(one), one.secret)
            if isinstance(term, Term)
        ]
        self._columns = columns = Columns(outcome, kept)
        self.is_small = columns.rows <= _FEW_ROWS
        if not columns.is_practical or (self.is_small and not are_abridged):
            raise OutOfReach
        self.odds: Odds = columns.odds(by_cases=True)
        for one in (one for one in divinations if isinstance(one.secret, Term)):
            sights = len(columns.different(_seen(one)))
            if len(columns.different([*_seen(one), one.secret])) > sights:
                raise OutOfReach

    def answers(self, divination: Divination) -> dict[Value, set[Value]]:
        rows = self._columns.different(_seen(divination))

        def column(value: Lifted) -> Iterator[Any]:
            return (
                self._columns.values(value, rows)
                if isinstance(value, Term)
                else repeat(value, len(rows))
            )

        sights = [
            (zip(*map(column, parts), strict=True) if parts else column(()))
            if is_a_list
            else column(*parts)
            for parts, is_a_list in divination.sights
        ]
        answers: dict[Value, set[Value]] = {}
        for *seen, secret in zip(*sights, column(divination.secret), strict=True):
            budget.check(5)
            answers[tuple(seen)] = {secret}
        return answers


def _seen(divination: Divination) -> list[Term]:
    return [part for sight in divination.sights for part in sight.parts if isinstance(part, Term)]
