"""Getting past steps that are too hard to explore, by asking the prover where the cards can be."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from cardwright.core import syntax as s
from cardwright.explaining.side_questions import probe_value, probing, verdict
from cardwright.outline.experiments import Lab
from cardwright.outline.quantities import piles_of
from cardwright.outline.sketch import Sketch
from cardwright.outline.steps import Step
from cardwright.table.legend import AS_DRAWN
from cardwright.table.values import Named, Pile

_FURTHEST, _MOST_TABLES, _EFFORT = 5, 60, 400_000
_WHERE = "sum(position(x, p) for i in [1] if x in p)"


def leap(lab: Lab, steps: Sequence[Step]) -> tuple[Step, list[Sketch]] | None:
    """It lands where the sample runs have fewest different tables."""
    if lab.pack.twin is not None or any(pile.family for pile in lab.pack.piles):
        return None
    landings = [
        (ways, step)
        for step in steps[:_FURTHEST]
        if not step.claims and (ways := _sampled(lab, step))
    ]
    if not landings:
        return None
    step = min(landings, key=lambda pair: pair[0])[1]
    earlier = [line for line in lab.script.statements if line.id <= step.line.id]
    used = s.bound_names(*earlier) | {x.text for x in s.walk(*earlier) if isinstance(x, s.Name)}
    cards, piles = _cards(lab, step), [pile for pile in piles_of(lab.pack) if pile.name in used]
    asked = [probe_value("size(p)", p=pile.name) for pile in piles]
    asked += [probe_value(_WHERE, x=card, p=pile.name) for card in cards for pile in piles]
    report = s.Report("table", s.ListOf(tuple(asked), span=step.line.span), span=step.line.span)
    proof = verdict(probing(lab.script, after={step.line.id: [report]}), _EFFORT)
    rows = proof.reports.get("table", {}) if proof and proof.verdict == "proved" else {}
    if not 0 < len(rows) <= _MOST_TABLES:
        return None
    return step, [_table(lab, step, piles, map(int, re.findall(r"\d+", row))) for row in rows]


def _cards(lab: Lab, step: Step) -> list[str]:
    """The names that are read later, and that steps have set by now."""
    values, slot = lab.tables[step][0].values, lab.pack.variable
    names = sorted(step.live & lab.pack.variables.keys())
    return [name for name in names if values[slot(name)] != lab.empty.values[slot(name)]]


def _sampled(lab: Lab, step: Step) -> int:
    """How many ways the named cards lie. Nothing, unless they are all there is to remember."""
    rows = set()
    for table in lab.tables[step]:
        cards = [table.values[lab.pack.variable(name)] for name in _cards(lab, step)]
        named = [table.where(card) for card in cards if isinstance(card, Named)]
        if len(set(named)) < len(cards) or table.piles[lab.pack.held.slot]:
            return 0
        rows.add(tuple(named))
    return len(rows)


def _table(lab: Lab, step: Step, piles: Sequence[Pile], numbers: Iterator[int]) -> Sketch:
    table, pack = lab.empty.copy(), lab.pack
    table.piles += [""] * (len(pack.piles) - len(table.piles))
    for pile in piles:
        size = next(numbers)
        table.piles[pile.slot] = pack.new_cards(
            [tuple(pack.faces)] * size, AS_DRAWN, table.last_tag
        )
        table.last_tag += size
    for name in _cards(lab, step):
        for pile in piles:
            if position := next(numbers):
                table.values[pack.variable(name)] = table.keep(pile.at(position - 1))
    return table
