from fractions import Fraction
from random import Random

import pytest

from cardwright import Card, CardwrightError, load, parse, prove, run, tricks
from cardwright.language import grammar
from cardwright.version import VERSION
from tests.helpers import mistake, piles_after, script


@pytest.mark.parametrize(
    ("text", "place", "words"),
    [
        ("pile deck = 1..3; shuffle dekc", (2, 9), "Did you mean 'deck'?"),
        ("pile p = 1..3; shufle p", (2, 1), "Did you mean 'shuffle'?"),
        ("pile p = 1..3; deal 3 form p to q", (2, 8), "Did you mean 'from'?"),
        ("pile p = 1..3; deal 3 from p", (2, 14), "deal N from PILE to PILE"),
        ("pile p = 1..3; cutanywhere p", (2, 1), "no statement starts with"),
        ('repeat 3;     say "x"', (1, 9), "needs a ':'"),
        ("repeat 3:; let x = 1", (1, 1), "block is empty"),
        ("if true: let x = 1", (1, 10), "next line"),
        ("let x = 1;     let y = 2", (2, 5), "opens no block"),
        ("if true:;     let x = 1;   let y = 2", (3, 3), "not lined up"),
        ("let x = 1; else:;     let x = 2", (2, 1), "follows no 'if'"),
        ("x = 1", (1, 1), "let x = "),
        ("claim 1 = 1", (1, 9), "write 'is'"),
        ("claim 1 < 2 < 3", (1, 13), "'and'"),
        ("let x = 7 % 2", (1, 11), "'mod'"),
        ("let x = [1,; 2", (1, 9), "never closed"),
        ("let x = (1]", (1, 11), "Did you mean ')'?"),
        ('say "oops', (1, 5), "quotes"),
        ('trick "a {b}"', (1, 10), "not allowed inside quotes"),
        ('say "a {b}"', (1, 9), "nothing is called 'b'"),
        ("pile dekc = 1..3; shuffle deck", (1, 1), "Did you mean 'deck' here?"),
        ("pile haep = 1..3; milk heap; milk heap", (1, 1), "'heap' here?"),
        ("deck = 1..16", (1, 1), "pile deck = 1..16"),
        ("pile deck = 16 cards", (1, 16), "pile deck = 1..16"),
        ("pile deck = 1..9; cut deck at three", (2, 13), "in figures: 3"),
        ("pile deck = 1..9; pick X from the deck", (2, 17), "Leave out 'the': pick X from deck"),
        ("claim X is at position 14", (1, 15), "claim position(X, PILE) is 14"),
        ("claim X is at position 14 in deck", (1, 15), "claim position(X, deck) is 14"),
        ("cut the deck", (1, 9), "cut deck anywhere"),
        ("put X on top of the deck", (1, 14), "put X on deck"),
        ("def m(p):;     milk p", (1, 1), "Write 'define'"),
        ("define m(p, n):;     milk p; m deck, 2", (3, 1), "Write: m(deck, 2)"),
        ("let AS = 1", (1, 5), "is a card"),
        ("let True = 1", (1, 5), "reserved"),
        ("let x = ks", (1, 9), "capitals: KS"),
        ("let x = 4h", (1, 9), "capitals: 4H"),
        ("let x = len([1])", (1, 9), "Did you mean 'size'?"),
        ("let x = position(AS)", (1, 9), "position(CARD, PILE)"),
        ("let x = [c for c in 1..2]; let y = c", (2, 9), "nothing is called 'c'"),
        ("if true:;     param n = 1", (2, 5), "inside a block"),
        ("param n = 1; param n = 2", (2, 1), "twice"),
        ("claim not knows(1)", (1, 11), "whole claim"),
        ("choose n from 1..2; find m from 1..2", (2, 1), "before any free choice"),
        ("find m from 1..2", (1, 1), "--set m="),
        ("let x = " + "(" * 101 + "1" + ")" * 101, (1, 109), "nested more than 100"),
    ],
)
def test_a_mistake_is_placed_and_explained(text, place, words):
    error = mistake(text)
    assert (error.line, error.column) == place
    assert words in str(error)


