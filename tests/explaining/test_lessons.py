"""What a reader is told."""

import json
import os
import re
import subprocess
import sys
from contextlib import suppress
from random import Random

import pytest

from cardwright import CardwrightError, ScriptError, explain, load, parse, prove, tricks
from cardwright.views import passages
from cardwright.views.handout import handout
from cardwright.views.markdown import markdown
from cardwright.web.gallery import SHELVES
from tests.explaining.test_walk import steered_script
from tests.helpers import script

# For each trick, a principle and something that its argument must say.
CATALOGUE = {
    "baby-hummer": ("parity", "your card on one side"),
    "binary-faro": ("digits", "writes a 1 on its end"),
    "clock": ("cancelling", "13 − (13 − h) = h"),
    "colour-race": (None, "only if step 6 is left when i is 3"),
    "de-bruijn": ("code", "no two of its 32 places give the same sight"),
    "eeny-meeny": ("modular", "of 8 cards it deals positions 3, 6, 1, 5, 2, 8, 4, and keeps 7"),
    "final-three": ("cancelling", "(25 − R) + (16 − Q + R) + (Q + 1) = 42"),
    "four-aces": ("cancelling", "positions 4, 5, 6 and 7"),
    "four-seasons": ("cancelling", "(7 − a) + (a − 3) = 4"),
    "free-cut": ("cancelling", "(9 − a + b) + a = b + 9"),
    "frustration": (None, "on average 4 of them come off"),
    "gemini-twins": ("cancelling", "(50 − m) + (m + 1) = 51"),
    "gilbreath-suits": ("gilbreath", "one unbroken block"),
    "hummer-divination": ("code", "follows one card"),
    "hummer-ten": ("parity", "the red cards on one side"),
    "key-card": ("cyclic", "1 place after the key card"),
    "kruskal": (None, "if the two ever meet"),
    "love-ritual": ("cyclic", "the card 4 places after it"),
    "low-down-triple-deal": ("cancelling", "n → n − k → k + 1 → 1"),
    "miraskill": ("counting", "26 − m black cards"),
    "mnemonica": ("modular", "the cards read 4♣ 2♥ 7♦"),
    "monte": (None, "only after a miss"),
    "mutus-nomen": ("code", "10 ways"),
    "neighbours": (None, "8/663"),
    "nine-card": ("cancelling", "(9 − a) + (a − 2) = 7"),
    "riffled-top-card": (None, "none is likelier than 1"),
    "si-stebbins": ("cyclic", "always 3 more"),
    "ten-twenty-force": ("cancelling", "1 + (n − 10) = n − 9"),
    "three-piles": ("cancelling", "both are"),
    "today-is": ("cancelling", "(12 − a) + (a − 5) = 7"),
    "twenty-one": ("narrowing", "position 10 to 12"),
    "twenty-seven": ("digits", "the 1s, then the 3s, then the 9s"),
    "under-down": ("modular", "the cards read A♠ 2♠ 3♠"),
}
BETS = {"colour-race", "frustration", "kruskal", "neighbours"}
JARGON = re.compile(r"\b(line \d|div|mod)\b|[a-z][(_\[]|[{}\0\1]|\b[a-z]{2,}\d\b")


def told(explanation):
    lesson = explanation._lesson
    steps = (one.text for one in lesson.instructions if one.number)
    return " ".join([lesson.effect, *lesson.needs, *steps, *explanation.reasons])


@pytest.mark.parametrize("name", tricks())
def test_the_catalogue(name):
    explanation, (principle, words) = explain(load(name), timeout=None), CATALOGUE[name]
    assert principle is None or principle in explanation.principles
    assert [p for p, (_, names) in SHELVES.items() if name in names] == [principle] * bool(
        principle
    )
    assert words in told(explanation)
    assert not re.search("no short|No argument", told(explanation))
    assert not JARGON.search(told(explanation))
    assert principle is None or "<figure>" in handout(explanation).partition("Why it")[2]
    working = [p for p in passages.passages(explanation) if not p.sentence.startswith("Say:")]
    assert name in BETS or (explanation.complete and len(working) <= 25)


@pytest.mark.parametrize(
    ("name", "params", "words"),
    [
        ("love-ritual", {"most": 4}, "exactly when the number chosen in step 10 is 4"),
        ("twenty-one", {"rounds": 2}, "is 1 to 6 or 16 to 21"),
        ("final-three", {"shift": 3}, "It never works"),
        ("final-three", {"shift": 3}, "of the shown pile. But the trick needs"),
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
            "pile p = 1..5; let X = p[1]; let Y = p[2]; cut p anywhere; claim size(p) is 5; "
            "shuffle p",
            "at 5",
            "card Y",
        ),
        (
            "pile other = 1..5; pile p = 1..6; repeat 3:;  cut other anywhere;  deal 2 from p to "
            "q; claim size(p) is 0",
            "leaves 0",
            "other",
        ),
        (
            "pile p = 1..9; let X = p[9]; for n in [3, 5]:;  duck n in p; claim top(p) is X",
            "move 5 cards",
            "same",
        ),
        (
            "pile p = 1..6; shuffle p; claim sum(value(c) for c in p) is 21",
            "no short reason",
            "So ",
        ),
    ],
)
def test_only_what_the_claim_depends_on_is_said(text, said, unsaid):
    reasons = " ".join(explain(script(text)).reasons)
    assert said in reasons
    assert unsaid not in reasons


def test_any_script_gets_a_lesson_in_plain_words():
    for text in (steered_script(Random(seed)) for seed in range(120)):
        with suppress(CardwrightError):
            explanation = explain(parse(text), timeout=None)
            assert explanation.reasons, text
            assert not JARGON.search(told(explanation)), text


def test_a_theorem_is_argued_for_every_size():
    text = (
        "param n = 9; param k = 5; pile p = 1..n; let X = bottom(p); repeat 3:;  run k under p; "
        "claim top(p) is X"
    )
    explanation = explain(script(text), every={"n": "1..", "k": "1..n"}, timeout=None)
    assert explanation.verdict == explanation.theorem.verdict == "refuted"
    assert "n − 3k, which is 1 only if n = 3k + 1" in told(explanation)
    assert "one setting" not in told(explanation)


def test_an_argument_for_one_setting_says_so():
    explanation = explain(
        load("gilbreath-suits").set(groups=2), every={"groups": "1..3"}, timeout=None
    )
    assert "take groups = 2. What follows is worked out for that one setting" in told(explanation)
    assert explanation.principles == ("gilbreath",)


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
    assert "The deck, before step 4:\n  c − 1 | [★] | 52 − 2c" in told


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
    assert "At step 2, your card is on top of pile p." in told
    assert "now holds d + 9 cards" in told
