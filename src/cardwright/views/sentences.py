"""What to say about a result, in whichever medium."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from fractions import Fraction

from cardwright.core import syntax as s
from cardwright.engine.record import Choice, Failure, Run, Step, TableCard
from cardwright.language.trick import script_of
from cardwright.prover import Counterexample, Proof
from cardwright.support.limits import ADVICE
from cardwright.support.wording import counted, grouped, is_rounded, joined, percent, probability
from cardwright.views.claims import what_is_proved

_GROWING = {
    "order": "the order of the cards in {}",
    "cards": "which cards lie in {}",
    "value": "the value of {}",
    "total": "a running total",
    "observed": "what has been observed",
    "mixing": "which of the mixed cards have been looked at",
}
_TAMING = {
    "order": "Ask about fewer of those cards, or only about their colours or suits.",
    "cards": "Ask less about those cards: their colours or suits, say, in place of their values.",
    "value": "Keep less in it: a remainder, say, or only whether it has passed some mark.",
    "total": "Add up fewer cards, or ask only whether there are any of a kind.",
    "observed": "Observe only what the performer really uses.",
    "mixing": "Look at fewer of the mixed cards, or ask only for their colours or suits.",
}


def headline(proof: Proof) -> str:
    cases, failing = proof.cases, proof.failing
    if proof.verdict == "undecided":
        return f"Undecided: {proof.reason}."
    if proof.verdict == "proved":
        uncounted = "all cases" if proof.by_formulas or proof.by_outline else "any number of turns"
        extent = uncounted if cases is None else _all_of(cases)
        if _uses(proof, s.Claim) or not proof.trick:
            return f"Proved for {extent}."
        return f"No claim to prove. Every move is possible, for {extent}."
    if proof.strategy is not None:
        return "Refuted: there is no sure way to play."
    if cases is None or failing is None or proof.probability is None:
        return "Refuted: a run fails."
    if is_rounded(cases):
        how_often = f"{percent(1 - proof.probability)} of the time"
        return f"Refuted: it fails {'every time' if failing == cases else how_often}."
    if failing == cases:
        return f"Refuted: it fails in {_all_of(cases)}."
    return f"Refuted: {grouped(failing)} of {counted(cases, 'case')} fail{'s' * (failing == 1)}."


def _uses(proof: Proof, kind: type[s.Node]) -> bool:
    return bool(proof.trick and script_of(proof.trick).has(kind))


def _all_of(cases: int) -> str:
    if cases == 1:
        return "its one case"
    if is_rounded(cases):
        return f"all cases, {grouped(cases)} of them"
    return "both cases" if cases == 2 else f"all {grouped(cases)} cases"


def remarks(proof: Proof, with_options: bool = True) -> Iterator[str]:
    """What else should be known, after the headline; `with_options` for a command line."""
    if proof.verdict == "proved":
        yield from what_is_proved(proof, cites=with_options)
    if proof.probability and proof.cases and proof.failing:
        it_works = "It works" if _uses(proof, s.Claim) else "Every move is possible"
        yield f"{it_works} with probability {probability(proof.probability)}."
        if 1 - proof.probability != Fraction(proof.failing, proof.cases) and proof.strategy is None:
            yield "The cases are not equally likely, so that is not simply their share."
    if proof.strategy is not None or proof.leak:
        yield from _of_beliefs(proof)
    if proof.verdict != "undecided" and proof.limit:
        yield f"The work was cut short: {proof.reason}."
    if proof.verdict == "undecided":
        yield from _what_grows(proof)
    if proof.limit and (with_options or proof.limit == "steps") and proof.verdict != "refuted":
        yield ADVICE[proof.limit]
    if proof.tried > 1:
        yield f"None of {proof.tried:,} random runs failed, though that is no proof."
    if proof.by_formulas:
        uncounted = ", which do not count the cases" * (proof.cases is None)
        yield f"It was shown for all runs at once, by formulas{uncounted}."
    elif proof.by_outline:
        yield "It was shown step by step from a few facts, which do not count the cases."
    elif proof.cases is None and not proof.limit:
        reports = ", and the reports are not worked out" * _uses(proof, s.Report)
        yield f"A run can be of any length, so the cases cannot be counted{reports}."
    if proof.cases and _uses(proof, s.Assume):
        yield "Runs that the trick rules out are not counted."


def _of_beliefs(proof: Proof) -> Iterator[str]:
    from cardwright.views.strategy_words import leak_line, strategy_lines

    if proof.leak:
        yield leak_line(proof.leak)
    if proof.strategy is not None and proof.verdict != "undecided":
        is_sure = proof.verdict == "proved"
        yield (
            "There is a sure way to play."
            if is_sure
            else "No way of playing does better than this one."
        )
        yield from strategy_lines(proof.strategy)


def _what_grows(proof: Proof) -> Iterator[str]:
    parts = [_GROWING[part.kind].format(f"`{part.name}`") for part in proof.growing]
    if parts:
        yield f"What takes too many forms is {joined(parts)}."
        yield _TAMING[proof.growing[0].kind]


def telling_choices(found: Counterexample) -> tuple[Choice, ...]:
    return tuple(choice for place, choice in enumerate(found.choices) if place not in found.idle)


def idle_choices(found: Counterexample) -> Iterator[str]:
    """What to say of the choices that `telling_choices` leaves out."""
    if lines := sorted({found.choices[place].line for place in found.idle}):
        where = f"line{'s' * (len(lines) > 1)} {joined([str(line) for line in lines])}"
        are_all = not any(choice.line in lines for choice in telling_choices(found))
        yield f"{'What is' if are_all else 'Whatever else is'} chosen on {where} plays no part."


def trouble(failure: Failure) -> str:
    return {
        "claim": "This claim is false",
        "move": "This move is impossible",
        "knows": "The performer cannot tell",
    }[failure.kind]


def changes(run: Run) -> Iterator[tuple[Step, dict[str, tuple[TableCard, ...]]]]:
    """Each step with the piles that it changed."""
    before: Mapping[str, tuple[TableCard, ...]] = {}
    for step in run.steps:
        yield step, {n: cards for n, cards in step.piles.items() if cards != before.get(n, ())}
        before = step.piles
