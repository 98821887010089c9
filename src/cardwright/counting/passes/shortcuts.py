"""The prover's shortcuts. Any can be switched off, and no answer may change when one is."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from cardwright.table.values import Value

T = TypeVar("T")


@dataclass(frozen=True)
class Shortcuts:
    lift: bool = True  # moves that no face decides are played once, on unknown cards
    guess_sizes: bool = True  # a size that sets a loop's length is the same in every run
    follow_found: bool = True  # a card that was found by its face is not looked for again
    fold_constants: bool = True  # the next four work only with this one
    unroll_loops: bool = True
    split_claims: bool = True
    scan: bool = True  # a tally of many looks becomes statements with a running total
    lazy_lists: bool = True  # an item of a list is worked out only when it is read
    find_questions: bool = True  # and so do the next three with this one
    pool_tallies: bool = True  # a pile's tally is kept as its total
    search_mixtures: bool = True  # a card is found among the shuffled ones, not place by place
    rename: bool = True  # answers that are only compared with one another are put in order
    sort_piles: bool = True  # a pile that is only tallied is kept sorted
    forget: bool = True
    take_inventory: bool = True  # the faces are known, and so is which of them are on two cards
    leave_open: bool = True
    pool: bool = True  # states that differ only in what is left of a shuffle go on together
    join_riffles: bool = True
    count_rising: bool = True  # one order stands for all that have as many rising sequences
    play_on: bool = True  # several instructions are carried out between merges
    share_work: bool = True  # among states that come round again or differ only in their mixtures
    use_formulas: bool = True  # in place of counting, once the states run away

    wrong_sizes: frozenset[int] = frozenset()  # the ids of statements whose guess has failed
    # Sights that left a `knows` in doubt only after some runs had been let past it.
    doubts: frozenset[tuple[int, Value, Value]] = frozenset()


class Restart(Exception):
    """A run needs something that was not kept. `lower` holds the fields of `Shortcuts` to change.

    No pass can foresee these: a size that was guessed wrongly, a tally whose outcome turns on the
    order after all, and a `knows` in a loop that is put in doubt after runs have passed it.
    """

    def __init__(self, **lower: Any) -> None:
        self.lower = lower


def with_enough_kept(attempt: Callable[[Shortcuts], T], shortcuts: Shortcuts) -> T:
    """Tries with these shortcuts, and again with fewer for as long as a run needs more."""
    while True:
        try:
            return attempt(shortcuts)
        except Restart as restart:
            shortcuts = replace(shortcuts, **restart.lower)
