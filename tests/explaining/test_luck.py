"""What is found about tricks that can fail, held against every run."""

from collections import Counter

import pytest

from cardwright.core import syntax as s
from cardwright.explaining.failures import FailsWhen
from cardwright.explaining.likelihood import HowOften, OnlyAt, StayTogether, Tries
from cardwright.explaining.missing_facts import Lacks, Misplaced
from cardwright.outline.fitting import Formula
from cardwright.outline.forms import Steps
from tests.explaining.runs import argument_for, only


@pytest.mark.parametrize("start", [8, 9, 11])
def test_the_place_that_a_card_would_have_needed(start):
    text = (
        "pile p = 1..25; let X = p[{}]; choose n from 12..19; deal n from p to t; deal n - 10 "
        "from t to p; claim top(t) is X"
    )
    found = only(argument_for(text.format(start))[0], Misplaced)
    assert found.actual.position.formula == Formula((), start)
    needed = found.needed.position.formula.constant
    assert all(trace.ok for trace in argument_for(text.format(needed))[1])


def test_the_pattern_that_would_have_been_enough():
    findings, _ = argument_for(
        "pile p = [AS, 2S, 3S, AH, 2H, 3H]; choose k from 1..3; if k is 1:;  swap 1 with 2 in p; "
        "cut p anywhere; "
        "claim all(value(p[n]) is value(p[n + 3]) for n in 1..3)"
    )
    found = only(findings, Lacks)
    assert [(type(fact), fact.gap) for fact in found.facts] == [(Steps, 3)]
    assert isinstance(found.point.step.line, s.Branch)


def test_when_and_how_often_it_fails():
    findings, traces = argument_for(
        "pile d = [AH, AS] * 3; cut d anywhere; claim color(top(d)) is black"
    )
    (term,) = only(findings, FailsWhen).condition.left.terms
    assert (term[1].operator, term[1].by) == ("mod", 2)
    assert only(findings, HowOften).share * len(traces) == sum(trace.ok for trace in traces)


def test_tries():
    findings, traces = argument_for(
        "pile d = [1, 1, 2, 3]; shuffle d; claim any(value(d[i]) is i for i in 1..4)"
    )
    hits = Counter(
        i for t in traces for i, c in enumerate(t.shots[1].piles["d"], 1) if c.face.value == i
    )
    assert [chance * len(traces) for chance in only(findings, Tries).chances] == [
        hits[i] for i in range(1, 5)
    ]


@pytest.mark.parametrize("other", ["value(d[i])", "value(d[i]) + 1"])
def test_counts_that_meet(other):
    text = (
        "pile d = [2, 2, 3, 1, 3]; shuffle d; let a = 1; choose b from 1..2; for i in 1..5:;  if "
        f"a is i:;   let a = a + value(d[i]);  if b is i:;   let b = b + {other}; claim a is b"
    )
    findings, traces = argument_for(text)
    turns = (
        [x.values["a"] == x.values["b"] for x in t.shots if type(x.line).__name__ == "Jump"]
        for t in traces
    )
    never_part = all(together == sorted(together) for together in turns)
    assert (
        any(isinstance(one, StayTogether) for one in findings)
        is never_part
        is (other == "value(d[i])")
    )


def test_the_turns_at_which_it_can_fail():
    text = "pile d = [AH, AS] * 3; shuffle d; for i in 2..6:;  if color(d[i]) is red:;   break; "
    findings, traces = argument_for(text + "claim color(d[i - 1]) is black")
    failing = {trace.shots[-1].values["i"] for trace in traces if not trace.ok}
    assert failing - {6} == set(only(findings, OnlyAt).turns) == {2}
