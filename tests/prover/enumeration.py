"""The prover's plain twin: play every case with real cards, one at a time."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from fractions import Fraction

from cardwright.core import flow
from cardwright.core import syntax as s
from cardwright.engine.program import Play, Program
from cardwright.engine.replay import token_for
from cardwright.language.trick import script_of
from cardwright.table.coercions import plain, written
from cardwright.table.values import Dropped, FalseClaim, Impossible


class TooManyCases(Exception):
    pass


@dataclass
class Enumeration:
    cases: Counter = field(default_factory=Counter)
    mass: Counter = field(default_factory=Counter)
    reports: dict = field(default_factory=lambda: defaultdict(Counter))
    first_failure: str | None = None

    @property
    def probability(self):
        return Fraction(self.mass["passed"]) / (self.mass["passed"] + self.mass["failed"])

    @property
    def distributions(self):
        return {
            name: {value: mass / self.mass["passed"] for value, mass in masses.items()}
            for name, masses in self.reports.items()
        }


class _AtFork(Exception):
    pass


def _stop_at(fork):
    raise _AtFork(fork.offer)


def _resumed(play, case):
    twin = play.branch(lambda fork: case)
    twin.step()
    twin.decide = _stop_at
    return twin


def every_run(script, most, answers):
    """Each finished play in order, with how it ended and its probability."""
    pending = [
        (
            Play(Program.as_written(script, answers), _stop_at),
            None,
            Fraction(1),
        )
    ]
    met = 0
    while pending:
        play, case, mass = pending.pop()
        play = play if case is None else _resumed(play, case)
        try:
            play.to_the_end()
        except _AtFork as stop:
            (offer,) = stop.args
            if (met := met + offer.cases) > most:
                raise TooManyCases from None
            pending += [
                (play, n, mass * offer.probability(n)) for n in reversed(range(offer.cases))
            ]
        except (FalseClaim, Impossible):
            yield play, "failed", mass
        except Dropped:
            yield play, "dropped", mass
        else:
            yield play, "passed", mass


def answers_by_enumeration(script, most):
    """For each `knows` in turn, the values met with each list of observations."""
    answers = {}
    for place, claim in enumerate(script.statements):
        if isinstance(claim, s.Claim) and getattr(claim.test, "function", None) == "knows":
            so_far, met = (
                script.with_statements(script.statements[: place + 1]),
                defaultdict(set),
            )
            for play, ending, _ in every_run(so_far, most, answers):
                values = dict(zip(play.program.stage.variables, play.table.values, strict=True))
                if ending == "passed":
                    met[values[flow.OBSERVED] or ()].add(values[flow.DIVINED])
            answers = {**answers, claim.id: met}
    return answers


def enumerate_cases(trick, most=3_000):
    found, script = Enumeration(), script_of(trick)
    for play, ending, mass in every_run(script, most, answers_by_enumeration(script, most)):
        found.cases[ending] += 1
        found.mass[ending] += mass
        if ending == "failed" and found.first_failure is None:
            found.first_failure = token_for(play.cases)
        for name, value in play.program.reports(play.table.values).items():
            masses = found.reports[name]
            if ending == "passed":
                masses["(none)" if value is None else written(plain(value))] += mass
    return found
