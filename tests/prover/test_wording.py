"""One question costs about the same in any wording, and has the same answer."""

from random import Random

import pytest

from cardwright import parse, prove
from cardwright.language.trick import script_of
from cardwright.prover import Attempt
from cardwright.support.budget import budget
from tests.prover.bets import spelled
from tests.prover.enumeration import enumerate_cases

# Each asks whether TEST holds of some card A and the card B that lies under it.
WORDINGS = {
    "any": "claim any({spots} for i in 1..{last})",
    "to the size": "claim any({spots} for i in 1..size(p) - 1)",
    "not all": "claim not all(not ({spots}) for i in 1..{last})",
    "count": "claim count({spots} for i in 1..{last}) > 0",
    "filter": "claim size([i for i in 1..{last} if {spots}]) > 0",
    "flag": "let hit = false; for i in 1..{last}:; > if {spots}:; > > let hit = true; claim hit",
    "flag with or": "let hit = false; for i in 1..{last}:; > let hit = hit or {spots}; claim hit",
    "break": "let hit = false; for i in 1..{last}:; > if {spots}:; > > let hit = true; > > break;"
    " claim hit",
    "counter": "let n = 0; for i in 1..{last}:; > if {spots}:; > > let n = n + 1; claim n > 0",
    "dealing": "let hit = false; repeat {last}:; > deal 1 from p to q; > if {tops}:;"
    " > > let hit = true; claim hit",
    "dealing while": "let hit = false; while size(p) > 1:; > deal 1 from p to q; > if {tops}:;"
    " > > let hit = true; claim hit",
    "named list": "let L = [{trait}(c) for c in p]; claim any({items} for i in 1..{last})",
    "copy": "let L = copy(p); claim any({copies} for i in 1..{last})",
    "idle gather": "piles q; gather q, p to p; claim any({spots} for i in 1..{last})",
    "idle name": "let X = top(p); claim any({spots} for i in 1..{last})",
    "named cards": "let hit = false; for i in 1..{last}:; > let A = p[i]; > let B = p[i + 1];"
    " > if {names}:; > > let hit = true; claim hit",
}
TESTS = {
    "value": ["{a} is {b}", "{a} is 1 and {b} is 2", "{a} + {b} is 5", "{a} > {b} + 1"],
    "suit": ["{a} is {b}", "{a} is spades and {b} is not hearts"],
    "color": ["{a} is red and {b} is red"],
}


# Each asks how many cards of a hand pass a test.
HAND_WORDINGS = {
    "count": "deal 6 from p to q; report n = count({card} for c in q)",
    "filter": "deal 6 from p to q; report n = size([c for c in q if {card}])",
    "sum": "deal 6 from p to q; report n = sum(1 for c in q if {card})",
    "positions": "report n = count({spot} for i in 1..6)",
    "slice": "report n = count({card} for c in p[1..6])",
    "named list": "deal 6 from p to q; let L = [{card} for c in q]; report n = count(L)",
    "idle gather": "piles r; deal 6 from p to q; gather r, q to q;"
    " report n = count({card} for c in q)",
    "idle name": "let X = top(p); deal 6 from p to q; report n = count({card} for c in q)",
    "counter": "deal 6 from p to q; let n = 0; for c in q:; > if {card}:; > > let n = n + 1;"
    " report n = n",
    "dealing": "let n = 0; repeat 6:; > if {top}:; > > let n = n + 1; > deal 1 from p to q;"
    " report n = n",
    "dealing until": "let n = 0; while size(q) < 6:; > let c = top(p); > put c on q;"
    " > if {card}:; > > let n = n + 1; report n = n",
    "counting down": "deal 6 from p to q; let n = 6; for c in q:; > if not ({card}):;"
    " > > let n = n - 1; report n = n",
}
# Each asks whether no card is the one that is called at its place.
CALL_WORDINGS = {
    "all": "claim all(value(p[i]) is not {call} for i in 1..size(p))",
    "not any": "claim not any(value(p[i]) is {call} for i in 1..size(p))",
    "count": "claim count(value(p[i]) is {call} for i in 1..size(p)) is 0",
    "claims": "for i in 1..size(p):; > claim value(p[i]) is not {call}",
    "named list": "let L = [value(c) for c in p];"
    " claim all(L[i] is not {call} for i in 1..size(p))",
    "flag": "let ok = true; for i in 1..size(p):; > if value(p[i]) is {call}:; > > let ok = false;"
    " claim ok",
    "dealing": "for i in 1..size(p):; > deal 1 from p to q; > claim value(top(q)) is not {call}",
    "counter": "let n = 0; for i in 1..size(p):; > if value(p[i]) is {call}:; > > let n = n + 1;"
    " claim n is 0",
    "dealing with a break": "let ok = true; for i in 1..size(p):; > put top(p) on q;"
    " > if value(top(q)) is {call}:; > > let ok = false; > > break; claim ok",
    "dealing while": "let ok = true; let i = 1; while ok and size(p) > 0:;"
    " > let ok = ok and value(top(p)) is not {call}; > deal 1 from p to q; > let i = i + 1;"
    " claim ok",
    "each card": "let ok = true; let i = 0; for c in p:; > let i = i + 1;"
    " > if ok and value(c) is {call}:; > > let ok = false; claim ok",
    "round by round": "let ok = true; repeat 2:; > for i in 1..{values}:; > > deal 1 from p to q;"
    " > > if value(top(q)) is i:; > > > let ok = false; claim ok",
}


