"""What a reader is told."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest

from cardwright import CardwrightError, ScriptError, explain, load, parse, prove
from cardwright.support.limits import LimitReached
from cardwright.views import passages
from cardwright.views.handout import handout
from cardwright.views.markdown import markdown
from cardwright.web.gallery import SHELVES
from tests.helpers import catalogue, script
from tests.outline.scripts import steered_script

BETS = {"colour-race", "frustration", "kruskal", "neighbours"}
OF_SIZES = {"einstein"}  # which follows no card, so there is nothing to draw
CUT_SHORT = {"cut-deeper", "five-hands"}  # whose working, line by line, has too many cases
JARGON = re.compile(r"\b(line \d|div|mod)\b|[a-z][(_\[]|[{}\0\1]|\b[a-z]{2,}\d\b")


def told(explanation):
    lesson = explanation._lesson
    steps = (one.text for one in lesson.instructions if one.number)
    return " ".join([lesson.effect, *lesson.needs, *steps, lesson.idea or "", *explanation.reasons])


@pytest.mark.parametrize("name", catalogue())
def test_the_catalogue(name):
    explanation = explain(load(name), timeout=None)
    shelves = [principle for principle, (_, names) in SHELVES.items() if name in names]
    assert len(shelves) == bool(explanation.idea and explanation.principles)
    assert explanation.idea or explanation.verdict == "refuted" or not explanation.proof.claims
    assert {*shelves} <= {*explanation.principles}
    assert len(re.findall(r"\.(?: |$)", explanation.idea or "")) <= 3
    assert not re.search("no short|No argument", told(explanation))
    assert not JARGON.search(told(explanation))
    assert (
        not shelves or name in OF_SIZES or "<figure>" in handout(explanation).partition("Why it")[2]
    )
    working = [p for p in passages.passages(explanation) if not p.sentence.startswith("Say:")]
    assert name in BETS | CUT_SHORT or (explanation.complete and len(working) <= 25)


@pytest.mark.parametrize(
    ("name", "params", "words"),
    [
        ("love-ritual", {"most": 4}, "exactly when the number of cards dealt in step 7 is 4"),
        ("twenty-one", {"rounds": 2}, "is 1 to 6 or 16 to 21"),
        ("final-three", {"shift": 3}, "It never works"),
        ("final-three", {"shift": 3}, "would have to be"),
    ],
)
def test_a_spoilt_trick(name, params, words):
    assert words in " ".join(explain(load(name).set(**params)).reasons)


@pytest.mark.parametrize(
    ("text", "said", "unsaid"),
    [
        (
            "pile p = [AH, AS] * 3; cut p anywhere; claim color(top(p)) is black",
            "cards cut in step 1 is even",
            "ring",
        ),
        (
            "pile p = 1..4; pile q = 5..8; shuffle p; shuffle q; claim top(p) > 1",
            "gives 1, 2, 3, 4,",
            "5, 6",
        ),
        (
            "pile p = 1..5; let X = p[1]; let Y = p[2]; duck 2 in p; claim p[4] is X; shuffle p",
            "4th from the top",
            "card Y",
        ),
        (
            "pile other = 1..5; pile p = 1..6; repeat 3:;  cut other anywhere;  deal 2 from p to "
            "q; claim size(p) is 0",
            "is empty",
            "other",
        ),
        (
            "pile p = 1..9; let X = p[9]; for n in [3, 5]:;  duck n in p; claim top(p) is X",
            "8 cards",
            "same",
        ),
    ],
)
def test_only_what_the_claim_depends_on_is_said(text, said, unsaid):
    explanation = explain(script(text))
    reasons = " ".join([explanation.idea or "", *explanation.reasons])
    assert said in reasons
    assert unsaid not in reasons


def test_any_script_gets_a_lesson_in_plain_words(seeds):
    explained = 0
    for text in (steered_script(Random(seed)) for seed in seeds(120)):
        with suppress(CardwrightError):
            explanation = explain(parse(text), timeout=None)
            assert explanation.reasons, text
            assert not JARGON.search(told(explanation)), text
            explained += 1
    assert explained > len(seeds(120)) / 2


def test_a_theorem_is_argued_for_every_size():
    text = (
        "param n = 9; param k = 5; pile p = 1..n; let X = bottom(p); repeat 3:;  run k under p; "
        "claim top(p) is X"
    )
    explanation = explain(script(text), every={"n": "1..", "k": "1..n"}, timeout=None)
    assert explanation.verdict == explanation.theorem.verdict == "refuted"
    assert "exactly when either 2" in told(explanation)
    assert {"n", "k"} <= {*re.findall(r"\w+", " ".join(explanation.reasons[1:]))}
    assert "one setting" not in told(explanation)


def test_an_argument_for_every_size_says_what_it_was_checked_for():
    explanation = explain(
        load("gilbreath-suits").set(groups=2), every={"groups": "1..3"}, timeout=None
    )
    assert "checked for groups = 1 to 3" in told(explanation)
    assert explanation.principles[0] == "gilbreath"


def test_the_page_and_the_markdown_have_the_same_parts():
    explanation = explain(load("clock"))
    parts = ["What you need", "What to do", "Why it works", "The algebra", "Appendix"]
    for page in handout(explanation), markdown(explanation):
        places = [page.index(part) for part in parts]
        assert places == sorted(places)
        assert "13 − (13 − h) = h" in page
        assert "cut hour from deck to pocket" in page[places[-1] :]


def test_a_picture_says_when_it_shows_a_pile_and_a_number_keeps_its_letter():
    text = (
        "pile deck = [c for c in standard]; choose c from 1..15; cut c from deck to pocket; "
        "let X = deck[c]; deal 20 from deck to seen; put seen on deck; put pocket on deck; "
        "claim deck[21] is X"
    )
    told = markdown(explain(script(text)))
    assert re.search(r"After step 3, the deck:\n  \d+ cards? \| \[your card\] \| \d+ cards", told)
    assert "at position c of the deck" in told


def test_text_stays_text():
    text = (
        'trick "<i>*a*"; pile p = [AS]; say "<script>|[x](y)"; spell "<b>```" in p; claim '
        "size(p) is 1"
    )
    explanation = explain(script(text))
    prose, appendix = markdown(explanation).split("## Appendix")
    for page in handout(explanation), explanation._repr_html_(), prose:
        assert not re.search("<i>|<script>|<b>`", page)
    assert r"\|\[x\](y)" in prose
    assert appendix.count("````") == 2


@pytest.mark.long
def test_the_text_does_not_depend_on_the_process():
    def reasons(seed):
        command = [sys.executable, "-m", "cardwright", "explain", "love-ritual", "--json"]
        output = subprocess.run(
            command, env={**os.environ, "PYTHONHASHSEED": seed}, capture_output=True, check=True
        )
        return json.loads(output.stdout)

    assert reasons("1") == reasons("2")


@pytest.mark.parametrize("ask", [explain, prove])
def test_an_order_that_is_still_to_be_found_is_refused_in_words(ask):
    with pytest.raises(ScriptError, match="the unknown 'p' has no value"):
        ask(script("pile p = 1..3; find order of p; claim top(p) is 2"))


def test_a_card_is_placed_at_its_step_and_no_sum_is_merely_reordered():
    text = (
        "pile p = 1..9; pile q = 10..19; cut p at 2; let X = top(p); choose d from 1..3; "
        "deal d from q to p; duck d in p; run 2 under p; claim position(X, p) is 9 + d"
    )
    told = markdown(explain(script(text)))
    assert "After step 2, pile p" in told
    assert not re.search(r"9 \+ d = d \+ 9|d \+ 9 = 9 \+ d", told)


def test_time_that_runs_out_in_the_telling_loses_only_the_reason(monkeypatch):
    def slow(argument, voice):
        raise LimitReached("time", "the time limit of 1 s ran out")

    monkeypatch.setattr("cardwright.lesson.assembly.reasons", slow)
    explanation = explain(load("ten-twenty-force"))
    assert (explanation.verdict, explanation.idea) == ("proved", None)
    assert explanation._lesson.instructions
    assert "before the time limit of 1 s ran out" in explanation.reasons[0]


def test_the_verdict_calls_a_card_what_the_steps_call_it():
    page = markdown(
        explain(
            parse("pile p = 1..3\nin secret:\n    pick X from p\nput X on p\nclaim top(p) is X")
        )
    )
    assert "their card" in page
    assert "your card" not in page


def test_algebra_that_rests_on_the_order_says_so_if_the_trick_does_not():
    text = (
        "pile deck = standard; let X = deck[11]; let c = top(deck); "
        "deal 11 - points(c) from deck to t; claim deck[points(c)] is X"
    )
    page = handout(explain(script(text), timeout=None))
    assert "in any order" in page
    assert "worked for a new deck" in page
