"""Telling how and why a trick fails."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Mapping
from contextlib import nullcontext
from fractions import Fraction
from functools import singledispatch

from cardwright.core import syntax as s
from cardwright.engine.record import Choice
from cardwright.engine.reports import mean_of
from cardwright.explaining import failures, findings, likelihood, missing_facts
from cardwright.explaining.formula_trees import Divided, Formula
from cardwright.explaining.tracing import Variable
from cardwright.lesson.pattern_words import facts_words
from cardwright.lesson.place_words import place_words
from cardwright.lesson.voice import Told, Voice
from cardwright.narrator.english import capital, shown
from cardwright.outline.fitting import TwoCases
from cardwright.support.wording import percent, probability, spans
from cardwright.table.values import Plain
from cardwright.vocabulary import MOVES
from cardwright.vocabulary.moves import worded

_SIGNS = {"is": "is", "is not": "is not", "<=": "is at most", ">": "is more than"}
_MOST_CHOICES = 6


@singledispatch
def tell(finding: findings.Finding, voice: Voice) -> Told:
    raise TypeError(f"nothing tells {type(finding).__name__}")


@tell.register
def _misplaced(found: missing_facts.Misplaced, voice: Voice) -> Told:
    who, step = voice.who([found.subject]), found.point.step
    when = voice.when(step)
    places = found.needed, found.actual
    # A borderline case cannot be left aside, as it may be the very one that fails.
    with voice.in_words() if any(type(x.position) is TwoCases for x in places) else nullcontext():
        needed, actual = (place_words(place, voice) for place in places)
    yield f"For the later steps to find it, {who} would have to be {needed} after {when}."
    yield (
        f"But that step leaves it {actual}."
        if actual != needed
        else "That step does not make sure of it."
    )


@tell.register
def _lacks(found: missing_facts.Lacks, voice: Voice) -> Told:
    step = found.point.step
    when = voice.when(step)
    yield f"The rest would always work if, after {when}, {facts_words(found.facts, voice)}."
    yield "But that is not always so."


@tell.register
def _how_often(found: likelihood.HowOften, voice: Voice) -> Told:
    if found.samples:
        yield (
            f"It works about {round(found.share * 100)}% of the time, going by a sample of "
            f"{found.samples:,} random runs."
        )
    elif not found.share:
        yield "It never works, whatever is chosen."
    elif found.share.denominator < 10_000:
        yield (
            "If every choice is made at random, it works with probability "
            f"{probability(found.share)}."
        )
    else:
        yield f"If every choice is made at random, it works {percent(found.share)} of the time."


def _meaning(variable: Variable, voice: Voice) -> str:
    source, turn = variable.source, f" in round {variable.when.turn}" if variable.when.turn else ""
    if not isinstance(source, s.Move):
        what = voice.phrases.noun(source) if isinstance(source, s.Expression) else "the number"
    elif variable.is_position:
        what = f"the position of {voice.names.of(source.name or '')} when it is chosen"
    else:
        what = voice.chosen(source)
    return what + turn


def _meanings(variables: Mapping[str, Variable], voice: Voice) -> dict[str, str]:
    return {name: _meaning(variable, voice) for name, variable in variables.items()}


@tell.register
def _fails_when(found: failures.FailsWhen, voice: Voice) -> Told:
    meanings, condition = _meanings(found.variables, voice), found.condition

    def side(formula: Formula) -> str:
        terms = [
            f"{'plus' if times > 0 else 'minus'} {meanings[str(term)]}"
            for times, term in formula.terms
        ]
        return " ".join(terms).removeprefix("plus ") or shown(formula.constant)

    match condition.left.terms:
        case ((1, Divided(inner, "mod", 2)),):
            is_even = (condition.right.constant == 0) is (condition.sign == "is")
            test = f"{side(inner)} is {'even' if is_even else 'odd'}"
        case ((1, Divided(inner, "mod", by)),):
            verb = "leaves" if condition.sign == "is" else "does not leave"
            test = f"{side(inner)} {verb} remainder {condition.right.constant} when divided by {by}"
        case _:
            test = f"{side(condition.left)} {_SIGNS[condition.sign]} {side(condition.right)}"
    yield f"It fails exactly when {test}."


@tell.register
def _fails_for(found: failures.FailsFor, voice: Voice) -> Told:
    meanings = list(_meanings(found.variables, voice).values())
    if len(meanings) == 1:
        yield (
            f"It fails exactly when {meanings[0]} is {spans([value for (value,) in found.values])}."
        )
    else:
        cases = [" and ".join(map("{} is {}".format, meanings, key)) for key in found.values]
        yield f"It fails exactly when {'; or when '.join(cases)}."


def _chosen(line: s.Line, choice: Choice, voice: Voice) -> str:
    if not isinstance(line, s.Move):
        step = voice.steps[line.id]
        if choice.name == "repeat":
            return f"you {'go on with' if choice.value else 'stop'} step {step}"
        return f"step {step} is {'done' if choice.value else 'left out'}"
    freedom = MOVES[line.form].freedom
    if line.name:
        return _sight(s.Name(line.name, span=line.span), choice.value, voice)
    if freedom and freedom.told:
        return worded(freedom.told, {"outcome": str(choice.value)})
    return f"the {choice.name} gives {shown(choice.value)}"


@tell.register
def _one_failure(found: failures.OneFailure, voice: Voice) -> Told:
    choices = [_chosen(line, choice, voice) for line, choice in found.choices]
    more = f"; and {len(choices) - _MOST_CHOICES} more choices follow" * (
        len(choices) > _MOST_CHOICES
    )
    then = "In the end"
    if choices:
        idle = ", whatever else is chosen" if found.found.idle else ""
        yield f"It goes wrong, for instance, when {'; '.join(choices[:_MOST_CHOICES])}{more}{idle}."
        then = "In one such run" if idle else "Then"
    if found.found.kind == "knows":
        seen, here, other = (re.sub(r"[][]", "", fact) for fact in found.found.facts[:3])
        seen += "nothing" if seen.endswith(" ") else ""
        yield f"{then} {seen}, and {here}, {other}. So the performer cannot tell."
    elif found.test and found.sights:
        sights = [_sight(part, value, voice) for part, value in found.sights]
        yield f"{then} {', and '.join(sights)}, so the check fails."
    elif found.test:
        yield f"{then} {voice.phrases.clause(found.test, False)}."
    else:
        step = f"step {voice.steps[found.line.id]}" if found.line.id in voice.steps else "one step"
        yield f"{f'{then} {step}' if choices else capital(step)} cannot be done ({found.obstacle})."


def _sight(part: s.Expression, value: Plain, voice: Voice) -> str:
    name = voice.phrases.noun(part)
    if isinstance(value, tuple):
        return (
            f"{name} {'reads' if voice.names.sort(part) == 'pile' else 'comes out as'} "
            f"{shown(value)}"
        )
    return f"{name} is {_card(value) if voice.names.sort(part) == 'card' else shown(value)}"


def _card(value: Plain) -> str:
    return f"number {value}" if isinstance(value, int) else f"the {value}"


@tell.register
def _tries(found: likelihood.Tries, voice: Voice) -> Told:
    count, kinds = len(found.chances), Counter(found.chances)
    needs = "all of them have" if found.needs_all else "just one of them has"
    each = (
        f"Each comes off with probability {probability(found.chances[0])}"
        if len(kinds) == 1
        else f"Their chances run from {percent(min(kinds))} to {percent(max(kinds))}"
    )
    yield f"There are {count} tries, and {needs} to come off. {each}."
    mean = sum((1 - chance if found.needs_all else chance for chance in found.chances), Fraction(0))
    product = Fraction(1)
    for chance in found.chances:
        product *= chance if found.needs_all else 1 - chance
    about = f"{'about ' * (mean.denominator > 1)}{round(float(mean), 2):g}"
    yield (
        f"So on average {about} of them {'miss' if found.needs_all else 'come off'}, but an "
        "average is no promise. If the tries had no effect on one another, "
        f"{'all' if found.needs_all else 'none'} would come off {percent(product)} of the time; "
        "they share one deck, so that is only a guide."
    )


@tell.register
def _stay_together(found: likelihood.StayTogether, voice: Voice) -> Told:
    one, other = map(voice.names.of, found.names)
    yield (
        f"There are two counts, {one} and {other}, and both move on by the same rule through the "
        "same cards. Where a count goes next depends only on where it is now, and not on how it "
        "got there."
    )
    yield (
        "So if the two ever meet, they take the same steps from then on, and end together. Every "
        "step is a fresh chance to meet, and they end apart only if they miss each other all the "
        "way."
    )


@tell.register
def _only_at(found: likelihood.OnlyAt, voice: Voice) -> Told:
    step, name = voice.steps[found.loop.id], voice.names.of(found.name)
    yield (
        f"It can fail only if step {step} is left when {name} is {spans(found.turns)}, or if it "
        "goes on to the very end. Whenever it stops anywhere else, the trick has worked."
    )


@tell.register
def _needs_luck(found: likelihood.NeedsLuck, voice: Voice) -> Told:
    yield (
        "The cause is the step that is done only with some probability. If it were done every "
        "time, the trick would always work. So it can fail only after a miss, and each time that "
        "step comes up is one more chance to miss."
    )


@tell.register
def _spread(found: likelihood.Spread, voice: Voice) -> Told:
    what, shares = capital(voice.phrases.noun(found.value)), found.shares
    likeliest = max(shares, key=shares.__getitem__)
    if len(shares) == 1:
        yield f"{what} is always {likeliest}."
    elif len(set(shares.values())) == 1:
        yield (
            f"With random choices, {what[0].lower()}{what[1:]} has {len(shares)} possible values, "
            "all equally likely."
        )
    else:
        mean = mean_of(shares)
        average = f", and on average it is {round(float(mean), 2):g}" if mean is not None else ""
        yield (
            f"{what} has {len(shares)} possible values. With random choices none is likelier than "
            f"{likeliest}, which comes up {percent(shares[likeliest])} of the time{average}."
        )


@tell.register
def _stopped(found: findings.Stopped, voice: Voice) -> Told:
    yield f"No argument was found before {found.reason}."
