"""What to say about odds, in whichever medium."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction
from typing import NamedTuple

from cardwright.chances.result import Odds
from cardwright.core.syntax import GOAL
from cardwright.engine.reports import mean_of
from cardwright.support.wording import counted, grouped, percent, probability


class Spread(NamedTuple):
    """Reports, and the words that follow each one's name."""

    reports: Mapping[str, Mapping[str, Fraction]]
    among: str


def leads_with_reports(odds: Odds) -> bool:
    """A script that claims nothing cannot be said to work."""
    is_a_game = odds.strategy is not None or odds.stated_play
    return not (odds._has_claim or is_a_game) and any(odds.reports.values())


def spreads(odds: Odds) -> Iterator[Spread]:
    works = " in the runs that work" if odds._has_claim else " in the runs that finish"
    yield Spread(odds.reports, works * (odds.probability != 1))
    if odds.failing_reports:
        yield Spread(odds.failing_reports, " in the runs that fail")


def odds_lines(odds: Odds) -> Iterator[str]:
    """The headline, and then what else should be known."""
    if odds.probability is None:
        yield "No odds can be given." if odds.samples else "This trick has no probability."
    elif odds.strategy is not None or odds.stated_play:
        yield from _playing(odds, odds.probability)
    elif odds._has_claim:
        yield from _working(odds, odds.probability)
    else:
        yield from _unclaimed(odds, 1 - odds.probability)
    if stuck := odds.impossible:
        cause = "; ".join(stuck.facts)
        yield f"In some runs, line {stuck.line} (`{stuck.statement}`) cannot be done: {cause}."
    if odds.reason:
        yield f"{odds.reason[0].upper()}{odds.reason[1:]}."
    if odds.failing_reports is not None and odds.probability == 1:
        yield "No run fails." if odds.exact else "No sampled run failed."


def early_line(odds: Odds) -> str:
    """All in one line, for an answer that is still to be replaced."""
    return " ".join([*odds_lines(odds), "Still working on the exact answer."])


def _playing(odds: Odds, works: Fraction) -> Iterator[str]:
    from cardwright.views.strategy_words import strategy_lines

    play = f"the stated play ({odds.stated_play})" if odds.stated_play else "the best play"
    if odds.reports.get(GOAL):
        shares = odds.reports[GOAL]
        mean = mean_words(GOAL, shares, odds) if odds.value is None else _exactly(odds.value)
        yield f"With {play}, the result is {mean} on average."
    if odds._has_claim:
        first, *rest = _working(odds, works)
        yield from [f"With {play}: {first[0].lower()}{first[1:]}", *rest]
    elif GOAL not in odds.reports or works < 1 or not odds.exact:
        yield from _unclaimed(odds, 1 - works)
    if odds.strategy is not None:
        yield from strategy_lines(odds.strategy)
        return
    if odds.impossible and GOAL in odds.reports:
        return  # the mean leaves out those runs, so it bounds nothing
    side = "an upper" if odds._minimizes else "a lower"
    yield f"That is {side} bound: the best play does at least as well."


def _working(odds: Odds, works: Fraction) -> Iterator[str]:
    if odds.low is None or odds.high is None:
        yield f"It works with probability {probability(works)}, worked out exactly."
    else:
        yield f"Sampled: it works about {percent(works)} of the time."
        yield f"The 99% interval is {odds.low:.2%} to {odds.high:.2%}, from {_runs(odds)}."


def _unclaimed(odds: Odds, fails: Fraction) -> Iterator[str]:
    yield "Worked out exactly." if odds.exact else f"Sampled: from {_runs(odds)}."
    if not odds.reports:
        yield "The script has no `claim` and no `report`, so there is nothing to give odds on."
    if fails and (odds.low is None or odds.high is None):
        yield f"A move is impossible with probability {probability(fails)}."
    elif fails and odds.low is not None and odds.high is not None:
        yield (
            f"A move is impossible about {percent(fails)} of the time; "
            f"the 99% interval is {1 - odds.high:.2%} to {1 - odds.low:.2%}."
        )


def _runs(odds: Odds) -> str:
    return f"{counted(odds.samples or 0, 'random run')} with seed {odds.seed}"


def mean_words(name: str, shares: Mapping[str, Fraction], odds: Odds | None = None) -> str:
    """Nothing, unless the report is of numbers. An exact fraction is given if it can be read."""
    if (mean := mean_of(shares)) is None:
        return ""
    if not odds or odds.exact:
        return _exactly(mean)
    ends = odds.mean_intervals.get(name) if odds.reports.get(name) is shares else None
    interval = f" (99% interval {' to '.join(map(_rounded, ends))})" if ends else ""
    return f"about {_rounded(mean)}{interval}"


def _exactly(mean: Fraction) -> str:
    is_readable = 1 < mean.denominator < 10**15 and abs(mean) < 10**15
    return f"{mean} ({_rounded(mean)})" if is_readable else _rounded(mean)


def _rounded(number: Fraction) -> str:
    return grouped(round(number)) if abs(number) > 10**5 else f"{float(number):.5g}"
