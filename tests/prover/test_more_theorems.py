"""Theorems about rounds, patterns, powers and rows of piles, held against counting further on."""

from contextlib import suppress
from random import Random

import pytest

from cardwright import load, parse, prove
from cardwright.dealing import Pattern
from cardwright.language.parser import parse_value
from cardwright.language.trick import script_of
from cardwright.symbolic.results import Declined
from cardwright.symbolic.theory import Theory

GERGONNE = """param h = 1
let p = 2 * h + 1
pile deck = 1..p * p
piles cols[p]
choose X from deck
repeat 2:
    deal all face up from deck to cols
    for c in cols:
        turn over c
    gather cols to deck with pile_of(X) at h + 1
claim position(X, deck) is (p * p + 1) / 2"""
SURVIVOR = """param m = 3
param r = 2
pile packet = 1..2^m + r
deal pattern "UD" from packet to table leaving 1
claim top(packet) is 2 * r + 1"""


def holds(condition, **setting):
    lets = "".join(f"let {name} = {value}\n" for name, value in setting.items())
    return prove(parse(f"{lets}claim {condition}")).verdict == "proved"


def works(trick, **setting):
    return prove(trick.set(**setting)).verdict == "proved"


def test_known_theorems():
    assert prove(parse(GERGONNE), every={"h": "1.."}).verdict == "proved"
    assert prove(parse(SURVIVOR), every={"m": "0..", "r": "0..2^m - 1"}).verdict == "proved"
    assert prove(load("twenty-one"), every={"rounds": "1.."}).condition == "rounds >= 3"


def test_a_power_soon_outgrows_the_table_but_not_the_formulas():
    source = 'param m = 1\npile p = 1..2^m\ndeal pattern "UD" from p to q\nclaim top(q) is 1'
    assert prove(parse(source), every={"m": "0.."}).verdict == "proved"
    assert prove(parse(source + " and m < 12"), every={"m": "0.."}).first_failure == {"m": 12}


def test_a_failure_past_the_table_is_not_proved_away():
    late = Theory(
        script_of(parse(SURVIVOR + " and not (m is 9 and r is 500)")),
        ["m", "r"],
        parse_value("m >= 0 and r >= 0 and r < 2^m"),
    )
    assert late.may_fail() == (9, 500)
    late = Theory(script_of(parse(GERGONNE + " and h is not 30")), ["h"], parse_value("h > 0"))
    assert late.may_fail() == (30,)


@pytest.mark.long
def test_the_sizes_that_twelve_monge_shuffles_restore():
    source = "param half = 1\npile p = 1..2 * half\nlet was = copy(p)\n"
    source += "repeat 12:\n    monge p\nclaim p is was"
    # They are those for which 4 * half + 1 divides 2^12 - 1 or 2^12 + 1.
    halves = [n for n in range(1, 1025) if pow(2, 12, 4 * n + 1) in (1, 4 * n)]
    assert prove(parse(source), every={"half": "1.."}).condition == f"half in {halves}"


def test_rounds_against_counting(seeds):
    moves = ("monge p", "milk p", "cut p at 2", "run 3 in p", "turn over 2 of p", "faro p in")
    moves += (
        "if top(p) is X:\n        break",
        "deal 1 from p to q",
        "cut p at position(X, p) div 2",
    )
    claims = "top(p) is X", "position(X, p) < 4", "not face_up(X)", "p[2] is not X"
    for random in map(Random, seeds(60)):
        body = "".join(f"\n    {move}" for move in random.choices(moves, k=2))
        trick = parse(
            f"param k = 1\npile p = 1..7\nchoose X from p[1..{random.randint(1, 2)}]\n"
            f"repeat k:{body}\nclaim {random.choice(claims)}"
        )
        theorem = prove(trick, every={"k": "0.."})
        for k in *range(3), *random.sample(range(25, 200), 6):
            assert holds(theorem.condition, k=k) == works(trick, k=k), trick.source


def formulas_allow_failure(source, **setting):
    tests = " and ".join(f"{name} is {value}" for name, value in setting.items())
    return Theory(script_of(parse(source)), [*setting], parse_value(tests)).may_fail() is not None


