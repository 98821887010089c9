"""Every run of a small script with real cards, to hold an explanation against."""

from typing import NamedTuple

from cardwright import explain, parse
from cardwright.core import syntax as s
from cardwright.engine.program import Play, Program, past
from cardwright.explaining.argument import argued
from cardwright.language.trick import script_of
from cardwright.support.budget import budget
from cardwright.table.offers import Fork
from cardwright.table.values import Dropped, Ending, Named
from tests.helpers import script


class TooMany(Exception):
    pass


class Shot(NamedTuple):
    """The table after one instruction. A card is its face, whether it is up, and its tag."""

    line: s.Line
    piles: dict
    values: dict
    outcome: object

    def where(self, tag):
        return next(
            (pile, position)
            for pile, cards in self.piles.items()
            for position, card in enumerate(cards, 1)
            if card.tag == tag
        )

    def place(self, name):
        assert isinstance(self.values[name], Named)
        return self.where(self.values[name].tag)


class Trace(NamedTuple):
    shots: list
    ok: bool

    def after(self, line):
        return [
            shot for shot in self.shots if shot.line.id == line.id and type(shot.line) is type(line)
        ]

    def before(self, line):
        return next(
            a for a, b in zip(self.shots, self.shots[1:], strict=False) if b.line.id == line.id
        )


def all_runs(script, most=6_000):
    program, found = Program.as_written(script), []
    stage, waiting = program.stage, [(Play(program, None).table, 0, [])]

    def shot(table, index, outcome=None):
        meaning = stage.legend.meaning
        piles = {
            p.name: [meaning[c] for c in cards]
            for p, cards in zip(stage.piles, table.piles, strict=False)
        }
        return Shot(
            program.code[index],
            piles,
            dict(zip(stage.variables, table.values, strict=False)),
            outcome,
        )

    while waiting:
        table, index, shots = waiting.pop()
        obstacle = None
        while index < len(program.code) and obstacle is None:
            after, obstacle = program.advance(table, index)
            if obstacle is None:
                shots, index = [*shots, shot(table, index)], after
            if len(shots) > 2_000:
                raise TooMany
        if isinstance(obstacle, Fork):
            if len(found) + len(waiting) + obstacle.offer.cases > most:
                raise TooMany
            for case in range(obstacle.offer.cases):
                twin, outcome = table.copy(), obstacle.offer.outcome(case)
                try:
                    onward = past(obstacle, twin, index, outcome)
                except Ending:
                    found.append(Trace(shots, False))
                else:
                    waiting.append((twin, onward, [*shots, shot(twin, index, outcome)]))
        elif not isinstance(obstacle, Dropped):
            found.append(Trace(shots, obstacle is None))
    return found


def argument_for(text):
    """The findings for a script, and all its runs."""
    script = script_of(parse(text.replace("; ", "\n")))
    with budget.limited(None, None):
        return argued(script).findings, all_runs(script)


def only(findings, kind):
    (found,) = (one for one in findings if isinstance(one, kind))
    return found


def told(text):
    explanation = explain(script(text), timeout=None, algebra=False)
    assert explanation.verdict == "proved"
    return " ".join(dict.fromkeys([explanation.idea or "", *explanation.reasons]))
