"""The best play in a game, by backward induction on its beliefs."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import NamedTuple, TypeAlias, cast

from cardwright.core import syntax as s
from cardwright.deciding.beliefs import Belief, End
from cardwright.deciding.games import Game, Turn, taking
from cardwright.deciding.rewriting import MIND, believing, chart, in_mind, with_lines
from cardwright.language.checks import is_decision
from cardwright.language.script import Script
from cardwright.support.budget import budget
from cardwright.table.values import Value

Picks: TypeAlias = "dict[Turn, Sequence[int]]"
_Score: TypeAlias = Callable[[End], "Fraction | None"]  # with None, the run does not count

_ONE = Fraction(1)


class Worth(NamedTuple):
    """A mean over the runs that count: their total score, and their probability."""

    total: Fraction
    weight: Fraction

    @property
    def mean(self) -> Fraction | None:
        return self.total / self.weight if self.weight else None


class BestPlay:
    """`picks` has all the best options at each turn, and the first of them is the one played.

    With a goal, it first avoids moves that are impossible, as far as it can.
    """

    def __init__(self, game: Game) -> None:
        self.game, self.sign = game, game.goal.sign if game.goal else 1
        self.picks: Picks = {
            turn: range(len(turn.after)) for turns in game.turns.values() for turn in turns.values()
        }
        every_option = self.picks
        self._worths: dict[Belief, Worth] = {}
        ends = {end for belief in game.beliefs for end in belief.ends}
        if not game.goal or End("failed") in ends:
            self._narrow(_passing, ends)
        self._open = self.picks if game.goal else every_option
        if game.goal:
            self._narrow(self._gain, ends)

    @property
    def value(self) -> Fraction | None:
        return self.worth(self.game.beliefs[0])

    def worth(self, belief: Belief) -> Fraction | None:
        """The mean of the goal, or the chance of passing, with best play from here on."""
        mean = self._worths[belief].mean
        return mean and self.sign * mean

    def pick(self, turn: Turn) -> int:
        return self.picks[turn][0]

    def _gain(self, end: End) -> Fraction | None:
        return self.sign * cast("Fraction", end.value) if end.how == "passed" else None

    def _narrow(self, score: _Score, ends: set[End]) -> None:
        """A decision may change which runs count, so the mean is a ratio (Dinkelbach, 1967)."""
        scores = {end: x for end in ends if (x := score(end)) is not None}
        level = min(scores.values(), default=Fraction(0)) - 1
        while True:
            picks = self._induced(scores, level)
            mean = self._worths[self.game.beliefs[0]].mean
            if mean is None or mean == level or len(scores) == len(ends):
                self.picks = picks
                return
            level = mean

    def _induced(self, scores: dict[End, Fraction], level: Fraction) -> Picks:
        """The picks that put the total furthest above `level` for each run that counts."""
        picks: Picks = {}
        worths = self._worths
        margins: dict[Belief, tuple[Fraction, bool]] = {}
        for belief in reversed(self.game.beliefs):
            budget.check(20)
            ways = [
                (p, Worth(scores[end], _ONE)) for end, p in belief.ends.items() if end in scores
            ]
            onward = [*belief.sights.values()]
            for turn in self.game.turns[belief].values():
                best = max(margins[turn.after[n]] for n in self.picks[turn])
                picks[turn] = [n for n in self.picks[turn] if margins[turn.after[n]] == best]
                onward.append((turn.chance, turn.after[picks[turn][0]]))
            parts = [*ways, *((p, worths[after]) for p, after in onward)]
            total, weight = (sum((p * x[n] for p, x in parts), Fraction(0)) for n in (0, 1))
            worths[belief] = Worth(total, weight)
            margins[belief] = total - level * weight, weight > 0
        return picks

    def ranked(self, turn: Turn) -> list[int]:
        """The options that are not the best, the least bad first. None risks an impossible move."""
        means = {n: self._worths[turn.after[n]].mean for n in self._open[turn]}
        rest = {n: x for n, x in means.items() if x is not None and n not in self.picks[turn]}
        return sorted(rest, key=lambda n: -rest[n])

    def onward(self, belief: Belief) -> Iterator[tuple[Turn | Value, Fraction, Belief]]:
        """What may come next when the best is played: a sight or a turn."""
        yield from ((sight, *rest) for sight, rest in belief.sights.items())
        for turn in self.game.turns[belief].values():
            yield turn, turn.chance, turn.after[self.pick(turn)]

    def second_best(self, move: s.Move) -> Fraction | None:
        """The value, if the next best option is taken the first time that this line is met."""
        reach = {self.game.beliefs[0]: Fraction(1)}
        (total, weight), is_different = self._worths[self.game.beliefs[0]], False
        for belief in (x for x in self.game.beliefs if x in reach):
            for event, chance, after in self.onward(belief):
                share = reach[belief] * chance
                if not (isinstance(event, Turn) and event.move is move):
                    reach[after] = reach.get(after, 0) + share
                    continue
                for other in self.ranked(event)[:1]:
                    best, worse = self._worths[after], self._worths[event.after[other]]
                    total += share * (worse.total - best.total)
                    weight += share * (worse.weight - best.weight)
                    is_different = True
        return self.sign * total / weight if is_different and weight else None

    @cached_property
    def script(self) -> Script:
        """With this play written in. It reads nothing but its observations."""
        game = self.game
        turns = {
            (x.number, line): turn for x in game.beliefs for line, turn in game.turns[x].items()
        }
        picks = chart({key: self.pick(turn) + 1 for key, turn in turns.items()})
        after = chart({key: turn.after[self.pick(turn)].number for key, turn in turns.items()})

        def played(line: s.Line) -> list[s.Node]:
            if not is_decision(line):
                return [line]
            noted = s.Note(MIND, in_mind(line.span, after, line.id), span=line.span, id=line.id)
            return [taking(line, in_mind(line.span, picks, line.id)), noted]

        lines = believing(game.script, game.beliefs, game.last_asking)
        return game.script.with_statements(with_lines(lines, played))


def _passing(end: End) -> Fraction | None:
    return None if end.how == "dropped" else Fraction(end.how == "passed")


@lru_cache(maxsize=2)
def best_play(script: Script, goal: s.Goal | None) -> BestPlay:
    with script.locating_errors():
        return BestPlay(Game(script, goal))