def about_a_hand(test):
    parts = {"card": test.format("c"), "spot": test.format("p[i]"), "top": test.format("top(p)")}
    opening = "pile p = standard; shuffle p; "
    return {name: spelled(opening + way.format(**parts)) for name, way in HAND_WORDINGS.items()}


def about_calls(values):
    opening = f"pile p = (1..{values}) * 2; shuffle p; "
    call = f"(i - 1) mod {values} + 1"
    return {
        name: spelled(opening + way.format(call=call, values=values))
        for name, way in CALL_WORDINGS.items()
    }


def about_neighbours(seed):
    random = Random(seed)
    trait, test = [(trait, test) for trait in TESTS for test in TESTS[trait]][seed % 7]
    values, suits = random.choice([(4, 3), (3, 4), (5, 2)])
    deck = " ".join(value + suit for value in "A2345"[:values] for suit in "SHCD"[:suits])

    def of(a, b):
        return test.format(a=f"{trait}({a})", b=f"{trait}({b})")

    parts = {
        "spots": of("p[i]", "p[i + 1]"),
        "tops": of("top(q)", "top(p)"),
        "copies": of("L[i]", "L[i + 1]"),
        "names": of("A", "B"),
        "items": test.format(a="L[i]", b="L[i + 1]"),
    }
    opening = f'pile p = cards("{deck}"); shuffle p; '
    return {
        name: spelled(opening + wording.format(trait=trait, last=values * suits - 1, **parts))
        for name, wording in WORDINGS.items()
    }


def answered(script):
    """The answer, and the effort that it took."""
    trick, start = script_of(parse(script)), budget.spent
    probability, reports = Attempt(trick).odds()
    return (probability, str(reports)), budget.spent - start


def check_wordings(scripts):
    found = {name: answered(script) for name, script in scripts.items()}
    assert len({answer for answer, _ in found.values()}) == 1
    efforts = {name: effort for name, (_, effort) in found.items()}
    assert max(efforts.values()) <= 4 * min(efforts.values()) + 20_000, efforts


@pytest.mark.parametrize("seed", range(7))
@pytest.mark.long
def test_neighbours(seed):
    check_wordings(about_neighbours(seed))


@pytest.mark.parametrize("test", ["color({0}) is red", "value({0}) > 10 or suit({0}) is spades"])
def test_hands(test):
    check_wordings(about_a_hand(test))


@pytest.mark.parametrize("values", [4, 13])
def test_calls(values):
    check_wordings(about_calls(values))


ROWS = [
    "all(distinct(suit(c) for c in row) for row in rows(p, {n}))",
    "all(size(row) is {n} for row in rows(p, {n}))",
    "count(color(row[1]) is color(bottom(row)) for row in rows(p, {n}) if size(row) > 1) > 0",
    "any(any(row is 2 for row in 1..3) and suit(row[1]) is clubs for row in rows(p, {n}))",
    "all(suit(row[{n}]) is not clubs for row in rows(p, {n}))",
]


@pytest.mark.parametrize("width", [2, 3, 4])
@pytest.mark.parametrize("claim", ROWS)
def test_rows_a_slice_at_a_time_against_enumeration(claim, width):
    trick = parse(
        "pile p = si_stebbins[1..8]\nchoose k from 1..4\ndeal k from p to q\nriffle q with p to p\n"
        f"claim {claim.format(n=width)}"
    )
    proof, plain = prove(trick), enumerate_cases(trick)
    assert (proof.cases, proof.probability) == (plain.cases.total(), plain.probability)


def test_a_claim_about_rows_is_counted_at_full_size():
    trick = parse(
        "pile p = si_stebbins\nchoose k from 1..51\ndeal k from p to q\nriffle q with p to p\n"
        f"claim {ROWS[0].format(n=4)}"
    )
    with budget.limited(None, None), budget.allowing(1_000_000):
        assert Attempt(script_of(trick)).proof().cases == 2**52 - 2
