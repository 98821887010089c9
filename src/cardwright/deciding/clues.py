"""What a person can keep track of in a game: the things that a rule may speak of."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Any, Literal, NamedTuple, TypeAlias

from cardwright.core import syntax as s
from cardwright.engine.reports import natural_order
from cardwright.table.coercions import plain
from cardwright.table.values import Plain, Value

_MOST_COUNTED, _MOST_IN_TURN = 13, 12


class Decided(NamedTuple):
    move: s.Move
    option: Value


History: TypeAlias = "tuple[Value | Decided, ...]"
Kind: TypeAlias = Literal[
    "sight", "last", "sights", "count", "lead", "total", "highest", "lowest", "decision", "turns"
]


class Clue(NamedTuple):
    """A fold over what has been seen and decided. `about` depends on its kind."""

    kind: Kind
    about: tuple[Any, ...]
    start: Any
    step: Callable[[Any, Any], Any]
    read: Callable[[Any], Any] = lambda kept: kept

    def after(self, kept: Any, event: Value | Decided) -> Any:
        is_its_kind = isinstance(event, Decided) == (self.kind in ("decision", "turns"))
        return self.step(kept, event) if is_its_kind else kept


EVERYTHING = Clue("sights", (), (), lambda kept, seen: (*kept, seen))


def clues(histories: Sequence[History], move: s.Move) -> Iterator[Clue]:
    """Those that may bear on a decision with these histories, the simplest first."""
    sights = [[x for x in history if not isinstance(x, Decided)] for history in histories]
    longest, values = max(map(len, sights)), {x for seen in sights for x in seen}
    for place in range(longest if longest <= _MOST_IN_TURN else 0):
        yield _sight(place)
    earlier = {x.move.id: x.move for past in histories for x in past if isinstance(x, Decided)}
    yield from map(_decision, earlier.values())
    if longest > 1:
        yield Clue("last", (), None, lambda _, seen: seen)
        yield from _tallies(sorted(values, key=lambda x: natural_order(plain(x))))
    yield from map(_turns, {move.id: move, **earlier}.values())


def in_turn(histories: Sequence[History], move: s.Move) -> list[Clue]:
    """Every sight, by its place; and the number of the turn, if it can be other than the first."""
    longest = max(sum(not isinstance(x, Decided) for x in history) for history in histories)
    is_again = any(isinstance(x, Decided) and x.move is move for past in histories for x in past)
    return [*map(_sight, range(longest)), *[_turns(move)] * is_again]


def _turns(move: s.Move) -> Clue:
    return Clue("turns", (move,), 0, lambda n, decided: n + (decided.move is move))


def _sight(place: int) -> Clue:
    def step(kept: tuple[int, Value | None], seen: Value) -> tuple[int, Value | None]:
        return kept if kept[0] > place else (kept[0] + 1, seen if kept[0] == place else None)

    return Clue("sight", (place,), (0, None), step, lambda kept: kept[1])


def _decision(move: s.Move) -> Clue:
    return Clue("decision", (move,), None, lambda old, new: new.option if new.move is move else old)


def _tallies(values: list[Value]) -> Iterator[Clue]:
    if len(values) == 2:
        weights = {values[0]: 1, values[1]: -1}
        yield Clue("lead", (*map(plain, values),), 0, lambda n, seen: n + weights.get(seen, 0))
    if all(isinstance(value, int | Fraction) for value in values):
        yield Clue("total", (), 0, lambda n, seen: n + seen if seen in values else n)
        for kind, keep in ("highest", max), ("lowest", min):
            yield _extreme(kind, keep, values)
    yield Clue("sights", (), 0, lambda n, _: n + 1)
    yield from map(_count, values if len(values) <= _MOST_COUNTED else ())


def _extreme(kind: Any, keep: Callable[[Any, Any], Plain], values: list[Value]) -> Clue:
    return Clue(
        kind,
        (),
        None,
        lambda x, seen: x if seen not in values else keep(seen if x is None else x, seen),
    )


def _count(value: Value) -> Clue:
    return Clue("count", (plain(value),), 0, lambda n, seen: n + (seen == value))
