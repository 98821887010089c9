import sys
from itertools import permutations, product

import pytest

from cardwright import ScriptError, load, parse, prove, repair, solve
from cardwright.inventing import candidates
from cardwright.views.inventions import solution_lines
from tests.helpers import script

ENDING = script("""
    find ducks from 0..20
    find rule from patterns(3)
    choose n from 5..7
    pile packet = 1..n
    let X = bottom(packet)
    duck ducks in packet
    deal pattern rule from packet to floor leaving 1
    claim top(packet) is X
""")
RULES = ["".join(w) for n in range(4) for w in product("DU", repeat=n) if "D" in w]


@pytest.fixture(scope="module")
def proved_one_by_one():
    settings = ({"ducks": ducks, "rule": rule} for ducks in range(21) for rule in RULES)
    return tuple(s for s in settings if prove(ENDING.set(**s)).verdict == "proved")


@pytest.mark.parametrize("workers", [1, 2])
def test_against_proving_each_setting(workers, proved_one_by_one):
    found = solve(ENDING, workers=workers)
    assert (found.solutions, found.complete, found.tried) == (proved_one_by_one, True, 21 * 11)


@pytest.mark.usefixtures("effort_clock")
def test_lists_are_lazy_and_a_limit_or_an_interruption_keeps_what_was_found():
    endless = script("find route from sequences([1, 2], 500); claim sum(route) is 3")
    found = solve(endless, limit=3)
    assert [s["route"] for s in found.solutions] == [(1, 2), (2, 1), (1, 1, 1)]
    assert not found.complete
    assert len(solve(endless, timeout=0.1).solutions) == 3

    def interrupt(solution):
        raise KeyboardInterrupt

    assert solve(endless, found=interrupt).solutions == ({"route": (1, 2)},)


def test_ranges_and_lists_that_depend_on_earlier_unknowns():
    found = solve(
        script("find a from 1..3; find b from a..9; assume b > 1; claim a is 2 or b is 1")
    )
    assert solution_lines(found) == ["works for a = 2; b = 2..9"]


def test_an_undecided_setting_leaves_the_search_incomplete(monkeypatch):
    monkeypatch.setattr("cardwright.support.limits.STEPS", 6_000)
    found = solve(script("find n from 1..2; while n is 2:;     let m = n"))
    assert (found.solutions, found.complete) == (({"n": 1},), False)


def test_a_mistake_comes_back_from_a_worker_with_its_line():
    with pytest.raises(ScriptError) as caught:
        solve(script("find n from 1..3; claim n is red"), workers=2)
    assert caught.value.line == 2


def test_a_solution_as_a_finished_script():
    text = (
        "param n = 2; pile p = [AS, 2H]; find order of p; find w from patterns(1); claim p[n] is AS"
    )
    finished = solve(script(text).set(n=1)).script()
    assert finished.splitlines()[:4:3] == ["param n = 1", 'param w = "D"']
    assert prove(parse(finished)).verdict == "proved"


@pytest.mark.parametrize(
    "claim",
    [
        "[value(c) for c in p] is [2, 1, 3, 1]",
        "color(p[1]) is not color(p[2])",
        "not distinct(suit(p[i]) for i in 1..2) or top(p) is 3S",
        "count(value(c) > 1 for c in [p[1], p[2]]) is 1 and AS in [p[1], p[2], p[3]]",
        "sum(value(p[i]) for i in 1..2) mod 2 is 1",
        "any(4 / (value(p[i]) - 1) is 2 for i in 1..2)",
        "[red, black, red][value(top(p))] is color(top(p))",
        "top(p) is bottom(p)",
        "not distinct(6 / (value(c) - 3) > 0 for c in p)",
    ],
)
@pytest.mark.parametrize("cards", ["AS AH 2H 3S", "AS AS 2H 3S"])
def test_the_solver_against_trying_every_order(claim, cards, monkeypatch):
    start = f'pile p = cards("{cards}"); find order of p; choose n from [0, 2]; cut p at n; '
    trick = script(f"{start}claim n is 2 or ({claim}); cut p at n; claim {claim}")
    tried = solve(trick)
    assert tried.tried == len(set(permutations(cards.split())))
    monkeypatch.setattr(candidates, "FEW_CARDS", 0)
    solved = solve(trick, limit=99)
    assert {s["p"] for s in solved.solutions} == {s["p"] for s in tried.solutions}
    assert (solved.complete, solved.tried) == (True, len(solved.solutions))


