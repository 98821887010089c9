"""Why a trick that can fail works as often as it does."""

from __future__ import annotations

from collections.abc import Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import cast

from cardwright.chances.sample import Sample
from cardwright.core import syntax as s
from cardwright.explaining.findings import Finding
from cardwright.explaining.side_questions import (
    holds,
    is_proved,
    probe_value,
    probing,
    sights,
    verdict,
)
from cardwright.language.script import Script
from cardwright.prover import Proof
from cardwright.support.budget import budget
from cardwright.support.errors import CardwrightError

_RUNS, _EFFORT, _MOST_TRIES, _GLANCES = 4_000, 600_000, 60, 80


@dataclass(frozen=True)
class HowOften(Finding):
    """The share of runs that work: exactly, or among so many `samples`."""

    share: Fraction
    samples: int | None = None


@dataclass(frozen=True)
class Tries(Finding):
    """The claim needs one of `count` tries to come off, or all. They have these chances."""

    needs_all: bool
    chances: Sequence[Fraction]


@dataclass(frozen=True)
class StayTogether(Finding):
    """A turn of the loop treats two numbers alike, so once equal they stay equal."""

    names: tuple[str, str]


@dataclass(frozen=True)
class OnlyAt(Finding):
    """The claim holds unless a loop is left at one of these `turns`, or at its last."""

    loop: s.Loop
    name: str
    turns: Sequence[int]


class NeedsLuck(Finding):
    """It cannot fail if every `chance` comes off."""


@dataclass(frozen=True)
class Spread(Finding):
    value: s.Expression
    shares: Mapping[str, Fraction]


def how_often(script: Script, proof: Proof) -> HowOften | None:
    if proof.probability is not None:
        return HowOften(proof.probability)
    if script.is_open_ended or script.has(s.Observe):
        return None
    with suppress(CardwrightError), budget.allowing(3 * _EFFORT):
        sample, most = Sample(script, None, 0), budget.spent + _EFFORT
        sample.grow(_RUNS, lambda: budget.spent > most)
        return HowOften(Fraction(sample.count(True), sample.runs), sample.runs)
    return None


def luck(script: Script, claims: Sequence[s.Claim]) -> list[Finding]:
    found: list[Finding] = []
    if len(claims) == 1 and any(line is claims[0] for line in script.statements):
        found += filter(
            None, (way(script, claims[0]) for way in (_tries, _stay_together, _only_at))
        )
    has_chances = any(isinstance(part, s.Arm) and part.by_chance for part in script.parts)
    lucky = cast("Iterator[s.Statement]", map(_with_luck, script.statements))
    return (
        [*found, NeedsLuck()] if has_chances and is_proved(script.with_statements(lucky)) else found
    )


def spreads(script: Script, proof: Proof) -> Iterator[Spread]:
    """Of the reports that every run makes just once, in a script that claims nothing."""
    names = [part.name for part in script.parts if isinstance(part, s.Report)]
    for line in () if script.has(s.Claim) else script.statements:
        if (
            isinstance(line, s.Report)
            and names.count(line.name) == 1
            and proof.reports.get(line.name)
        ):
            yield Spread(line.value, proof.reports[line.name])


def _with_luck(part: s.Node) -> s.Node:
    if isinstance(part, s.Arm) and part.by_chance:
        part = s.changed(part, test=s.Literal(1, span=part.span))
    return s.remade(part, _with_luck)


def _tries(script: Script, claim: s.Claim) -> Tries | None:
    match claim.test:
        case s.Call("any" | "all" as word, (s.Each(body, name, s.Range() as source, None),)):
            seen = {row[0] for row in sights(script, {claim.id: [source]}, 5)}
        case _:
            return None
    is_fixed = all(
        isinstance(part, s.Literal | s.Range | s.Arithmetic) or _is_param(script, part)
        for part in s.walk(source)
    )
    if not is_fixed or len(seen) != 1 or not 1 < len(items := seen.pop()) <= _MOST_TRIES:
        return None
    chances = []
    with budget.allowing(_EFFORT * 2):
        for item in items:
            one = s.Each(
                body,
                name,
                s.ListOf((s.Literal(item, span=body.span),), span=body.span),
                None,
                span=body.span,
            )
            proof = verdict(probing(script, {claim.id: [s.Call("all", (one,), span=body.span)]}))
            if not proof or proof.probability is None:
                return None
            chances.append(proof.probability)
    return Tries(word == "all", chances)


def _only_at(script: Script, claim: s.Claim) -> OnlyAt | None:
    loops = [x for x in script.statements if isinstance(x, s.Loop) and x.name and x.id < claim.id]
    if not (loops and any(s.breaks((loop := loops[-1]).body)) and isinstance(loop.over, s.Range)):
        return None
    if not loop.name or loop.over.step or not isinstance(last := loop.over.last, s.Literal):
        return None
    seen = sights(script, {claim.id: [claim.test, probe_value("it", it=loop.name)]}, _GLANCES)
    turns = sorted({turn for is_true, turn in seen if not is_true} - {last.value})
    if not 0 < len(turns) <= 2 or len({turn for _, turn in seen}) <= len(turns) + 1:
        return None
    test = probe_value(f"so or it in {[*turns, last.value]}", so=claim.test, it=loop.name)
    return OnlyAt(loop, loop.name, turns) if holds(script, {claim.id: [test]}) else None


def _is_param(script: Script, part: s.Node) -> bool:
    setters = [p for p in script.parts if isinstance(part, s.Name) and s.bound_name(p) == part.text]
    return len(setters) == 1 and isinstance(setters[0], s.Param)


def _stay_together(script: Script, claim: s.Claim) -> StayTogether | None:
    match claim.test:
        case s.Compare(s.Name(one), "is", s.Name(other)):
            setting = [
                p for p in script.statements if p.id < claim.id and s.bound_names(p) & {one, other}
            ]
        case _:
            return None
    if not setting or not isinstance(loop := setting[-1], s.Loop) or any(s.breaks(loop.body)):
        return None
    values: dict[str, Hashable] = {one: "both", other: "both"}
    is_alike = (
        s.bound_name(loop) not in values
        and _carried_out(loop.body, values)
        and values[one] == values[other]
    )
    return StayTogether((one, other)) if is_alike else None


def _carried_out(block: s.Block, values: dict[str, Hashable]) -> bool:
    """Gives each name its value as a tree, in which the table stands for the moves made so far."""

    def tree(part: s.Node) -> Hashable:
        if isinstance(part, s.Name):
            return values.get(part.text, part.text)
        bare = s.remade(part, lambda child: s.Literal(0, span=part.span))
        reads = values.get("the table") if isinstance(part, s.Call | s.Index | s.Compare) else None
        return bare, reads, tuple(map(tree, s.children(part)))

    for line in block:
        match line:
            case s.Let(name, value):
                values[name] = tree(value)
            case s.Move(name=name):
                values["the table"] = line.id
                values |= {name: line.id} if name else {}
            case s.Branch(arms):
                start, ends = dict(values), list[tuple[Hashable, dict[str, Hashable]]]()
                for arm in arms:
                    test = arm.id if arm.by_chance else arm.test and tree(arm.test)
                    if not _carried_out(arm.body, inside := dict(start)):
                        return False
                    ends.append((test, inside))
                for name in {name for _, inside in ends for name in inside}:
                    if any(inside.get(name) != start.get(name) for _, inside in ends):
                        old = start.get(name, name)
                        values[name] = (
                            old,
                            tuple((test, inside.get(name, name)) for test, inside in ends),
                        )
            case s.Say() | s.Remark() | s.Claim():
                pass
            case _:
                return False
    return True
