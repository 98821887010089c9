"""The forms of pattern. Each file has one, with its equations, test, words and guesser."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from pkgutil import iter_modules

from cardwright.outline.forms.alike import Alike
from cardwright.outline.forms.count import Count, is_parity
from cardwright.outline.forms.groups import Groups
from cardwright.outline.forms.match import Match
from cardwright.outline.forms.mirror import Mirror
from cardwright.outline.forms.reads import Reads
from cardwright.outline.forms.score import Score
from cardwright.outline.forms.sets import Sets
from cardwright.outline.forms.steps import Steps
from cardwright.outline.guessing import GUESSERS, Evidence
from cardwright.outline.patterns import Pattern
from cardwright.outline.quantities import Aspect
from cardwright.outline.sketch import Sketch
from cardwright.outline.steps import Step
from cardwright.support.budget import budget

__all__ = [
    "Alike",
    "Count",
    "Groups",
    "Match",
    "Mirror",
    "Reads",
    "Score",
    "Sets",
    "Steps",
    "fitting",
    "is_parity",
]

for _form in iter_modules(__path__):
    import_module(f"{__name__}.{_form.name}")


def fitting(step: Step, tables: Sequence[Sketch], aspects: Sequence[Aspect]) -> list[Pattern]:
    """The patterns that fit every sample table after a step, the simplest first."""
    seen, ways = Evidence(step, tables, aspects), sorted(GUESSERS, key=GUESSERS.__getitem__)
    guesses = dict.fromkeys(one for guess in ways for x in aspects for one in guess(seen, x))
    budget.check(60 * len(guesses))
    found = [guess for guess in guesses if all(map(guess.holds, seen.tables))]
    regular = {(x.aspect, x.pile) for x in found if isinstance(x, Steps) and x.rise}
    return [x for x in found if not (isinstance(x, Reads) and (x.aspect, x.pile) in regular)]
