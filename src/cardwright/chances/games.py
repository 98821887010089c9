"""The odds of a game: under its best play or, past the limits, under a stated one."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import replace

from cardwright.chances.result import Odds
from cardwright.deciding.best_play import best_play
from cardwright.deciding.playing import as_played
from cardwright.deciding.stated import stated
from cardwright.deciding.strategy import Strategy
from cardwright.language.script import Script
from cardwright.support.budget import budget
from cardwright.support.limits import LimitReached

_SHARE = 0.6


def game_odds(
    script: Script, play: Mapping[str, str] | None, odds_of: Callable[[Script], Odds]
) -> Odds:
    if play:
        return _bound(script, play, odds_of)
    try:
        with budget.share(_SHARE):
            played = as_played(script, for_its_goal=True)
    except LimitReached as reached:
        if not script.is_a_game:
            raise
        found = _bound(script, {}, odds_of)
        better = "State a better play, to get a better bound"
        return replace(found, reason=f"the best play was not found, because {reached}. {better}")
    found = odds_of(played)
    if not script.is_a_game:
        return replace(found, value=found.means.get(script.goal.name) if script.goal else None)
    best = best_play(script, script.goal)
    return replace(found, value=best.value if script.goal else None, strategy=Strategy(best))


def _bound(script: Script, play: Mapping[str, str], odds_of: Callable[[Script], Odds]) -> Odds:
    words = "; ".join(f"{name} = {how}" for name, how in play.items())
    return replace(
        odds_of(stated(script, play)),
        stated_play=words or "always the first option",
        _minimizes=bool(script.goal and script.goal.sign < 0),
    )
