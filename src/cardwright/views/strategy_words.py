"""The best play, in sentences and crib sheets."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from cardwright.core import syntax as s
from cardwright.deciding.best_play import BestPlay
from cardwright.deciding.clues import Clue
from cardwright.deciding.games import Turn
from cardwright.deciding.leaks import Leak, change
from cardwright.deciding.rules import Between, Rule
from cardwright.deciding.strategy import Strategy
from cardwright.engine.step_notes import spoken
from cardwright.language.script import Script
from cardwright.narrator.english import capital
from cardwright.narrator.naming import Names
from cardwright.narrator.phrases import Phrases
from cardwright.prover import Crib
from cardwright.support.wording import joined, ordinal, percent
from cardwright.table.coercions import plain
from cardwright.table.values import Plain

_MOST_ROWS_SAID = 3
_CLUES = {
    "last": "the last thing seen",
    "sights": "the number of things seen",
    "count": "the number of times that {0} was seen",
    "lead": "the lead of {0} over {1}",
    "total": "the total of what was seen",
    "highest": "the highest seen",
    "lowest": "the lowest seen",
}


def cell(value: Plain | Between | None) -> str:
    match value:
        case Between(None, None):
            return "anything"
        case Between(low, high) if low is None or high is None:
            return f"{high} or less" if low is None else f"{low} or more"
        case Between(low, high):
            return str(low) if low == high else f"{low} to {high}"
        case None:
            return "nothing yet"
        case bool():
            return "yes" if value else "no"
        case tuple() if not any(isinstance(item, tuple) for item in value):
            return " ".join(map(cell, value))
    return value if isinstance(value, str) else spoken(value)


def worth_words(worth: Fraction | None, is_a_mean: bool) -> str:
    if worth is None:
        return "ruled out"
    return f"{float(worth):.3g} on average" if is_a_mean else f"wins {percent(worth)}"


def verdict_on(best: BestPlay, turn: Turn, pick: int) -> str:
    """A player's own decision, with the best play beside it."""

    def priced(n: int) -> str:
        worth = worth_words(best.worth(turn.after[n]), bool(best.game.goal))
        return f"{cell(plain(turn.options[n]))} ({worth})"

    yours = f"You took {priced(pick)}"
    if pick in best.picks[turn]:
        return f"{yours}, and nothing is better."
    return f"{yours}. The best play was {priced(best.pick(turn))}."


def strategy_lines(strategy: Strategy) -> Iterator[str]:
    best = strategy._best
    script = best.game.script
    for rule in strategy._rules:
        is_one = sum(x.move.name == rule.move.name for x in strategy._rules) == 1
        where = "" if is_one else f" at line {script.line(rule.move)}"
        line = f"For {decision_name(rule.move)}{where}, {_advice(script, rule)}."
        if (second := best.second_best(rule.move)) is not None:
            once = ", the first time," * (not any(x is rule.move for x in script.statements))
            worth = worth_words(second, bool(best.game.goal))
            line += f" The next best choice{once} {'gives ' * bool(best.game.goal)}{worth} in all."
        yield line


def decision_name(move: s.Move) -> str:
    return f"“{s.as_written(move.name or '').replace('_', ' ')}”"


def _advice(script: Script, rule: Rule) -> str:
    clues = [_clue(script, clue) for clue in rule.clues]
    if rule.formula:
        others = f"the one that is {'neither' if clues[1:] else 'not'} {' nor '.join(clues)}"
        return f"take {others if rule.formula == 'other' else clues[0]}"
    if len(rule.rows) > _MOST_ROWS_SAID:
        return f"go by the table, from {joined(clues) if len(clues) < 4 else 'all that was seen'}"
    if rule.otherwise is None and not rule.rows:
        return "no rule was found that is short enough to learn"
    cases = []
    for key, option in rule.rows:
        tests = [
            f"{clue} is {cell(value)}"
            for clue, value in zip(clues, key, strict=True)
            if value != Between(None, None)
        ]
        cases.append(f"{_taking(option)} if {joined(tests or ['you get this far'])}")
    if rule.otherwise is not None:
        cases.append(f"{'otherwise' if cases else 'always'} {_taking(rule.otherwise)}")
    return "; ".join(cases)


def _taking(option: Plain) -> str:
    if isinstance(option, str):
        return f"choose “{option}”"
    return f"{'say' if isinstance(option, bool) else 'take'} {cell(option)}"


def _clue(script: Script, clue: Clue) -> str:
    if clue.kind == "decision":
        return f"what you took for {decision_name(clue.about[0])}"
    if clue.kind == "turns":
        return f"the number of times that you have decided on {decision_name(clue.about[0])}"
    if clue.kind != "sight":
        return _CLUES[clue.kind].format(*map(cell, clue.about))
    (place,), sights = clue.about, [x for x in script.parts if isinstance(x, s.Observe)]
    if not all(any(x is line for line in script.statements) for x in sights[: place + 1]):
        return f"the {ordinal(place + 1)} thing seen"
    if isinstance(seen := sights[place].value, s.Name):
        return f"“{seen.text.replace('_', ' ')}”"
    return Phrases(Names(script, by_letters=False)).noun(seen)


def strategy_cribs(strategy: Strategy, are_all: bool = False) -> Iterator[Crib]:
    script = strategy._best.game.script
    for rule in strategy._rules:
        headings = [*(_clue(script, clue) for clue in rule.clues), decision_name(rule.move)]
        rows = [(tuple(map(cell, key)), cell(option)) for key, option in rule.rows]
        rows += [(("otherwise",), cell(x)) for x in [rule.otherwise] if x is not None]
        if len(rule.rows) <= _MOST_ROWS_SAID:
            headings, rows = headings[-1:], [((), _advice(script, rule))] * are_all
        titles = (text.strip("“”") if text[0] == "“" else capital(text) for text in headings)
        if rows:
            yield Crib(script.line(rule.move), tuple(titles), tuple(rows))


def leak_line(leak: Leak) -> str:
    seen = joined([cell(sight) for sight in leak.observed] or ["nothing at all"])
    return f"What tells most is to see {seen}: then {change(leak.secret, leak.before, leak.after)}."
