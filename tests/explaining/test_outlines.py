"""Each fact of an outline is pasted into its script as a claim, and rewording keeps the facts."""

import re
from contextlib import suppress
from random import Random

import pytest

from cardwright import CardwrightError, explain, load, parse, prove
from cardwright.language.trick import script_of
from tests.explaining.test_lessons import told
from tests.helpers import catalogue, script
from tests.outline.scripts import patterned_script, steered_script

LOOP = r" *(repeat|for|while|until) .*:"


def with_facts(source, outline):
    """`turn_` counts the turns of the loop around each."""
    written = source.splitlines()
    lines = [[line] for line in written]
    for point in outline:
        line = lines[point.line - 1][0]
        indent = line[: len(line) - len(line.lstrip())]
        heads, depth = [], len(indent)
        for at in reversed(range(point.line)):
            if (here := len(re.match(" *", written[at])[0])) < depth and written[at].strip():
                heads, depth = heads + [at] * bool(re.match(LOOP, written[at])), here
        if point.turn and lines[head := heads[-1]][0].count("turn_") == 0:
            outer, inner = (re.match(" *", written[at])[0] for at in (head, head + 1))
            counting = f"{outer}let turn_ = 0\n{lines[head][0]}\n{inner}let turn_ = turn_ + 1"
            lines[head] = [counting]
        guard = f"turn_ is not {point.turn} or " if point.turn else ""
        lines[point.line - 1] += [f"{indent}claim {guard}({fact.test})" for fact in point.facts]
    return "\n".join(line for some in lines for line in some)


def facts_hold(source):
    """Whether there were any to check."""
    explanation = explain(parse(source), timeout=None)
    if explanation.outline:
        pasted = with_facts(source, explanation.outline)
        assert prove(parse(pasted), timeout=None).verdict == "proved", pasted
    return bool(explanation.outline)


# The others are games, bets or codes, or have facts that would take the prover too long.
@pytest.mark.parametrize(
    "name",
    catalogue(
        but=[
            "best-reply",
            "five-card-secret",
            "stop-when-you-like",
            "three-doors",
            "colour-race",
            "frustration",
            "kruskal",
            "neighbours",
            "monte",
            "riffled-top-card",
            "de-bruijn",
            "mutus-nomen",
            "hummer-divination",
            "gilbreath-suits",
            "miraskill",
        ]
    ),
)
@pytest.mark.long
def test_the_facts_of_the_catalogue_hold(name):
    assert facts_hold(script_of(load(name)).source)


@pytest.mark.parametrize("generate", [patterned_script, steered_script])
def test_the_facts_of_generated_scripts_hold(generate, seeds):
    checked = 0
    for text in (generate(Random(seed)) for seed in seeds(200)):
        with suppress(CardwrightError):
            is_true = prove(parse(text)).verdict == "proved"
            checked += is_true and facts_hold(text)
    assert checked > len(seeds(200)) // 40


SPELLING = "pile p = 1..9; let X = p[3]; choose n from 3..5; {}; claim p[7] is X"
RING = "pile p = [AS, 2S, 3S, AH, 2H, 3H]; {}; claim value(p[1]) is value(p[4])"
HALVES = "pile p = 1..17; let X = p[16]; {}; claim top(p) is X"
ROUND = "deal all from p to a, b;  reverse b;  put b on p"


@pytest.mark.parametrize(
    ("frame", "wordings"),
    [
        (
            SPELLING,
            [
                "deal n from p to t; put p on t; put t on p",
                "run n under p",
                "repeat n:;  deal 1 from p to t; gather p, t to p",
                "define go(q, k):;  deal k from q to t;  put t under q; go(p, n)",
            ],
        ),
        (
            RING,
            [
                "cut p anywhere",
                "choose n from 0..5; cut p at n",
                "choose n from 1..5; cut n from p to t; put t under p",
                "repeat any number of times:;  duck 1 in p",
            ],
        ),
        (
            HALVES,
            [f"repeat 4:;  {ROUND}", f"while size(p) > 1:;  {ROUND}", f"for i in 1..4:;  {ROUND}"],
        ),
    ],
    ids=["spelling", "ring", "halves"],
)
def test_rewording_keeps_the_outline(frame, wordings):
    explanations = [explain(script(frame.format(wording))) for wording in wordings]
    assert len({one.principles[:1] for one in explanations}) == 1
    assert all(one.idea and one.principles for one in explanations)
    key = {fact.test for fact in explanations[0].outline[0].facts}
    assert all(key <= {fact.test for x in one.outline for fact in x.facts} for one in explanations)


def test_a_grid_may_be_one_pile():
    text = """pile p = 1..9
for i in [1, 2, 4, 5]:
    chance 1/2:
        turn over p[i]
for r in 1..2:
    if count(face_up(x) for x in rows(p, 3)[r]) mod 2 is 1:
        turn over p[3 * r]
for c in 1..3:
    if count(face_up(x) for x in columns(p, 3)[c]) mod 2 is 1:
        turn over p[6 + c]
choose n from 1..9
turn over p[n]
let row = sum(r for r in 1..3 if count(face_up(x) for x in rows(p, 3)[r]) mod 2 is 1)
let column = sum(c for c in 1..3 if count(face_up(x) for x in columns(p, 3)[c]) mod 2 is 1)
claim n is 3 * (row - 1) + column"""
    explanation = explain(parse(text))
    assert "each row (1 to 3)" in explanation.idea
    assert "row r of the packet" in told(explanation)
    assert facts_hold(text)
