"""The best play as something to learn: the shortest rule that is proved to give it.

A rule is guessed from one history of each belief. It is proved by walking the beliefs together
with its clues, which covers every history that the best play can meet.
"""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import reduce
from itertools import combinations, groupby
from math import inf
from typing import Any, Literal, NamedTuple, TypeAlias

from cardwright.core import syntax as s
from cardwright.deciding.beliefs import Belief
from cardwright.deciding.best_play import BestPlay
from cardwright.deciding.clues import Clue, Decided, History, clues, in_turn
from cardwright.deciding.games import Turn
from cardwright.engine.reports import natural_order
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached
from cardwright.table.coercions import plain
from cardwright.table.values import Plain, Value

_Table: TypeAlias = "dict[tuple[Any, ...], list[Value]]"  # what is best, for each reading of clues
_MOST_CLUES, _MOST_TRIED, _EFFORT = 3, 12, 3_000_000


class Between(NamedTuple):
    """Numbers that are treated alike. An end is None if no number beyond it can come up."""

    low: int | Fraction | None
    high: int | Fraction | None


class Rule(NamedTuple):
    """Take what a row says, or else `otherwise`; or the "same" as the clue; or the "other" option,
    which is none of the clues. With no `rows` and no `otherwise`, no rule was found.
    """

    move: s.Move
    clues: Sequence[Clue] = ()
    rows: Sequence[tuple[tuple[Plain | Between | None, ...], Plain]] = ()
    otherwise: Plain | None = None
    formula: Literal["same", "other"] | None = None


def histories(best: BestPlay) -> dict[Turn, History]:
    """Each turn that the best play can come to, with a shortest way there."""
    start, found = best.game.beliefs[0], {}
    known: dict[Belief, History] = {start: ()}
    waiting = deque([start])
    while waiting:
        for event, _, after in best.onward(belief := waiting.popleft()):
            if isinstance(event, Turn):
                found[event] = known[belief]
            if after not in known:
                known[after] = (*known[belief], _as_recalled(best, event))
                waiting.append(after)
    return found


def _as_recalled(best: BestPlay, event: Turn | Value) -> Value | Decided:
    return (
        Decided(event.move, event.options[best.pick(event)]) if isinstance(event, Turn) else event
    )


def situations(
    best: BestPlay, move: s.Move, kept: Sequence[Clue]
) -> Iterator[tuple[tuple[Any, ...], Turn]]:
    """Every reading that the clues can have at this decision, with its turn."""
    first = best.game.beliefs[0], tuple(clue.start for clue in kept)
    met, waiting = {first}, [first]
    while waiting:
        belief, state = waiting.pop()
        for event, _, after in best.onward(belief):
            budget.check(5 + len(kept))
            if isinstance(event, Turn) and event.move is move:
                yield tuple(clue.read(x) for clue, x in zip(kept, state, strict=True)), event
            recalled = _as_recalled(best, event)
            then = after, tuple(c.after(x, recalled) for c, x in zip(kept, state, strict=True))
            if then not in met:
                met.add(then)
                waiting.append(then)


