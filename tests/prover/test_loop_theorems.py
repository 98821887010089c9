"""Theorems about loops that keep a count, close in or multiply, held against counting."""

from random import Random

import pytest

from cardwright import parse, prove
from cardwright.language.parser import parse_value
from cardwright.language.trick import script_of
from cardwright.symbolic.results import Declined
from cardwright.symbolic.theory import Theory

MIRASKILL = """pile deck = ["red"] * n + ["black"] * (n + 4)
piles reds, blacks, mixed
shuffle deck
while size(deck) > 0:
    deal 2 from deck to pair
    if pair[1] is not pair[2]:
        put pair on mixed
    else if pair[1] is "red":
        put pair on reds
    else:
        put pair on blacks
claim size(blacks) is size(reds) + 4"""
LAST_CARD = """pile deck = 1..2 * n
shuffle deck
let tally = 0
repeat 2 * n - 1:
    if top(deck) mod 2 is 0:
        let tally = tally + 1
    else:
        let tally = tally - 1
    deal 1 from deck to table
claim (top(deck) mod 2 is 0) is (tally < 0)"""
LOOKING_THROUGH = """pile deck = [AH, AS] * n
shuffle deck
let seen = 0
for c in deck:
    if color(c) is red:
        let seen = seen + 1
claim seen is n"""
TO_THE_TOP = """pile deck = 1..2 ^ n
piles cols[2]
choose X from deck
repeat n:
    deal all face up from deck to cols
    for c in cols:
        turn over c
    gather cols to deck with pile_of(X) at 1
claim top(deck) is X"""
FAROS = "pile p = 1..2 ^ n\nlet was = copy(p)\nrepeat n:\n    faro p out\nclaim p is was"
BY_HAND = """pile p = 1..2 ^ n + 1
while size(p) > 1:
    cut p at 1
    deal 1 from p to q
claim top(p) is 3"""


@pytest.mark.parametrize(
    "lines", [MIRASKILL, LAST_CARD, LOOKING_THROUGH, TO_THE_TOP, FAROS, BY_HAND], ids=range(6)
)
@pytest.mark.long
def test_known_theorems(lines):
    def may_fail(source):
        script = script_of(parse(f"param n = 1\n{source}"))
        return Theory(script, ["n"], parse_value("n >= 1")).may_fail()

    assert may_fail(lines) is None
    assert may_fail(lines + " and n is not 9") == (9,)


def test_a_loop_that_may_not_end_proves_nothing():
    source = (
        "param n = 1\npile p = 1..2 * n\nwhile size(p) is not 20:\n    cut p at 1\nclaim n is 10"
    )
    with pytest.raises(Declined, match="not seen to end"):
        Theory(script_of(parse(source)), ["n"], parse_value("n >= 1"))


def test_rounds_with_an_assumption():
    source = "param k = 1\npile p = 1..5\nchoose X from p\nassume X is 2\nrepeat k:\n    cut p at 1"
    theorem = prove(parse(source + "\nclaim top(p) is X"), every={"k": "0.."})
    assert theorem.condition == "k mod 5 is 1"


def counting_loop(random):
    pick = random.choice
    pack = pick(["[AH, AS] * n", "[AH] * n + [AS] * (n + 1)", "[AH, 2S, 3S] * n"])
    moves = "deal 1 from p to a", "deal 1 from p to b", "put top(p) under a", "let t = t + 1"
    moves += "let t = t - 2", "put a on b", "turn over a", "put b under a", "shuffle a"
    head = pick(["repeat n:", "while size(p) > 1:", "until size(p) < 3:", "for c in p:"])
    card = "c" if head.startswith("for") else pick(["top(p)", "bottom(p)"])
    always = "" if head.startswith("for") else f"\n    deal 1 from p to {pick('abd')}"
    usable = moves[3:] if head.startswith("for") or pick([0, 1]) else moves[:1] + moves[3:]
    source = f"""pile p = {pack}\npiles a, b, d\nlet t = 0\nshuffle p\n{head}
    if color({card}) is red:\n        {pick(usable)}\n    else:\n        {pick(usable)}{always}"""
    reds = f"count(color(x) is red for x in {pick('abp')})"
    return source, f"[t, size(a), size(b), {reds}]"


def scaling_loop(random):
    pick = random.choice
    size = pick(["2 ^ n", "2 ^ n + 1", "2 ^ n + 2", "2 * 2 ^ n - 1", "3 ^ n"])
    bodies = (
        "faro p in",
        "faro p out",
        "antifaro p in",
        "antifaro p out",
        "cut p at 1; deal 1 from p to b",
    )
    bodies += (
        "deal all from p to a, b; gather a, b to p",
        "deal all from p to a, b; gather b, a to p",
    )
    bodies += (
        "deal all from p to a, b; put a on p",
        "deal all from p to a, b; gather a, b to p with pile_of(X) at 1",
    )
    body = pick(bodies).replace("; ", "\n    ")
    turns = pick(["n", "n", "n + 1", "2 * n", "n - 1"])
    source = (
        f"pile p = 1..{size}\nlet X = p[{pick(['1', '2', 'size(p)'])}]\nrepeat {turns}:\n    {body}"
    )
    return source, "[size(p), X in p, position(X, pile_of(X))]"


def dealing_pattern(random):
    pattern = random.choice(["UUD", "UDUUD", "DDUU", "D(UUD)", "UD", "DUU"])
    leaving = random.choice(["", " leaving 1", " leaving 2", " leaving n"])
    source = f"pile p = 1..n + 4\nlet X = p[{random.randint(1, 5)}]\n"
    source += f'deal pattern "{pattern}" from p to a{leaving}'
    return source, "[X in p, position(X, pile_of(X))]"


@pytest.mark.parametrize("make", [counting_loop, scaling_loop, dealing_pattern])
@pytest.mark.long
def test_the_formulas_allow_every_real_ending(make):
    allowed = 0
    for random in map(Random, range(36)):
        (source, value), n = make(random), random.randint(1, 3)
        source = f"param n = {n}\n{source}\n"
        real = prove(parse(f"{source}report r = {value}"))
        ending = random.choice(sorted(real.reports["r"])) if real.verdict == "proved" else None
        claim = f"claim {value} is not {ending}" if ending else ""
        try:
            theory = Theory(script_of(parse(source + claim)), ["n"], parse_value("n >= 1"))
        except Declined:
            continue
        ours = parse_value(f"n is {n}")
        assert theory.may_fail(ours) is not None, source + claim
        allowed += 1
    assert allowed > 3
