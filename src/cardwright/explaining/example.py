"""One real run, with small numbers chosen, on which a lesson shows its facts."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Sequence
from itertools import pairwise

from cardwright.core import syntax as s
from cardwright.outline.columns import Spot, Subject
from cardwright.outline.experiments import Lab, Sample
from cardwright.outline.fitting import Divided, Formula
from cardwright.outline.letters import Letter, plain
from cardwright.outline.player import CHOICE
from cardwright.outline.quantities import Size, Variable
from cardwright.outline.sketch import Sketch
from cardwright.outline.steps import Step

_FEW, _BORDERLINE = 4, 30


class Example:
    """Of a step that is taken several times, it has the last. It notes the letters `used`."""

    def __init__(self, lab: Lab) -> None:
        self.pack, self.used = lab.pack, dict[Letter, int]()
        self.rows = [row[:2] for row in _handiest(lab.samples).tables]
        self.after: dict[Step, Sketch] = dict(self.rows)
        earlier = [lab.empty, *(table for _, table in self.rows)]
        self.before = {step: table for (step, _), table in zip(self.rows, earlier, strict=False)}

    def spot(self, card: Subject, step: Step) -> Spot | None:
        return card.on(self.after[step]) if step in self.after else None

    def value(self, formula: Formula, table: Sketch) -> int:
        """Sizes and variables are read from that table. Raises `KeyError` if there is none such."""
        return formula.constant + sum(n * self.term(x, table) for x, n in formula.terms)

    def term(self, term: Hashable, table: Sketch) -> int:
        match term:
            case Divided():
                return term.of(self.term(term.term, table))
            case Size() | Variable() if (number := term.read(table)) is not None:
                return number
            case Letter() if type(noted := self.letter(term)) is int:
                return self.used.setdefault(term, noted)
        raise KeyError(term)

    def note(self, terms: Iterable[Hashable]) -> None:
        """Counts those that are letters as used."""
        values = {x: self.letter(x) for x in terms if isinstance(x, Letter)}
        self.used |= {letter: n for letter, n in values.items() if type(n) is int}

    def letter(self, letter: Letter) -> object:
        notes = self.after[letter.step].notes if letter.step in self.after else {}
        return plain(notes.get(id(letter.source) if letter.source else CHOICE), True)


def _handiest(samples: Sequence[Sample]) -> Sample:
    """It should work, take every step, and have different small numbers, none on the borderline."""
    chosen = [
        {
            step: n
            for step, table, _ in one.tables
            if step.is_free and type(n := plain(table.notes.get(CHOICE), True)) is int
        }
        for one in samples
    ]
    every = {step: [x[step] for x in chosen if step in x] for one in chosen for step in one}
    handy = {step: min(min(ns) + _FEW, (min(ns) + max(ns) + 1) // 2) for step, ns in every.items()}

    def clumsiness(at: int) -> tuple[bool, int, int]:
        numbers = chosen[at]
        cost = sum(
            abs(n - handy[step]) + _BORDERLINE * (n == min(every[step]))
            for step, n in numbers.items()
        )
        steps = {row[0] for row in samples[at].tables}
        named = [*_named_numbers(samples[at]).values()]
        cost += _FEW * (len(named) - len({*named}))
        cost += 3 * _FEW * _idle_mixings(samples[at])
        return (
            not samples[at].works,
            -len(steps),
            cost + _FEW * (len(numbers) - len({*numbers.values()})),
        )

    return samples[min(range(len(samples)), key=clumsiness)]


def _idle_mixings(sample: Sample) -> int:
    """How many free choices join piles, yet leave the cards on top as they were."""
    return sum(
        any(new != old and new[:_FEW] == old[:_FEW] != "" for new in now.piles for old in was.piles)
        for (_, was, _), (step, now, _) in pairwise(sample.tables)
        if step.is_free and now.piles.count("") > was.piles.count("")
    )


def _named_numbers(sample: Sample) -> dict[str, int | None]:
    lets = ((x.line, table) for x, table, _ in sample.tables if not x.turns)
    named = {x.name: Variable(x.name).read(table) for x, table in lets if isinstance(x, s.Let)}
    return {name: n for name, n in named.items() if n is not None}