class Rules:
    def __init__(self, best: BestPlay) -> None:
        self._best, self._histories = best, histories(best)
        self._asks_again: dict[Belief, bool] = {}
        for belief in reversed(best.game.beliefs):
            later = (self._asks_again[after] for _, after in belief.sights.values())
            self._asks_again[belief] = bool(best.game.turns[belief]) or any(later)

    def __iter__(self) -> Iterator[Rule]:
        moves = {turn.move.id: turn.move for turn in self._histories}
        for _, move in sorted(moves.items()):
            pasts = {turn: past for turn, past in self._histories.items() if turn.move is move}
            found: list[Rule] = []
            with suppress(LimitReached), budget.allowing(_EFFORT):
                self._shorten(found, move, pasts)
            with suppress(LimitReached), budget.allowing(_EFFORT):
                found = found or [
                    self._proved(move, in_turn([*pasts.values()], move)) or Rule(move)
                ]
            yield found[-1] if found else Rule(move)

    def _shorten(self, found: list[Rule], move: s.Move, pasts: dict[Turn, History]) -> None:
        """Adds ever shorter rules to those found."""
        known = list(clues(list(pasts.values()), move))
        budget.check(len(known) * sum(map(len, pasts.values())) // 4)
        readings = [[c.read(reduce(c.after, p, c.start)) for p in pasts.values()] for c in known]
        for size in range(_MOST_CLUES + 1):
            if found and size > min(_length(found[-1]), len(found[-1].clues) + 1):
                return
            guesses: list[Rule] = []
            for some in combinations(range(len(known)), size):
                keys = zip(*(readings[n] for n in some), strict=True) if some else [()] * len(pasts)
                kept = [known[n] for n in some]
                guesses += filter(None, [self._rule(move, kept, zip(keys, pasts, strict=True))])
            for guess in sorted(guesses, key=_length)[:_MOST_TRIED]:
                shortest = _length(found[-1]) if found else inf
                rule = self._proved(move, guess.clues) if _length(guess) < shortest else None
                found += [rule] if rule and _length(rule) < shortest else []

    def _proved(self, move: s.Move, kept: Sequence[Clue]) -> Rule | None:
        return self._rule(move, kept, situations(self._best, move, kept))

    def _rule(
        self, move: s.Move, kept: Sequence[Clue], met: Iterable[tuple[tuple[Any, ...], Turn]]
    ) -> Rule | None:
        table: _Table = {}
        is_the_other = bool(kept) and all(
            clue.kind in ("sight", "last", "decision") and clue.about != (move,) for clue in kept
        )
        for key, turn in met:
            budget.check(5)
            allowed = self._allowed(turn)
            table[key] = [x for x in table.get(key, allowed) if x in allowed]
            if not table[key]:
                return None
            others = [x for x in turn.options if x not in key] if is_the_other else []
            is_the_other = len(others) == 1 and others[0] in allowed
        if len(kept) == 1 and all(key[0] in allowed for key, allowed in table.items()):
            return Rule(move, kept, formula="same")
        return Rule(move, kept, formula="other") if is_the_other else _charted(move, kept, table)

    def _allowed(self, turn: Turn) -> list[Value]:
        """Another option may tie, but could lead to turns that the rules were not proved for."""
        first, *tied = self._best.picks[turn]
        last = (n for n in tied if not self._asks_again[turn.after[n]])
        return [turn.options[n] for n in (first, *last)]


def _length(rule: Rule) -> int:
    return len(rule.rows) * (len(rule.clues) + 1) + len(rule.clues)


def _charted(move: s.Move, kept: Sequence[Clue], table: _Table) -> Rule:
    """Runs of the last clue are joined, and the commonest decision is left for last."""
    noted: _Table = {
        tuple(x if x is None else plain(x) for x in key): ok for key, ok in table.items()
    }
    rows: list[tuple[tuple[Any, ...], Value]] = []
    for start, group in groupby(sorted(noted, key=natural_order), lambda key: key[:-1]):
        keys = list(group)
        are_numbers = len(keys) > 2 and all(type(key[-1]) in (int, Fraction) for key in keys)
        runs: list[tuple[list[Any], list[Value]]] = []
        for key in keys:
            if are_numbers and runs and (both := [x for x in runs[-1][1] if x in noted[key]]):
                runs[-1] = [*runs[-1][0], key], both
            else:
                runs.append(([key], noted[key]))
        for run, allowed in runs:
            low, high = (None if run[n] == keys[n] else run[n][-1] for n in (0, -1))
            is_a_span = are_numbers and (run[1:] or kept[-1].kind not in ("sight", "decision"))
            rows.append(((*start, Between(low, high)) if is_a_span else run[0], allowed[0]))
    taken = [option for _, option in rows]
    usual = max(reversed(dict.fromkeys(taken)), key=taken.count)
    if taken.count(usual) * 3 < len(taken):
        return Rule(move, kept, [(key, plain(option)) for key, option in rows])
    return Rule(move, kept, [(key, plain(x)) for key, x in rows if x != usual], plain(usual))
