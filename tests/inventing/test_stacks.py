"""“No such stack exists” is a proof too, so it is held against trying every order."""

from collections import Counter
from random import Random

import pytest

from cardwright import ScriptError, parse, solve
from cardwright.deckfiles.layouts import read_cards
from tests.helpers import script
from tests.prover.enumeration import enumerate_cases

DECKS = ["AS AS AS AS AS AS 2H 3S", "2H 2H AS AS AS AS AS AS", "AS AS AS AS AS AS AS 2H 2H"]
BEFORE = [
    "let old = copy(p)",
    "let old = [c for c in p]",
    "let old = top([[p[8], p[7], p[1]] + copy(p)])",
    "cut p at 3\nlet old = copy(p)",
    "pile other = p\nlet old = copy(other)",
]
MOVES = [
    *["reverse p", "faro p in", "milk p", "cut p at 3", "turn over 3 of p", "duck 2 in p"],
    *["choose n from [0, 2]\ncut p at n", "let old = copy(p)\nmonge p", "put p[3] under p"],
    *["deal 3 from p to q\nput q under p", "chance 1/2:\n    swap 1 with 5 in p"],
    "choose m from 1..2\nassume m is 2\nduck m in p",
]
CARDS = ["p[1]", "p[2]", "p[7]", "bottom(p)", "old[1]", "old[7]", "old[8]", "AS", "2H"]
TESTS = [
    *["p is old", "p is not old", "{} is {}", "{} is not {}", "color({}) is color({})"],
    *["value({}) < value({})", "{} in [{}, {}]", "distinct([{}, {}])", "not ({} is {})"],
    *["all(p[i] is old[i] for i in 6..8)", "any(p[i] is {} for i in 1..3)"],
    *["count(color(p[i]) is red for i in 1..4) is 1", "sum(value(c) for c in [{}, {}]) is 3"],
    *["{} is {} or 2 / (value({}) - 1) is 2", "[{}, {}] is [{}, {}]"],
]


def stack_script(random):
    deck = random.choice(DECKS)
    lines = [f'pile p = cards("{deck}")', random.choice(BEFORE), "find order of p"]
    for _ in range(random.randint(1, 3)):
        lines += random.sample(MOVES, random.randint(0, 2))
        lines.append("claim " + random.choice(TESTS).format(*random.choices(CARDS, k=4)))
    return "\n".join(lines)


def orders_of(text):
    cards = read_cards(text.split('"')[1])
    orders = {()}
    for card in cards:
        orders = {(*o[:i], card, *o[i:]) for o in orders for i in range(len(o) + 1)}
    return orders


def works(trick):
    cases = enumerate_cases(trick).cases
    return cases["passed"] and not cases["failed"]


@pytest.mark.parametrize("start", [0, pytest.param(25, marks=pytest.mark.long)])
def test_against_trying_every_order(start):
    seen = Counter()
    for seed in range(start, start + 25):
        trick = parse(text := stack_script(Random(seed)))
        try:
            found = solve(trick, limit=999)
        except ScriptError as error:
            seen[error.message.partition(":")[0]] += 1
            continue
        wanted = {order for order in orders_of(text) if works(trick.set(p=order))}
        assert ({one["p"] for one in found.solutions}, found.complete) == (wanted, True), text
        seen["some" if wanted else "none"] += 1
    assert min(seen.pop("some"), seen.pop("none")) >= 5
    assert set(seen) <= {"`find order` is out of reach"}


def test_a_copy_made_before_the_order_is_found_keeps_the_old_order():
    trick = script("pile p = 1..8; let want = copy(p); find order of p; reverse p; claim p is want")
    assert solve(trick).solutions == ({"p": (8, 7, 6, 5, 4, 3, 2, 1)},)


def test_the_solver_answers_to_the_time_limit():
    pigeons = "claim distinct((p[i] + p[i + 1]) mod 38 for i in 1..39)"
    found = solve(script(f"pile p = 1..40; find order of p; {pigeons}"), timeout=1)
    assert (found.complete, "time limit" in found.reason) == (False, True)
