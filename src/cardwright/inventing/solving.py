"""Searching for every setting of a script's unknowns under which it is proved."""

from __future__ import annotations

import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future
from contextlib import closing
from dataclasses import dataclass, field
from uuid import uuid4

from cardwright.inventing.candidates import Candidates
from cardwright.inventing.executors import Executor, Processes
from cardwright.inventing.judging import SLICE_SECONDS, CutShort, Ruling, Setting, rule_on
from cardwright.language.script import Script, read
from cardwright.language.trick import Trick, script_of
from cardwright.support import limits
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError
from cardwright.support.limits import LimitReached
from cardwright.support.notebook import Drawable
from cardwright.support.wording import counted
from cardwright.support.workers import WorkersLost
from cardwright.table.values import Plain

Solution = Mapping[str, Plain]

_STACKS_BY_DEFAULT, _WAYS_BY_DEFAULT = 20, 5
_LARGEST_BATCH = 5_000
_MOST_WORKERS = 256


@dataclass(frozen=True)
class Solutions(Drawable):
    """Each solution is proved. Unless `complete`, there may be more, and `reason` says why."""

    solutions: tuple[Solution, ...]
    complete: bool
    tried: int
    reason: str | None
    trick: Trick = field(repr=False, compare=False)
    unchecked: int = field(default=0, repr=False)  # settings that pass by switching a claim off
    why_none: tuple[str, ...] = field(default=(), repr=False)  # if there is a short reason

    def script(self, number: int = 0) -> str:
        """The source of a finished trick, with one solution written in."""
        solution, script = self.solutions[number], script_of(self.trick)
        values = {name: f'"{v}"' if isinstance(v, str) else v for name, v in solution.items()}
        for gap in script.gaps:
            del values[gap.name]
        script = script_of(self.trick.set(**values))
        return read(script.with_moves(solution), script.path, script.settings).finished_source()


def solve(
    trick: Trick,
    *,
    limit: int | None = None,
    timeout: float | None = None,
    memory: int | None = limits.MEGABYTES,
    workers: int = 1,
    scheduler: str | None = None,
    found: Callable[[Solution], None] | None = None,
    progress: Callable[[int], None] | None = None,
) -> Solutions:
    """The settings of the unknowns that work, in the order of their lists.

    Moves that are to be found come as lists of lines, and the most baffling first.

    The search stops at `limit` solutions, at the `timeout`, or on Ctrl-C, and keeps what it has.
    `found` is given each solution as it comes, and `progress` the number of settings tried.
    """
    script = script_of(trick)
    names = list(script.unknowns)
    if not names:
        raise CardwrightError("this script has no unknown", "Add one: find NAME from LIST")
    if limit is not None and limit < 1:
        raise CardwrightError(f"limit must be at least 1, not {limit}")
    solutions: list[Solution] = []
    rulings, reason, why_none = Counter[Ruling](), None, tuple[str, ...]()
    try:
        with (
            budget.limited(timeout, memory),
            budget.reporting((lambda: progress(rulings.total())) if progress else None),
            script.locating_errors(),
            closing(_executor(workers, scheduler, memory)) as executor,
        ):
            candidates = Candidates(script)
            for setting, ruling in _Pipeline(script, executor).rulings(candidates):
                usual = _WAYS_BY_DEFAULT if script.gaps else _STACKS_BY_DEFAULT
                if len(solutions) == (limit or (candidates.is_slow and usual) or -1):
                    reason = f"it stopped at {counted(len(solutions), 'solution')}"
                    break
                rulings[ruling] += 1
                if ruling == "proved":
                    solutions.append(dict(zip(names, setting, strict=True)))
                    if found:
                        found(solutions[-1])
                    if candidates.is_slow and len(solutions) == limit and candidates.doubt:
                        break
            reason = reason or candidates.doubt
            if script.gaps and rulings and not solutions:
                reason = (
                    "the moves that bring the cards right all fail in some other way, as when the "
                    "performer cannot know an amount"
                )
            why_none = () if solutions or reason else candidates.why_none()
    except (LimitReached, WorkersLost) as reached:
        reason = str(reached)
    except KeyboardInterrupt:
        reason = "it was interrupted"
    if (undecided := rulings["undecided"]) and not reason:
        reason = f"{counted(undecided, 'setting')} could not be decided within the limits"
    return Solutions(
        tuple(solutions),
        reason is None,
        rulings.total(),
        reason,
        trick,
        rulings["unchecked"],
        why_none,
    )


def _executor(workers: int, scheduler: str | None, megabytes: int | None) -> Executor:
    if not 1 <= workers <= _MOST_WORKERS:
        raise CardwrightError(f"workers must be from 1 to {_MOST_WORKERS}, not {workers}")
    if scheduler is not None:
        from cardwright.inventing.cluster import Cluster

        return Cluster(scheduler, workers, megabytes)
    if workers == 1:
        return Executor()
    return Processes(workers, megabytes)


class _Pipeline:
    """Keeps an executor busy with batches, and gives their rulings back in order."""

    def __init__(self, script: Script, executor: Executor) -> None:
        self.script, self.executor, self.search = script, executor, uuid4().hex

    def rulings(self, candidates: Candidates) -> Iterator[tuple[Setting, Ruling]]:
        source, size = iter(candidates), 1
        pending: deque[tuple[list[Setting], Future[list[Ruling]]]] = deque()
        while True:
            budget.check()
            while len(pending) < self.executor.in_hand and (
                batch := self._batch(source, size, candidates)
            ):
                pending.append(self._submit(batch))
            if not pending:
                return
            batch, future = pending.popleft()
            try:
                rulings = self.executor.result(future)
            except CutShort as cut_short:
                yield from zip(batch, cut_short.rulings, strict=False)
                raise
            yield from zip(batch, rulings, strict=False)
            # Batches are sized to half a worker's slice of time; what overruns goes in again.
            if rest := batch[len(rulings) :]:
                size = len(rulings) // 2 + 1
                parts = [rest[i : i + 2 * size] for i in range(0, len(rest), 2 * size)]
                parts = parts if self.executor.in_hand > 1 else [rest]
                pending.extendleft(reversed([self._submit(part) for part in parts]))
            else:
                size = min(_LARGEST_BATCH, size + size // 4 + 1)

    def _batch(self, source: Iterator[Setting], size: int, candidates: Candidates) -> list[Setting]:
        batch, deadline = [], time.monotonic() + SLICE_SECONDS
        for setting in source:
            batch.append(setting)
            if len(batch) == size or candidates.is_slow or time.monotonic() > deadline:
                break
        return batch

    def _submit(self, batch: list[Setting]) -> tuple[list[Setting], Future[list[Ruling]]]:
        return batch, self.executor.submit(rule_on, self.search, self.script, batch)