def test_a_forced_stack_needs_no_solver_and_another_does(monkeypatch):
    monkeypatch.setitem(sys.modules, "z3", None)
    start = 'pile p = 1..13; find order of p; deal pattern "UD" from p to q; reverse q; '
    (solution,) = solve(script(start + "claim q is 1..13")).solutions
    assert solution["p"] == (7, 1, 12, 2, 8, 3, 11, 4, 9, 5, 13, 6, 10)
    with pytest.raises(ImportError, match="z3"):
        solve(script(start + "claim q[1] < q[2]"))


@pytest.mark.parametrize("line", ["duck top(p) in p", "shuffle p"])
def test_what_is_in_the_solvers_way_is_named(line):
    with pytest.raises(ScriptError, match="out of reach") as caught:
        solve(script(f"pile p = 1..9; find order of p; {line}"))
    assert caught.value.line == 3


def test_a_claim_with_no_formula_is_met_by_trying():
    found = solve(script("pile p = 1..9; find order of p; claim position(3, p) is 1"), limit=1)
    assert found.solutions[0]["p"][0] == 3


def test_a_list_that_alone_uses_a_built_in_name():
    assert solve(script('find x from [red, black]; claim x is "red"')).solutions == ({"x": "red"},)


def test_a_joker_in_the_stack_and_a_mistake_for_every_face():
    start = "pile p = [JOKER, 2S, 3S, 4S, 5S, 6S, 7S, 8S]; find order of p; "
    (found,) = solve(script(start + "claim p[1] is JOKER and value(p[2]) is 3"), limit=1).solutions
    assert [card.code for card in found["p"][:2]] == ["JOKER", "3S"]
    with pytest.raises(ScriptError, match="cannot compare"):
        solve(script(start + "claim p[1] is red"))


def test_a_repaired_line_reads_as_it_was_proved():
    afters = [mend.after for mend in repair(script("let x = 1 / 0.6; claim x is 2")).repairs]
    assert afters == ["let x = 1 / 0.5"]


def test_repairs():
    nearest = repair(load("final-three").set(shift=3)).repairs[0]
    assert (nearest.line, nearest.old, nearest.new, nearest.narrows) == (5, 3, 4, False)
    found = repair(load("love-ritual").set(most=4))
    assert [(r.new, r.narrows) for r in found.repairs] == [(3, True), (2, True), (1, True)]
    found = repair(script("pile p = 1..5; cut p at 1 + 2; claim top(p) is 5"))
    assert [r.after for r in found.repairs[:3]] == [
        "pile p = 2..5",
        "cut p at 2 + 2",
        "cut p at 1 + 3",
    ]
    assert repair(script("pile p = [AS]; claim size(p) is 2")).repairs == ()


@pytest.mark.parametrize(
    ("text", "after"),
    [
        ("param k = 3; claim k + 2 is 0", "param k = -2"),
        ("let k = 7 * 3; claim k is -14", "let k = 7 * -2"),
        ("let k = -3; claim k is 2", "let k = 2"),
        ("let k = 0.5; claim k is -0.3", "let k = -0.3"),
        ("let k = 2.5; claim k is 2.7", "let k = 2.7"),
    ],
)
def test_a_repair_may_change_the_sign(text, after):
    assert [mend.after for mend in repair(script(text)).repairs] == [after]
