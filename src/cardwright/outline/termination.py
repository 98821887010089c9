"""Whether the loops of an outline can be left, which a proof must also show."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Mapping, Set
from graphlib import CycleError, TopologicalSorter
from typing import TypeAlias

Sources: TypeAlias = Mapping[Hashable, Set[Hashable]]  # for each state, those that lead to it


def has_a_cycle(sources: Sources) -> bool:
    try:
        TopologicalSorter(sources).prepare()
    except CycleError:
        return True
    return False


def all_lead_to(ends: Iterable[Hashable], sources: Sources) -> bool:
    reached = set(pending := list(ends))
    while pending:
        new = sources.get(pending.pop(), set()) - reached
        reached |= new
        pending += new
    return reached >= {*sources}.union(*sources.values())