def test_the_transcript_of_an_error():
    assert str(mistake("pile deck = 1..3; claim size(dekc) is 3")).splitlines() == [
        "<script>:2:12: nothing is called 'dekc'",
        "    claim size(dekc) is 3",
        "               ^^^^",
        "Did you mean 'deck'?",
    ]


KEYWORDS = """top rank all pattern order face up down deal cut from to on in out at with of if else
for is and or div mod anywhere leaving over pile piles knows red standard count"""


@pytest.mark.parametrize("name", KEYWORDS.split())
def test_a_keyword_can_name_a_pile(name):
    text = (
        f"pile {name} = 1..3; cut {name} at 1; deal size({name}) from {name} to q; put q on {name}"
    )
    assert piles_after(text)[name] == "1 3 2"


def test_layout_and_letter_case():
    text = 'TRICK “Curly”\r\nSay "a “b” # c"\r\n'
    text += "Pile p = [1, # one\r\n  2]\r\nIF True:\r\n\tReverse\xa0p"
    trick = parse("\ufeff" + text)
    assert trick.title == "Curly"
    assert [card.card.number for card in run(trick).piles["p"]] == [2, 1]


def test_deep_nesting_and_long_chains_within_the_limits():
    blocks = "".join(" " * depth + "if true:\n" for depth in range(100))
    deep = "[" * 95 + "n" + "]" * 95
    text = f"choose n from 1..2\n{blocks}{' ' * 100}report r = size({deep}){' + 1' * 2000}"
    assert prove(parse(text)).reports == {"r": {"2001": 1}}


@pytest.mark.parametrize(
    ("default", "given", "reported"),
    [
        ("1", "2 * 3", 6),
        ("1", 0.1, Fraction(1, 10)),
        ("1", [True, "x", Card(1, "spades")], (True, "x", Card(1, "spades"))),
        ('"magic"', "hocus pocus", "hocus pocus"),
        ('"magic"', '"12"', "12"),
        ("red", "black", "black"),
    ],
)
def test_setting_a_param(default, given, reported):
    trick = script(f"param x = {default}; report r = x").set(x=given)
    assert run(trick).reports == {"r": reported}


@pytest.mark.parametrize(
    ("values", "words"), [({"shfit": 1}, "'shift'"), ({"shift": "1 +"}, "cannot set shift")]
)
def test_a_bad_setting(values, words):
    with pytest.raises(CardwrightError, match=words):
        load("final-three").set(**values)


def mangled_script(random):
    text = load(random.choice(tricks())).source
    scraps = [*'()[]":,#\n\t-0', "..", " not ", " deck ", " all ", "AS", "    "]
    for _ in range(random.randint(1, 3)):
        at = len(text) - random.randint(0, 400)
        scrap = random.choice([*scraps, chr(random.randrange(0x80)), chr(random.randrange(0x3000))])
        text = text[:at] + scrap + text[at + random.randint(0, 5) :]
    return text


@pytest.mark.usefixtures("effort_clock")
def test_a_mangled_script_gives_a_verdict_or_our_own_error(seeds):
    outcomes = set()
    for text in (mangled_script(Random(seed)) for seed in seeds(300)):
        try:
            outcomes.add(prove(parse(text), timeout=0.05).verdict)
        except CardwrightError as error:
            outcomes.add(str(error).partition(":")[0].partition(",")[0])
    assert {"proved", "<script>"} <= outcomes <= {"proved", "refuted", "undecided", "<script>"}


def test_where_the_parser_keeps_its_tables(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", "relative")
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    assert grammar._cache_file() == str(tmp_path / "cardwright" / f"grammar-{VERSION}.cache")