def test_the_last_card_in_formulas_against_dealing(seeds):
    for random in map(Random, seeds(60)):
        pattern, n = (
            random.choice(["UD", "DU", "UDD", "DUD", "DDU", "DDDD(UDDD)"]),
            random.randint(1, 300),
        )
        pile = random.choice(["p to q leaving 1\nclaim top(p)", "p to q\nclaim top(q)"])
        source = f'param n = 1\npile p = 1..n\ndeal pattern "{pattern}" from {pile} is '
        assert not formulas_allow_failure(source + str(last := Pattern(pattern).last(n)), n=n)
        assert formulas_allow_failure(source + str(last + 1), n=n)


def test_rows_of_piles_in_formulas_against_dealing(seeds):
    for random in map(Random, seeds(90)):
        p, n, pick = random.randint(1, 6), random.randint(1, 30), random.choice
        moved = pick(["", f" with pile_of(X) at {random.randint(1, p)}", " with cols[1] at p"])
        source = f"""param p = {p}
param n = {n}
pile deck = 1..n
piles cols[p]
let X = deck[{random.randint(1, n)}]
let Y = deck[{random.randint(1, n)}]
deal all {pick(["", "face up "])}from deck to cols
for c in cols:
    {pick(["turn over c", "reverse c", "monge c", 'say "Look."'])}
gather {pick(["cols", "reversed(cols)"])} to deck{moved}
"""
        seen = "[position(X, deck), position(Y, deck), face_up(Y)]"
        (real,) = prove(parse(f"{source}report r = {seen}")).reports["r"]
        assert not formulas_allow_failure(f"{source}claim {seen} is {real}", p=p, n=n), source
        assert formulas_allow_failure(f"{source}claim {seen} is not {real}", p=p, n=n), source


def formulas_give_the_real_value(source, value, **setting):
    (real,) = prove(parse(f"{source}\nreport r = {value}").set(**setting)).reports["r"]
    is_ruled_out = not formulas_allow_failure(f"{source}\nclaim ({value}) is {real}", **setting)
    return is_ruled_out and formulas_allow_failure(
        f"{source}\nclaim ({value}) is not {real}", **setting
    )


def test_digits_in_formulas_against_counting(seeds):
    values = "sum(digits(n))", "size(digits(n))", "digits(n)[1]", "total", "digits(n)"
    source = "param n = 1\nlet total = 0\nfor d in digits(n):\n    let total = 2 * total + d"
    for random in map(Random, seeds(30)):
        n, value = random.randrange(10 ** random.randint(1, 6)), random.choice(values)
        assert formulas_give_the_real_value(source, value, n=n), (value, n)


def test_same_in_formulas_against_counting(seeds):
    lists = "[p[1], p[2], p[2]]", "[p[2], p[k], p[1]]", "[1, 2, k]", "[k, 2, 1]"
    long_lists = "p", "reversed(p)", "1..n", "k..n + k - 1", "n..1 by -1"
    for random in map(Random, seeds(40)):
        value = "same({}, {})".format(*random.choices(random.choice([lists, long_lists]), k=2))
        source = "param n = 1\nparam k = 1\npile p = 1..n\ncut p at 1"
        setting = {"n": random.randint(3, 6), "k": random.randint(1, 3)}
        (real,) = prove(parse(f"{source}\nreport r = {value}").set(**setting)).reports["r"]
        may_fail = formulas_allow_failure(f"{source}\nclaim {value}", **setting)
        assert may_fail == (real == "false"), value
        assert may_fail or formulas_allow_failure(f"{source}\nclaim not {value}", **setting), value


