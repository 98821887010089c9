"""The prover's shortcuts. Any can be switched off, and no answer may change when one is."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from cardwright.cards.card import Card
from cardwright.support.budget import budget
from cardwright.support.errors import ScriptError
from cardwright.table.values import Impossible, Value

T = TypeVar("T")


@dataclass(frozen=True)
class Shortcuts:
    """Those marked as hopes are checked as the proof goes, and given up if a run dashes them."""

    lift: bool = True  # moves that no face decides are played once, on unknown cards
    guess_sizes: bool = True  # a hope: a size that sets a loop's length is the same in every run
    follow_found: bool = True  # a card that was found by its face is not looked for again
    fold_constants: bool = True  # the next four work only with this one
    unroll_loops: bool = True
    split_claims: bool = True
    scan: bool = True  # a tally of many looks becomes statements with a running total
    lazy_lists: bool = True  # a hope: every card has an answer, so none need be asked until read
    find_questions: bool = True  # and so do the next three with this one
    pool_tallies: bool = True  # the same hope, for keeping a pile's tally as its total
    search_mixtures: bool = True  # a card is found among the shuffled ones, not place by place
    rename: bool = True  # the same hope, for answers that are only ever compared with one another
    sort_piles: bool = True  # a hope: no card makes trouble in a tally, so order does not matter
    forget: bool = True
    few_cards: bool = True  # a hope: no run passes the limit on cards, so none need be counted
    few_twins: bool = True  # a hope: only the faces in `twins` are on two cards
    leave_open: bool = True
    pool: bool = True  # states that differ only in what is left of a shuffle go on together
    join_riffles: bool = True
    count_rising: bool = True  # one order stands for all that have as many rising sequences
    play_on: bool = True  # several instructions are carried out between merges
    share_work: bool = True  # among states that come round again or differ only in their mixtures
    use_formulas: bool = True  # in place of counting, once the states run away

    twins: frozenset[Card] = frozenset()
    twin_surprises: int = 0
    wrong_sizes: frozenset[int] = frozenset()  # the ids of statements whose guess has failed
    # Sights that left a `knows` in doubt only after some runs had been let past it.
    doubts: frozenset[tuple[int, Value, Value]] = frozenset()


class Restart(Exception):
    """A hope has proved false. `lower` holds the fields of `Shortcuts` to change."""

    def __init__(self, **lower: Any) -> None:
        self.lower = lower


def with_enough_kept(attempt: Callable[[Shortcuts], T], shortcuts: Shortcuts) -> T:
    """Tries with these shortcuts, and again with fewer for as long as a hope is dashed."""
    while True:
        try:
            return attempt(shortcuts)
        except Restart as restart:
            shortcuts = replace(shortcuts, **restart.lower)


class Vetting:
    """Holds questions that are hoped to have an answer for every card, and tries each new face."""

    def __init__(self) -> None:
        self._hopes: list[tuple[Callable[[Card], object], str]] = []
        self._faces: set[Card] = set()

    def hope(self, ask: Callable[[Card], object], shortcut: str) -> None:
        self._hopes.append((ask, shortcut))

    def vet(self, faces: Iterable[Card]) -> None:
        new = [face for face in dict.fromkeys(faces) if face not in self._faces]
        for ask, shortcut in self._hopes if new else ():
            budget.check(len(new))
            try:
                for face in new:
                    ask(face)
            except (Impossible, ScriptError):
                raise Restart(**{shortcut: False}) from None
        self._faces.update(new)