def test_poker_in_formulas_against_counting(seeds):
    for random in map(Random, seeds(30)):
        ranks = random.choice(["A2345", "TJQKA", "23456789", "2AK", "A2345K"])
        suits = random.choice(["CHSD", "CH" if ranks[4:] else "CHSD"])
        pack = [rank.replace("T", "10") + suit for rank in ranks for suit in suits]
        cards = ", ".join(random.sample(pack, 10))
        size = random.choice([5, 5, 6])
        one, other = (", ".join(f"p[{n + i}]" for i in range(size)) for n in (1, 11 - size))
        source = f"param k = 1\npile p = [{cards}]\ncut p at k"
        value = random.choice([f"poker([{one}])", f"beats([{one}], [{other}])"])
        assert formulas_give_the_real_value(source, value, k=random.randint(1, 9)), (cards, value)


def test_sorting_in_formulas_against_sorting(seeds):
    packs = "1..n", "n..1 by -1", "3..2 * n + 2 by 2", "[KD, 3S, AC, 9H, 2C, 7D, 4H]"
    for random in map(Random, seeds(40)):
        source = f"param n = 1\npile p = {random.choice(packs)}\nmonge p\n"
        source += (
            f"let X = p[{random.randint(3, 7)}]\ndeal {(k := random.randrange(3))} from p to q"
        )
        (real,) = prove(parse(f"{source}\nsort p\nreport r = position(X, p)").set(n=7)).reports["r"]
        source += "\nsort p\nclaim position(X, p) "
        assert formulas_allow_failure(f"{source}is not {real}", n=7), source
        near = f"in {int(real) - k}..{int(real) + k}"
        assert not formulas_allow_failure(source + near, n=7), source


@pytest.mark.parametrize(
    "lines",
    [
        "pile p = 1..n\nshuffle p\nsort p\nclaim p is 1..n",
        "pile p = 1..2 * n\nshuffle p\ndeal n from p to q\nsort q\nclaim top(q) <= bottom(q)",
        "pile p = 1..3 * n\nchoose X from p\n"
        "claim all((c - X) mod 2 is 1 for c in neighbours(X, p, 3))",
        "pile p = 1..n\nshuffle p\nclaim same(p, 1..n)",
        "choose k from 0..999\nclaim (k + 9 * n - sum(digits(k))) mod 9 is 0",
    ],
)
@pytest.mark.long
def test_theorems_with_everyday_words(lines):
    assert prove(parse(f"param n = 1\n{lines}"), every={"n": "1.."}).verdict == "proved"


@pytest.mark.parametrize(
    "lines",
    [
        "pile p = 1..n; let order = sorted(p); turn over top(p); "
        "for c in order:;     put c under p; claim not face_up(p[1])",
        "pile p = 1..n; deal n + 1 from p to q; claim count(c is top(sorted(q)) for c in q) >= 0",
        "pile p = [KC, KC, AC, 3C, 10C] + [2D] * n; claim beats(p[1..5], [AC, KC, 8C, 7C, 4C])",
        "pile p = 1..n; claim any(x is 1 for x in [p[i * i] for i in 1..n if i > 0])",
    ],
    ids=["a list sorted earlier", "sorting in a count", "a card twice", "an item that is not read"],
)
def test_everyday_words_hide_no_failure(lines):
    source = "\n".join(["param n = 3", *lines.split("; ")])
    assert prove(parse(source)).verdict == "refuted"
    with suppress(Declined):
        assert formulas_allow_failure(source, n=3)


def test_a_number_with_too_many_digits_is_not_proved_away():
    trick = parse("param n = 1\nclaim size(digits(n)) <= 6")
    assert prove(trick, every={"n": "1.."}, timeout=3).verdict != "proved"


def test_what_cannot_be_followed_is_quoted():
    source = 'param n = 5\npile p = 1..n\ndeal pattern "spell-down" from p to q\nclaim size(q) is n'
    assert (
        'line 3 (`deal pattern "spell-down" from p to q`)'
        in prove(parse(source), every={"n": "1.."}, timeout=2).reason
    )


def test_no_setting_is_undecided_that_a_plain_proof_settles():
    source = "param n = 1\npile p = standard\nshuffle p\ncut p at n\n"
    source += "claim max(value(c) for c in p[1..9]) > 1"
    theorem = prove(parse(source), every={"n": "1..3"})
    assert [verdict for _, verdict in theorem.checked] == ["proved"] * 3
